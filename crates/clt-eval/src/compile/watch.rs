//! The compiler's part in following poison: which arrays to watch, and what it uses without evaluating a node.

use std::sync::Arc;

use clt_syntax::Span;
use clt_value::Array;

use super::Compiler;
use crate::Value;
use crate::node::Node;
use crate::poison::Watched;

impl Compiler<'_> {
    /// Asks the host about an array that it gave.
    pub(super) fn watch(&mut self, array: &Array, span: Span) {
        if self.watched(&array.bytes).is_none() && self.host.may_be_unwritten(array) {
            self.watched.push(Arc::new(Watched { array: array.clone(), span }));
        }
    }

    pub(super) fn watched(&self, bytes: &Arc<Vec<u8>>) -> Option<&Arc<Watched>> {
        self.watched.iter().find(|watched| Arc::ptr_eq(&watched.array.bytes, bytes))
    }

    /// A constant that decides something, and so leaves no node behind.
    pub(super) fn use_constant(&self, node: &Node) {
        self.job.poison.inherit(node.poison.as_ref());
    }

    /// Every scalar of the arrays in a value.
    pub(super) fn use_whole(&self, value: &Value) {
        match value {
            Value::List(items) => items.iter().for_each(|item| self.use_whole(item)),
            Value::Array(array) => self
                .watched(&array.bytes)
                .into_iter()
                .for_each(|watched| self.job.poison.note_elements(watched, &array.element, 0..array.bytes.len())),
            _ => {}
        }
    }
}
