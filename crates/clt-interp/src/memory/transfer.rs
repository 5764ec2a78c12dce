//! Reads and writes memory of every kind, with only the calls that the language allows clt to add.

use std::ops::Range;
use std::sync::Arc;

use clt_driver::{Arg, Caller, Flow, HostPlace, Intent, Word};
use clt_eval::Result;
use clt_syntax::Span;
use clt_value::{Array, POISON, Type};

use super::window::{Stretch, stretches, whole};
use crate::objects::{Kind, Resource, Stride, View};
use crate::target::Target;

/// A part of some memory.
enum Part {
    Bytes(Stretch),
    Pixels { origin: [usize; 3], region: [usize; 3] },
}

impl Part {
    fn pixels(window: &[Range<usize>]) -> Self {
        let axis = |axis| window.iter().rev().nth(axis).cloned().unwrap_or(0..1);
        Self::Pixels { origin: std::array::from_fn(|n| axis(n).start), region: std::array::from_fn(|n| axis(n).len()) }
    }
}

/// One memory, ready to be read or written.
pub struct Transfer<'a> {
    target: Arc<Target>,
    caller: &'a Caller,
    pub resource: &'a Resource,
    pub view: &'a View,
    element: &'a Type,
    dimensions: Vec<usize>,
    /// In place of the target's.
    queue: Option<Word>,
    span: Span,
}

impl<'a> Transfer<'a> {
    /// `None` without a device, or if the memory's elements are not known.
    pub fn of(target: &'a Arc<Target>, resource: &'a Resource, span: Span) -> Option<Self> {
        let (caller, view) = (target.caller()?, resource.view.as_ref()?);
        let (element, dimensions) = view.layout()?;
        Some(Self { target: target.of(resource), caller, resource, view, element, dimensions, queue: None, span })
    }

    pub fn through(self, queue: Word) -> Self {
        Self { queue: Some(queue), ..self }
    }

    fn queue(&self) -> Result<Word> {
        self.queue.map_or_else(|| self.target.queue_handle(self.span), Ok)
    }

    fn is_image(&self) -> bool {
        self.resource.handle_type().is_some() && self.view.image.is_some()
    }

    fn stretches(&self, window: &[Range<usize>]) -> Vec<Stretch> {
        stretches(self.element.size(), &self.dimensions, self.view.strides.as_deref(), window)
    }

    /// The whole array, of which at least `window` is read.
    pub fn read(self, window: Option<&[Range<usize>]>) -> Result<Array> {
        let mut bytes = vec![POISON; self.element.size() * self.dimensions.iter().product::<usize>()];
        self.caller.port.announce(Intent::Reading { memory: self.resource.raw, room: &bytes }, self.span)?;
        let everything = whole(&self.dimensions);
        let mut parts = self.stretches(window.unwrap_or(&everything));
        if self.is_image() {
            self.carry(&Part::pixels(&everything), Flow::From(&mut bytes))?;
            parts.clear();
        } else if let ([first, .., last], None) = (&parts[..], &self.view.strides) {
            parts = vec![Stretch { length: last.start + last.length - first.start, ..*first }];
        }
        for part in parts {
            self.carry(&Part::Bytes(part), Flow::From(&mut bytes[part.dense..][..part.length]))?;
        }
        Ok(Array { element: self.element.clone(), dimensions: self.dimensions, bytes: bytes.into() })
    }

    pub fn store(&self, window: &[Range<usize>], bytes: &[u8]) -> Result<()> {
        self.caller
            .port
            .announce(Intent::Writing { memory: self.resource.raw, element: self.element, bytes }, self.span)?;
        if self.is_image() {
            return self.carry(&Part::pixels(window), Flow::To(bytes));
        }
        let mut rest = bytes;
        for stretch in self.stretches(window) {
            let (bytes, later) = rest.split_at(stretch.length);
            self.carry(&Part::Bytes(stretch), Flow::To(bytes))?;
            rest = later;
        }
        Ok(())
    }

    /// Fills a buffer and leaves it uninitialised in Oclgrind's eyes: it maps a buffer's own storage, and does not
    /// expect a write through a mapping that is for reading. False if this cannot be done.
    pub fn store_unseen(&self, bytes: &[u8]) -> Result<bool> {
        if self.resource.is_pointer() || self.is_image() || self.forbids("CL_MEM_HOST_WRITE_ONLY") {
            return Ok(false);
        }
        let (queue, memory) = (self.queue()?, self.resource.raw);
        let arguments = [queue, memory, 1, self.caller.constant("CL_MAP_READ"), 0, bytes.len() as Word, 0, 0, 0];
        let mapped = self.caller.demand("clEnqueueMapBuffer", arguments.map(Arg::from), self.span)?;
        self.caller.port.region(mapped, bytes.len()).inspect(|region| region.write(bytes));
        self.caller.demand("clEnqueueUnmapMemObject", [queue, memory, mapped, 0, 0, 0].map(Arg::from), self.span)?;
        Ok(true)
    }

