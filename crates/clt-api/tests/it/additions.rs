use std::sync::Arc;

use clt_api::{Additions, Api, Effect, QueryDeclaration, SpannedText};
use clt_syntax::Span;

const VENDOR_FUNCTIONS: &str = include_str!("vendor-functions.txt");

/// Builds additions, and the text that their spans point into.
#[derive(Default)]
struct Suite {
    text: String,
    additions: Additions,
}

impl Suite {
    fn entry(&mut self, text: &str) -> SpannedText {
        let start = self.text.len() as u32;
        self.text += text;
        SpannedText { text: text.to_owned(), span: Span { start, end: self.text.len() as u32, ..Span::default() } }
    }

    fn pair(
        mut self,
        table: fn(&mut Additions) -> &mut Vec<(SpannedText, SpannedText)>,
        name: &str,
        value: &str,
    ) -> Self {
        let pair = (self.entry(name), self.entry(value));
        table(&mut self.additions).push(pair);
        self
    }

    fn constant(self, name: &str, value: &str) -> Self {
        self.pair(|additions| &mut additions.constants, name, value)
    }

    fn ty(self, name: &str, definition: &str) -> Self {
        self.pair(|additions| &mut additions.types, name, definition)
    }

    fn handle(self, name: &str, release: &str) -> Self {
        self.pair(|additions| &mut additions.handles, name, release)
    }

    fn function(mut self, prototype: &str) -> Self {
        let entry = self.entry(prototype);
        self.additions.functions.push(entry);
        self
    }

    fn query(mut self, [name, value, object, ty]: [&str; 4], function: Option<&str>) -> Self {
        let [name, value, object, ty] = [name, value, object, ty].map(|text| self.entry(text));
        let function = function.map(|text| self.entry(text));
        self.additions.queries.push(QueryDeclaration { name, value, object, ty, function });
        self
    }

    fn api(&self) -> Arc<Api> {
        Api::extended(&self.additions).unwrap()
    }

    /// Each as "marked text: title".
    fn mistakes(&self) -> Vec<String> {
        let mistakes = Api::extended(&self.additions).err().unwrap_or_default();
        let marked = |span: Span| &self.text[span.start as usize..span.end as usize];
        mistakes.iter().map(|mistake| format!("{}: {}", marked(mistake.span()), mistake.title())).collect()
    }
}

fn suite() -> Suite {
    Suite::default()
}

pub fn vendor() -> Arc<Api> {
    VENDOR_FUNCTIONS
        .lines()
        .fold(suite(), Suite::function)
        .ty("cl_mem_properties_intel", "cl_properties")
        .ty("cl_mem_info_intel", "cl_uint")
        .ty("cl_sync_point_khr", "cl_uint")
        .handle("cl_command_buffer_khr", "clReleaseCommandBufferKHR")
        .query(["CL_DEVICE_WARP_SIZE_NV", "0x4003", "device", "cl_uint"], None)
        .query(["CL_MEM_ALLOC_SIZE_INTEL", "0x419C", "pointer", "size_t"], Some("clGetMemAllocInfoINTEL"))
        .query(["CL_COMMAND_BUFFER_STATE_KHR", "0x1297", "cl_command_buffer_khr", "cl_uint"], None)
        .api()
}

#[test]
fn a_vendor_adds_queries() {
    let api = vendor();
    assert_eq!(api.member("cl_device_id", "warp_size_nv").unwrap().value, 0x4003);
    assert_eq!(api.spell("cl_device_info", 0x4003).unwrap(), "CL_DEVICE_WARP_SIZE_NV");
    assert_eq!(api.query("clGetMemAllocInfoINTEL", 0x419C).unwrap().answer.to_string(), "size_t");
    assert!(api.member("cl_context", "alloc_size_intel").is_none());
    assert_eq!(api.member("cl_command_buffer_khr", "state_khr").unwrap().answer.to_string(), "cl_uint");
    assert!(api.member("cl_command_buffer_khr", "num_queues_khr").is_some());
    assert!(Api::core().member("cl_device_id", "warp_size_nv").is_none());
}

