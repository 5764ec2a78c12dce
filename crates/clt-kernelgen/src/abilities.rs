//! What a device can do, beyond OpenCL C 1.2.

use crate::tree::MOST_ITEMS;

pub(crate) const DOUBLE: &str = "has(double)";
pub(crate) const HALF: &str = "has(half)";
pub(crate) const LONG: &str = "has(long)";
pub(crate) const SUB_GROUPS: &str =
    r#"(has("cl_khr_subgroups") || has("__opencl_c_subgroups")) && (has("CL2.0") || has("CL3.0"))"#;
pub(crate) const GENERIC_SPACE: &str = r#"has("__opencl_c_generic_address_space")"#;
pub(crate) const SPIRV: &str = r#"has("SPIR-V_1.0") || has("SPIR-V_1.1") || has("SPIR-V_1.2")"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub double: bool,
    pub half: bool,
    pub long: bool,
    pub sub_groups: bool,
    pub generic_space: bool,
    pub spirv: bool,
    /// The most work-items in a group.
    pub max_group: usize,
}

type Field = fn(&mut Abilities) -> &mut bool;

impl Abilities {
    pub const ALL: Self = Self::each(true);
    pub const NONE: Self = Self::each(false);

    /// For each optional ability, the condition that tests it and the field that holds it.
    pub const CONDITIONS: [(&'static str, Field); 6] = [
        (DOUBLE, |all| &mut all.double),
        (HALF, |all| &mut all.half),
        (LONG, |all| &mut all.long),
        (SUB_GROUPS, |all| &mut all.sub_groups),
        (GENERIC_SPACE, |all| &mut all.generic_space),
        (SPIRV, |all| &mut all.spirv),
    ];

    const fn each(has: bool) -> Self {
        Self {
            double: has,
            half: has,
            long: has,
            sub_groups: has,
            generic_space: has,
            spirv: has,
            max_group: MOST_ITEMS,
        }
    }
}
