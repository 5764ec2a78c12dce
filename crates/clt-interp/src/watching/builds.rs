//! What programs were made from and what kernels were given, as the calls go by. Drivers cannot be asked all of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use clt_api::{Effect, Function, Part};
use clt_driver::{Arg, Connection, Flow, HostPlace, Port, Region, Reply, Word, lock, text_of, word_of};
use clt_eval::Result;
use clt_syntax::Span;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Built {
    /// `None` for a binary, or what is linked from several parts.
    pub code: Option<Arc<[u8]>>,
    pub is_il: bool,
    pub is_binary: bool,
    /// As the spec gave them.
    pub options: String,
}

/// What a kernel's parameter was set to.
#[derive(Clone)]
pub(super) struct Setting {
    pub value: Arg,
    /// `None` for a pointer.
    pub size: Option<usize>,
    pub bytes: Vec<u8>,
}

/// By handle. It outlives a case, as a program may.
#[derive(Default)]
pub(crate) struct Builds {
    programs: Mutex<HashMap<Word, Built>>,
    kernels: Mutex<HashMap<Word, HashMap<usize, Setting>>>,
}

impl Builds {
    pub(super) fn program(&self, program: Word) -> Built {
        lock(&self.programs).get(&program).cloned().unwrap_or_default()
    }

    pub(super) fn setting(&self, kernel: Word, index: usize) -> Option<Setting> {
        lock(&self.kernels).get(&kernel)?.get(&index).cloned()
    }

    /// Their arguments name the objects of one run.
    pub(super) fn forget_kernels(&self) {
        lock(&self.kernels).clear();
    }

    fn note(&self, function: &Function, arguments: &[Arg], made: Word) {
        let of_code = |code: Vec<u8>, is_il| Built { code: Some(code.into()), is_il, ..Built::default() };
        let first = |argument: &Arg, length: usize| argument.region().map_or_else(Vec::new, |it| start_of(it, length));
        let set = |kernel: &Arg, index: &Arg, setting| {
            lock(&self.kernels).entry(kernel.word).or_default().insert(index.word as usize, setting);
        };
        let built = match (&*function.name, arguments) {
            ("clSetKernelArg", [kernel, index, size, value]) => {
                let bytes = first(value, size.word as usize);
                return set(kernel, index, Setting { value: value.clone(), size: size.number(), bytes });
            }
            ("clSetKernelArgSVMPointer", [kernel, index, value]) => {
                return set(kernel, index, Setting { value: value.clone(), size: None, bytes: Vec::new() });
            }
            ("clCloneKernel", [original, ..]) => {
                let kernels = &mut *lock(&self.kernels);
                return drop(kernels.insert(made, kernels.get(&original.word).cloned().unwrap_or_default()));
            }
            ("clBuildProgram" | "clCompileProgram", [program, _, _, options, ..]) => {
                return lock(&self.programs).entry(program.word).or_default().options = text_of(&options.contents());
            }
            ("clCreateProgramWithSource", [_, count, strings, lengths, ..]) => {
                let lengths = Vec::from_iter(lengths.contents().chunks(size_of::<usize>()).map(word_of));
                let string = |(at, string): (usize, &Arg)| match lengths.get(at) {
                    Some(length @ 1..) => first(string, *length as usize),
                    _ => text_of(&string.contents()).into_bytes(),
                };
                let strings = strings.entries().unwrap_or_default().iter().take(count.word as usize);
                of_code(strings.enumerate().flat_map(string).collect(), false)
            }
            ("clCreateProgramWithIL" | "clCreateProgramWithILKHR", [_, il, length, ..]) => {
                of_code(first(il, length.word as usize), true)
            }
            ("clLinkProgram", [_, _, _, _, _, parts, ..]) => match parts.entry_words()[..] {
                [only] => self.program(only),
                _ => Built::default(),
            },
            _ if function.returns.handle() == Some("cl_program") => Built { is_binary: true, ..Built::default() },
            _ => return,
        };
        lock(&self.programs).insert(made, built);
    }
}

fn start_of(region: &Region, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length.min(region.size())];
    region.read(&mut bytes);
    bytes
}

/// Passes calls on, takes note of them, and adds options to builds.
pub(crate) struct NotingPort {
    connection: Arc<Connection>,
    builds: Arc<Builds>,
    added_options: Option<String>,
}

impl NotingPort {
    pub fn new(connection: Arc<Connection>, builds: Arc<Builds>, added_options: Option<String>) -> Self {
        Self { connection, builds, added_options }
    }
}

impl Port for NotingPort {
    fn invoke(&self, function: &Function, arguments: &[Arg], span: Span) -> Result<Reply> {
        let options = function.part(Part::BuildOptions).filter(|_| function.effect == Effect::Builds);
        let reply = match options.zip(self.added_options.as_ref()) {
            Some((at, added)) => {
                let mut changed = arguments.to_vec();
                changed[at] = Arg::text(format!("{} {added}", text_of(&arguments[at].contents())).trim().as_bytes());
                self.connection.invoke(function, &changed, span)
            }
            None => self.connection.invoke(function, arguments, span),
        }?;
        if reply.status.unwrap_or(0) == 0 {
            self.builds.note(function, arguments, reply.value);
        }
        Ok(reply)
    }

    fn require(&self, function: &Function, span: Span) -> Result<()> {
        self.connection.require(function, span)
    }

    fn region(&self, address: Word, size: usize) -> Option<Region> {
        self.connection.region(address, size)
    }

    fn copy(&self, place: &HostPlace, flow: Flow) {
        self.connection.copy(place, flow);
    }

    fn build(&self, calls: &mut dyn FnMut(), span: Span) -> Result<()> {
        self.connection.build(calls, span)
    }

    fn text(&self, address: Word) -> Option<Region> {
        self.connection.text(address)
    }
}
