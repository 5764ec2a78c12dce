use std::sync::Arc;

use clt_value::{Array, Type, npy, picture};

const HALF_NPY: &[u8] = include_bytes!("../fixtures/half.npy");
const RGB_PNG: &[u8] = include_bytes!("../fixtures/rgb.png");

/// An array whose scalars are 0, `step`, 2 `step` and so on.
fn counting(name: &str, dimensions: &[usize], step: usize) -> Array {
    let element = Type::parse(name).unwrap();
    let mut bytes = vec![0; Array::size_of(&element, dimensions).unwrap()];
    let mut values = (0..).step_by(step);
    for bytes in bytes.chunks_mut(element.size()) {
        for (leaf, value) in element.leaves().into_iter().zip(&mut values) {
            let bits = leaf.scalar.format().map_or(value, |format| format.encode(value as f64));
            leaf.scalar.write_bits(bits, &mut bytes[leaf.offset..]);
        }
    }
    Array { element, dimensions: dimensions.to_vec(), bytes: Arc::new(bytes) }
}

fn npy_error(header: &str, data_length: usize) -> String {
    let file = [b"\x93NUMPY\x02\0", &(header.len() as u32).to_le_bytes()[..], header.as_bytes(), &vec![0; data_length]];
    npy::decode(&file.concat()).unwrap_err().to_string()
}

#[test]
fn numpy_s_files_are_read() {
    let files: [(&str, &[u8]); 3] = [
        ("half", HALF_NPY),
        ("int", include_bytes!("../fixtures/big_endian.npy")),
        ("double", include_bytes!("../fixtures/fortran.npy")),
    ];
    for (name, file) in files {
        assert_eq!(npy::decode(file), Ok(counting(name, &[2, 3, 4], 1)));
    }
}

#[test]
fn npy_is_written_as_numpy_writes_it() {
    assert_eq!(npy::encode(&counting("half4", &[2, 3], 1)).unwrap(), HALF_NPY);
    assert_eq!(npy::decode(&npy::encode(&counting("ulong3", &[5], 1)).unwrap()), Ok(counting("ulong", &[5, 3], 1)));
    assert!(npy::encode(&counting("char", &[5], 1)).unwrap().windows(4).any(|text| text == b"(5,)"));
}

#[test]
fn bad_npy_files_are_refused() {
    let header = |descr, shape| format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}}}");
    assert!(npy_error(&header("'<f4'", "(3,)"), 11).contains("promises 12"));
    assert!(npy_error(&header("'<f4'", "(0,)"), 0).contains("empty"));
    assert!(npy_error(&header("'<f4'", "(4294967296, 4294967296)"), 0).contains("limit"));
    assert!(npy_error(&header("'|O'", "(1,)"), 8).contains("astype"));
    assert!(npy_error(&header("[('a', '<f4')]", "(1,)"), 4).contains("plain array"));
    assert!(npy_error(&"(".repeat(20_000), 0).contains("limit"));
    assert!(npy::decode(RGB_PNG).unwrap_err().to_string().contains("not a .npy file"));
}

#[test]
fn files_cut_short_are_refused() {
    assert!((0..HALF_NPY.len()).all(|length| npy::decode(&HALF_NPY[..length]).is_err()));
    assert!((0..RGB_PNG.len() / 2).all(|length| picture::decode(&RGB_PNG[..length]).is_err()));
}

#[test]
fn pillow_s_pictures_are_read() {
    assert_eq!(picture::decode(RGB_PNG), Ok(counting("uchar3", &[2, 4], 1)));
    assert_eq!(picture::decode(include_bytes!("../fixtures/palette.png")), Ok(counting("uchar3", &[2, 4], 1)));
    assert_eq!(picture::decode(include_bytes!("../fixtures/grey16.png")), Ok(counting("ushort", &[4, 6], 1000)));
}

#[test]
fn pictures_survive_a_round_trip() {
    for name in ["uchar", "uchar2", "uchar3", "uchar4", "ushort", "ushort2", "ushort3", "ushort4"] {
        let array = counting(name, &[3, 5], 259);
        assert_eq!(picture::decode(&picture::encode(&array).unwrap()), Ok(array));
    }
}

#[test]
fn what_png_cannot_hold_is_refused() {
    for array in [counting("float", &[2, 2], 1), counting("uchar8", &[2, 2], 1), counting("uchar", &[2, 2, 2], 1)] {
        assert!(picture::encode(&array).unwrap_err().to_string().contains("use a .npy file"));
    }
}
