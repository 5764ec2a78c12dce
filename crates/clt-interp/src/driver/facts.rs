//! The device under test, and what clt must know of it to run cases fairly.

use std::collections::BTreeSet;

use clt_api::Version;
use clt_eval::{Flush, Stop};
use clt_opencl::Word;

use super::listing::with_loader;
use super::{Caller, text_of, word_of};

pub struct Driver {
    pub platform: Word,
    pub device: Word,
    pub direct: bool,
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
    /// The answers to [`LIMITS`], without those that it refused.
    limits: Vec<(&'static str, Vec<Word>)>,
}

const LIMITS: [&str; 10] = [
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

impl Driver {
    /// The loader alone, before a device is chosen.
    pub(super) fn loader() -> Self {
        let facts = Facts {
            version: Version(u8::MAX, 0),
            language: Version(1, 0),
            installable: false,
            embedded: false,
            capabilities: BTreeSet::new(),
            flush: Flush::default(),
            svm: 0,
            largest_allocation: 0,
            address_bits: 0,
            has_compiler: false,
            has_linker: false,
            is_big_endian: false,
            limits: Vec::new(),
        };
        Self { platform: 0, device: 0, direct: false, facts }
    }

    pub fn open(platform: usize, device: usize, direct: bool) -> Result<Self, String> {
        with_loader(|loader| {
            let platform = *loader.platforms()?.get(platform).ok_or("the platform is no longer listed")?;
            let device = *loader.devices(platform).get(device).ok_or("the device is no longer listed")?;
            let facts = Facts::gather(loader, platform, device)?;
            if direct && !facts.installable {
                return Err("--direct needs a platform with cl_khr_icd, whose handles have a dispatch table".to_owned());
            }
            Ok(Self { platform, device, direct, facts })
        })
    }
}

impl Facts {
    pub fn has(&self, capability: &str) -> bool {
        self.capabilities.contains(capability)
    }

    /// A skip if `needed` is past entry `axis` of one of the device's limits.
    pub fn require_within(&self, limit: &str, axis: usize, needed: Word, what: &str) -> clt_eval::Result<()> {
        let most = self.limits.iter().find(|(name, _)| *name == limit).and_then(|(_, answer)| answer.get(axis));
        match most.filter(|most| **most < needed) {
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

    fn gather(loader: &Caller, platform: Word, device: Word) -> Result<Self, String> {
        let text = |query| text_of(&loader.fact(device, query));
        let number = |query| word_of(&loader.fact(device, query));
        let stated = text("CL_DEVICE_VERSION");
        let version =
            version_in(&stated).ok_or_else(|| format!("the device's version, {stated:?}, is not `OpenCL X.Y`"))?;
        let embedded = text("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";
        let platform_extensions = text_of(&loader.fact(platform, "CL_PLATFORM_EXTENSIONS"));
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
        if version >= Version(3, 0) {
            let entry = loader.api.c_struct("cl_name_version").map_or(1, |layout| layout.size);
            let listed = loader.fact(device, "CL_DEVICE_OPENCL_C_FEATURES");
            capabilities.extend(listed.chunks(entry).map(|feature| text_of(&feature[4..])));
            let listed = loader.fact(device, "CL_DEVICE_OPENCL_C_ALL_VERSIONS");
            languages.extend(listed.chunks(entry).map(|language| unpack(word_of(&language[..4]))));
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
        let flushes =
            |query| matches!(number(query), config if config != 0 && config & loader.constant("CL_FP_DENORM") == 0);
        let denies = |query| loader.fact(device, query) == [0; 4];
        let platform_version = version_in(&text_of(&loader.fact(platform, "CL_PLATFORM_VERSION"))).unwrap_or(version);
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
            limits: LIMITS.map(|query| (query, loader.fact(device, query).chunks(8).map(word_of).collect())).into(),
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
