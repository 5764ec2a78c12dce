//! A suite's `[api]`.

use std::collections::HashMap;
use std::sync::Arc;

use clt_syntax::{Diagnostic, Span};

use crate::constants::STATUS;
use crate::data::Origin;
use crate::limits::{MAX_ENTRIES, MAX_ENTRY_LENGTH};
use crate::mistake::{Mistake, Result};
use crate::{Api, CType, Function, Query, Role, grammar};

/// A key or a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpannedText {
    pub text: String,
    /// Without any quotes, so that a caret can point into the text.
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QueryDeclaration {
    pub name: SpannedText,
    pub value: SpannedText,
    pub object: SpannedText,
    pub ty: SpannedText,
    pub function: Option<SpannedText>,
}

/// The pairs are names with their definitions, in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Additions {
    pub constants: Vec<(SpannedText, SpannedText)>,
    pub types: Vec<(SpannedText, SpannedText)>,
    /// Each with the function that releases it, or with no text.
    pub handles: Vec<(SpannedText, SpannedText)>,
    pub queries: Vec<QueryDeclaration>,
    pub functions: Vec<SpannedText>,
}

/// The words for `object`, and their getters.
const OBJECTS: [(&str, &str); 14] = [
    ("platform", "clGetPlatformInfo"),
    ("device", "clGetDeviceInfo"),
    ("context", "clGetContextInfo"),
    ("queue", "clGetCommandQueueInfo"),
    ("command_queue", "clGetCommandQueueInfo"),
    ("mem", "clGetMemObjectInfo"),
    ("memory", "clGetMemObjectInfo"),
    ("buffer", "clGetMemObjectInfo"),
    ("image", "clGetImageInfo"),
    ("pipe", "clGetPipeInfo"),
    ("sampler", "clGetSamplerInfo"),
    ("program", "clGetProgramInfo"),
    ("kernel", "clGetKernelInfo"),
    ("event", "clGetEventInfo"),
];

/// The object of a getter such as `clGetMemAllocInfoINTEL`, which asks about an address.
const POINTER: &str = "pointer";

/// Khronos gives vendors the bits of `cl_mem_flags` from this one up.
const FIRST_VENDOR_MEMORY_FLAG: i128 = 1 << 13;

impl Additions {
    pub(crate) fn apply(&self, mut api: Api) -> std::result::Result<Api, Vec<Diagnostic>> {
        self.check_limits().map_err(|mistake| vec![mistake])?;
        let mut mistakes = each_pair(by_dependency(&self.constants), |name, value| add_constant(&mut api, name, value));
        mistakes.extend(each_pair(&self.handles, |name, _| api.types.add_handle(grammar::name(name)?, Origin::Suite)));
        mistakes.extend(each_pair(by_dependency(&self.types), |name, definition| {
            api.types.add(grammar::name(name)?, definition, &api.constants, Origin::Suite)
        }));
        let mut broken = Vec::new();
        for function in &self.functions {
            if let Err(mistake) = api.functions.add(&function.text, &api.types, Origin::Suite) {
                mistakes.push(locate(mistake, &[function]));
                broken.push(&*function.text);
            }
        }
        // What names a function with a mistake would only repeat that mistake.
        let is_broken = |name: &str| broken.iter().any(|text| text.contains(name));
        mistakes.extend(each_pair(&self.handles, |name, release| match release {
            "" => {
                api.functions.forgo_built_in_release(name);
                Ok(())
            }
            _ if is_broken(release) => Ok(()),
            _ => api.functions.set_release(name, release),
        }));
        for query in self.queries.iter().filter(|query| !query.function.as_ref().is_some_and(|f| is_broken(&f.text))) {
            mistakes.extend(add_query(&mut api, query).err().map(|mistake| locate(mistake, &query.entries())));
        }
        mistakes.sort_by_key(Diagnostic::span);
        if mistakes.is_empty() { Ok(api) } else { Err(mistakes) }
    }

