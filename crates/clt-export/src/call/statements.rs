//! A call as statements: its outputs, the call, and the judging of its status.

use clt_api::{Api, CType, Function, Role};
use clt_driver::{Arg, Content, Word};

use super::arguments::Arguments;
use crate::c::text::INDENT;
use crate::c::types;
use crate::draft::Draft;
use crate::symbol::{Form, Item, Symbol};

/// What becomes of a call's status.
#[derive(Clone, Copy)]
pub enum Judgement<'a> {
    /// It must be one of these; `None` for any.
    Among(Option<&'a [i32]>),
    /// A refusal runs these statements.
    Leave(&'a str),
    Ignored,
}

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

/// Writes the statements of calls.
pub struct Statements<'a> {
    pub draft: &'a mut Draft,
    pub api: &'a Api,
}

impl Statements<'_> {
    /// Gives the stand-in for what the function returns.
    pub fn call(&mut self, call: Named, judgement: Judgement) -> Word {
        self.call_into(call, judgement, None)
    }

    /// With the variable of a given object, if the call makes one.
    pub fn call_into(&mut self, mut call: Named, judgement: Judgement, given: Option<&str>) -> Word {
        let function = call.function;
        let callee = self.draft.callee(function);
        let written = self.declare_outputs(&mut call);
        Arguments { draft: self.draft, api: self.api, function }.fill(call.arguments, &mut call.codes);
        let codes: Vec<String> = call.codes.iter().flatten().cloned().collect();
        let code = format!("{callee}({})", codes.join(", "));
        let error_code = function.parameters.iter().position(|parameter| parameter.role == Role::ErrorCode);

        let (mut value, mut made) = (0, Vec::new());
        let has_status = match &function.returns {
            ty @ (CType::Handle(_) | CType::Pointer { .. }) => {
                let hint = call.result.map_or_else(|| default_name(function), str::to_owned);
                let name = match given {
                    Some(given) => {
                        self.draft.body.line(format!("{given} = {code};"));
                        given.to_owned()
                    }
                    None => self.draft.body.variable(&types::spelled(ty), &hint, &code),
                };
                let block = if given.is_some() { 0 } else { self.draft.body.block_id() };
                value = self.draft.places.stand_in(Symbol::new(&name, Form::of(ty)), block);
                made.extend(error_code.map(|_| name));
                error_code.is_some_and(|index| call.arguments[index].word != 0)
            }
            CType::Number(_, name) if &**name == "cl_int" => {
                let is_build = ["clBuildProgram", "clCompileProgram"].contains(&&*function.name);
                self.draft.body.line(match judgement {
                    _ if judgement.demands_success() && is_build => format!("BUILD({}, {code});", codes[0]),
                    _ if judgement.demands_success() => format!("CALL({code});"),
                    Judgement::Ignored => format!("{code};"),
                    _ => format!("status = {code};"),
                });
                !judgement.demands_success() && !matches!(judgement, Judgement::Ignored)
            }
            _ => {
                self.draft.body.line(format!("{code};"));
                false
            }
        };
        if let Some((index, name)) = error_code.and_then(|index| Some((index, call.outputs[index]?))) {
            let copy = Symbol::new(
                self.draft.body.variable("cl_int", name, "status"),
                Form::of(&function.parameters[index].ty.pointee().cloned().unwrap_or(CType::Void)),
            );
            self.draft.places.add_real(call.arguments[index].word, 0, copy, &self.draft.body);
        }
        self.judge(judgement, has_status, made.pop(), written);
        value
    }

    fn judge(&mut self, judgement: Judgement, has_status: bool, made: Option<String>, written: Vec<String>) {
        match (judgement, has_status) {
            (Judgement::Among(_), true) if !judgement.demands_success() => {
                let checks = made.iter().map(|made| format!("CHECK({made} != NULL);")).chain(written);
                for check in checks.filter(|_| judgement.allows_success()) {
                    self.draft.body.line(format!("if (status == CL_SUCCESS)\n{INDENT}{check}"));
                }
                return self.draft.body.line(judgement.statement(self.api));
            }
            (Judgement::Among(_), false) if !judgement.demands_success() => return,
            (Judgement::Leave("break;"), true) => {
                self.draft.body.line(format!("if (status != CL_SUCCESS)\n{INDENT}break;"))
            }
            (Judgement::Leave(leave), true) => self.draft.body.nest("if (status != CL_SUCCESS)", leave, ""),
            _ => {}
        }
        if let Some(made) = made {
            self.draft.body.line(if has_status {
                format!("CREATED({made});")
            } else {
                format!("CHECK({made} != NULL);")
            });
        }
        written.into_iter().for_each(|check| self.draft.body.line(check));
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
                    let size = match count.and_then(|count| self.draft.places.symbol(call.arguments[count].word)) {
                        Some(count) => format!("{} * {}", count.code, to.size()),
                        None => room.to_string(),
                    };
                    let name =
                        self.draft.body.variable("struct byte_span", hint, &format!("{{poisoned({size}), {size}}}"));
                    (Symbol::new(&name, Form::List(Item::C(to.clone()))), format!("(void *){name}.data"))
                }
                (_, CType::Struct(_)) => {
                    let name =
                        self.draft.body.variable("struct byte_span", hint, &format!("{{poisoned({room}), {room}}}"));
                    (Symbol::new(&name, Form::of(to)), format!("(void *){name}.data"))
                }
                (_, CType::Void | CType::Char) => {
                    let name = self.draft.body.variable("void *", hint, &format!("poisoned({room})"));
                    (Symbol::new(&name, Form::Pointer), name)
                }
                _ => {
                    let ty = types::spelled(to);
                    let name = self.draft.body.variable(&ty, hint, &format!("UNWRITTEN({ty})"));
                    (Symbol::new(&name, Form::of(to)), format!("&{name}"))
                }
            };
            call.codes[index] = Some(code);
            let is_read = call.outputs[index].is_some() || matches!(call.function.returns, CType::Number(..));
            let (name, is_demanded) = (&symbol.code, is_read && call.function.since.is_some());
            checks.extend(match (&symbol.form, &parameter.role) {
                (Form::Handle(_), _) => Some(format!("WRITTEN({name});")),
                (Form::List(_) | Form::Record(_), Role::Output { .. }) if is_demanded => {
                    Some(format!("CHECK({name}.size == 0 || !is_poison({name}.data, {}));", to.size()))
                }
                (_, Role::Output { .. }) if is_demanded => Some(format!("CHECK(!is_poison(&{name}, sizeof {name}));")),
                _ => None,
            });
            if let Form::Handle(_) = symbol.form {
                let stand_in = self.draft.places.stand_in(symbol, self.draft.body.block_id());
                argument.store(&stand_in.to_le_bytes());
            } else {
                self.draft.places.add_real(argument.word, room, symbol, &self.draft.body);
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
