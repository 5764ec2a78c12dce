//! What `--rerun` and `--resume` both take from an earlier run.

use clt_outcome::Header;

use super::Args;
use super::args::{CLASS, DIFFERENCES_ONLY, FAIL_ON_OUTPUT, WITHOUT};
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
        args.class = values(CLASS).filter_map(|name| name.parse().ok()).collect();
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
