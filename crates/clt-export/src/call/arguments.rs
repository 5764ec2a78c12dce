//! The arguments of a call, as C.

use clt_api::{Api, CType, Function, Role};
use clt_driver::{Arg, Content, Word, word_of};
use clt_value::{Scalar, StructType, Type};

use crate::c::text::{identifiers, string, string_lines};
use crate::c::{Addresses, types};
use crate::draft::Draft;
use crate::symbol::{Form, Item, Symbol};

const BYTE: Type = Type::Scalar(Scalar::UChar);
/// A longer text gets a variable.
const INLINE_TEXT: usize = 60;

/// Where an argument goes.
#[derive(Clone, Copy)]
struct Slot<'a> {
    api: &'a Api,
    function: &'a Function,
    name: &'a str,
    ty: &'a CType,
    /// The driver may use the memory after the call.
    lasts: bool,
}

impl Slot<'_> {
    /// A vendor's function is declared with plain types.
    fn c_type(&self) -> String {
        if self.function.since.is_some() { self.ty.to_string() } else { types::spelled(self.ty) }
    }
}

/// Writes the arguments of one call.
pub struct Arguments<'a> {
    pub draft: &'a mut Draft,
    pub api: &'a Api,
    pub function: &'a Function,
}

impl Arguments<'_> {
    /// Each argument that has no code yet.
    pub fn fill(&mut self, arguments: &[Arg], codes: &mut [Option<String>]) {
        let function = self.function;
        for (index, (parameter, argument)) in function.parameters.iter().zip(arguments).enumerate() {
            self.note_source(&parameter.name, argument);
            if codes[index].is_some() {
                continue;
            }
            let lengths = function.parameters.iter().position(|other| other.role == Role::LengthsOf(index));
            codes[index] = Some(match lengths.filter(|lengths| are_lengths(&arguments[*lengths], argument)) {
                // So that a reader can edit the source.
                Some(lengths) => {
                    let texts: Vec<_> = argument.entries().into_iter().flatten().map(|text| self.text(text)).collect();
                    let measured: Vec<_> = texts.iter().map(|text| format!("strlen({text})")).collect();
                    codes[lengths] = Some(format!("(size_t[]){{{}}}", measured.join(", ")));
                    format!("(const char *[]){{{}}}", texts.join(", "))
                }
                None => self.code(index, argument),
            });
        }
        if let (Some(size), Some(value)) = (function.position("arg_size"), function.position("arg_value"))
            && let Some(handle) = codes[value].as_deref().and_then(|code| code.strip_prefix('&'))
            && arguments[value].entries().is_some()
            && arguments[size].number() == arguments[value].size()
        {
            codes[size] = Some(format!("sizeof {handle}"));
        }
    }

    pub fn code(&mut self, index: usize, argument: &Arg) -> String {
        let (api, function) = (self.api, self.function);
        let parameter = &function.parameters[index];
        let lasts = matches!(parameter.role, Role::Memory { .. } | Role::UserData);
        self.argument(Slot { api, function, name: &parameter.name, ty: &parameter.ty, lasts }, argument)
    }

    fn note_source(&mut self, parameter: &str, argument: &Arg) {
        match (parameter, text_in(argument)) {
            ("options", Some(options)) => self.draft.headers.options.push(String::from_utf8_lossy(&options).into()),
            ("strings", _) => {
                self.draft.headers.sources.extend(argument.entries().into_iter().flatten().filter_map(text_in))
            }
            _ => {}
        }
    }

    fn text(&mut self, argument: &Arg) -> String {
        let text = text_in(argument).unwrap_or_default();
        if text.len() <= INLINE_TEXT && !text.contains(&b'\n') && !text.contains(&b'{') {
            return string(text);
        }
        let name = self.draft.body.name(if text.starts_with(b"-") { "options" } else { "source" });
        self.draft.body.line(format!("const char *{name} ={};", string_lines(&text)));
        name
    }

    fn argument(&mut self, slot: Slot, argument: &Arg) -> String {
        let is_number = matches!(slot.ty, CType::Number(..)) && argument.object.is_none() && slot.name != "properties";
        if let Some(symbol) = self.draft.places.symbol(argument.word)
            && (!is_number || self.draft.places.is_stand_in(argument.word))
        {
            return converted(&symbol, slot);
        }
        let (CType::Pointer { to, constant }, Some(pointee)) = (slot.ty, &argument.pointee) else {
            return word(slot, argument.word);
        };
        let cast = |code: String| if **to == CType::Void { code } else { format!("(void *){code}") };
        match &pointee.content {
            _ if argument.word == 0 => "NULL".to_owned(),
            Content::Nothing => "NULL".to_owned(),
            Content::Memory => self.draft.places.in_lent(argument.word),
            Content::Output => format!("poisoned({})", pointee.room),
            Content::Text if slot.lasts || !constant => format!("copy_of({}, {})", self.text(argument), pointee.room),
            Content::Text if **to == CType::Char => self.text(argument),
            Content::Text => cast(self.text(argument)),
            Content::List(entries) => self.list(Slot { ty: to, ..slot }, entries),
            Content::Bytes(element) => {
                let (bytes, element) = (argument.contents(), element.as_ref().unwrap_or(&BYTE));
                let element = if bytes.len().is_multiple_of(element.size()) { element } else { &BYTE };
                let addresses = self.draft.places.addresses_in(element, &bytes);
                match element {
                    Type::Struct(layout) if types::header_has_struct(&layout.name) && layout.size == bytes.len() => {
                        c_struct(slot.api, layout, &bytes, &addresses)
                    }
                    _ if slot.lasts || !constant || !addresses.is_empty() => {
                        self.draft.body.own_copy(slot.name, element, &bytes, &addresses)
                    }
                    _ => cast(self.draft.body.value(slot.name, element, &bytes)),
                }
            }
        }
    }

    /// `slot` is that of an entry.
    fn list(&mut self, slot: Slot, entries: &[Arg]) -> String {
        if let [only] = entries
            && let Some(Symbol { code, form: form @ Form::Handle(_), .. }) = self.draft.places.symbol(only.word)
            && (*slot.ty == CType::Void || form.c_type() == slot.c_type())
            && identifiers(&code).next() == Some(&code)
            && !slot.lasts
        {
            return format!("&{code}");
        }
        let any = CType::Pointer { to: Box::new(CType::Void), constant: false };
        let slot = Slot { ty: if *slot.ty == CType::Void { &any } else { slot.ty }, ..slot };
        let is_key = |index: usize| slot.name != "properties" || index.is_multiple_of(2);
        let entry = |(index, entry): (usize, &Arg)| match slot.ty {
            CType::Number(scalar, _) if !is_key(index) && self.draft.places.find(entry.word).is_none() => {
                types::integer(types::value_of(*scalar, entry.word))
            }
            _ => self.argument(slot, entry),
        };
        let codes: Vec<String> = entries.iter().enumerate().map(entry).collect();
        let list = format!("({}[]){{{}}}", slot.c_type(), if codes.is_empty() { "0".into() } else { codes.join(", ") });
        match slot.lasts {
            true => format!("copy_of({list}, {})", entries.len() * slot.ty.size()),
            false => list,
        }
    }
}

