//! `call` steps in an export.

mod arguments;
mod callback;
pub mod deferred;
mod inquiry;
mod statements;

use clt_api::{CType, Effect, Part};
use clt_driver::{Arg, Certainty, Inquiry, Reply, Word, word_of};
use clt_eval::{Result, Value};
use clt_interp::call::Call;
use clt_interp::frame::{CallbackSteps, Frame};
use clt_value::Type;

pub use self::statements::{Judgement, Named, Statements};
use crate::draft::Draft;
use crate::exporter::{Exporter, unexportable};

/// Writes the call, and gives what a driver that does as the step expects would.
pub fn write(
    frame: &Frame,
    exporter: &Exporter,
    call: &mut Call,
    inside: Option<CallbackSteps>,
) -> Result<(Reply, Value)> {
    refuse_the_unexportable(call)?;
    exporter.draft().share(&call.arguments);
    let inside = inside.map(|steps| callback::function_of(exporter, call, steps)).transpose()?;
    let (api, statuses) = (&frame.case().api, call.accepted.statuses.as_deref());
    let status = statuses.filter(|statuses| !statuses.contains(&0)).map_or(0, |statuses| statuses[0]);
    let mut named = Named {
        result: call.binding.map(|name| &*name.name),
        outputs: (0..call.arguments.len()).map(|index| call.output_name(index).map(|name| &*name.name)).collect(),
        ..Named::plain(call.function, &call.arguments)
    };
    callback::write(&mut exporter.draft(), api, call, inside, &mut named)?;
    let copies = pad(&mut exporter.draft(), call, &mut named);
    let (mut value, mut answer) = (0, Value::Null);
    match Inquiry::of(api, call.function, &call.arguments) {
        Some(inquiry) => answer = inquiry::write(frame, exporter, call, &inquiry, named)?,
        None => value = Statements { draft: &mut exporter.draft(), api }.call(named, Judgement::Among(statuses)),
    }
    let draft = &mut *exporter.draft();
    copies.into_iter().for_each(|copy| draft.body.line(copy));
    draft.has_launched |= call.function.effect == Effect::Launches;
    if status == 0 {
        check_pitches(draft, call);
        note_unsure(draft, call, value);
    }
    for output in call.arguments.iter_mut().filter(|it| it.is_output() && draft.places.find(it.word).is_some()) {
        output.certainty = Certainty::Deferred;
    }
    Ok((Reply { value, status: Some(status) }, answer))
}

fn refuse_the_unexportable(call: &Call) -> Result<()> {
    let what = match call.error_code() {
        Some(code) if call.is_given(code) && !call.arguments[code].is_null() => "an `errcode_ret` in the spec's memory",
        _ if call
            .function
            .part(Part::HostPointer)
            .is_some_and(|it| call.is_given(it) && call.arguments[it].is_output()) =>
        {
            "a `ptr` to the driver's answer"
        }
        _ if call.binding.is_some() && matches!(call.function.returns, CType::Number(..)) && !call.has_status() => {
            "the number that a function returns"
        }
        _ => return Ok(()),
    };
    Err(unexportable(call.span, what))
}

/// Roomier copies of host arrays. Gives the statements that copy them back.
fn pad(draft: &mut Draft, call: &Call, named: &mut Named) -> Vec<String> {
    let copy = |(index, original): &(usize, Arg)| {
        let (array, size) = (draft.places.code_of(original.word), original.size().unwrap_or(0));
        let room = call.arguments[*index].size().unwrap_or(size);
        let padded = draft.body.variable("void *", "padded", &format!("memcpy(poisoned({room}), {array}, {size})"));
        named.codes[*index] = Some(padded.clone());
        format!("memcpy({array}, {padded}, {size});")
    };
    call.padded.iter().map(copy).collect()
}

/// The rows and slices of a mapped image must not overlap.
fn check_pitches(draft: &mut Draft, call: &Call) {
    let image = call.view_in(Part::Image).filter(|_| call.function.effect == Effect::Maps);
    let (Some(image), Some([width, rows, _])) = (image, call.function.sizes::<3>(Part::Region, call)) else { return };
    let mut least = (width * image.shape.element.as_ref().map_or(1, Type::size)).to_string();
    for pitch in call.pitches().into_iter().rev().filter(|pitch| pitch.region().is_some()) {
        let name = draft.places.code_of(pitch.word);
        draft.body.line(format!("CHECK({name} >= {least} && {name} != UNWRITTEN(size_t));"));
        least = format!("{rows} * {name}");
    }
}

/// Notes the objects whose references the walk cannot count from here on.
fn note_unsure(draft: &mut Draft, call: &Call, returned: Word) {
    let leftovers = &mut draft.leftovers;
    if call.accepted.may_fail() {
        let handles = call.arguments.iter().filter(|it| it.is_output() && it.size() == Some(size_of::<Word>()));
        leftovers.unsure.extend(handles.map(|it| word_of(&it.contents())).chain([returned]));
    }
    let counts = matches!(call.function.effect, Effect::Retains | Effect::Releases | Effect::Unmaps | Effect::FreesSvm);
    let subject = call.function.subject().filter(|_| counts).map(|subject| &call.arguments[subject]);
    let Some((subject, resource)) = subject.and_then(|it| Some((it, call.objects.of(it)?))) else { return };
    match resource.handle_type() {
        // It may be any object of its type, under another name.
        Some(kind) if resource.holding.is_none() => drop(leftovers.unsure_types.insert(kind.to_owned())),
        _ if call.accepted.may_fail() => drop(leftovers.unsure.insert(subject.word)),
        _ => {}
    }
}
