//! The host's side of clt's own transfers, and the other things that clt does without a call.

use clt_api::{CType, Given};
use clt_eval::Result;
use clt_export::Block;
use clt_opencl::Word;
use clt_spec::{Memory, MemoryKind};
use clt_syntax::Span;
use clt_value::Type;

use super::symbol::BYTES;
use super::{Entry, Exporter, Form, Symbol, unexportable};
use crate::driver::Arg;
use crate::memory::ImageLayout;
use crate::scope::Scope;

impl Exporter {
    /// The variable for a device or platform that is at hand.
    pub fn give(&self, word: Word, given: Given, kind: &str) {
        let draft = &mut *self.draft();
        draft.places.add_real(word, 0, Symbol::new(given.name(), Form::Handle(kind.into())), &draft.body);
    }

    pub fn host_array(&self, room: &Arg) {
        let (draft, size) = (&mut *self.draft(), room.size().unwrap_or(0));
        let name =
            draft.body.variable("void *", &draft.next_name.take().unwrap_or_default(), &format!("poisoned({size})"));
        draft.places.add_real(room.word, size, Symbol::new(name, Form::Pointer), &draft.body);
    }

    /// Declares the data that is about to be written to this memory.
    pub fn lend_data(&self, memory: Word, element: &Type, bytes: &[u8], span: Span) -> Result<()> {
        let mut draft = self.draft();
        let (hint, addresses) = (format!("{}_data", draft.code_of(memory)), draft.addresses_in(element, bytes));
        let name = draft.body.data(&hint, element, bytes, &addresses);
        draft.places.lend(bytes, name);
        drop(draft);
        self.stay_within_limits(span, 0)
    }

    /// Declares the room that this memory is about to be read into.
    pub fn lend_room(&self, memory: Word, bytes: &[u8]) {
        let mut draft = self.draft();
        let hint = format!("{}_actual", draft.code_of(memory));
        let name = draft.body.variable("void *", &hint, &format!("poisoned({})", bytes.len()));
        draft.places.lend(bytes, name);
    }

    /// Copies between lent bytes and memory that the host can reach.
    pub fn copy(&self, address: Word, lent: &[u8], is_reading: bool) {
        let mut draft = self.draft();
        let (memory, host) = (draft.code_of(address), draft.places.in_lent(lent.as_ptr() as Word));
        let (to, from) = if is_reading { (host, memory) } else { (memory, host) };
        draft.body.line(format!("memcpy({to}, {from}, {});", lent.len()));
        // Defaults and views are computed from what host arrays hold.
        if !is_reading && !draft.places.is_stand_in(address) {
            clt_opencl::write(address, lent);
        }
    }

    /// One stand-in for all the devices of a context or program.
    pub fn devices_of(&self, owner: Word, function: &str, query: &str) -> Word {
        let mut draft = self.draft();
        let asked = format!("ASK(ARRAY_OF(cl_device_id, 0), {function}, {}, {query})", draft.code_of(owner));
        let name = draft.body.variable("struct byte_span", "devices", &asked);
        draft.stand_in(Symbol::new(name, Form::List(Entry::C(CType::Handle("cl_device_id".into())))))
    }

    /// A queue that `make` creates for one of the context's devices, in a variable of its own.
    pub fn other_queue(&self, context: Word, make: impl FnOnce(Word) -> Result<Word>) -> Result<Word> {
        let devices = self.devices_of(context, "clGetContextInfo", "CL_CONTEXT_DEVICES");
        let mut draft = self.draft();
        let code = format!("device_among((void *){0}.data, {0}.size / sizeof device)", draft.code_of(devices));
        let device = draft.stand_in(Symbol::new(code, Form::Handle("cl_device_id".into())));
        draft.next_name = Some(super::calls::OTHER_QUEUE.to_owned());
        drop(draft);
        make(device)
    }

