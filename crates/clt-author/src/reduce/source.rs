//! Puts a case's source into the spec, and drops the parameters that a kernel no longer uses.

use std::fs;
use std::process::Command;

use clt_spec::{Action, Case};

use super::edit::{each_step, gather, set_source};
use super::search::Search;

/// Distributions put the LLVM version in the program's name.
const FORMATTER_VERSIONS: std::ops::Range<u32> = 13..30;

/// Leaves the source as it is if the kernel's parameters are not plain to see.
fn remove_parameter(case: &mut Case, kernel: &str, at: usize) -> Option<()> {
    let source = clt_interp::survey(case).source?;
    let list = clt_source::parameter_lists(&source, kernel).into_iter().next()?;
    let kept =
        Vec::from_iter(list.iter().enumerate().filter(|(n, _)| *n != at).map(|(_, it)| source[it.clone()].trim()));
    set_source(case, &[&source[..list.first()?.start], &kept.join(", "), &source[list.last()?.end..]].concat());
    each_step(case, &mut |step| match &mut step.action {
        Some(Action::Run(launch)) if launch.kernel.function.as_name() == Some(kernel) => {
            let arguments = launch.kernel.arguments.iter().enumerate().filter(|(n, _)| *n != at);
            launch.kernel.arguments = arguments.map(|(_, argument)| argument.clone()).collect();
        }
        _ => {}
    });
    Some(())
}

impl Search<'_> {
    /// Makes the source plain text in the spec, with its headers if that keeps the fault. Returns that text.
    pub fn inline_source(&mut self) -> Option<String> {
        let survey = clt_interp::survey(&self.best);
        [survey.whole_source, survey.source].into_iter().flatten().find(|source| self.offer_source(source))
    }

    pub fn offer_source(&mut self, source: &str) -> bool {
        let mut candidate = self.best.clone();
        set_source(&mut candidate, source);
        self.text_of(&candidate) == self.text_of(&self.best) || self.offer(candidate)
    }

    /// A reducer that is stopped leaves whole functions on one line. Both of them bring clang-format along.
    pub fn format_source(&mut self) -> Option<()> {
        let path = self.scratch.join("formatted.cl");
        fs::write(&path, clt_interp::survey(&self.best).source?).ok()?;
        let endings = [String::new()].into_iter().chain(FORMATTER_VERSIONS.map(|version| format!("-{version}")));
        let format = |ending| Command::new(format!("clang-format{ending}")).arg("--style=LLVM").arg(&path).output();
        let formatted = endings.flat_map(format).find(|output| output.status.success())?;
        self.offer_source(str::from_utf8(&formatted.stdout).ok()?).then_some(())
    }

    pub fn remove_parameters(&mut self) {
        let launches = gather(&self.best, |step| match &step.action {
            Some(Action::Run(launch)) => Some((launch.kernel.function.to_string(), launch.kernel.arguments.len())),
            _ => None,
        });
        for (kernel, count) in launches {
            for at in (0..count).rev() {
                self.try_change(|case| remove_parameter(case, &kernel, at).unwrap_or_default());
            }
        }
    }
}
