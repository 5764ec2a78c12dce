//! A case's `procedures`, and the `do`s that run them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use clt_outcome::counted;
use clt_syntax::ast::{Argument, Ident, Invocation};
use clt_syntax::{Diagnostic, Span};

use crate::build::Builder;
use crate::call_graph::CallGraph;
use crate::functions::head;
use crate::{Procedure, Step, limits};

/// The procedures' names and parameters, by name.
#[derive(Default)]
pub struct Signatures {
    known: HashMap<Arc<str>, (Ident, Vec<Ident>)>,
    /// Otherwise a head has a mistake, and may be what an unknown name means.
    is_complete: bool,
}

impl Signatures {
    /// The call with its arguments in the order of the parameters, and without their names.
    pub fn resolve(&self, call: Invocation) -> Result<Option<Invocation>, Diagnostic> {
        let name = call.function.as_name().unwrap_or_default();
        let Some((defined, parameters)) = self.known.get(name) else {
            let mistake = Diagnostic::error(call.function.span, format!("unknown procedure `{name}`"))
                .suggest(name, self.known.keys())
                .help("`do` runs one of `procedures`; a kernel is launched with `run`, and OpenCL called with `call`");
            return if self.is_complete { Err(mistake) } else { Ok(None) };
        };
        let refuse = |mistake: Diagnostic| {
            let names: Vec<_> = parameters.iter().map(|parameter| &*parameter.name).collect();
            mistake.also(defined.span, "defined here").help(format!("write `{name}({})`", names.join(", ")))
        };
        if call.arguments.len() != parameters.len() {
            let title =
                format!("`{name}` takes {}, but has {}", counted(parameters.len(), "argument"), call.arguments.len());
            return Err(refuse(Diagnostic::error(call.span, title)));
        }
        let mut placed = vec![None; parameters.len()];
        for (position, Argument { name: given, value }) in call.arguments.iter().enumerate() {
            let place = given.as_ref().map_or(Ok(position), |given| {
                let unknown = || Diagnostic::error(given.span, format!("`{name}` has no parameter `{given}`"));
                parameters.iter().position(|known| known.name == given.name).ok_or_else(|| refuse(unknown()))
            })?;
            if placed[place].replace(Argument { name: None, value: value.clone() }).is_some() {
                return Err(refuse(Diagnostic::error(value.span, format!("`{}` is given twice", parameters[place]))));
            }
        }
        Ok(Some(Invocation { arguments: placed.into_iter().flatten().collect(), ..call }))
    }
}

impl Builder<'_> {
    /// All that are defined. From here on, steps may do them.
    pub fn procedures(&mut self) -> Vec<Procedure> {
        let (scope, pairs) = (self.scope, self.draft.fields.pairs("procedures"));
        let heads: Vec<_> =
            pairs.iter().filter_map(|pair| Some((self.keep(head(scope, &pair.key))?, &pair.value))).collect();
        self.refuse_repeated(heads.iter().map(|((name, _), _)| name));
        self.signatures = Signatures {
            known: heads.iter().map(|(head, _)| (head.0.name.clone(), head.clone())).collect(),
            is_complete: heads.len() == pairs.len(),
        };
        let procedures = heads.into_iter().map(|((name, parameters), body)| {
            let _hiding = scope.hide(&parameters);
            Procedure { steps: self.listed_steps(body.items()), name, parameters }
        });
        procedures.collect()
    }
}

/// What some steps come to, with their procedures written out.
#[derive(Clone, Copy, Default)]
struct Extent {
    /// Only those that stand for a `do`.
    added_steps: usize,
    written_steps: usize,
    depth: usize,
}

#[derive(Default)]
struct Extents<'a>(HashMap<&'a str, Extent>);

impl Extents<'_> {
    fn of(&self, steps: &mut dyn Iterator<Item = &Step>) -> Result<Extent, Diagnostic> {
        let mut whole = Extent::default();
        for step in steps {
            let inner = self.of(&mut step.inner())?;
            let done = step.procedure().and_then(|name| self.0.get(name)).copied().unwrap_or_default();
            whole.added_steps += inner.added_steps + done.added_steps + done.written_steps;
            whole.written_steps += inner.written_steps + 1;
            whole.depth = whole.depth.max(inner.depth.max(done.depth) + 1);
            whole.refuse_excess(step.span)?;
        }
        Ok(whole)
    }
}

impl Extent {
    fn refuse_excess(self, span: Span) -> Result<(), Diagnostic> {
        let (excess, help) = if self.added_steps > limits::WRITTEN_OUT_STEPS {
            (format!("come to more than {} steps", limits::WRITTEN_OUT_STEPS), "repeat steps with `for`")
        } else if self.depth > limits::STEP_DEPTH {
            (format!("are nested more than {} deep", limits::STEP_DEPTH), "flatten some of them")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(span, format!("with their procedures written out, these steps {excess}")).help(help))
    }
}

fn dos<'a>(steps: impl IntoIterator<Item = &'a Step>) -> impl Iterator<Item = (&'a str, Span)> {
    steps.into_iter().flat_map(Step::with_all_inner).filter_map(|step| Some((step.procedure()?, step.span)))
}

/// The procedures that a case's own `steps` lead to. Refuses recursion and too many steps, in the others too.
pub fn used<'a>(
    mut procedures: Vec<Procedure>,
    steps: impl Iterator<Item = &'a Step> + Clone,
) -> Result<Vec<Procedure>, Diagnostic> {
    if procedures.is_empty() {
        return Ok(procedures);
    }
    let definitions = procedures.iter().map(|procedure| (&procedure.name, dos(&procedure.steps).collect()));
    let order = CallGraph::new("procedure", definitions.collect()).callees_first()?;
    let mut extents = Extents::default();
    for Procedure { name, steps, .. } in order.iter().map(|number| &procedures[*number]) {
        extents.0.insert(&name.name, extents.of(&mut steps.iter())?);
    }
    extents.of(&mut steps.clone())?;

    let mut reached: HashSet<String> = dos(steps).map(|(name, _)| name.to_owned()).collect();
    for procedure in order.iter().rev().map(|number| &procedures[*number]) {
        if reached.contains(&*procedure.name.name) {
            reached.extend(dos(&procedure.steps).map(|(name, _)| name.to_owned()));
        }
    }
    procedures.retain(|procedure| reached.contains(&*procedure.name.name));
    Ok(procedures)
}
