//! The device under test, and what clt must know of it to run cases fairly.

use std::collections::{BTreeSet, HashMap};

use clt_api::{Api, Function, Version};
use clt_eval::{Flush, Stop};
use clt_opencl::Word;

use crate::{text_of, word_of};

pub struct Device {
    pub platform: Word,
    pub id: Word,
    pub facts: Facts,
}

pub struct Facts {
    pub version: Version,
    /// The OpenCL C version that it states, but no later than its own or its platform's version.
    pub language: Version,
    /// Its handles point to a dispatch table.
    pub installable: bool,
    pub embedded: bool,
    /// Extensions, feature macros, languages and ILs, as `has` names them.
    pub capabilities: BTreeSet<String>,
    /// The types for which it reports no subnormals.
    pub flush: Flush,
    pub svm: Word,
    pub largest_allocation: Word,
    pub address_bits: Word,
    pub has_compiler: bool,
    pub has_linker: bool,
    pub is_big_endian: bool,
    pub is_cpu: bool,
    /// As `cl_version`s; none if the device does not tell them.
    extension_versions: HashMap<String, u32>,
    /// The answers to [`LIMITS`], without those that it refused.
    limits: Vec<(&'static str, Vec<Word>)>,
}

const LIMITS: [&str; 11] = [
    "CL_DEVICE_MEM_BASE_ADDR_ALIGN",
    "CL_DEVICE_GLOBAL_MEM_SIZE",
    "CL_DEVICE_LOCAL_MEM_SIZE",
    "CL_DEVICE_MAX_WORK_ITEM_SIZES",
    "CL_DEVICE_IMAGE2D_MAX_WIDTH",
    "CL_DEVICE_IMAGE2D_MAX_HEIGHT",
    "CL_DEVICE_IMAGE3D_MAX_WIDTH",
    "CL_DEVICE_IMAGE3D_MAX_HEIGHT",
    "CL_DEVICE_IMAGE3D_MAX_DEPTH",
    "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE",
    "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE",
];

const FP_DENORM: Word = 1;

/// What OpenCL C 2.0 has without asking, and 3.0 names with a macro.
const FEATURES_OF_2_0: [&str; 8] = [
    "atomic_order_acq_rel",
    "atomic_order_seq_cst",
    "atomic_scope_device",
    "device_enqueue",
    "generic_address_space",
    "pipes",
    "program_scope_global_variables",
    "work_group_collective_functions",
];

impl Facts {
    /// The loader alone, before a device is chosen.
    pub(crate) fn of_loader() -> Self {
        let any =
            Self::gather(&Api::core(), |query| if query == "CL_DEVICE_VERSION" { b"1.0".into() } else { Vec::new() });
        Self { version: Version(u8::MAX, 0), ..any.expect("it has a version") }
    }

    pub fn require_version(&self, function: &Function) -> clt_eval::Result<()> {
        let (name, version) = (&function.name, self.version);
        match function.since.filter(|since| *since > version) {
            Some(since) => Err(Stop::Skip(format!("{name} needs OpenCL {since}; the device has {version}"))),
            None => Ok(()),
        }
    }

    pub fn require_images(&self) -> clt_eval::Result<()> {
        if self.has("__opencl_c_images") { Ok(()) } else { Err(Stop::Skip("the device has no images".to_owned())) }
    }

    pub fn has(&self, capability: &str) -> bool {
        self.capabilities.contains(capability)
    }

    pub fn version_of(&self, extension: &str) -> Option<u32> {
        self.extension_versions.get(extension).copied()
    }

    /// The entry `axis` of one of the device's limits, unless it refused to tell.
    pub fn limit(&self, limit: &str, axis: usize) -> Option<Word> {
        self.limits.iter().find(|(name, _)| *name == limit).and_then(|(_, answer)| answer.get(axis).copied())
    }

    /// A skip if `needed` is past entry `axis` of one of the device's limits.
    pub fn require_within(&self, limit: &str, axis: usize, needed: Word, what: &str) -> clt_eval::Result<()> {
        match self.limit(limit, axis).filter(|most| *most < needed) {
            Some(most) => Err(Stop::Skip(format!("needs {needed} {what}; {limit} is {most}"))),
            None => Ok(()),
        }
    }

    /// Kernels of such a device would read every number of clt's backwards.
    pub fn require_little_endian(&self) -> clt_eval::Result<()> {
        match self.is_big_endian {
            true => Err(Stop::Skip("the device is big-endian, and clt's data is little-endian".to_owned())),
            false => Ok(()),
        }
    }

    /// The capabilities that are also macros in OpenCL C.
    pub fn macros(&self) -> impl Iterator<Item = &str> {
        self.capabilities
            .iter()
            .map(String::as_str)
            .filter(|name| name.starts_with("cl_") || name.starts_with("__opencl_c_"))
    }

    /// Such as `1.2`.
    pub fn newest_spirv(&self) -> Option<&str> {
        self.capabilities.iter().rev().find_map(|name| name.strip_prefix("SPIR-V_"))
    }

