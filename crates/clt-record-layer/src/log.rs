//! One process's log. It is a mapped file, so what is in it survives any end of the process, at no cost for each call.

use std::ffi::{c_int, c_void};
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::format::{self, Blob, HEADER_BYTES, INLINE_BYTES, Kind, LARGEST_DATA, LENGTH_AT, MAGIC, REASON_AT};
use crate::plan::{LOG_ENDING, Plan, SPENT_FILE};

/// The log is mapped a window at a time. A multiple of any size of page.
const WINDOW: usize = 256 << 10;

unsafe extern "C" {
    fn mmap(at: *mut c_void, length: usize, access: c_int, flags: c_int, file: c_int, offset: i64) -> *mut c_void;
    fn munmap(at: *mut c_void, length: usize) -> c_int;
    fn madvise(at: *mut c_void, length: usize, advice: c_int) -> c_int;
    fn posix_fallocate(file: c_int, offset: i64, length: i64) -> c_int;
}

/// A part of a file, mapped.
struct Window {
    address: usize,
    length: usize,
}

impl Window {
    /// The room is taken first, so that a full disk is an error here and no signal later.
    fn open(file: &File, offset: usize, length: usize) -> io::Result<Self> {
        const READ_AND_WRITE: c_int = 3;
        const SHARED: c_int = 1;
        const DONT_FORK: c_int = 10;
        // SAFETY: it takes no pointer.
        match unsafe { posix_fallocate(file.as_raw_fd(), offset as i64, length as i64) } {
            0 => {}
            error => return Err(io::Error::from_raw_os_error(error)),
        }
        // SAFETY: a new mapping, at a place that the system chooses.
        let start =
            unsafe { mmap(std::ptr::null_mut(), length, READ_AND_WRITE, SHARED, file.as_raw_fd(), offset as i64) };
        if start as isize == -1 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: it is the new mapping. A child has no use for it, and would hold the file's lock through it.
        unsafe { madvise(start, length, DONT_FORK) };
        Ok(Self { address: start as usize, length })
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the mapping is this value's own, and the file has room for it.
        unsafe { std::slice::from_raw_parts_mut(self.address as *mut u8, self.length) }
    }

    fn counter(&self, at: usize) -> &AtomicU64 {
        assert!(at.is_multiple_of(8) && at < self.length);
        // SAFETY: it is aligned and inside the mapping, and all who change it do so atomically.
        unsafe { AtomicU64::from_ptr((self.address + at) as *mut u64) }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: nothing borrows from it any more.
        unsafe { munmap(self.address as *mut c_void, self.length) };
    }
}

/// No descriptor stays open, as an application may close those that it does not know.
fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

pub struct Log {
    plan: &'static Plan,
    path: PathBuf,
    /// It also holds the file's lock, by which clt sees that the process still runs.
    header: Window,
    window: Window,
    spent: Window,
    /// Of the file.
    length: usize,
    record: Vec<u8>,
    is_stopped: bool,
}

impl Log {
    pub fn create(session: &Path, plan: &'static Plan) -> io::Result<Self> {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let path = plan.folder.join(format!("{now:020}-{}.{LOG_ENDING}", std::process::id()));
        let file = File::options().read(true).write(true).create_new(true).open(&path)?;
        // Some file systems have no locks.
        let _ = file.lock();
        let (mut header, window) = (Window::open(&file, 0, HEADER_BYTES)?, Window::open(&file, 0, WINDOW)?);
        header.bytes()[..MAGIC.len()].copy_from_slice(MAGIC);
        let spent = Window::open(&open(&session.join(SPENT_FILE))?, 0, 8)?;
        let mut log =
            Self { plan, path, header, window, spent, length: HEADER_BYTES, record: Vec::new(), is_stopped: false };
        let command = fs::read("/proc/self/cmdline").unwrap_or_default();
        let name = command.split(|byte| *byte == 0).next().and_then(|path| path.rsplit(|byte| *byte == b'/').next());
        log.append(Kind::Start, &[now], &[Blob::Inline(name.unwrap_or_default())]);
        Ok(log)
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Ends the log here. `reason` completes "the recording ends early, because".
    pub fn stop(&mut self, reason: &str) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.header.bytes()[REASON_AT..].iter_mut().zip(reason.bytes()).for_each(|(to, byte)| *to = byte);
        }
    }

    pub fn append(&mut self, kind: Kind, numbers: &[u64], blobs: &[Blob]) {
        if self.is_stopped {
            return;
        }
        let mut record = std::mem::take(&mut self.record);
        record.clear();
        format::encode(&mut record, kind, numbers, blobs);
        match self.write(&record) {
            Ok(()) => self.header.counter(LENGTH_AT).store((self.length - HEADER_BYTES) as u64, Ordering::Release),
            Err(error) => self.stop(&error.to_string()),
        }
        self.record = record;
    }

    /// The blob for some data, which is written out unless it is short or known.
    pub fn keep<'a>(&mut self, data: &'a [u8]) -> Blob<'a> {
        let length = data.len() as u64;
        if self.is_stopped || data.len() <= INLINE_BYTES {
            return Blob::Inline(data);
        }
        if data.chunks(INLINE_BYTES).all(|chunk| *chunk == [0; INLINE_BYTES][..chunk.len()]) {
            return Blob::Zeros(length);
        }
        let digest = format::digest(data);
        if let Err(error) = self.store(digest, data) {
            self.stop(&error.to_string());
        }
        Blob::Stored { digest, length }
    }

    fn store(&self, digest: u128, data: &[u8]) -> io::Result<()> {
        let (path, part) = (self.plan.folder.join(format::file_name(digest)), self.path.with_extension("part"));
        if data.len() > LARGEST_DATA {
            return Err(io::Error::other("one transfer is larger than 1 GiB"));
        }
        if path.exists() {
            return Ok(());
        }
        self.spend(data.len())?;
        fs::write(&part, data).and_then(|()| fs::rename(&part, path)).map_err(unwritable)
    }

    fn spend(&self, bytes: usize) -> io::Result<()> {
        match self.spent.counter(0).fetch_add(bytes as u64, Ordering::Relaxed) + bytes as u64 > self.plan.limit {
            true => Err(io::Error::other("it has reached the size that --limit allows")),
            false => Ok(()),
        }
    }

    fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let at = self.length % WINDOW;
            if at == 0 {
                self.spend(WINDOW)?;
                self.window =
                    open(&self.path).and_then(|it| Window::open(&it, self.length, WINDOW)).map_err(unwritable)?;
            }
            let (now, later) = bytes.split_at(bytes.len().min(WINDOW - at));
            self.window.bytes()[at..][..now.len()].copy_from_slice(now);
            (self.length, bytes) = (self.length + now.len(), later);
        }
        Ok(())
    }
}

fn unwritable(error: io::Error) -> io::Error {
    io::Error::other(format!("it could not be written: {error}"))
}

/// Pages of zeros that take no memory.
pub struct Zeros(Window);

impl Zeros {
    pub fn new(length: u64) -> Option<Self> {
        const READ: c_int = 1;
        const PRIVATE: c_int = 2;
        let (file, length) = (File::open("/dev/zero").ok()?, length as usize);
        // SAFETY: a new mapping, at a place that the system chooses.
        let start = unsafe { mmap(std::ptr::null_mut(), length, READ, PRIVATE, file.as_raw_fd(), 0) };
        (start as isize != -1).then(|| Self(Window { address: start as usize, length }))
    }

    pub fn address(&self) -> u64 {
        self.0.address as u64
    }
}
