//! Makes data plain, and narrows an expectation to the element that is wrong.

use clt_spec::Case;
use clt_syntax::ast::{Expr, ExprKind};

use super::edit::{self, each_step};
use super::search::Search;

const PLAIN: [&str; 3] = ["0", "1", "i"];

fn is_constant(data: &Expr) -> bool {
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

    /// The source then need not compute the other elements.
    pub fn narrow_expectation(&mut self) {
        let Some(element) = self.first_wrong_element() else { return };
        let Some(narrow) = element.place.split('.').next().and_then(edit::data) else { return };
        let ExprKind::Index(_, index) = &narrow.kind else { return };
        let ExprKind::Integer(index, _) = index.kind else { return };
        let name = element.place.split('[').next();
        self.try_change(|case| {
            each_step(case, &mut |step| {
                for (place, expected) in step.expect.iter_mut().filter(|(place, _)| place.as_name() == name) {
                    *place = narrow.clone();
                    if let ExprKind::List(items) = &expected.data.kind
                        && let Some(item) = items.get(index as usize)
                    {
                        expected.data = item.clone();
                    }
                }
            });
        });
    }
}
