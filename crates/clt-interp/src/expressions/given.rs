//! The names that every case has. Objects are made when first used.

use clt_api::{Given, Version};
use clt_driver::Caller;
use clt_eval::{Object, Result, Stop, Value};
use clt_spec::{Errors, Via};
use clt_syntax::{Diagnostic, Span};

use super::{build_log, source};
use crate::frame::Frame;
use crate::outline::{any_step, calls_any, names};
use crate::program::{Builder, Recipe, spirv};
use crate::target::Target;

pub const NAMES: [&str; 11] = [
    "platform", "device", "context", "queue", "source", "program", "stdout", "opencl", "opencl_c", "process", "scratch",
];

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

pub(super) fn named(frame: &Frame, name: &str, span: Span) -> Result<Option<Value>> {
    let version = |Version(major, minor)| Value::version(major, minor);
    let facts = frame.caller().map(|caller| &caller.device.facts);
    let given = [Given::Platform, Given::Device, Given::Context, Given::Queue, Given::Program];
    Ok(match name {
        "source" => Some(source::text(frame, span)?),
        "stdout" => Some(frame.run().backend.printed()),
        "scratch" => Some(frame.run().backend.scratch(span)?),
        "process" => {
            let memory = facts.map(|_| resident_memory(span)).transpose()?.map_or(Value::Unknown, Value::integer);
            Some(Value::record(vec![("memory".into(), memory)]))
        }
        "opencl" => Some(facts.map_or(Value::Unknown, |facts| version(facts.version))),
        "opencl_c" => Some(facts.map_or(Value::Unknown, |facts| version(facts.language))),
        _ => given
            .into_iter()
            .find(|it| it.name() == name)
            .map(|it| object(frame, it, span))
            .transpose()?
            .map(Value::Object),
    })
}

fn resident_memory(span: Span) -> Result<i128> {
    clt_driver::trim_heap();
    let usage = memory_stats::memory_stats().map(|usage| usage.physical_mem as i128);
    Ok(usage.ok_or_else(|| Diagnostic::error(span, "the system does not tell this process's memory"))?)
}

fn object(frame: &Frame, given: Given, span: Span) -> Result<Object> {
    let target = &frame.run().target;
    match given {
        Given::Platform => Ok(target.platform()),
        Given::Device => Ok(target.device()),
        Given::Context => target.context(span),
        Given::Queue => target.queue(span),
        Given::Program => program(frame, span),
    }
}

/// For clt's own calls and defaults. Nobody asked for a dead handle there, so it would be clt's doing.
pub(crate) fn living(frame: &Frame, given: Given, span: Span) -> Result<Object> {
    let object = object(frame, given, span)?;
    frame.run().target.living(object, given, span).map(|_| object)
}

pub(crate) fn program(frame: &Frame, span: Span) -> Result<Object> {
    program_on(frame, &frame.run().target, span)
}

pub(crate) fn program_on(frame: &Frame, target: &Target, span: Span) -> Result<Object> {
    let run = frame.run();
    if let Some(object) = run.program.get(target) {
        return Ok(object);
    }
    let recipe = source::recipe(frame, span)?;
    let Some((caller, recipe)) = target.caller().zip(recipe.as_ref()) else {
        return run.program.get_or_build(target, None);
    };
    require_route(frame, caller, recipe)?;
    let options = recipe.options.as_deref().unwrap_or_default();
    let explain = |title: &str, log: &str| build_log::explain(frame, title, log, span);
    let translate = || match spirv::translate(&caller.device.facts, &recipe.code, options, span)? {
        Ok(module) => Ok(module),
        // If the driver's own compiler takes the source, it is clang that lacks something, such as an extension.
        Err(log) if run.case.via.is_none() || run.backend.compiles(&recipe.code, options, span) => {
            Err(spirv::not_carried(&log))
        }
        Err(log) => Err(explain("this source does not compile to SPIR-V", &log).into()),
    };
    let built = run
        .program
        .get_or_build(target, Some(Builder { caller, recipe, translate: &translate, explain: &explain, span }));
    run.program.get(target).inspect(|program| run.flushing.note_build(frame.objects().get(*program).holding, options));
    built
}

fn require_route(frame: &Frame, caller: &Caller, recipe: &Recipe) -> Result<()> {
    let (case, facts) = (frame.case(), &caller.device.facts);
    if calls_any(case, &|function| SOURCE_FUNCTIONS.contains(&&*function.name)) {
        skip_if_rerouted(frame)?;
    }
    let expects =
        |status| any_step(case, &|step| matches!(&step.error, Some(Errors::OneOf(it)) if names(case, it, status)));
    if !facts.has_compiler && !expects("CL_COMPILER_NOT_AVAILABLE") {
        return Err(Stop::Skip("the device has no compiler".to_owned()));
    }
    match recipe.is_il {
        true if any_step(case, &|step| step.error.is_some()) => spirv::newest_version(facts).map(drop),
        true => spirv::require_module(facts, &recipe.code),
        false => Ok(()),
    }
}

/// `--via` must not fail a case for asking what only the source route can answer.
pub(crate) fn require_answerable(frame: &Frame, object: Object, query: &str) -> Result<()> {
    let (given, objects) = (frame.run().program.get(&frame.run().target), frame.objects());
    let is_failed = || frame.case().steps.iter().any(|step| step.error.is_some());
    let is_of_given = || {
        given.is_some_and(|it| {
            objects.get(it).holding == objects.ledger.ancestor(objects.get(object).holding, "cl_program")
        })
    };
    match SOURCE_QUERIES.contains(&query) && given == Some(object) && !is_failed()
        || query == "CL_KERNEL_ATTRIBUTES" && is_of_given()
    {
        true => skip_if_rerouted(frame),
        false => Ok(()),
    }
}

fn skip_if_rerouted(frame: &Frame) -> Result<()> {
    match frame.run().settings.via.filter(|via| *via != Via::Source && frame.case().via.is_none()) {
        Some(via) => Err(Stop::Skip(format!("it is about a program from source, not `--via {via}`"))),
        None => Ok(()),
    }
}
