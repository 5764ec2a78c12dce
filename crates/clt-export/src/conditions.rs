//! Values and conditions, in which the driver may have a say.

use clt_eval::{Result, Stop, Value};
use clt_interp::frame::Frame;
use clt_interp::outline::names;
use clt_interp::scope::Origin;
use clt_spec::Tally;
use clt_syntax::ast::{BinaryOp, Expr, ExprKind};

use crate::blocks::block;
use crate::c::Block;
use crate::c::text::INDENT;
use crate::exporter::{Exporter, unexportable};
use crate::knowledge::{Knowledge, is_known};
use crate::symbol::{Form, Symbol};
use crate::translate::{Beforehand, Term, Translator};

pub struct Conditions<'a> {
    pub frame: &'a Frame,
    pub exporter: &'a Exporter,
}

impl Conditions<'_> {
    pub fn knowing(&self, knowledge: Knowledge) -> Beforehand<'_> {
        Beforehand::new(self.frame, self.exporter, knowledge)
    }

    /// The value, in which objects stand for whatever only the program will know.
    pub fn value(&self, expr: &Expr, name: &str) -> Result<Value> {
        let evaluate = |knowledge: Knowledge| self.knowing(knowledge.with_addresses_for(expr)).evaluator().value(expr);
        let value = evaluate(Knowledge::NO_ANSWERS)?;
        if is_known(&value) {
            return Ok(value);
        }
        let mut translator = Translator::new(self.frame, self.exporter);
        let value = evaluate(Knowledge::DEVICE_PREVIEWED)?;
        if !is_known(&value) {
            return Ok(self.kept_in_variables(translator.term(expr)?, name));
        }
        // Many devices may give the same number from different answers.
        let is_simple = value.as_integer().is_some() || matches!(value, Value::Bool(_));
        match is_simple.then(|| translator.gives(expr, &value)) {
            Some(Ok(condition)) => self.exporter.draft().establish("ASSUME", condition.bare()),
            _ => drop(evaluate(Knowledge::DEVICE_ASSUMED)?),
        }
        Ok(value)
    }

    fn kept_in_variables(&self, term: Term, name: &str) -> Value {
        match term {
            Term::Known(value) => value,
            Term::Several(terms) => {
                Value::List(terms.into_iter().map(|term| self.kept_in_variables(term, name)).collect())
            }
            Term::Code(symbol) => self.exporter.variable_for(self.frame, symbol, name),
        }
    }

    /// The C for a condition that the program is to evaluate, unless no driver has a say in it.
    pub fn condition(&self, expr: &Expr) -> Result<Symbol> {
        let known = |knowledge| self.knowing(knowledge).evaluator().condition(expr);
        let constant = |holds: bool| Symbol::new(u8::from(holds).to_string(), Form::Literal(holds.into()));
        if let Some(holds) = known(Knowledge::NO_ANSWERS)? {
            return Ok(constant(holds));
        }
        match Translator::new(self.frame, self.exporter).condition(expr) {
            Err(untranslated @ Stop::Mistakes(_)) => {
                known(Knowledge::DEVICE_ASSUMED)?.map(constant).ok_or(untranslated)
            }
            translated => translated,
        }
    }

    /// False if the device at hand does not meet it, since what follows may rest on it.
    pub fn require(&self, condition: &Expr) -> Result<bool> {
        let preview = self.knowing(Knowledge::DEVICE_PREVIEWED).evaluator().condition(condition);
        let is_unmet = matches!(preview, Ok(Some(false)));
        match self.condition(condition) {
            Ok(symbol) if symbol.code == "0" => return Ok(false),
            Ok(symbol) if symbol.code == "1" => {}
            Ok(symbol) if matches!(preview, Ok(Some(_))) => self.exporter.draft().establish("REQUIRE", symbol.bare()),
            Ok(symbol) => self.exporter.line(format!("REQUIRE({});", symbol.bare())),
            Err(stop) if !is_unmet => return Err(stop),
            Err(_) => {}
        }
        Ok(!is_unmet)
    }

    /// The program stops at the first forbidden outcome, and counts none.
    pub fn tally(&self, tally: &Tally) -> Result<()> {
        let Self { frame, exporter } = *self;
        let (index, mut lengths, mut names) = (exporter.draft().body.name("outcome"), Vec::new(), Vec::new());
        for (name, expr) in &tally.values {
            let mut value = self.value(expr, &name.name)?;
            match exporter.symbol_of(frame, &value) {
                Some(ref list @ Symbol { form: Form::List(ref item), .. }) => {
                    lengths.push(list.length(&item.flattened()).code);
                    value = exporter.value_for(
                        frame,
                        list.entry(&item.flattened(), &format!("{index} % {}", lengths[lengths.len() - 1])),
                    );
                }
                None if value.elements().is_some() => {
                    return Err(unexportable(expr.span, "a tally of a list that is written out"));
                }
                _ => {}
            }
            names.push((name.name.clone(), value, Origin::RESULT));
        }
        let refuse = |it| self.condition(it).map(|holds| exporter.line(format!("CHECK(!{});", holds.code)));
        let checks = || frame.with_names(names, || tally.forbidden.iter().try_for_each(refuse));
        let (statements, end) = block(frame, exporter, Block::Plain, checks);
        let count = lengths.into_iter().reduce(|a, b| format!("exact_max({a}, {b})")).unwrap_or_else(|| "1".to_owned());
        exporter.draft().body.nest(&format!("for (size_t {index} = 0; {index} < {count}; {index}++)"), &statements, "");
        end
    }

    pub fn wait(&self, condition: &Expr) -> Result<()> {
        let (reads, holds) = block(self.frame, self.exporter, Block::Conditional, || self.condition(condition));
        let (holds, pause) = (holds?, "keep_waiting(__LINE__);");
        match reads.is_empty() {
            true => self.exporter.line(format!("while (!{})\n{INDENT}{pause}", holds.code)),
            false => {
                let statements = format!("{reads}\nif ({})\n{INDENT}break;\n{pause}", holds.bare());
                self.exporter.draft().body.nest("for (;;)", &statements, "");
            }
        }
        Ok(())
    }

    pub fn check(&self, condition: &Expr) -> Result<()> {
        // Apart, a failure says which is false. One that surely fails guards those after it.
        if let ExprKind::Binary(BinaryOp::And, first, second) = &condition.kind
            && self.knowing(Knowledge::NO_ANSWERS).evaluator().condition(first)? != Some(false)
        {
            return self.check(first).and_then(|()| self.check(second));
        }
        let holds = self.condition(condition)?;
        if matches!(holds.form, Form::Literal(_)) || holds.code.contains("({") || holds.code.contains("ENTRY") {
            self.exporter.draft().body.remark(&self.exporter.abridged(condition.span));
        }
        // Two whole numbers are worth printing.
        let sides = match &condition.kind {
            ExprKind::Binary(operator, left, right)
                if operator.compares() && !names(self.frame.case(), condition, "result") =>
            {
                let mut translator = Translator::new(self.frame, self.exporter);
                let sides = translator.whole_numbers(left, right).filter(|_| !matches!(holds.form, Form::Literal(_)));
                sides.map(|(left, right)| (left, BinaryOp::symbol(*operator), right))
            }
            _ => None,
        };
        self.exporter.line(match sides {
            Some((left, relation, right)) => format!("COMPARE({}, {relation}, {});", left.bare(), right.bare()),
            None => format!("CHECK({});", holds.bare()),
        });
        Ok(())
    }
}
