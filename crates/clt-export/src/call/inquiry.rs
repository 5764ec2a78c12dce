//! Queries and listings, with the checks on their answers.

use clt_api::{Answer, CType};
use clt_driver::{Arg, Certainty, GUESSED_ROOM, Inquiry};
use clt_eval::{Result, Value};
use clt_interp::call::Call;
use clt_interp::frame::Frame;

use super::arguments::Arguments;
use super::deferred::is_symbolic;
use super::{Judgement, Named, Statements};
use crate::c::text::INDENT;
use crate::c::types;
use crate::draft::Draft;
use crate::exporter::{Exporter, unexportable};
use crate::symbol::{Form, Item, Symbol};
use crate::translate::{answer_form, answer_symbol};

/// Left for clt to supply.
fn is_open(argument: &Arg) -> bool {
    argument.certainty == Certainty::Unknown
}

/// As `Inquiry::make` does it.
pub fn write(frame: &Frame, exporter: &Exporter, call: &Call, inquiry: &Inquiry, mut named: Named) -> Result<Value> {
    let (&Inquiry { value, room, size, unit, .. }, api) = (inquiry, &frame.case().api);
    let (judgement, arguments) = (Judgement::Among(call.accepted.statuses.as_deref()), &call.arguments);
    let (answer, hint) = (inquiry.answer.as_ref(), named.result.or(named.outputs[value]).unwrap_or("answer"));
    let form = answer_form(answer);
    let is_plain = [value, room, size].iter().all(|index| is_open(&arguments[*index])) && judgement.demands_success();
    let mut draft = exporter.draft();
    if answer == Some(&Answer::Binaries) && is_open(&arguments[value]) && judgement.allows_success() {
        let binaries =
            Symbol::new(format!("binaries_of({})", draft.places.code_of(arguments[0].word)), Form::List(Item::Binary));
        drop(draft);
        return is_plain
            .then(|| exporter.variable_for(frame, binaries, hint))
            .ok_or_else(|| unexportable(call.span, "CL_PROGRAM_BINARIES with sizes of the spec's own"));
    }
    let callee = draft.callee(call.function);
    [value, room, size]
        .into_iter()
        .filter(|index| is_open(&arguments[*index]))
        .for_each(|index| named.codes[index] = Some(String::new()));
    Statements { draft: &mut draft, api }.declare_outputs(&mut named);
    Arguments { draft: &mut draft, api, function: call.function }.fill(arguments, &mut named.codes);
    let mut codes: Vec<String> = named.codes.into_iter().flatten().collect();
    if is_plain && unit == 1 && [room, value, size] == [3, 2, 1].map(|back| codes.len() - back) {
        let asked = format!("ASK({form}, {callee}, {})", codes[..room].join(", "));
        drop(draft);
        return Ok(exporter.variable_for(frame, answer_symbol(answer, asked), hint));
    }

    let count_type = types::spelled(call.function.parameters[size].ty.pointee().unwrap_or(&CType::Void));
    let bytes = |count: &str| if unit == 1 { count.to_owned() } else { format!("(size_t){count} * {unit}") };
    let counter = |draft: &mut Draft, role| {
        draft.body.variable(&count_type, &format!("{hint}_{role}"), &format!("UNWRITTEN({count_type})"))
    };
    // One call, with what follows it in any case and what follows only a success.
    let judged = |codes: &[String], always: Option<String>, on_success: Option<String>| {
        let call = format!("{callee}({})", codes.join(", "));
        let on_success = on_success.filter(|_| judgement.allows_success());
        let statements = match judgement.demands_success() {
            true => [Some(format!("CALL({call});")), always, on_success, None],
            false => {
                let on_success = on_success.map(|check| format!("if (status == CL_SUCCESS)\n{INDENT}{check}"));
                [Some(format!("status = {call};")), always, on_success, Some(judgement.statement(api))]
            }
        };
        statements.into_iter().flatten().collect::<Vec<_>>().join("\n")
    };
    let asks_size = is_open(&arguments[room]);
    if asks_size {
        let needed = counter(&mut draft, "room");
        let mut first = codes.clone();
        (first[room], first[value], first[size]) = ("0".into(), "NULL".into(), format!("&{needed}"));
        let guess = inquiry.fixed_size().unwrap_or(GUESSED_ROOM) / unit;
        let guessing = format!("if (status != CL_SUCCESS)\n{INDENT}{needed} = {guess};");
        let check = format!("answer_size({form}, {});", bytes(&needed));
        draft.body.line(judged(&first, Some(guessing).filter(|_| !judgement.demands_success()), Some(check)));
        codes[room] = needed;
    }
    let offered = format!("exact_min({}, 1 << 28)", bytes(&codes[room]));
    let offered = if is_symbolic(&arguments[room]) || !asks_size && arguments[room].word > 1 << 20 {
        offered
    } else {
        bytes(&codes[room])
    };
    if is_open(&arguments[size]) {
        codes[size] = format!("&{}", counter(&mut draft, "size"));
    }
    let is_supplied = is_open(&arguments[value]);
    if is_supplied {
        codes[value] = draft.body.variable("void *", &format!("{hint}_data"), &format!("poisoned({offered})"));
    }
    let reported = (codes[size] != "NULL").then(|| match codes[size].strip_prefix('&') {
        Some(variable) => variable.to_owned(),
        None => format!("*({count_type} *){}", codes[size]),
    });
    let has_value = codes[value] != "NULL" && judgement.allows_success();
    let result = has_value.then(|| draft.body.variable("struct byte_span", &format!("{hint}_bytes"), "{NULL, 0}"));

    let overrun = is_supplied.then(|| format!("NOT_OVERRUN({}, {offered});", codes[value]));
    let written = reported.as_ref().map(|count| format!("answer_size({form}, {})", bytes(count)));
    let check = match (&result, written.or(inquiry.fixed_size().map(|size| size.to_string()))) {
        (Some(result), Some(written)) if unit == 1 => {
            Some(format!("{result} = checked_answer({form}, {}, {offered}, {written});", codes[value]))
        }
        (Some(result), Some(written)) => Some(format!(
            "{result} = checked_answer({form}, {}, {offered}, exact_min({written}, {offered}));",
            codes[value]
        )),
        (Some(result), None) => Some(format!("{result} = written_part({}, {offered}, {unit});", codes[value])),
        (None, written) => written.filter(|_| reported.is_some()).map(|written| written + ";"),
    };
    let second = judged(&codes, overrun, check);
    match (asks_size && inquiry.fixed_size().is_none(), &reported) {
        (true, Some(count)) => {
            draft.body.nest(&format!("if ({} > 0)", codes[room]), &second, &format!("else\n{INDENT}{count} = 0;"))
        }
        (true, None) => draft.body.nest(&format!("if ({} > 0)", codes[room]), &second, ""),
        (false, _) => draft.body.line(second),
    }
    drop(draft);
    Ok(match result {
        Some(_) if !judgement.demands_success() => Value::Unknown,
        Some(result) => exporter.variable_for(frame, answer_symbol(answer, result), hint),
        None => Value::Null,
    })
}
