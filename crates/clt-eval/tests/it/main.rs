mod allowed;
mod data;
mod expectations;
mod expressions;
mod mistakes;
mod properties;
mod support;
