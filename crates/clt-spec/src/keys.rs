//! Every key of every file. Decoding, spelling hints and the JSON Schema all read this table.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::{ContextSharing, Via};

/// A kind of map with fixed keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    File,
    Case,
    Step,
    Suite,
    Api,
    Query,
    KnownFile,
    KnownEntry,
}

/// What a key's value looks like.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Text that says something.
    Text,
    /// Text, which may be `""`.
    AnyText,
    Word(&'static [&'static str]),
    /// A single value that is parsed.
    Expression,
    /// An expression, or a list of them to any depth.
    Data,
    /// Data, or a map from labels to data.
    Axis,
    /// One of these, or a list.
    Several(&'static Shape),
    List(&'static Shape),
    /// A map whose keys the user chooses.
    Named(&'static Shape),
    Map(Table),
}

/// How a case's value combines with the file's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    Replace,
    ByName,
    Add,
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    pub merge: Merge,
    pub required: bool,
    pub may_be_empty_list: bool,
}

const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    let merge = if matches!(shape, Shape::Named(_)) { Merge::ByName } else { Merge::Replace };
    Key { name, shape, about, merge, required: false, may_be_empty_list: false }
}

impl Key {
    /// Whether `${name}` may stand in place of one of its fixed words.
    pub fn may_be_pasted(&self) -> bool {
        matches!(self.name, "via" | "threads" | "leave_running")
    }

    const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    const fn adding_up(self) -> Self {
        Self { merge: Merge::Add, ..self }
    }

    const fn or_empty(self) -> Self {
        Self { may_be_empty_list: true, ..self }
    }
}

/// A case has at most one of these.
pub const PROGRAM_KEYS: [&str; 4] = ["source", "source_file", "il", "il_file"];
/// These mean something only with a program.
pub const BUILD_KEYS: [&str; 2] = ["options", "via"];
/// A step has at most one of these.
pub const ACTION_KEYS: [&str; 7] = ["run", "call", "for", "while", "do", "reference", "atomic"];
/// These mean something only with `run`.
pub const LAUNCH_KEYS: [&str; 5] = ["global", "local", "offset", "program", "queue"];
/// Keys of a step that mean something only beside one of some others.
pub const COMPANIONS: [(&[&str], &[&str]); 6] = [
    (&LAUNCH_KEYS, &["run"]),
    (&["threads"], &["for"]),
    (&["carry"], &["for", "while"]),
    (&["for", "while"], &["steps"]),
    (&["callback"], &["call"]),
    (&["forbidden"], &["tally"]),
];
pub const MEMORY_KEYS: [&str; 4] = ["buffers", "images", "svm", "host"];

const TEXTS: Shape = Shape::Several(&Shape::Text);
const CONDITIONS: Shape = Shape::Several(&Shape::Expression);
const NAMED_DATA: Shape = Shape::Named(&Shape::Data);
const NAMED_EXPRESSIONS: Shape = Shape::Named(&Shape::Expression);
const FLAG: Shape = Shape::Word(&["true", "false"]);
const STEPS: Shape = Shape::List(&Shape::Map(Table::Step));

const VERSION: &[Key] = &[key("clt", Shape::Word(&["1"]), "The version of the language. Absent, it is 1.")];

const CASES: &[Key] = &[key(
    "cases",
    Shape::List(&Shape::Map(Table::Case)),
    "The file's cases. The other top-level keys are then their defaults.",
)];

const IMPORTS: &[Key] = &[
    key(
        "import",
        TEXTS,
        "Libraries, relative to this file. Their keys are defaults beneath its own; a later one wins.",
    ),
    key("library", FLAG, "Whether this file holds no case, but keys for other files to `import`."),
];

const NAME: Key = key("name", Shape::Text, "The case's part of its id. Under `cases` it is required, and unique.");

/// The keys for which a suite gives defaults.
pub const SUITE_DEFAULTS: &[Key] = &[
    key("tags", TEXTS, "Words to select cases by. A case tagged `slow` runs only with `--tag slow` or `--all`.")
        .adding_up()
        .or_empty(),
    key("requires", CONDITIONS, "Conditions, tried in order. If one is false the case is skipped.").adding_up(),
    key("timeout", Shape::Text, "How long a case may take, such as `500ms`, `30s` or `2m`. The default is 60s."),
];

