use clt_eval::{Evaluator, NoHost, Stop, Value, is_builtin};
use clt_syntax::Span;
use clt_value::Type;

use crate::support::{World, expr, refusal};

#[test]
fn integers_are_exact() {
    World::with(&[]).shows(&[
        ("ULONG_MAX * ULONG_MAX", "340282366920938463426481119284349108225"),
        ("LONG_MIN / -1", "9223372036854775808"),
        ("[-7 / 2, -7 % 2, -7 >> 1, 1 << 64, -1 >> 300]", "[-3, -1, -4, 18446744073709551616, -1]"),
        ("[uchar(300), char(200), int(-2.9), ~uchar(1), ~1L]", "[44, -56, -2, 254, -2]"),
        ("[clz(ushort(1)), rotate(uchar(129), 1), add_sat(char(100), 100), sub_sat(0, 1u)]", "[15, 3, 127, 0]"),
        (
            "[upsample(char(-1), uchar(2)), abs(char(-128)), max(uchar(1), 1000), clamp(9, 0, 3)]",
            "[-254, 128, 1000, 3]",
        ),
        ("[(1 < 2) + 1, -(1 < 2)]", "[2, -1]"),
        ("[LONG_MAX < 0x1p63, LONG_MAX == 0x1p63, (1 << 53) + 1 > 0x1p53, 1 != nan]", "[true, false, true, true]"),
    ]);
}

#[test]
fn reals_are_rounded_only_by_casts() {
    World::with(&[]).shows(&[
        ("0.1f + 0", "0.10000000149011612"),
        ("as_uint(float(1.00000005960464477539062501))", "1065353217"),
        ("as_uint(float((1 << 60) + (1 << 36) + 1))", "1568669697"),
        ("[as_uint(as_float(0x7f800001)), as_uint(float(as_float(0x7f800001)))]", "[2139095041, 2139095041]"),
        ("[convert_int_rte(2.5), convert_uchar_sat(300), convert_int_sat(nan)]", "[2, 255, 0]"),
        ("convert_float_rtp(16777217)", "16777218.0"),
        ("[nextafter(1.0f, 2), fmax(nan, 1), min(2, 0.5), abs(-1.5), ldexp(1, 3)]", "[1.0000001, 1.0, 0.5, 1.5, 8.0]"),
        ("[isnan(nan), isnormal(1e-40f), 0.1f == 0.1, 0.1f + 0 == 0.1]", "[true, false, true, false]"),
        ("[CL_M_PI, CL_M_PI_F, CL_FLT_MAX, CL_HUGE_VAL]", "[3.141592653589793, 3.1415927, 3.4028235e38, inf]"),
        ("[M_PI, M_PI_F, FLT_EPSILON, float.min]", "[3.141592653589793, 3.1415927, 1.1920929e-7, -3.4028235e38]"),
    ]);
}

#[test]
fn vectors_work_as_in_opencl_c() {
    World::with(&[]).shows(&[
        ("int4(1, int2(2, 3), 4).wzyx", "int4(4, 3, 2, 1)"),
        ("int8(int4(0, 1, 2, 3), int4(4)).odd.lo", "int2(1, 3)"),
        ("[int4(5, 6, 7, 8).s3, int4(5, 6, 7, 8)[1], sum(int2(3, 4))]", "[8, 6, 7]"),
        ("int2(1, 2) * 10", "(10, 20)"),
        ("shuffle(int2(7, 8), uint4(1, 0, 3, 2))", "int4(8, 7, 8, 7)"),
        ("shuffle2(int2(1, 2), int2(3, 4), uint2(3, 4))", "int2(4, 1)"),
        ("[select(int2(1), int2(2), int2(1, -1)), select(1, 2, int(1))]", "[int2(1, 2), 2]"),
        ("[any(int2(1, 1)), any(uchar2(0, 128)), all(int2(-1, 0)), all(int2(1, 2) > 0)]", "[false, true, false, true]"),
        ("[bitselect(1.0f, -2.0f, -0.0f), bitselect(uchar(15), 240, 60)]", "[-1.0, 51]"),
        ("[as_uchar4(0x01020304), as_int(char4(-1, 0, 0, -1))]", "[uchar4(4, 3, 2, 1), -16776961]"),
        ("[as_short4(int2(-1, 2)), as_int3(int4(1, 2, 3, 4))]", "[short4(-1, -1, 2, 0), int3(1, 2, 3)]"),
        ("[dot(float2(1, 2), float2(3, 4)), length(float2(3, 4))]", "[11.0, 5.0]"),
        ("cross(float3(1, 0, 0), float3(0, 1, 0))", "(0.0, 0.0, 1.0)"),
        ("[vec(int, 1), vec(half, 3), sizeof(int3), short4.bits, uint.max]", "[int, half3, 16, 16, 4294967295]"),
    ]);
}

