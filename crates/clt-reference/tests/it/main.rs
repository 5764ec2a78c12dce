use std::fs;
use std::sync::Arc;
use std::time::Duration;

use clt_reference::{Argument, Fault, FaultKind, call};
use clt_value::{Array, StructType, Type};

fn ty(name: &str) -> Type {
    Type::parse(name).unwrap()
}

fn bytes(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

fn array(element: Type, dimensions: &[usize], words: &[i32]) -> Array {
    Array { element, dimensions: dimensions.into(), bytes: Arc::new(bytes(words)) }
}

fn ints(words: &[i32]) -> Array {
    array(ty("int"), &[words.len()], words)
}

fn blank(element: &str, dimensions: &[usize]) -> Argument {
    Argument::Writable(Array::poison(ty(element), dimensions.into()).unwrap())
}

fn pair() -> Type {
    let fields = vec![("a".into(), ty("int"), vec![]), ("b".into(), ty("int"), vec![2])];
    Type::Struct(Arc::new(StructType::new("Pair", false, fields).unwrap()))
}

fn run_within(limit: Duration, name: &str, source: &str, arguments: &mut [Argument]) -> Result<(), Fault> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("neighbour.py"), "SEVEN = 7").unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let result = call(&folder.path().join(name), "f", arguments, limit);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "nothing is left beside the file");
    result
}

fn run(name: &str, source: &str, arguments: &mut [Argument]) -> Result<(), Fault> {
    run_within(Duration::from_secs(60), name, source, arguments)
}

#[track_caller]
fn assert_fault(result: Result<(), Fault>, kind: FaultKind, words: &str) {
    let fault = result.unwrap_err();
    assert!(fault.kind == kind && format!("{fault}\n{}", fault.output).contains(words), "{fault:#?}");
}

#[test]
fn python_gets_arrays_and_numbers_of_every_kind() {
    let source = "
import numpy, neighbour
def f(want, x, halves, pairs, n, v, p, big, real, truth, text):
    print('x' * 200000)
    assert (want.shape, x.shape, halves.dtype) == ((2, 3), (1, 2), numpy.float16)
    assert (type(n), n, list(v), p['b'][1]) == (int, -5, [1, 2, 3], 9)
    assert (big, real, truth, text) == (2**100, -numpy.inf, True, 'é\"')
    want.reshape(-1)[:] = numpy.arange(6) + neighbour.SEVEN
    pairs['b'][0] = x[0]
    x[:] = 0
";
    let x = Argument::Copied(array(ty("int"), &[1, 2], &[4, 5]));
    let mut arguments = [
        Argument::Writable(array(ty("int3"), &[2], &[-1; 8])),
        x.clone(),
        Argument::Copied(array(ty("half"), &[2], &[0])),
        Argument::Writable(array(pair(), &[1], &[1, 2, 3])),
        Argument::Value(ty("int"), bytes(&[-5])),
        Argument::Value(ty("int3"), bytes(&[1, 2, 3, 0])),
        Argument::Value(pair(), bytes(&[7, 8, 9])),
        Argument::Integer((1_i128 << 100).into()),
        Argument::Real(f64::NEG_INFINITY),
        Argument::Truth(true),
        Argument::Text("é\"".into()),
    ];
    run("r.py", source, &mut arguments).unwrap();
    assert_eq!(arguments[0], Argument::Writable(array(ty("int3"), &[2], &[7, 8, 9, -1, 10, 11, 12, -1])));
    assert_eq!(arguments[1], x);
    assert_eq!(arguments[3], Argument::Writable(array(pair(), &[1], &[1, 4, 5])));
}

#[test]
fn each_fault_in_python_is_told_apart() {
    for (source, kind, words) in [
        ("def g(want): pass", FaultKind::Function, "no function `f`"),
        ("\ndef f(want:", FaultKind::Compile, "r.py:2"),
        ("def f(want, n): pass", FaultKind::Arguments, "(want, n)"),
        ("def f(want):\n  want[9] = 1", FaultKind::Exception, "r.py:2: IndexError"),
        ("def f(want): return want + 1", FaultKind::NoResult, "returned a value"),
        ("def f(want): want = 1", FaultKind::NoResult, "wrote nothing"),
        ("def f(want): raise SystemExit(0)", FaultKind::Exit, "ended its process"),
        ("import os\ndef f(want): os.kill(os.getpid(), 9)", FaultKind::Crash, "SIGKILL"),
    ] {
        assert_fault(run("r.py", source, &mut [blank("int", &[2])]), kind, words);
    }
}

#[test]
fn a_run_past_the_limit_is_ended() {
    let result = run_within(Duration::from_millis(200), "r.py", "def f():\n  while True: print(1)", &mut []);
    assert_fault(result, FaultKind::Timeout, "200ms");
}