    /// Declares what a struct's field points to.
    pub fn pointed_to(&self, argument: &Arg) {
        let (draft, bytes) = (&mut *self.draft(), argument.contents());
        let is_list = argument.entries().is_some() && bytes.len().is_multiple_of(size_of::<Word>());
        let element = Type::Scalar(if is_list { clt_value::Scalar::Pointer } else { clt_value::Scalar::UChar });
        let addresses = draft.addresses_in(&element, &bytes);
        let name = draft.body.own_copy("field", &element, &bytes, &addresses);
        draft.places.add_real(argument.word, bytes.len(), Symbol::new(name, Form::Pointer), &draft.body);
    }

    /// The arguments for a program's first binary: its length, and itself.
    pub fn binary_of(&self, program: Word) -> (Arg, Arg) {
        let mut draft = self.draft();
        let binaries = Symbol::new(format!("binaries_of({})", draft.code_of(program)), Form::List(Entry::Binary));
        let name = draft.body.variable("struct byte_span", "binary", &binaries.entry(&Entry::Binary, "0").code);
        draft.body.line(format!("CHECK({name}.size > 0);"));
        let length = draft.stand_in(Symbol::size(format!("{name}.size")));
        (length.into(), draft.stand_in(Symbol::new(name, Form::List(BYTES))).into())
    }
}

impl Scope<'_> {
    /// Declared memory of one of these kinds is about to be made.
    pub fn introduce(&self, memory: &Memory, kinds: &[MemoryKind]) {
        if let Some(exporter) = self.exporter().filter(|_| kinds.contains(&memory.kind)) {
            exporter.draft().next_name = Some(memory.name.name.to_string());
            let declaration = self.abridged(memory.declaration.span);
            exporter.draft().body.heading(&format!("{}: {declaration}", memory.name.name));
        }
    }

    /// A part of the spec, short enough for a comment.
    pub fn abridged(&self, span: Span) -> String {
        const LONGEST: usize = 300;
        let text = self.quote(span);
        text.char_indices().nth(LONGEST).map_or_else(|| text.clone(), |(end, _)| format!("{} ...", &text[..end]))
    }

    /// The format must be listed for one of these kinds of access.
    pub fn export_format_check(&self, exporter: &Exporter, image: &ImageLayout, accesses: &[Word], is_mandatory: bool) {
        let api = &self.run.case.api;
        let spell = |kind, value: Word| api.spell(kind, value.into()).unwrap_or_else(|| format!("{value:#x}"));
        let rest = [
            spell("cl_mem_object_type", image.kind),
            spell("cl_channel_order", image.order.into()),
            spell("cl_channel_type", image.channel.into()),
        ];
        let listed =
            |access: &Word| format!("has_image_format({}, {})", spell("cl_mem_flags", *access), rest.join(", "));
        let mut draft = exporter.draft();
        draft.require_images();
        let condition = accesses.iter().map(listed).collect::<Vec<_>>().join(" || ");
        draft.establish(if is_mandatory { "CHECK" } else { "REQUIRE" }, &condition);
    }

    /// Writes the building of the given program where every later use can rely on it.
    pub fn export_build<T>(&self, exporter: &Exporter, build: impl FnOnce() -> Result<T>, span: Span) -> Result<T> {
        let mut draft = exporter.draft();
        let is_judged = draft.body.is_inside(Block::Attempt);
        if is_judged && draft.body.is_inside(Block::Conditional) {
            return Err(unexportable(span, "an `error` for a build that may or may not happen"));
        }
        let blocks = if is_judged { Vec::new() } else { draft.body.step_out() };
        let is_muted = draft.captures_output && !self.run.launched.load(std::sync::atomic::Ordering::Relaxed);
        let start = is_muted.then(|| draft.body.variable("off_t", "before_build", "output_size()"));
        drop(draft);
        let built = build();
        let mut draft = exporter.draft();
        start.inspect(|start| draft.body.line(format!("forget_output_since({start});")));
        draft.body.come_back(blocks);
        built
    }
}