    /// `ask` gives the answer to a query of the device or its platform, or nothing if that is refused.
    pub fn gather(api: &Api, ask: impl Fn(&str) -> Vec<u8>) -> Result<Self, String> {
        let text = |query| text_of(&ask(query));
        let number = |query| word_of(&ask(query));
        let stated = text("CL_DEVICE_VERSION");
        let version =
            version_in(&stated).ok_or_else(|| format!("the device's version, {stated:?}, is not `OpenCL X.Y`"))?;
        let embedded = text("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";
        let platform_extensions = text_of(&ask("CL_PLATFORM_EXTENSIONS"));
        let mut capabilities: BTreeSet<String> = platform_extensions.split_whitespace().map(str::to_owned).collect();
        capabilities.extend(text("CL_DEVICE_EXTENSIONS").split_whitespace().map(str::to_owned));
        if version >= Version(2, 1) || capabilities.contains("cl_khr_il_program") {
            capabilities.extend(text("CL_DEVICE_IL_VERSION").split_whitespace().map(str::to_owned));
        }
        let language = version_in(&text("CL_DEVICE_OPENCL_C_VERSION")).unwrap_or(Version(1, 0));
        let mut languages = vec![Version(1, 0), Version(1, 1), Version(1, 2)];
        languages.retain(|older| *older <= language);
        let mut features = vec![
            ("images", number("CL_DEVICE_IMAGE_SUPPORT") != 0),
            ("int64", !embedded || capabilities.contains("cles_khr_int64")),
            ("fp64", capabilities.contains("cl_khr_fp64")),
        ];
        let entry = api.c_struct("cl_name_version").map_or(1, |layout| layout.size);
        let tells_versions = version >= Version(3, 0) || capabilities.contains("cl_khr_extended_versioning");
        let versioned = if tells_versions { ask("CL_DEVICE_EXTENSIONS_WITH_VERSION") } else { Vec::new() };
        let extension_versions = versioned.chunks_exact(entry).map(|it| (text_of(&it[4..]), word_of(&it[..4]) as u32));
        if version >= Version(3, 0) {
            let listed = ask("CL_DEVICE_OPENCL_C_FEATURES");
            capabilities.extend(listed.chunks_exact(entry).map(|feature| text_of(&feature[4..])));
            let listed = ask("CL_DEVICE_OPENCL_C_ALL_VERSIONS");
            languages.extend(listed.chunks_exact(entry).map(|language| unpack(word_of(&language[..4]))));
        } else {
            languages.push(language);
            let modern = language >= Version(2, 0);
            features.extend(FEATURES_OF_2_0.map(|feature| (feature, modern)));
            features.push(("read_write_images", modern && features[0].1));
            features.push(("3d_image_writes", capabilities.contains("cl_khr_3d_image_writes")));
            features.push(("subgroups", capabilities.contains("cl_khr_subgroups")));
        }
        capabilities.extend(features.iter().filter(|(_, has)| *has).map(|(name, _)| format!("__opencl_c_{name}")));
        capabilities.extend(languages.iter().map(|language| format!("CL{language}")));
        if capabilities.contains("cl_ext_cxx_for_opencl") {
            let Version(major, _) = unpack(number("CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT"));
            capabilities.extend(["CLC++", "CLC++1.0"].map(str::to_owned));
            capabilities.extend((major > 1).then(|| "CLC++2021".to_owned()));
        }
        // A type that the device lacks is only ever stored, which keeps subnormals.
        let flushes = |query| matches!(number(query), config if config != 0 && config & FP_DENORM == 0);
        let denies = |query| ask(query) == [0; 4];
        let platform_version = version_in(&text_of(&ask("CL_PLATFORM_VERSION"))).unwrap_or(version);
        Ok(Self {
            version,
            language: language.min(version).min(platform_version),
            installable: capabilities.contains("cl_khr_icd"),
            embedded,
            flush: Flush {
                half: capabilities.contains("cl_khr_fp16") && flushes("CL_DEVICE_HALF_FP_CONFIG"),
                float: flushes("CL_DEVICE_SINGLE_FP_CONFIG"),
                double: capabilities.contains("cl_khr_fp64") && flushes("CL_DEVICE_DOUBLE_FP_CONFIG"),
            },
            svm: if version >= Version(2, 0) { number("CL_DEVICE_SVM_CAPABILITIES") } else { 0 },
            largest_allocation: number("CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
            address_bits: number("CL_DEVICE_ADDRESS_BITS"),
            has_compiler: !denies("CL_DEVICE_COMPILER_AVAILABLE"),
            has_linker: !denies("CL_DEVICE_LINKER_AVAILABLE"),
            is_big_endian: denies("CL_DEVICE_ENDIAN_LITTLE"),
            is_cpu: api.constant("CL_DEVICE_TYPE_CPU").is_some_and(|cpu| number("CL_DEVICE_TYPE") & cpu as Word != 0),
            extension_versions: extension_versions.collect(),
            limits: LIMITS.map(|query| (query, ask(query).chunks(8).map(word_of).collect())).into(),
            capabilities,
        })
    }
}

/// The first `X.Y` in a text such as `OpenCL C 1.2 PoCL`.
fn version_in(text: &str) -> Option<Version> {
    let (major, minor) = text.split_whitespace().find_map(|word| word.split_once('.'))?;
    Some(Version(major.parse().ok()?, minor.parse().ok()?))
}

/// A `cl_version`: ten bits each of major and minor, above twelve of patch.
fn unpack(version: Word) -> Version {
    Version((version >> 22).min(255) as u8, (version >> 12 & 0x3FF).min(255) as u8)
}
