//! Fits a script of any length into a spec. Steps that repeat become a loop, and what varies between its turns a table.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::ops::Range;
use std::rc::Rc;

use clt_print::{Entry, Value};
use clt_value::Scalar;

use super::line::{self, Hole, literal};
use super::names::Names;
use super::repeats::{MOST_TURNS, Repeat, repeats};
use super::script::Script;
use crate::data::{Files, Sort};

/// A shorter script is written as it is, which is easier to read and to reduce.
const MOST_PLAIN_STEPS: usize = 1000;
/// Steps have at most 13 values each, so these stay below the limit on the values of a file.
pub const MOST_STEPS: usize = 40_000;
/// A table of choices names this many steps in a row.
const MOST_CHOICES: usize = 3;

pub struct Folder<'f, 'a> {
    script: &'f Script<'a>,
    files: &'f mut Files,
    names: &'f mut Names,
    /// The name of each table, by its declaration.
    tables: HashMap<String, Rc<str>>,
    /// The names that are bound outside any loop.
    outer: BTreeSet<Rc<str>>,
    written: usize,
    folded: Folded,
}

#[derive(Default)]
pub struct Folded {
    pub steps: Vec<Value>,
    pub tables: Vec<Entry>,
    /// The last steps did not fit.
    pub is_cut: bool,
}

pub fn fold(script: &Script, files: &mut Files, names: &mut Names, most_steps: usize) -> io::Result<Folded> {
    let (count, (tables, outer, folded)) = (script.sequence.len(), Default::default());
    let mut folder = Folder { script, files, names, tables, outer, written: 0, folded };
    let all =
        if count > MOST_PLAIN_STEPS { repeats(&script.sequence) } else { (0..count).map(Repeat::single).collect() };
    let fits = all.iter().map(|repeat| repeat.length + usize::from(repeat.turns > 1)).sum::<usize>() <= most_steps;
    let mut done = 0;
    for repeat in &all {
        if !fits && folder.written >= MOST_PLAIN_STEPS {
            break;
        }
        folder.add_repeat(repeat)?;
        done = repeat.steps().end;
    }
    while done < count && !folder.folded.is_cut {
        let steps = done..count.min(done + MOST_TURNS);
        done = steps.end;
        folder.add_irregular(steps, most_steps)?;
    }
    Ok(folder.folded)
}

fn expression(key: &str, text: impl ToString) -> Entry {
    Entry::new(key, Value::expression(text))
}

impl Folder<'_, '_> {
    fn add_repeat(&mut self, &Repeat { start, length, turns }: &Repeat) -> io::Result<()> {
        let in_each_turn = |step: usize| Vec::from_iter((0..turns).map(|turn| step + turn * length));
        let body = (start..start + length).map(|step| self.step(&in_each_turn(step), "turn").map(Value::Map));
        let body = body.collect::<io::Result<Vec<_>>>()?;
        let bound = BTreeSet::from_iter((start..start + length).flat_map(|it| self.script.shape(it).binds.clone()));
        if turns == 1 {
            self.outer.extend(bound);
            self.folded.steps.extend(body);
            return Ok(());
        }
        let outlasts_turn =
            |offset: usize| self.script.lasts_until(start + offset) >= start + (offset / length + 1) * length;
        let any_outlasts = (0..length * turns).any(outlasts_turn);
        let carried = bound.into_iter().filter(|name| any_outlasts || self.outer.contains(name)).collect();
        self.add_loop(turns, carried, body);
        Ok(())
    }

    /// For steps in no order that repeats: a table says which one each turn takes.
    fn add_irregular(&mut self, steps: Range<usize>, most_steps: usize) -> io::Result<()> {
        let (mut uses, mut choices, mut rows) = (Vec::<Vec<usize>>::new(), Vec::new(), Vec::new());
        let mut numbers = BTreeMap::new();
        for step in steps.clone() {
            let choice = *numbers.entry(self.script.sequence[step]).or_insert(uses.len());
            uses.resize_with(uses.len().max(choice + 1), Vec::new);
            choices.extend((choice as u32).to_le_bytes());
            rows.extend((uses[choice].len() as u32).to_le_bytes());
            uses[choice].push(step);
        }
        // With the conditions, each takes the room of two.
        self.written += uses.len();
        if self.written + uses.len() > most_steps {
            self.folded.is_cut = true;
            return Ok(());
        }
        let choice = self.table("choice", Scalar::UInt, &[steps.len()], &choices)? + "[turn]";
        let row = self.table("row", Scalar::UInt, &[steps.len()], &rows)? + "[turn]";
        let body = self.choose(&choice, &row, &uses, 0..uses.len())?;
        let carried = uses.iter().flat_map(|steps| self.script.shape(steps[0]).binds.clone()).collect();
        self.add_loop(steps.len(), carried, body);
        Ok(())
    }

