//! Memory, arguments and a range with which a kernel is likely to run.

use std::collections::BTreeSet;

use clt_value::{Scalar, Type};

use super::signatures::{Kernel, Program, Struct, Variable};
use crate::document::{Entry, Value};

/// The length of each side of the range, and of a work-group, by the number of dimensions.
pub const SIDES: [(usize, usize); 3] = [(64, 16), (16, 4), (8, 2)];

/// Names that mean something else in a spec, besides its keys.
const TAKEN: [&str; 16] = [
    "N",
    "i",
    "j",
    "k",
    "lane",
    "platform",
    "device",
    "context",
    "opencl",
    "poison",
    "in",
    "not",
    "or",
    "with",
    "within",
    "unordered",
];

/// The end of each image type's name, its rank as memory, and its constant where the rank does not tell.
const IMAGES: [(&str, usize, &str); 6] = [
    ("1d_t", 1, ""),
    ("2d_t", 2, ""),
    ("3d_t", 3, ""),
    ("1d_buffer_t", 1, ", CL_MEM_OBJECT_IMAGE1D_BUFFER"),
    ("1d_array_t", 2, ", CL_MEM_OBJECT_IMAGE1D_ARRAY"),
    ("2d_array_t", 3, ", CL_MEM_OBJECT_IMAGE2D_ARRAY"),
];

const PIXELS: [(&str, &str, &str); 2] =
    [("imageui", "uchar4", "CL_UNSIGNED_INT8"), ("imagei", "char4", "CL_SIGNED_INT8")];

pub struct Guess<'a> {
    program: &'a Program<'a>,
    kernel: &'a Kernel<'a>,
    rank: usize,
    requires: BTreeSet<String>,
    structs: BTreeSet<&'a str>,
    buffers: Vec<Entry>,
    images: Vec<Entry>,
    outputs: Vec<String>,
    /// The types that the program does not define, as where a build option does.
    pub unknown: BTreeSet<String>,
}

/// What is taken for a type that is not known.
pub const STAND_IN: &str = "float";

impl<'a> Guess<'a> {
    pub fn new(program: &'a Program<'a>, kernel: &'a Kernel<'a>) -> Self {
        let (requires, structs, unknown) = Default::default();
        let (buffers, images, outputs) = Default::default();
        Self { program, kernel, rank: kernel.rank(), requires, structs, buffers, images, outputs, unknown }
    }

    /// The keys of the kernel's case.
    pub fn entries(&mut self) -> Vec<Entry> {
        let kernel = self.kernel;
        let arguments: Vec<_> = kernel.parameters.iter().map(|parameter| self.argument(parameter)).collect();
        let names: Vec<_> = kernel.parameters.iter().map(|parameter| &*parameter.name).collect();
        let (side, group) = SIDES[self.rank - 1];
        let required =
            kernel.group_size.as_ref().map(|sizes| sizes.iter().take(self.rank).cloned().collect::<Vec<_>>());
        let fits =
            |side: &usize| required.iter().flatten().flat_map(|size| size.parse()).all(|n| side.is_multiple_of(n));
        let side = (side..=1 << 12).find(fits).unwrap_or(side);
        let local = required.or_else(|| kernel.uses_groups().then(|| vec![group.to_string(); self.rank]));
        let sizes = |sizes: Vec<String>| match &sizes[..] {
            [one] => Value::expression(one),
            _ => Value::expression(format!("[{}]", sizes.join(", "))),
        };
        let used = self.program.structs.iter().filter(|it| self.structs.contains(&*it.name)).collect::<Vec<_>>();
        let types: Vec<_> = used.into_iter().map(|layout| Entry::new(&layout.name, self.definition(layout))).collect();
        let expected = self
            .outputs
            .iter()
            .map(|name| Entry::new(name, Value::expression(format!("file(\"{}-{name}.npy\")", kernel.name))));
        let entries = [
            Entry::list("requires", self.requires.iter().map(Value::expression)),
            Entry::map("types", types),
            Entry::map("let", [Entry::new("N", Value::expression(side))]),
            Entry::map("buffers", self.buffers.drain(..)).map(|it| {
                it.comment("Give each its real size and data: a list, a formula of `i`, or file(\"in.npy\").")
            }),
            Entry::map("images", self.images.drain(..))
                .map(|it| it.comment("Give each its real size, format and data, such as file(\"in.png\").")),
            Some(Entry::new("run", Value::expression(format!("{}({})", kernel.name, arguments.join(", ")))).comment(
                if names.is_empty() { String::new() } else { format!("Check the values for: {}", names.join(", ")) },
            )),
            Some(Entry::new("global", sizes(vec!["N".into(); self.rank]))),
            local.map(|local| Entry::new("local", sizes(local))),
            Entry::map("expect", expected).map(|it| {
                it.suggested().comment(
                    "No result is checked until you say what each output must hold: a formula, such as\n\
                     `2 * x[i] within 1 ulp`, or a file, which `clt run --bless` writes from a device that you trust.",
                )
            }),
        ];
        entries.into_iter().flatten().collect()
    }