#[test]
fn arrays_are_indexed_sliced_and_reduced() {
    World::with(&["x: int[5] = 3, 0, 4, 1, 5", "m: int[3][4] = 10 * i + j", "f: float[3] = 1, nan, -0.0"]).shows(&[
        ("[x[2], len(x), len(m), len(m[0]), sizeof(m), x[1..4][1]]", "[4, 5, 3, 4, 48, 4]"),
        ("[m[1..3][2..4], m[1], m[0..3][1]]", "[[[12, 13], [22, 23]], [10, 11, 12, 13], [1, 11, 21]]"),
        ("[sum(x), min(x), max(m), count(x), sum(m[1..3][2..4]), sum(x[0..0])]", "[13, 0, 23, 4, 70, 0]"),
        ("[sorted(x), scan(x), sorted(f)]", "[[0, 1, 3, 4, 5], [3, 3, 7, 8, 13], [-0.0, 1.0, nan]]"),
        ("[max(f), min(f)]", "[nan, nan]"),
        ("[max(f[0], f[1]), max(f[1], f[0]), min(f[0], f[1]), min(f[1], f[0])]", "[nan, nan, nan, nan]"),
        ("sum(sum(p * q for q in 0..p) for p in 0..4)", "11"),
        ("[sum(v * v for v in x), max(sum(row) for row in m), sum([1, 2.5])]", "[51, 86, 3.5]"),
        (
            "[sum(ULONG_MAX for p in 0..2), scan(ULONG_MAX for p in 0..2)[1]]",
            "[36893488147419103230, 36893488147419103230]",
        ),
        (
            "[x == [3, 0, 4, 1, 5], x == [3, 0, 4, 1, 6], x == [3], sorted(x) == x, result(f) == f]",
            "[true, false, false, false, true]",
        ),
        ("[x[0..2] == x[0..3], m[0] == (0..4)]", "[false, true]"),
        ("[contains(x, 4), contains(x, 2), contains([], 1), any(x), all(x)]", "[true, false, false, true, false]"),
        ("result(x[1..3])", "[0, 4]"),
    ]);
}

