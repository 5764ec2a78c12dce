//! The `clt` command.

fn main() {}
