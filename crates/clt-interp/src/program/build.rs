//! Builds the given `program`, by any of the three routes.

use clt_api::{Given, Version};
use clt_eval::{Object, Result, Stop};
use clt_opencl::Word;
use clt_spec::{Errors, Via};
use clt_syntax::{Diagnostic, Span};

use super::{Recipe, spirv};
use crate::driver::{Arg, Caller, failure, text_of};
use crate::scope::Scope;
use crate::state::{Thing, any_step, calls_any, lock};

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
        let options = recipe.as_ref().and_then(|recipe| recipe.options.clone()).unwrap_or_default();
        let mut given = |thing: Thing| {
            self.run.flushing.note_build(thing.life, &options);
            *slot.insert(self.run.add(Thing { devices: self.only_device(), ..thing }))
        };
        let (Some(device), Some(recipe)) = (&self.run.device, recipe) else {
            return Ok(given(self.run.own("cl_program", 0)));
        };
        if calls_any(self.run.case, &|name| SOURCE_FUNCTIONS.contains(&name)) {
            self.skip_if_rerouted()?;
        }
        if !device.caller.driver.facts.has_compiler && !self.expects_no_compiler() {
            return Err(Stop::Skip("the device has no compiler".to_owned()));
        }
        let shareable = self.shares_objects() && (recipe.owner.is_some() || !recipe.may_have_variables());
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

    fn expects_no_compiler(&self) -> bool {
        any_step(
            self.run.case,
            &|step| matches!(&step.error, Some(Errors::OneOf(expr)) if expr.to_string().contains("CL_COMPILER_NOT_AVAILABLE")),
        )
    }

    /// `--via` must not fail a case for asking what only the source route can answer.
    pub fn refuse_if_rerouted(&self, object: Object, query: &str) -> Result<()> {
        let is_failed = || self.run.case.steps.iter().any(|step| step.error.is_some());
        let (given, life) = (*lock(&self.run.program), self.run.thing(object).life);
        let program = lock(&self.run.ledger).ancestor(life, "cl_program");
        let is_of_given = given.is_some_and(|given| self.run.thing(given).life == program);
        if SOURCE_QUERIES.contains(&query) && given == Some(object) && !is_failed()
            || query == "CL_KERNEL_ATTRIBUTES" && is_of_given
        {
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
        let facts = &caller.driver.facts;
        let loader = if facts.version < Version(2, 1) { "clCreateProgramWithILKHR" } else { "clCreateProgramWithIL" };
        let from_il = |il: &[u8]| caller.demand(loader, [context.into(), code(il), il.len().into()], span);
        let mut options = recipe.options.as_ref().map_or(Arg::NULL, |options| Arg::text(options.as_bytes()));
        let program = if recipe.is_il {
            self.require_spirv(facts)?;
            if !any_step(self.run.case, &|step| step.error.is_some()) {
                spirv::require_module(facts, &recipe.code)?;
            }
            from_il(&recipe.code)?
        } else if recipe.via == Via::Spirv {
            let kept = spirv::options_for_module(facts, recipe.options.as_deref().unwrap_or_default());
            options = if kept.is_empty() { Arg::NULL } else { Arg::text(kept.as_bytes()) };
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
            Some(_) => {
                let mistake = self.with_build_log("this source does not compile to SPIR-V", &log, span);
                self.unless_the_driver_compiles(caller, &recipe.code, options, &log, mistake)
            }
            None => spirv::not_carried(&log),
        })
    }

    /// A source that the driver's own compiler takes is sound. It is clang that lacks something, such as an extension.
    pub fn unless_the_driver_compiles(
        &self,
        caller: &Caller,
        code: &[u8],
        options: &str,
        log: &str,
        mistake: Diagnostic,
    ) -> Stop {
        let (caller, span) = (caller.real(), mistake.span());
        let compiles = || {
            let properties = Arg::words([caller.constant("CL_CONTEXT_PLATFORM"), caller.driver.platform, 0]);
            let arguments = [properties, 1u32.into(), Arg::words([caller.driver.device]), Arg::NULL, Arg::NULL];
            let context = caller.demand("clCreateContext", arguments, span)?;
            let arguments = [context.into(), 1u32.into(), Arg::words([Arg::text(code)]), Arg::NULL];
            let program = caller.demand("clCreateProgramWithSource", arguments, span)?;
            let built = self.build_program(&caller, program, &Arg::text(options.as_bytes()), span);
            caller.demand("clReleaseProgram", [program.into()], span)?;
            caller.demand("clReleaseContext", [context.into()], span).and(built)
        };
        if compiles().is_ok() { spirv::not_carried(log) } else { mistake.into() }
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