#[test]
fn memory_is_freed_by_its_own_vendor() {
    let api = vendor();
    let free = |name| &*api.deallocator(api.function(name).unwrap()).unwrap().name;
    assert_eq!((free("clSVMAlloc"), free("clHostMemAllocINTEL")), ("clSVMFree", "clMemBlockingFreeINTEL"));
}

#[test]
fn a_suites_own_declaration_hides_an_extensions() {
    let (config, kind) = ("cl_mutable_dispatch_config_khr", "CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR");
    let api = suite()
        .function("cl_int clCommandFillBufferKHR(cl_uint mine)")
        .function("cl_int clReleaseSemaphoreKHR(cl_semaphore_khr semaphore, cl_uint how)")
        .constant(kind, "0")
        .constant("CL_COMMAND_BUFFER_FLAGS_KHR", "7")
        .ty(config, "struct { char only; }")
        .ty("cl_sync_point_khr", "cl_ulong")
        .handle("cl_GLsync", "")
        .handle("cl_command_buffer_khr", "")
        .query(["CL_DEVICE_PARTITION_STYLE_EXT", "0x7000", "device", "cl_uint"], None)
        .query(["CL_ACME_PARENT_DEVICE_EXT", "0x7001", "device", "cl_uint"], None)
        .api();
    let oldest = &|_: &str| Some(0);
    let fill = api.function_on("clCommandFillBufferKHR", oldest).unwrap();
    assert_eq!((fill.parameters.len(), &fill.extension, api.signatures(&fill.name).count()), (1, &None, 1));
    assert_eq!(api.functions().filter(|function| function.name == fill.name).count(), 1);
    assert_eq!((api.constant_on(kind, oldest), api.constant("CL_COMMAND_BUFFER_FLAGS_KHR")), (Some(0), Some(7)));
    assert_eq!(api.c_struct_on(config, oldest).unwrap().size, 1);
    assert_eq!(api.number_type("cl_sync_point_khr").unwrap().size(), 8);
    assert!(api.release("cl_command_buffer_khr").is_none() && api.release("cl_semaphore_khr").is_none());
    let style = api.member("cl_device_id", "partition_style_ext").unwrap();
    assert_eq!((style.value, style.answer.to_string()), (0x7000, "cl_uint".into()));
    assert_eq!(api.member("cl_device_id", "parent_device_ext").unwrap().value, 0x7001);
}

#[test]
fn a_query_takes_the_usual_getter_and_else_the_suites() {
    let getter = |object| {
        let usm = VENDOR_FUNCTIONS.lines().find(|line| line.contains("clGetMemAllocInfoINTEL")).unwrap();
        let api = suite().function(usm).ty("cl_mem_info_intel", "cl_uint").query(["Q", "1", object, "int"], None).api();
        api.queries().last().unwrap().function.to_string()
    };
    assert_eq!(
        ["pointer", "cl_mem", "cl_program", "cl_kernel", "cl_event", "cl_semaphore_khr"].map(getter),
        [
            "clGetMemAllocInfoINTEL",
            "clGetMemObjectInfo",
            "clGetProgramInfo",
            "clGetKernelInfo",
            "clGetEventInfo",
            "clGetSemaphoreInfoKHR"
        ]
    );
}

#[test]
fn a_release_may_have_any_name() {
    let api = suite().handle("cl_fence", "clDropFence").function("void clDropFence(cl_fence fence)").api();
    assert_eq!(api.release("cl_fence").unwrap().effect, Effect::Releases);
}

