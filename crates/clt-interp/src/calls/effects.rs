//! What a call leaves behind: holdings in the ledger, and the values of its names.

use clt_api::{CType, Effect, Function, Part, Role};
use clt_driver::{Certainty, Reply, Word, failure, text_of, word_of};
use clt_eval::{Result, Stop, Value};
use clt_syntax::Diagnostic;
use clt_value::POISON;

use super::views;
use crate::call::Call;
use crate::expressions::members::c_value;
use crate::expressions::sampling;
use crate::frame::Frame;
use crate::objects::{Devices, Held, Holding, HoldingId, Kind, Resource};
use crate::scope::Origin;

pub struct Effects<'a> {
    frame: &'a Frame,
    call: &'a Call<'a>,
    returned: Word,
    has_succeeded: bool,
    has_device: bool,
}

impl<'a> Effects<'a> {
    pub fn new(frame: &'a Frame, call: &'a Call<'a>, reply: Reply) -> Self {
        let (has_succeeded, has_device) = (reply.status.unwrap_or(0) == 0, frame.caller().is_some());
        Self { frame, call, returned: reply.value, has_succeeded, has_device }
    }

    /// Binds the outputs, and gives what `name =` binds.
    pub fn take(&self, answer: Value) -> Result<Value> {
        let (call, function) = (self.call, self.call.function);
        if self.has_succeeded {
            self.update_ledger();
        }
        let mut result = match &function.returns {
            CType::Handle(kind) => self.value_of(self.created_handle(kind)),
            CType::Pointer { .. } => self.value_of(self.returned_pointer()?),
            ty @ CType::Number(..) if !call.has_status() && self.has_device => {
                c_value(self.frame, ty, &self.returned.to_le_bytes()[..ty.size()])
            }
            _ => self.owned_listing(answer),
        };
        self.note_flushing(&result);
        let has_result = !matches!(function.returns, CType::Number(..) | CType::Void);
        for (index, parameter) in function.parameters.iter().enumerate() {
            let name = call.output_name(index);
            let value = match (&parameter.role, parameter.ty.pointee()) {
                (Role::Answer { .. } | Role::Listing { .. }, _) => result.clone(),
                _ if function.reads_into(parameter) && name.is_some() => {
                    call.objects.value(views::read_array(call, &call.arguments[index], self.has_device))
                }
                (Role::Output { mandatory, each }, Some(to)) if name.is_some() || *mandatory => {
                    let value = self.output(index, to, each.is_some(), name.is_some() || !has_result)?;
                    if *mandatory && !has_result && matches!(result, Value::Null) {
                        result = value.clone();
                    }
                    value
                }
                (Role::ErrorCode, Some(to)) if name.is_some() => self.output(index, to, false, false)?,
                _ => continue,
            };
            name.inspect(|name| self.frame.bind(name, value, Origin::ANSWER));
        }
        Ok(result)
    }

    /// Where only a device could tell an image's shape, so could it alone tell how many indices the image takes.
    fn value_of(&self, resource: Resource) -> Value {
        let has_pixels = self.call.part(Part::ImageFormat).or(self.call.part(Part::Image)).is_some();
        if has_pixels && resource.view.is_none() && !self.has_device {
            Value::Unknown
        } else {
            self.call.objects.value(resource)
        }
    }

    fn gave_no(&self, index: usize) -> Stop {
        let Function { name, parameters, .. } = self.call.function;
        failure(Diagnostic::error(
            self.call.span_of(index),
            format!("{name} succeeded, but gave no `{}`", parameters[index].name),
        ))
    }

    fn output(&self, index: usize, ty: &CType, is_list: bool, is_read: bool) -> Result<Value> {
        let (argument, objects) = (&self.call.arguments[index], self.call.objects);
        if argument.certainty == Certainty::Deferred {
            return Ok(self.frame.run().backend.deferred_output(self.frame, argument));
        }
        let (bytes, is_due) = (argument.contents(), self.has_succeeded && self.has_device);
        let is_unwritten = bytes.get(..ty.size()).is_some_and(|first| first.iter().all(|byte| *byte == POISON));
        let raw = if self.has_device { word_of(&bytes) } else { 0 };
        let mut entries = bytes.chunks_exact(ty.size()).map(|entry| c_value(self.frame, ty, entry));
        Ok(match ty {
            CType::Handle(_) if is_due && (raw == 0 || is_unwritten) => return Err(self.gave_no(index)),
            CType::Handle(kind) if self.has_succeeded => objects.value(objects.own(kind, raw, self.parent())),
            CType::Handle(kind) => objects.value(Resource::handle(kind, raw)),
            _ if !self.has_device => Value::Unknown,
            // Poison is a large number, which a `check` could take for a time or a pitch.
            _ if is_due && is_read && is_unwritten && self.call.function.since.is_some() => {
                return Err(self.gave_no(index));
            }
            _ if is_list => Value::List(entries.collect()),
            _ => entries.next().unwrap_or(Value::Null),
        })
    }

    fn owned_listing(&self, answer: Value) -> Value {
        let objects = self.call.objects;
        for entry in self.call.function.effect.creates().then(|| answer.elements()).flatten().unwrap_or_default() {
            if let Value::Object(object) = entry {
                let listed = objects.get(object);
                let owned = objects.own(listed.handle_type().unwrap_or_default(), listed.raw, self.parent());
                let devices = self.devices();
                objects.change(object, |resource| *resource = Resource { devices, ..owned });
            }
        }
        answer
    }

