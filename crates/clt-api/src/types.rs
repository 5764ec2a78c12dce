//! Named C types, and the meaning of a declaration.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use clt_value::{Field, Scalar, StructType, Type};

use crate::constants::Constants;
use crate::data::Origin;
use crate::grammar::{self, Declaration, Definition};
use crate::limits::{MAX_POINTER_DEPTH, MAX_TYPE_SIZE};
use crate::mistake::{Mistake, Result};
use crate::{Answer, CType, Callback};

const INTPTR: Scalar = if usize::BITS == 64 { Scalar::Long } else { Scalar::Int };
const C_LONG: (Scalar, Scalar) =
    if size_of::<std::ffi::c_long>() == 8 { (Scalar::Long, Scalar::ULong) } else { (Scalar::Int, Scalar::UInt) };

const C_NUMBERS: [(Scalar, &[&str]); 14] = [
    (Scalar::Char, &["int8_t", "signed char"]),
    (Scalar::UChar, &["uint8_t", "unsigned char"]),
    (Scalar::Short, &["int16_t", "short", "short int", "signed short"]),
    (Scalar::UShort, &["uint16_t", "unsigned short", "unsigned short int"]),
    (Scalar::Int, &["int32_t", "int", "signed", "signed int"]),
    (Scalar::UInt, &["uint32_t", "unsigned", "unsigned int"]),
    (Scalar::Long, &["int64_t", "long long", "long long int"]),
    (Scalar::ULong, &["uint64_t", "unsigned long long", "unsigned long long int"]),
    (C_LONG.0, &["long", "long int", "signed long"]),
    (C_LONG.1, &["unsigned long", "unsigned long int"]),
    (INTPTR, &["intptr_t", "ptrdiff_t"]),
    (Scalar::SIZE_T, &["size_t", "uintptr_t"]),
    (Scalar::Float, &["float"]),
    (Scalar::Double, &["double"]),
];

#[derive(Clone, Debug)]
pub struct Types {
    by_name: HashMap<Arc<str>, CType>,
    /// For a number type, the one that it is defined as.
    parents: HashMap<Arc<str>, Arc<str>>,
    /// For a struct, the type of each field, of which its layout keeps only the size.
    fields: HashMap<Arc<str>, Arc<[CType]>>,
    /// Those of built-in extensions, which a suite may define otherwise.
    replaceable: HashSet<Arc<str>>,
}

impl Types {
    /// C's own.
    pub fn new() -> Self {
        let mut by_name = HashMap::from([("void".into(), CType::Void), ("char".into(), CType::Char)]);
        for (scalar, names) in C_NUMBERS {
            by_name.extend(names.iter().map(|&name| (name.into(), CType::Number(scalar, name.into()))));
        }
        Self { by_name, parents: HashMap::new(), fields: HashMap::new(), replaceable: HashSet::new() }
    }

    pub fn get(&self, name: &str) -> Option<&CType> {
        self.by_name.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &CType)> {
        self.by_name.iter().map(|(name, ty)| (&**name, ty))
    }

    /// `name`, then the number type that it is defined as, and so on.
    pub fn ancestry<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s str> {
        std::iter::successors(Some(name), |name| self.parents.get(*name).map(|parent| &**parent))
    }

    pub fn c_struct(&self, name: &str) -> Option<&Arc<StructType>> {
        match self.get(name)? {
            CType::Struct(layout) => Some(layout),
            _ => None,
        }
    }

    /// `None` unless that is this table's struct of its name.
    pub fn field_type(&self, layout: &StructType, field: &str) -> Option<&CType> {
        let own = self.c_struct(&layout.name).filter(|own| ***own == *layout)?;
        self.fields.get(&*own.name)?.get(own.fields.iter().position(|known| known.name == field)?)
    }

    pub fn is_replaceable(&self, name: &str) -> bool {
        self.replaceable.contains(name)
    }

