use clt_value::{Array, POISON, Scalar, StructType, Type};

fn structure(packed: bool, fields: &[(&str, &str, &[usize])]) -> Result<Type, String> {
    let fields = fields
        .iter()
        .map(|&(name, element, dimensions)| (name.to_owned(), Type::parse(element).unwrap(), dimensions.to_vec()));
    StructType::new("S", packed, fields.collect())
        .map(|layout| Type::Struct(layout.into()))
        .map_err(|error| error.to_string())
}

#[test]
fn type_names() {
    for name in ["uchar", "half3", "double16", "pointer"] {
        assert_eq!(Type::parse(name).unwrap().to_string(), name);
    }
    assert_eq!(Type::parse("ptrdiff_t").unwrap().size(), size_of::<isize>());
    assert_eq!(Type::vector(Scalar::Int, 1), Type::parse("int"));
    for name in ["int1", "int5", "int04", "pointer2", "size_t2", "4", ""] {
        assert_eq!(Type::parse(name), None, "{name}");
    }
}

#[test]
fn integer_ranges() {
    assert_eq!(Scalar::Char.integer_range(), Some((-128, 127)));
    assert_eq!(Scalar::ULong.integer_range(), Some((0, u64::MAX.into())));
    assert_eq!(Scalar::Half.integer_range(), None);
}

#[test]
fn fields_are_aligned_unless_packed() {
    let fields: &[(&str, &str, &[usize])] = &[("a", "char", &[]), ("b", "float3", &[]), ("c", "short", &[1, 2])];
    for (packed, size, alignment, offsets) in
        [(false, 48, 16, [0, 16, 20, 24, 32, 34]), (true, 21, 1, [0, 1, 5, 9, 17, 19])]
    {
        let element = structure(packed, fields).unwrap();
        assert_eq!((element.size(), element.alignment(), element.scalar_count()), (size, alignment, 6));
        let (found, paths): (Vec<_>, Vec<_>) =
            element.leaves().into_iter().map(|leaf| (leaf.offset, leaf.path)).unzip();
        assert_eq!(found, offsets);
        assert_eq!(paths, [".a", ".b.s0", ".b.s1", ".b.s2", ".c[0][0]", ".c[0][1]"]);
    }
}

#[test]
fn structs_nest() {
    let inner = structure(false, &[("n", "int", &[]), ("c", "char", &[])]).unwrap();
    let fields = vec![("tag".to_owned(), Type::Scalar(Scalar::Char), vec![]), ("pairs".to_owned(), inner, vec![2])];
    let last = Type::Struct(StructType::new("Outer", false, fields).unwrap().into()).leaves().pop().unwrap();
    assert_eq!((last.offset, last.path.as_str()), (16, ".pairs[1].c"));
}

#[test]
fn impossible_structs_are_refused() {
    assert!(structure(false, &[]).unwrap_err().contains("no fields"));
    assert!(structure(false, &[("a", "int", &[0])]).unwrap_err().contains("no elements"));
    assert!(structure(false, &[("a", "int", &[]), ("a", "int", &[])]).unwrap_err().contains("two fields"));
    assert!(structure(false, &[("a", "int", &[usize::MAX, 2])]).unwrap_err().contains("limit"));
}

#[test]
fn poison_fills_padding_too() {
    let array = Array::poison(Type::parse("int3").unwrap(), vec![2, 3]).unwrap();
    assert_eq!((array.len(), &array.bytes[..]), (6, &[POISON; 96][..]));
    assert!(Array::poison(array.element, vec![usize::MAX, 2]).is_err());
}
