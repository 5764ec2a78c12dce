use std::path::Path;
use std::sync::Arc;

use clt_source::{Argument, Build, Includes, Program, includes, parameter_lists, without_raw_string};
use clt_value::{StructType, Type};

fn read_in(folder: &Path, source: &str, options: &str) -> Result<Program, String> {
    Program::read(source, Build { folder, options, macros: &["cl_khr_fp64".into()] })
}

fn read(source: &str, options: &str) -> Program {
    read_in(Path::new("no such folder"), source, options).unwrap()
}

fn signatures(program: &Program) -> Vec<String> {
    let parameter = |it: &clt_source::Variable| {
        let qualifiers =
            ["global", "local", "const", "write_only"].map(|word| if it.is(word) { &word[..1] } else { "" });
        format!("{}:{}{} {}", qualifiers.concat(), it.type_name, if it.is_pointer { "*" } else { "" }, it.name)
    };
    let list = |kernel: &clt_source::Function| Vec::from_iter(kernel.parameters.iter().map(parameter)).join(", ");
    program.kernels().map(|kernel| format!("{}({})", kernel.name, list(kernel))).collect()
}

#[test]
fn kernels_are_found_through_conditions_macros_linkage_and_attributes() {
    let source = "\u{feff}#pragma OPENCL EXTENSION cl_khr_fp64 : enable\r\n#if BITS == 64 && defined(cl_khr_fp64)
typedef double real;
#else
typedef float real;
#endif
#define SIDE (2 * 4)
#define MAKE(name, type) __kernel void name##_##type(__global type *const p, const real by) { _Pragma(\"unroll\") p[0] = by; }
extern \"C\" {
MAKE(set, int) MAKE(set, float4)
void helper(void) { int (^block)(void) = ^{ return 1; }; @ }
__attribute__((vec_type_hint(float4))) kernel __attribute__((reqd_work_group_size(SIDE, OPEN, 1)))
void last(unsigned long n, local unsigned *room __attribute__((unused)), write_only image2d_t to) {}
}
kernel void none(void) {}";
    let expected = [
        "set_int(g:int* p, c:double by)",
        "set_float4(g:float4* p, c:double by)",
        "last(:ulong n, l:uint* room, w:image2d_t to)",
        "none()",
    ];
    let program = read(source, "-D BITS=64");
    assert_eq!((signatures(&program), &program.errors), (expected.map(String::from).to_vec(), &vec![]));
    assert_eq!(program.kernels().nth(2).unwrap().group_size.as_ref().unwrap(), &["8", "OPEN", "1"]);
    assert_eq!(signatures(&read(source, "-DBITS=64 -U cl_khr_fp64"))[0], "set_int(g:int* p, c:float by)");
}

#[test]
fn structs_are_laid_out_as_the_compiler_does_or_marked() {
    let cases = [
        ("typedef struct { char a; float3 b; } T;", 32, true),
        ("typedef struct __attribute__((packed)) { char a; int b[2], c; } T;", 13, true),
        ("typedef struct { char a; int b; } __attribute__((__packed__)) T;", 5, true),
        ("enum { A = 2, B }; typedef short P[B]; typedef struct T T; struct T { P p[sizeof(int) << 1]; };", 48, true),
        ("struct I { long x; }; typedef struct { char a; struct I i; struct { int j; }; } T;", 24, true),
        ("typedef union { int a; char b[8]; } T;", 8, false),
        ("typedef struct { int a : 3; } T;", 4, false),
        ("typedef struct { int a __attribute__((aligned(16))); } T;", 4, false),
        ("typedef struct { int a; } T __attribute__((aligned(16)));", 4, false),
        ("typedef struct { int a[OPEN]; } T;", 4, false),
    ];
    for (types, size, is_exact) in cases {
        let program = read(&format!("{types} kernel void k(T t) {{}}"), "");
        let parameter = &program.functions[0].parameters[0];
        assert_eq!((parameter.ty.as_ref().map(Type::size), parameter.is_exact), (Some(size), is_exact), "{types}");
    }
}

#[test]
fn calls_are_followed_through_the_programs_own_functions() {
    let source = "float own(float x) { return sin(x) + own(x); } float unused(float x) { return tan(x); }
        kernel void k(global float *p) {\n#ifdef FAST\n*p = native_cos(*p);\n#endif\n *p = own(cos(*p)); \"exp(1)\"; }";
    assert_eq!(Vec::from_iter(read(source, "").outside_calls("k")), ["cos", "sin"]);
    assert_eq!(Vec::from_iter(read(source, "-DFAST").outside_calls("k")), ["cos", "native_cos", "sin"]);
}

#[test]
fn headers_are_found_with_and_without_regard_to_conditions() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::create_dir(folder.join("inc")).unwrap();
    std::fs::write(folder.join("a.h"), "\u{feff}#include <b.h>").unwrap();
    std::fs::write(folder.join("inc/b.h"), "typedef int T;").unwrap();
    let mut all = Includes::new(folder, "-I inc");
    let expanded = all.expand("\u{feff}#if 0\n # include \"a.h\" // why\n#include \"c.h\"\n/*\n#include \"d.h\"\n*/");
    assert_eq!(expanded, "#if 0\n typedef int T; // why\n#include \"c.h\"\n/*\n#include \"d.h\"\n*/");
    assert!(all.tried.contains(&folder.join("inc/c.h")) && !all.tried.contains(&folder.join("d.h")));
    let found = Vec::from_iter(includes("\u{feff}#include NAME(x)\n#include <a/b.h>").map(|it| (it.name, it.is_macro)));
    assert_eq!(found, [("NAME", true), ("a/b.h", false)]);

    let source = "#include QUOTE(a.h)\n#include \"c.h\"\nkernel void k(T t) {}";
    let program = read_in(folder, source, "-Iinc '-DQUOTE(x)=#x'").unwrap();
    assert_eq!((signatures(&program), program.headers.len()), (vec!["k(:int t)".to_owned()], 2));
    assert_eq!(program.errors, ["<source>:2:1: `c.h` file not found"]);
}

