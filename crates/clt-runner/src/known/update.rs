//! Rewrites a file of known results from a run, keeping its comments and reasons.

use std::collections::{BTreeMap, HashMap};

use clt_outcome::{DeviceInfo, Status};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TomlError, Value, value};

use super::{Entry, Patterns};

/// What a run gave for one case that really ran: see [`crate::is_observation`].
pub struct Observed {
    pub status: Status,
    pub message: String,
    /// Whether this file is the one to record it, if it is a failure that no entry here names.
    pub may_add: bool,
}

impl Observed {
    /// For a file that covers several devices: results that differ between them are flaky.
    pub fn merge(&mut self, other: &Self) {
        let worst = self.status.max(other.status);
        if other.status > self.status {
            self.message.clone_from(&other.message);
        }
        self.status = if self.status != other.status && worst.is_failure() { Status::Flaky } else { worst };
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Added {
        id: String,
        status: Status,
    },
    Removed {
        pattern: String,
    },
    /// A wildcard gave way to the ids for which it still holds.
    Narrowed {
        pattern: String,
        kept: usize,
    },
}

/// A file with no entry, for this device and this version of its driver.
pub fn start(device: &DeviceInfo) -> String {
    let is = |query, text: &str| format!("{query} == \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    let mut condition =
        vec![is("platform.name", &device.platform), is("device.driver_version", &device.driver_version)];
    // A CPU driver has the same faults on any processor, yet names its device after the processor.
    condition.extend((device.kind != "cpu").then(|| is("device.name", &device.name)));
    format!(
        "# Widen this condition to cover other versions of the driver.\ndriver = {}\n",
        Value::from(condition.join(" && "))
    )
}

/// Cases that were not observed keep their entries.
pub fn update(text: &str, observed: &BTreeMap<String, Observed>) -> Result<(String, Vec<Change>), TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let known = document.entry("known").or_insert(ArrayOfTables::new().into());
    let mut tables = std::mem::take(known).into_array_of_tables().unwrap_or_default();
    let (mut changes, mut old_reasons) = (Vec::new(), HashMap::new());
    // Taking a pattern away can uncover a wider one that is wrong too.
    while drop_wrong_patterns(&mut tables, observed, &mut changes, &mut old_reasons) {}
    tables.retain(|table| !patterns_of(table).is_empty());

    let patterns = index(&tables, observed);
    let mut new_entries: BTreeMap<(Status, &str), Vec<&str>> = BTreeMap::new();
    for (id, Observed { status, message, may_add }) in observed {
        let entry = patterns.get(id).map(|(_, _, entry)| entry);
        if status.is_failure()
            && !entry.is_some_and(|entry| entry.accepts_status(*status))
            && (*may_add || old_reasons.contains_key(id))
        {
            new_entries.entry((*status, old_reasons.get(id).unwrap_or(message))).or_default().push(id);
            changes.push(Change::Added { id: id.clone(), status: *status });
        }
    }
    for ((status, reason), ids) in new_entries {
        let mut table = Table::new();
        table["cases"] = value(Array::new());
        edit_patterns(&mut table, "", &ids);
        table["status"] = value(status.to_string());
        table["reason"] = value(reason);
        tables.push(table);
    }
    *known = Item::ArrayOfTables(tables);

    let updated = document.to_string();
    Ok((if text.contains("\r\n") { updated.replace("\r\n", "\n").replace('\n', "\r\n") } else { updated }, changes))
}

fn patterns_of(table: &Table) -> Vec<&str> {
    match table.get("cases").and_then(Item::as_value) {
        Some(Value::Array(cases)) => cases.iter().filter_map(Value::as_str).collect(),
        other => other.and_then(Value::as_str).into_iter().collect(),
    }
}

/// Each pattern, with the number of its table.
fn index(tables: &ArrayOfTables, observed: &BTreeMap<String, Observed>) -> Patterns<(usize, String, Entry)> {
    let mut patterns = Patterns::default();
    for (at, table) in tables.iter().enumerate() {
        let text = |key| table.get(key).and_then(Item::as_str).unwrap_or_default();
        let Ok(status) = text("status").parse() else { continue };
        for pattern in patterns_of(table) {
            patterns.insert(
                pattern,
                observed.contains_key(pattern),
                (at, pattern.to_owned(), Entry { status, reason: text("reason").into() }),
            );
        }
    }
    patterns
}

/// True if any pattern was dropped.
fn drop_wrong_patterns(
    tables: &mut ArrayOfTables,
    observed: &BTreeMap<String, Observed>,
    changes: &mut Vec<Change>,
    old_reasons: &mut HashMap<String, String>,
) -> bool {
    let patterns = index(tables, observed);
    let mut verdicts: BTreeMap<(usize, &str), (bool, Vec<&str>)> = BTreeMap::new();
    for (id, Observed { status, .. }) in observed {
        let Some((table, pattern, entry)) = patterns.get(id) else { continue };
        let (is_wrong, still_true) = verdicts.entry((*table, pattern)).or_default();
        // `skip` is a decision, not an observation, so no run can refute it.
        if entry.accepts_status(*status) || entry.status == Status::Skip {
            still_true.push(id);
        } else if status.is_failure() {
            old_reasons.entry(id.clone()).or_insert_with(|| entry.reason.clone());
            *is_wrong |= pattern == id;
        } else {
            *is_wrong = true;
        }
    }
    verdicts.retain(|_, (is_wrong, _)| *is_wrong);
    for (&(table, pattern), (_, kept)) in &verdicts {
        tables.get_mut(table).into_iter().for_each(|table| edit_patterns(table, pattern, kept));
        changes.push(match (pattern.into(), kept.len()) {
            (pattern, 0) => Change::Removed { pattern },
            (pattern, kept) => Change::Narrowed { pattern, kept },
        });
    }
    !verdicts.is_empty()
}

fn edit_patterns(table: &mut Table, removed: &str, added: &[&str]) {
    if table["cases"].is_str() {
        table["cases"] = value(Array::from_iter(patterns_of(table)));
    }
    let Some(cases) = table["cases"].as_array_mut() else { return };
    let place = |cases: &Array| cases.iter().position(|case| case.as_str() == Some(removed));
    while let Some(at) = place(cases) {
        remove_keeping_comments(cases, at);
    }
    let on_own_lines = cases.len() + added.len() > 1;
    for id in added {
        cases.push_formatted(Value::from(*id).decorated(if on_own_lines { "\n  " } else { "" }, ""));
    }
    if on_own_lines && !added.is_empty() {
        cases.set_trailing_comma(true);
        if cases.trailing().as_str().is_none_or(|trailing| !trailing.contains('\n')) {
            cases.set_trailing("\n");
        }
    }
}

/// The text before an element holds the comment on the previous line, which must not leave with it.
fn remove_keeping_comments(cases: &mut Array, at: usize) {
    let before = |case: &Value| case.decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
    let gone = before(&cases.remove(at));
    let next = cases.get(at).map_or_else(|| cases.trailing().as_str().unwrap_or_default().to_owned(), before);
    let joined = match (gone.rsplit_once('\n'), next.split_once('\n')) {
        (Some((comments, _)), Some((_, rest))) => format!("{comments}\n{rest}"),
        (None, Some(_)) => next,
        (_, None) => gone,
    };
    match cases.get_mut(at) {
        Some(case) => case.decor_mut().set_prefix(joined),
        None => cases.set_trailing(joined.trim_end_matches(' ')),
    }
}

#[cfg(test)]
mod tests {
    use super::{Change, Observed, Status, update};

