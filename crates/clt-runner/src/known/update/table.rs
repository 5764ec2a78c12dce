//! One `[[known]]` table of a TOML file, read and edited so that its comments stay.

use std::collections::HashSet;

use toml_edit::{Array, Item, Table, Value, value};

use crate::Renames;
use crate::known::{Entry, Statuses};

pub fn new(statuses: &Statuses, reason: &str, patterns: &[&str], symptoms: &[String]) -> Table {
    let mut table = Table::new();
    edit(&mut table, "cases", &HashSet::new(), patterns);
    set_statuses(&mut table, statuses);
    table["reason"] = value(reason);
    set_symptoms(&mut table, symptoms);
    table
}

/// The value of a key that takes one text or a list.
pub fn texts<'a>(table: &'a Table, key: &str) -> Vec<&'a str> {
    match table.get(key).and_then(Item::as_value) {
        Some(Value::Array(items)) => items.iter().filter_map(Value::as_str).collect(),
        other => other.and_then(Value::as_str).into_iter().collect(),
    }
}

pub fn entry(table: &Table) -> Option<Entry> {
    let text = |key| table.get(key).and_then(Item::as_str).unwrap_or_default();
    let symptoms = texts(table, "symptom").into_iter().map(str::to_owned).collect();
    let statuses = Statuses::new(texts(table, "status").into_iter().filter_map(|it| it.parse().ok()).collect())?;
    Some(Entry { statuses, reason: text("reason").into(), symptoms })
}

/// Gives a key another value, and keeps the comment beside it.
fn set(table: &mut Table, key: &str, mut new: Value) {
    if let Some(old) = table.get(key).and_then(Item::as_value) {
        new.decor_mut().clone_from(old.decor());
    }
    table[key] = Item::Value(new);
}

pub fn set_statuses(table: &mut Table, statuses: &Statuses) {
    let several = Array::from_iter(statuses.several().into_iter().map(|status| status.name()));
    set(table, "status", if several.is_empty() { statuses.summary().name().into() } else { several.into() });
}

/// Gives each former id among its cases today's, in its place. Returns those pairs.
pub fn rename_cases(table: &mut Table, renames: &Renames) -> Vec<(String, String)> {
    let cases: Vec<_> = match table.get_mut("cases").and_then(Item::as_value_mut) {
        Some(Value::Array(items)) => items.iter_mut().collect(),
        other => other.into_iter().collect(),
    };
    let rename = |case: &mut Value| {
        let former = case.as_str().filter(|id| renames.today(id) != *id)?.to_owned();
        let (today, decor) = (renames.today(&former).to_owned(), case.decor().clone());
        *case = Value::from(&today);
        *case.decor_mut() = decor;
        Some((former, today))
    };
    cases.into_iter().filter_map(rename).collect()
}

pub fn set_symptoms(table: &mut Table, symptoms: &[String]) {
    let old: Vec<_> = texts(table, "symptom").into_iter().map(str::to_owned).collect();
    if let ([only], false) = (symptoms, table.get("symptom").is_some_and(Item::is_array)) {
        return set(table, "symptom", only.into());
    }
    let removed = old.iter().filter(|it| !symptoms.contains(it)).map(String::as_str).collect();
    let added: Vec<_> = symptoms.iter().filter(|it| !old.contains(it)).map(String::as_str).collect();
    edit(table, "symptom", &removed, &added);
}

/// Takes texts out of the list under `key`, and puts others at its end.
pub fn edit(table: &mut Table, key: &str, removed: &HashSet<&str>, added: &[&str]) {
    if removed.is_empty() && added.is_empty() {
        return;
    }
    if !table.get(key).is_some_and(Item::is_array) {
        set(table, key, Array::from_iter(texts(table, key)).into());
    }
    let Some(list) = table[key].as_array_mut() else { return };
    remove_keeping_comments(list, removed);
    let on_own_lines = list.len() + added.len() > 1 && !added.is_empty();
    for item in list.iter_mut().filter(|item| on_own_lines && !before(item).contains('\n')) {
        item.decor_mut().set_prefix("\n  ");
    }
    // A comment on the last line stays on that line.
    let trailing = list.trailing().as_str().unwrap_or_default().to_owned();
    let mut comments = trailing.rsplit_once('\n').map_or("", |(comments, _)| comments);
    for text in added {
        let is_alone = !on_own_lines && !trailing.contains('\n');
        let prefix = if is_alone { String::new() } else { format!("{}\n  ", std::mem::take(&mut comments)) };
        list.push_formatted(Value::from(*text).decorated(prefix, ""));
    }
    if on_own_lines || (!added.is_empty() && trailing.contains('\n')) {
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}

fn before(item: &Value) -> &str {
    item.decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default()
}

/// The text before an element holds the comment on the previous line, which must not leave with it.
fn remove_keeping_comments(list: &mut Array, removed: &HashSet<&str>) {
    let join = |gone: String, next: &str| match (gone.rsplit_once('\n'), next.split_once('\n')) {
        (Some((comments, _)), Some((_, rest))) => format!("{comments}\n{rest}"),
        (None, Some(_)) => next.to_owned(),
        (_, None) => gone,
    };
    let is_removed = |item: &Value| item.as_str().is_some_and(|text| removed.contains(text));
    let mut left_over = None;
    for item in list.iter_mut() {
        match (left_over.take().map(|gone| join(gone, before(item))), is_removed(item)) {
            (joined, true) => left_over = joined.or_else(|| Some(before(item).to_owned())),
            (Some(joined), false) => item.decor_mut().set_prefix(joined),
            (None, false) => {}
        }
    }
    list.retain(|item| !is_removed(item));
    if let Some(gone) = left_over {
        let trailing = join(gone, list.trailing().as_str().unwrap_or_default());
        list.set_trailing(trailing.trim_end_matches(' '));
    }
}
