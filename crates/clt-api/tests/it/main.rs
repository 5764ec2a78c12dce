mod additions;
mod core;
mod roles;
