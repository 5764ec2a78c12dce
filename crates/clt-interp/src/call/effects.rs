//! What a call leaves behind: entries in the ledger, and the values of its names.

use std::sync::atomic::Ordering;

use clt_api::{CType, Effect, Function, Part, Role};
use clt_eval::{Result, Stop, Value};
use clt_opencl::Word;
use clt_syntax::Diagnostic;
use clt_value::POISON;

use super::arguments::words;
use super::{Call, output_name};
use crate::driver::{Arg, Reply, entry_size, failure, word_of};
use crate::state::{Held, Kind, Life, Thing, lock};

impl Call<'_> {
    /// What later comparisons must know, whatever the call returns.
    pub(super) fn note_before(&self) {
        if self.function.effect == Effect::Launches {
            self.scope.run.launched.store(true, Ordering::Relaxed);
        }
    }

    /// Binds the outputs, and gives what `name =` binds.
    pub(super) fn take_effect(&self, reply: Reply, answer: Value) -> Result<Value> {
        let checking = self.scope.is_checking();
        let succeeded = if checking { self.accepted.allows(0) } else { reply.status.unwrap_or(0) == 0 };
        if succeeded {
            self.update_ledger();
        }
        let mut result = match &self.function.returns {
            CType::Handle(kind) => self.returned(self.created_handle(kind, reply.value, succeeded)),
            CType::Pointer { .. } => self.returned(self.returned_pointer(reply.value, succeeded)?),
            ty @ CType::Number(..) if !self.has_status() && !checking => {
                self.scope.c_value(ty, &reply.value.to_le_bytes()[..entry_size(ty)])
            }
            _ => self.owned_listing(answer),
        };
        let has_result = !matches!(self.function.returns, CType::Number(..) | CType::Void);
        for (index, parameter) in self.function.parameters.iter().enumerate() {
            let name = self.written[index].and_then(output_name);
            let value = match (&parameter.role, &parameter.ty) {
                (Role::Answer { .. } | Role::Listing { .. }, _) => result.clone(),
                _ if self.reads_into(parameter) && name.is_some() => {
                    self.object(self.read_array(&self.arguments[index]))
                }
                (Role::Output { mandatory, each }, CType::Pointer { to, .. }) if name.is_some() || *mandatory => {
                    let value = self.output(index, to, each.is_some(), succeeded)?;
                    if succeeded && !checking && (name.is_some() || !has_result) {
                        self.demand_written(index, to)?;
                    }
                    if *mandatory && !has_result && matches!(result, Value::Null) {
                        result = value.clone();
                    }
                    value
                }
                (Role::ErrorCode, CType::Pointer { to, .. }) => self.output(index, to, false, false)?,
                _ => continue,
            };
            if let Some(name) = name {
                self.scope.bind(name, value);
            }
        }
        Ok(result)
    }

    /// Where only a device could tell an image's shape, so could it alone tell how many indices the image takes.
    fn returned(&self, thing: Thing) -> Value {
        let has_pixels = self.part(Part::ImageFormat).or(self.part(Part::Image)).is_some();
        if has_pixels && thing.view.is_none() && self.scope.is_checking() { Value::Unknown } else { self.object(thing) }
    }

    /// Poison is a large number, which a `check` could take for a time or a pitch.
    fn demand_written(&self, index: usize, ty: &CType) -> Result<()> {
        let bytes = self.arguments[index].contents();
        let is_unwritten = bytes.get(..entry_size(ty)).is_some_and(|first| first.iter().all(|byte| *byte == POISON));
        if is_unwritten && self.function.since.is_some() && self.scope.exporter().is_none() {
            Err(self.gave_no(index))
        } else {
            Ok(())
        }
    }

    fn gave_no(&self, index: usize) -> Stop {
        let title = format!("{} succeeded, but gave no `{}`", self.function.name, self.function.parameters[index].name);
        failure(Diagnostic::error(self.span_of(index), title))
    }

    fn object(&self, thing: Thing) -> Value {
        Value::Object(self.scope.run.add(thing))
    }

    fn output(&self, index: usize, ty: &CType, is_list: bool, succeeded: bool) -> Result<Value> {
        let (run, bytes) = (self.scope.run, self.arguments[index].contents());
        let CType::Handle(kind) = ty else {
            if let Some(symbol) = self.symbolic_output(index) {
                return Ok(symbol);
            }
            let entries = bytes.chunks_exact(entry_size(ty)).map(|entry| self.scope.c_value(ty, entry));
            return Ok(match is_list {
                _ if self.scope.is_checking() => Value::Unknown,
                true => Value::List(entries.collect()),
                false => entries.take(1).next().unwrap_or(Value::Null),
            });
        };
        let raw = if self.scope.is_checking() { 0 } else { word_of(&bytes) };
        let is_missing = !self.scope.is_checking() && (raw == 0 || bytes.iter().all(|byte| *byte == POISON));
        if succeeded && is_missing {
            return Err(self.gave_no(index));
        }
        Ok(self.object(if succeeded { run.own(kind, raw) } else { Thing::handle(kind, raw) }))
    }

    fn owned_listing(&self, answer: Value) -> Value {
        let run = self.scope.run;
        for entry in answer.elements().filter(|_| self.function.effect.creates()).unwrap_or_default() {
            if let Value::Object(object) = entry {
                let listed = run.thing(object);
                let owned =
                    Thing { devices: self.devices(), ..run.own(listed.handle_type().unwrap_or_default(), listed.raw) };
                run.change(object, |thing| *thing = owned);
            }
        }
        answer
    }

    /// Those that the call names, else those of what it works on.
    fn devices(&self) -> Option<std::sync::Arc<[Word]>> {
        let named = self.part(Part::Devices);
        if let Some(list) = named.and_then(|list| self.symbolic_list(&[list.word])) {
            return Some([list.word].into());
        }
        match named.and_then(Arg::entries) {
            Some(devices) => {
                let size = self.function.covered_bytes(self.function.part(Part::Devices)?, self)?;
                Some(words(devices).into_iter().take(size / size_of::<usize>()).collect())
            }
            None => self.thing(self.arguments.first()?)?.devices.clone(),
        }
    }

    fn created_handle(&self, kind: &str, raw: Word, succeeded: bool) -> Thing {
        let (run, effect) = (self.scope.run, self.function.effect);
        let is_owned = if succeeded { effect.creates() } else { effect.creates_despite_failure() };
        let mut thing = if is_owned && (raw != 0 || self.scope.is_checking()) {
            run.own(kind, raw)
        } else {
            Thing::handle(kind, raw)
        };
        thing.devices = self.devices();
        thing.view = (kind == "cl_mem").then(|| self.created_view()).flatten();
        if let Some(life) = thing.life {
            let mut ledger = lock(&run.ledger);
            ledger.entry(life).open = effect == Effect::CreatesUserEvent;
            ledger.entry(life).on_device = clt_api::is_device_queue(&words(self.entries(Part::Properties)));
        }
        thing
    }

    fn returned_pointer(&self, raw: Word, succeeded: bool) -> Result<Thing> {
        let word = |part| self.part(part).map_or(0, |argument| argument.word);
        let allocation = |free: &Function| Held::Allocation { context: word(Part::Context), free: free.name.clone() };
        let (kind, held, view) = match (self.function.effect, self.scope.run.case.api.deallocator(self.function)) {
            (Effect::Maps, _) => {
                let held = Held::Mapping { queue: word(Part::Queue), memory: word(Part::Buffer) | word(Part::Image) };
                (Kind::Mapped, held, if succeeded { self.mapped_view()? } else { None })
            }
            (Effect::AllocatesSvm, Some(free)) => (Kind::Svm, allocation(free), self.buffer_view()),
            // Only the spec can say that the host may touch it, with `view`.
            (Effect::Allocates, Some(free)) => (Kind::Pointer, allocation(free), None),
            _ => return Ok(Thing::new(Kind::Pointer, raw)),
        };
        let exists = succeeded && (raw != 0 || self.scope.is_checking());
        let life = exists.then(|| lock(&self.scope.run.ledger).hold(held, raw));
        Ok(Thing { life, view, ..Thing::new(kind, raw) })
    }

    fn life_of(&self, argument: &Arg) -> Option<Life> {
        let own = self.thing(argument).and_then(|thing| thing.life);
        own.or_else(|| lock(&self.scope.run.ledger).find(argument.word))
    }

    fn update_ledger(&self) {
        let run = self.scope.run;
        for life in self.entries(Part::WaitList).iter().filter_map(|event| self.life_of(event)) {
            lock(&run.ledger).entry(life).awaited = true;
        }
        let callback = self.with_role(|role| *role == Role::Callback).filter(|it| !self.arguments[*it].is_null());
        let subjects = match self.function.subject().filter(|_| callback.is_none()) {
            Some(_) if self.part(Part::Pointers).is_some() => self.entries(Part::Pointers),
            Some(subject) => &self.arguments[subject..=subject],
            None => &[],
        };
        for subject in subjects {
            let life = self.life_of(subject);
            let mut ledger = lock(&run.ledger);
            let Some(life) = life else {
                // A reference to something that a query gave is the case's to release; a root device counts none.
                if let (Effect::Retains, CType::Handle(kind)) = (self.function.effect, &self.function.parameters[0].ty)
                    && &**kind != "cl_device_id"
                {
                    let borrowed = ledger.hold(Held::Handle(kind.clone()), subject.word);
                    ledger.entry(borrowed).uncertain = true;
                }
                continue;
            };
            let entry = ledger.entry(life);
            entry.uncertain |= self.scope.is_checking() && (self.scope.uncertain.get() || self.accepted.may_fail());
            match self.function.effect {
                Effect::CompletesUserEvent => entry.open = false,
                Effect::MapsSvm => entry.mappings += 1,
                Effect::UnmapsSvm => entry.mappings = entry.mappings.saturating_sub(1),
                Effect::Retains => ledger.retain(life),
                _ => ledger.release(life, self.span),
            }
        }
    }
}
