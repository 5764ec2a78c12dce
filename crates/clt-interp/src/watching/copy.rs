//! One launch with all that it needs, in the words of a spec.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clt_eval::{NoHost, Value};
use clt_source::Includes;
use clt_spec::{Case, MEMORY_KEYS, MemoryKind, Via};
use clt_value::{Array, POISON, Scalar, StructType, Type};
use serde::{Deserialize, Serialize};

use super::elements::{BYTE, Elements};
use super::inventory::Tracked;
use super::launched::{Launched, Passed};
use crate::frame::Frame;
use crate::objects::Kind;
use crate::poison::filled_scalars;

/// More are kept in a file.
const LISTED_SCALARS: usize = 16;

/// Pairs are a name and its text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LaunchCopy {
    pub env: Vec<(String, String)>,
    pub timeout: Option<std::time::Duration>,
    pub types: Vec<(String, String)>,
    /// With its headers pasted in. Without one, `module` is the file of the program.
    pub source: Option<String>,
    pub module: Option<PathBuf>,
    pub options: String,
    pub via: Option<Via>,
    pub memory: Vec<MemoryCopy>,
    pub kernel: String,
    pub arguments: Vec<String>,
    /// `global`, and `local` and `offset` if it has them.
    pub range: Vec<(String, String)>,
    pub expectations: Vec<ExpectationCopy>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MemoryCopy {
    /// The key that it is declared under.
    pub section: String,
    pub name: String,
    /// Such as `float[4][8]`.
    pub shape: String,
    pub data: Option<DataCopy>,
    pub constants: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExpectationCopy {
    pub place: String,
    pub data: DataCopy,
    pub within: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DataCopy {
    Formula(String),
    File(PathBuf),
}

/// What the reference left in memory that differs.
pub(super) struct Wanted {
    pub key: String,
    pub array: Array,
    /// The one element to expect, where others follow from memory that nothing initialised.
    pub only: Option<usize>,
    pub within: Option<String>,
}

pub(super) struct Copier<'a> {
    frame: &'a Frame,
    folder: &'a Path,
    copy: LaunchCopy,
    structs: Vec<(Arc<StructType>, String)>,
    /// The key of each of the copy's memories.
    keys: Vec<String>,
}

type Copied<T> = Result<T, String>;

impl<'a> Copier<'a> {
    pub fn new(frame: &'a Frame, folder: &'a Path) -> Self {
        let Case { env, timeout, .. } = frame.case();
        let copy = LaunchCopy { env: env.clone(), timeout: *timeout, ..LaunchCopy::default() };
        Self { frame, folder, copy, structs: Vec::new(), keys: Vec::new() }
    }

    /// `inputs` are what the launch's memory held before it.
    pub fn copy(
        mut self,
        launched: &Launched,
        inputs: &[(Tracked, Array)],
        wanted: &[Wanted],
        elements: &mut Elements,
    ) -> Copied<LaunchCopy> {
        self.program(launched)?;
        for (memory, array) in inputs {
            let array = elements.typed(self.frame, memory, array.clone());
            self.declare(memory, &array, wanted.iter().find(|it| it.key == memory.key))?;
        }
        if self.copy.expectations.is_empty() {
            return Err("the memory that differs is none of the kernel's arguments".into());
        }
        let code = launched.code(self.frame);
        for (index, passed) in launched.arguments.iter().enumerate() {
            let parameter = elements.parameter(self.frame, &code, &launched.kernel, index);
            let text = self.argument(passed, parameter.as_ref());
            self.copy.arguments.push(text.ok_or_else(|| format!("clt cannot write its argument {index}"))?);
        }
        let dispatch = launched.dispatch;
        let range = [
            ("global", Some(&dispatch.global)),
            ("local", dispatch.local.as_ref()),
            ("offset", dispatch.offset.as_ref()),
        ];
        let list = |sizes: &Vec<u64>| if let [only] = sizes[..] { only.to_string() } else { format!("{sizes:?}") };
        self.copy.range = range.into_iter().filter_map(|(key, sizes)| Some((key.to_owned(), list(sizes?)))).collect();
        Ok(LaunchCopy { kernel: launched.kernel.clone(), ..self.copy })
    }

    fn program(&mut self, launched: &Launched) -> Copied<()> {
        let (case, built) = (self.frame.case(), launched.code(self.frame));
        let code = built.code.as_ref().ok_or("its program comes from a binary, or is linked from several")?;
        let is_rerouted = launched.built.code != built.code;
        self.copy.via = case.via.or(self.frame.run().settings.via).filter(|_| is_rerouted);
        self.copy.options = built.options.clone();
        if built.is_il {
            self.copy.module = Some(self.save("program.spv", code)?);
            return Ok(());
        }
        let source = Includes::new(&case.folder, &built.options).expand(&String::from_utf8_lossy(code));
        // A header that a macro names is not pasted in.
        if clt_source::includes(&source).next().is_some() {
            let relative =
                clt_source::option_values(&built.options, "-I").into_iter().filter(|it| Path::new(it).is_relative());
            let folders = relative.map(|it| case.folder.join(it)).chain([case.folder.clone()]);
            self.copy.options.extend(
                folders.map(|folder| format!(" {}", clt_spec::paths::include_option(&folder.to_string_lossy()))),
            );
        }
        self.copy.source = Some(source);
        Ok(())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Copied<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        Ok(path)
    }

    fn is_taken(&self, name: &str) -> bool {
        self.copy.memory.iter().any(|it| it.name == name) || self.structs.iter().any(|(_, own)| own == name)
    }

    fn new_name(&self, wish: &str) -> String {
        let plain = wish.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        names.find(|name| !self.is_taken(name)).unwrap_or_default()
    }

    fn declare(&mut self, memory: &Tracked, input: &Array, wanted: Option<&Wanted>) -> Copied<()> {
        let (resource, api) = (self.frame.objects().get(memory.object), &self.frame.case().api);
        let view = resource.view.as_ref().ok_or("clt does not know its memory's elements")?;
        let (kind, kept): (_, &[&str]) = match (&resource.kind, view.image) {
            (Kind::Host, _) => (MemoryKind::Host, &[]),
            (Kind::Svm, _) => (MemoryKind::Svm, &["CL_MEM_SVM_FINE_GRAIN_BUFFER", "CL_MEM_SVM_ATOMICS"]),
            (_, Some(_)) => (MemoryKind::Image, &["CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"]),
            (_, None) => (MemoryKind::Buffer, &[]),
        };
        let is_set = |flag: &&&str| api.constant(flag).is_some_and(|bit| i128::from(view.flags) & bit != 0);
        let flags = Vec::from_iter(kept.iter().filter(is_set).copied()).join(" | ");
        let mut constants = Vec::from_iter(Some(flags).filter(|flags| !flags.is_empty()));
        if let Some((image, [order, channel])) = view.image.zip(view.format) {
            let is_plain = clt_api::Image::plain_kind(input.dimensions.len()) == Some(image);
            let format = [
                ("cl_channel_order", order.into()),
                ("cl_channel_type", channel.into()),
                ("cl_mem_object_type", image),
            ];
            let named = format.into_iter().take(if is_plain { 2 } else { 3 });
            constants.extend(named.filter_map(|(ty, value)| api.spell(ty, value.into())));
        }
        let lengths: String = input.dimensions.iter().map(|length| format!("[{length}]")).collect();
        let shape = self.type_name(&input.element) + &lengths;
        let name = self.new_name(&memory.name);
        // An expectation may not rest on poison, so poison that the launch leaves is written out as data.
        let has_poison =
            |array: &Array| !filled_scalars(array, std::slice::from_ref(&(0..array.bytes.len())), POISON).is_empty();
        let is_blank =
            input.bytes.iter().all(|byte| *byte == POISON) && !wanted.is_some_and(|it| has_poison(&it.array));
        let data = (!is_blank).then(|| self.data(&name, input)).transpose()?;
        if let Some(wanted) = wanted {
            self.expect(&name, wanted)?;
        }
        let section = MEMORY_KEYS[kind as usize].to_owned();
        self.copy.memory.push(MemoryCopy { section, name, shape, data, constants });
        self.keys.push(memory.key.clone());
        Ok(())
    }

    fn expect(&mut self, name: &str, Wanted { array, only, within, .. }: &Wanted) -> Copied<()> {
        let (mut place, mut array) = (name.to_owned(), array.clone());
        if let Some(number) = *only {
            let inner = |axis: usize| array.dimensions[axis + 1..].iter().product::<usize>();
            place.extend(
                array
                    .dimensions
                    .iter()
                    .enumerate()
                    .map(|(axis, length)| format!("[{}]", number / inner(axis) % length)),
            );
            let bytes = array.bytes[number * array.element.size()..][..array.element.size()].to_vec();
            array = Array { element: array.element, dimensions: vec![1], bytes: bytes.into() };
        }
        let data = self.data(&format!("{name}-expected"), &array)?;
        self.copy.expectations.push(ExpectationCopy { place, data, within: within.clone() });
        Ok(())
    }

    fn data(&mut self, stem: &str, array: &Array) -> Copied<DataCopy> {
        let elements = || array.bytes.chunks_exact(array.element.size());
        let is_uniform = elements().all(|element| Some(element) == elements().next());
        let count = if is_uniform { 1 } else { array.len() };
        let is_listed = matches!(array.element, Type::Scalar(_)) && count <= LISTED_SCALARS;
        let texts =
            array.element.scalar().filter(|_| is_listed).and_then(|scalar| {
                elements().take(count).map(|bytes| number(scalar, bytes)).collect::<Option<Vec<_>>>()
            });
        Ok(match texts {
            Some(texts) if is_uniform => DataCopy::Formula(texts.concat()),
            Some(texts) => DataCopy::Formula(format!("[{}]", texts.join(", "))),
            None => DataCopy::File(self.save(&format!("{stem}.bin"), &array.bytes)?),
        })
    }

    /// Declares a struct when it first comes.
    fn type_name(&mut self, ty: &Type) -> String {
        let Type::Struct(layout) = ty else { return ty.to_string() };
        if let Some((_, name)) = self.structs.iter().find(|(known, _)| known == layout) {
            return name.clone();
        }
        let mut fields = String::new();
        for field in &layout.fields {
            let lengths: String = field.dimensions.iter().map(|length| format!("[{length}]")).collect();
            fields += &format!("{} {}{lengths}; ", self.type_name(&field.element), field.name);
        }
        let is_packed = layout.fields.iter().any(|field| field.element.alignment() > layout.alignment);
        let name = self.new_name(&format!("{}_t", layout.name.trim_end_matches("_t")));
        self.copy.types.push((name.clone(), format!("{}struct {{ {fields}}}", if is_packed { "packed " } else { "" })));
        self.structs.push((layout.clone(), name.clone()));
        name
    }

    fn argument(&mut self, passed: &Passed, parameter: Option<&clt_source::Variable>) -> Option<String> {
        let api = &self.frame.case().api;
        Some(match passed {
            Passed::Memory { memory, offset, .. } => {
                let name = self.copy.memory[self.keys.iter().position(|key| *key == memory.key)?].name.clone();
                let size = self.frame.objects().get(memory.object).view.as_ref()?.size()?;
                if *offset == 0 { name } else { format!("address(view({name}, uchar[{size}])[{offset}])") }
            }
            Passed::Nothing(size) if *size == size_of::<usize>() && !parameter.is_some_and(|it| it.is("local")) => {
                "NULL".into()
            }
            Passed::Nothing(size) => match parameter.and_then(|it| it.ty.as_ref()).filter(|it| it.scalar().is_some()) {
                Some(element) if size.is_multiple_of(element.size()) => {
                    format!("local({element}[{}])", size / element.size())
                }
                _ => format!("local(uchar[{size}])"),
            },
            Passed::Sampler([normalized, addressing, filter]) => {
                let normalized = if *normalized == 0 { "CL_FALSE" } else { "CL_TRUE" };
                let addressing = api.spell("cl_addressing_mode", (*addressing).into())?;
                format!("sampler({normalized}, {addressing}, {})", api.spell("cl_filter_mode", (*filter).into())?)
            }
            Passed::Value(ty, bytes) => {
                let declared = parameter.filter(|it| it.is_exact && !it.is_pointer).and_then(|it| it.ty.clone());
                let fields = vec![("bytes".to_owned(), BYTE, vec![bytes.len()])];
                let raw = || Some(Type::Struct(StructType::new("bytes", false, fields).ok()?.into()));
                let ty = ty.clone().or(declared.filter(|it| it.size() == bytes.len())).or_else(raw)?;
                self.value(&ty, bytes)?
            }
            Passed::Unknown => return None,
        })
    }

    fn value(&mut self, ty: &Type, bytes: &[u8]) -> Option<String> {
        let parts: Vec<String> = match ty {
            Type::Scalar(Scalar::Pointer) => return None,
            Type::Scalar(scalar) | Type::Vector(scalar, _) => {
                let bits =
                    |lane| format!("as_{}({}({:#x}))", scalar.name(), scalar.unsigned().name(), scalar.read_bits(lane));
                let lanes = bytes.chunks(scalar.size()).take(ty.lanes());
                lanes.map(|lane| number(*scalar, lane).unwrap_or_else(|| bits(lane))).collect()
            }
            Type::Struct(layout) => {
                let mut field = |it: &clt_value::Field| self.field(&it.element, &it.dimensions, &bytes[it.offset..]);
                layout.fields.iter().map(&mut field).collect::<Option<_>>()?
            }
        };
        Some(format!("{}({})", self.type_name(ty), parts.join(", ")))
    }

    fn field(&mut self, element: &Type, dimensions: &[usize], bytes: &[u8]) -> Option<String> {
        let Some((length, inner)) = dimensions.split_first() else {
            let plain = if let Type::Scalar(scalar) = element { number(*scalar, bytes) } else { None };
            return plain.or_else(|| self.value(element, bytes));
        };
        let stride = element.size() * inner.iter().product::<usize>();
        let entries = (0..*length).map(|at| self.field(element, inner, &bytes[at * stride..]));
        Some(format!("[{}]", entries.collect::<Option<Vec<_>>>()?.join(", ")))
    }
}

/// `None` for an address, and for a NaN, whose bits no literal tells.
fn number(scalar: Scalar, bytes: &[u8]) -> Option<String> {
    let is_nan = scalar.format().is_some_and(|format| format.decode(scalar.read_bits(bytes)).is_nan());
    (!is_nan && scalar != Scalar::Pointer).then(|| Value::decode(&Type::Scalar(scalar), bytes).describe(&NoHost))
}
