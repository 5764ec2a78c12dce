//! The value of `arg_in` and `arg_out`.

use std::sync::Arc;

use clt_spec::MemoryKind;
use clt_syntax::ast::{Declaration, Expr};
use clt_syntax::{Diagnostic, Span};
use clt_value::{Array, POISON, Scalar, Type};

use crate::expectation::Tolerance;
use crate::expression::At;
use crate::sections::Pair;
use crate::words::Words;
use crate::{Result, limits, literal};

const ORDERS: [&str; 13] =
    ["R", "Rx", "A", "INTENSITY", "LUMINANCE", "RG", "RGx", "RA", "RGB", "RGBx", "RGBA", "ARGB", "BGRA"];
const CHANNELS: [&str; 15] = [
    "SNORM_INT8",
    "SNORM_INT16",
    "UNORM_INT8",
    "UNORM_INT16",
    "UNORM_SHORT_565",
    "UNORM_SHORT_555",
    "UNORM_INT_101010",
    "SIGNED_INT8",
    "SIGNED_INT16",
    "SIGNED_INT32",
    "UNSIGNED_INT8",
    "UNSIGNED_INT16",
    "UNSIGNED_INT32",
    "HALF_FLOAT",
    "FLOAT",
];
const ADDRESSING: [&str; 5] = ["NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"];

#[derive(Clone)]
pub struct Argument {
    pub index: usize,
    /// The key and the index.
    pub head: Span,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    /// Passed as it is.
    Value(Expr),
    /// A `NULL` value, which is one element of local memory.
    Local(Type),
    /// A `NULL` buffer of this many elements: local memory or a null pointer, as the kernel's parameter has it.
    Null(Type, usize),
    Memory(Contents),
}

/// A buffer or an image.
#[derive(Clone)]
pub struct Contents {
    pub kind: MemoryKind,
    pub element: Type,
    pub dimensions: Vec<usize>,
    pub size: usize,
    /// An image's flag and format.
    pub with: Vec<Expr>,
    pub data: Expr,
    /// The scalars that the data lists.
    pub listed: Array,
    pub tolerance: Tolerance,
    pub span: Span,
}

impl Contents {
    pub fn declaration(&self, data: Option<Expr>) -> Declaration {
        let at = At(self.span);
        let dimensions = self.dimensions.iter().map(|&length| at.count(length)).collect();
        Declaration { element: at.ty(&self.element), dimensions, data, with: self.with.clone(), span: self.span }
    }
}

