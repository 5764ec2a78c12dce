//! Memory, arguments and a range with which a kernel is likely to run.

use std::collections::BTreeSet;

use clt_print::{Entry, Value};
use clt_source::{Function, Program, Variable};
use clt_value::{Field, Scalar, StructType, Type};

/// The length of each side of the range, and of a work-group, by the number of dimensions.
const SIDES: [(usize, usize); 3] = [(64, 16), (16, 4), (8, 2)];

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

/// How the names of OpenCL C's own macros start.
const BUILT_IN_MACROS: [&str; 20] = [
    "CL", "CLK", "CHAR", "SCHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG", "HALF", "FLT", "DBL", "FP",
    "M", "MAXFLOAT", "HUGE", "INFINITY", "NAN",
];

/// What is taken for a type that the program leaves open, and for `void` and `bool`.
const STAND_IN: &str = "float";
const BYTE: Type = Type::Scalar(Scalar::UChar);

pub struct Guess<'a> {
    program: &'a Program,
    kernel: &'a Function,
    /// Those of the kernel and of the functions that it calls: each name, and its first argument.
    calls: BTreeSet<(&'a str, &'a str)>,
    rank: usize,
    requires: BTreeSet<&'static str>,
    /// Each struct after those that it holds.
    types: Vec<Entry>,
    buffers: Vec<Entry>,
    images: Vec<Entry>,
    outputs: Vec<String>,
}

impl<'a> Guess<'a> {
    pub fn new(program: &'a Program, kernel: &'a Function) -> Self {
        let calls = BTreeSet::from_iter(program.reached_from(&kernel.name).into_iter().flat_map(Function::calls));
        let asked = calls.iter().filter(|(name, _)| name.starts_with("get_")).flat_map(|(_, it)| it.parse());
        let required = kernel.group_size.iter().filter_map(|sizes| sizes.iter().rposition(|size| size != "1"));
        let rank = asked.chain(required).filter(|dimension| *dimension < 3).max().unwrap_or(0) + 1;
        let (requires, types, buffers, images, outputs) = Default::default();
        Self { program, kernel, calls, rank, requires, types, buffers, images, outputs }
    }

