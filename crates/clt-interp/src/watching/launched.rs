//! One launch: its kernel, and what each argument is.

use std::sync::Arc;

use clt_driver::{Caller, Content, Word, text_of, word_of};
use clt_eval::Result;
use clt_source::{Build, Program, Variable};
use clt_value::{Scalar, Type};

use super::builds::{Builds, Built, Setting};
use super::inventory::Tracked;
use crate::expressions::source;
use crate::frame::{Dispatch, Frame};
use crate::launch::resource_of;
use crate::objects::Kind;

pub(super) enum Passed {
    Memory {
        memory: Tracked,
        /// In bytes, for a pointer.
        offset: usize,
        /// Those of the name that was passed, which may be a `view`.
        elements: Option<Type>,
    },
    /// With its type, if that is what its bytes are.
    Value(Option<Type>, Vec<u8>),
    /// Local memory or a null buffer, with the size that was given.
    Nothing(usize),
    Sampler([Word; 3]),
    /// Such as a pipe's handle that a query gave, or a device's queue.
    Unknown,
}

pub(super) struct Launched<'a> {
    pub dispatch: &'a Dispatch,
    pub kernel: String,
    pub program: Word,
    pub built: Built,
    pub arguments: Vec<Passed>,
}

impl<'a> Launched<'a> {
    pub fn of(
        frame: &Frame,
        caller: &Caller,
        builds: &Builds,
        dispatch: &'a Dispatch,
        all: &[Tracked],
    ) -> Result<Self> {
        let ask = |query| caller.info("clGetKernelInfo", &[dispatch.kernel], query, dispatch.span);
        let (kernel, program) = (text_of(&ask("CL_KERNEL_FUNCTION_NAME")?), word_of(&ask("CL_KERNEL_PROGRAM")?));
        let count = (word_of(&ask("CL_KERNEL_NUM_ARGS")?) as usize).min(crate::limits::PADDED_ENTRIES);
        let argument =
            |index| builds.setting(dispatch.kernel, index).map_or(Passed::Unknown, |it| passed(frame, it, all));
        Ok(Self {
            dispatch,
            kernel,
            program,
            built: builds.program(program),
            arguments: (0..count).map(argument).collect(),
        })
    }

    /// Each once.
    pub fn memory(&self) -> Vec<&Tracked> {
        let mut all: Vec<&Tracked> = Vec::new();
        for argument in &self.arguments {
            match argument {
                Passed::Memory { memory, .. } if all.iter().all(|it| it.key != memory.key) => all.push(memory),
                _ => {}
            }
        }
        all
    }

    /// Why it proves nothing that its memory agrees.
    pub fn obstacle(&self, frame: &Frame) -> Option<&'static str> {
        if self.arguments.iter().any(|it| matches!(it, Passed::Unknown)) {
            return Some("clt does not know what one of its arguments is");
        }
        let is_unchanged = frame.run().settings.added_options.is_some() && self.code(frame).is_binary;
        is_unchanged.then_some("it comes from a binary, which build options do not change")
    }

    /// Equal for launches that are asked the same thing.
    pub fn request(&self) -> String {
        let has_address = |ty: &Type| ty.leaves().iter().any(|leaf| leaf.scalar == Scalar::Pointer);
        let value = |argument: &Passed| match argument {
            Passed::Value(ty, bytes) if !ty.as_ref().is_some_and(has_address) => Some(format!("{bytes:x?}")),
            _ => None,
        };
        let values: String = self.arguments.iter().filter_map(value).collect();
        format!("{:?} {:?} {values}", self.dispatch.global, self.dispatch.offset)
    }

    /// Its program's text or module, also where the case's own reached the driver by another route.
    pub fn code(&self, frame: &Frame) -> Built {
        let run = frame.run();
        let is_given = run.program.get(&run.target).is_some_and(|given| frame.objects().get(given).raw == self.program);
        let is_rerouted = is_given && (self.built.code.is_none() || self.built.is_il);
        match is_rerouted.then(|| source::recipe(frame, self.dispatch.span).ok()?).flatten() {
            Some(it) => Built {
                code: Some(it.code.into()),
                is_il: it.is_il,
                is_binary: false,
                options: it.options.unwrap_or_default(),
            },
            None => self.built.clone(),
        }
    }
}

fn passed(frame: &Frame, Setting { value, size, bytes }: Setting, all: &[Tracked]) -> Passed {
    let resource = resource_of(frame, &value).filter(|it| size.is_none() || !it.is_pointer());
    match (resource, size) {
        _ if value.word == 0 => Passed::Nothing(size.unwrap_or(size_of::<usize>())),
        (Some(resource), _) => match (resource.sampler, all.iter().find(|it| it.is(frame, &resource))) {
            (Some(settings), _) => Passed::Sampler(settings),
            (_, Some(memory)) => Passed::Memory {
                memory: memory.clone(),
                offset: if matches!(resource.kind, Kind::Handle(_)) { 0 } else { (value.word - resource.raw) as usize },
                elements: resource.view.as_ref().and_then(|view| view.shape.element.clone()),
            },
            _ => Passed::Unknown,
        },
        (None, None) => Passed::Unknown,
        (None, Some(_)) => match value.content() {
            Some(Content::Bytes(Some(ty))) if ty.size() == bytes.len() => Passed::Value(Some(ty.clone()), bytes),
            _ => Passed::Value(None, bytes),
        },
    }
}

/// The sources that have been read, each with its options. Only a difference needs one, or a launch that clt cannot wait for.
#[derive(Default)]
pub(super) struct Sources(Vec<(Built, Option<Arc<Program>>)>);

impl Sources {
    pub fn parameter(&mut self, frame: &Frame, code: &Built, kernel: &str, index: usize) -> Option<Variable> {
        self.read(frame, code)?.kernels().find(|it| it.name == kernel)?.parameters.get(index).cloned()
    }

    /// `None` for a module or a binary.
    fn read(&mut self, frame: &Frame, built: &Built) -> Option<Arc<Program>> {
        let code = built.code.as_ref().filter(|_| !built.is_il)?;
        if let Some((_, program)) = self.0.iter().find(|(it, _)| it.code == built.code && it.options == built.options) {
            return program.clone();
        }
        let macros = source::macros(&frame.caller()?.device.facts, &built.options);
        let build = Build { folder: &frame.case().folder, options: &built.options, macros: &macros };
        let program = Program::read(&String::from_utf8_lossy(code), build).ok().map(Arc::new);
        self.0.push((built.clone(), program.clone()));
        program
    }
}