fn text_in(argument: &Arg) -> Option<Vec<u8>> {
    let is_text = matches!(argument.pointee.as_ref()?.content, Content::Text);
    is_text.then(|| argument.contents()[..argument.size().unwrap_or(0)].to_vec())
}

/// Whether each length is just what `strlen` gives.
fn are_lengths(lengths: &Arg, texts: &Arg) -> bool {
    let is_length = |(length, text): (&Arg, &Arg)| {
        text_in(text).is_some_and(|text| !text.contains(&0) && length.number() == Some(text.len()))
    };
    matches!((lengths.entries(), texts.entries()), (Some(lengths), Some(texts))
        if lengths.len() == texts.len() && !texts.is_empty() && lengths.iter().zip(texts).all(is_length))
}

fn converted(symbol: &Symbol, slot: Slot) -> String {
    let (code, ty) = (&symbol.code, slot.c_type());
    match (&symbol.form, slot.ty) {
        (Form::List(Item::Binary), _) => format!("pointers_of({code})"),
        (Form::List(_) | Form::Record(_), _) => format!("(void *){code}.data"),
        (Form::Text, _) if ty != "const char *" => format!("(void *){code}"),
        (Form::Handle(_) | Form::Pointer, CType::Number(..)) => format!("({ty}){code}"),
        (form @ Form::Handle(_), _) if form.c_type() != ty && !ty.ends_with("void *") => format!("({ty}){code}"),
        (form, CType::Handle(_) | CType::Pointer { .. }) if form.is_whole() => format!("({ty})(size_t){code}"),
        _ => symbol.bare().to_owned(),
    }
}

fn word(slot: Slot, word: Word) -> String {
    match slot.ty {
        CType::Number(scalar, _) if scalar.is_real() => types::literal(*scalar, word).unwrap_or_else(|| "NAN".into()),
        CType::Number(scalar, name) => {
            let value = types::value_of(*scalar, word);
            let spelled = slot
                .api
                .spell(name, value)
                .filter(|_| value != 0 || ["cl_bool", "execution_status"].contains(&&**name));
            spelled.unwrap_or_else(|| types::integer(value))
        }
        CType::Char => (word as i8).to_string(),
        _ if word == 0 => "NULL".to_owned(),
        _ => format!("({}){word:#x}", slot.c_type()),
    }
}

/// Fields that are zero are left out.
fn c_struct(api: &Api, layout: &StructType, bytes: &[u8], addresses: &Addresses) -> String {
    let mut fields = Vec::new();
    for (index, field) in layout.fields.iter().enumerate() {
        let value = word_of(&bytes[field.offset..][..field.element.size()]);
        if value == 0 || layout.fields[..index].iter().any(|earlier| earlier.offset == field.offset) {
            continue;
        }
        let named = match api.field_type(layout, &field.name) {
            Some(CType::Number(_, ty)) => api.spell(ty, value.into()),
            _ => None,
        };
        let address = addresses.iter().find(|(offset, _)| *offset == field.offset).map(|(_, code)| code.clone());
        let cast = if field.element == Type::Scalar(Scalar::Pointer) { "(void *)" } else { "" };
        let code = named.or(address).unwrap_or_else(|| types::integer(value.into()));
        fields.push(format!(".{} = {cast}{code}", field.name));
    }
    format!("&({}){{{}}}", layout.name, if fields.is_empty() { "0".to_owned() } else { fields.join(", ") })
}
