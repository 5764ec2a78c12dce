//! What `--rerun` and `--resume` both take from an earlier run.

use clt_outcome::Header;

use super::Args;
use crate::against::OtherSide;

/// Options that were left out become those of the earlier run.
pub fn adopt(args: &mut Args, header: &Header) {
    args.seed.get_or_insert(header.seed);
    args.via = args.via.or_else(|| header.via.as_ref()?.parse().ok());
    let had = |mode| header.modes.iter().any(|earlier| earlier == mode);
    args.direct |= had("direct");
    args.time = args.time.or(header.time);
    // --sanitize is how a difference is looked into, and goes with no comparison.
    if !args.other_side.is_named() && !args.sanitize {
        let earlier = OtherSide::from_words(&header.modes);
        args.other_side = OtherSide { within: args.other_side.within.or(earlier.within), ..earlier };
        args.differences_only |= had(super::args::DIFFERENCES_ONLY);
    }
    // As on the command line, `--sanitize` goes with neither `--guard` nor `--device`.
    args.guard |= had("guard") && !args.sanitize;
    args.sanitize |= had("sanitize") && !args.guard && args.device.is_empty();
    if args.sanitize && args.skip_checks.is_empty() {
        args.skip_checks =
            header.modes.iter().filter_map(|mode| mode.strip_prefix(super::args::WITHOUT)?.parse().ok()).collect();
    }
}
