//! What `--rerun` and `--resume` both take from an earlier run.

use std::collections::BTreeSet;

use clt_outcome::Header;

use super::Args;
use super::args::{DIFFERENCES_ONLY, FAIL_ON_OUTPUT, WITHOUT};
use crate::against::OtherSide;
use crate::say;

/// Options that were left out become those of the earlier run.
pub fn adopt(args: &mut Args, header: &Header) {
    args.seed.get_or_insert(header.seed);
    args.via = args.via.or_else(|| header.via.as_ref()?.parse().ok());
    let had = |mode| header.modes.iter().any(|earlier| earlier == mode);
    args.direct |= had("direct");
    let values = |start| header.modes.iter().filter_map(move |mode: &String| mode.strip_prefix::<&str>(start));
    if args.class.is_empty() {
        args.class = header.classes().collect();
    }
    args.fail_on_output = args.fail_on_output.take().or_else(|| values(FAIL_ON_OUTPUT).next()?.parse().ok());
    if let Some(command) = header.worker.as_ref().filter(|_| args.workers.worker.is_none()) {
        // A file is no reason to run a command.
        say::warning("the earlier run had a --worker, and this has none", [say::help(format!("it was: {command}"))]);
    }
    args.time = args.time.or(header.time);
    // --sanitize is how a difference is looked into, and goes with no comparison.
    if !args.other_side.is_named() && !args.sanitize {
        let earlier = OtherSide::from_words(&header.modes);
        args.other_side = OtherSide { within: args.other_side.within.or(earlier.within), ..earlier };
        args.differences_only |= had(DIFFERENCES_ONLY);
    }
    // As on the command line, `--sanitize` goes with neither `--guard` nor `--device`.
    args.guard |= had("guard") && !args.sanitize;
    args.sanitize |= had("sanitize") && !args.guard && args.device.is_empty();
    if args.sanitize && args.skip_checks.is_empty() {
        args.skip_checks = values(WITHOUT).filter_map(|name| name.parse().ok()).collect();
    }
}

/// A file is no reason to set a variable, but one that differs may well be why a failure has gone.
pub fn compare_environments(earlier: &Header, now: &Header) {
    let (old, new) = (&earlier.environment, &now.environment);
    let names = BTreeSet::from_iter(old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name)));
    // The first release recorded none.
    if !old.is_empty() && !names.is_empty() {
        let was =
            |name: &String| old.get(name).map_or(format!("no {name}"), |it| format!("{name}={}", say::quoted(it)));
        let had = Vec::from_iter(names.into_iter().map(was)).join(", ");
        say::warning("the driver's variables are not those of the earlier run", [say::help(format!("it had {had}"))]);
    }
}