    /// A value for each type and length that nothing defines. Most lengths are a tile's, as long as a work-group.
    pub fn open_names(&self) -> Vec<(String, String)> {
        let Function { body, parameters, group_size, .. } = self.kernel;
        let is_word = |token: &str| token.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let mut declared = BTreeSet::from_iter(parameters.iter().map(|parameter| &*parameter.name));
        let (mut lengths, mut depth) = (Vec::new(), 0);
        for [before, token, after] in body.array_windows().map(|three| three.each_ref().map(|it| &**it)) {
            depth += i32::from(token == "[") - i32::from(token == "]");
            if is_word(before) && before != "return"
                || [".", "->"].contains(&before)
                || ["=", "(", "["].contains(&after)
            {
                declared.insert(token);
            } else if depth > 0 {
                lengths.push(token);
            }
        }
        let is_open = |name: &&str| {
            let is_macro = name.len() > 1 && name.starts_with(char::is_uppercase) && *name == name.to_uppercase();
            let is_built_in = name.split('_').next().is_some_and(|start| BUILT_IN_MACROS.contains(&start));
            is_macro && !is_built_in && !declared.contains(name) && !self.program.names.contains(*name)
        };
        let sizes =
            group_size.iter().flatten().flat_map(|size| size.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let lengths =
            lengths.into_iter().chain(sizes).chain(parameters.iter().filter_map(|it| it.open_length.as_deref()));
        let lengths = lengths.filter(is_open).map(|name| (name.to_owned(), SIDES[self.rank - 1].1.to_string()));
        lengths.chain(parameters.iter().filter_map(|it| Some((it.unknown.clone()?, STAND_IN.to_owned())))).collect()
    }

    /// The keys of the kernel's case.
    pub fn entries(mut self) -> Vec<Entry> {
        let kernel = self.kernel;
        kernel.parameters.iter().flat_map(|parameter| &parameter.ty).for_each(|ty| self.introduce(ty));
        let arguments: Vec<_> = kernel.parameters.iter().map(|parameter| self.argument(parameter)).collect();
        let names: Vec<_> = kernel.parameters.iter().map(|parameter| &*parameter.name).collect();
        let (side, group) = SIDES[self.rank - 1];
        let required =
            kernel.group_size.as_ref().map(|sizes| sizes.iter().take(self.rank).cloned().collect::<Vec<_>>());
        let fits =
            |side: &usize| required.iter().flatten().flat_map(|size| size.parse()).all(|n| side.is_multiple_of(n));
        let side = (side..=1 << 12).find(fits).unwrap_or(side);
        let uses_groups = self
            .calls
            .iter()
            .any(|(name, _)| ["get_local_id", "get_group_id"].contains(name) || name.ends_with("barrier"));
        let local = required.or_else(|| uses_groups.then(|| vec![group.to_string(); self.rank]));
        let sizes = |sizes: Vec<String>| match &sizes[..] {
            [one] => Value::expression(one),
            _ => Value::expression(format!("[{}]", sizes.join(", "))),
        };
        let expected = self
            .outputs
            .iter()
            .map(|name| Entry::new(name, Value::expression(format!("file(\"{}-{name}.npy\")", kernel.name))));
        let entries = [
            Entry::list("requires", self.requires.iter().map(Value::expression)),
            Entry::map("types", self.types),
            Entry::map("let", [Entry::new("N", Value::expression(side))]),
            Entry::map("buffers", self.buffers).map(|it| {
                it.comment("Give each its real size and data: a list, a formula of `i`, or file(\"in.npy\").")
            }),
            Entry::map("images", self.images)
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

    /// Notes what a spec needs to name this type.
    fn introduce(&mut self, ty: &Type) {
        self.requires.extend((ty.scalar() == Some(Scalar::Double)).then_some("has(double)"));
        if let Type::Struct(layout) = ty
            && self.types.iter().all(|known| known.key != layout.name)
        {
            layout.fields.iter().for_each(|field| self.introduce(&field.element));
            self.types.push(Entry::new(&layout.name, Value::expression(definition(layout))));
        }
    }

    fn argument(&mut self, parameter: &Variable) -> String {
        let taken = clt_spec::is_spec_key(&parameter.name)
            || TAKEN.contains(&&*parameter.name)
            || self.types.iter().any(|ty| ty.key == parameter.name);
        let name = format!("{}{}", parameter.name, if taken { "_" } else { "" });
        if let Some(kind) = IMAGES.iter().find(|(ending, ..)| parameter.type_name.strip_prefix("image") == Some(ending))
        {
            self.image(parameter, &name, kind.1, kind.2);
            return name;
        }
        if parameter.type_name == "sampler_t" {
            return "sampler(CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST)".into();
        }
        let (ty, shape) = (parameter.ty.as_ref().unwrap_or(&BYTE), "[N]".repeat(self.rank));
        if !parameter.is_pointer && parameter.dimensions.is_empty() {
            let value = value(ty, "1", if is_count(&parameter.name) { "N" } else { "1" }, true);
            return if ty.scalar().is_none() { value } else { format!("{ty}({value})") };
        }
        if parameter.is("local") {
            return format!("local({ty}{shape})");
        }
        // Integers are often indices.
        let data = format!(" = {}", value(ty, "random(-1, 1)", "random(0, N - 1)", true));
        let data = if self.kernel.only_writes(&parameter.name) { "" } else { &data };
        self.buffers.push(Entry::new(&name, Value::expression(format!("{ty}{shape}{data}"))));
        if !parameter.is("const") && !parameter.is("constant") {
            self.outputs.push(name.clone());
        }
        name
    }

    fn image(&mut self, parameter: &Variable, name: &str, rank: usize, kind: &str) {
        let is_access = |name: &str| name.contains("_image") && !name.starts_with("get_");
        let access = self.kernel.calls().find(|(name, image)| is_access(name) && *image == parameter.name);
        let format = PIXELS.iter().find(|(ending, ..)| access.is_some_and(|(name, _)| name.ends_with(ending)));
        let (pixel, channel) = format.map_or(("uchar4", "CL_UNORM_INT8"), |(_, pixel, channel)| (pixel, channel));
        let data = if parameter.is("write_only") { "" } else { " = random()" };
        let declaration = format!("{pixel}{}{data} with CL_RGBA, {channel}{kind}", "[N]".repeat(rank));
        self.images.push(Entry::new(name, Value::expression(declaration)));
        self.requires.insert("device.image_support");
        if parameter.is("write_only") || parameter.is("read_write") {
            self.outputs.push(name.into());
        }
    }
}

fn definition(layout: &StructType) -> String {
    let field = |field: &Field| {
        let lengths: String = field.dimensions.iter().map(|length| format!("[{length}]")).collect();
        format!(" {} {}{lengths};", field.element, field.name)
    };
    let is_packed = layout.fields.iter().any(|field| field.element.alignment() > layout.alignment);
    format!(
        "{}struct {{{} }}",
        if is_packed { "packed " } else { "" },
        String::from_iter(layout.fields.iter().map(field))
    )
}

/// A value of a type, made of these reals and integers.
fn value(ty: &Type, real: &str, integer: &str, is_outermost: bool) -> String {
    let field = |field: &Field| {
        let is_length = is_outermost && is_count(&field.name) && field.element.scalar().is_some();
        value(&field.element, real, if is_length { "N" } else { integer }, false)
    };
    match ty {
        Type::Struct(layout) => format!("{ty}({})", Vec::from_iter(layout.fields.iter().map(field)).join(", ")),
        Type::Scalar(Scalar::Pointer) => "NULL".into(),
        _ => if ty.scalar().is_some_and(Scalar::is_real) { real } else { integer }.into(),
    }
}

/// Whether an integer of this name is likely to be a length.
fn is_count(name: &str) -> bool {
    let name = name.to_lowercase();
    let parts = ["len", "size", "count", "num", "width", "height", "depth", "rows", "cols", "columns", "pitch"];
    ["n", "m", "k", "w", "h", "nx", "ny", "nz", "lda", "ldb", "ldc"].contains(&&*name)
        || parts.iter().any(|part| name.contains(part))
}
