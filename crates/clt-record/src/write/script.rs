//! The steps of a spec, each as a shape and the values of its holes.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::line::{Column, Hole, Line};

pub struct Shape {
    pub text: Rc<str>,
    pub binds: Vec<Rc<str>>,
}

struct Step {
    holes: Range<usize>,
    /// The last step that needs what it binds.
    lasts_until: usize,
}

#[derive(Default)]
pub struct Script<'a> {
    shapes: Vec<Shape>,
    /// The same text may have holes of several kinds.
    numbers: HashMap<Rc<str>, Vec<(Vec<Column>, u32)>>,
    /// The number of each step's shape.
    pub sequence: Vec<u32>,
    steps: Vec<Step>,
    holes: Vec<Hole<'a>>,
}

impl<'a> Script<'a> {
    /// Empties the line, and the list of the names that it binds.
    pub fn push(&mut self, line: &mut Line<'a>, binds: &mut Vec<Rc<str>>) {
        let columns = || line.holes.iter().map(Hole::column);
        let known =
            self.numbers.get(&*line.text).and_then(|all| all.iter().find(|it| columns().eq(it.0.iter().copied())));
        let number = known.map(|it| it.1).unwrap_or_else(|| {
            let (text, number) = (Rc::<str>::from(&*line.text), self.shapes.len() as u32);
            self.numbers.entry(text.clone()).or_default().push((columns().collect(), number));
            self.shapes.push(Shape { text, binds: binds.clone() });
            number
        });
        let holes = self.holes.len()..self.holes.len() + line.holes.len();
        self.steps.push(Step { holes, lasts_until: self.steps.len() });
        self.sequence.push(number);
        self.holes.append(&mut line.holes);
        line.text.clear();
        binds.clear();
    }

    /// Notes that the latest step may need what that one binds.
    pub fn prolong(&mut self, step: usize) {
        self.steps[step].lasts_until = self.steps.len() - 1;
    }

    pub fn lasts_until(&self, step: usize) -> usize {
        self.steps[step].lasts_until
    }

    pub fn shape(&self, step: usize) -> &Shape {
        &self.shapes[self.sequence[step] as usize]
    }

    pub fn holes(&self, step: usize) -> &[Hole<'a>] {
        &self.holes[self.steps[step].holes.clone()]
    }
}
