//! Reads the files under `data/`. A mistake in one is a bug that every test shows, so it panics.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use crate::api::needs_only_object;
use crate::constants::EXECUTION_STATUS;
use crate::{Answer, Api, CType, Query, Version};

const WELL_FORMED: &str = "the built-in API data is well formed";

pub fn core() -> Api {
    let mut api = Api::empty();
    for (ty, lines) in sections(include_str!("../data/constants.txt")) {
        let ty: Option<Arc<str>> = (ty != "other").then(|| ty.into());
        for (name, value) in lines.map(first_word) {
            let value = api.constants.operand(value).expect(WELL_FORMED);
            api.constants.add(name, value, ty.clone()).expect(WELL_FORMED);
        }
    }
    for handle in lines(include_str!("../data/handles.txt")) {
        api.types.add_handle(handle).expect(WELL_FORMED);
    }
    for (name, definition) in lines(include_str!("../data/types.txt")).map(first_word) {
        api.types.add(name, definition, &api.constants).expect(WELL_FORMED);
    }
    for (since, rest) in lines(include_str!("../data/functions.txt")).map(first_word) {
        let (slot, prototype) = first_word(rest);
        api.add_function(prototype, version(since).zip(slot.parse().ok())).expect(WELL_FORMED);
    }
    for (heading, lines) in sections(include_str!("../data/queries.txt")) {
        add_queries(&mut api, heading, lines);
    }
    api
}

fn add_queries(api: &mut Api, heading: &str, lines: impl Iterator<Item = &'static str>) {
    let (function, object) = first_word(heading);
    let (function, object): (Arc<str>, Arc<str>) = (function.into(), object.into());
    // An extension's getter, which a suite has yet to declare, is about the extension's own object or needs more.
    let is_member = api.function(&function).map_or(object.ends_with("_khr"), needs_only_object);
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
        api.queries.add(query, is_member);
    }
}

pub fn errors(function: &str) -> &'static [&'static str] {
    static ERRORS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let rows = lines(include_str!("../data/errors.txt")).map(first_word);
        rows.map(|(function, errors)| (function, errors.split(' ').collect())).collect()
    });
    ERRORS.get(function).map_or(&[], Vec::as_slice)
}

/// Every `cl_khr_` extension and `__opencl_c_` feature macro.
pub fn capability_names() -> impl Iterator<Item = &'static str> {
    lines(include_str!("../data/capabilities.txt"))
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
fn sections(text: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    text.split("\n[").skip(1).map(|section| {
        let (heading, body) = section.split_once(']').expect(WELL_FORMED);
        (heading, lines(body))
    })
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').expect(WELL_FORMED)
}

fn version(text: &str) -> Option<Version> {
    let (major, minor) = text.split_once('.')?;
    Some(Version(major.parse().ok()?, minor.parse().ok()?))
}
