//! Writes YAML to be read by people. Serialisers put a source with a tab in it on one quoted line.

use std::fmt::Display;

use clt_syntax::document::{needs_escape, yaml_scalar};

const WIDTH: usize = 120;

#[derive(Default)]
pub struct Writer {
    pub text: String,
    depth: usize,
    /// The next key is the first of a list's item.
    opens_item: bool,
}

impl Writer {
    fn margin(&self) -> String {
        "  ".repeat(self.depth)
    }

    fn start(&mut self, key: &str) {
        let mut margin = self.margin();
        if std::mem::take(&mut self.opens_item) {
            margin.replace_range(margin.len() - 2.., "- ");
        }
        self.text += &format!("{margin}{key}:");
    }

    /// A key with what `body` writes under it. The key is left out if that is nothing.
    pub fn under(&mut self, key: &str, body: impl FnOnce(&mut Self)) {
        let (before, opens_item) = (self.text.len(), self.opens_item);
        self.start(key);
        self.text.push('\n');
        let start = self.text.len();
        self.depth += 1;
        body(self);
        self.depth -= 1;
        if self.text.len() == start {
            self.text.truncate(before);
            self.opens_item = opens_item;
        }
    }

    /// A map as an item of a list.
    pub fn item(&mut self, body: impl FnOnce(&mut Self)) {
        (self.depth, self.opens_item) = (self.depth + 1, true);
        body(self);
        self.depth -= 1;
    }

    /// A value that is already YAML.
    pub fn verbatim(&mut self, key: &str, value: impl Display) {
        self.start(key);
        self.text += &format!(" {value}\n");
    }

    pub fn scalar(&mut self, key: &str, value: impl Display) {
        self.verbatim(key, yaml_scalar(&value.to_string()));
    }

    /// One value alone, and more as a list.
    pub fn scalars(&mut self, key: &str, values: &[impl Display]) {
        match values {
            [value] => self.scalar(key, value),
            _ => self.under(key, |this| {
                values
                    .iter()
                    .for_each(|value| this.text += &format!("{}- {}\n", this.margin(), yaml_scalar(&value.to_string())))
            }),
        }
    }

    /// An expression with no text in it, folded after its commas.
    pub fn folded(&mut self, key: &str, value: &str) {
        self.start(key);
        let mut column = self.margin().len() + key.len() + 1;
        for part in yaml_scalar(value).split_inclusive(", ").map(str::trim_end) {
            if column + part.len() >= WIDTH && !self.text.ends_with(':') {
                self.text += &format!("\n{} ", self.margin());
                column = self.margin().len() + 1;
            }
            self.text += &format!(" {part}");
            column += part.len() + 1;
        }
        self.text.push('\n');
    }

    /// Lines of text. Blank ones at either end are dropped.
    pub fn block(&mut self, key: &str, text: &str) {
        if text.contains(|character| needs_escape(character) && !matches!(character, '\n' | '\t')) {
            return self.scalar(key, text);
        }
        let lines: Vec<_> = text.trim_end().lines().skip_while(|line| line.trim().is_empty()).collect();
        self.verbatim(key, if lines.first().is_some_and(|line| line.starts_with([' ', '\t'])) { "|2" } else { "|" });
        for line in lines {
            self.text += &if line.is_empty() { "\n".to_owned() } else { format!("{}  {line}\n", self.margin()) };
        }
    }
}
