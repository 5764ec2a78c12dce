//! What each object that a call makes comes from: its context, and the options that its code was built with.

use clt_eval::Value;

use super::Call;
use crate::driver::{Arg, text_of};
use crate::state::{Life, lock};

impl Call<'_> {
    pub(super) fn note_lineage(&self, result: &Value) {
        let run = self.scope.run;
        let life = |argument: &Arg| -> Option<Life> { self.thing(argument)?.life };
        let parent = self.arguments.first().and_then(life);
        let made = result.elements().filter(|_| matches!(result, Value::List(_))).unwrap_or(vec![result.clone()]);
        let made = made.iter().filter_map(|it| if let Value::Object(it) = it { run.thing(*it).life } else { None });
        let made: Vec<Life> = made.collect();
        if let Some(parent) = parent {
            made.iter().for_each(|life| lock(&run.ledger).descend(*life, parent));
        }
        if self.index("binaries").is_some() || self.index("input_programs").is_some() {
            let parts = self.named(&["input_programs"]).and_then(Arg::entries).unwrap_or_default();
            run.flushing.note_made_from(made.first().copied(), &parts.iter().map(life).collect::<Vec<_>>());
        }
        if let Some(options) = self.named(&["options"]) {
            run.flushing.note_build(made.first().copied().or(parent), &text_of(&options.contents()));
        }
        if let Some(kernel) = self.launched_kernel() {
            let program = lock(&run.ledger).ancestor(life(kernel), "cl_program");
            run.flushing.note_launch(program, None);
        }
    }

    pub(super) fn launched_kernel(&self) -> Option<&Arg> {
        self.named(&["kernel"]).filter(|_| self.index("work_dim").or(self.index("event")).is_some())
    }
}
