//! A `[test]` section as a case.

use std::collections::BTreeMap;
use std::sync::Arc;

use clt_spec::{Action, Binding, Case, Memory, MemoryKind, Step};
use clt_syntax::ast::{Declaration, Expr, ExprKind, Ident, Invocation};
use clt_syntax::{Diagnostic, Span};
use clt_value::Type;

use crate::argument::{Argument, Contents, Form};
use crate::expectation::{differs, expected};
use crate::expression::{At, positional};
use crate::program::{LOADED, takes_buffer};
use crate::sections::{Pair, Section};
use crate::words::Words;
use crate::{Result, limits};

const LAUNCH_KEYS: [&str; 6] =
    ["kernel_name", "expect_test_fail", "dimensions", "global_size", "local_size", "global_offset"];
const KEYS: [&str; 3] = ["name", "arg_in", "arg_out"];

type Sizes = ([usize; 3], Option<Span>);

/// The keys that `[config]` and `[test]` share.
#[derive(Clone)]
pub struct Launch {
    pub kernel: Option<Ident>,
    must_differ: bool,
    dimensions: usize,
    global: Sizes,
    local: Option<Sizes>,
    offset: Option<Sizes>,
}

impl Default for Launch {
    fn default() -> Self {
        let ones = ([1; 3], None);
        Self { kernel: None, must_differ: false, dimensions: 1, global: ones, local: Some(ones), offset: None }
    }
}

impl Launch {
    /// `others` are the rest of the section's keys.
    pub fn set(&mut self, pair: &Pair, others: &[&str]) -> Result<()> {
        let at = At(pair.value.whole());
        let sizes = |words: &mut Words| -> Result<Sizes> {
            let mut size =
                || words.count().map_err(|mistake| mistake.help("give three sizes, with 0 for those unused"));
            Ok(([size()?, size()?, size()?], Some(at.0)))
        };
        let optional = |words: &mut Words| (!words.accept("null")).then(|| sizes(words)).transpose();
        Words::all(&pair.value, |words| {
            match pair.key {
                "kernel_name" => {
                    let name = |word| clt_syntax::parse::is_name(word).then(|| at.ident(word));
                    self.kernel = Some(words.take("a kernel's name", name)?);
                }
                "expect_test_fail" => self.must_differ = words.boolean()?,
                "dimensions" => {
                    self.dimensions =
                        words.take("1, 2 or 3", |word| word.parse().ok().filter(|n| (1..=3).contains(n)))?;
                }
                "global_size" => self.global = sizes(words)?,
                "local_size" => self.local = optional(words)?,
                "global_offset" => self.offset = optional(words)?,
                key => {
                    let keys = [others, &LAUNCH_KEYS].concat();
                    return Err(Diagnostic::error(pair.key_span, format!("this section has no key `{key}`"))
                        .note(format!("its keys are {}", keys.join(", ")))
                        .suggest(key, keys));
                }
            }
            Ok(())
        })
    }

    fn sizes(&self, (sizes, span): Sizes, header: Span) -> Expr {
        let at = At(span.unwrap_or(header));
        match sizes[..self.dimensions] {
            [size] => at.count(size),
            ref sizes => at.list(sizes.iter().map(|&size| at.count(size))),
        }
    }

    /// A test is skipped on a device whose work-groups are too small for it.
    fn requirements(&self) -> Result<Vec<Expr>> {
        let Some((sizes, Some(span))) = self.local else { return Ok(Vec::new()) };
        let used = sizes.into_iter().take(self.dimensions);
        let items = used.clone().fold(1, |items: usize, size| items.saturating_mul(size.max(1)));
        let axes = used.enumerate().map(|(axis, size)| (format!("max_work_item_sizes[{axis}]"), size));
        let limits = [("max_work_group_size".to_owned(), items)].into_iter().chain(axes).filter(|(_, size)| *size > 1);
        limits.map(|(limit, size)| At(span).parse(&format!("device.{limit} >= {size}"))).collect()
    }
}

/// An argument's `arg_in` and `arg_out`.
type Sides = [Option<Argument>; 2];

/// Makes the cases of one file, in order.
pub struct Tests<'a> {
    building: &'a Case,
    defaults: &'a Launch,
    source: &'a str,
    /// The tests that name no kernel share one, which keeps the arguments that a test leaves out.
    kept: BTreeMap<usize, Sides>,
    inherited: usize,
}

impl<'a> Tests<'a> {
    /// `building` is the case that only builds the program.
    pub fn new(building: &'a Case, defaults: &'a Launch, source: &'a str) -> Self {
        Self { building, defaults, source, kept: BTreeMap::new(), inherited: 0 }
    }

    pub fn case(&mut self, section: &Section) -> std::result::Result<Case, Vec<Diagnostic>> {
        let (mut launch, mut arguments) = (self.defaults.clone(), BTreeMap::new());
        let read = |pair: &Pair| match pair.key {
            "name" => Ok(()),
            "arg_in" | "arg_out" => add(&mut arguments, pair),
            _ => launch.set(pair, &KEYS),
        };
        let mistakes: Vec<_> = section.pairs.iter().map(read).filter_map(Result::err).collect();
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        let is_shared = !section.pairs.iter().any(|pair| pair.key == "kernel_name");
        self.lower(&launch, arguments, is_shared, section.header).map_err(|mistake| vec![mistake])
    }

