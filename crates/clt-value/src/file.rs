//! Data files, whose ending tells their format: `.npy`, `.png`, or else raw bytes.

use crate::npy::Pairs;
use crate::{Array, Error, Type, npy, picture};

fn ending(path: &str) -> Option<String> {
    path.rsplit_once('.').map(|(_, ending)| ending.to_lowercase())
}

/// `None` for raw bytes. `wanted` is the element of the array that the file is to fill, where there is one.
pub fn decode(path: &str, bytes: &[u8], wanted: Option<&Type>) -> Option<Result<Array, Error>> {
    match &*ending(path)? {
        "npy" => Some(npy::decode(bytes).and_then(|array| npy::fit(array, wanted))),
        "png" => Some(picture::decode(bytes).map(|pixels| picture::fit(pixels, wanted))),
        _ => None,
    }
}

/// A `float2` is as often a point as a complex number, so only a name that ends in `.complex.npy` makes it one.
pub fn encode(path: &str, array: &Array) -> Result<Vec<u8>, Error> {
    match ending(path).as_deref() {
        Some("npy") if path.to_lowercase().ends_with(".complex.npy") => npy::encode_with(array, Pairs::Complex),
        Some("npy") => npy::encode_with(array, Pairs::Lanes),
        Some("png") => picture::encode(array),
        _ => Ok(array.bytes.to_vec()),
    }
}
