//! All that the runner asks of the operating system: processes, descriptors and signals.

mod child;
mod interrupt;
mod streams;
mod suspend;

pub use child::{Child, Launcher, State};
pub use interrupt::Interrupt;
pub use streams::{SharedFile, Streams};

pub fn host_memory() -> u64 {
    let host = rustix::system::sysinfo();
    host.totalram * u64::from(host.mem_unit)
}
