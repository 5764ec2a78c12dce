//! Keeps a call from running over a host pointer, which would look like the driver's crash.

use clt_api::{Part, Role};
use clt_driver::{Arg, Certainty, Content, SUPPLIED_ROOM};
use clt_eval::Result;
use clt_syntax::Diagnostic;
use clt_value::POISON;

use crate::call::Call;
use crate::frame::Frame;
use crate::limits;
use crate::objects::Kind;

pub fn provide(frame: &Frame, call: &mut Call) -> Result<()> {
    let (function, checking) = (call.function, frame.caller().is_none());
    // Padding makes up entries, so every need is taken from the arguments as they were written.
    let needs: Vec<_> = (0..call.arguments.len()).map(|index| function.covered_bytes(index, &*call)).collect();
    for (index, need) in needs.into_iter().enumerate() {
        let Some(mut need) = need else { continue };
        let is_supplied = !call.is_given(index);
        if is_supplied && function.reads_into(&function.parameters[index]) {
            need = if checking { 0 } else { need };
            call.arguments[index] = Arg::output(need.min(SUPPLIED_ROOM));
        }
        fit(frame, call, index, need)?;
    }
    fit_texts(frame, call)?;
    // Where the call is too wrong to say how much it would read.
    if let Some(pointer) =
        function.part(Part::HostPointer).filter(|it| call.arguments[*it].certainty == Certainty::Unknown && !checking)
    {
        call.arguments[pointer] = Arg::output(4096);
    }
    Ok(())
}

fn fit(frame: &Frame, call: &mut Call, index: usize, need: usize) -> Result<()> {
    let width = call.function.parameters[index].ty.pointee_size();
    if let Some(padded) = fitted(frame, call, &call.arguments[index], index, need, width)? {
        let original = std::mem::replace(&mut call.arguments[index], padded);
        if original.object.is_some() {
            call.padded.push((index, original));
        }
    }
    Ok(())
}

/// Each text or binary must be as long as the list of their lengths says.
fn fit_texts(frame: &Frame, call: &mut Call) -> Result<()> {
    for (lengths, parameter) in call.function.parameters.iter().enumerate() {
        let Role::LengthsOf(list) = parameter.role else { continue };
        let (Some(lengths), Some(texts)) = (call.arguments[lengths].entries(), call.arguments[list].entries()) else {
            continue;
        };
        let mut texts = texts.to_vec();
        for (text, length) in texts.iter_mut().zip(lengths) {
            *text = fitted(frame, call, text, list, length.word as usize, 1)?.unwrap_or_else(|| text.clone());
        }
        call.arguments[list] = Arg::list(texts, parameter.ty.size());
    }
    Ok(())
}

/// A roomier copy, if the argument is short and the step expects an error.
fn fitted(frame: &Frame, call: &Call, argument: &Arg, index: usize, need: usize, width: usize) -> Result<Option<Arg>> {
    let short =
        argument.pointee.as_ref().filter(|pointee| pointee.room < need && !matches!(pointee.content, Content::Nothing));
    let Some(pointee) = short else { return Ok(None) };
    if !call.accepted.may_fail() {
        let name = &call.function.parameters[index].name;
        let title = match &pointee.content {
            Content::List(entries) => {
                format!("`{name}` has {} entries, but the call will use {}", entries.len(), need / width)
            }
            _ => format!("`{name}` has room for {} bytes, but the call will use {need}", pointee.room),
        };
        let help = "give it more, or ask for less; to test that the call is refused, add `error`";
        return Err(Diagnostic::error(call.span_of(index), title).help(help).into());
    }
    let is_drivers = call.objects.of(argument).is_some_and(|resource| !matches!(resource.kind, Kind::Host));
    if frame.caller().is_none() || is_drivers {
        return Ok(None);
    }
    Ok(Some(match &pointee.content {
        // More of the last entry, so that the padding brings no second error.
        Content::List(entries) => {
            let more = std::iter::repeat(entries.last().cloned().unwrap_or(Arg::NULL));
            Arg::list(
                entries.iter().cloned().chain(more).take(need.div_ceil(width).min(limits::PADDED_ENTRIES)).collect(),
                width,
            )
        }
        _ => {
            let mut bytes = argument.contents();
            bytes.resize(need.min(SUPPLIED_ROOM).max(bytes.len()), POISON);
            Arg::bytes(&bytes, None)
        }
    }))
}
