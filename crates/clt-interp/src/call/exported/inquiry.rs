//! Queries and listings, with the checks on their answers.

use clt_api::{Answer, CType};
use clt_eval::{Result, Value};
use clt_export::text::INDENT;
use clt_export::types;

use super::symbols::is_symbolic;
use crate::call::Call;
use crate::driver::{Arg, GUESSED_ROOM, Inquiry};
use crate::export::{Draft, Entry, Exporter, Form, Judgement, Named, Symbol, answer_form, answer_symbol, unexportable};

/// Left for clt to supply.
fn is_open(argument: &Arg) -> bool {
    argument.unknown && argument.word == 0
}

impl Call<'_> {
    /// As `Caller::inquire` does it.
    pub(super) fn export_inquiry(&self, exporter: &Exporter, inquiry: &Inquiry, mut call: Named) -> Result<Value> {
        let (&Inquiry { value, room, size, unit, .. }, api) = (inquiry, &self.scope.run.case.api);
        let (judgement, arguments) = (Judgement::Among(self.accepted.statuses()), &self.arguments);
        let (answer, hint) = (inquiry.answer.as_ref(), call.result.or(call.outputs[value]).unwrap_or("answer"));
        let form = answer_form(answer);
        let is_plain =
            [value, room, size].iter().all(|index| is_open(&arguments[*index])) && judgement.demands_success();
        let mut draft = exporter.draft();
        if answer == Some(&Answer::Binaries) && is_open(&arguments[value]) && judgement.allows_success() {
            let binaries =
                Symbol::new(format!("binaries_of({})", draft.code_of(arguments[0].word)), Form::List(Entry::Binary));
            drop(draft);
            return is_plain
                .then(|| self.scope.variable_for(exporter, binaries, hint))
                .ok_or_else(|| unexportable(self.span, "CL_PROGRAM_BINARIES with sizes of the spec's own"));
        }
        let callee = draft.callee(self.function);
        [value, room, size]
            .into_iter()
            .filter(|index| is_open(&arguments[*index]))
            .for_each(|index| call.codes[index] = Some(String::new()));
        draft.declare_outputs(&mut call);
        draft.fill_arguments(api, self.function, arguments, &mut call.codes);
        let mut codes: Vec<String> = call.codes.into_iter().flatten().collect();
        if is_plain && unit == 1 && [room, value, size] == [3, 2, 1].map(|back| codes.len() - back) {
            let asked = format!("ASK({form}, {callee}, {})", codes[..room].join(", "));
            drop(draft);
            return Ok(self.scope.variable_for(exporter, answer_symbol(answer, asked), hint));
        }

        let count_type = types::spelled(self.function.parameters[size].ty.pointee().unwrap_or(&CType::Void));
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
            Some(result) => self.scope.variable_for(exporter, answer_symbol(answer, result), hint),
            None => Value::Null,
        })
    }
}