    pub fn add_handle<'a>(&mut self, name: &'a str, origin: Origin) -> Result<'a, ()> {
        self.insert(name, CType::Handle(name.into()), origin).map(drop)
    }

    pub fn add<'a>(&mut self, name: &'a str, text: &'a str, constants: &Constants, origin: Origin) -> Result<'a, ()> {
        match grammar::definition(text)? {
            Definition::Struct(groups) => {
                let layout = Arc::new(self.lay_out(name, &groups, constants)?);
                let fields = groups.iter().flatten().map(|field| self.element(field)).collect::<Result<_>>()?;
                if self.insert(name, CType::Struct(layout), origin)? {
                    self.fields.insert(name.into(), fields);
                }
            }
            Definition::Alias(alias) => match (alias.dimensions.first(), self.unnamed(&alias)?) {
                (Some(at), _) => return Err(Mistake::new(at, "a type cannot be an array", "make it a struct's field")),
                (None, CType::Number(scalar, parent)) => {
                    if self.insert(name, CType::Number(scalar, name.into()), origin)? {
                        self.parents.insert(name.into(), parent);
                    }
                }
                (None, other) => drop(self.insert(name, other, origin)?),
            },
        }
        Ok(())
    }

    /// Says whether anything changed. A suite may repeat a core type, and replace an extension's.
    fn insert<'a>(&mut self, name: &'a str, ty: CType, origin: Origin) -> Result<'a, bool> {
        let was_replaceable = self.replaceable.remove(name);
        if matches!(origin, Origin::Extension(_)) {
            self.replaceable.insert(name.into());
        }
        match self.get(name) {
            Some(old) if *old == ty => Ok(false),
            Some(_) if !was_replaceable => {
                Err(Mistake::new(name, format!("`{name}` is already a different type"), "remove or rename this one"))
            }
            _ => {
                self.parents.remove(name);
                self.by_name.insert(name.into(), ty);
                Ok(true)
            }
        }
    }

    /// The declared type, without any brackets.
    pub fn element<'a>(&self, declaration: &Declaration<'a>) -> Result<'a, CType> {
        let written = declaration.base;
        let base = self.get(written).or_else(|| self.get(&written.split_whitespace().collect::<Vec<_>>().join(" ")));
        let base = base.cloned().ok_or_else(|| {
            Mistake::unknown(
                "type",
                written,
                self.iter().map(|(name, _)| name),
                "declare it under `types` or `handles`",
            )
        })?;
        if std::iter::successors(base.pointee(), |ty| ty.pointee()).count() + declaration.pointers.len()
            > MAX_POINTER_DEPTH
        {
            let title = format!("more than {MAX_POINTER_DEPTH} levels of pointers");
            return Err(Mistake::new(declaration.text, title, "write `void *`"));
        }
        Ok(declaration.pointers.iter().fold(base, |to, &constant| CType::Pointer { to: Box::new(to), constant }))
    }

    /// The type of a parameter or a result, where an array is a pointer.
    pub fn passed<'a>(&self, declaration: &Declaration<'a>) -> Result<'a, CType> {
        let ty = self.element(declaration)?;
        let refuse = |title, help| Err(Mistake::new(declaration.text, title, help));
        match (&declaration.callback, declaration.dimensions.len(), ty) {
            (Some(parameters), _, CType::Void) => self.callback(declaration, parameters).map(CType::Callback),
            (Some(_), ..) => refuse("a callback cannot return a value", "declare the parameter as `void *`"),
            (None, 0, CType::Struct(_)) => refuse("a struct cannot be passed by value", "write a pointer to it"),
            (None, 0, ty) => Ok(ty),
            (None, 1, ty) => Ok(CType::Pointer { to: Box::new(ty), constant: declaration.constant }),
            (None, ..) => refuse("a parameter has at most one dimension", "write a pointer to its elements"),
        }
    }

    fn callback<'a>(&self, callback: &Declaration<'a>, parameters: &[Declaration<'a>]) -> Result<'a, Callback> {
        let types = parameters.iter().map(|parameter| self.passed(parameter)).collect::<Result<Vec<_>>>()?;
        let written = types.iter().map(CType::to_string).collect::<Vec<_>>().join(", ");
        let about_object = types.first().and_then(CType::handle).map(|handle| Callback::Object(handle.into()));
        [Callback::Event, Callback::ContextError, Callback::SvmFree, Callback::NativeKernel]
            .into_iter()
            .chain(about_object)
            .find(|kind| kind.parameter_types() == written)
            .ok_or_else(|| {
                Mistake::new(
                    callback.name.unwrap_or(callback.text),
                    format!("clt cannot record a callback that takes ({written})"),
                    "it records those of the core API, and any that takes a handle and `void *`; \
                     declare this one as `void *` and pass NULL",
                )
            })
    }

    pub fn answer<'a>(&self, text: &'a str, constants: &Constants) -> Result<'a, Answer> {
        let declaration = grammar::answer(text)?;
        let ty = self.unnamed(&declaration)?;
        let is_bytes = |ty: &CType| matches!(ty.pointee(), Some(CType::Number(Scalar::UChar, _)));
        match (ty, &declaration.dimensions[..]) {
            (CType::Void, _) => Err(Mistake::new(text, "an answer cannot be `void`", "for bytes, write `cl_uchar[]`")),
            (CType::Char, [_]) => Ok(Answer::Text),
            (ty, []) if ty.pointee() == Some(&CType::Char) => {
                Err(Mistake::new(text, "a query answers with text, not with a pointer to it", "write `char[]`"))
            }
            (ty, []) => Ok(Answer::One(ty)),
            (ty, [""]) if is_bytes(&ty) => Ok(Answer::Binaries),
            (ty, [""]) => Ok(Answer::List(ty)),
            (ty, [length]) => Ok(Answer::Array(ty, array_length(length, constants)?)),
            _ => Err(Mistake::new(text, "an answer has at most one dimension", "multiply the lengths")),
        }
    }

    fn unnamed<'a>(&self, declaration: &Declaration<'a>) -> Result<'a, CType> {
        match declaration.name {
            Some(name) => Err(Mistake::new(name, format!("unexpected `{name}`"), "write the type alone")),
            None => self.element(declaration),
        }
    }

    fn lay_out<'a>(
        &self,
        name: &'a str,
        groups: &[Vec<Declaration<'a>>],
        constants: &Constants,
    ) -> Result<'a, StructType> {
        let mut layout = StructType { name: name.to_owned(), fields: Vec::new(), size: 0, alignment: 1 };
        for group in groups {
            let fields = group.iter().map(|field| self.field(field, constants)).collect::<Result<Vec<_>>>()?;
            let alignment = fields.iter().map(|field| field.element.alignment()).max().unwrap_or(1);
            let offset = layout.size.next_multiple_of(alignment);
            layout.alignment = layout.alignment.max(alignment);
            for (field, declaration) in fields.into_iter().zip(group) {
                let size = field.dimensions.iter().fold(field.element.size(), |size, &n| size.saturating_mul(n));
                layout.size = layout.size.max(offset.saturating_add(size));
                if layout.size > MAX_TYPE_SIZE {
                    let title = format!("the struct is larger than {MAX_TYPE_SIZE} bytes");
                    return Err(Mistake::new(declaration.text, title, "pass such data as a `host` array"));
                }
                if layout.fields.iter().any(|other| other.name == field.name) {
                    return Err(Mistake::new(declaration.text, "two fields have the same name", "rename one"));
                }
                layout.fields.push(Field { offset, ..field });
            }
            layout.size = layout.size.next_multiple_of(alignment);
        }
        if layout.fields.is_empty() {
            return Err(Mistake::new(name, "the struct has no fields", "list them as C does: `cl_uint count;`"));
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        Ok(layout)
    }

    fn field<'a>(&self, field: &Declaration<'a>, constants: &Constants) -> Result<'a, Field> {
        let element = match self.element(field)? {
            CType::Void => return Err(Mistake::new(field.text, "a field cannot be `void`", "write `void *`")),
            CType::Char => Type::Scalar(Scalar::Char),
            CType::Number(scalar, _) => Type::Scalar(scalar),
            CType::Struct(layout) => Type::Struct(layout),
            CType::Handle(_) | CType::Pointer { .. } | CType::Callback(_) => Type::Scalar(Scalar::Pointer),
        };
        let name = field.name.ok_or_else(|| Mistake::new(field.text, "the field has no name", "give it one"))?;
        let dimensions = field.dimensions.iter().map(|text| array_length(text, constants)).collect::<Result<_>>()?;
        Ok(Field { name: name.to_owned(), element, dimensions, offset: 0 })
    }
}

fn array_length<'a>(text: &'a str, constants: &Constants) -> Result<'a, usize> {
    let length = usize::try_from(constants.evaluate(text)?).ok().filter(|length| (1..=MAX_TYPE_SIZE).contains(length));
    length.ok_or_else(|| Mistake::new(text, "not the length of an array", format!("write 1 to {MAX_TYPE_SIZE}")))
}