const CASE: &[Key] = &[
    key("description", Shape::Text, "The rule that is tested."),
    key(
        "rule",
        TEXTS,
        "Where the specification says so: anchors of its HTML text, such as `clFinish`, or `c:vector-data-load-and-store-functions` for OpenCL C.",
    ),
    key("seed", Shape::Text, "Takes the place of the case's id in random data, so that cases can share their inputs."),
    key("env", Shape::Named(&Shape::AnyText), "Environment variables, set before the driver loads."),
    key(
        "leave_running",
        FLAG,
        "Whether the case's worker ends without waiting for its commands or releasing anything.",
    ),
    key(
        "matrix",
        Shape::Named(&Shape::Axis),
        "One case for each combination. `T: [int, float]` and `N: 0..4` are axes; `F, ULPS: [[sin, 4], [exp, 3]]` ties \
         names together; `N: {small: 1, large: 99}` labels the rows in ids. `${T}` pastes a value, and in an expression so does a bare `T`.",
    ),
    key(
        "where",
        CONDITIONS,
        "Keeps only the combinations of the matrix for which this holds. It may not query the device.",
    ),
    key(
        "types",
        NAMED_EXPRESSIONS,
        "Structs by name, such as `struct { char a; int b[3]; }` or `packed struct { ... }`.",
    ),
    key("let", NAMED_DATA, "Constants by name, in order: values, or arrays such as `int[3] = 1, 2, 3`."),
    key("texts", Shape::Named(&Shape::AnyText), "Texts by name, such as more sources and headers."),
    key("functions", NAMED_DATA, "Expressions by `name(parameters)`, such as `square(x): x * x`."),
    key("procedures", Shape::Named(&STEPS), "Lists of steps by `name(parameters)`, for `do`."),
    key("reference_file", Shape::Text, "The Python or C file whose functions `reference` calls, relative to this one."),
    key("source", Shape::Text, "The program's source. `${expression}` inserts a value, and `$${` is a literal `${`."),
    key("source_file", TEXTS, "The file that holds the program's source, relative to this one, or a list of them."),
    key("il", Shape::Text, "The program as SPIR-V assembly."),
    key(
        "il_file",
        Shape::Text,
        "The file that holds the program as SPIR-V, or as assembly if it ends in `.spvasm`, relative to this one.",
    ),
    key("options", Shape::AnyText, "Build options, passed unchanged."),
    key(
        "via",
        Shape::Word(&Via::WORDS),
        "How the program is made: from source, from its reloaded binary, or from SPIR-V.",
    ),
    key("buffers", NAMED_EXPRESSIONS, "Buffers by name, such as `float[1024] = random(-1, 1) with CL_MEM_READ_ONLY`."),
    key("images", NAMED_EXPRESSIONS, "Images by name, such as `uchar4[4][8] = i with CL_RGBA, CL_UNORM_INT8`."),
    key("svm", NAMED_EXPRESSIONS, "Shared virtual memory by name, declared as buffers are."),
    key("host", NAMED_EXPRESSIONS, "Host arrays by name, for calls that take pointers."),
    key("setup", STEPS, "Steps that run before the others.").or_empty(),
    key("steps", STEPS, "The case's steps. Without them, the case holds one step's keys itself."),
];

/// The keys of a step that a case without `steps` may hold itself.
pub const STEP: &[Key] = &[
    key("when", Shape::Expression, "The step is left out unless this holds."),
    key("save", Shape::Named(&Shape::AnyText), "Texts by file name, written into the case's scratch folder."),
    key("write", NAMED_DATA, "Data to put into memory, by name or slice."),
    key("run", Shape::Expression, "`kernel(arguments)`: sets the arguments, launches the kernel and waits for it."),
    key("global", Shape::Data, "The launch's global size: one to three numbers. The default is 1."),
    key("local", Shape::Data, "The launch's work-group size: one to three numbers. By default the driver chooses."),
    key("offset", Shape::Data, "The launch's global offset: one to three numbers."),
    key("program", Shape::Expression, "The program in which `run` finds its kernel."),
    key("queue", Shape::Expression, "The queue on which `run` launches."),
    key(
        "call",
        Shape::Expression,
        "`[name =] clFunction(arguments)`: one OpenCL call. What is left out gets its obvious value.",
    ),
    key("callback", STEPS, "Steps that run inside the callback that `call` passes, each time it is called."),
    key("do", Shape::Expression, "`procedure(arguments)`: runs the steps of one of the `procedures`."),
    key("reference", Shape::Expression, "`function(arguments)`: calls a function of the `reference_file`."),
    key(
        "atomic",
        Shape::Expression,
        "`[name =] fetch_add(counter[0], 1)`: an atomic operation of the host, on fine-grained SVM.",
    ),
    key("error", CONDITIONS, "The expected status, a list of acceptable ones, or `any`. The default is `CL_SUCCESS`."),
    key("wait", Shape::Expression, "Polls until this condition holds."),
    key(
        "expect",
        NAMED_DATA,
        "The data that memory must hold, by name, element or slice. It may end in `within 4 ulp`, `within 1e-6 l2`, `outliers 3` or `unordered`.",
    ),
    key("stdout", Shape::AnyText, "Exactly what the kernels print during this step."),
    key("check", CONDITIONS, "Conditions that must hold."),
    key("tally", NAMED_EXPRESSIONS, "Values by name. The report shows how often each combination of them occurred."),
    key("forbidden", CONDITIONS, "Conditions on the names of `tally`. The case fails if one ever holds."),
];

