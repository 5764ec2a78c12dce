//! The memory that a key of `write` or `expect` names.

use std::ops::Range;

use clt_eval::{Host, Object, Result, Shape, Target, Value};
use clt_syntax::ast::{Expr, ExprKind};

use crate::frame::Frame;

/// When checking, the window or even the object may be unknown; the data's names and types are still checked.
pub struct Slice {
    pub object: Option<Object>,
    pub window: Option<Vec<Range<usize>>>,
    pub name: String,
    shape: Shape,
    key: u64,
    picture: bool,
}

impl Slice {
    pub fn of(frame: &Frame, place: &Expr) -> Result<Self> {
        let mut root = place;
        while let ExprKind::Index(outer, _) = &root.kind {
            root = outer;
        }
        let (object, window) = match frame.evaluate(|it| it.place(place))? {
            Some(place) => (Some(place.object), Some(place.window)),
            None => match frame.value(root)? {
                Value::Object(object) => (Some(object), None),
                _ => (None, None),
            },
        };
        let unknown = || Shape { element: None, dimensions: vec![None; 3] };
        let mut shape = object.and_then(|object| frame.shape(object)).unwrap_or_else(unknown);
        if window.is_none() {
            shape.dimensions.fill(None);
        }
        let name = root.to_string();
        let picture = object.and_then(|object| frame.objects().get(object).view.as_ref()?.image).is_some();
        Ok(Self { object, window, key: frame.random_key(&name), name, shape, picture })
    }

    pub fn target(&self) -> Target<'_> {
        Target {
            name: &self.name,
            shape: &self.shape,
            window: self.window.as_deref(),
            key: self.key,
            picture: self.picture,
        }
    }
}
