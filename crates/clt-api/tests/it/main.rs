mod additions;
mod arguments;
mod core;
mod extensions;
mod roles;
mod script;
