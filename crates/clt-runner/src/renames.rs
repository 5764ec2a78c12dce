//! The ids that cases had in earlier releases of their suites, which users' files still hold.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use clt_outcome::{Finding, Note};
use clt_spec::FileText;

/// How often one case may have been renamed. It also ends a circle.
const GENERATIONS: usize = 16;

#[derive(Debug, Default)]
pub struct Renames {
    today: HashMap<String, String>,
    former: HashMap<String, Vec<String>>,
}

/// A suite's table, from former ids to later ones.
pub(crate) fn read_table(path: &Path) -> Result<BTreeMap<String, String>, Finding> {
    let FileText { name, text, .. } = FileText::read(path)?;
    serde_json::from_str(&text).map_err(|error| Finding {
        title: format!("{name} is no table of renamed cases: {error}"),
        notes: vec![Note::Help(r#"write one JSON object, such as {"suite/a::old": "suite/a::new"}"#.into())],
        path: Some(name),
        ..Finding::default()
    })
}

impl Renames {
    pub(crate) fn new(table: &BTreeMap<String, String>) -> Self {
        let mut renames = Self::default();
        for (former, later) in table {
            let line = std::iter::successors(Some(later), |id| table.get(*id));
            let today = line.take(GENERATIONS).last().unwrap_or(later);
            renames.today.insert(former.clone(), today.clone());
            renames.former.entry(today.clone()).or_default().push(former.clone());
        }
        renames
    }

    /// Any text but a former id stays as it is.
    pub fn today<'a>(&'a self, id: &'a str) -> &'a str {
        self.today.get(id).map_or(id, String::as_str)
    }

    pub fn former(&self, id: &str) -> &[String] {
        self.former.get(id).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::Renames;

    #[test]
    fn a_line_of_names_leads_to_its_end_and_a_circle_ends_too() {
        let table = [("a", "b"), ("b", "c"), ("x", "y"), ("y", "x")].map(|(old, new)| (old.into(), new.into()));
        let renames = Renames::new(&table.into());
        assert_eq!(["a", "b", "c", "d"].map(|id| renames.today(id)), ["c", "c", "c", "d"]);
        assert_eq!(renames.former("c"), ["a", "b"]);
        assert!(["x", "y"].contains(&renames.today("x")));
    }
}
