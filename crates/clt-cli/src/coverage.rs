//! What cases exercised, held against all that the core API and OpenCL C have, and the extensions on offer.

use std::collections::{BTreeMap, BTreeSet};

use clt_api::Api;
use clt_outcome::{DeviceInfo, Exercised, counted};
use clt_report::Table;

const SUCCESS: &str = "CL_SUCCESS";

/// Nearly every function lists these, and no test can provoke them at will.
const EXHAUSTION: [&str; 2] = ["CL_OUT_OF_HOST_MEMORY", "CL_OUT_OF_RESOURCES"];

/// A group, such as a function, and a name in it, such as one of its errors.
type Item<'a> = (&'a str, &'a str);

#[derive(Default)]
pub struct Coverage {
    cases: usize,
    exercised: Exercised,
    /// The extensions of the devices.
    offered: BTreeSet<String>,
}

struct Section<'a> {
    title: &'static str,
    exercised: Vec<Item<'a>>,
    missing: Vec<Item<'a>>,
}

impl<'a> Section<'a> {
    fn new(title: &'static str, all: impl Iterator<Item = Item<'a>>, is_exercised: impl Fn(&Item) -> bool) -> Self {
        let (exercised, missing) = all.partition(is_exercised);
        Self { title, exercised, missing }
    }
}

impl Coverage {
    pub fn add_device(&mut self, device: &DeviceInfo) {
        self.offered.extend(device.extensions.iter().cloned());
    }

    pub fn add(&mut self, case: Exercised) {
        self.cases += 1;
        self.exercised.calls.extend(case.calls);
        self.exercised.queries.extend(case.queries);
        self.exercised.builtins.extend(case.builtins);
        self.exercised.extensions.extend(case.extensions);
    }

    pub fn report(&self, lists_exercised: bool) -> String {
        let api = Api::core();
        let Exercised { calls, queries, builtins, extensions } = &self.exercised;
        let calls: BTreeSet<Item> = calls.iter().map(|(function, status)| (&**function, &**status)).collect();
        let was_called = |name: &str| calls.iter().any(|(function, _)| *function == name);
        let functions = || api.functions().filter(|function| function.since.is_some()).map(|function| &*function.name);
        let errors = functions()
            .flat_map(|function| api.errors(function).iter().map(move |error| (function, *error)))
            .filter(|(_, error)| !EXHAUSTION.contains(error));
        let core_queries =
            api.queries().filter(|query| query.since.is_some()).map(|query| (&*query.function, &*query.constant));
        let extensions_that = |is_offered| {
            let names = clt_api::extension_names().filter(move |name| self.offered.contains(*name) == is_offered);
            names.map(|name| ("", name))
        };
        let sections = [
            Section::new("Functions", functions().map(|name| ("", name)), |(_, name)| was_called(name)),
            Section::new("Errors", errors, |pair| calls.contains(pair)),
            Section::new("Queries", core_queries, |(_, name)| queries.contains(*name)),
            Section::new("Built-ins", clt_api::builtins(), |(_, name)| builtins.contains(*name)),
            Section::new("Extensions", extensions_that(true), |(_, name)| extensions.contains(*name)),
        ];

        let mut report = String::new();
        let mut totals = Table::new(["", "Exercised", "Missing", "In all"]);
        for Section { title, exercised, missing } in &sections {
            if lists_exercised {
                report += &list(&format!("{title} exercised"), exercised.iter().copied());
            }
            report += &list(&format!("{title} missing"), missing.iter().copied());
            let counts = [exercised.len(), missing.len(), exercised.len() + missing.len()];
            totals.row([title.to_string()].into_iter().chain(counts.map(|count| count.to_string())));
        }
        report += &list("Extensions that no device offers, not counted", extensions_that(false));
        let refused = functions().filter(|name| was_called(name) && !calls.contains(&(*name, SUCCESS)));
        report += &list("Functions that were called, and never succeeded", refused.map(|name| ("", name)));
        let is_listed = |(function, status): &Item| {
            functions().any(|core| core == *function) && (*status == SUCCESS || api.errors(function).contains(status))
        };
        let unlisted = calls.iter().copied().filter(|call| !is_listed(call));
        report += &list("Results that the core specification does not list, not counted", unlisted);
        format!("{report}\nCoverage of {}:\n{totals}", counted(self.cases, "passing case"))
    }
}

/// A line for each group; nothing if there is no item.
fn list<'a>(heading: &str, items: impl Iterator<Item = Item<'a>>) -> String {
    let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    items.for_each(|(group, name)| groups.entry(group).or_default().push(name));
    let line = |(group, names): (&str, Vec<&str>)| {
        format!("  {group}{}{}\n", if group.is_empty() { "" } else { ": " }, names.join(" "))
    };
    let lines: String = groups.into_iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("\n{heading}:\n{lines}") }
}
