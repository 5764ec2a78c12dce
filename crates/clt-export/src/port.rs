//! clt's own calls and transfers, as C.

use std::sync::{Arc, Mutex};

use clt_api::{Api, CType, Effect, Function, Image, Query, Version};
use clt_driver::{Arg, Flow, HostPlace, Intent, Port, Region, Reply, Word, lock};
use clt_eval::{Result, Stop};
use clt_syntax::Span;
use clt_value::{Scalar, Type};

use crate::c::Block;
use crate::call::{Judgement, Named, Statements};
use crate::draft::Draft;
use crate::exporter::{Exporter, unexportable};
use crate::symbol::{BYTES, Form, Item, Symbol};

/// Bytes that every device of the full profile can allocate at once.
const SURE_ALLOCATION: Word = 32 << 20;
const OTHER_QUEUE: &str = "other_queue";

pub struct WritingPort {
    exporter: Arc<Exporter>,
    /// For the next object that clt creates.
    next_name: Mutex<Option<String>>,
}

impl WritingPort {
    pub fn new(exporter: Arc<Exporter>) -> Self {
        Self { exporter, next_name: Mutex::default() }
    }
}

impl Port for WritingPort {
    fn require(&self, function: &Function, span: Span) -> Result<()> {
        match self.exporter.real.port.require(function, span) {
            // The program jumps through the dispatch table, and so fails only where that is empty.
            Err(Stop::Failures(_)) => Ok(()),
            other => other,
        }
    }

    fn invoke(&self, function: &Function, arguments: &[Arg], _: Span) -> Result<Reply> {
        self.exporter.real.device.facts.require_version(function)?;
        let (draft, api, name) = (&mut *self.exporter.draft(), &*self.exporter.real.api, &*function.name);
        let mut next_name = lock(&self.next_name);
        let given = given_made_by(name).filter(|_| next_name.as_deref() != Some(OTHER_QUEUE));
        if draft.leftovers.is_tearing_down && arguments.iter().any(|argument| draft.is_out_of_reach(argument.word)) {
            return Ok(Reply { value: 0, status: Some(0) });
        }
        draft.share(arguments);
        draft.has_launched |= function.effect == Effect::Launches;
        let blocks = if matches!(given, Some("context" | "queue")) { draft.body.step_out() } else { Vec::new() };
        require_what_clt_would(draft, api, name, arguments);
        let leave = match draft.body.is_inside(Block::Attempt) {
            true => Some("break;".to_owned()),
            false => draft.final_judgement.clone(),
        };
        let judgement = match leave.as_deref().filter(|_| function.effect != Effect::Releases) {
            _ if draft.leftovers.is_tearing_down => Judgement::Ignored,
            Some(leave) => Judgement::Leave(leave),
            None => Judgement::Among(Some(&[0])),
        };
        let is_svm = function.effect == Effect::AllocatesSvm;
        let result = next_name.take_if(|_| given.is_none() && (function.effect.creates() || is_svm));
        let call = Named { result: result.as_deref(), ..Named::plain(function, arguments) };
        let value = Statements { draft, api }.call_into(call, judgement, given);
        if is_svm {
            draft.body.line(format!("CHECK({} != NULL);", draft.places.code_of(value)));
        }
        draft.body.come_back(blocks);
        Ok(Reply { value, status: Some(0) })
    }

    fn region(&self, _: Word, _: usize) -> Option<Region> {
        None
    }

    fn copy(&self, place: &HostPlace, flow: Flow) {
        let (mut draft, lent) = (self.exporter.draft(), flow.bytes());
        let memory = draft.places.code_behind_pitches(place.base + place.offset as Word, &place.pitches);
        let host = draft.places.in_lent(lent.as_ptr() as Word);
        let (to, from) = flow.choose((&host, &memory), (&memory, &host));
        draft.body.line(format!("memcpy({to}, {from}, {});", lent.len()));
        // Defaults and views are computed from what host arrays hold.
        if let (Flow::To(bytes), Some(region)) = (flow, &place.region) {
            region.after(place.offset).write(bytes);
        }
    }

