//! A call as statements: its outputs, the call, and the judging of its status.

use clt_api::{Api, CType, Function, Role, Version};
use clt_export::text::{INDENT, string};
use clt_export::{Block, types};
use clt_opencl::Word;

use super::{Draft, Entry, Exporter, Form, Symbol};
use crate::driver::{Arg, Caller, Content, Reply, entry_size};

/// What becomes of a call's status.
#[derive(Clone, Copy)]
pub enum Judgement<'a> {
    /// It must be one of these; `None` for any.
    Among(Option<&'a [i32]>),
    /// A refusal runs these statements.
    Leave(&'a str),
    Ignored,
}

/// Bytes that every device of the full profile can allocate at once.
const SURE_ALLOCATION: Word = 32 << 20;

pub const OTHER_QUEUE: &str = "other_queue";

const SUCCESS: Judgement = Judgement::Among(Some(&[0]));

/// A call with the names that its results are to have.
pub struct Named<'a> {
    pub function: &'a Function,
    pub arguments: &'a [Arg],
    /// For the arguments that are not to be written in the usual way.
    pub codes: Vec<Option<String>>,
    pub result: Option<&'a str>,
    pub outputs: Vec<Option<&'a str>>,
}

impl<'a> Named<'a> {
    pub fn plain(function: &'a Function, arguments: &'a [Arg]) -> Self {
        let count = arguments.len();
        Self { function, arguments, codes: vec![None; count], result: None, outputs: vec![None; count] }
    }
}

impl Judgement<'_> {
    pub fn demands_success(&self) -> bool {
        matches!(self, Self::Among(Some([0])))
    }

    pub fn allows_success(&self) -> bool {
        !matches!(self, Self::Among(Some(statuses)) if !statuses.contains(&0))
    }

    /// Judges the variable `status`, and poisons it again.
    pub fn statement(&self, api: &Api) -> String {
        let name = |status: &i32| api.status_name(*status).map_or_else(|| status.to_string(), str::to_owned);
        match self {
            Self::Among(Some(statuses)) => {
                format!("EXPECT_STATUS({});", statuses.iter().map(name).collect::<Vec<_>>().join(", "))
            }
            _ => "status = UNWRITTEN(cl_int); /* Any status will do. */".to_owned(),
        }
    }
}

/// The variable of a given object that this function makes for clt.
fn given_made_by(function: &str) -> Option<&'static str> {
    match function {
        "clCreateContext" => Some("context"),
        "clCreateCommandQueue" => Some("queue"),
        _ => function.starts_with("clCreateProgramWith").then_some("program"),
    }
}

impl Exporter {
    /// Stands in for a call of clt's own.
    pub fn lowered(&self, caller: &Caller, function: &Function, arguments: &[Arg]) -> Reply {
        let draft = &mut *self.draft();
        let name = &*function.name;
        let given = given_made_by(name).filter(|_| draft.next_name.as_deref() != Some(OTHER_QUEUE));
        if draft.tearing_down && arguments.iter().any(|argument| draft.is_out_of_reach(argument.word)) {
            return Reply { value: 0, status: Some(0) };
        }
        let blocks = if matches!(given, Some("context" | "queue")) { draft.body.step_out() } else { Vec::new() };
        draft.require_what_clt_would(caller.api, name, arguments);
        let leave = match draft.body.is_inside(Block::Attempt) {
            true => Some("break;".to_owned()),
            false => draft.final_judgement.clone(),
        };
        let judgement = match leave.as_deref().filter(|_| !name.starts_with("clRelease")) {
            _ if draft.tearing_down => Judgement::Ignored,
            Some(leave) => Judgement::Leave(leave),
            None => SUCCESS,
        };
        let makes_memory = given.is_none() && (name.starts_with("clCreate") || name == "clSVMAlloc");
        let result = draft.next_name.take_if(|_| makes_memory);
        let call = Named { result: result.as_deref(), ..Named::plain(function, arguments) };
        let value = draft.call_into(caller.api, call, judgement, given);
        if name == "clSVMAlloc" {
            let pointer = draft.code_of(value);
            draft.body.line(format!("CHECK({pointer} != NULL);"));
        }
        draft.body.come_back(blocks);
        Reply { value, status: Some(0) }
    }
}

