//! The failures of a run, by their likely cause.

use std::cmp::Reverse;
use std::collections::HashMap;

use clt_outcome::{CaseResult, Class, counted};
use serde::Serialize;

use crate::limits::SUMMARY_ROWS;
use crate::style::{self, FAINT, STRONG};
use crate::text;

#[derive(Clone, Serialize)]
pub struct Group {
    /// In the order in which the groups came up.
    pub number: usize,
    /// `None` for mistakes in specs, and for known failures that did not come.
    pub class: Option<Class>,
    pub cause: String,
    pub count: usize,
    /// The id of the case that is the least to read, and of those the least data.
    pub smallest: String,
    #[serde(skip)]
    size: (usize, u64, usize),
}

#[derive(Default)]
pub struct Groups(HashMap<(Option<Class>, String), Group>);

/// A failure without a class comes last.
pub fn rank(class: Option<Class>) -> usize {
    class.map_or(Class::ALL.len(), |class| class as usize)
}

impl Groups {
    /// The number of its group. A result that was expected has none.
    pub fn add(&mut self, result: &CaseResult) -> Option<usize> {
        let (class, cause) = (!result.is_expected()).then(|| (result.outcome.class(), text::line(&result.cause())))?;
        let elements = result.outcome.findings.iter().filter_map(|it| Some(it.mismatch.as_ref()?.compared)).sum();
        let (size, smallest) =
            ((result.size.unwrap_or(usize::MAX), elements, result.id.len()), text::escape(&result.id));
        let first =
            Group { number: self.0.len(), class, cause: cause.clone(), count: 0, smallest: smallest.clone(), size };
        let group = self.0.entry((class, cause)).or_insert(first);
        group.count += 1;
        if (size, &smallest) < (group.size, &group.smallest) {
            (group.size, group.smallest) = (size, smallest);
        }
        Some(group.number)
    }

    /// By class, and in each the largest first.
    pub fn sorted(&self) -> Vec<&Group> {
        let mut groups = Vec::from_iter(self.0.values());
        groups.sort_by_key(|group| (rank(group.class), Reverse(group.count), &group.cause));
        groups
    }

    /// Styled. A single failure needs no grouping.
    pub fn render(&self) -> Option<String> {
        let groups = self.sorted();
        let failures: usize = groups.iter().map(|group| group.count).sum();
        let heading = format!("{} in {}:", counted(failures, "failure"), counted(groups.len(), "group"));
        let mut shown = format!("{}\n", style::paint(STRONG, heading));
        for alike in groups.chunk_by(|one, next| one.class == next.class) {
            let class =
                alike[0].class.map_or("no fault of the driver's".into(), |it| format!("{it}: {}", it.meaning()));
            shown += &format!("  {}\n", style::paint(STRONG, class));
            for Group { count, cause, smallest, .. } in alike.iter().take(SUMMARY_ROWS) {
                let smallest = style::paint(FAINT, format!("smallest: {}", text::line(smallest)));
                shown += &format!("{count:>7}  {cause}\n{:9}{smallest}\n", "");
            }
            if alike.len() > SUMMARY_ROWS {
                shown += &format!("{:9}... and {}\n", "", counted(alike.len() - SUMMARY_ROWS, "more group"));
            }
        }
        (failures > 1).then_some(shown)
    }
}
