//! Nested blocks, and the objects that they leave for teardown.

use std::sync::Arc;

use clt_eval::{Object, Result, Value};
use clt_interp::frame::Frame;
use clt_interp::objects::{Data, Held};
use clt_interp::scope::Origin;
use clt_syntax::Span;
use clt_syntax::ast::Ident;

use crate::c::Block;
use crate::exporter::{Exporter, unexportable};

/// The rounds of teardown for objects whose variables are out of scope by then.
const ABANDONING: &str = "ABANDONING";
const FINISHING: &str = "FINISHING";
const RELEASING: &str = "RELEASING";

/// The statements that `work` writes.
pub fn block<T>(
    frame: &Frame,
    exporter: &Exporter,
    kind: Block,
    work: impl FnOnce() -> Result<T>,
) -> (String, Result<T>) {
    let before = frame.objects().ledger.references();
    exporter.draft().body.open(kind);
    let result = work();
    let (ledger, mut draft) = (&frame.objects().ledger, exporter.draft());
    if kind == Block::Conditional {
        let changed = ledger.all().into_iter().zip(&before).filter(|(it, before)| it.references != **before);
        draft.leftovers.unsure.extend(changed.map(|(it, _)| it.raw));
    }
    for holding in ledger.since(before.len()).iter().filter(|it| it.references > 0) {
        let is_local = draft.places.find(holding.raw).is_some_and(|(place, _)| place.block == draft.body.block_id());
        let (Held::Handle(kind), true) = (&holding.held, is_local && !draft.is_out_of_reach(holding.raw)) else {
            continue;
        };
        let release = frame.case().api.release(kind).filter(|release| release.since.is_some());
        let actions = (holding.is_open.then_some((ABANDONING, "abandon_event")).into_iter())
            .chain(holding.is_host_queue().then_some((FINISHING, "clFinish")))
            .chain(release.into_iter().flat_map(|release| vec![(RELEASING, &*release.name); holding.references]));
        for (round, action) in actions {
            let object = draft.places.code_of(holding.raw);
            draft.body.line(format!("AT_END({round}, {action}, {object});"));
            draft.leftovers.rounds.insert(round);
        }
    }
    (draft.body.close(), result)
}

/// Statements that may run never or, if they `repeat`, often. What they bind or write is unknown afterwards.
pub fn conditional_block(
    frame: &Frame,
    exporter: &Exporter,
    (repeats, span): (bool, Span),
    work: impl FnOnce(&Frame) -> Result<()>,
) -> Result<String> {
    let (objects, inner) = (frame.objects(), frame.clone());
    let (before, first_read) = (objects.all(), exporter.draft().data_read.len());
    let (statements, end) = block(frame, exporter, Block::Conditional, || exporter.conclude(work(&inner)));
    end?;
    for (number, old) in before.iter().enumerate() {
        let (object, new) = (Object(number), objects.get(Object(number)));
        if Arc::ptr_eq(old, &new) || new.view.is_none() {
            continue;
        }
        if repeats && exporter.draft().data_read[first_read..].contains(&object) {
            return Err(unexportable(span, "a loop over the driver's answers that both writes and reads spec data"));
        }
        objects.change_view(object, |view| view.data = Data::Unknown);
    }
    let bound = if repeats { Vec::new() } else { inner.scope().bound_since(&frame.scope()) };
    bound.into_iter().for_each(|name| frame.bind(&Ident { name, span }, Value::Unknown, Origin::RESULT));
    Ok(statements)
}

pub fn tear_down(frame: &Frame, exporter: &Exporter) {
    let end_leftovers = |round: &str| {
        if exporter.draft().leftovers.rounds.contains(round) {
            exporter.line(format!("end_leftovers({round});"));
        }
    };
    exporter.draft().leftovers.is_tearing_down = true;
    exporter.draft().body.heading("Teardown, whose statuses are not judged");
    end_leftovers(ABANDONING);
    let is_sound = frame.run().tear_down();
    end_leftovers(FINISHING);
    end_leftovers(RELEASING);
    if !is_sound {
        exporter.line("ends_in_order = 0; /* The steps have misused the driver on purpose. */");
    }
}