    /// Moves the bytes from `start` on, which may lie behind the elements.
    pub fn carry_bytes(&self, start: usize, flow: Flow) -> Result<()> {
        self.carry(&Part::Bytes(Stretch { start, ..Stretch::default() }), flow)
    }

    fn forbids(&self, flag: &str) -> bool {
        self.view.flags & (self.caller.constant(flag) | self.caller.constant("CL_MEM_HOST_NO_ACCESS")) != 0
    }

    fn carry(&self, part: &Part, flow: Flow) -> Result<()> {
        if let (true, Part::Bytes(stretch)) = (self.resource.is_pointer(), part) {
            return self.on_host(stretch, flow);
        }
        let queue = self.queue()?;
        match self.forbids(flow.choose("CL_MEM_HOST_WRITE_ONLY", "CL_MEM_HOST_READ_ONLY")) {
            true => self.through_copy(queue, part, flow),
            false => self.blocking(queue, self.resource.raw, part, flow),
        }
    }

    fn through_copy(&self, queue: Word, part: &Part, flow: Flow) -> Result<()> {
        let (context, length, memory) = (self.target.context_handle(self.span)?, flow.bytes().len(), self.resource.raw);
        let staging =
            self.caller.demand("clCreateBuffer", [context, 0, length as Word, 0].map(Arg::from), self.span)?;
        let (name, place) = match *part {
            Part::Bytes(Stretch { start, .. }) => {
                ("clEnqueueCopyBuffer", flow.choose([start, 0, length], [0, start, length]).map(Arg::from))
            }
            Part::Pixels { origin, region } => flow.choose(
                ("clEnqueueCopyImageToBuffer", [Arg::words(origin), Arg::words(region), Arg::NULL]),
                ("clEnqueueCopyBufferToImage", [Arg::NULL, Arg::words(origin), Arg::words(region)]),
            ),
        };
        let objects = flow.choose([queue, memory, staging], [queue, staging, memory]).map(Arg::from);
        let (copy, all) = (|| self.complete(name, [objects, place].concat()), Part::Bytes(Stretch::default()));
        match flow {
            Flow::From(_) => copy().and_then(|()| self.blocking(queue, staging, &all, flow)),
            Flow::To(_) => self.blocking(queue, staging, &all, flow).and_then(|()| copy()),
        }?;
        self.caller.demand("clReleaseMemObject", [staging.into()], self.span).map(drop)
    }

    fn on_host(&self, stretch: &Stretch, flow: Flow) -> Result<()> {
        let (resource, caller) = (self.resource, self.caller);
        let is_mapped = resource.holding.is_some_and(|it| self.target.objects().ledger.get(it).mappings > 0);
        let is_coarse = matches!(resource.kind, Kind::Svm)
            && self.view.flags & caller.constant("CL_MEM_SVM_FINE_GRAIN_BUFFER") == 0;
        let queue = (is_coarse && !is_mapped).then(|| self.queue()).transpose()?;
        let (address, length) = (resource.raw + stretch.start as Word, flow.bytes().len());
        if let Some(queue) = queue {
            let flags = caller.constant(flow.choose("CL_MAP_READ", "CL_MAP_WRITE"));
            caller.demand(
                "clEnqueueSVMMap",
                [queue, 1, flags, address, length as Word, 0, 0, 0].map(Arg::from),
                self.span,
            )?;
        }
        let deferred = |(stride, steps): (&Stride, usize)| match stride {
            Stride::Deferred(pitch) if steps > 0 => Some((steps, *pitch)),
            _ => None,
        };
        let place = HostPlace {
            base: resource.raw,
            offset: stretch.start,
            pitches: self.view.strides.iter().flatten().zip(stretch.indices).filter_map(deferred).collect(),
            region: resource
                .memory
                .clone()
                .or_else(|| caller.port.region(resource.raw, self.view.size()? + self.view.guard)),
            is_drivers: resource.memory.is_none(),
        };
        caller.port.copy(&place, flow);
        queue.map_or(Ok(()), |queue| self.complete("clEnqueueSVMUnmap", vec![queue.into(), address.into()]))
    }

    fn blocking(&self, queue: Word, memory: Word, part: &Part, mut flow: Flow) -> Result<()> {
        let (name, place) = match *part {
            Part::Bytes(Stretch { start, .. }) => (
                flow.choose("clEnqueueReadBuffer", "clEnqueueWriteBuffer"),
                vec![start.into(), flow.bytes().len().into()],
            ),
            Part::Pixels { origin, region } => {
                let place = vec![Arg::words(origin), Arg::words(region), Arg::NULL, Arg::NULL];
                (flow.choose("clEnqueueReadImage", "clEnqueueWriteImage"), place)
            }
        };
        let arguments =
            [[queue, memory, 1].map(Arg::from).to_vec(), place, vec![flow.pointer(), Arg::NULL, Arg::NULL, Arg::NULL]];
        self.caller.demand(name, arguments.concat(), self.span).map(drop)
    }

    fn complete(&self, name: &str, arguments: Vec<Arg>) -> Result<()> {
        let event = self.caller.enqueue(name, arguments, self.span)?;
        self.caller.demand("clReleaseEvent", [event.into()], self.span).map(drop)
    }
}
