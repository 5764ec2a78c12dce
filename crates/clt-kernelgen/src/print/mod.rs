//! A tree as OpenCL C, and as the spec around that.

mod expressions;
mod source;
mod spec;
mod types;

pub use source::source;
pub use spec::spec;

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
