use std::sync::Arc;

use clt_value::{Array, StructType, Type, file, npy, picture};

const HALF_NPY: &[u8] = include_bytes!("../fixtures/half.npy");
const RGB_PNG: &[u8] = include_bytes!("../fixtures/rgb.png");

/// An array whose scalars are 0, `step`, 2 `step` and so on.
fn counting(name: &str, dimensions: &[usize], step: usize) -> Array {
    counting_in(Type::parse(name).unwrap(), dimensions, step)
}

fn counting_in(element: Type, dimensions: &[usize], step: usize) -> Array {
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
fn complex_numbers_are_pairs() {
    let (saved, pairs) = (include_bytes!("../fixtures/complex.npy"), counting("float2", &[2, 3, 2], 1));
    assert_eq!(npy::decode(saved).unwrap(), pairs);
    assert_eq!(npy::decode(include_bytes!("../fixtures/complex_fortran.npy")), Ok(counting("double2", &[2, 3, 2], 1)));
    assert_eq!(file::encode("y.complex.npy", &pairs).unwrap(), saved);
    assert_eq!(npy::decode(&file::encode("y.npy", &pairs).unwrap()), Ok(counting("float", &[2, 3, 2, 2], 1)));
}

const RECORDS: [&[u8]; 2] = [include_bytes!("../fixtures/packed.npy"), include_bytes!("../fixtures/aligned.npy")];
const BODY: [(&str, &str, &[usize]); 4] =
    [("id", "short", &[]), ("at", "float3", &[2]), ("z", "float2", &[]), ("parts", "Part", &[2])];

fn struct_of(name: &str, fields: &[(&str, &str, &[usize])]) -> Type {
    let element = |name| match name {
        "Part" => struct_of(name, &[("tag", "uchar", &[]), ("weight", "double", &[])]),
        "Light" => struct_of(name, &[("tag", "uchar", &[]), ("weight", "float", &[])]),
        _ => Type::parse(name).unwrap(),
    };
    let fields = fields.iter().map(|&(field, ty, dimensions)| (field.to_owned(), element(ty), dimensions.to_vec()));
    Type::Struct(Arc::new(StructType::new(name, false, fields.collect()).unwrap()))
}

#[test]
fn records_fill_structs_by_field() {
    let bodies = counting_in(struct_of("Body", &BODY), &[3], 1);
    let written = ["y.npy", "y.complex.npy"].map(|name| file::encode(name, &bodies).unwrap());
    for saved in RECORDS.into_iter().chain(written.iter().map(Vec::as_slice)) {
        assert_eq!(file::decode("y.npy", saved, Some(&bodies.element)).unwrap().unwrap(), bodies);
        let records = npy::decode(saved).unwrap();
        assert_eq!(npy::decode(&npy::encode(&records).unwrap()).unwrap(), records);
    }
    let reordered = struct_of("Body", &[("z", "float", &[2]), BODY[3], BODY[1], BODY[0]]);
    let read = file::decode("y.npy", RECORDS[1], Some(&reordered)).unwrap().unwrap();
    assert_eq!(read.bytes[reordered.size()..][..8], [20f32.to_ne_bytes(), 21f32.to_ne_bytes()].concat());
}

#[test]
fn records_that_differ_from_the_struct_are_refused() {
    let [id, at, z, parts] = BODY;
    let refusal = |fields: &[_]| {
        file::decode("y.npy", RECORDS[0], Some(&struct_of("Body", fields))).unwrap().unwrap_err().to_string()
    };
    assert_eq!(refusal(&[id, at, parts]), "the file has the field `z`, and `Body` does not");
    assert!(refusal(&[id, at, ("w", "float2", &[]), parts]).starts_with("`Body` has the field `w`, and the file"));
    assert!(refusal(&[("id", "ushort", &[]), at, z, parts]).contains("`short` in the file, and `ushort` in `Body`"));
    assert!(refusal(&[id, ("at", "float2", &[3]), z, parts]).contains("`at` is `float[2][3]` in the file"));
    assert!(refusal(&[id, at, z, ("parts", "Light", &[2])]).contains("`parts.weight` is `double` in the file"));
    assert!(refusal(&[id, at, z, ("parts", "int", &[2])]).contains("`parts` is `record[2]` in the file"));
}

#[test]
fn bad_npy_files_are_refused() {
    let header = |descr, shape| format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}}}");
    assert!(npy_error(&header("'<f4'", "(3,)"), 11).contains("promises 12"));
    assert!(npy_error(&header("'<f4'", "(0,)"), 0).contains("empty"));
    assert!(npy_error(&header("'<f4'", "(4294967296, 4294967296)"), 0).contains("limit"));
    assert!(npy_error(&header("'|O'", "(1,)"), 8).contains("astype"));
    for (descr, says) in [
        ("[('a', '<f4'), 3]", "numbers or records"),
        ("[('a', '<U1')]", "astype"),
        ("[('a b', '<f4')]", "C name"),
        ("[('a', '<f4'), ('a', '<f4')]", "two fields"),
        ("[('', '|V4')]", "no fields"),
        ("[('a', '<f4', (0,))]", "no elements"),
        ("[('a', '<f4'), ('', '|V4')]", "promises 8"),
        ("[('a', [('b', 'u1', (300,))], (300,))]", "limit"),
        ("[('a', 'u1'), ('', 'V18446744073709551615')]", "limit"),
        (&("[('a', ".repeat(500) + "'u1'" + &")]".repeat(500)), "too deeply"),
    ] {
        assert!(npy_error(&header(descr, "(1,)"), 4).contains(says), "{descr}");
    }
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
