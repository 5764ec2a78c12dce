//! The functions, structs and constants that differ between the versions of their extension.

use std::sync::{Arc, LazyLock};

use clt_value::StructType;

use crate::data::{Origin, WELL_FORMED, first_word, sections};
use crate::types::Types;
use crate::{Api, CType, Function, functions};

/// Gives an extension's `cl_version` on some device, as `CL_DEVICE_EXTENSIONS_WITH_VERSION` lists it. Where it gives
/// none, the newest definition is taken.
pub type ExtensionVersions<'a> = &'a dyn Fn(&str) -> Option<u32>;

/// What an extension defined otherwise before one of its versions.
struct Change {
    extension: &'static str,
    /// Such as `0.9.5`.
    version: &'static str,
    constants: Vec<(&'static str, i128)>,
    /// The names that `types` defines otherwise than the built-in table.
    structs: Vec<&'static str>,
    types: Types,
    functions: Vec<Function>,
}

static CHANGES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let (api, mut changes) = (Api::core(), Vec::<Change>::new());
    for (heading, lines) in sections(include_str!("../data/superseded.txt")) {
        let (kind, rest) = first_word(heading);
        let (extension, version) = first_word(rest);
        if changes.last().is_none_or(|last| (last.extension, last.version) != (extension, version)) {
            let (constants, structs, functions) = Default::default();
            changes.push(Change { extension, version, constants, structs, types: api.types.clone(), functions });
        }
        let (change, origin) = (changes.last_mut().expect(WELL_FORMED), Origin::Extension(Some(extension)));
        for line in lines {
            let (name, definition) = first_word(line);
            match kind {
                "constants" => change.constants.push((name, api.constants.operand(definition).expect(WELL_FORMED))),
                "types" => {
                    change.types.add(name, definition, &api.constants, origin).expect(WELL_FORMED);
                    change.structs.push(name);
                }
                _ => change.functions.push(functions::read(line, &change.types, origin).expect(WELL_FORMED)),
            }
        }
    }
    changes
});

impl Change {
    /// Whether the device's version of the extension is from before it.
    fn is_ahead_of(&self, versions: ExtensionVersions) -> bool {
        let parts = self.version.split('.').map(|part| part.parse::<u32>().expect(WELL_FORMED));
        let packed: u32 = parts.zip([22, 12, 0]).map(|(part, shift)| part << shift).sum();
        versions(self.extension).is_some_and(|version| version < packed)
    }
}

/// What `find` finds in each change, newest first. A core or a suite's definition has no earlier ones.
fn earlier<T>(
    is_extensions: bool,
    find: impl Fn(&'static Change) -> Option<T>,
) -> impl Iterator<Item = (&'static Change, T)> {
    let changes: &[Change] = if is_extensions { &CHANGES } else { &[] };
    changes.iter().filter_map(move |change| Some((change, find(change)?)))
}

fn on_device<T>(earlier: impl Iterator<Item = (&'static Change, T)>, versions: ExtensionVersions) -> Option<T> {
    earlier.filter(|(change, _)| change.is_ahead_of(versions)).last().map(|(_, definition)| definition)
}

impl Api {
    /// The function, in the signature that it has on that device.
    pub fn function_on(&self, name: &str, versions: ExtensionVersions) -> Option<&Function> {
        on_device(self.earlier_functions(name), versions).or_else(|| self.function(name))
    }

    pub fn c_struct_on(&self, name: &str, versions: ExtensionVersions) -> Option<&Arc<StructType>> {
        on_device(self.earlier_structs(name), versions).or_else(|| self.c_struct(name))
    }

    pub fn constant_on(&self, name: &str, versions: ExtensionVersions) -> Option<i128> {
        let is_extensions = self.constants.get(name)?.is_replaceable;
        let values = earlier(is_extensions, |change| change.constants.iter().find(|(known, _)| *known == name));
        on_device(values, versions).map(|(_, value)| *value).or_else(|| self.constant(name))
    }

    /// Every signature that the function has had, newest first. With no device, a call is right if it suits any.
    pub fn signatures(&self, name: &str) -> impl Iterator<Item = &Function> {
        self.function(name).into_iter().chain(self.earlier_functions(name).map(|(_, function)| function))
    }

    /// Every layout that the struct has had, newest first.
    pub fn struct_layouts(&self, name: &str) -> impl Iterator<Item = &Arc<StructType>> {
        self.c_struct(name).into_iter().chain(self.earlier_structs(name).map(|(_, layout)| layout))
    }

    /// The C type of a field of one of those, or of each of its elements. It tells what a pointer field points to.
    pub fn field_type(&self, layout: &StructType, field: &str) -> Option<&CType> {
        let earlier = || CHANGES.iter().find_map(|change| change.types.field_type(layout, field));
        self.types.field_type(layout, field).or_else(earlier)
    }

    /// Each with the version that replaced it.
    pub(crate) fn earlier_signatures(&self, name: &str) -> impl Iterator<Item = (&'static str, &'static Function)> {
        self.earlier_functions(name).map(|(change, function)| (change.version, function))
    }

    fn earlier_functions(&self, name: &str) -> impl Iterator<Item = (&'static Change, &'static Function)> {
        let is_extensions = self.function(name).is_some_and(|function| function.extension.is_some());
        earlier(is_extensions, move |change| change.functions.iter().find(|function| &*function.name == name))
    }

    fn earlier_structs(&self, name: &str) -> impl Iterator<Item = (&'static Change, &'static Arc<StructType>)> {
        let find =
            move |change: &'static Change| change.types.c_struct(name).filter(|_| change.structs.contains(&name));
        earlier(self.types.is_replaceable(name), find)
    }
}