#[test]
fn definitions_come_in_any_order() {
    let api = suite()
        .constant("BOTH", "LOW | (1 << 40)")
        .constant("LOW", "0x1_0ul")
        .constant("CL_BROKEN_ACME", "-9001")
        .constant("CL_MEM_FAST_ACME", "(1ULL << 20)")
        .constant("CL_TRUE", "1")
        .ty("outer", "struct outer { cl_uchar tag; inner parts[LOW]; union { char c; cl_mem m; }; short last; }")
        .ty("inner", "struct { unsigned  long long a; char b; }")
        .api();
    assert_eq!(api.constant("BOTH"), Some(16 | 1 << 40));
    assert_eq!(api.status_name(-9001), Some("CL_BROKEN_ACME"));
    assert_eq!(api.constant_type("CL_MEM_FAST_ACME"), Some("cl_mem_flags"));
    assert_eq!(api.c_struct("outer").unwrap().size, 8 + 16 * 16 + 8 + 8);
}

#[test]
fn a_prototype_may_be_pasted_from_a_header() {
    let pasted = "extern CL_API_ENTRY cl_int CL_API_CALL\r\nclWatchACME(\r\n  cl_mem buffer, /* watched */\r\n  \
                  char const * const * names, // any\r\n  const size_t origin[3],\r\n  \
                  void (CL_CALLBACK* pfn_notify)(cl_mem, void*), void *user_data) CL_API_SUFFIX__VERSION_1_2;";
    let api = suite().function(pasted).api();
    let types: Vec<_> = api.function("clWatchACME").unwrap().parameters.iter().map(|p| p.ty.to_string()).collect();
    assert_eq!(types, ["cl_mem", "const char *const *", "const size_t *", "void (*)(cl_mem, void *)", "void *"]);
}

#[test]
fn mistakes_in_prototypes_are_marked() {
    for (prototype, expected) in [
        ("", ": expected the type of the result at the end"),
        ("clFoo(cl_uint a)", "clFoo: a result type or a name is missing"),
        ("cl_int clFoo", ": expected `(` at the end"),
        ("cl_int clFoo(cl_unit a)", "cl_unit: unknown type `cl_unit`"),
        ("cl_int clFoo(cl_uint a cl_uint b)", "cl_uint: expected `,` or `)`, found `cl_uint`"),
        ("cl_int clFoo(cl_uint a, ...)", ".: expected a parameter, found `.`"),
        ("cl_int clFoo(cl_uint a) é", "é: expected nothing more, found `é`"),
        ("cl_int clFoo(cl_uint)", "cl_uint: the parameter has no name"),
        ("cl_int clFoo(void a)", "void a: a parameter cannot be `void`"),
        ("cl_int clFoo(int a, long a)", "long a: two parameters have the same name"),
        ("cl_int clFoo(int a[2][2])", "int a[2][2]: a parameter has at most one dimension"),
        ("cl_int clFoo(int *****a)", "int *****a: more than 4 levels of pointers"),
        ("cl_int clFoo(cl_image_format f)", "cl_image_format f: a struct cannot be passed by value"),
        ("cl_int clFoo(void (*f)(int))", "f: clt cannot record a callback that takes (int)"),
        ("cl_int clFoo(int (*f)(void *))", "int: a callback cannot return a value"),
        ("cl_int clFlush(cl_command_queue q)", "clFlush: `clFlush` is already declared"),
    ] {
        assert_eq!(suite().function(prototype).mistakes(), [expected]);
    }
}

