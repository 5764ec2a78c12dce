//! OpenCL C to SPIR-V, with clang and llvm-spirv.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clt_eval::{Result, Stop};
use clt_syntax::{Diagnostic, Span};

use crate::driver::Facts;
use crate::scope::Scope;

/// Distributions put the LLVM version in the programs' names.
const LLVM_VERSIONS: std::ops::Range<u32> = 13..30;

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

impl Scope<'_> {
    pub(super) fn require_spirv<'f>(&self, facts: &'f Facts) -> Result<&'f str> {
        facts.newest_spirv().ok_or_else(|| Stop::Skip("the device takes no SPIR-V".to_owned()))
    }

    /// The module, or the log of the tool that refused the source.
    pub fn translate(
        &self,
        facts: &Facts,
        source: &[u8],
        options: &str,
        span: Span,
    ) -> Result<std::result::Result<Vec<u8>, String>> {
        // Every translator knows 1.2, and nothing that clang emits needs more.
        let version = self.require_spirv(facts)?.min("1.2");
        let Some([clang, translator]) = tools() else {
            return Err(Stop::Skip("making SPIR-V needs clang and llvm-spirv of one version on the PATH".to_owned()));
        };
        let options =
            shlex::split(options).ok_or_else(|| Diagnostic::error(span, "the options have an unclosed quote"))?;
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
            convert
                .arg(format!("--spirv-max-version={version}"))
                .arg(&bitcode)
                .arg("-o")
                .arg(&module)
                .stdin(Stdio::null());
            for command in [compile.stdin(std::fs::File::open(&input)?), &mut convert] {
                if let Some(log) = complaint(command)? {
                    return Ok(Err(log));
                }
            }
            std::fs::read(module).map(Ok)
        };
        self.own_work(|| run(tempfile::tempdir()?.path()))
            .map_err(|error| Diagnostic::error(span, format!("cannot run the SPIR-V tools: {error}")).into())
    }
}
