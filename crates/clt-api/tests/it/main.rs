mod additions;
mod arguments;
mod core;
mod roles;