#[test]
fn other_mistakes_are_marked() {
    let query = |parts, function| suite().query(parts, function);
    for (suite, expected) in [
        (suite().constant("CL_TRUE", "2"), "CL_TRUE: `CL_TRUE` is already 1"),
        (suite().constant("A-B", "2"), "-: expected nothing more, found `-`"),
        (suite().constant("A", "010"), "010: C would read this number as octal"),
        (suite().constant("A", "0xZ"), "0xZ: `0xZ` is not an integer"),
        (suite().constant("A", "2 << 63"), "2 << 63: the value does not fit in 64 bits"),
        (suite().constant("A", "1 | A"), "A: unknown constant `A`"),
        (suite().ty("cl_bool", "cl_ulong"), "cl_bool: `cl_bool` is already a different type"),
        (suite().ty("t", "int[3]"), "3: a type cannot be an array"),
        (suite().ty("t", "int x"), "x: unexpected `x`"),
        (suite().ty("t", "struct {}"), "t: the struct has no fields"),
        (suite().ty("t", "struct { int a }"), "}: expected `;`, found `}`"),
        (suite().ty("t", "struct { int a; char a; }"), "char a: two fields have the same name"),
        (suite().ty("t", "struct { int a[0]; }"), "0: not the length of an array"),
        (suite().ty("t", "struct { int a[999][999]; }"), "int a[999][999]: the struct is larger than 1048576 bytes"),
        (suite().handle("h", "clDrop"), "clDrop: unknown function `clDrop`"),
        (suite().handle("h", "clFlush"), "clFlush: `clFlush` cannot release a `h`"),
        (suite().handle("h", "clDrop").function("int clDrop(h)"), "h: the parameter has no name"),
        (query(["Q", "1", "devise", "int"], None), "devise: unknown object `devise`"),
        (query(["Q", "-1", "device", "int"], None), "-1: a query's value must fit in a `cl_uint`"),
        (query(["Q", "1", "device", "char *"], None), "char *: a query answers with text, not with a pointer to it"),
        (
            query(["Q", "1", "cl_fence", "int"], None).handle("cl_fence", ""),
            "cl_fence: no function answers queries about `cl_fence`",
        ),
        (query(["Q", "1", "queue", "int"], Some("clFlush")), "clFlush: `clFlush` does not answer queries"),
        (
            query(["Q", "1", "queue", "int"], Some("clGetImageInfo")),
            "queue: `clGetImageInfo` does not ask about `queue`",
        ),
        (
            query(["Q", "0x102B", "device", "int"], None),
            "0x102B: this is the value of `CL_DEVICE_NAME`, whose type is `char[]`",
        ),
    ] {
        assert_eq!(suite.mistakes(), [expected]);
    }
}

#[test]
fn one_pass_reports_every_entry() {
    assert_eq!(suite().function("int").constant("A", "?").ty("t", "nothing").mistakes().len(), 3);
}

#[test]
fn limits_are_enforced() {
    let many = (0..1001).fold(suite(), |suite, n| suite.constant(&format!("C{n}"), "1"));
    assert_eq!(many.mistakes(), ["C1000: more than 1000 entries in one table of `[api]`"]);
    assert!(suite().function(&"(".repeat(20_000)).mistakes()[0].ends_with("longer than 16384 bytes"));
    let parameters: Vec<_> = (0..33).map(|n| format!("int p{n}")).collect();
    let wide = suite().function(&format!("int f({})", parameters.join(", ")));
    assert_eq!(wide.mistakes(), ["int p32: more than 32 parameters"]);
}

#[test]
fn damaged_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let others = ["struct { union { int a; char b[2][3]; }; void *c; }", "(1 << 4) | -0x10", "size_t[3]"];
    let mut damage = |text: &str| {
        let mut letters: Vec<char> = text.chars().collect();
        let at = random.usize(..letters.len());
        let end = letters.len().min(at + random.usize(..12));
        letters.splice(at..end, random.choice("()[]{}*,;/|<-0é ".chars().collect::<Vec<_>>()));
        String::from_iter(letters)
    };
    let mut suite = suite();
    for (n, text) in VENDOR_FUNCTIONS.lines().chain(others).cycle().take(300).enumerate() {
        let (name, other) = (format!("N{n}"), damage(others[n % others.len()]));
        suite = suite.function(&damage(text)).ty(&name, &other).constant(&name, &other);
        suite = suite.query([&format!("Q{n}"), "7", "device", &other], None);
    }
    assert!(suite.mistakes().len() > 600);
}
