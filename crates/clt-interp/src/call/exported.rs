//! `call` steps in an export: arguments and defaults that only the program will know, and the call as C.

use clt_api::{Answer, CType, Callback, Effect, Parameter, Role};
use clt_eval::{Result, Value};
use clt_export::text::INDENT;
use clt_export::{Block, types};
use clt_opencl::Word;
use clt_syntax::ast::Ident;
use clt_value::Type;

use super::defaults::triple;
use super::{Call, output_name};
use crate::driver::{Arg, Content, GUESSED_ROOM, Inquiry, Pointee, Reply, entry_size};
use crate::export::{Draft, Entry, Exporter, Form, Judgement, Named, Symbol, answer_form, answer_symbol, unexportable};
use crate::scope::Scope;
use crate::state::lock;

fn symbolic(draft: &mut Draft, symbol: Symbol) -> Arg {
    Arg { word: draft.stand_in(symbol), ..Arg::UNKNOWN }
}

fn is_symbolic(argument: &Arg) -> bool {
    argument.unknown && argument.word != 0 || argument.entries().is_some_and(|entries| entries.iter().any(is_symbolic))
}

/// Left for clt to supply.
fn is_open(argument: &Arg) -> bool {
    argument.unknown && argument.word == 0
}

impl Scope<'_> {
    /// `None` for other values, and for a symbol that is one entry of the list that is due.
    pub(super) fn symbol_argument(&self, value: &Value, ty: &CType) -> Option<Arg> {
        let symbol = self.symbol_of(value)?;
        let fits = match (&symbol.form, ty.pointee()) {
            (Form::List(Entry::Binary | Entry::Text), Some(to)) => to.pointee().is_some(),
            (Form::List(entry), Some(to)) => {
                *to == CType::Void || to.pointee().is_none() && entry.size() == entry_size(to)
            }
            (Form::Record(_) | Form::Text, Some(to)) => to.pointee().is_none(),
            (form, None) => form.is_whole(),
            _ => false,
        };
        fits.then(|| symbolic(&mut self.exporter().expect("only exports have symbols").draft(), symbol))
    }

    pub(super) fn symbol_for_kernel(&self, value: &Value) -> Option<Arg> {
        let Symbol { code, form } = self.symbol_of(value)?;
        let (code, room) = match &form {
            Form::Integer(Some(scalar)) | Form::Real(Some(scalar)) => {
                (format!("&({}){{{code}}}", form.c_type()), scalar.size())
            }
            Form::Flag => (format!("&(cl_bool){{{code}}}"), size_of::<u32>()),
            Form::Record(ty) => (format!("{code}.data"), ty.size()),
            _ => return None,
        };
        let word = self.exporter()?.draft().stand_in(Symbol::new(code, Form::Pointer));
        Some(Arg { word, pointee: Some(Pointee { room, content: Content::Nothing, block: None }), ..Arg::NULL })
    }

    /// The stand-in for a whole number that only the program will know.
    pub fn symbol_word(&self, value: &Value) -> Option<Word> {
        let symbol = self.symbol_of(value).filter(|symbol| symbol.form.is_whole())?;
        Some(self.exporter()?.draft().stand_in(symbol))
    }
}