impl Argument {
    pub fn read(pair: &Pair, is_output: bool) -> Result<Self> {
        Words::all(&pair.value, |words| {
            let head = pair.key_span.to(words.span());
            let index = words.count()?;
            if index >= limits::ARGUMENTS {
                let title = format!("a kernel may have at most {} arguments", limits::ARGUMENTS);
                return Err(Diagnostic::error(head, title).help("number the arguments from 0"));
            }
            let mut reader = Reader { at: At(pair.value.whole()), words, is_output };
            Ok(Self { index, head, form: reader.form()? })
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    List,
    Repeat,
    Random,
}

/// Data as it is written.
struct Data {
    filling: Filling,
    listed: Array,
    span: Span,
}

struct Reader<'a, 'w> {
    words: &'a mut Words<'w>,
    at: At,
    is_output: bool,
}

impl Reader<'_, '_> {
    fn form(&mut self) -> Result<Form> {
        if self.words.accept("buffer") {
            self.buffer()
        } else if self.words.accept("image") {
            self.image()
        } else if self.is_output {
            Err(self.words.expected("`buffer` or `image`").help("only memory can be an output"))
        } else if self.words.accept("sampler") {
            self.sampler()
        } else {
            self.value()
        }
    }

    fn value(&mut self) -> Result<Form> {
        let element = self.words.take("a type, `buffer`, `image` or `sampler`", element)?;
        if self.words.accept("null") {
            return Ok(Form::Local(element));
        }
        let data = self.list(&element, Filling::List)?;
        let lanes = self.at.numbers(data.whole(&element, &[1])?).to_string();
        self.at.parse(&format!("{element}({})", lanes.trim_matches(['[', ']']))).map(Form::Value)
    }

    fn buffer(&mut self) -> Result<Form> {
        let (element, count) = self.words.take("a type and a length, such as `int[4]`", |word| {
            let (name, count) = word.strip_suffix(']')?.split_once('[')?;
            Some((element(name)?, literal::count(count)?))
        })?;
        if !self.is_output && self.words.accept("null") {
            return Ok(Form::Null(element, count));
        }
        let data = self.data(&element)?;
        self.memory(MemoryKind::Buffer, element, vec![count], data, Vec::new())
    }

    fn image(&mut self) -> Result<Form> {
        let element = self.words.take("the type of a pixel, such as `float4`", element)?;
        let data = self.data(&element)?;
        self.words.after("image_type")?.after("2d")?;
        let width = self.words.after("image_width")?.count()?;
        let height = self.words.after("image_height")?.count()?;
        let order = self.words.after("image_channel_order")?.one_of(&ORDERS)?;
        let channel = self.words.after("image_channel_data_type")?.one_of(&CHANNELS)?;
        let access = if self.is_output { "MEM_WRITE_ONLY" } else { "MEM_READ_ONLY" };
        let with = [access, order, channel].map(|name| self.at.name(&format!("CL_{name}")));
        self.memory(MemoryKind::Image, element, vec![height, width], data, with.into())
    }

    fn sampler(&mut self) -> Result<Form> {
        let settings = [
            if self.words.after("normalized_coords")?.boolean()? { "CL_TRUE" } else { "CL_FALSE" }.to_owned(),
            format!("CL_ADDRESS_{}", self.words.after("addressing_mode")?.one_of(&ADDRESSING)?),
            format!("CL_FILTER_{}", self.words.after("filter_mode")?.one_of(&["NEAREST", "LINEAR"])?),
        ];
        Ok(Form::Value(self.at.call("sampler", settings.map(|name| self.at.name(&name)))))
    }

    fn data(&mut self, element: &Type) -> Result<Data> {
        if !self.is_output && self.words.accept("random") {
            return Ok(Data { filling: Filling::Random, listed: scalars(element, Vec::new()), span: self.at.0 });
        }
        let filling = if self.words.accept("repeat") { Filling::Repeat } else { Filling::List };
        self.list(element, filling)
    }

    fn list(&mut self, element: &Type, filling: Filling) -> Result<Data> {
        let (scalar, first) = (scalar_of(element), self.words.span());
        let mut bytes = Vec::new();
        while let Some(bits) = literal::bits(self.words.current, scalar) {
            let start = bytes.len();
            bytes.resize(start + scalar.size(), 0);
            scalar.write_bits(bits, &mut bytes[start..]);
            self.words.advance();
        }
        if bytes.is_empty() || !matches!(self.words.current, "" | "tolerance" | "image_type") {
            let help = match scalar.is_real() {
                true => "write, say, `1.5`, `-2e-3`, `0x1.8p3`, `inf` or `nan`, with no suffix and no comma",
                false => "write at most 64 bits in decimal, hexadecimal or, after a leading 0, octal, with no comma",
            };
            return Err(self.words.expected(&format!("a number for `{}`", scalar.name())).help(help));
        }
        Ok(Data { filling, listed: scalars(element, bytes), span: self.words.since(first) })
    }

    fn memory(
        &mut self,
        kind: MemoryKind,
        element: Type,
        dimensions: Vec<usize>,
        data: Data,
        with: Vec<Expr>,
    ) -> Result<Form> {
        let size = Array::size_of(&element, &dimensions)
            .map_err(|error| Diagnostic::error(self.at.0, error.to_string()).help("use fewer elements"))?;
        let at = At(data.span);
        let expr = match data.filling {
            Filling::List => at.numbers(data.whole(&element, &dimensions)?),
            Filling::Repeat => at.call("cycle", [at.numbers(data.listed.clone())]),
            Filling::Random => at.call("random", []),
        };
        let has_tolerance = self.is_output && self.words.accept("tolerance");
        let tolerance = if has_tolerance { Tolerance::read(self.words, scalar_of(&element))? } else { Tolerance::None };
        let (listed, span) = (data.listed, self.at.0);
        Ok(Form::Memory(Contents { kind, element, dimensions, size, with, data: expr, listed, tolerance, span }))
    }
}

impl Data {
    /// The list as a whole array, whose size is known to be within the limit.
    fn whole(&self, element: &Type, dimensions: &[usize]) -> Result<Array> {
        let (given, due) = (self.listed.len(), element.lanes() * dimensions.iter().product::<usize>());
        if given != due {
            return Err(Diagnostic::error(self.span, format!("the length of this list is {given}, and {due} is due"))
                .help("give one number for each component; for memory, `repeat` cycles a shorter list"));
        }
        let used = element.lanes() * self.listed.element.size();
        let pad = |lanes: &[u8]| [lanes, &vec![POISON; element.size() - used]].concat();
        let bytes = match used == element.size() {
            true => self.listed.bytes.clone(),
            false => Arc::new(self.listed.bytes.chunks(used).flat_map(pad).collect()),
        };
        Ok(Array { element: element.clone(), dimensions: dimensions.to_vec(), bytes })
    }
}

fn element(name: &str) -> Option<Type> {
    Type::parse(name).filter(|ty| ty.scalar().is_some_and(|scalar| scalar != Scalar::Pointer))
}

pub fn scalar_of(element: &Type) -> Scalar {
    element.scalar().expect("piglit has no structs")
}

fn scalars(element: &Type, bytes: Vec<u8>) -> Array {
    let scalar = scalar_of(element);
    Array { element: Type::Scalar(scalar), dimensions: vec![bytes.len() / scalar.size()], bytes: Arc::new(bytes) }
}
