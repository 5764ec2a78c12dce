//! Reads and writes memory of every kind, with only the calls that the language allows clt to add.

use std::ops::Range;
use std::sync::Arc;

use clt_api::Given;
use clt_eval::{Object, Result};
use clt_opencl::Word;
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON};

use super::window::{Stretch, stretches, whole};
use crate::driver::{Arg, Caller};
use crate::limits;
use crate::scope::Scope;
use crate::state::{Data, Kind, Thing, View, lock};

/// Host bytes, and the way they go.
pub(super) enum Flow<'a> {
    From(&'a mut [u8]),
    To(&'a [u8]),
}

/// A part of some memory.
pub(super) enum Part {
    Bytes(usize),
    Pixels { origin: [usize; 3], region: [usize; 3] },
}

impl Flow<'_> {
    fn length(&self) -> usize {
        match self {
            Self::From(bytes) => bytes.len(),
            Self::To(bytes) => bytes.len(),
        }
    }

    fn pointer(&mut self) -> Arg {
        match self {
            Self::From(bytes) => Arg::memory(bytes.as_mut_ptr() as Word, bytes.len()),
            Self::To(bytes) => Arg::memory(bytes.as_ptr() as Word, bytes.len()),
        }
    }

    fn choose<T>(&self, reading: T, writing: T) -> T {
        if matches!(self, Self::From(_)) { reading } else { writing }
    }
}

impl Part {
    fn pixels(window: &[Range<usize>]) -> Self {
        let axis = |axis| window.iter().rev().nth(axis).cloned().unwrap_or(0..1);
        Self::Pixels { origin: std::array::from_fn(|n| axis(n).start), region: std::array::from_fn(|n| axis(n).len()) }
    }
}

fn stretches_of(view: &View, window: &[Range<usize>]) -> Vec<Stretch> {
    view.layout().map_or_else(Vec::new, |(element, dimensions)| {
        stretches(element.size(), &dimensions, view.strides.as_deref(), window)
    })
}

/// Copies a slice's bytes into their places in the whole array.
fn spread(slice: &[u8], stretches: &[Stretch], array: &mut [u8]) {
    let mut rest = slice;
    for stretch in stretches {
        let (bytes, later) = rest.split_at(stretch.length);
        array[stretch.dense..][..stretch.length].copy_from_slice(bytes);
        rest = later;
    }
}

