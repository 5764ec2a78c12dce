//! The variables that a case's `env` may set.

use clt_syntax::document::Pair;
use clt_syntax::{Diagnostic, parse};

use crate::constants::into_mistakes;
use crate::limits;
use crate::scope::Scope;

/// The starts of the names that OpenCL's loaders read to find drivers and to order their platforms.
const LOADER: [&str; 3] = ["OCL_ICD_", "OPENCL_VENDOR_PATH", "OPENCL_LAYER"];
/// With these, a device of the same name may be another one.
const DEVICE_ORDER: [&str; 4] = ["CUDA_DEVICE_ORDER", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK", "DRI_PRIME"];

/// Why a case cannot set this variable, and what to do.
fn refusal(name: &str) -> Option<(&'static str, &'static str)> {
    if !parse::is_name(name) {
        Some(("is not the name of a variable", "use letters, digits and `_`, and start with a letter"))
    } else if LOADER.iter().any(|start| name.starts_with(start)) {
        Some(("chooses the driver", "set it for the whole run, and choose among the drivers with `--device`"))
    } else if name.ends_with("_VISIBLE_DEVICES") || DEVICE_ORDER.contains(&name) {
        Some(("chooses the device", "set it for the whole run, or choose a device with `--device`"))
    } else if name.starts_with("LD_") || name.starts_with("DYLD_") {
        Some(("chooses the libraries that clt and the driver are made of", "set it for the whole run"))
    } else if name.starts_with("CLT_") {
        Some(("is one of clt's own variables", "set it for the whole run"))
    } else {
        None
    }
}

/// Sorted by name, and without those that have a mistake.
pub fn variables(pairs: &[Pair], scope: &Scope, mistakes: &mut Vec<Diagnostic>) -> Vec<(String, String)> {
    let (mut variables, mut bytes) = (Vec::<(String, String)>::new(), 0);
    for Pair { key, value } in pairs {
        let read = || Ok((scope.constant_text(key)?, scope.constant_text(value.text()?)?));
        let Ok((name, text)) = read().map_err(|stop| mistakes.extend(into_mistakes(stop))) else { continue };
        bytes += name.len() + text.len();
        if bytes > limits::ENV_BYTES {
            let title = format!("`env` holds more than {} KiB", limits::ENV_BYTES >> 10);
            mistakes.push(Diagnostic::error(key.whole(), title).help("shorten it"));
            break;
        }
        let place = variables.binary_search_by(|known| known.0.cmp(&name));
        let (why, help) = match (refusal(&name), place) {
            (Some(refusal), _) => refusal,
            _ if text.contains('\0') => ("has a NUL character in its value", "remove that character"),
            (_, Ok(_)) => ("is there twice", "remove one of the two"),
            (_, Err(place)) => {
                variables.insert(place, (name, text));
                continue;
            }
        };
        mistakes.push(Diagnostic::error(key.whole(), format!("`env` cannot set `{name}`, which {why}")).help(help));
    }
    variables
}