impl Draft {
    pub fn code_of(&self, word: Word) -> String {
        self.places.symbol(word).map_or_else(|| "NULL".to_owned(), |symbol| symbol.code)
    }

    pub(super) fn is_out_of_reach(&self, word: Word) -> bool {
        self.places.find(word).is_some_and(|(place, _)| {
            let is_unsure = matches!(&place.symbol.form, Form::Handle(kind) if self.unsure_types.contains(&**kind));
            is_unsure || self.unsure.contains(&word) || !self.body.is_open(place.block)
        })
    }

    /// Other devices than the one at hand must skip the case where clt would.
    fn require_what_clt_would(&mut self, api: &Api, function: &str, arguments: &[Arg]) {
        match function {
            "clCreateProgramWithIL" => self.establish("REQUIRE", "strstr(intermediate_languages(), \"SPIR-V_\")"),
            "clCreateBuffer" if arguments[2].word > SURE_ALLOCATION && self.final_judgement.is_none() => {
                let largest = "INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)";
                self.establish("REQUIRE", &format!("{largest} >= {}", arguments[2].word));
            }
            "clCreateSampler" => self.require_images(),
            "clEnqueueNDRangeKernel" if !self.body.is_inside(Block::Attempt) => {
                let local = arguments[5].entries().unwrap_or_default().iter();
                let sizes: Vec<_> = local
                    .map(|size| {
                        self.places
                            .symbol(size.word)
                            .filter(|_| self.places.is_stand_in(size.word))
                            .map_or(size.word.to_string(), |it| it.code)
                    })
                    .filter(|size| size != "1")
                    .collect();
                if !sizes.is_empty() && self.code_of(arguments[0].word) == "queue" {
                    let kernel = self.code_of(arguments[1].word);
                    let most =
                        format!("INFO(size_t, clGetKernelWorkGroupInfo, {kernel}, device, CL_KERNEL_WORK_GROUP_SIZE)");
                    self.body.line(format!("REQUIRE({most} >= (exact){});", sizes.join(" * ")));
                }
            }
            "clSVMAlloc" => {
                let is_asked = |flag| api.constant(flag).is_some_and(|flag| arguments[1].word & flag as Word != 0);
                let kinds = [
                    ("COARSE_GRAIN_BUFFER", true),
                    ("FINE_GRAIN_BUFFER", is_asked("CL_MEM_SVM_FINE_GRAIN_BUFFER")),
                    ("ATOMICS", is_asked("CL_MEM_SVM_ATOMICS")),
                ];
                self.require_version(Version(2, 0));
                for (kind, _) in kinds.iter().filter(|(_, is_needed)| *is_needed) {
                    let kinds = "INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES)";
                    self.establish("REQUIRE", &format!("{kinds} & CL_DEVICE_SVM_{kind}"));
                }
            }
            _ => {}
        }
    }

    pub fn require_images(&mut self) {
        self.establish("REQUIRE", "INFO(cl_bool, clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT)");
    }

    fn require_version(&mut self, since: Version) {
        if since > Version(1, 2) {
            self.establish("REQUIRE", &format!("opencl_version() >= {since}"));
        }
    }

    /// The function as an expression. An extension's is looked up here.
    pub fn callee(&mut self, function: &Function) -> String {
        if let Some(since) = function.since {
            self.require_version(since);
            return function.name.to_string();
        }
        let parameters: Vec<_> = function.parameters.iter().map(|parameter| types::spelled(&parameter.ty)).collect();
        let name = self.body.name(&snake_case(function.name.trim_start_matches("cl")));
        let pointer = types::declaration(&types::spelled(&function.returns), &format!("(*{name})"));
        self.body.line(format!(
            "{pointer}({}) = extension_function({});",
            parameters.join(", "),
            string(&*function.name)
        ));
        name
    }

