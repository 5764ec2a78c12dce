//! Values that only the exported program will know.

use std::sync::Arc;

use clt_api::CType;
use clt_value::{Scalar, Type};

use crate::c::text::identifiers;
use crate::c::types;

/// A C expression that needs no parentheses as an operand, or has them.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub code: String,
    pub form: Form,
    /// The parentheses around all of the code are there only for an operator beside it.
    is_grouped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Truth,
    /// A `cl_bool`.
    Flag,
    /// Without a type, an `exact`.
    Integer(Option<Scalar>),
    /// An integer that is known already.
    Literal(i128),
    /// Without a type, a `double`.
    Real(Option<Scalar>),
    Text,
    Handle(Arc<str>),
    Pointer,
    /// These two are a `byte_span`: of a struct or vector, and of entries.
    Record(Type),
    List(Item),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    C(CType),
    /// An element or, with dimensions, an array of them.
    Element(Type, Vec<usize>),
    Text,
    Binary,
}

pub const BYTES: Item = Item::Element(Type::Scalar(Scalar::UChar), Vec::new());

impl Symbol {
    pub fn new(code: impl Into<String>, form: Form) -> Self {
        Self { code: code.into(), form, is_grouped: false }
    }

    pub fn truth(code: impl Into<String>) -> Self {
        Self::new(code, Form::Truth)
    }

    /// The given `opencl` or `opencl_c`.
    pub fn version(name: &str) -> Self {
        Self::new(format!("{name}_version()"), Form::Real(None))
    }

    pub fn size(code: impl Into<String>) -> Self {
        Self::new(code, Form::Integer(Some(Scalar::SIZE_T)))
    }

    /// The code without the parentheses around all of it.
    pub fn bare(&self) -> &str {
        if self.is_grouped { &self.code[1..self.code.len() - 1] } else { &self.code }
    }

    /// The result of an operator.
    pub fn grouped(code: impl std::fmt::Display, form: Form) -> Self {
        Self { code: format!("({code})"), form, is_grouped: true }
    }

    pub fn number(code: String, form: Form) -> Self {
        if code.starts_with('-') { Self::grouped(code, form) } else { Self::new(code, form) }
    }

    pub fn is_variable(&self) -> bool {
        identifiers(&self.code).next() == Some(&self.code)
    }

    /// The number of entries of a list.
    pub fn length(&self, entry: &Item) -> Self {
        match entry.size() {
            1 => Self::size(format!("{}.size", self.code)),
            size => Self::grouped(format!("{}.size / {size}", self.code), Form::Integer(Some(Scalar::SIZE_T))),
        }
    }

    pub fn entry(&self, entry: &Item, index: &str) -> Self {
        let form = entry.form();
        let code = match (&form, entry) {
            (Form::Record(_), _) | (Form::List(_), Item::Element(..)) => {
                format!("entry_of({}, {index}, {})", self.code, entry.size())
            }
            _ => format!("ENTRY({}, {}, {index})", form.c_type(), self.code),
        };
        Self::new(code, form)
    }
}

impl Form {
    pub fn of(ty: &CType) -> Self {
        match ty {
            CType::Number(_, name) if &**name == "cl_bool" => Self::Flag,
            CType::Number(scalar, _) => Self::of_element(&Type::Scalar(*scalar)),
            CType::Void | CType::Char => Self::Integer(Some(Scalar::UChar)),
            CType::Handle(kind) => Self::Handle(kind.clone()),
            CType::Struct(layout) => Self::Record(Type::Struct(layout.clone())),
            CType::Pointer { to, constant: true } if **to == CType::Char => Self::Text,
            CType::Pointer { .. } | CType::Callback(_) => Self::Pointer,
        }
    }

    pub fn of_element(element: &Type) -> Self {
        match element {
            Type::Scalar(Scalar::Pointer) => Self::Pointer,
            // C has no half to compute with.
            Type::Scalar(Scalar::Half) | Type::Vector(..) | Type::Struct(_) => Self::Record(element.clone()),
            Type::Scalar(scalar) if scalar.is_real() => Self::Real(Some(*scalar)),
            Type::Scalar(scalar) => Self::Integer(Some(*scalar)),
        }
    }

    pub fn c_type(&self) -> String {
        match self {
            Self::Truth => "int".to_owned(),
            Self::Flag => "cl_bool".to_owned(),
            Self::Integer(Some(scalar)) | Self::Real(Some(scalar)) => types::scalar(*scalar),
            Self::Integer(None) | Self::Literal(_) => "exact".to_owned(),
            Self::Real(None) => "double".to_owned(),
            Self::Text => "const char *".to_owned(),
            Self::Handle(kind) => types::spelled(&CType::Handle(kind.clone())),
            Self::Pointer => "void *".to_owned(),
            Self::Record(_) | Self::List(_) => "struct byte_span".to_owned(),
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Truth | Self::Flag | Self::Integer(_) | Self::Literal(_))
    }

    pub fn is_address(&self) -> bool {
        matches!(self, Self::Handle(_) | Self::Pointer)
    }
}

impl Item {
    pub fn size(&self) -> usize {
        match self {
            Self::C(ty) => ty.size(),
            Self::Element(element, dimensions) => element.size() * dimensions.iter().product::<usize>(),
            Self::Text => size_of::<usize>(),
            Self::Binary => 2 * size_of::<usize>(),
        }
    }

    pub fn form(&self) -> Form {
        match self {
            Self::C(ty) => Form::of(ty),
            Self::Element(element, dimensions) => match dimensions.split_first() {
                Some((_, inner)) => Form::List(Self::Element(element.clone(), inner.to_vec())),
                None => Form::of_element(element),
            },
            Self::Text => Form::Text,
            Self::Binary => Form::List(BYTES),
        }
    }

    /// The same bytes as a list of single elements.
    pub fn flattened(&self) -> Self {
        match self {
            Self::Element(element, _) => Self::Element(element.clone(), Vec::new()),
            other => other.clone(),
        }
    }
}