impl Scope<'_> {
    fn accessible(&self, object: Object, span: Span) -> Result<(Arc<Thing>, View)> {
        let thing = self.usable(object, span)?;
        let view = thing.view.clone().ok_or_else(|| {
            let mistake = Diagnostic::error(span, format!("clt does not know the elements of `{}`", self.quote(span)));
            mistake
                .label(format!("this is {}", thing.noun()))
                .help("give a pointer its elements with `view(p, int[4])`")
        })?;
        if view.size().is_some_and(|size| size > limits::CASE_MEMORY) {
            let title = format!("`{}` is larger than the limit of {} GiB", self.quote(span), limits::CASE_MEMORY >> 30);
            return Err(Diagnostic::error(span, title).help("reach a part of it with a sub-buffer or `view`").into());
        }
        Ok((thing, view))
    }

    /// The whole array, of which at least `window` is read; `None` when checking.
    pub fn read(&self, object: Object, window: Option<&[Range<usize>]>, span: Span) -> Result<Option<Array>> {
        let (thing, view) = self.accessible(object, span)?;
        let (Some(caller), Some((element, dimensions))) = (self.run.caller(), view.layout()) else { return Ok(None) };
        let mut bytes = vec![POISON; element.size() * dimensions.iter().product::<usize>()];
        self.exporter().inspect(|exporter| exporter.lend_room(thing.raw, &bytes));
        let everything = whole(&dimensions);
        let mut parts = stretches_of(&view, window.unwrap_or(&everything));
        if thing.handle_type().is_some() && view.image.is_some() {
            self.transfer(caller, &thing, &Part::pixels(&everything), Flow::From(&mut bytes), span)?;
            parts.clear();
        } else if let ([first, .., last], None) = (&parts[..], &view.strides) {
            parts = vec![Stretch { length: last.start + last.length - first.start, ..*first }];
        }
        for part in parts {
            self.transfer(
                caller,
                &thing,
                &Part::Bytes(part.start),
                Flow::From(&mut bytes[part.dense..][..part.length]),
                span,
            )?;
        }
        let array = Array { element: element.clone(), dimensions, bytes: bytes.into() };
        self.run.poison.note_read((self.position.borrow().clone(), span), &array);
        Ok(Some(array))
    }

    /// Puts data into a slice, and makes it the data of that name. Either is `None` if only a device could tell.
    pub fn write(&self, object: Object, window: &[Range<usize>], slice: Option<Array>, span: Span) -> Result<()> {
        let (thing, view) = self.accessible(object, span)?;
        if matches!(thing.kind, Kind::Mapped) && view.flags == self.run.constant("CL_MAP_READ") {
            let mistake = Diagnostic::error(span, format!("`{}` is mapped for reading only", self.quote(span)));
            return Err(mistake.help("map it with `CL_MAP_WRITE`").into());
        }
        let (Some(slice), Some((element, dimensions)), false) = (slice, view.layout(), self.uncertain.get()) else {
            if self.exporter().is_some() {
                return Err(crate::export::unexportable(span, "memory whose size only the driver can tell"));
            }
            self.change_view(object, |view| view.data = Data::Unknown);
            return Ok(());
        };
        if let Some(caller) = self.run.caller() {
            self.store(caller, &thing, window, &slice.bytes, span)?;
        }
        let (element, parts) = (element.clone(), stretches_of(&view, window));
        // Its copy of the old data would force another.
        drop((thing, view));
        let checking = self.is_checking();
        self.change_view(object, |view| {
            if window == whole(&dimensions) {
                view.data = Data::Known(Array { element, dimensions, bytes: slice.bytes });
                return;
            }
            if matches!(view.data, Data::None) {
                view.data =
                    Array::poison(element, dimensions).ok().filter(|_| !checking).map_or(Data::Unknown, Data::Known);
            }
            if let Data::Known(array) = &mut view.data {
                spread(&slice.bytes, &parts, Arc::make_mut(&mut array.bytes).as_mut_slice());
            }
        });
        Ok(())
    }

    pub(super) fn store(
        &self,
        caller: &Caller,
        thing: &Thing,
        window: &[Range<usize>],
        bytes: &[u8],
        span: Span,
    ) -> Result<()> {
        let Some(view) = &thing.view else { return Ok(()) };
        if let Some((exporter, element)) = caller.exporter.zip(view.shape.element.as_ref()) {
            exporter.lend_data(thing.raw, element, bytes, span)?;
        }
        if thing.handle_type().is_some() && view.image.is_some() {
            return self.transfer(caller, thing, &Part::pixels(window), Flow::To(bytes), span);
        }
        let mut rest = bytes;
        for stretch in stretches_of(view, window) {
            let (bytes, later) = rest.split_at(stretch.length);
            self.transfer(caller, thing, &Part::Bytes(stretch.start), Flow::To(bytes), span)?;
            rest = later;
        }
        Ok(())
    }

    pub(super) fn transfer(&self, caller: &Caller, thing: &Thing, part: &Part, flow: Flow, span: Span) -> Result<()> {
        let flags = thing.view.as_ref().map_or(0, |view| view.flags);
        if let (true, Part::Bytes(offset)) = (thing.is_pointer(), part) {
            let is_mapped = thing.life.is_some_and(|life| lock(&self.run.ledger).entry(life).mappings > 0);
            let coarse =
                matches!(thing.kind, Kind::Svm) && flags & caller.constant("CL_MEM_SVM_FINE_GRAIN_BUFFER") == 0;
            let queue = (coarse && !is_mapped).then(|| self.queue_for(thing, span)).transpose()?;
            let access = || self.access(caller, thing.raw + *offset as Word, queue, flow, span);
            // A driver may serve its own memory a page at a time.
            return if matches!(thing.kind, Kind::Host) { access() } else { caller.waiting(access) };
        }
        let queue = self.queue_for(thing, span)?;
        let forbidding = caller.constant(flow.choose("CL_MEM_HOST_WRITE_ONLY", "CL_MEM_HOST_READ_ONLY"));
        if flags & (forbidding | caller.constant("CL_MEM_HOST_NO_ACCESS")) == 0 {
            return blocking(caller, queue, thing.raw, part, flow, span);
        }
        let context = match self.other_context(thing, span)? {
            Some((context, _)) => context,
            None => self.given_handle(Given::Context, span)?,
        };
        let length = flow.length();
        let staging = caller.demand("clCreateBuffer", [context.into(), Arg::NULL, length.into(), Arg::NULL], span)?;
        let (name, place) = match *part {
            Part::Bytes(offset) => {
                ("clEnqueueCopyBuffer", flow.choose([offset, 0, length], [0, offset, length]).map(Arg::from))
            }
            Part::Pixels { origin, region } => flow.choose(
                ("clEnqueueCopyImageToBuffer", [Arg::words(origin), Arg::words(region), Arg::NULL]),
                ("clEnqueueCopyBufferToImage", [Arg::NULL, Arg::words(origin), Arg::words(region)]),
            ),
        };
        let objects = flow.choose([queue, thing.raw, staging], [queue, staging, thing.raw]).map(Arg::from);
        let copy = || complete(caller, name, [objects, place].concat(), span);
        match flow {
            Flow::From(_) => copy().and_then(|()| blocking(caller, queue, staging, &Part::Bytes(0), flow, span)),
            Flow::To(_) => blocking(caller, queue, staging, &Part::Bytes(0), flow, span).and_then(|()| copy()),
        }?;
        caller.demand("clReleaseMemObject", [staging.into()], span).map(drop)
    }

    /// With a queue, the memory is mapped meanwhile.
    fn access(&self, caller: &Caller, address: Word, queue: Option<Word>, flow: Flow, span: Span) -> Result<()> {
        if let Some(queue) = queue {
            let flags = caller.constant(flow.choose("CL_MAP_READ", "CL_MAP_WRITE"));
            caller.demand(
                "clEnqueueSVMMap",
                [queue, 1, flags, address, flow.length() as Word, 0, 0, 0].map(Arg::from),
                span,
            )?;
        }
        match (flow, caller.exporter) {
            (Flow::From(bytes), None) => clt_opencl::read(address, bytes),
            (Flow::To(bytes), None) => clt_opencl::write(address, bytes),
            (Flow::From(bytes), Some(exporter)) => exporter.copy(address, bytes, true),
            (Flow::To(bytes), Some(exporter)) => exporter.copy(address, bytes, false),
        }
        queue.map_or(Ok(()), |queue| complete(caller, "clEnqueueSVMUnmap", vec![queue.into(), address.into()], span))
    }
}

fn blocking(caller: &Caller, queue: Word, memory: Word, part: &Part, mut flow: Flow, span: Span) -> Result<()> {
    let (name, place) = match *part {
        Part::Bytes(offset) => {
            (flow.choose("clEnqueueReadBuffer", "clEnqueueWriteBuffer"), vec![offset.into(), flow.length().into()])
        }
        Part::Pixels { origin, region } => {
            let place = vec![Arg::words(origin), Arg::words(region), Arg::NULL, Arg::NULL];
            (flow.choose("clEnqueueReadImage", "clEnqueueWriteImage"), place)
        }
    };
    let arguments =
        [[queue, memory, 1].map(Arg::from).to_vec(), place, vec![flow.pointer(), Arg::NULL, Arg::NULL, Arg::NULL]];
    caller.demand(name, arguments.concat(), span).map(drop)
}

fn complete(caller: &Caller, name: &str, arguments: Vec<Arg>, span: Span) -> Result<()> {
    let event = caller.enqueue(name, arguments, span)?;
    caller.demand("clReleaseEvent", [event.into()], span).map(drop)
}