    fn check_limits(&self) -> std::result::Result<(), Diagnostic> {
        let pairs = [&self.constants, &self.types, &self.handles];
        let extra = pairs.iter().find_map(|table| table.get(MAX_ENTRIES)).map(|(name, _)| name);
        let extra =
            extra.or(self.functions.get(MAX_ENTRIES)).or(self.queries.get(MAX_ENTRIES).map(|query| &query.name));
        if let Some(entry) = extra {
            let title = format!("more than {MAX_ENTRIES} entries in one table of `[api]`");
            return Err(Diagnostic::error(entry.span, title).help("keep those that the specs use, or split the suite"));
        }
        let entries = pairs.into_iter().flatten().flat_map(|(name, value)| [name, value]);
        let mut entries = entries.chain(&self.functions).chain(self.queries.iter().flat_map(QueryDeclaration::entries));
        match entries.find(|entry| entry.text.len() > MAX_ENTRY_LENGTH) {
            Some(entry) => Err(Diagnostic::error(entry.span, format!("longer than {MAX_ENTRY_LENGTH} bytes"))
                .help("give each prototype or type an entry of its own")),
            None => Ok(()),
        }
    }
}

impl QueryDeclaration {
    fn entries(&self) -> Vec<&SpannedText> {
        [&self.name, &self.value, &self.object, &self.ty].into_iter().chain(&self.function).collect()
    }
}

fn each_pair<'a>(
    pairs: impl IntoIterator<Item = &'a (SpannedText, SpannedText)>,
    mut add: impl FnMut(&'a str, &'a str) -> Result<'a, ()>,
) -> Vec<Diagnostic> {
    let mistake = |(name, value): &'a (SpannedText, SpannedText)| {
        Some(locate(add(&name.text, &value.text).err()?, &[name, value]))
    };
    pairs.into_iter().filter_map(mistake).collect()
}

/// Puts each definition after those that it names, since a TOML table has no order. A cycle stays as it is.
fn by_dependency(pairs: &[(SpannedText, SpannedText)]) -> Vec<&(SpannedText, SpannedText)> {
    let mut unvisited: HashMap<&str, _> = pairs.iter().map(|pair| (&*pair.0.text, pair)).collect();
    let mut ordered = Vec::new();
    // An entry comes off the stack twice: to push what it needs, and then to take its place.
    let mut stack: Vec<_> = pairs.iter().rev().map(|pair| (pair, false)).collect();
    while let Some((pair, is_ready)) = stack.pop() {
        if is_ready {
            ordered.push(pair);
        } else if unvisited.remove(&*pair.0.text).is_some() {
            stack.push((pair, true));
            let words = pair.1.text.split(|letter| !grammar::is_word(letter));
            stack.extend(words.filter_map(|word| Some((*unvisited.get(word)?, false))));
        }
    }
    ordered
}

/// Points at the part of one of `entries` that is at fault, or at all of it where escapes have moved the text.
fn locate(mistake: Mistake, entries: &[&SpannedText]) -> Diagnostic {
    let within = |entry: &&SpannedText| {
        let SpannedText { text, span } = entry;
        let offset = mistake.at.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|&at| at <= text.len())?;
        let start = span.start + offset as u32;
        let is_verbatim = span.end.saturating_sub(span.start) as usize == text.len();
        Some(if is_verbatim { Span { start, end: start + mistake.at.len() as u32, ..*span } } else { *span })
    };
    let span = entries.iter().find_map(within).unwrap_or(entries[0].span);
    Diagnostic::error(span, mistake.title).help(mistake.help)
}

fn add_constant<'a>(api: &mut Api, name: &'a str, value: &'a str) -> Result<'a, ()> {
    let (name, value) = (grammar::name(name)?, api.constants.evaluate(value)?);
    let is_memory_flag = name.starts_with("CL_MEM_") && value >= FIRST_VENDOR_MEMORY_FLAG && value.count_ones() == 1;
    let ty = if value < 0 { Some(STATUS) } else { is_memory_flag.then_some("cl_mem_flags") };
    api.constants.add(name, value, ty.map(Arc::from), Origin::Suite)
}