    fn layout(&self, name: &str) -> Option<&'a Struct> {
        self.program.structs.iter().find(|layout| layout.name == name)
    }

    fn definition(&mut self, layout: &Struct) -> Value {
        let mut field = |field: &Variable| {
            let ty = if field.is_pointer { "pointer".into() } else { self.ty(&field.ty) };
            format!(" {ty} {}{};", field.name, field.dimensions)
        };
        let fields: String = layout.fields.iter().map(&mut field).collect();
        Value::expression(format!("{}struct {{{fields} }}", if layout.is_packed { "packed " } else { "" }))
    }

    /// The type's name in a spec. Notes what it needs there.
    fn ty(&mut self, name: &str) -> String {
        if let Some(layout) = self.layout(name) {
            if self.structs.insert(&layout.name) {
                self.definition(layout);
            }
            return name.into();
        }
        let name = match name.trim_start_matches("atomic_") {
            "void" | "bool" => "uchar",
            "flag" => "int",
            other => other,
        };
        let Some(ty) = Type::parse(name) else {
            self.unknown.insert(name.into());
            return STAND_IN.into();
        };
        self.requires.extend((ty.scalar() == Some(Scalar::Double)).then(|| "has(double)".into()));
        name.into()
    }

    /// A value of a type, made of these reals and integers.
    fn value(&mut self, ty: &str, real: &str, integer: &str, depth: usize) -> String {
        let Some(layout) = self.layout(ty).filter(|_| depth < self.program.structs.len()) else {
            let is_real = Type::parse(&self.ty(ty)).and_then(|ty| ty.scalar()).is_some_and(Scalar::is_real);
            return if is_real { real } else { integer }.into();
        };
        let mut field = |field: &Variable| match field.is_pointer {
            true => "NULL".into(),
            false if is_count(&field.name) && depth == 0 && self.is_integer(&field.ty) => "N".into(),
            false => self.value(&field.ty, real, integer, depth + 1),
        };
        format!("{ty}({})", Vec::from_iter(layout.fields.iter().map(&mut field)).join(", "))
    }

    fn is_integer(&self, ty: &str) -> bool {
        Type::parse(ty).and_then(|ty| ty.scalar()).is_some_and(|scalar| !scalar.is_real())
    }

    fn argument(&mut self, parameter: &Variable) -> String {
        let taken = clt_spec::is_spec_key(&parameter.name) || TAKEN.contains(&&*parameter.name);
        let name = format!("{}{}", parameter.name, if taken { "_" } else { "" });
        if let Some(kind) = IMAGES.iter().find(|(ending, ..)| parameter.ty.strip_prefix("image") == Some(ending)) {
            self.image(parameter, &name, kind.1, kind.2);
            return name;
        }
        if parameter.ty == "sampler_t" {
            return "sampler(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST)".into();
        }
        let (ty, shape) = (self.ty(&parameter.ty), "[N]".repeat(self.rank));
        if !parameter.is_pointer && parameter.dimensions.is_empty() {
            let value = self.value(&parameter.ty, "1", if is_count(&parameter.name) { "N" } else { "1" }, 0);
            return if self.layout(&ty).is_some() { value } else { format!("{ty}({value})") };
        }
        if parameter.is("local") {
            return format!("local({ty}{shape})");
        }
        // Integers are often indices.
        let data = format!(" = {}", self.value(&parameter.ty, "random(-1, 1)", "random(0, N - 1)", 0));
        let data = if self.kernel.only_writes(&parameter.name) { "" } else { &data };
        self.buffers.push(Entry::new(&name, Value::expression(format!("{ty}{shape}{data}"))));
        if !parameter.is("const") && !parameter.is("constant") {
            self.outputs.push(name.clone());
        }
        name
    }

    fn image(&mut self, parameter: &Variable, name: &str, rank: usize, kind: &str) {
        let access = self
            .kernel
            .body
            .windows(3)
            .find(|call| call[0].contains("_image") && !call[0].starts_with("get_") && call[2] == parameter.name);
        let format = PIXELS.iter().find(|(ending, ..)| access.is_some_and(|call| call[0].ends_with(ending)));
        let (pixel, channel) = format.map_or(("uchar4", "CL_UNORM_INT8"), |(_, pixel, channel)| (pixel, channel));
        let data = if parameter.is("write_only") { "" } else { " = random()" };
        let declaration = format!("{pixel}{}{data} with CL_RGBA, {channel}{kind}", "[N]".repeat(rank));
        self.images.push(Entry::new(name, Value::expression(declaration)));
        self.requires.insert("device.image_support".into());
        if parameter.is("write_only") || parameter.is("read_write") {
            self.outputs.push(name.into());
        }
    }
}

/// Whether an integer of this name is likely to be a length.
fn is_count(name: &str) -> bool {
    let name = name.to_lowercase();
    let parts = ["len", "size", "count", "num", "width", "height", "depth", "rows", "cols", "columns", "pitch"];
    ["n", "m", "k", "w", "h", "nx", "ny", "nz", "lda", "ldb", "ldc"].contains(&&*name)
        || parts.iter().any(|part| name.contains(part))
}
