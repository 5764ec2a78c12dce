//! Turns a declaration into memory that holds its data.

use std::sync::Arc;

use clt_driver::failure;
use clt_eval::{Object, Result, Target};
use clt_spec::{Memory, MemoryKind};
use clt_syntax::{Diagnostic, Span};
use clt_value::Array;

use super::constants::Constants;
use crate::frame::Frame;
use crate::memory::{Allocation, Budget, Guard};
use crate::objects::{Data, Kind, Resource, View};
use crate::outline::{judge_of_declarations, mentions};

/// Gives the memory its shape; [`complete`] does the rest.
pub(super) fn declare(frame: &Frame, number: usize) -> Result<Object> {
    let (memory, budget) = (&frame.case().memory[number], &frame.run().budget);
    let mut view = View::new(frame.evaluate(|it| it.shape(&memory.declaration))?, 0);
    let size = view.size().unwrap_or(0);
    // Which device it is for may only show when it is made.
    let may_be_elsewhere = || !memory.declaration.with.is_empty() && mentions(frame.case(), "new_context");
    let is_on_device = memory.kind != MemoryKind::Host && judge_of_declarations(frame.case()).is_none();
    if let Some(caller) = frame.caller().filter(|_| is_on_device && !may_be_elsewhere()) {
        budget.spend_on_device(size, &caller.device.facts)?;
    }
    budget.spend(size, memory.declaration.span)?;
    view.image = (memory.kind == MemoryKind::Image).then_some(0);
    let kind = match memory.kind {
        MemoryKind::Buffer | MemoryKind::Image => Kind::Handle("cl_mem".into()),
        MemoryKind::Svm => Kind::Svm,
        MemoryKind::Host => Kind::Host,
    };
    Ok(frame.objects().add(Resource { view: Some(view), pending: Some(number), ..Resource::new(kind, 0) }))
}

/// The resource, made and filled if it is declared memory that was not yet.
pub fn complete(frame: &Frame, object: Object) -> Result<Arc<Resource>> {
    let (objects, resource) = (frame.objects(), frame.objects().get(object));
    let Some(number) = resource.pending else { return Ok(resource) };
    let memory = &frame.case().memory[number];
    let inner = frame.defining(&format!("the data of {}", memory.name.name), memory.name.span)?;
    // Its own data may ask for its address.
    objects.change(object, |resource| resource.pending = None);
    frame
        .recover(make(&inner, object, memory))
        .inspect_err(|_| objects.change(object, |it| it.pending = Some(number)))?;
    Ok(objects.get(object))
}

/// The resource, complete and fit for clt's own calls and accesses.
pub(crate) fn usable(frame: &Frame, object: Object, span: Span) -> Result<Arc<Resource>> {
    let resource = complete(frame, object)?;
    if let Some(end) = frame.objects().ledger.end_of(resource.holding) {
        let mistake = Diagnostic::error(span, format!("`{}` is used after the steps gave it up", frame.quote(span)))
            .also(end, "released or unmapped here")
            .help("move this before that step; only a `call` may be given a dead object");
        return Err(mistake.into());
    }
    if resource.raw == 0 && frame.caller().is_some() {
        return Err(failure(Diagnostic::error(span, format!("this needs {}, but got NULL", resource.noun()))));
    }
    Ok(resource)
}

fn make(frame: &Frame, object: Object, memory: &Memory) -> Result<()> {
    let (run, span) = (frame.run(), memory.declaration.span);
    let constants = frame.recover(Constants::of(frame, memory))?.unwrap_or(Constants::UNKNOWN);
    let mut view = frame.objects().get(object).view.clone().expect("declared memory has a view");
    let image = (memory.kind == MemoryKind::Image).then(|| constants.image(&view, span));
    let image = frame.recover(image.transpose())?.flatten().flatten();
    let (size, has_no_data) = (view.size().unwrap_or(0), memory.declaration.data.is_none());
    view.flags = constants.flags();
    let target = &constants.context.as_ref().map_or_else(|| run.target.clone(), |context| run.target.of(context));
    if let Some(caller) = target.caller().filter(|_| target.parent().is_some()) {
        Budget::default().spend_on_device(size, &caller.device.facts)?;
    }
    let guard = run.settings.guard.then(|| Guard::new(&run.case, target.caller()));
    view.guard = guard.as_ref().and_then(|guard| guard.room(memory.kind, size).ok()).unwrap_or(0);
    let front = guard.filter(|_| view.guard > 0).and_then(|guard| guard.room_in_front(memory).ok()).unwrap_or(0);
    view.image = image.as_ref().map(|image| image.kind).or(view.image);
    view.format = image.as_ref().map(|image| [image.order, image.channel_type]);
    frame.objects().change_view(object, |old| *old = view.clone());

    let allocation = Allocation { target, object, name: &memory.name.name, view: &view, front, span };
    match (memory.kind, &image) {
        (MemoryKind::Host, _) => allocation.host_array()?,
        (MemoryKind::Svm, _) => allocation.svm()?,
        (_, Some(image)) => allocation.require_image(image, judge_of_declarations(&run.case).is_some())?,
        _ => {}
    }
    let data = declared_data(frame, memory, &view)?;
    frame.objects().change_view(object, |view| view.data = data.clone());
    let contents = frame.caller().and(view.layout()).map(|(element, dimensions)| match data {
        Data::Known(array) => array,
        _ => Array { element: element.clone(), dimensions, bytes: vec![run.poison.fill; size].into() },
    });
    let is_object = matches!(memory.kind, MemoryKind::Buffer | MemoryKind::Image);
    let is_filled = is_object && allocation.memory_object(image.as_ref(), contents.as_ref())?;
    allocation.fill(contents.as_ref().filter(|_| !is_filled), run.settings.sanitize && has_no_data)
}

fn declared_data(frame: &Frame, memory: &Memory, view: &View) -> Result<Data> {
    let Some(data) = &memory.declaration.data else { return Ok(Data::None) };
    let (name, picture) = (&memory.name.name, view.image.is_some());
    let target = Target { name, shape: &view.shape, window: None, key: frame.random_key(name), picture };
    Ok(frame.recover(frame.evaluate(|it| it.generate(data, &target)))?.flatten().map_or(Data::Unknown, Data::Known))
}