    /// Gives the stand-in for what the function returns.
    pub fn call(&mut self, api: &Api, call: Named, judgement: Judgement) -> Word {
        self.call_into(api, call, judgement, None)
    }

    fn call_into(&mut self, api: &Api, mut call: Named, judgement: Judgement, given: Option<&str>) -> Word {
        let function = call.function;
        let callee = self.callee(function);
        let written = self.declare_outputs(&mut call);
        self.fill_arguments(api, function, call.arguments, &mut call.codes);
        let codes: Vec<String> = call.codes.iter().flatten().cloned().collect();
        let code = format!("{callee}({})", codes.join(", "));
        let error_code = function.parameters.iter().position(|parameter| parameter.role == Role::ErrorCode);

        let (mut value, mut made) = (0, Vec::new());
        let has_status = match &function.returns {
            ty @ (CType::Handle(_) | CType::Pointer { .. }) => {
                let hint = call.result.map_or_else(|| default_name(function), str::to_owned);
                let name = match given {
                    Some(given) => {
                        self.body.line(format!("{given} = {code};"));
                        given.to_owned()
                    }
                    None => self.body.variable(&types::spelled(ty), &hint, &code),
                };
                let block = if given.is_some() { 0 } else { self.body.block_id() };
                value = self.places.stand_in(Symbol::new(&name, Form::of(ty)), block);
                made.extend(error_code.map(|_| name));
                error_code.is_some_and(|index| call.arguments[index].word != 0)
            }
            CType::Number(_, name) if &**name == "cl_int" => {
                let is_build = ["clBuildProgram", "clCompileProgram"].contains(&&*function.name);
                self.body.line(match judgement {
                    _ if judgement.demands_success() && is_build => format!("BUILD({}, {code});", codes[0]),
                    _ if judgement.demands_success() => format!("CALL({code});"),
                    Judgement::Ignored => format!("{code};"),
                    _ => format!("status = {code};"),
                });
                !judgement.demands_success() && !matches!(judgement, Judgement::Ignored)
            }
            _ => {
                self.body.line(format!("{code};"));
                false
            }
        };
        if let Some((index, name)) = error_code.and_then(|index| Some((index, call.outputs[index]?))) {
            let copy = Symbol::new(
                self.body.variable("cl_int", name, "status"),
                Form::of(&function.parameters[index].ty.pointee().cloned().unwrap_or(CType::Void)),
            );
            self.places.add_real(call.arguments[index].word, 0, copy, &self.body);
        }
        self.judge(api, judgement, has_status, made.pop(), written);
        value
    }

    fn judge(&mut self, api: &Api, judgement: Judgement, has_status: bool, made: Option<String>, written: Vec<String>) {
        match (judgement, has_status) {
            (Judgement::Among(_), true) if !judgement.demands_success() => {
                let checks = made.iter().map(|made| format!("CHECK({made} != NULL);")).chain(written);
                for check in checks.filter(|_| judgement.allows_success()) {
                    self.body.line(format!("if (status == CL_SUCCESS)\n{INDENT}{check}"));
                }
                return self.body.line(judgement.statement(api));
            }
            (Judgement::Among(_), false) if !judgement.demands_success() => return,
            (Judgement::Leave("break;"), true) => self.body.line(format!("if (status != CL_SUCCESS)\n{INDENT}break;")),
            (Judgement::Leave(leave), true) => self.body.nest("if (status != CL_SUCCESS)", leave, ""),
            _ => {}
        }
        if let Some(made) = made {
            self.body.line(if has_status { format!("CREATED({made});") } else { format!("CHECK({made} != NULL);") });
        }
        written.into_iter().for_each(|check| self.body.line(check));
    }