    /// Writes the building where every later use can rely on it.
    fn build(&self, calls: &mut dyn FnMut(), span: Span) -> Result<()> {
        let mut draft = self.exporter.draft();
        let is_judged = draft.body.is_inside(Block::Attempt);
        if is_judged && draft.body.is_inside(Block::Conditional) {
            return Err(unexportable(span, "an `error` for a build that may or may not happen"));
        }
        let blocks = if is_judged { Vec::new() } else { draft.body.step_out() };
        let is_muted = draft.captures_output && !draft.has_launched;
        let start = is_muted.then(|| draft.body.variable("off_t", "before_build", "output_size()"));
        drop(draft);
        calls();
        let mut draft = self.exporter.draft();
        start.inspect(|start| draft.body.line(format!("forget_output_since({start});")));
        draft.body.come_back(blocks);
        Ok(())
    }

    fn announce(&self, intent: Intent, span: Span) -> Result<()> {
        let mut held = self.exporter.draft();
        let Draft { body, places, .. } = &mut *held;
        match intent {
            Intent::Declaring(name) => {
                *lock(&self.next_name) = Some(name.to_owned());
                body.heading(&format!("{name}: {}", self.exporter.abridged(span)));
            }
            Intent::HostArray(room) => {
                let (hint, size) = (lock(&self.next_name).take().unwrap_or_default(), room.size().unwrap_or(0));
                let name = body.variable("void *", &hint, &format!("poisoned({size})"));
                places.add_real(room.word, size, Symbol::new(name, Form::Pointer), body);
            }
            Intent::FieldData(data) => {
                let bytes = data.contents();
                let is_list = data.entries().is_some() && bytes.len().is_multiple_of(size_of::<Word>());
                let element = Type::Scalar(if is_list { Scalar::Pointer } else { Scalar::UChar });
                let name = body.own_copy("field", &element, &bytes, &places.addresses_in(&element, &bytes));
                places.add_real(data.word, bytes.len(), Symbol::new(name, Form::Pointer), body);
            }
            Intent::Writing { memory, element, bytes } => {
                let hint = format!("{}_data", places.code_of(memory));
                let name = body.data(&hint, element, bytes, &places.addresses_in(element, bytes));
                places.lend(bytes, name);
                drop(held);
                return self.exporter.stay_within_limits(span, 0);
            }
            Intent::Reading { memory, room } => {
                let hint = format!("{}_actual", places.code_of(memory));
                places.lend(room, body.variable("void *", &hint, &format!("poisoned({})", room.len())));
            }
        }
        Ok(())
    }

    fn defer_devices(&self, owner: Word, query: &Query) -> Option<Word> {
        let (mut draft, Query { function, constant, .. }) = (self.exporter.draft(), query);
        let asked = format!("ASK(ARRAY_OF(cl_device_id, 0), {function}, {}, {constant})", draft.places.code_of(owner));
        let name = draft.body.variable("struct byte_span", "devices", &asked);
        Some(draft.stand_in(Symbol::new(name, Form::List(Item::C(CType::Handle("cl_device_id".into()))))))
    }

    fn defer_device(&self, context: Word) -> Option<Word> {
        let devices = self.defer_devices(context, self.exporter.real.api.devices_query("cl_context")?)?;
        let mut draft = self.exporter.draft();
        let code = format!("device_among((void *){0}.data, {0}.size / sizeof device)", draft.places.code_of(devices));
        *lock(&self.next_name) = Some(OTHER_QUEUE.to_owned());
        Some(draft.stand_in(Symbol::new(code, Form::Handle("cl_device_id".into()))))
    }