impl Call<'_> {
    /// A default that follows from a symbol.
    pub(super) fn symbolic_default(&self, parameter: &Parameter) -> Result<Option<Arg>> {
        let Some(exporter) = self.scope.exporter() else { return Ok(None) };
        let draft = &mut *exporter.draft();
        let symbol = |draft: &Draft, argument: &Arg| draft.places.symbol(argument.word).filter(|_| argument.unknown);
        let size = |draft: &mut Draft, argument: &Arg| match symbol(draft, argument) {
            Some(Symbol { code, form: Form::Text }) => symbolic(draft, Symbol::size(format!("strlen({code})"))),
            Some(Symbol { code, .. }) => symbolic(draft, Symbol::size(format!("{code}.size"))),
            None => argument.size().unwrap_or(0).into(),
        };
        let any_symbolic = || {
            self.arguments.iter().zip(&self.function.parameters).any(|(argument, parameter)| {
                is_symbolic(argument) && !["event_wait_list", "num_events_in_wait_list"].contains(&&*parameter.name)
            })
        };
        Ok(match &parameter.role {
            Role::CountOf(list) => match symbol(draft, &self.arguments[*list]) {
                Some(ref list @ Symbol { form: Form::List(ref entry), .. }) => {
                    Some(symbolic(draft, list.length(entry)))
                }
                _ => None,
            },
            Role::SizeOf(payload) if is_symbolic(&self.arguments[*payload]) => {
                Some(size(draft, &self.arguments[*payload]))
            }
            Role::LengthsOf(list) if is_symbolic(&self.arguments[*list]) => {
                let list = &self.arguments[*list];
                Some(match (list.entries(), symbol(draft, list)) {
                    (Some(entries), _) => {
                        Arg::words(entries.iter().map(|entry| size(draft, entry)).collect::<Vec<_>>())
                    }
                    (None, Some(Symbol { code, form: Form::List(Entry::Binary) })) => {
                        symbolic(draft, Symbol::new(format!("lengths_of({code})"), Form::Pointer))
                    }
                    _ => Arg::NULL,
                })
            }
            role if (matches!(role, Role::Extent { .. } | Role::Region { .. }) || self.reads_into(parameter))
                && any_symbolic() =>
            {
                let what = format!("a default for `{}` that depends on the driver's answers", parameter.name);
                return Err(unexportable(self.span, what));
            }
            _ => None,
        })
    }

    /// The argument for devices that are one stand-in for a whole list.
    pub(super) fn symbolic_list(&self, devices: &[Word]) -> Option<Arg> {
        let symbol = self.scope.exporter()?.draft().places.symbol(*devices.first()?)?;
        matches!(symbol.form, Form::List(_)).then(|| Arg { word: devices[0], ..Arg::UNKNOWN })
    }

    /// The value of an output that is no handle.
    pub(super) fn symbolic_output(&self, index: usize) -> Option<Value> {
        let exporter = self.scope.exporter()?;
        let symbol = exporter.draft().places.symbol(self.arguments[index].word)?;
        Some(self.scope.value_for(exporter, symbol))
    }

    /// Writes the call, and gives what a driver that does as the step expects would.
    pub(super) fn export(&mut self, exporter: &Exporter, binding: Option<&Ident>) -> Result<(Reply, Value)> {
        self.refuse_the_unexportable(binding)?;
        self.note_before();
        let (api, statuses) = (&self.scope.run.case.api, self.accepted.statuses());
        let status = statuses.filter(|statuses| !statuses.contains(&0)).map_or(0, |statuses| statuses[0]);
        let mut call = Named {
            result: binding.map(|name| &*name.name),
            outputs: self.written.iter().map(|written| written.and_then(output_name).map(|name| &*name.name)).collect(),
            ..Named::plain(self.function, &self.arguments)
        };
        self.export_callback(exporter, &mut call)?;
        lock(&self.scope.run.kept).extend(self.arguments.iter().cloned());
        let copies = self.export_padding(&mut exporter.draft(), &mut call);
        let (mut value, mut answer) = (0, Value::Null);
        match Inquiry::of(api, self.function, &self.arguments) {
            Some(inquiry) => answer = self.export_inquiry(exporter, &inquiry, call)?,
            None => value = exporter.draft().call(api, call, Judgement::Among(statuses)),
        }
        copies.into_iter().for_each(|copy| exporter.line(copy));
        if status == 0 {
            self.stand_in_pitches(&mut exporter.draft(), value);
            self.note_unsure(&mut exporter.draft(), value);
        }
        Ok((Reply { value, status: Some(status) }, answer))
    }

    fn refuse_the_unexportable(&self, binding: Option<&Ident>) -> Result<()> {
        let is_written = |index: usize| self.written[index].is_some_and(|argument| output_name(argument).is_none());
        let is_supplied =
            |index: usize| matches!(&self.arguments[index].pointee, Some(it) if matches!(it.content, Content::Output));
        let what = match self.with_role(|role| *role == Role::ErrorCode) {
            Some(code) if is_written(code) && !self.arguments[code].is_null() => {
                "an `errcode_ret` in the spec's memory"
            }
            _ if self.index("ptr").is_some_and(|ptr| is_written(ptr) && is_supplied(ptr)) => {
                "a `ptr` to the driver's answer"
            }
            _ if binding.is_some() && matches!(self.function.returns, CType::Number(..)) && !self.has_status() => {
                "the number that a function returns"
            }
            _ => return Ok(()),
        };
        Err(unexportable(self.span, what))
    }

    fn export_callback(&self, exporter: &Exporter, call: &mut Named) -> Result<()> {
        for (index, parameter) in self.function.parameters.iter().enumerate() {
            let (CType::Callback(kind), Some(name)) = (&parameter.ty, call.outputs[index]) else { continue };
            let mut draft = exporter.draft();
            if draft.body.is_inside(Block::Conditional) {
                return Err(unexportable(self.span_of(index), "a callback in steps that the driver's answers control"));
            }
            let (log, function) = (draft.body.file_name(name), draft.body.file_name(&format!("on_{name}")));
            let (parameters, notes, object) = match kind {
                Callback::Object(kind) => {
                    (format!("{} object", types::spelled(&CType::Handle(kind.clone()))), String::new(), "object")
                }
                Callback::Event => {
                    ("cl_event event, cl_int code".into(), format!("{log}.event_status = code;\n{INDENT}"), "event")
                }
                Callback::ContextError => {
                    ("const char *text, const void *details, size_t size".into(), String::new(), "NULL")
                }
                Callback::SvmFree => (
                    "cl_command_queue owner, cl_uint count, void **pointers".into(),
                    format!(
                        "{log}.pointers = copy_of(pointers, count * sizeof *pointers);\n{INDENT}{log}.pointer_count = count;\n{INDENT}"
                    ),
                    "owner",
                ),
                Callback::NativeKernel => return Err(unexportable(self.span_of(index), "a native kernel")),
            };
            draft.body.declare_in_file(format!(
                "static struct callback_log {log};\n\nstatic void CL_CALLBACK {function}({parameters}, void *user_data) {{\n\
                 {INDENT}{notes}note_call(&{log}, {object}, user_data);\n}}"
            ));
            call.codes[index] = Some(function);
            if let Some(data) = self.with_role(|role| *role == Role::UserData) {
                let code = match self.written[data] {
                    Some(_) => {
                        draft.argument_code(&self.scope.run.case.api, self.function, data, &self.arguments[data])
                    }
                    None => format!("&{log}"),
                };
                draft.body.line(format!("{log}.user_data = {code};"));
                call.codes[data] = Some(format!("{log}.user_data"));
            }
            let word = draft.places.stand_in(Symbol::new(log, Form::Pointer), 0);
            if let Some(Value::Object(object)) = self.scope.bound(name) {
                self.scope.run.change(object, |thing| thing.raw = word);
            }
        }
        Ok(())
    }

    /// Roomier copies of host arrays. Gives the statements that copy them back.
    fn export_padding(&self, draft: &mut Draft, call: &mut Named) -> Vec<String> {
        let copy = |(original, index): &(Arg, usize)| {
            let (array, size) = (draft.code_of(original.word), original.size().unwrap_or(0));
            let room = self.arguments[*index].size().unwrap_or(size);
            let padded = draft.body.variable("void *", "padded", &format!("memcpy(poisoned({room}), {array}, {size})"));
            call.codes[*index] = Some(padded.clone());
            format!("memcpy({array}, {padded}, {size});")
        };
        self.padded.iter().map(copy).collect()
    }

    /// Pitches that no real ones could be mistaken for, so that each row's address is written with the driver's.
    fn stand_in_pitches(&self, draft: &mut Draft, mapping: Word) {
        let image = self
            .named(&["image"])
            .and_then(|image| self.view_of(image))
            .filter(|_| self.function.effect == Effect::Maps);
        let (Some(image), Some([width, rows, _])) = (image, self.named(&["region"]).and_then(triple)) else { return };
        let line = width * image.shape.element.as_ref().map_or(1, Type::size);
        let is_layered = image.image == Some(self.scope.run.constant("CL_MEM_OBJECT_IMAGE1D_ARRAY"));
        let row = 2 * line as Word;
        let [slice, row] =
            [("image_slice_pitch", row * (rows as Word + 1)), ("image_row_pitch", row)].map(|(name, pitch)| {
                let output = self.named(&[name]).filter(|output| output.block().is_some())?;
                clt_opencl::write(output.word, &pitch.to_le_bytes());
                Some((pitch, draft.code_of(output.word)))
            });
        let pitches: Vec<_> = match (image.shape.dimensions.len(), is_layered) {
            (3, _) => [slice, row].into_iter().flatten().collect(),
            (2, true) => slice.into_iter().collect(),
            (2, false) => row.into_iter().collect(),
            _ => Vec::new(),
        };
        let mut least = line.to_string();
        for (_, name) in pitches.iter().rev() {
            draft.body.line(format!("CHECK({name} >= {least} && {name} != UNWRITTEN(size_t));"));
            least = format!("{rows} * {name}");
        }
        draft.places.set_pitches(mapping, pitches);
    }

    /// Notes the objects whose references the walk cannot count from here on.
    fn note_unsure(&self, draft: &mut Draft, returned: Word) {
        if self.accepted.may_fail() {
            let outputs = self
                .arguments
                .iter()
                .filter(|it| matches!(&it.pointee, Some(it) if matches!(it.content, Content::Output)));
            let made = outputs
                .filter(|output| output.size() == Some(size_of::<Word>()))
                .map(|it| crate::driver::word_of(&it.contents()));
            draft.unsure.extend(made.chain([returned]));
        }
        let counts =
            matches!(self.function.effect, Effect::Retains | Effect::Releases | Effect::Unmaps | Effect::FreesSvm);
        let subject = self.named(&["mapped_ptr", "svm_pointer", "ptr"]).or(self.arguments.first()).filter(|_| counts);
        let Some((subject, thing)) = subject.and_then(|subject| Some((subject, self.thing(subject)?))) else { return };
        match thing.handle_type() {
            // It may be any object of its type, under another name.
            Some(kind) if thing.life.is_none() => drop(draft.unsure_types.insert(kind.to_owned())),
            _ if self.accepted.may_fail() => drop(draft.unsure.insert(subject.word)),
            _ => {}
        }
    }

    /// As `Caller::inquire` does it.
    fn export_inquiry(&self, exporter: &Exporter, inquiry: &Inquiry, mut call: Named) -> Result<Value> {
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
        let (succeeded, judging) = ("if (status == CL_SUCCESS)", judgement.statement(api));
        let asks_size = is_open(&arguments[room]);
        if asks_size {
            let needed = counter(&mut draft, "room");
            let mut first = codes.clone();
            (first[room], first[value], first[size]) = ("0".into(), "NULL".into(), format!("&{needed}"));
            let guess = inquiry.fixed_size().unwrap_or(GUESSED_ROOM) / unit;
            draft.body.line(format!("status = {callee}({});", first.join(", ")));
            if !judgement.demands_success() {
                draft.body.line(format!("if (status != CL_SUCCESS)\n{INDENT}{needed} = {guess};"));
            }
            if judgement.allows_success() {
                draft.body.line(format!("{succeeded}\n{INDENT}answer_size({form}, {});", bytes(&needed)));
            }
            draft.body.line(&judging);
            codes[room] = needed;
        }
        let offered = format!("exact_min({}, 1 << 28)", bytes(&format!("({})", codes[room])));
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

        let mut second = vec![format!("status = {callee}({});", codes.join(", "))];
        second.extend(is_supplied.then(|| format!("NOT_OVERRUN({}, {offered});", codes[value])));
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
        second
            .extend(check.filter(|_| judgement.allows_success()).map(|check| format!("{succeeded}\n{INDENT}{check}")));
        second.push(judging);
        match (asks_size && inquiry.fixed_size().is_none(), &reported) {
            (true, Some(count)) => draft.body.nest(
                &format!("if ({} > 0)", codes[room]),
                &second.join("\n"),
                &format!("else\n{INDENT}{count} = 0;"),
            ),
            (true, None) => draft.body.nest(&format!("if ({} > 0)", codes[room]), &second.join("\n"), ""),
            (false, _) => draft.body.line(second.join("\n")),
        }
        drop(draft);
        Ok(match result {
            Some(_) if !judgement.demands_success() => Value::Unknown,
            Some(result) => self.scope.variable_for(exporter, answer_symbol(answer, result), hint),
            None => Value::Null,
        })
    }
}