    /// What the call works on, and so what its results come from.
    fn parent(&self) -> Option<HoldingId> {
        self.call.objects.of(self.call.arguments.first()?)?.holding
    }

    /// Those that the call names, else those of what it works on.
    fn devices(&self) -> Option<Devices> {
        let (call, function) = (self.call, self.call.function);
        match call.part(Part::Devices) {
            Some(list) if list.certainty == Certainty::Deferred => Some(Devices::Deferred(list.word)),
            Some(list) if list.entries().is_some() => {
                let count = function.covered_bytes(function.part(Part::Devices)?, call)? / size_of::<usize>();
                Some(Devices::Listed(list.entry_words().into_iter().take(count).collect()))
            }
            _ => call.objects.of(call.arguments.first()?)?.devices.clone(),
        }
    }

    /// Without a device, a call that is meant to succeed gives something all the same.
    fn hold(&self, holding: Holding) -> Option<HoldingId> {
        (self.returned != 0 || !self.has_device).then(|| self.call.objects.ledger.hold(holding))
    }

    fn created_handle(&self, kind: &str) -> Resource {
        let (call, effect) = (self.call, self.call.function.effect);
        let mut holding = Holding::new(Held::Handle(kind.into()), self.returned, self.parent());
        holding.is_open = effect == Effect::CreatesUserEvent;
        holding.is_on_device =
            call.part(Part::Properties).is_some_and(|it| clt_api::is_device_queue(&it.entry_words()));
        let is_owned = if self.has_succeeded { effect.creates() } else { effect.creates_despite_failure() };
        Resource {
            holding: is_owned.then(|| self.hold(holding)).flatten(),
            devices: self.devices(),
            view: (kind == "cl_mem").then(|| views::created_view(call)).flatten(),
            sampler: sampling::settings_of(call, &self.frame.case().api),
            ..Resource::handle(kind, self.returned)
        }
    }

    fn returned_pointer(&self) -> Result<Resource> {
        let call = self.call;
        let word = |part| call.part(part).map_or(0, |argument| argument.word);
        let allocation = |free: &Function| Held::Allocation { context: word(Part::Context), free: free.name.clone() };
        let (kind, held, view) = match (call.function.effect, self.frame.case().api.deallocator(call.function)) {
            (Effect::Maps, _) => {
                let held = Held::Mapping { queue: word(Part::Queue), memory: word(Part::Buffer) | word(Part::Image) };
                (Kind::Mapped, held, if self.has_succeeded { views::mapped_view(call, self.has_device)? } else { None })
            }
            (Effect::AllocatesSvm, Some(free)) => (Kind::Svm, allocation(free), views::buffer_view(call)),
            // Only the spec can say that the host may touch it, with `view`.
            (Effect::Allocates, Some(free)) => (Kind::Pointer, allocation(free), None),
            _ => return Ok(Resource::new(Kind::Pointer, self.returned)),
        };
        let holding = self.has_succeeded.then(|| self.hold(Holding::new(held, self.returned, self.parent()))).flatten();
        Ok(Resource { holding, view, ..Resource::new(kind, self.returned) })
    }

    fn update_ledger(&self) {
        let (call, function, ledger) = (self.call, self.call.function, &self.call.objects.ledger);
        call.entries(Part::WaitList)
            .iter()
            .filter_map(|event| call.objects.holding_of(event))
            .for_each(|it| ledger.note_awaited(it, call.arguments[0].word, call.span));
        let callback = function.with_role(|role| *role == Role::Callback).filter(|it| !call.arguments[*it].is_null());
        let subjects = match function.subject().filter(|_| callback.is_none()) {
            Some(_) if call.part(Part::Pointers).is_some() => call.entries(Part::Pointers),
            Some(subject) => &call.arguments[subject..=subject],
            None => &[],
        };
        let is_certain = self.has_device || !(self.frame.is_uncertain() || call.accepted.may_fail());
        for subject in subjects {
            match (call.objects.holding_of(subject), function.effect, function.parameters[0].ty.handle()) {
                (Some(holding), effect, _) => {
                    ledger.apply(holding, effect, is_certain, call.span);
                    if effect == Effect::CompletesUserEvent && (call.arguments[1].word as i32) < 0 {
                        ledger.note_failure(holding);
                    }
                }
                // A root device counts no references.
                (None, Effect::Retains, Some(kind)) if kind != "cl_device_id" => {
                    ledger.hold_borrowed(kind.into(), subject.word)
                }
                _ => {}
            }
        }
    }

    fn note_flushing(&self, result: &Value) {
        let (call, flushing) = (self.call, &self.frame.run().flushing);
        let made = if let Value::Object(made) = result { call.objects.get(*made).holding } else { None };
        let programs = call
            .function
            .parameters
            .iter()
            .position(|it| it.ty.pointee().and_then(CType::handle) == Some("cl_program"));
        if call.function.effect == Effect::Links || &*call.function.name == "clCreateProgramWithBinary" {
            let parts = programs.and_then(|list| call.arguments[list].entries()).unwrap_or_default();
            flushing.note_made_from(made, &parts.iter().map(|part| call.objects.holding_of(part)).collect::<Vec<_>>());
        }
        if let Some(options) = call.part(Part::BuildOptions) {
            flushing.note_build(made.or(self.parent()), &text_of(&options.contents()));
        }
        if let Some(kernel) = call.part(Part::Kernel).filter(|_| call.function.effect == Effect::Launches) {
            flushing.note_launch(call.objects.ledger.ancestor(call.objects.holding_of(kernel), "cl_program"), None);
        }
    }
}
