//! Nested blocks, and the objects that they leave for teardown.

use std::sync::Arc;

use clt_eval::{Object, Result, Value};
use clt_export::Block;
use clt_syntax::Span;
use clt_syntax::ast::Ident;

use super::{Exporter, unexportable};
use crate::scope::Scope;
use crate::state::{Data, Held, Run, lock};

/// The rounds of teardown for objects whose variables are out of scope by then.
const ABANDONING: &str = "ABANDONING";
const FINISHING: &str = "FINISHING";
const RELEASING: &str = "RELEASING";

impl Scope<'_> {
    /// The statements that `work` writes.
    pub fn block<T>(&self, exporter: &Exporter, kind: Block, work: impl FnOnce() -> Result<T>) -> (String, Result<T>) {
        let before: Vec<usize> = lock(&self.run.ledger).entries.iter().map(|entry| entry.references).collect();
        exporter.draft().body.open(kind);
        let result = work();
        let (ledger, mut draft) = (lock(&self.run.ledger), exporter.draft());
        if kind == Block::Conditional {
            let changed = ledger.entries.iter().zip(&before).filter(|(entry, before)| entry.references != **before);
            draft.unsure.extend(changed.map(|(entry, _)| entry.raw));
        }
        for entry in ledger.entries[before.len()..].iter().filter(|entry| entry.references > 0) {
            let is_local = draft.places.find(entry.raw).is_some_and(|(place, _)| place.block == draft.body.block_id());
            let (Held::Handle(kind), true) = (&entry.held, is_local && !draft.is_out_of_reach(entry.raw)) else {
                continue;
            };
            let release = self.run.case.api.release(kind).filter(|release| release.since.is_some());
            let actions = (entry.open.then_some((ABANDONING, "abandon_event")).into_iter())
                .chain((&**kind == "cl_command_queue" && !entry.on_device).then_some((FINISHING, "clFinish")))
                .chain(release.into_iter().flat_map(|release| vec![(RELEASING, &*release.name); entry.references]));
            for (round, action) in actions {
                let object = draft.code_of(entry.raw);
                draft.body.line(format!("AT_END({round}, {action}, {object});"));
                draft.leftover_rounds.insert(round);
            }
        }
        (draft.body.close(), result)
    }

    /// Statements that may run never or, if they `repeat`, often. What they bind or write is unknown afterwards.
    pub fn conditional_block(
        &self,
        exporter: &Exporter,
        (repeats, span): (bool, Span),
        work: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<String> {
        let (things, inner) = (self.run.things(), self.clone());
        let first_read = exporter.draft().data_read.len();
        let (statements, end) = self.block(exporter, Block::Conditional, || exporter.conclude(work(&inner)));
        end?;
        for (number, old) in things.iter().enumerate() {
            let (object, new) = (Object(number), self.run.thing(Object(number)));
            if Arc::ptr_eq(old, &new) || new.view.is_none() {
                continue;
            }
            if repeats && exporter.draft().data_read[first_read..].contains(&object) {
                return Err(unexportable(
                    span,
                    "a loop over the driver's answers that both writes and reads spec data",
                ));
            }
            self.change_view(object, |view| view.data = Data::Unknown);
        }
        if !repeats {
            inner.bound_since(self).into_iter().for_each(|name| self.bind(&Ident { name, span }, Value::Unknown));
        }
        Ok(statements)
    }
}

impl Run<'_> {
    pub fn export_teardown(self, exporter: &Exporter) {
        let end_leftovers = |round: &str| {
            if exporter.draft().leftover_rounds.contains(round) {
                exporter.line(format!("end_leftovers({round});"));
            }
        };
        exporter.draft().tearing_down = true;
        exporter.draft().body.heading("Teardown, whose statuses are not judged");
        end_leftovers(ABANDONING);
        let is_sound = self.tear_down();
        end_leftovers(FINISHING);
        end_leftovers(RELEASING);
        if !is_sound {
            exporter.line("ends_in_order = 0; /* The steps have misused the driver on purpose. */");
        }
    }
}
