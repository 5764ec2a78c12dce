//! The machine that a worker runs on.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::system;

/// The variables of loaders, drivers and sanitizers.
static OF_DRIVERS: LazyLock<Regex> = LazyLock::new(|| {
    let starts = "OCL|OPENCL|CL|POCL|OCLGRIND|RUSTICL|CLOVER|MESA|GALLIUM|GALLIVM|LP|NIR|RADV|ACO|R600|AMD|ZINK|PAN|V3D|FD|\
                  IR3|TU|ASAHI|INTEL|IGC|NEO|ZE|CLVK|CLSPV|VK|HSA|ROCR|GPU|MALI|VIV|CUDA_(CACHE|DEVICE|FORCE|MODULE)";
    let whole = ".+_VISIBLE_DEVICES|DRI_PRIME|CUDA_LAUNCH_BLOCKING|CUDA_DISABLE_PTX_JIT|NEOReadDebugKeys|\
                 LD_(LIBRARY_PATH|PRELOAD)|(A|UB|T|L|M)SAN_OPTIONS|CLT_(FAULT.*|IMITATE)";
    Regex::new(&format!("^(({starts})_.+|{whole})$")).expect("a valid pattern")
});
/// A result file is passed around, so these stay out of it unless they are named in full.
static OF_SECRETS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i)TOKEN|SECRET|PASSW|CREDENTIAL|LICENSE|_KEY|_AUTH|(KEY|PASS|PWD)$").expect("a valid pattern")
});
/// Names further variables, with commas between them and `*` as a wildcard.
const MORE: &str = "CLT_DRIVER_VARIABLES";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Host {
    pub cores: usize,
    pub memory: u64,
    pub variables: BTreeMap<String, String>,
}

impl Host {
    pub(crate) fn this() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { cores, memory: system::host_memory(), variables: driver_variables() }
    }
}

/// Those of this process that choose or tune a driver.
pub fn driver_variables() -> BTreeMap<String, String> {
    let more = std::env::var(MORE).unwrap_or_default();
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let named = || more.split(',').map(str::trim);
    let fits = |name: &str| OF_DRIVERS.is_match(name) || named().any(|glob| clt_spec::matches_glob(glob, name));
    let is_kept = |name: &str| fits(name) && !OF_SECRETS.is_match(name) || named().any(|it| it == name);
    let all =
        std::env::vars_os().map(|(name, value)| [name, value].map(|text| text.to_string_lossy().into_owned()).into());
    all.filter(|(name, _): &(String, String)| is_name(name) && is_kept(name)).collect()
}
