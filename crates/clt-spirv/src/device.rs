//! Which modules a device must take, by the OpenCL SPIR-V environment specification.

use rspirv::spirv::{AddressingModel, Capability, MAGIC_NUMBER, Op};

use crate::grammar::FIRST_EXTENSION_NUMBER;

pub struct Device<'a> {
    /// As `CL_DEVICE_IL_VERSION` gives them, such as `SPIR-V_1.0 SPIR-V_1.1`.
    pub ils: &'a str,
    pub address_bits: u32,
    /// The device's version of OpenCL, major and minor.
    pub opencl: (u32, u32),
    /// Whether it has an OpenCL extension or feature macro.
    pub has: &'a dyn Fn(&str) -> bool,
}

/// What a device must have.
enum Need {
    Nothing,
    AnyOf(&'static [&'static str]),
    /// No device has to take it.
    Impossible,
}

use Need::{AnyOf, Impossible, Nothing};

const HEADER_WORDS: usize = 5;

impl Device<'_> {
    /// Why the device need not take a binary module. What is not SPIR-V, or is a vendor's own, is left to the driver.
    pub fn refusal(&self, module: &[u8]) -> Option<String> {
        let versions = self.ils.split_whitespace().filter_map(|il| il.strip_prefix("SPIR-V_"));
        let versions: Vec<_> = versions.map(|it| it.split('.').take(2).collect::<Vec<_>>().join(".")).collect();
        if versions.is_empty() {
            return Some("the device takes no SPIR-V".into());
        }
        let words = words(module)?;
        let [_, major, minor, _] = words.get(1)?.to_be_bytes();
        if !versions.contains(&format!("{major}.{minor}")) {
            return Some(format!("the module is SPIR-V {major}.{minor}, and the device takes {}", versions.join(", ")));
        }
        let mut rest = words.get(HEADER_WORDS..)?;
        loop {
            let (instruction, later) = rest.split_at_checked((rest.first()? >> 16) as usize)?;
            let (first, operands) = instruction.split_first()?;
            if let Some(reason) = Op::from_u32(first & 0xFFFF).and_then(|op| self.refuses_instruction(op, operands)) {
                return Some(reason);
            }
            rest = later;
        }
    }

    fn refuses_instruction(&self, op: Op, operands: &[u32]) -> Option<String> {
        let (what, need) = match op {
            Op::MemoryModel => {
                let model = AddressingModel::from_u32(*operands.first()?)?;
                let bits = self.address_bits;
                let fits =
                    matches!((model, bits), (AddressingModel::Physical32, 32) | (AddressingModel::Physical64, 64));
                return (!fits).then(|| {
                    format!("the module's addressing model is {model:?}, and the device has {bits}-bit addresses")
                });
            }
            Op::Capability => {
                let capability = Capability::from_u32(*operands.first()?)?;
                (format!("capability {capability:?}"), self.capability_need(capability))
            }
            Op::Extension => {
                let name = string(operands);
                (format!("extension {name}"), self.extension_need(&name))
            }
            Op::ExtInstImport if string(operands.get(1..)?) == "OpenCL.DebugInfo.100" => {
                ("instruction set OpenCL.DebugInfo.100".into(), AnyOf(&["cl_khr_spirv_extended_debug_info"]))
            }
            _ => return None,
        };
        match need {
            Nothing => None,
            AnyOf(names) if names.iter().any(|name| (self.has)(name)) => None,
            AnyOf(names) => Some(format!("the SPIR-V {what} needs {}", names.join(" or "))),
            Impossible => Some(format!("OpenCL does not require this device to take the SPIR-V {what}")),
        }
    }

    /// For an extension that OpenCL 3.1 made mandatory.
    fn before_3_1(&self, names: &'static [&'static str]) -> Need {
        if self.opencl >= (3, 1) { Nothing } else { AnyOf(names) }
    }

    fn capability_need(&self, capability: Capability) -> Need {
        use Capability as C;
        match capability {
            C::Addresses | C::Float16Buffer | C::Int16 | C::Int8 | C::Kernel | C::Linkage | C::Vector16 => Nothing,
            C::Int64 => AnyOf(&["__opencl_c_int64", "cles_khr_int64"]),
            C::Int64Atomics => AnyOf(&["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]),
            C::Float16 => AnyOf(&["cl_khr_fp16"]),
            C::Float64 => AnyOf(&["cl_khr_fp64", "__opencl_c_fp64"]),
            C::DeviceEnqueue => AnyOf(&["__opencl_c_device_enqueue"]),
            C::GenericPointer => AnyOf(&["__opencl_c_generic_address_space"]),
            C::Pipes => AnyOf(&["__opencl_c_pipes"]),
            C::Groups => {
                AnyOf(&["__opencl_c_work_group_collective_functions", "__opencl_c_subgroups", "cl_khr_subgroups"])
            }
            C::ImageBasic | C::LiteralSampler | C::Sampled1D | C::Image1D | C::SampledBuffer | C::ImageBuffer => {
                AnyOf(&["__opencl_c_images"])
            }
            C::ImageReadWrite => AnyOf(&["__opencl_c_read_write_images"]),
            C::SubgroupDispatch | C::PipeStorage if self.opencl == (2, 2) => Nothing,
            C::SubgroupDispatch if self.opencl >= (3, 0) => AnyOf(&["__opencl_c_subgroups", "cl_khr_subgroups"]),
            C::NamedBarrier => AnyOf(&["cl_khr_subgroup_named_barrier"]),
            // The others of its family declare it implicitly.
            C::GroupNonUniform => self.before_3_1(&[
                "cl_khr_subgroup_non_uniform_vote",
                "cl_khr_subgroup_ballot",
                "cl_khr_subgroup_non_uniform_arithmetic",
                "cl_khr_subgroup_shuffle",
                "cl_khr_subgroup_shuffle_relative",
                "cl_khr_subgroup_clustered_reduce",
                "cl_khr_subgroup_rotate",
            ]),
            C::GroupNonUniformVote => AnyOf(&["cl_khr_subgroup_non_uniform_vote"]),
            C::GroupNonUniformBallot => AnyOf(&["cl_khr_subgroup_ballot"]),
            C::GroupNonUniformArithmetic => AnyOf(&["cl_khr_subgroup_non_uniform_arithmetic"]),
            C::GroupNonUniformClustered => AnyOf(&["cl_khr_subgroup_clustered_reduce"]),
            C::GroupNonUniformShuffle => self.before_3_1(&["cl_khr_subgroup_shuffle"]),
            C::GroupNonUniformShuffleRelative => self.before_3_1(&["cl_khr_subgroup_shuffle_relative"]),
            C::DotProduct | C::DotProductInput4x8BitPacked => self.before_3_1(&["cl_khr_integer_dot_product"]),
            C::DotProductInput4x8Bit => AnyOf(&["__opencl_c_integer_dot_product_input_4x8bit"]),
            // These came into SPIR-V's core, but into no OpenCL environment.
            C::DotProductInputAll | C::DenormPreserve | C::DenormFlushToZero | C::SignedZeroInfNanPreserve => {
                Impossible
            }
            C::RoundingModeRTE | C::RoundingModeRTZ => Impossible,
            // Its `OpExtension` decides.
            _ if capability as u32 >= FIRST_EXTENSION_NUMBER => Nothing,
            _ => Impossible,
        }
    }

    fn extension_need(&self, name: &str) -> Need {
        match name {
            "SPV_KHR_bit_instructions" => self.before_3_1(&["cl_khr_extended_bit_ops"]),
            "SPV_KHR_integer_dot_product" => self.before_3_1(&["cl_khr_integer_dot_product"]),
            "SPV_KHR_subgroup_rotate" => self.before_3_1(&["cl_khr_subgroup_rotate"]),
            "SPV_KHR_expect_assume" => AnyOf(&["cl_khr_expect_assume"]),
            "SPV_KHR_linkonce_odr" => AnyOf(&["cl_khr_spirv_linkonce_odr"]),
            "SPV_KHR_no_integer_wrap_decoration" => AnyOf(&["cl_khr_spirv_no_integer_wrap_decoration"]),
            "SPV_KHR_shader_clock" => AnyOf(&["cl_khr_kernel_clock"]),
            "SPV_KHR_uniform_group_instructions" => AnyOf(&["cl_khr_work_group_uniform_arithmetic"]),
            "SPV_EXT_shader_atomic_float_add"
            | "SPV_EXT_shader_atomic_float_min_max"
            | "SPV_EXT_shader_atomic_float16_add" => AnyOf(&["cl_ext_float_atomics"]),
            _ if name.starts_with("SPV_KHR_") => Impossible,
            _ => Nothing,
        }
    }
}

/// In either byte order. `None` unless it starts as SPIR-V does.
fn words(module: &[u8]) -> Option<Vec<u32>> {
    let chunks = module.as_chunks().0;
    let orders: [fn([u8; 4]) -> u32; 2] = [u32::from_le_bytes, u32::from_be_bytes];
    let read = orders.into_iter().find(|read| chunks.first().is_some_and(|&first| read(first) == MAGIC_NUMBER))?;
    Some(chunks.iter().copied().map(read).collect())
}

fn string(words: &[u32]) -> String {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into()
}