#[test]
fn a_file_must_exist_and_be_python_or_c() {
    assert_fault(call("absent.c".as_ref(), "f", &mut [], Duration::MAX), FaultKind::File, "cannot read");
    assert_fault(run("r.rb", "", &mut []), FaultKind::File, "neither");
}

#[test]
fn c_takes_arguments_in_the_usual_spellings() {
    let source = "
struct Pair { int a, b[2]; };
typedef struct { int x, y; } int2;
static void f(unsigned *want, const int x[][2], long long *wide, struct Pair p, const struct Pair *q, int2 v, unsigned long n) {
    want[0] = x[1][0], want[1] = *wide, want[2] = p.b[1], want[3] = q->a, want[4] = v.y, want[5] = n;
}
int main(void) { return 1; }";
    let mut arguments = [
        blank("int", &[6]),
        Argument::Copied(array(ty("int"), &[2, 2], &[1, 2, 3, 4])),
        Argument::Copied(array(ty("long"), &[1], &[5, 5])),
        Argument::Value(pair(), bytes(&[6, 7, 8])),
        Argument::Copied(array(pair(), &[1], &[9, 10, 11])),
        Argument::Value(ty("int2"), bytes(&[12, 13])),
        Argument::Value(ty("int"), bytes(&[14])),
    ];
    run("r.c", source, &mut arguments).unwrap();
    assert_eq!(arguments[0], Argument::Writable(ints(&[3, 5, 8, 9, 13, 14])));
}

#[test]
fn each_fault_in_c_is_told_apart() {
    for (source, kind, words) in [
        ("void g(void) {}", FaultKind::Function, "no function `f`"),
        ("\nvoid f(int *want, long n) { oops; }", FaultKind::Compile, "r.c:2"),
        ("void g(void); void f(int *want, long n) { g(); }", FaultKind::Compile, "undefined"),
        ("void f(float *want, long n) {}", FaultKind::Arguments, "argument 1 is `int[2]`"),
        ("void f(long want, long n) {}", FaultKind::Arguments, "argument 1"),
        ("void f(int *want, int n) {}", FaultKind::Arguments, "argument 2 is `long`"),
        ("void f(int *want, long *n) {}", FaultKind::Arguments, "argument 2"),
        ("void f(int *want) {}", FaultKind::Arguments, "too many"),
        ("void f(int *want, long n, int m) {}", FaultKind::Arguments, "too few"),
        ("int f(int *want, long n) { return 1; }", FaultKind::NoResult, "wrote nothing"),
        ("void f(int *want, long n) { want[2] = 1; }", FaultKind::Overrun, "past the end of argument 1"),
        ("void f(int *want, long n) { *(volatile int *)n = 1; }", FaultKind::Crash, "SIGSEGV"),
        ("#include <stdlib.h>\nvoid f(int *want, long n) { exit(0); }", FaultKind::Exit, "ended its process"),
    ] {
        let mut arguments = [blank("int", &[2]), Argument::Value(ty("long"), bytes(&[0, 0]))];
        assert_fault(run("r.c", source, &mut arguments), kind, words);
    }
    assert_fault(run("r.c", "void f(int n) {}", &mut [Argument::Integer(1.into())]), FaultKind::Arguments, "int(3)");
}

#[test]
fn a_struct_in_c_must_have_the_layout_of_the_spec() {
    for (fields, dimensions) in [("int a, b[3];", &[1][..]), ("int b[2], a;", &[1]), ("float a; int b[2];", &[1, 1])] {
        let rows = if dimensions.len() == 2 { "[1]" } else { "" };
        let source = format!("typedef struct {{ {fields} }} Pair; void f(Pair p[]{rows}) {{}}");
        let mut arguments = [Argument::Copied(array(pair(), dimensions, &[1, 2, 3]))];
        assert_fault(run("r.c", &source, &mut arguments), FaultKind::Arguments, "differs from that in the spec");
    }
}

#[test]
fn c_is_compiled_again_only_when_the_file_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (file, header) = (folder.path().join("r.c"), folder.path().join("r.h"));
    let result = |length: usize| {
        let mut arguments = [Argument::Writable(ints(&vec![0; length]))];
        call(&file, "f", &mut arguments, Duration::MAX).map(|()| arguments[0].clone())
    };
    fs::write(&header, "#define VALUE 1").unwrap();
    fs::write(&file, "#include \"r.h\"\nvoid f(int *want) { *want = VALUE; }").unwrap();
    assert_eq!(result(1), Ok(Argument::Writable(ints(&[1]))));
    fs::remove_file(header).unwrap();
    assert_eq!(result(2), Ok(Argument::Writable(ints(&[1, 0]))));
    fs::write(&file, "void f(int *want) { *want = 2; }").unwrap();
    assert_eq!(result(1), Ok(Argument::Writable(ints(&[2]))));
}
