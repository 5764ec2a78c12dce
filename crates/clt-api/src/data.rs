//! Reads the files under `data/`. A mistake in one is a bug that every test shows, so it panics.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use crate::constants::{Constants, EXECUTION_STATUS};
use crate::functions::{self, Functions};
use crate::queries::Queries;
use crate::types::Types;
use crate::{Answer, Api, CType, Function, Query, Version};

pub const WELL_FORMED: &str = "the built-in API data is well formed";

const CORE: &str = include_str!("../data/registry/core.txt");
const EXTENSIONS: &str = include_str!("../data/registry/extensions.txt");

/// Where a definition comes from.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// With a function's first version and its slot in the dispatch table.
    Core(Option<(Version, usize)>),
    /// With a function's extension.
    Extension(Option<&'static str>),
    Suite,
}

pub fn built_in() -> Api {
    let (constants, types) = (Constants::default(), Types::new());
    let mut api = Api { constants, types, queries: Queries::default(), functions: Functions::default() };
    add_definitions(&mut api, CORE, Origin::Core(None));
    add_definitions(&mut api, EXTENSIONS, Origin::Extension(None));
    add_definitions(&mut api, include_str!("../data/withdrawn.txt"), Origin::Extension(None));
    let slots: HashMap<&str, &str> = lines(include_str!("../data/slots.txt")).map(first_word).collect();
    for (since, prototype) in prototypes(CORE) {
        let name = prototype.split('(').next().and_then(|head| head.rsplit([' ', '*']).next()).expect(WELL_FORMED);
        let slot = slots.get(name).unwrap_or_else(|| panic!("slots.txt lacks {name}"));
        let origin = Origin::Core(version(since).zip(slot.parse().ok()));
        api.functions.add(prototype, &api.types, origin).expect(WELL_FORMED);
    }
    for (heading, lines) in sections(include_str!("../data/queries.txt")) {
        add_queries(&mut api, heading, lines);
    }
    api
}

/// Read when first needed, since most cases call none.
pub fn extension_functions() -> &'static [Function] {
    static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
        let api = Api::core();
        let read = |(extension, text)| functions::read(text, &api.types, Origin::Extension(Some(extension)));
        prototypes(EXTENSIONS).map(|row| read(row).expect(WELL_FORMED)).collect()
    });
    &FUNCTIONS
}

/// Each after its version or extension.
fn prototypes(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let functions = sections(text).filter_map(|(heading, lines)| Some((heading.strip_prefix("functions ")?, lines)));
    functions.flat_map(|(origin, lines)| lines.map(move |line| (origin, line)))
}

/// The constants, handles and types.
fn add_definitions(api: &mut Api, text: &str, origin: Origin) {
    for (heading, lines) in sections(text) {
        match heading.split_once(' ').unwrap_or((heading, "")) {
            ("constants", ty) => {
                let ty: Option<Arc<str>> = (ty != "other").then(|| ty.into());
                for (name, value) in lines.map(first_word) {
                    let value = api.constants.operand(value).expect(WELL_FORMED);
                    api.constants.add(name, value, ty.clone(), origin).expect(WELL_FORMED);
                }
            }
            ("handles", _) => lines.for_each(|handle| api.types.add_handle(handle, origin).expect(WELL_FORMED)),
            ("types", _) => {
                for (name, definition) in lines.map(first_word) {
                    api.types.add(name, definition, &api.constants, origin).expect(WELL_FORMED);
                }
            }
            _ => {}
        }
    }
}

fn add_queries(api: &mut Api, heading: &str, lines: impl Iterator<Item = &'static str>) {
    let (function, object) = first_word(heading);
    let (object, is_member) = object.strip_suffix(" call-only").map_or((object, true), |object| (object, false));
    let (function, object): (Arc<str>, Arc<str>) = (function.into(), object.into());
    for (since, rest) in lines.map(first_word) {
        let (name, answer) = first_word(rest);
        let constant = api.constants.get(name).expect(WELL_FORMED);
        let query = Query {
            constant: constant.name.clone(),
            value: constant.value.try_into().expect(WELL_FORMED),
            function: function.clone(),
            object: object.clone(),
            member: Arc::default(),
            answer: match answer {
                EXECUTION_STATUS => Answer::One(CType::execution_status()),
                _ => api.types.answer(answer, &api.constants).expect(WELL_FORMED),
            },
            since: version(since),
        };
        api.queries.add_built_in(query, is_member);
    }
}

pub fn errors(function: &str) -> &'static [&'static str] {
    static ERRORS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let rows = lines(include_str!("../data/errors.txt")).map(first_word);
        rows.map(|(function, errors)| (function, errors.split(' ').collect())).collect()
    });
    ERRORS.get(function).map_or(&[], Vec::as_slice)
}

/// Every `khr` and `ext` extension.
pub fn extension_names() -> impl Iterator<Item = &'static str> {
    sections(EXTENSIONS).filter(|(heading, _)| *heading == "extensions").take(1).flat_map(|(_, names)| names)
}

/// Those, and every `__opencl_c_` feature macro.
pub fn capability_names() -> impl Iterator<Item = &'static str> {
    extension_names().chain(lines(include_str!("../data/features.txt")))
}

pub fn is_known_capability(name: &str) -> bool {
    capability_names().any(|known| known == name)
}

/// The built-in functions of core OpenCL C, each after the name of its group.
pub fn builtins() -> impl Iterator<Item = (&'static str, &'static str)> {
    sections(include_str!("../data/builtins.txt"))
        .flat_map(|(group, lines)| lines.flat_map(str::split_whitespace).map(move |name| (group, name)))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Each `[heading]` with its lines.
pub fn sections(text: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    text.split("\n[").skip(1).map(|section| {
        let (heading, body) = section.split_once(']').expect(WELL_FORMED);
        (heading, lines(body))
    })
}

pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').expect(WELL_FORMED)
}

fn version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version(major.parse().ok()?, minor.parse().ok()?))
}