    fn updated(text: &str, results: &[(&str, Status)]) -> (String, Vec<Change>) {
        let observed =
            results.iter().map(|&(id, status)| (id.into(), Observed { status, message: "seen".into(), may_add: true }));
        let observed = observed.collect();
        let (text, changes) = update(text, &observed).unwrap();
        assert_eq!(update(&text, &observed).unwrap(), (text.clone(), Vec::new()));
        (text, changes)
    }

    const FILE: &str = r#"# Our driver.
driver = 'true'

# Reported upstream.
[[known]]
cases = [
  "s::a", # the first
  "s::b", # the second
  "s::unrun",
]
status = "fail"
reason = "Alpha reads as 0."
"#;

    #[test]
    fn a_fixed_case_leaves_and_all_else_stays() {
        let (text, changes) = updated(FILE, &[("s::a", Status::Fail), ("s::b", Status::Pass)]);
        assert_eq!(text, FILE.replace("  \"s::b\", # the second\n", ""));
        assert_eq!(changes, [Change::Removed { pattern: "s::b".into() }]);
    }

    #[test]
    fn a_changed_status_keeps_its_reason_and_a_new_failure_gets_its_message() {
        let (text, _) = updated(FILE, &[("s::a", Status::Crash), ("s::new", Status::Timeout)]);
        assert!(text.contains("cases = [\"s::a\"]\nstatus = \"crash\"\nreason = \"Alpha reads as 0.\""), "{text}");
        assert!(text.contains("cases = [\"s::new\"]\nstatus = \"timeout\"\nreason = \"seen\""), "{text}");
    }

    #[test]
    fn wildcards_that_cover_a_pass_are_narrowed() {
        let entry = |cases, status| format!("[[known]]\ncases = {cases}\nstatus = \"{status}\"\nreason = \"r\"\n");
        let file = entry("\"s::*\"", "fail") + &entry("[\"s::x*\"]", "crash") + &entry("[\"t*\"]", "flaky");
        let results = [("s::a", Status::Fail), ("s::x1", Status::Pass), ("t", Status::Pass)];
        assert_eq!(updated(&file, &results).0, entry("[\"s::a\"]", "fail") + &entry("[\"t*\"]", "flaky"));
    }
}
