//! The sources and the kernels that exist.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;

use crate::driver;
use crate::format::{self, put_text};
use crate::host;
use crate::plan::SOCKET_FILE;

pub const CL_PROGRAM_BINARIES: u64 = 0x1166;
const CL_PROGRAM_BINARY_SIZES: u64 = 0x1165;
const CL_KERNEL_FUNCTION_NAME: u64 = 0x1190;

#[derive(Clone, Default)]
pub struct Kernel {
    pub name: Vec<u8>,
    /// Those arguments that could be a handle or a pointer, by their index.
    pub words: std::collections::BTreeMap<u64, u64>,
    /// The SVM that it reaches in other ways.
    pub indirect: Vec<u64>,
}

impl Kernel {
    pub fn of(handle: u64) -> Self {
        Self { name: driver::text("clGetKernelInfo", handle, CL_KERNEL_FUNCTION_NAME), ..Self::default() }
    }

    pub fn reach(&self) -> impl Iterator<Item = u64> {
        self.words.values().chain(&self.indirect).copied()
    }
}

/// Each stays until its address is used again.
#[derive(Default)]
pub struct Programs {
    pub sources: HashMap<u64, Vec<u8>>,
    pub kernels: HashMap<u64, Kernel>,
}

pub fn mentions_headers(text: &[u8]) -> bool {
    text.windows(7).any(|word| word == b"include")
}

/// Has clt copy the headers now, since the application may change or delete them after the build.
pub fn ask_for_headers(session: &Path, options: &[u8], sources: &[Vec<u8>]) -> io::Result<Vec<u8>> {
    let (mut question, mut answer) = (Vec::new(), Vec::new());
    put_text(&mut question, std::env::current_dir().unwrap_or_default().as_os_str().as_bytes());
    put_text(&mut question, options);
    sources.iter().for_each(|source| put_text(&mut question, source));
    let mut socket = UnixStream::connect(session.join(SOCKET_FILE))?;
    socket.write_all(&question)?;
    socket.shutdown(std::net::Shutdown::Write)?;
    socket.read_to_end(&mut answer)?;
    Ok(answer)
}

/// Of the binaries that the driver has written to this list of places.
pub fn binary_digests(program: u64, places: u64) -> Vec<[u8; 16]> {
    let sizes = driver::answer("clGetProgramInfo", program, CL_PROGRAM_BINARY_SIZES);
    let places = format::words(host::offered(places, sizes.len() as u64).unwrap_or_default());
    let binaries = places.zip(format::words(&sizes)).filter_map(|(place, size)| host::offered(place, size));
    binaries.map(|binary| format::digest(binary).to_le_bytes()).collect()
}
