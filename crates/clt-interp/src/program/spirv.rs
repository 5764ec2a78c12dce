//! OpenCL C to SPIR-V, with clang and llvm-spirv.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clt_api::Version;
use clt_eval::{Result, Stop};
use clt_syntax::{Diagnostic, Span};

use clt_driver::Facts;

/// Distributions put the LLVM version in the programs' names.
const LLVM_VERSIONS: std::ops::Range<u32> = 13..30;

/// The options that still mean something once the source is a module. The others are the compiler's front end's.
const MODULE_OPTIONS: [&str; 10] = [
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-no-subgroup-ifp",
    "-cl-opt-disable",
    "-cl-uniform-work-group-size",
    "-cl-unsafe-math-optimizations",
];

/// What the driver must be told of `options`, for a module to mean what its source did.
pub fn options_for_module(facts: &Facts, options: &str) -> String {
    const EVEN_GROUPS: &str = "-cl-uniform-work-group-size";
    let mut kept: Vec<_> = options.split_whitespace().filter(|option| MODULE_OPTIONS.contains(option)).collect();
    // OpenCL C 1.x has only even groups, which a module cannot say.
    let language = clt_source::option_values(options, "-cl-std=").pop();
    if language.is_none_or(|it| it.to_uppercase().starts_with("CL1."))
        && facts.version >= Version(2, 0)
        && !kept.contains(&EVEN_GROUPS)
    {
        kept.push(EVEN_GROUPS);
    }
    kept.join(" ")
}

pub fn not_carried(log: &str) -> Stop {
    let reason = log.lines().find(|line| line.contains("error")).unwrap_or(log);
    Stop::Skip(format!("it does not compile to SPIR-V, so the driver never sees it: {reason}"))
}

/// Whether this is SPIR-V as text.
pub fn is_assembly(code: &[u8]) -> bool {
    str::from_utf8(code).is_ok_and(|text| text.contains("OpMemoryModel") || text.contains("OpCapability"))
}

/// Skips a module whose version, addressing model or capabilities the device does not take.
pub fn require_module(facts: &Facts, code: &[u8]) -> Result<()> {
    // Drivers take older versions than those that they list.
    let newest = newest_version(facts)?;
    let versions = (0..10).map(|minor| format!("1.{minor}")).filter(|version| **version <= *newest);
    let device = clt_spirv::Device {
        ils: &versions.map(|version| format!("SPIR-V_{version} ")).collect::<String>(),
        address_bits: facts.address_bits as u32,
        opencl: (facts.version.0.into(), facts.version.1.into()),
        has: &|name| facts.has(name),
    };
    device.refusal(code).map_or(Ok(()), |reason| Err(Stop::Skip(reason)))
}

/// A clang and an llvm-spirv that belong together.
fn tools() -> Option<[PathBuf; 2]> {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let find = |name: String| folders.iter().map(|folder| folder.join(&name)).find(|path| path.is_file());
    let mut endings = LLVM_VERSIONS.rev().map(|version| format!("-{version}")).chain([String::new()]);
    endings.find_map(|ending| Some([find(format!("clang{ending}"))?, find(format!("llvm-spirv{ending}"))?]))
}

/// What the tool said, if it failed.
fn complaint(command: &mut Command) -> std::io::Result<Option<String>> {
    let output = command.output()?;
    Ok((!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}

pub fn newest_version(facts: &Facts) -> Result<&str> {
    facts.newest_spirv().ok_or_else(|| Stop::Skip("the device takes no SPIR-V".to_owned()))
}

/// The module, or the log of the tool that refused the source.
pub fn translate(
    facts: &Facts,
    source: &[u8],
    options: &str,
    span: Span,
) -> Result<std::result::Result<Vec<u8>, String>> {
    // Every translator knows 1.2, and nothing that clang emits needs more.
    let version = newest_version(facts)?.min("1.2");
    let Some([clang, translator]) = tools() else {
        return Err(Stop::Skip("making SPIR-V needs clang and llvm-spirv of one version on the PATH".to_owned()));
    };
    let options = shlex::split(options).ok_or_else(|| Diagnostic::error(span, "the options have an unclosed quote"))?;
    // Clang would otherwise claim every extension, whatever the device has.
    let extensions: String = facts.macros().map(|name| format!(",+{name}")).collect();
    let target = if facts.address_bits == 32 { "spir" } else { "spir64" };
    let run = |folder: &Path| {
        let [input, bitcode, module] = ["source.cl", "source.bc", "source.spv"].map(|name| folder.join(name));
        std::fs::write(&input, source)?;
        let mut compile = Command::new(clang);
        // Unoptimised, so that the work is left to the driver under test.
        compile.args(["-c", "-target", target, "-emit-llvm", "-O0", "-Xclang", "-disable-O0-optnone", "-Xclang"]);
        compile.arg(format!("-cl-ext=-all{extensions}")).args(&options).args(["-x", "cl", "-", "-o"]).arg(&bitcode);
        let mut convert = Command::new(translator);
        convert.arg(format!("--spirv-max-version={version}")).arg(&bitcode).arg("-o").arg(&module).stdin(Stdio::null());
        for command in [compile.stdin(std::fs::File::open(&input)?), &mut convert] {
            if let Some(log) = complaint(command)? {
                return Ok(Err(log));
            }
        }
        std::fs::read(module).map(Ok)
    };
    tempfile::tempdir()
        .and_then(|folder| run(folder.path()))
        .map_err(|error| Diagnostic::error(span, format!("cannot run the SPIR-V tools: {error}")).into())
}
