//! What a worker becomes when it is given nothing but two byte streams.

use std::io::{self, Read, Write};
use std::time::Duration;
use std::{env, thread};

use super::{Kind, Link};
use crate::Launcher;

const IS_RELAYED: &str = "CLT_WORKER_IS_RELAYED";

/// Starts this program again as the real worker, and outlives it to tell what it printed, and where and how it ended.
pub fn relay(mut input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    if env::var_os(IS_RELAYED).is_some() {
        return Err(io::Error::other("this system passes no descriptors between processes"));
    }
    let mut link = Link::start(&Launcher {
        program: env::current_exe()?,
        arguments: env::args_os().skip(1).collect(),
        environment: vec![(IS_RELAYED.into(), Some("1".into()))],
        load_timeout: Duration::MAX,
    })?;
    let mut requests = link.input()?;
    let forwarding = thread::Builder::new().spawn(move || {
        let input: &mut dyn Read = &mut input;
        // If the worker dies first, the runner is still there to be told.
        io::copy(input, &mut requests).or_else(|_| io::copy(input, &mut io::sink()))
    })?;
    while !forwarding.is_finished() {
        let Some(frame) = link.receive() else { continue };
        output.write_all(&frame.encode())?;
        if frame.kind == Kind::End {
            break;
        }
    }
    Ok(())
}
