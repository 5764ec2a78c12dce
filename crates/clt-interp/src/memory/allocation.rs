//! The calls that make declared memory, and the limits on how much of it there may be.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use clt_api::Image;
use clt_driver::{Arg, Content, Facts, Intent, Region, Word, failure};
use clt_eval::{Object, Result, Shape, Stop};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, Scalar, Type};

use super::{Guard, Transfer, image, whole};
use crate::limits;
use crate::objects::{Held, Holding, HoldingId, Kind, Resource, View};
use crate::target::Target;

/// The bytes that a case has declared so far.
#[derive(Default)]
pub struct Budget {
    in_all: AtomicUsize,
    on_device: AtomicUsize,
}

impl Budget {
    pub fn spend(&self, size: usize, span: Span) -> Result<()> {
        if self.in_all.fetch_add(size, Ordering::Relaxed).saturating_add(size) > limits::CASE_MEMORY {
            let title = format!("this case declares more than {} GiB", limits::CASE_MEMORY >> 30);
            return Err(Diagnostic::error(span, title).help("split it with a `matrix`").into());
        }
        Ok(())
    }

    /// A skip if the device says that it has no such room.
    pub fn spend_on_device(&self, size: usize, facts: &Facts) -> Result<()> {
        let largest = facts.largest_allocation;
        if largest > 0 && size as Word > largest {
            return Err(Stop::Skip(format!("needs {size} bytes in one allocation; the device allows {largest}")));
        }
        let total = self.on_device.fetch_add(size, Ordering::Relaxed).saturating_add(size);
        facts.require_within("CL_DEVICE_GLOBAL_MEM_SIZE", 0, total as Word, "bytes in all")
    }
}

/// One declared memory that is being made.
pub struct Allocation<'a> {
    pub target: &'a Arc<Target>,
    pub object: Object,
    pub name: &'a str,
    pub view: &'a View,
    /// Bytes of canary in front of it.
    pub front: usize,
    pub span: Span,
}

