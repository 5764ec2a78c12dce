//! The statements of one test, in nested blocks, and the names in them.

use std::collections::{BTreeMap, HashMap, HashSet};

use clt_api::Api;
use serde::{Deserialize, Serialize};

use super::text::{INDENT, comment, identifiers};
use super::{runtime, types};

/// Ends each name of file scope, and is replaced by what tells the tests of a file apart. No literal or comment has it.
pub(crate) const OWN: &str = "\u{1}";

/// C's keywords, and the names of the C library that statements use or that may be macros.
const RESERVED: &str = "alarm alignas alignof argc argv asm auto bool break case char const constexpr continue default \
    do double else enum errno extern false float for goto i i386 if inline int isnan j k linux long main major memcpy \
    minor nullptr register restrict return short signed sizeof static stderr stdin stdout strcmp strlen strstr struct \
    switch test true typedef typeof union unix unsigned void volatile while";

/// One case as C.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Test {
    pub(crate) statements: String,
    /// What stands before the function.
    pub(crate) declarations: Vec<String>,
    /// Data that would be in the reader's way, for the end of the file.
    pub(crate) tables: Vec<String>,
    /// Those that the header may lack, with their values.
    pub(crate) constants: BTreeMap<String, String>,
    /// The variables to set before the driver loads.
    pub(crate) env: Vec<(String, String)>,
    /// Why it can only be skipped, if the device that it was written for lacks something.
    pub skip: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// Runs exactly once.
    Plain,
    /// Only the driver's answers tell how often it runs.
    Conditional,
    /// Is left at the first call that fails.
    Attempt,
    /// Becomes a function, which runs beside others.
    Thread,
}

pub struct Open {
    kind: Block,
    id: usize,
    lines: Vec<String>,
    names: Vec<String>,
    /// The type of each name that is a plain variable.
    types: HashMap<String, String>,
}

impl Open {
    fn new(kind: Block, id: usize) -> Self {
        Self { kind, id, lines: Vec::new(), names: Vec::new(), types: HashMap::new() }
    }
}

pub struct Body {
    blocks: Vec<Open>,
    opened: usize,
    test: Test,
    file_names: Vec<String>,
    /// The name of each table, by its contents.
    tables: HashMap<String, String>,
    size: usize,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            blocks: vec![Open::new(Block::Plain, 0)],
            opened: 0,
            test: Test::default(),
            file_names: Vec::new(),
            tables: HashMap::new(),
            size: 0,
        }
    }
}

impl Body {
    fn innermost(&mut self) -> &mut Open {
        self.blocks.last_mut().expect("the function's own block stays open")
    }

    pub fn line(&mut self, code: impl Into<String>) {
        let code = code.into();
        self.size += code.len();
        self.innermost().lines.push(code);
    }

    /// Starts a paragraph.
    pub fn heading(&mut self, text: &str) {
        let lines = &mut self.innermost().lines;
        lines.pop_if(|last| is_heading(last));
        lines.push(format!("\n{}", comment(text)));
    }

    pub fn remark(&mut self, text: &str) {
        self.line(comment(text));
    }

    /// About how many bytes the test has so far.
    pub fn size(&self) -> usize {
        self.size
    }

    fn unused_name(&self, hint: &str) -> String {
        let words = hint.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
        stem.truncate(40);
        // Headers have macros and types of these forms.
        let is_systems = ["cl_", "sa_", "si_", "st_", "sigev_"].iter().any(|prefix| stem.starts_with(prefix));
        if is_systems || !stem.starts_with(|first: char| first.is_ascii_lowercase()) {
            stem.insert_str(0, "the_");
        }
        if stem.ends_with('_') || stem.ends_with("_t") {
            stem.push('1');
        }
        let is_free = |name: &String| {
            let mut taken = self.blocks.iter().flat_map(|block| &block.names).chain(&self.file_names);
            !taken.any(|taken| taken == name)
                && !RESERVED.split(' ').any(|word| word == name)
                && !runtime::defines(name)
        };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(is_free).expect("numbers never run out")
    }

    /// A name that is taken until the end of this block.
    pub fn name(&mut self, hint: &str) -> String {
        let name = self.unused_name(hint);
        self.innermost().names.push(name.clone());
        name
    }

    /// Declares one, and gives its name.
    pub fn variable(&mut self, ty: &str, hint: &str, value: &str) -> String {
        let name = self.name(hint);
        self.line(format!("{} = {value};", types::declaration(ty, &name)));
        self.innermost().types.insert(name.clone(), ty.to_owned());
        name
    }

    pub fn file_name(&mut self, hint: &str) -> String {
        let name = self.unused_name(hint);
        self.file_names.push(name.clone());
        name + OWN
    }

    pub fn declare_in_file(&mut self, code: String) {
        self.size += code.len();
        self.test.declarations.push(code);
    }

    /// Counts data that is past the limit on size, and gives a name in its place.
    pub(crate) fn overflow(&mut self, size: usize) -> String {
        self.size += size;
        "NULL".to_owned()
    }

