//! Compiles the layer as a shared library, for the binary to embed. Cargo has no stable way to depend on one.

use std::env;
use std::path::Path;
use std::process::Command;

const SOURCES: &str = "../clt-record-layer/src";

fn main() {
    println!("cargo::rerun-if-changed={SOURCES}");
    let variable = |name| env::var(name).expect("cargo sets it");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(Path::new(SOURCES).join("lib.rs")).arg("-o").arg(Path::new(&variable("OUT_DIR")).join("layer.so"));
    rustc.args(["--crate-name=clt_record_layer", "--crate-type=cdylib", "--edition=2024", "--cfg=as_library"]);
    rustc.args(["-Cpanic=abort", "-Cstrip=symbols", "--target", &variable("TARGET")]);
    rustc.arg(format!("-Copt-level={}", variable("OPT_LEVEL")));
    // A loader unloads its layers at exit, while a driver's threads may still call back.
    rustc.arg("-Clink-arg=-Wl,-z,nodelete");
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    assert!(rustc.status().expect("rustc runs").success(), "the layer does not compile");
}