    fn lower(&mut self, launch: &Launch, own: BTreeMap<usize, Sides>, is_shared: bool, header: Span) -> Result<Case> {
        let kernel = launch.kernel.as_ref().ok_or_else(|| {
            Diagnostic::error(header, "this test has no kernel").help("add `kernel_name`, here or to `[config]`")
        })?;
        if is_shared {
            self.kept.extend(own.clone());
            self.inherited += self.kept.len() - own.len();
            if self.inherited > limits::INHERITED_ARGUMENTS {
                let title = format!("the tests leave out more than {} arguments", limits::INHERITED_ARGUMENTS);
                return Err(Diagnostic::error(header, title).help("give each test its own, or split the file"));
            }
        }
        let mut case = Case { span: header, ..self.building.clone() };
        case.requires.extend(launch.requirements()?);
        let mut step = Step { span: kernel.span, ..Step::default() };
        let mut values = Vec::new();
        for (due, (&index, sides)) in if is_shared { &self.kept } else { &own }.iter().enumerate() {
            if index != due {
                return Err(Diagnostic::error(header, format!("this test has no argument {due}"))
                    .help(format!("add `arg_in: {due} ...` or `arg_out: {due} ...`")));
            }
            let first = sides.iter().flatten().next().expect("an entry is made for a side");
            let at = At(first.head);
            values.push(match &first.form {
                Form::Value(value) => value.clone(),
                Form::Local(element) => local(at, element, 1),
                Form::Null(..) if takes_buffer(self.source, &kernel.name, index) => at.name("NULL"),
                // piglit allocates a pointer's size, whatever is declared, and files rely on either.
                Form::Null(element, count) => {
                    local(at, element, size_of::<usize>().div_ceil(element.size()).max(*count))
                }
                Form::Memory(contents) => {
                    let name = format!("arg{index}");
                    let declaration = contents.declaration(sides[0].is_some().then(|| contents.data.clone()));
                    case.memory.push(Memory { kind: contents.kind, name: at.ident(&name), declaration });
                    if let Some(Argument { head, form: Form::Memory(output), .. }) = &sides[1]
                        && own.contains_key(&index)
                    {
                        let is_retyped = output.element != contents.element;
                        judge(&mut step, output, index, At(*head), is_retyped, launch.must_differ)?;
                    }
                    at.name(&name)
                }
            });
        }
        // A program from a binary is built by a step of its own.
        let is_binary = case.program.is_none();
        case.steps.truncate(usize::from(is_binary));
        let function = At(kernel.span).name(&kernel.name);
        step.action = Some(Action::Run(Box::new(clt_spec::Launch {
            kernel: Invocation { binding: None, function, arguments: positional(values), span: kernel.span },
            global: Some(launch.sizes(launch.global, header)),
            local: launch.local.map(|sizes| launch.sizes(sizes, header)),
            offset: launch.offset.map(|sizes| launch.sizes(sizes, header)),
            program: is_binary.then(|| At(header).name(LOADED)),
            queue: None,
        })));
        case.steps.push(step);
        Ok(case)
    }
}

fn add(arguments: &mut BTreeMap<usize, Sides>, pair: &Pair) -> Result<()> {
    let is_output = pair.key == "arg_out";
    let argument = Argument::read(pair, is_output)?;
    let (index, head) = (argument.index, argument.head);
    let sides = arguments.entry(index).or_default();
    if let Some(first) = sides[usize::from(is_output)].replace(argument) {
        let mistake = Diagnostic::error(head, format!("argument {index} is given twice"));
        return Err(mistake.also(first.head, "first here").help("number the arguments from 0, each once"));
    }
    let buffer_size = |argument: &Argument| match argument.form {
        Form::Memory(Contents { kind: MemoryKind::Buffer, size, .. }) => Some(size),
        _ => None,
    };
    match sides {
        [Some(input), Some(output)] if buffer_size(input).is_none() || buffer_size(input) != buffer_size(output) => {
            Err(Diagnostic::error(output.head, "this output does not fit its input")
                .also(input.head, "the input")
                .help("an argument that is both must be a buffer, with as many bytes in both"))
        }
        _ => Ok(()),
    }
}

fn array_type(at: At, element: &Type, count: usize) -> Expr {
    at.expr(ExprKind::Index(Arc::new(at.ty(element)), Arc::new(at.count(count))))
}

fn local(at: At, element: &Type, count: usize) -> Expr {
    at.call("local", [array_type(at, element, count)])
}

fn judge(step: &mut Step, output: &Contents, index: usize, at: At, is_retyped: bool, must_differ: bool) -> Result<()> {
    let mut name = format!("arg{index}");
    if is_retyped {
        let view = at.call("view", [at.name(&name), array_type(at, &output.element, output.dimensions[0])]);
        name = format!("out{index}");
        step.lets.push((at.ident(&name), Binding::Value(view)));
    }
    if must_differ {
        let unwanted = format!("unwanted{index}");
        let array = Declaration { with: Vec::new(), ..output.declaration(Some(output.data.clone())) };
        step.lets.push((at.ident(&unwanted), Binding::Array(array)));
        step.check.push(differs(output, &name, &unwanted)?);
    } else {
        step.expect.extend(expected(output).map(|expected| (at.name(&name), expected)));
    }
    Ok(())
}
