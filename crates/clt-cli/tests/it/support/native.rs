//! Shared libraries that tests compile from C.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::repository;

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}:\n{}", String::from_utf8_lossy(&output.stderr));
}

/// Compiles `source` into `NAME.so`. Each test must use a name of its own.
pub fn library(name: &str, source: &str) -> PathBuf {
    let [input, output] =
        ["c", "so"].map(|ending| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.{ending}")));
    fs::write(&input, source).unwrap();
    succeed(Command::new("cc").args(["-shared", "-fPIC", "-o"]).args([&output, &input]));
    output
}

/// The OpenCL layer that plants faults, from `tests/layer`.
pub fn fault_layer() -> &'static Path {
    static LAYER: OnceLock<PathBuf> = OnceLock::new();
    LAYER.get_or_init(|| fault_layer_built_with("-O1"))
}

/// The same with this one option of the compiler, and debugging data.
pub fn fault_layer_built_with(option: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("layer{}", option.replace('=', "-")));
    fs::create_dir_all(&folder).unwrap();
    // Test runners that start a process for each test would otherwise build it over each other.
    let turn = File::create(folder.join("lock")).unwrap();
    turn.lock().unwrap();
    let variables = [format!("OUT={}", folder.display()), format!("CFLAGS=-g {option}")];
    succeed(Command::new("make").arg("-C").arg(repository().join("tests/layer")).args(variables));
    folder.join("libclt_faults.so")
}
