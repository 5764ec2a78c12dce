//! Builds the given `program`, by any of the three routes.

use std::sync::atomic::Ordering;

use clt_api::{Given, Query};
use clt_eval::{Object, Result, Stop};
use clt_opencl::Word;
use clt_spec::Via;
use clt_syntax::{Diagnostic, Span};

use super::Recipe;
use crate::driver::{Arg, Caller, failure, text_of};
use crate::scope::Scope;
use crate::state::{Thing, calls_any, lock};

const FLUSHING_OPTIONS: [&str; 3] = ["-cl-denorms-are-zero", "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math"];

/// What only a program that came from source can be asked.
const SOURCE_FUNCTIONS: [&str; 6] = [
    "clBuildProgram",
    "clCompileProgram",
    "clLinkProgram",
    "clGetProgramInfo",
    "clGetProgramBuildInfo",
    "clGetKernelArgInfo",
];
const SOURCE_QUERIES: [&str; 4] =
    ["CL_PROGRAM_SOURCE", "CL_PROGRAM_IL", "CL_PROGRAM_BUILD_LOG", "CL_PROGRAM_BUILD_OPTIONS"];

impl Scope<'_> {
    /// The first use builds it, and is refused if the build is. Later uses get the program as it is, log and all.
    pub fn program(&self, span: Span) -> Result<Object> {
        if let Some(object) = *lock(&self.run.program) {
            return Ok(object);
        }
        let recipe = self.recipe(span)?;
        let mut slot = lock(&self.run.program);
        if let Some(object) = *slot {
            return Ok(object);
        }
        let mut given = |thing: Thing| *slot.insert(self.run.add(Thing { devices: self.only_device(), ..thing }));
        let (Some(device), Some(recipe)) = (&self.run.device, recipe) else {
            return Ok(given(self.run.own("cl_program", 0)));
        };
        if calls_any(self.run.case, &|name| SOURCE_FUNCTIONS.contains(&name)) {
            self.skip_if_rerouted()?;
        }
        self.note_options(recipe.options.as_deref().unwrap_or_default());
        let shareable = !self.run.makes_calls && (recipe.owner.is_some() || !recipe.may_have_variables());
        let mut shared = lock(&device.reused.program);
        if let Some((_, raw)) = shared.as_ref().filter(|(built, _)| shareable && *built == recipe) {
            return Ok(given(Thing::handle("cl_program", *raw)));
        }
        let caller = &device.caller;
        let build = || self.build(caller, &recipe, span);
        let (raw, built) = match caller.exporter {
            Some(exporter) => self.export_build(exporter, build, span)?,
            None => self.without_output(build)?,
        };
        if !shareable || built.is_err() {
            let object = given(self.run.own("cl_program", raw));
            return built.map(|()| object);
        }
        if let Some((_, older)) = shared.replace((recipe, raw)) {
            caller.demand("clReleaseProgram", [older.into()], span)?;
        }
        Ok(given(Thing::handle("cl_program", raw)))
    }

    pub fn note_options(&self, options: &str) {
        if options.split_whitespace().any(|option| FLUSHING_OPTIONS.contains(&option)) {
            self.run.options_allow_flushing.store(true, Ordering::Relaxed);
        }
    }

    /// `--via` must not fail a case for asking what only the source route can answer.
    pub fn refuse_if_rerouted(&self, object: Object, query: &Query) -> Result<()> {
        let is_failed = || self.run.case.steps.iter().any(|step| step.error.is_some());
        if SOURCE_QUERIES.contains(&&*query.constant) && *lock(&self.run.program) == Some(object) && !is_failed() {
            self.skip_if_rerouted()?;
        }
        Ok(())
    }

    fn skip_if_rerouted(&self) -> Result<()> {
        match self.run.settings.via.filter(|via| *via != Via::Source && self.run.case.via.is_none()) {
            Some(via) => Err(Stop::Skip(format!("it is about a program from source, not `--via {via}`"))),
            None => Ok(()),
        }
    }

    /// The program, and how its build went.
    fn build(&self, caller: &Caller, recipe: &Recipe, span: Span) -> Result<(Word, Result<()>)> {
        let context = self.given_handle(Given::Context, span)?;
        let code = |bytes: &[u8]| Arg::bytes(bytes, None);
        let from_il =
            |il: &[u8]| caller.demand("clCreateProgramWithIL", [context.into(), code(il), il.len().into()], span);
        let mut options = recipe.options.as_ref().map_or(Arg::NULL, |options| Arg::text(options.as_bytes()));
        let program = if recipe.is_il {
            self.require_spirv(&caller.driver.facts)?;
            from_il(&recipe.code)?
        } else if recipe.via == Via::Spirv {
            options = Arg::NULL;
            from_il(&self.module(caller, recipe, span)?)?
        } else {
            let (strings, lengths) = (Arg::words([Arg::text(&recipe.code)]), Arg::words([recipe.code.len()]));
            caller.demand("clCreateProgramWithSource", [context.into(), 1u32.into(), strings, lengths], span)?
        };
        let built = self.build_program(caller, program, &options, span);
        if built.is_err() || recipe.via != Via::Binary {
            return Ok((program, built));
        }
        let (length, binary) = match caller.exporter {
            Some(exporter) => exporter.binary_of(program),
            None => caller
                .info("clGetProgramInfo", &[program], "CL_PROGRAM_BINARIES", span)
                .map(|it| (it.len().into(), code(&it)))?,
        };
        caller.demand("clReleaseProgram", [program.into()], span)?;
        if length.word == 0 {
            return Err(failure(Diagnostic::error(span, "the built program's binary is empty")));
        }
        let (devices, lengths) = (Arg::words([caller.driver.device]), Arg::words([length]));
        let arguments = [context.into(), 1u32.into(), devices, lengths, Arg::words([binary]), Arg::NULL];
        let reloaded = caller.demand("clCreateProgramWithBinary", arguments, span)?;
        Ok((reloaded, self.build_program(caller, reloaded, &options, span)))
    }

    fn module(&self, caller: &Caller, recipe: &Recipe, span: Span) -> Result<Vec<u8>> {
        let options = recipe.options.as_deref().unwrap_or_default();
        self.translate(&caller.driver.facts, &recipe.code, options, span)?.map_err(|log| match self.run.case.via {
            Some(_) => self.with_build_log("this source does not compile to SPIR-V", &log, span).into(),
            None => {
                let reason = log.lines().find(|line| line.contains("error")).unwrap_or(&log);
                Stop::Skip(format!("it does not compile to SPIR-V, so the driver never sees it: {reason}"))
            }
        })
    }

    fn build_program(&self, caller: &Caller, program: Word, options: &Arg, span: Span) -> Result<()> {
        let devices = Arg::words([caller.driver.device]);
        let arguments = [program.into(), 1u32.into(), devices, options.clone(), Arg::NULL, Arg::NULL];
        match caller.demand("clBuildProgram", arguments, span) {
            Err(Stop::Refused(status, refusal)) => {
                let log = self.build_log(caller, program, span);
                Err(Stop::Refused(status, self.with_build_log(refusal.title(), &log, span)))
            }
            other => other.map(drop),
        }
    }

    /// For a message; empty if the driver will not say.
    pub fn build_log(&self, caller: &Caller, program: Word, span: Span) -> String {
        let log = caller.info("clGetProgramBuildInfo", &[program, caller.driver.device], "CL_PROGRAM_BUILD_LOG", span);
        text_of(&log.unwrap_or_default()).trim().to_owned()
    }
}