impl Allocation<'_> {
    fn size(&self) -> usize {
        self.view.size().unwrap_or(0)
    }

    fn announce(&self, intent: Intent) -> Result<()> {
        self.target.caller().map_or(Ok(()), |caller| caller.port.announce(intent, self.span))
    }

    fn adopt(&self, held: Held, raw: Word) -> HoldingId {
        let objects = self.target.objects();
        let holding = objects.ledger.hold(Holding::new(held, raw, self.target.parent()));
        objects.change(self.object, |resource| (resource.raw, resource.holding) = (raw, Some(holding)));
        holding
    }

    /// `whole` starts with the canary.
    fn guard_front(&self, whole: Resource) {
        let nothing = Shape { element: Some(Type::Scalar(Scalar::UChar)), dimensions: vec![Some(0)] };
        let view = View { guard: self.front, ..View::new(nothing, self.view.flags) };
        let front = self.target.objects().add(Resource { view: Some(view), ..whole });
        self.target.objects().change_view(self.object, |view| view.front_guard = Some(front));
    }

    /// A skip or a failure if the device has no such image. `is_test` leaves its size for the driver to refuse.
    pub fn require_image(&self, layout: &Image, is_test: bool) -> Result<()> {
        let Some(caller) = self.target.caller() else { return Ok(()) };
        image::require_type(caller, layout, is_test)?;
        image::require_format(caller, self.target.context_handle(self.span)?, layout, self.view.flags, self.span)
    }

    pub fn host_array(&self) -> Result<()> {
        if self.target.caller().is_none() {
            return Ok(());
        }
        let (objects, memory) = (self.target.objects(), Region::poisoned(self.size()));
        let room = Arg::owning(memory.clone(), Content::Memory);
        objects.change(self.object, |resource| (resource.raw, resource.memory) = (room.word, Some(memory)));
        self.announce(Intent::Declaring(self.name))?;
        self.announce(Intent::HostArray(&room))?;
        objects.keep([room]);
        Ok(())
    }

    pub fn svm(&self) -> Result<()> {
        let (mut context, mut raw, flags) = (0, 0, self.view.flags);
        if let Some(caller) = self.target.caller() {
            self.announce(Intent::Declaring(self.name))?;
            let is_asked = |flag| flags & caller.constant(flag) != 0;
            for (is_needed, capability, words) in [
                (true, "CL_DEVICE_SVM_COARSE_GRAIN_BUFFER", "SVM"),
                (is_asked("CL_MEM_SVM_FINE_GRAIN_BUFFER"), "CL_DEVICE_SVM_FINE_GRAIN_BUFFER", "fine-grained SVM"),
                (is_asked("CL_MEM_SVM_ATOMICS"), "CL_DEVICE_SVM_ATOMICS", "SVM atomics"),
            ] {
                if is_needed && caller.device.facts.svm & caller.constant(capability) == 0 {
                    return Err(Stop::Skip(format!("the device has no {words}")));
                }
            }
            context = self.target.context_handle(self.span)?;
            let size = (self.front + self.size() + self.view.guard) as Word;
            raw = caller.demand("clSVMAlloc", [context, flags, size, 0].map(Arg::from), self.span)?;
            if raw == 0 {
                return Err(failure(Diagnostic::error(self.span, "clSVMAlloc returned NULL")));
            }
        }
        let holding = self.adopt(Held::Allocation { context, free: "clSVMFree".into() }, raw);
        if self.front > 0 && raw != 0 {
            self.guard_front(Resource { holding: Some(holding), ..Resource::new(Kind::Svm, raw) });
            self.target.objects().change(self.object, |resource| resource.raw += self.front as Word);
        }
        Ok(())
    }

    /// Makes a buffer or an image, and returns whether it has got its contents on the way.
    pub fn memory_object(&self, layout: Option<&Image>, contents: Option<&Array>) -> Result<bool> {
        let (flags, span, held) = (self.view.flags, self.span, Held::Handle("cl_mem".into()));
        let (Some(caller), Some(contents)) = (self.target.caller(), contents) else {
            self.adopt(held, 0);
            return Ok(false);
        };
        let is_lent = flags & (caller.constant("CL_MEM_USE_HOST_PTR") | caller.constant("CL_MEM_COPY_HOST_PTR")) != 0;
        let lent = || {
            Arg::bytes(
                &[&vec![0; self.front][..], &contents.bytes, &vec![0; self.view.guard]].concat(),
                Some(contents.element.clone()),
            )
        };
        let host = if is_lent { lent() } else { Arg::NULL };
        self.target.objects().keep([host.clone()]);
        let context = self.target.context_handle(span)?;
        self.announce(Intent::Declaring(self.name))?;
        let size = self.size() + self.view.guard;
        let raw = match layout {
            Some(layout) => image::create(caller, self.target.objects(), context, (flags, host), layout, span)?,
            None => {
                let arguments = [context.into(), flags.into(), (self.front + size).into(), host];
                let whole = caller.demand("clCreateBuffer", arguments, span)?;
                if self.front == 0 {
                    whole
                } else {
                    self.guard_front(self.target.objects().own("cl_mem", whole, self.target.parent()));
                    let (kind, region) =
                        (caller.constant("CL_BUFFER_CREATE_TYPE_REGION"), Arg::words([self.front, size]));
                    caller.demand("clCreateSubBuffer", [whole.into(), Arg::NULL, kind.into(), region], span)?
                }
            }
        };
        self.adopt(held, raw);
        Ok(is_lent)
    }

    /// Stores the contents that it still lacks, and its canary. `is_unseen` keeps a sanitizer from seeing them.
    pub fn fill(&self, contents: Option<&Array>, is_unseen: bool) -> Result<()> {
        let resource = self.target.objects().get(self.object);
        let Some(transfer) = Transfer::of(self.target, &resource, self.span) else { return Ok(()) };
        if let Some(contents) = contents
            && !(is_unseen && transfer.store_unseen(&contents.bytes)?)
        {
            transfer.store(&whole(&contents.dimensions), &contents.bytes)?;
        }
        let front = transfer.view.front_guard.map(|front| self.target.objects().get(front));
        let front = front.as_ref().and_then(|front| Transfer::of(self.target, front, self.span));
        front.iter().chain([&transfer]).try_for_each(Guard::plant)
    }
}
