//! Writes down the stack of a thread that crashes, for the process that outlives this one.

use std::ffi::{CStr, c_int, c_void};
use std::fs::File;
use std::io::{Cursor, Write};
use std::os::unix::fs::FileExt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

const FAULTS: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT];
const FRAMES: usize = 64;
const LINE_BYTES: usize = 1024;

/// With the offset from which the lines go.
static NOTES: OnceLock<(File, u64)> = OnceLock::new();

/// At a crash, the file gets a line for each frame, innermost first: its offset in hexadecimal, a space and the path of
/// its library. Frames of this program have no line.
pub fn note_crashes_in(file: File, offset: u64) {
    // The first call loads the unwinder, which a handler must not.
    addresses();
    NOTES.get_or_init(|| (file, offset));
}

/// Takes away Rust's handlers for stack overflow, which would swallow the first fault that a driver raises itself.
/// A driver may then put its own handlers over these, and finds them again when it gives up.
pub fn restore_fault_signals() {
    FAULTS.into_iter().for_each(handle);
}

/// LLVM's handler returns, after which `abort` ends the process with no other. No driver needs one to work.
pub fn reclaim_abort_signal() {
    handle(libc::SIGABRT);
}

fn handle(signal: c_int) {
    let handler = NOTES.get().map_or(libc::SIG_DFL, |_| on_fault as extern "C" fn(c_int) as libc::sighandler_t);
    // SAFETY: zeros are a valid `sigaction`, and the handler allocates nothing.
    unsafe {
        let action = libc::sigaction {
            sa_sigaction: handler,
            sa_flags: libc::SA_RESETHAND | libc::SA_NODEFER,
            ..std::mem::zeroed()
        };
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
}

extern "C" fn on_fault(signal: c_int) {
    static IS_NOTED: AtomicBool = AtomicBool::new(false);
    if let Some((file, start)) = NOTES.get().filter(|_| !IS_NOTED.swap(true, Ordering::SeqCst)) {
        write_stack(file, *start);
    }
    // SAFETY: the default action runs no code in this process. A driver's handler may have called this one itself.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

fn addresses() -> ([*mut c_void; FRAMES], usize) {
    let mut frames = [std::ptr::null_mut(); FRAMES];
    // SAFETY: the array has room for that many.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr(), FRAMES as c_int) };
    (frames, count as usize)
}

/// The start and the path of the library that holds an address.
fn library_of(address: *const c_void) -> Option<(usize, &'static CStr)> {
    // SAFETY: zeros are a valid `Dl_info`, and its name lasts as long as the library, which nothing now unloads.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(address, &mut found) != 0).then(|| (found.dli_fbase as usize, CStr::from_ptr(found.dli_fname)))
    }
}

fn write_stack(file: &File, mut at: u64) {
    let (frames, count) = addresses();
    let own = library_of(on_fault as *const c_void).map(|(start, _)| start);
    let is_own = |address: &&*mut c_void| library_of(**address).map(|(start, _)| start) == own;
    // After the handler's own frames comes the one by which it would return.
    for (depth, address) in frames[..count].iter().skip_while(is_own).skip(1).enumerate().filter(|it| !is_own(&it.1)) {
        let (start, path) = library_of(*address).unwrap_or((0, c""));
        // An outer frame has the address behind its call.
        let offset = (*address as usize - start).saturating_sub(usize::from(depth > 0));
        let mut line = Cursor::new([0; LINE_BYTES]);
        if writeln!(line, "{offset:x} {}", path.to_str().unwrap_or_default()).is_ok() {
            let _ = file.write_all_at(&line.get_ref()[..line.position() as usize], at);
            at += line.position();
        }
    }
}