const LISTED_STEP: &[Key] = &[
    key("requires", CONDITIONS, "Conditions, tried in order. If one is false the case is skipped from here."),
    key("for", Shape::Expression, "`n in 0..4` or `each in kernels`: repeats the nested `steps`."),
    key("while", Shape::Expression, "Repeats the nested `steps` as long as this holds, tested before each turn."),
    key("steps", STEPS, "The steps that `for` or `while` repeats. Alone, a group of steps."),
    key("carry", TEXTS, "Outer names that keep what each turn of `for` or `while` binds."),
    key("threads", FLAG, "Whether the turns of `for` run at once, a host thread each."),
    key("let", NAMED_DATA, "Values by name, for what follows."),
];

const SUITE: &[Key] = &[
    key("name", Shape::Text, "The first part of the suite's ids. The default is the name of its folder."),
    key("description", Shape::Text, "What the suite tests."),
    key("ignore", TEXTS, "Files and folders that hold no specs, relative to this file. `*` is the only wildcard.")
        .or_empty(),
    key("on_request", TEXTS, "Tags whose cases run only when `--tag` or their exact id asks for them.").or_empty(),
    key(
        "share_context",
        Shape::Word(&ContextSharing::WORDS),
        "Where cases with `call` steps share a context, unless they could tell.",
    ),
    key("renamed", Shape::Text, "A JSON file, relative to this one, that maps former ids of cases to today's."),
    key("api", Shape::Map(Table::Api), "Additions to the OpenCL API."),
];

const API: &[Key] = &[
    key("constants", NAMED_EXPRESSIONS, "Constants by name."),
    key("types", NAMED_EXPRESSIONS, "C types by name: another type, or `struct { ... }`."),
    key("handles", Shape::Named(&Shape::AnyText), "Handle types, each with the function that releases it, or `\"\"`."),
    key("queries", Shape::Named(&Shape::Map(Table::Query)), "Queries by the name of their constant."),
    key("functions", TEXTS, "C prototypes."),
];

const QUERY: &[Key] = &[
    key("value", Shape::Expression, "The constant's value.").required(),
    key("object", Shape::Text, "What is asked, such as `device` or `kernel`.").required(),
    key("type", Shape::Text, "The C type of the answer.").required(),
    key("function", Shape::Text, "The function that answers, if it is not the object's usual one."),
];

const KNOWN_FILE: &[Key] = &[
    key("driver", Shape::Expression, "The condition on `platform` and `device` under which this file applies."),
    key("known", Shape::List(&Shape::Map(Table::KnownEntry)), "The known results.").or_empty(),
];

const KNOWN_ENTRY: &[Key] = &[
    key("cases", TEXTS, "Ids of cases. `*` is the only wildcard.").required(),
    key(
        "status",
        Shape::Several(&Shape::Word(&["fail", "crash", "timeout", "flaky", "skip", "pass"])),
        "Their result, or a list of the results that they may have. With `skip` alone they are not run.",
    )
    .required(),
    key("reason", Shape::Text, "What is wrong with the driver.").required(),
    key("symptom", TEXTS, "How they fail, as `clt known update` writes it. Any other way fails the run."),
];

impl Table {
    pub(crate) fn keys(self) -> impl Iterator<Item = &'static Key> {
        let groups: &[&[Key]] = match self {
            Self::File => &[VERSION, IMPORTS, &[NAME], SUITE_DEFAULTS, CASE, STEP, CASES],
            Self::Case => const { &[&[NAME.required()], SUITE_DEFAULTS, CASE, STEP] },
            Self::Step => &[STEP, LISTED_STEP],
            Self::Suite => &[VERSION, SUITE, SUITE_DEFAULTS],
            Self::Api => &[API],
            Self::Query => &[QUERY],
            Self::KnownFile => &[VERSION, KNOWN_FILE],
            Self::KnownEntry => &[KNOWN_ENTRY],
        };
        groups.iter().copied().flatten()
    }

    pub(crate) fn key(self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }

    /// What has these keys, for a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::File => "a spec",
            Self::Case => "a case",
            Self::Step => "a step",
            Self::Suite => "a suite",
            Self::Api => "`api`",
            Self::Query => "a query",
            Self::KnownFile => "a file of known results",
            Self::KnownEntry => "a known result",
        }
    }
}

pub fn is_step_key(name: &str) -> bool {
    STEP.iter().any(|key| key.name == name)
}

/// The keys of the first release. The list never grows: a stored spec may have any later key as a name.
const RESERVED: &str = "clt cases name tags requires timeout description matrix where types let texts source \
    source_file il_file options via buffers images svm host setup steps when write run global local offset program \
    queue call error wait expect stdout check for threads";

/// Whether it is a key that cannot be a name.
pub fn is_spec_key(name: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| RESERVED.split(' ').collect());
    WORDS.contains(name)
}