    /// Gives each output a variable, and returns the checks that a successful call wrote them.
    pub fn declare_outputs(&mut self, call: &mut Named) -> Vec<String> {
        let mut checks = Vec::new();
        for (index, (parameter, argument)) in call.function.parameters.iter().zip(call.arguments).enumerate() {
            let room = argument.pointee.as_ref().filter(|it| matches!(it.content, Content::Output)).map(|it| it.room);
            let (Some(room), Some(to), None) = (room, parameter.ty.pointee(), &call.codes[index]) else { continue };
            let hint = call.outputs[index].unwrap_or(&parameter.name);
            let (symbol, code) = match (&parameter.role, to) {
                (Role::ErrorCode, _) => {
                    call.codes[index] = Some("&status".to_owned());
                    continue;
                }
                (Role::Output { each: Some(list), .. }, _) => {
                    let count = call.function.parameters.iter().position(|other| other.role == Role::CountOf(*list));
                    let size = match count.and_then(|count| self.places.symbol(call.arguments[count].word)) {
                        Some(count) => format!("{} * {}", count.code, entry_size(to)),
                        None => room.to_string(),
                    };
                    let name = self.body.variable("struct byte_span", hint, &format!("{{poisoned({size}), {size}}}"));
                    (Symbol::new(&name, Form::List(Entry::C(to.clone()))), format!("(void *){name}.data"))
                }
                (_, CType::Struct(_)) => {
                    let name = self.body.variable("struct byte_span", hint, &format!("{{poisoned({room}), {room}}}"));
                    (Symbol::new(&name, Form::of(to)), format!("(void *){name}.data"))
                }
                (_, CType::Void | CType::Char) => {
                    let name = self.body.variable("void *", hint, &format!("poisoned({room})"));
                    (Symbol::new(&name, Form::Pointer), name)
                }
                _ => {
                    let ty = types::spelled(to);
                    let name = self.body.variable(&ty, hint, &format!("UNWRITTEN({ty})"));
                    (Symbol::new(&name, Form::of(to)), format!("&{name}"))
                }
            };
            call.codes[index] = Some(code);
            let is_read = call.outputs[index].is_some() || matches!(call.function.returns, CType::Number(..));
            let (name, is_demanded) = (&symbol.code, is_read && call.function.since.is_some());
            checks.extend(match (&symbol.form, &parameter.role) {
                (Form::Handle(_), _) => Some(format!("WRITTEN({name});")),
                (Form::List(_) | Form::Record(_), Role::Output { .. }) if is_demanded => {
                    Some(format!("CHECK({name}.size == 0 || !is_poison({name}.data, {}));", entry_size(to)))
                }
                (_, Role::Output { .. }) if is_demanded => Some(format!("CHECK(!is_poison(&{name}, sizeof {name}));")),
                _ => None,
            });
            if let Form::Handle(_) = symbol.form {
                let stand_in = self.places.stand_in(symbol, self.body.block_id());
                clt_opencl::write(argument.word, &stand_in.to_le_bytes());
            } else {
                self.places.add_real(argument.word, room, symbol, &self.body);
            }
        }
        checks
    }
}

fn default_name(function: &Function) -> String {
    match &*function.name {
        "clCreateBuffer" => "buffer".to_owned(),
        "clCreateImage" | "clCreateImage2D" | "clCreateImage3D" => "image".to_owned(),
        _ => function.returns.handle().map_or("pointer", |kind| kind.trim_start_matches("cl_")).to_owned(),
    }
}

fn snake_case(name: &str) -> String {
    let starts_word =
        |at: usize| name[at..].starts_with(char::is_uppercase) && name[..at].ends_with(char::is_lowercase);
    name.char_indices().flat_map(|(at, letter)| starts_word(at).then_some('_').into_iter().chain([letter])).collect()
}
