//! Makes data plain, and narrows an expectation to the element that is wrong.

use std::collections::HashMap;

use clt_spec::{Case, Memory};
use clt_syntax::ast::{Expr, ExprKind};

use super::edit::{self, each_step};
use super::search::Search;
use super::stored::{each_data, file_of, length_of};

const PLAIN: [&str; 3] = ["0", "1", "i"];

pub fn is_constant(data: &Expr) -> bool {
    match &data.kind {
        ExprKind::Unary(_, operand) => is_constant(operand),
        other => matches!(other, ExprKind::Integer(..) | ExprKind::Real(..)),
    }
}

fn set_data(case: &mut Case, name: &str, text: &str) {
    let declared = case.memory.iter_mut().find(|memory| *memory.name.name == *name);
    if let (Some(old), Some(new)) = (declared.and_then(|it| it.declaration.data.as_mut()), edit::data(text)) {
        *old = new;
    }
}

impl Search<'_> {
    pub fn simplify_data(&mut self) {
        // With the inputs of the wrong element everywhere, the first element is wrong too, and sizes can go down to it.
        let inputs = self.first_wrong_element().map(|element| element.inputs).unwrap_or_default();
        self.try_change(|case| {
            for (name, value) in inputs.iter().filter_map(|it| Some((it.text.split_once('[')?.0, &it.value))) {
                match value.strip_prefix('(') {
                    Some(lanes) => set_data(case, name, &format!("cycle({lanes}")),
                    None => set_data(case, name, value.trim_end_matches(" in this lane")),
                }
            }
        });
        for memory in self.best.memory.clone() {
            let Some(data) = memory.declaration.data.filter(|data| !is_constant(data)) else { continue };
            let mut plainer = PLAIN.into_iter().take_while(|plain| data.to_string() != *plain);
            plainer.any(|plain| self.try_change(|case| set_data(case, &memory.name.name, plain)));
        }
    }

    /// How many elements the failed expectation has, and the place among them of the first that is wrong.
    fn wrong_position(&self) -> Option<(usize, usize)> {
        let (count, place) =
            (self.failure.findings.first()?.mismatch.as_ref()?.compared, self.first_wrong_element()?.place);
        let (name, indices) = place.split('.').next()?.trim_end_matches(']').split_once('[')?;
        let declared = self.best.memory.iter().find(|memory| *memory.name.name == *name);
        let length = |axis: usize| declared?.declaration.dimensions.get(axis)?.to_string().parse::<usize>().ok();
        let flat = indices.split("][").enumerate().try_fold(0, |outer, (axis, index)| {
            Some(if axis == 0 { 0 } else { outer * length(axis)? } + index.parse::<usize>().ok()?)
        });
        Some((count as usize, flat.filter(|flat| *flat < count as usize)?))
    }

    /// Where each element follows from its own inputs, the wrong one can be the first, and sizes can go down to it.
    pub fn bring_wrong_element_forward(&mut self) {
        let (Some((count, wrong @ 1..)), Some(element)) = (self.wrong_position(), self.first_wrong_element()) else {
            return;
        };
        let place = element.place.split('.').next().unwrap_or_default();
        let (name, cutter) = (place.split('[').next().unwrap_or_default(), self.cutter());
        let Some(first) = edit::data(&format!("{name}{}", "[0]".repeat(place.matches('[').count()))) else { return };
        let length = |it: &Memory| Some((it.name.name.to_string(), length_of(it).filter(|length| *length > wrong)?));
        let lengths: HashMap<_, _> = self.best.memory.iter().filter_map(length).collect();
        // An input has the same index as its result, or several elements for each.
        [lengths, HashMap::new()].iter().any(|lengths| {
            self.try_change(|case| {
                each_data(case, &mut |name, data| {
                    let count = name.and_then(|name| lengths.get(name)).copied().unwrap_or(count);
                    cutter.keep(data, count, &[wrong..count, 0..wrong]);
                });
                // Elements that the launch does not reach have moved too, so only the first is still known.
                each_step(case, &mut |step| {
                    for (place, expected) in step.expect.iter_mut().filter(|(place, _)| place.as_name() == Some(name)) {
                        if cutter.keep(&mut expected.data, count, std::slice::from_ref(&(0..1))) {
                            *place = first.clone();
                        }
                    }
                });
            })
        });
    }

    /// The source then need not compute the other elements.
    pub fn narrow_expectation(&mut self) {
        let Some(element) = self.first_wrong_element() else { return };
        let Some(narrow) = element.place.split('.').next().and_then(edit::data) else { return };
        let ExprKind::Index(_, index) = &narrow.kind else { return };
        let ExprKind::Integer(index, _) = index.kind else { return };
        let (name, position, cutter) = (element.place.split('[').next(), self.wrong_position(), self.cutter());
        self.try_change(|case| {
            each_step(case, &mut |step| {
                for (place, expected) in step.expect.iter_mut().filter(|(place, _)| place.as_name() == name) {
                    *place = narrow.clone();
                    if let ExprKind::List(items) = &expected.data.kind
                        && let Some(item) = items.get(index as usize)
                    {
                        expected.data = item.clone();
                    } else if let Some((count, wrong)) = position.filter(|_| file_of(&expected.data).is_some()) {
                        cutter.keep(&mut expected.data, count, std::slice::from_ref(&(wrong..wrong + 1)));
                    }
                }
            });
        });
    }
}