#[test]
fn written_text_is_taken_apart() {
    assert_eq!(without_raw_string("// A note.\nR\"cl(\nint a; // \")\"\n)cl\"\n"), Some("\nint a; // \")\"\n"));
    assert_eq!(without_raw_string("int a;\\\n"), None);
    assert_eq!(read("kernel void k() {}\\\n", "").kernels().count(), 1);
    assert_eq!(without_raw_string("int a; // R\"(a)\""), None);
    let text = "void k(int a); /* k(x) { */ void k(int a __attribute__((b(1, 2))), int c) { k(1, 2); }";
    let lists = parameter_lists(text, "k");
    let parameters = Vec::from_iter(lists.concat().into_iter().map(|bytes| &text[bytes]));
    assert_eq!(parameters, ["int a __attribute__((b(1, 2)))", " int c"]);
}

fn ty(text: &str) -> Type {
    let field = |field: &str| field.split_once(' ').map(|(ty, name)| (name.into(), Type::parse(ty).unwrap(), vec![]));
    let layout = || StructType::new("S", false, text.split(", ").flat_map(field).collect()).unwrap();
    Type::parse(text).unwrap_or_else(|| Type::Struct(Arc::new(layout())))
}

#[test]
fn a_mismatch_is_named_and_a_sound_argument_is_not() {
    let cases = [
        ("float p", "int", "has the type `float`, but is given `int`: the kernel gets the same bits"),
        ("global int *p", "float", "points to `int`, but is given memory of `float`"),
        ("global long *p", "int", "points to `long`, but is given memory of `int`"),
        ("global float3 *p", "float", "one takes 16 bytes in the kernel, and 4 in the spec"),
        ("S p", "float b, int a", "in the order `a`, `b` in the kernel, and `b`, `a` in the spec"),
        ("global S *p", "int a, int b", "at byte 4 the kernel has `float b`, and the spec `int b`"),
        ("global S *p", "int a, float b, int c", "one takes 8 bytes in the kernel, and 12 in the spec"),
        ("global S *p", "uint x, float y", ""),
        ("uint p", "int", ""),
        ("global float4 *p", "float", ""),
        ("global float3 *p", "float4", ""),
        ("global half *p", "ushort", ""),
        ("global void *p", "float", ""),
        ("global atomic_int *p", "int", ""),
        ("global U *p", "float", ""),
        ("global Open *p", "float", ""),
    ];
    for (parameter, passed, expected) in cases {
        let types = "typedef struct { int a; float b; } S; typedef union { int i; float f; } U;";
        let program = read(&format!("{types} kernel void k(image2d_t i, {parameter}) {{}}"), "");
        let argument = if parameter.contains('*') { Argument::Memory(ty(passed)) } else { Argument::Value(ty(passed)) };
        let said = program.mismatches("k", &[Argument::Other, argument]).concat();
        assert!(said.contains(expected) && said.is_empty() == expected.is_empty(), "{parameter}, {passed}: {said}");
    }
}

#[test]
fn a_text_past_the_limits_is_refused() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    let nested = |body: &str| format!("#define F(x) {body}\n#define G F\n{}a{}", "G(".repeat(40), ")".repeat(40));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("self.h"), "#include \"self.h\"\n#include \"self.h\"\n").unwrap();
    std::fs::write(folder.path().join("doubling.h"), &doubling).unwrap();
    let sources = [
        format!("{doubling}M40"),
        format!("{doubling}#if M40\n#endif"),
        "#include \"doubling.h\"\nM40".into(),
        "#include \"self.h\"".into(),
        nested("x x"),
        nested("x##x"),
        nested("#x"),
        format!("#if {}1", "(".repeat(1000)),
    ];
    for source in sources {
        assert!(read_in(folder.path(), &source, "").is_err(), "{source}");
    }
}

#[test]
fn a_kernel_is_found_after_any_body_and_no_text_panics() {
    let pieces = "kernel|void|k|(|)|[|]|;|,|*|struct|union|enum|typedef|int|S|=|:|1|é|\"|'|\\|/|__attribute__|\0|{|}|\n|\n#define |\n#if |\n#include |<|##|#|R\"(|/*";
    let (pieces, mut random) = (Vec::from_iter(pieces.split('|')), fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let mut text =
            |pieces: &[&str]| String::from_iter((0..30).flat_map(|_| [pieces[random.usize(..pieces.len())], " "]));
        let (any, body) = (text(&pieces), text(&pieces[..20]));
        read(&any, "").mismatches("k", &[Argument::Value(ty("int"))]);
        drop((Includes::new(Path::new("no such folder"), "").expand(&any), parameter_lists(&any, "k")));
        assert_eq!(signatures(&read(&format!("void f() {{ {body} }} kernel void k(int n) {{}}"), "")), ["k(:int n)"]);
    }
}
