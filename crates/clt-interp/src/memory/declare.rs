//! Turns a declaration into memory that holds its data.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use clt_api::Given;
use clt_eval::{Object, Result, Stop, Target};
use clt_opencl::{Block, Word};
use clt_spec::{Memory, MemoryKind};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;

use super::constants::Constants;
use super::window::whole;
use crate::driver::{Arg, Caller, Content, failure};
use crate::limits;
use crate::scope::Scope;
use crate::state::{Data, Held, Kind, Thing, View, lock};
use crate::steps::judge_of_declarations;

impl Scope<'_> {
    /// Gives the memory its shape; [`Self::complete`] does the rest.
    pub fn declare(&self, number: usize) -> Result<Object> {
        let memory = &self.run.case.memory[number];
        let mut view = View::new(self.evaluator().shape(&memory.declaration)?, 0);
        self.run.caller().map(|caller| self.require_room(caller, memory.kind, view.size().unwrap_or(0))).transpose()?;
        self.count_memory(&view, memory.declaration.span)?;
        view.image = (memory.kind == MemoryKind::Image).then_some(0);
        let kind = match memory.kind {
            MemoryKind::Buffer | MemoryKind::Image => Kind::Handle("cl_mem".into()),
            MemoryKind::Svm => Kind::Svm,
            MemoryKind::Host => Kind::Host,
        };
        Ok(self.run.add(Thing { view: Some(view), pending: Some(number), ..Thing::new(kind, 0) }))
    }

    pub fn count_memory(&self, view: &View, span: Span) -> Result<()> {
        let size = view.size().unwrap_or(0);
        if self.run.declared_bytes.fetch_add(size, Ordering::Relaxed).saturating_add(size) > limits::CASE_MEMORY {
            let title = format!("this case declares more than {} GiB", limits::CASE_MEMORY >> 30);
            return Err(Diagnostic::error(span, title).help("split it with a `matrix`").into());
        }
        Ok(())
    }

    /// The object, made and filled if it is declared memory that was not yet.
    pub fn complete(&self, object: Object) -> Result<Arc<Thing>> {
        let thing = self.run.thing(object);
        let Some(number) = thing.pending else { return Ok(thing) };
        let memory = &self.run.case.memory[number];
        let scope = self.defining(&format!("the data of {}", memory.name.name), memory.name.span)?;
        // Its own data may ask for its address.
        self.run.change(object, |thing| thing.pending = None);
        if let Err(stop) = self.recover(scope.make(object, memory)) {
            self.run.change(object, |thing| thing.pending = Some(number));
            return Err(stop);
        }
        Ok(self.run.thing(object))
    }

    pub fn change_view(&self, object: Object, change: impl FnOnce(&mut View)) {
        self.run.change(object, |thing| change(thing.view.as_mut().expect("the object is memory")));
    }

    fn make(&self, object: Object, memory: &Memory) -> Result<()> {
        let span = memory.declaration.span;
        let constants =
            self.recover(self.constants(memory))?.unwrap_or(Constants { unknown: true, ..Constants::default() });
        let flags = if constants.flags == 0 { self.run.constant("CL_MEM_READ_WRITE") } else { constants.flags };
        let mut view = self.run.thing(object).view.clone().expect("declared memory has a view");
        let image = (memory.kind == MemoryKind::Image && !constants.unknown)
            .then(|| self.image_layout(&view, &constants, span));
        let image = self.recover(image.transpose())?.flatten().flatten();
        let size = view.size().unwrap_or(0);
        (view.flags, view.guard) = (flags, self.guard_size(memory.kind, size));
        view.image = image.as_ref().map(|image| image.kind).or(view.image);
        self.change_view(object, |old| *old = view.clone());

        if let Some(caller) = self.run.caller() {
            image.as_ref().map(|image| self.require_format(caller, image, flags, span)).transpose()?;
        }
        self.introduce(memory, &[MemoryKind::Host, MemoryKind::Svm]);
        match memory.kind {
            MemoryKind::Host if !self.is_checking() => {
                let room = Arg::owning(Block::new(size), Content::Memory);
                self.run.change(object, |thing| thing.raw = room.word);
                self.exporter().inspect(|exporter| exporter.host_array(&room));
                lock(&self.run.kept).push(room);
            }
            MemoryKind::Svm => self.allocate_svm(object, flags, size + view.guard, span)?,
            _ => {}
        }

        let data = self.declared_data(memory, &view)?;
        self.change_view(object, |view| view.data = data.clone());
        let is_object = matches!(memory.kind, MemoryKind::Buffer | MemoryKind::Image);
        let (Some(caller), Some((element, dimensions))) = (self.run.caller(), view.layout()) else {
            if is_object {
                self.adopt(object, Held::Handle("cl_mem".into()), 0);
            }
            return Ok(());
        };
        let is_blank = matches!(data, Data::None);
        let contents = match data {
            Data::Known(array) => array,
            _ => Array {
                element: element.clone(),
                dimensions: dimensions.clone(),
                bytes: vec![self.run.poison.fill; size].into(),
            },
        };
        let from_host = is_object
            && flags & (caller.constant("CL_MEM_USE_HOST_PTR") | caller.constant("CL_MEM_COPY_HOST_PTR")) != 0;
        if is_object {
            let lent = || Arg::bytes(&[&contents.bytes[..], &vec![0; view.guard]].concat(), Some(element.clone()));
            let host = if from_host { lent() } else { Arg::NULL };
            lock(&self.run.kept).push(host.clone());
            let context = self.given_handle(Given::Context, span)?;
            self.introduce(memory, &[MemoryKind::Buffer, MemoryKind::Image]);
            let raw = match &image {
                Some(image) => self.create_image(caller, context, flags, image, host, span)?,
                None => caller.demand(
                    "clCreateBuffer",
                    [context.into(), flags.into(), (size + view.guard).into(), host],
                    span,
                )?,
            };
            self.adopt(object, Held::Handle("cl_mem".into()), raw);
        }
        let thing = self.run.thing(object);
        if !(from_host || is_blank && self.poison_unseen(caller, &thing, size, span)?) {
            self.store(caller, &thing, &whole(&dimensions), &contents.bytes, span)?;
        }
        self.plant_canary(caller, &thing, span)
    }

    fn declared_data(&self, memory: &Memory, view: &View) -> Result<Data> {
        let Some(data) = &memory.declaration.data else { return Ok(Data::None) };
        self.refuse_address_arithmetic(data)?;
        let name = &memory.name.name;
        let target = Target {
            name,
            shape: &view.shape,
            window: None,
            key: self.random_key(name),
            picture: view.image.is_some(),
        };
        let array = self.recover(self.evaluator().generate(data, &target))?;
        Ok(array.flatten().map_or(Data::Unknown, Data::Known))
    }

    fn adopt(&self, object: Object, held: Held, raw: Word) {
        let life = lock(&self.run.ledger).hold(held, raw);
        self.run.change(object, |thing| (thing.raw, thing.life) = (raw, Some(life)));
    }

    fn require_room(&self, caller: &Caller, kind: MemoryKind, size: usize) -> Result<()> {
        let largest = caller.driver.facts.largest_allocation;
        let expects_error = judge_of_declarations(self.run.case).is_some();
        if kind == MemoryKind::Host || expects_error {
            return Ok(());
        }
        if largest > 0 && size as Word > largest {
            return Err(Stop::Skip(format!("needs {size} bytes in one allocation; the device allows {largest}")));
        }
        let total = self.run.device_bytes.fetch_add(size, Ordering::Relaxed).saturating_add(size);
        caller.driver.facts.require_within("CL_DEVICE_GLOBAL_MEM_SIZE", 0, total as Word, "bytes in all")
    }

    fn allocate_svm(&self, object: Object, flags: Word, size: usize, span: Span) -> Result<()> {
        let (mut context, mut raw) = (0, 0);
        if let Some(caller) = self.run.caller() {
            for (needed, capability, words) in [
                (true, "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER", "SVM"),
                (
                    flags & caller.constant("CL_MEM_SVM_FINE_GRAIN_BUFFER") != 0,
                    "CL_DEVICE_SVM_FINE_GRAIN_BUFFER",
                    "fine-grained SVM",
                ),
                (flags & caller.constant("CL_MEM_SVM_ATOMICS") != 0, "CL_DEVICE_SVM_ATOMICS", "SVM atomics"),
            ] {
                if needed && caller.driver.facts.svm & caller.constant(capability) == 0 {
                    return Err(Stop::Skip(format!("the device has no {words}")));
                }
            }
            context = self.given_handle(Given::Context, span)?;
            raw = caller.demand("clSVMAlloc", [context.into(), flags.into(), size.into(), Arg::NULL], span)?;
            if raw == 0 {
                return Err(failure(Diagnostic::error(span, "clSVMAlloc returned NULL")));
            }
        }
        self.adopt(object, Held::Allocation { context, free: "clSVMFree".into() }, raw);
        Ok(())
    }
}