    fn defer_binary(&self, program: Word) -> Option<(Arg, Arg)> {
        let mut draft = self.exporter.draft();
        let all = Symbol::new(format!("binaries_of({})", draft.places.code_of(program)), Form::List(Item::Binary));
        let name = draft.body.variable("struct byte_span", "binary", &all.entry(&Item::Binary, "0").code);
        draft.body.line(format!("CHECK({name}.size > 0);"));
        let length = draft.stand_in(Symbol::size(format!("{name}.size")));
        Some((length.into(), draft.stand_in(Symbol::new(name, Form::List(BYTES))).into()))
    }

    fn defer_format(&self, image: &Image, accesses: &[Word], is_mandatory: bool) -> bool {
        let api = &self.exporter.real.api;
        let spell = |kind, value: Word| api.spell(kind, value.into()).unwrap_or_else(|| format!("{value:#x}"));
        let rest = [
            spell("cl_mem_object_type", image.kind),
            spell("cl_channel_order", image.order.into()),
            spell("cl_channel_type", image.channel_type.into()),
        ];
        let listed =
            |access: &Word| format!("has_image_format({}, {})", spell("cl_mem_flags", *access), rest.join(", "));
        let mut draft = self.exporter.draft();
        draft.require_images();
        let condition = accesses.iter().map(listed).collect::<Vec<_>>().join(" || ");
        draft.establish(if is_mandatory { "CHECK" } else { "REQUIRE" }, &condition);
        true
    }
}

/// The variable of a given object that this function makes for clt.
fn given_made_by(function: &str) -> Option<&'static str> {
    match function {
        "clCreateContext" => Some("context"),
        "clCreateCommandQueue" => Some("queue"),
        _ => function.starts_with("clCreateProgramWith").then_some("program"),
    }
}

/// Other devices than the one at hand must skip the case where clt would.
fn require_what_clt_would(draft: &mut Draft, api: &Api, function: &str, arguments: &[Arg]) {
    match function {
        "clCreateProgramWithIL" => draft.establish("REQUIRE", "strstr(intermediate_languages(), \"SPIR-V_\")"),
        "clCreateBuffer" if arguments[2].word > SURE_ALLOCATION && draft.final_judgement.is_none() => {
            let largest = "INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)";
            draft.establish("REQUIRE", &format!("{largest} >= {}", arguments[2].word));
        }
        "clCreateSampler" => draft.require_images(),
        "clEnqueueNDRangeKernel" if !draft.body.is_inside(Block::Attempt) => {
            let local = arguments[5].entries().unwrap_or_default().iter();
            let sizes: Vec<_> = local
                .map(|size| {
                    draft
                        .places
                        .symbol(size.word)
                        .filter(|_| draft.places.is_stand_in(size.word))
                        .map_or(size.word.to_string(), |it| it.code)
                })
                .filter(|size| size != "1")
                .collect();
            if !sizes.is_empty() && draft.places.code_of(arguments[0].word) == "queue" {
                let kernel = draft.places.code_of(arguments[1].word);
                let most =
                    format!("INFO(size_t, clGetKernelWorkGroupInfo, {kernel}, device, CL_KERNEL_WORK_GROUP_SIZE)");
                draft.body.line(format!("REQUIRE({most} >= (exact){});", sizes.join(" * ")));
            }
        }
        "clSVMAlloc" => {
            let is_asked = |flag| api.constant(flag).is_some_and(|flag| arguments[1].word & flag as Word != 0);
            let kinds = [
                ("COARSE_GRAIN_BUFFER", true),
                ("FINE_GRAIN_BUFFER", is_asked("CL_MEM_SVM_FINE_GRAIN_BUFFER")),
                ("ATOMICS", is_asked("CL_MEM_SVM_ATOMICS")),
            ];
            draft.require_version(Version(2, 0));
            for (kind, _) in kinds.iter().filter(|(_, is_needed)| *is_needed) {
                let kinds = "INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES)";
                draft.establish("REQUIRE", &format!("{kinds} & CL_DEVICE_SVM_{kind}"));
            }
        }
        _ => {}
    }
}
