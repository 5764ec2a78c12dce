//! Calls as `--trace` prints them.

use clt_api::{Answer, Api, CType, Function, Role};
use clt_eval::{NoHost, Value};
use clt_opencl::Word;
use clt_value::{POISON, Type};

use crate::{Arg, Content, Inquiry, Reply, status_name, text_of, word_of};

const SHOWN_ENTRIES: usize = 16;
const SHOWN_CHARACTERS: usize = 60;

pub fn entering(api: &Api, function: &Function, arguments: &[Arg]) -> String {
    let query = function.parameters.iter().find_map(|parameter| match parameter.role {
        Role::Answer { name, .. } => Some((name, api.query(&function.name, arguments[name].word as u32)?)),
        _ => None,
    });
    let shown = function.parameters.iter().zip(arguments).enumerate().map(|(index, (parameter, argument))| {
        let value = match query {
            Some((name, query)) if name == index => query.constant.to_string(),
            _ => given(api, &parameter.ty, argument),
        };
        format!("{} = {value}", parameter.name)
    });
    format!("{}({})", function.name, shown.collect::<Vec<_>>().join(", "))
}

pub fn returning(api: &Api, function: &Function, arguments: &[Arg], reply: Reply) -> String {
    let mut parts: Vec<String> = reply.status.map(|status| status_name(api, status)).into_iter().collect();
    if matches!(function.returns, CType::Handle(_) | CType::Pointer { .. }) {
        parts.push(word(api, &function.returns, reply.value));
    }
    let inquiry = Inquiry::of(api, function, arguments);
    for (index, (parameter, argument)) in function.parameters.iter().zip(arguments).enumerate() {
        let CType::Pointer { to, .. } = &parameter.ty else { continue };
        if !argument.is_output() || parameter.role == Role::ErrorCode {
            continue;
        }
        let bytes = argument.contents();
        let answer =
            inquiry.as_ref().filter(|inquiry| inquiry.value == index).and_then(|inquiry| inquiry.answer.as_ref());
        let value = match answer {
            _ if bytes.iter().all(|byte| *byte == POISON) => continue,
            Some(Answer::Text) => quoted(&bytes),
            Some(Answer::One(ty) | Answer::List(ty) | Answer::Array(ty, _)) => stored(api, ty, &bytes),
            _ => stored(api, to, &bytes),
        };
        parts.push(format!("{} = {value}", parameter.name));
    }
    format!("  -> {}", if parts.is_empty() { "returned".to_owned() } else { parts.join(", ") })
}

fn given(api: &Api, ty: &CType, argument: &Arg) -> String {
    let (CType::Pointer { to, .. }, Some(pointee)) = (ty, &argument.pointee) else {
        return word(api, ty, argument.word);
    };
    match &pointee.content {
        Content::Text => quoted(&argument.contents()),
        Content::List(entries) => list(entries.iter().map(|entry| given(api, to, entry))),
        Content::Bytes(Some(element)) if **to == CType::Void => typed(element, &argument.contents()),
        Content::Bytes(_) => stored(api, to, &argument.contents()),
        Content::Output => "&out".to_owned(),
        Content::Memory => format!("{:#x} ({} bytes)", argument.word, pointee.room),
        Content::Nothing => "NULL".to_owned(),
    }
}

/// Data behind a `void *`, as the spec would write it.
fn typed(element: &Type, bytes: &[u8]) -> String {
    let one = |bytes| match (element, Value::decode(element, bytes).describe(&NoHost)) {
        (Type::Scalar(_), number) => format!("{element}({number})"),
        (_, constructed) => constructed,
    };
    if bytes.len() == element.size() { one(bytes) } else { list(bytes.chunks_exact(element.size()).map(one)) }
}

fn stored(api: &Api, ty: &CType, bytes: &[u8]) -> String {
    let one = |entry: &[u8]| match ty {
        CType::Struct(layout) => {
            let fields = layout.fields.iter().filter(|field| field.dimensions.is_empty()).filter_map(|field| {
                let value = word_of(entry.get(field.offset..field.offset + field.element.size())?);
                let spelled = match api.field_type(layout, &field.name) {
                    Some(CType::Number(_, kind)) => api.spell(kind, value.into()),
                    _ => None,
                };
                Some(format!("{} = {}", field.name, spelled.unwrap_or_else(|| value.to_string())))
            });
            format!("{}({})", layout.name, fields.collect::<Vec<_>>().join(", "))
        }
        CType::Void => format!("{:02x}", entry[0]),
        _ => word(api, ty, word_of(entry)),
    };
    if bytes.len() == ty.size() { one(bytes) } else { list(bytes.chunks(ty.size()).map(one)) }
}

fn word(api: &Api, ty: &CType, word: Word) -> String {
    match ty {
        CType::Number(scalar, name) => {
            let spare = 64 - 8 * scalar.size() as u32;
            let value: i128 = match scalar.is_signed_integer() {
                true => ((word << spare) as i64 >> spare).into(),
                false => (word << spare >> spare).into(),
            };
            // A property list holds handles as numbers.
            let is_handle = name.ends_with("_properties") && value > i128::from(u32::MAX);
            api.spell(name, value).unwrap_or_else(|| if is_handle { format!("{value:#x}") } else { value.to_string() })
        }
        _ if word == 0 => "NULL".to_owned(),
        _ => format!("{word:#x}"),
    }
}

fn list(entries: impl ExactSizeIterator<Item = String>) -> String {
    let more = (entries.len() > SHOWN_ENTRIES).then(|| format!("... {} in all", entries.len()));
    format!("[{}]", entries.take(SHOWN_ENTRIES).chain(more).collect::<Vec<_>>().join(", "))
}

fn quoted(bytes: &[u8]) -> String {
    let text = text_of(bytes);
    let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
