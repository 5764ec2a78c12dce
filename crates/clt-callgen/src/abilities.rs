//! What a device may lack, as conditions of the spec language.

pub const IMAGES: &str = "device.image_support";
pub const OUT_OF_ORDER: &str = "(device.queue_properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0";
pub const OPENCL_2: &str = "opencl >= 2.0";
pub const OPENCL_2_1: &str = "opencl >= 2.1";
pub const OPENCL_3: &str = "opencl >= 3.0";
pub const SVM: &str = "opencl >= 2.0 && device.svm_capabilities != 0";
pub const FINE_SVM: &str = "opencl >= 2.0 && (device.svm_capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0";
pub const NATIVE_KERNELS: &str = "(device.execution_capabilities & CL_EXEC_NATIVE_KERNEL) != 0";
pub const COMPILER: &str = "device.compiler_available";
pub const LINKER: &str = "device.linker_available";
pub const FULL_PROFILE: &str = "device.profile == \"FULL_PROFILE\"";
pub const LITTLE_ENDIAN: &str = "device.endian_little";
pub const PAST_2_GIB: &str = "device.max_mem_alloc_size >= (1 << 31) + (1 << 16)";
pub const PAST_4_GIB: &str = "device.max_mem_alloc_size >= (1 << 32) + (1 << 16)";

const CONDITIONS: [&str; 14] = [
    IMAGES,
    OUT_OF_ORDER,
    OPENCL_2,
    OPENCL_2_1,
    OPENCL_3,
    SVM,
    FINE_SVM,
    NATIVE_KERNELS,
    COMPILER,
    LINKER,
    FULL_PROFILE,
    LITTLE_ENDIAN,
    PAST_2_GIB,
    PAST_4_GIB,
];

#[derive(Clone, Debug)]
pub struct Abilities {
    lacking: Vec<&'static str>,
}

impl Abilities {
    pub const ALL: Self = Self { lacking: Vec::new() };

    /// `holds` says whether a condition is true of the device.
    pub fn probe(mut holds: impl FnMut(&str) -> bool) -> Self {
        Self { lacking: CONDITIONS.into_iter().filter(|condition| !holds(condition)).collect() }
    }

    /// Without what is often lacking and seldom the point.
    pub(crate) fn modest(&self) -> Self {
        Self {
            lacking: [&self.lacking[..], &[OPENCL_2, OPENCL_2_1, OPENCL_3, NATIVE_KERNELS, PAST_2_GIB, PAST_4_GIB]]
                .concat(),
        }
    }

    pub(crate) fn allow(&self, requirements: &[String]) -> bool {
        requirements.iter().all(|condition| !self.lacking.contains(&condition.as_str()))
    }
}