    /// Halves the choices, so that a turn tests few conditions.
    fn choose(&mut self, choice: &str, row: &str, uses: &[Vec<usize>], among: Range<usize>) -> io::Result<Vec<Value>> {
        let guarded = |condition: String, rest: Vec<Entry>| {
            Value::Map([expression("when", format!("{choice} {condition}"))].into_iter().chain(rest).collect())
        };
        if among.len() <= MOST_CHOICES {
            return among.map(|it| Ok(guarded(format!("== {it}"), self.step(&uses[it], row)?))).collect();
        }
        let middle = among.start.midpoint(among.end);
        let half = |(sign, half)| {
            let steps = Entry::new("steps", Value::List(self.choose(choice, row, uses, half)?));
            Ok(guarded(format!("{sign} {middle}"), vec![steps]))
        };
        [("<", among.start..middle), (">=", middle..among.end)].into_iter().map(half).collect()
    }

    fn add_loop(&mut self, turns: usize, carried: BTreeSet<Rc<str>>, body: Vec<Value>) {
        let first_values = Entry::map("let", carried.difference(&self.outer).map(|name| expression(name, "NULL")));
        self.folded.steps.extend(first_values.map(|entry| Value::Map(vec![entry])));
        let carry = Vec::from_iter(carried.iter().map(|name| &**name)).join(", ");
        let keys = [
            Some(expression("for", format!("turn in 0..{turns}"))),
            (!carried.is_empty()).then(|| expression("carry", carry)),
            Entry::list("steps", body),
        ];
        self.folded.steps.push(Value::Map(keys.into_iter().flatten().collect()));
        self.written += 1 + carried.len() / 4;
        self.outer.extend(carried);
    }

    /// One step that stands for all of these, which have one shape. `row` counts them.
    fn step(&mut self, steps: &[usize], row: &str) -> io::Result<Vec<Entry>> {
        let script = self.script;
        let filling = |hole| self.filling(&Vec::from_iter(steps.iter().map(|step| &script.holes(*step)[hole])), row);
        let fillings = (0..script.holes(steps[0]).len()).map(filling).collect::<io::Result<Vec<_>>>()?;
        self.written += 1;
        Ok(line::entries(&line::filled(&script.shape(steps[0]).text, &fillings)))
    }

    fn filling(&mut self, holes: &[&Hole], row: &str) -> io::Result<String> {
        if holes.iter().all(|hole| *hole == holes[0]) {
            return holes[0].literal(self.files);
        }
        if let Some(formula) = progression(holes, row) {
            return Ok(formula);
        }
        let ((scalar, count), mut bytes) = (holes[0].column(), Vec::new());
        for hole in holes {
            match hole {
                Hole::Scalar(_, bits) => bytes.extend(&bits.to_le_bytes()[..scalar.size()]),
                Hole::Elements(_, data) | Hole::Bytes(data) => bytes.extend(&**data),
            }
        }
        let dimensions = Vec::from_iter([holes.len()].into_iter().chain(count));
        Ok(format!("{}[{row}]", self.table("values", scalar, &dimensions, &bytes)?))
    }

    fn table(&mut self, stem: &str, scalar: Scalar, dimensions: &[usize], bytes: &[u8]) -> io::Result<String> {
        let lengths = String::from_iter(dimensions.iter().map(|length| format!("[{length}]")));
        let declaration =
            format!("{}{lengths} = {}", scalar.name(), line::file(Sort::Data, self.files.add(Sort::Data, bytes)?));
        let name = self.tables.entry(declaration).or_insert_with_key(|declaration| {
            // A stem of its own, since a name that steps have bound before would hide the table.
            let name = self.names.take(&format!("{stem}_by_turn")).text;
            self.folded.tables.push(expression(&name, declaration));
            name
        });
        Ok(name.to_string())
    }
}

/// A formula for whole numbers that grow or shrink evenly.
fn progression(holes: &[&Hole], row: &str) -> Option<String> {
    let value = |hole: &&Hole| match **hole {
        Hole::Scalar(scalar, bits) if !scalar.is_real() => literal(scalar, bits).parse::<i128>().ok(),
        _ => None,
    };
    let (first, second) = (value(holes.first()?)?, value(holes.get(1)?)?);
    holes.iter().zip(0..).all(|(hole, turn)| value(hole) == Some(first + turn * (second - first))).then_some(())?;
    let term = if first.abs_diff(second) == 1 { row.to_owned() } else { format!("{} * {row}", first.abs_diff(second)) };
    Some(match (first, second > first) {
        (0, true) => term,
        (_, grows) => format!("{first} {} {term}", if grows { '+' } else { '-' }),
    })
}
