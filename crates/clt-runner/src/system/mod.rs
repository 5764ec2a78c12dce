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

/// For a worker that has not yet loaded a driver.
#[allow(unsafe_code)]
pub fn set_variables(variables: &[(String, String)]) {
    for (name, value) in variables.iter().filter(|(name, value)| std::env::var(name).as_ref() != Ok(value)) {
        // SAFETY: with no driver loaded, no other thread runs C code that could read the environment.
        unsafe { std::env::set_var(name, value) };
    }
}
