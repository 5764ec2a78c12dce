//! Builds the given `program`, by any of the three routes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use clt_api::Version;
use clt_driver::{Arg, Caller, Word, failure, lock, text_of};
use clt_eval::{Object, Result, Stop};
use clt_spec::Via;
use clt_syntax::{Diagnostic, Span};

use super::{Recipe, spirv};
use crate::objects::{HoldingId, Resource};
use crate::target::Target;

/// The last program that a case without `call` steps built: cases that share one are scheduled together.
#[derive(Default)]
pub struct SharedProgram(Mutex<Option<(Recipe, Word)>>);

pub struct GivenProgram {
    /// By [`Target::parent`].
    objects: Mutex<HashMap<Option<HoldingId>, Object>>,
    shared: Option<Arc<SharedProgram>>,
}

impl GivenProgram {
    pub fn new(shared: Option<Arc<SharedProgram>>) -> Self {
        Self { objects: Mutex::default(), shared }
    }

    pub fn get(&self, target: &Target) -> Option<Object> {
        lock(&self.objects).get(&target.parent()).copied()
    }

    /// The first use builds it, and is refused if the build is. Later uses get the program as it is, log and all.
    /// Without a builder, it only has a name.
    pub fn get_or_build(&self, target: &Target, builder: Option<Builder>) -> Result<Object> {
        let (mut built, objects, parent) = (lock(&self.objects), target.objects(), target.parent());
        if let Some(object) = built.get(&parent) {
            return Ok(*object);
        }
        let mut given =
            |program| *built.entry(parent).or_insert(objects.add(Resource { devices: target.devices(), ..program }));
        let Some(builder) = builder else { return Ok(given(objects.own("cl_program", 0, None))) };
        let (recipe, caller) = (builder.recipe, builder.caller);
        let is_shareable = recipe.owner.is_some() || !recipe.may_have_variables();
        let shared = self.shared.as_ref().filter(|_| is_shareable && parent.is_none()).map(|shared| lock(&shared.0));
        if let Some((_, raw)) = shared.as_ref().and_then(|it| it.as_ref()).filter(|(built, _)| built == recipe) {
            return Ok(given(Resource::handle("cl_program", *raw)));
        }
        let mut made = None;
        let mut calls = || made = Some(target.context_handle(builder.span).and_then(|context| builder.build(context)));
        caller.port.build(&mut calls, builder.span)?;
        let (raw, built) = made.expect("the port makes the calls")?;
        let Some(mut shared) = shared.filter(|_| built.is_ok()) else {
            let object = given(objects.own("cl_program", raw, parent));
            return built.map(|()| object);
        };
        if let Some((_, older)) = shared.replace((recipe.clone(), raw)) {
            caller.demand("clReleaseProgram", [older.into()], builder.span)?;
        }
        Ok(given(Resource::handle("cl_program", raw)))
    }
}

pub struct Builder<'a> {
    pub caller: &'a Caller,
    pub recipe: &'a Recipe,
    /// The module for the SPIR-V route.
    pub translate: &'a dyn Fn() -> Result<Vec<u8>>,
    /// Points a title and a compiler's log at the spec's lines.
    pub explain: &'a dyn Fn(&str, &str) -> Diagnostic,
    pub span: Span,
}

impl Builder<'_> {
    /// The program, and how its build went.
    fn build(&self, context: Word) -> Result<(Word, Result<()>)> {
        let Self { caller, recipe, span, .. } = *self;
        let (facts, code) = (&caller.device.facts, |bytes: &[u8]| Arg::bytes(bytes, None));
        let loader = if facts.version < Version(2, 1) { "clCreateProgramWithILKHR" } else { "clCreateProgramWithIL" };
        let from_il = |il: &[u8]| caller.demand(loader, [context.into(), code(il), il.len().into()], span);
        let mut options = recipe.options.as_ref().map_or(Arg::NULL, |options| Arg::text(options.as_bytes()));
        let program = if recipe.is_il {
            from_il(&recipe.code)?
        } else if recipe.via == Via::Spirv {
            let kept = spirv::options_for_module(facts, recipe.options.as_deref().unwrap_or_default());
            options = if kept.is_empty() { Arg::NULL } else { Arg::text(kept.as_bytes()) };
            from_il(&(self.translate)()?)?
        } else {
            let mut rest = &recipe.code[..];
            let strings = Arg::words(
                recipe.lengths.iter().map(|length| Arg::text(rest.split_off(..*length).unwrap_or_default())),
            );
            let arguments = [context.into(), recipe.lengths.len().into(), strings, Arg::words(recipe.lengths.clone())];
            caller.demand("clCreateProgramWithSource", arguments, span)?
        };
        let built = self.build_program(program, &options);
        if built.is_err() || recipe.via != Via::Binary {
            return Ok((program, built));
        }
        let asked = || {
            caller
                .info("clGetProgramInfo", &[program], "CL_PROGRAM_BINARIES", span)
                .map(|it| (it.len().into(), code(&it)))
        };
        let (length, binary) = caller.port.defer_binary(program).map_or_else(asked, Ok)?;
        caller.demand("clReleaseProgram", [program.into()], span)?;
        if length.is_null() {
            return Err(failure(Diagnostic::error(span, "the built program's binary is empty")));
        }
        let (devices, lengths) = (Arg::words([caller.device.id]), Arg::words([length]));
        let arguments = [context.into(), 1u32.into(), devices, lengths, Arg::words([binary]), Arg::NULL];
        let reloaded = caller.demand("clCreateProgramWithBinary", arguments, span)?;
        Ok((reloaded, self.build_program(reloaded, &options)))
    }

    fn build_program(&self, program: Word, options: &Arg) -> Result<()> {
        let devices = Arg::words([self.caller.device.id]);
        let arguments = [program.into(), 1u32.into(), devices, options.clone(), Arg::NULL, Arg::NULL];
        match self.caller.demand("clBuildProgram", arguments, self.span) {
            Err(Stop::Refused(status, refusal)) => {
                Err(Stop::Refused(status, (self.explain)(refusal.title(), &build_log(self.caller, program, self.span))))
            }
            other => other.map(drop),
        }
    }
}

/// For a message; empty if the driver will not say.
pub fn build_log(caller: &Caller, program: Word, span: Span) -> String {
    let log = caller.info("clGetProgramBuildInfo", &[program, caller.device.id], "CL_PROGRAM_BUILD_LOG", span);
    text_of(&log.unwrap_or_default()).trim().to_owned()
}
