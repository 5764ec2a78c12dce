//! `--bisect`: a run's end, as `git bisect run` reads it.

use clt_outcome::{Tally, Verdict};
use clt_runner::{Inventory, Launcher, icd};

use crate::{exit, say};

const GOOD: u8 = 0;
const BAD: u8 = 1;
pub const UNTESTABLE: u8 = 125;
/// Ends the search: a mistake in a spec or in the command would make every build look bad.
pub const STOP: u8 = 128;

/// From the usual exit status, unless a signal gave that.
pub fn status(usual: u8) -> u8 {
    match usual {
        exit::INVALID => STOP,
        exit::NOTHING_RAN | exit::NO_DEVICE => UNTESTABLE,
        other => other,
    }
}

/// A case that passes against its known result does not make a build bad.
pub fn status_of_results(tally: &Tally) -> u8 {
    match tally.exit_code() {
        BAD if tally.failed() == tally.count(Verdict::Unexpected) => GOOD,
        usual => usual,
    }
}

/// Whether a number, or the default, may now mean another driver's device, since one of the drivers is not there.
pub fn may_test_another_driver(names: &[String], inventory: &Inventory, launcher: &Launcher) -> bool {
    let is_named = !names.is_empty() && names.iter().all(|name| name != "all" && name.parse::<usize>().is_err());
    let is_missing = inventory.platforms.len() < icd::installed().len() && !launcher.may_be_elsewhere();
    if is_missing && !is_named {
        let help = "to test on whichever drivers do load, name the device by text with --device";
        say::warning("a driver does not load, so this build is skipped", [say::help(help)]);
    }
    is_missing && !is_named
}