fn add_query<'a>(api: &mut Api, entry: &'a QueryDeclaration) -> Result<'a, ()> {
    let name = grammar::name(&entry.name.text)?;
    let value = u32::try_from(api.constants.evaluate(&entry.value.text)?).map_err(|_| {
        Mistake::new(&entry.value.text, "a query's value must fit in a `cl_uint`", "compare it with the header")
    })?;
    let getter = getter(api, entry)?;
    let answer = api.types.answer(&entry.ty.text, &api.constants)?;
    if let Some(core) =
        api.query(&getter.name, value).filter(|old| old.since.is_some() && old.answer.to_string() != answer.to_string())
    {
        let title = format!("this is the value of `{}`, whose type is `{}`", core.constant, core.answer);
        return Err(Mistake::new(&entry.value.text, title, "remove this query, or correct its value"));
    }
    let is_member = getter.needs_only_object();
    let name_type = query_name(getter).map(|ty| ty.to_string().into());
    let query = Query {
        constant: name.into(),
        value,
        function: getter.name.clone(),
        object: getter.parameters[0].ty.to_string().into(),
        member: Arc::default(),
        answer,
        since: None,
    };
    api.constants.add(name, value.into(), name_type, Origin::Suite)?;
    api.queries.add_declared(query, is_member);
    Ok(())
}

/// The type of a getter's `param_name`; `None` for other functions.
fn query_name(function: &Function) -> Option<&CType> {
    function.parameters.iter().find_map(|parameter| match parameter.role {
        Role::Answer { name, .. } => Some(&function.parameters[name].ty),
        _ => None,
    })
}

fn getter<'api, 'a>(api: &'api Api, entry: &'a QueryDeclaration) -> Result<'a, &'api Function> {
    let object = &*entry.object.text;
    let usual = OBJECTS.iter().find(|(word, _)| *word == object).and_then(|(_, getter)| api.function(getter));
    let handle = usual.map_or(api.types.get(object), |getter| Some(&getter.parameters[0].ty)).and_then(CType::handle);
    if handle.is_none() && object != POINTER {
        let handles = api.types.iter().filter(|(_, ty)| ty.handle().is_some()).map(|(name, _)| name);
        let known = OBJECTS.iter().map(|(word, _)| *word).chain(handles);
        let remedy = "write `device`, `platform`, `kernel` or the like, `pointer`, or one of `handles`";
        return Err(Mistake::unknown("object", object, known, remedy));
    }
    let asks_about_object = |getter: &Function| match handle {
        Some(_) => getter.parameters[0].ty.handle() == handle,
        None => getter.parameters.iter().any(|parameter| matches!(parameter.role, Role::Memory { .. })),
    };
    let Some(SpannedText { text: name, .. }) = &entry.function else {
        let mut getters = api.functions().filter(|getter| query_name(getter).is_some() && asks_about_object(getter));
        return usual.or_else(|| getters.next()).ok_or_else(|| {
            Mistake::new(
                object,
                format!("no function answers queries about `{object}`"),
                "add its getter to `functions`",
            )
        });
    };
    let getter = api.function(name).ok_or_else(|| api.functions.unknown(name))?;
    if query_name(getter).is_none() {
        let help = "a getter has `param_name`, and ends in `param_value_size`, `param_value`, `param_value_size_ret`";
        return Err(Mistake::new(name, format!("`{name}` does not answer queries"), help));
    }
    if !asks_about_object(getter) {
        let help = format!("its first parameter is a `{}`", getter.parameters[0].ty);
        return Err(Mistake::new(object, format!("`{name}` does not ask about `{object}`"), help));
    }
    Ok(getter)
}
