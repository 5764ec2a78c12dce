//! Exit statuses. Those of a finished run come from [`clt_outcome::Tally::exit_code`].

pub const INVALID: u8 = 2;
pub const NOTHING_RAN: u8 = 3;
pub const NO_DEVICE: u8 = 4;
/// Plus the signal's number, as shells have it.
pub const SIGNALLED: u8 = 128;

pub const HELP: &str = "\
Exit status:
  0  every result was a pass, a skip or known
  1  some result was not
  2  a spec or the command line is invalid; valid specs still ran
  3  nothing ran: no case was selected, or all were skipped
  4  no usable device";