    /// Makes a thread's function of a closed block, and hands it the variables that it uses. `None` if it cannot.
    pub fn thread_function(&mut self, hint: &str, statements: &str) -> Option<String> {
        let used: HashSet<&str> = identifiers(statements).collect();
        let outer = self.blocks.iter().flat_map(|block| block.names.iter().map(|name| (name, block.types.get(name))));
        let captured = outer.filter(|(name, _)| used.contains(name.as_str()));
        let captured: Vec<(String, String)> =
            captured.map(|(name, ty)| Some((name.clone(), types::declaration(ty?, name)))).collect::<Option<_>>()?;
        let (function, shared) = (self.file_name(hint), self.file_name(&format!("for_{hint}")));
        let mut start = String::new();
        for (name, declaration) in &captured {
            self.line(format!("{shared}.{name} = {name};"));
            start += &format!("{declaration} = {shared}.{name};\n");
        }
        if !captured.is_empty() {
            let fields: String = captured.iter().map(|(_, declaration)| format!("{INDENT}{declaration};\n")).collect();
            self.declare_in_file(format!("static struct {{\n{fields}}} {shared};"));
        }
        let code = indented(&format!("{start}{statements}"));
        self.declare_in_file(format!("static void {function}(void) {{\n{code}}}"));
        Some(function)
    }

    /// A constant array, defined at the end of the file.
    pub(crate) fn table(&mut self, ty: &str, hint: &str, length: usize, initializer: &str) -> String {
        let key = format!("{ty}{initializer}");
        if let Some(name) = self.tables.get(&key) {
            return name.clone();
        }
        let name = self.file_name(hint);
        self.size += initializer.len();
        self.test.declarations.push(format!("static const {ty} {name}[{length}];"));
        self.test.tables.push(format!("static const {ty} {name}[{length}] ={initializer};"));
        self.tables.insert(key, name.clone());
        name
    }

    pub fn open(&mut self, kind: Block) {
        self.opened += 1;
        self.blocks.push(Open::new(kind, self.opened));
    }

    /// The block's statements, for [`Self::nest`] or [`Self::line`].
    pub fn close(&mut self) -> String {
        let Open { mut lines, names, .. } = self.blocks.pop().expect("a block is open");
        lines.pop_if(|last| is_heading(last));
        let mut code = lines.join("\n");
        let mut uses: HashMap<&str, usize> = names.iter().map(|name| (name.as_str(), 0)).collect();
        for name in identifiers(&code) {
            uses.entry(name).and_modify(|count| *count += 1);
        }
        for (assigned, _) in code.lines().filter_map(|line| line.trim_start().split_once(" = ")) {
            uses.entry(assigned).and_modify(|count| *count -= 1);
        }
        let unused: String =
            names.iter().filter(|name| uses[name.as_str()] == 1).map(|name| format!("\n(void){name};")).collect();
        code += &unused;
        code.trim_start_matches('\n').to_owned()
    }

    /// Adds `before { statements } after`.
    pub fn nest(&mut self, before: &str, statements: &str, after: &str) {
        let code = format!("{before} {{\n{}}} {after}", indented(statements));
        self.innermost().lines.push(code.trim().to_owned());
    }

    /// Puts a loop in the place of the last nested block, whose statements have come out once more.
    pub fn fold(&mut self, header: &str, statements: &str) {
        self.innermost().lines.pop();
        self.size = self.size.saturating_sub(statements.len());
        self.nest(header, statements, "");
    }

    /// Stands for the innermost block.
    pub fn block_id(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.id)
    }

    pub fn is_open(&self, id: usize) -> bool {
        self.blocks.iter().any(|block| block.id == id)
    }

    /// Whether whatever comes later can rely on the next statement having run.
    pub fn is_certain(&self) -> bool {
        self.blocks.iter().all(|block| block.kind == Block::Plain)
    }

    pub fn is_inside(&self, kind: Block) -> bool {
        self.blocks.iter().any(|block| block.kind == kind)
    }

    /// Until [`Self::come_back`], statements go before any block that may not run to its end, and before any that is still empty.
    pub fn step_out(&mut self) -> Vec<Open> {
        let conditional = self.blocks.iter().position(|block| block.kind != Block::Plain);
        let outside = &self.blocks[..conditional.unwrap_or(self.blocks.len())];
        let kept = outside.iter().rposition(|block| block.lines.iter().any(|line| !is_heading(line)));
        self.blocks.split_off(kept.unwrap_or(0) + 1)
    }

    pub fn come_back(&mut self, blocks: Vec<Open>) {
        self.blocks.extend(blocks);
    }

    /// Makes these the first statements.
    pub fn prepend(&mut self, lines: Vec<String>) {
        self.blocks[0].lines.splice(..0, lines);
    }

    pub fn finish(mut self, api: &Api) -> Test {
        let statements = self.close();
        let code = self.test.declarations.iter().chain([&statements]);
        let beyond = code.flat_map(|code| identifiers(code)).filter(|name| !types::header_has_constant(name));
        let constants =
            beyond.filter_map(|name| Some((name.to_owned(), types::integer(api.constant(name)?)))).collect();
        Test { statements: indented(&statements), constants, ..self.test }
    }
}

fn is_heading(line: &str) -> bool {
    line.starts_with("\n/*")
}

fn indented(code: &str) -> String {
    code.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{INDENT}{line}\n") }).collect()
}