#[test]
fn texts_objects_and_records_compare() {
    let mut world = World::with(&["x: int[2] = 1", "y: int[2] = 1"]);
    let record = |size| Value::record(vec![("size".into(), Value::integer(size))]);
    world.names.insert("records".into(), Value::List([record(1), record(2)].into()));
    world.shows(&[
        (r#"[len("abc"), lines("a\nb\n"), "a" + "b" == "ab"]"#, r#"[3, ["a", "b"], true]"#),
        (r#"[contains("abc", "bc"), matches("PoCL 3.1", "3[.]1"), matches("a", "^b")]"#, "[true, true, false]"),
        (
            r#"[all(has(name) for name in ["here", "gone"]), any(line == "b" for line in lines("a\nb"))]"#,
            "[false, true]",
        ),
        (
            "[x == y, x == NULL, x == address(x[0]), address(x[1]) == address(y[1]), device == x]",
            "[true, false, true, false, false]",
        ),
        ("[opencl >= 1.2, opencl > 1.2, opencl == 1.2, opencl < 2]", "[true, false, true, true]"),
        ("[device.available && true, device.available == 1, not device.available]", "[true, true, false]"),
        ("[records[1].size, records == records, records[0] == records[1]]", "[2, true, false]"),
        ("[sum(records[n].size for n in 0..2), all(each.available for each in [device, device])]", "[3, true]"),
        ("if(true, [x, NULL], 0)", "[object 0, NULL]"),
    ]);
}

#[test]
fn a_cl_bool_in_a_list_is_a_condition_and_keeps_its_value() {
    let mut world = World::with(&[]);
    world.names.extend([("no", 0), ("yes", 1), ("odd", 2)].map(|(name, flag)| (name.into(), Value::flag(flag))));
    world.shows(&[
        ("count(not each for each in [no, yes, 1 > 2])", "2"),
        ("sum(if(row[0], row[1], 0) for row in [[yes, 3], [no, 4], [odd, 5]])", "8"),
        ("count(not [no, yes][n] for n in 0..2)", "1"),
        ("all(each == 1 for each in [yes, yes])", "true"),
        ("all(each == 1 for each in [yes, odd])", "false"),
        ("[all([yes, odd]), all([odd, no]), all(each && true for each in [yes, odd])]", "[true, false, true]"),
    ]);
}

#[test]
fn a_branch_that_is_not_taken_asks_nothing_but_has_its_names_checked() {
    let world = World::with(&[]);
    world.shows(&[("opencl >= 2.0 && device.refused != 0", "false"), ("if(true, 1, device.refused / 0)", "1")]);
    assert_eq!(world.queries.get(), 0);
    assert!(matches!(world.value("device.refused"), Err(Stop::Failures(_))));
    assert!(refusal(world.value("false && devise.ticks > 0")).contains("did you mean `device`?"));
    assert!(refusal(world.value("if(true, 1, sqtr(2))")).contains("did you mean `sqrt`?"));
}

#[test]
fn what_needs_a_device_is_unknown() {
    let world = World::with(&["x: int[later] = 1", "t: later[4]"]);
    for source in
        ["later + 1", "if(later, 1, 1 / 0)", "len(x)", "x[0]", "t[1].a", "sum(p for p in 0..later)", "int(later)"]
    {
        assert!(matches!(world.value(source), Ok(Value::Unknown)), "{source}");
    }
    assert_eq!(world.evaluator().condition(&expr("later > 1 && true")).unwrap(), None);
    world.shows(&[("len(t)", "4")]);
    assert!(refusal(world.value("later + latr")).contains("unknown name `latr`"));
    assert!(refusal(world.value("x[0].y")).contains("names a lane"));
}

#[test]
fn explanations_come_from_the_same_evaluation() {
    let world = World::with(&["x: int[5000] = if(i == 4321, 7, 0)"]);
    let explain = |source: &str| {
        let (truth, operands) = world.evaluator().explain(&expr(source)).unwrap();
        assert_eq!(truth, Some(false));
        operands.iter().map(|(span, value)| format!("{}: {value}", &source[span.bytes()])).collect::<Vec<_>>()
    };
    assert_eq!(explain("device.ticks + 1 == 5"), ["device.ticks: 1", "device.ticks + 1: 2"]);
    assert_eq!(world.queries.get(), 1);
    let all = "all(result(x)[p] == 0 for p in 0..5000)";
    assert_eq!(explain(all), ["result(x)[p]: 7".to_owned(), format!("{all}: first false where p = 4321")]);
    assert_eq!(world.queries.get(), 2);
}

#[test]
fn inserted_values_are_opencl_c() {
    let world = World::with(&["m: int[2][2] = i + j", "Pair: struct { int a; float b[2]; }"]);
    let cases = [
        ("vec(float, 4)", "float4"),
        ("[0.1f, 1.0, -inf, 1e300, 0.1h]", "0.1f, 1.0, -INFINITY, 1e300, 0.099975586f"),
        ("int2(1, 2)", "(int2)(1, 2)"),
        ("m", "{0, 1}, {1, 2}"),
        ("Pair(1, [2, 3])", "{1, {2.0f, 3.0f}}"),
        ("0..3", "0, 1, 2"),
    ];
    for (source, inserted) in cases {
        assert_eq!(world.evaluator().insert(&expr(source)).unwrap().unwrap(), inserted);
    }
    assert!(refusal(world.evaluator().insert(&expr("device"))).contains("cannot be put into text"));
}

#[test]
fn only_typed_values_have_bytes() {
    let world = World::with(&["x: short[1] = 5"]);
    let ty = |source| world.value(source).unwrap().typed_bytes().map(|(ty, _)| ty.to_string());
    let typed = ["int(3)", "-1.5f", "7u", "x[0]", "char3(1)"].map(|source| ty(source).unwrap());
    assert_eq!(typed, ["int", "float", "uint", "short", "char3"]);
    assert_eq!(["3", "1.5", "x[0] + 1", "-x[0]", "-7u"].map(ty), [None, None, None, None, None]);
    assert_eq!(world.value("float[64]").unwrap().array_type_size(), Some(256));

    let encode = |source, ty| {
        world.evaluator().encode(&world.value(source).unwrap(), &Type::parse(ty).unwrap(), Span::default())
    };
    assert_eq!(encode("[1, -2]", "char2").unwrap().unwrap(), [1, 254]);
    assert_eq!(encode("address(x[0])", "pointer").unwrap(), encode("x", "pointer").unwrap());
    assert!(refusal(encode("256", "uchar")).contains("256 does not fit in `uchar`"));
}

#[test]
fn places_and_items() {
    let world = World::with(&["m: int[4][6]", "x: int[3] = i"]);
    let window = |source| world.evaluator().place(&expr(source)).map(|place| place.unwrap().window);
    assert_eq!(window("m").unwrap(), [0..4, 0..6]);
    assert_eq!(window("m[2]").unwrap(), [2..3, 0..6]);
    assert_eq!(window("m[1..3][2..5]").unwrap(), [1..3, 2..5]);
    assert!(matches!(window("m[2..2]"), Err(Stop::Failures(_))));
    assert!(refusal(window("m[4]")).contains("index 4 is outside `m`"));
    assert!(refusal(window("x[0][0]")).contains("already one element"));
    assert!(refusal(window("device")).contains("expected memory"));

    let count = |source| world.evaluator().items(&expr(source)).map(|items| items.unwrap().len());
    assert_eq!(["2..5", "5..2", "[m, x]", "x"].map(|source| count(source).unwrap()), [3, 0, 2, 3]);
    assert!(refusal(count("0..1 << 40")).contains("limit"));
}

#[test]
fn the_language_works_without_a_host() {
    assert_eq!(Evaluator::new(&NoHost).condition(&expr("sizeof(long) == 8")).unwrap(), Some(true));
    assert!(["sin", "convert_int4_sat", "as_float", "float4", "INT_MAX", "poison"].into_iter().all(is_builtin));
    assert!(!is_builtin("saxpy"));
}
