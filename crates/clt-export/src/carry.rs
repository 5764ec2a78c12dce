//! `carry`, in a loop whose turns only the program can count.

use clt_eval::{Result, Value};
use clt_interp::frame::{Body, Frame};
use clt_interp::objects::{Data, View};
use clt_syntax::ast::Ident;

use crate::c::types;
use crate::exporter::{Exporter, unexportable};
use crate::symbol::{Form, Symbol};

/// One for each carried name, with the value that stands for it.
pub struct Variables<'a> {
    exporter: &'a Exporter,
    body: &'a Body<'a>,
    all: Vec<(Symbol, Value)>,
}

impl<'a> Variables<'a> {
    /// Before the loop.
    pub fn declare(frame: &Frame, exporter: &'a Exporter, body: &'a Body<'a>) -> Result<Self> {
        let mut all = Vec::new();
        for (name, value, _) in body.carried() {
            let first = symbol(frame, exporter, &name, &value)?;
            let variable =
                Symbol::new(exporter.draft().body.variable(&first.form.c_type(), &name.name, first.bare()), first.form);
            let stand_in = exporter.value_for(frame, variable.clone());
            // Memory keeps its elements, whichever it is in a turn.
            if let (Value::Object(old), Value::Object(new)) = (&value, &stand_in) {
                let view = view_without_data(frame, *old);
                frame.objects().change(*new, |resource| resource.view = view);
            }
            all.push((variable, stand_in));
        }
        body.replace_carried(all.iter().map(|(_, value)| value.clone()));
        Ok(Self { exporter, body, all })
    }

    /// At the end of a turn. All the new values are taken before any is stored, since one may be another's old one.
    pub fn assign(&self, frame: &Frame) -> Result<()> {
        let mut stores = Vec::new();
        for ((name, value, _), (variable, stand_in)) in self.body.carried().into_iter().zip(&self.all) {
            let new = symbol(frame, self.exporter, &name, &value)?;
            let shape = |value: &Value| {
                if let Value::Object(it) = value { view_without_data(frame, *it).map(|it| it.shape) } else { None }
            };
            if new.form != variable.form || shape(&value) != shape(stand_in) {
                return Err(unexportable(name.span, "a `carry` whose type changes from turn to turn"));
            }
            let next =
                self.exporter.draft().body.variable(&new.form.c_type(), &format!("next_{}", name.name), new.bare());
            stores.push(format!("{} = {next};", variable.code));
        }
        stores.into_iter().for_each(|store| self.exporter.line(store));
        self.body.replace_carried(self.all.iter().map(|(_, value)| value.clone()));
        Ok(())
    }
}

fn view_without_data(frame: &Frame, object: clt_eval::Object) -> Option<View> {
    frame.objects().get(object).view.clone().map(|view| View { data: Data::Unknown, ..view })
}

fn symbol(frame: &Frame, exporter: &Exporter, name: &Ident, value: &Value) -> Result<Symbol> {
    let symbol = match value {
        Value::Bool(truth) => Some(Symbol::truth(u8::from(*truth).to_string())),
        Value::Unknown => {
            return Err(unexportable(name.span, "a `carry` that is bound under a `when` which the driver decides"));
        }
        Value::Object(object) => exporter.draft().places.symbol(frame.objects().get(*object).raw),
        _ => value.as_integer().map(|number| Symbol::number(types::integer(number), Form::Integer(None))),
    };
    match symbol {
        Some(Symbol { code, form: Form::Integer(_), .. }) => Ok(Symbol::new(code, Form::Integer(None))),
        Some(symbol @ Symbol { form: Form::Truth | Form::Handle(_), .. }) => Ok(symbol),
        _ => Err(unexportable(name.span, "a `carry` of other than whole numbers, conditions and handles in this loop")),
    }
}
