//! Arguments and defaults that only the program will know.

use clt_api::{CType, Parameter, Role};
use clt_eval::{Result, Value};
use clt_opencl::Word;

use crate::call::Call;
use crate::driver::{Arg, Content, Pointee, entry_size};
use crate::export::{Draft, Entry, Form, Symbol, unexportable};
use crate::scope::Scope;

fn symbolic(draft: &mut Draft, symbol: Symbol) -> Arg {
    Arg { word: draft.stand_in(symbol), ..Arg::UNKNOWN }
}

pub(super) fn is_symbolic(argument: &Arg) -> bool {
    argument.unknown && argument.word != 0 || argument.entries().is_some_and(|entries| entries.iter().any(is_symbolic))
}

impl Scope<'_> {
    /// `None` for other values, and for a symbol that is one entry of the list that is due.
    pub(in crate::call) fn symbol_argument(&self, value: &Value, ty: &CType) -> Option<Arg> {
        let symbol = self.symbol_of(value)?;
        let fits = match (&symbol.form, ty.pointee()) {
            (Form::List(Entry::Binary | Entry::Text), Some(to)) => to.pointee().is_some(),
            (Form::List(entry), Some(to)) => {
                *to == CType::Void || to.pointee().is_none() && entry.size() == entry_size(to)
            }
            (Form::Record(_) | Form::Text, Some(to)) => to.pointee().is_none(),
            (form, None) => form.is_whole(),
            _ => false,
        };
        fits.then(|| symbolic(&mut self.exporter().expect("only exports have symbols").draft(), symbol))
    }

    pub(in crate::call) fn symbol_for_kernel(&self, value: &Value) -> Option<Arg> {
        let Symbol { code, form } = self.symbol_of(value)?;
        let (code, room) = match &form {
            Form::Integer(Some(scalar)) | Form::Real(Some(scalar)) => {
                (format!("&({}){{{code}}}", form.c_type()), scalar.size())
            }
            Form::Flag => (format!("&(cl_bool){{{code}}}"), size_of::<u32>()),
            Form::Record(ty) => (format!("{code}.data"), ty.size()),
            _ => return None,
        };
        let word = self.exporter()?.draft().stand_in(Symbol::new(code, Form::Pointer));
        Some(Arg { word, pointee: Some(Pointee { room, content: Content::Nothing, block: None }), ..Arg::NULL })
    }

    /// The stand-in for a whole number that only the program will know.
    pub fn symbol_word(&self, value: &Value) -> Option<Word> {
        let symbol = self.symbol_of(value).filter(|symbol| symbol.form.is_whole())?;
        Some(self.exporter()?.draft().stand_in(symbol))
    }
}

impl Call<'_> {
    /// A default that follows from a symbol.
    pub(in crate::call) fn symbolic_default(&self, parameter: &Parameter) -> Result<Option<Arg>> {
        let Some(exporter) = self.scope.exporter() else { return Ok(None) };
        let draft = &mut *exporter.draft();
        let symbol = |draft: &Draft, argument: &Arg| draft.places.symbol(argument.word).filter(|_| argument.unknown);
        let size = |draft: &mut Draft, argument: &Arg| match symbol(draft, argument) {
            Some(Symbol { code, form: Form::Text }) => symbolic(draft, Symbol::size(format!("strlen({code})"))),
            Some(Symbol { code, .. }) => symbolic(draft, Symbol::size(format!("{code}.size"))),
            None => argument.size().unwrap_or(0).into(),
        };
        let any_symbolic = || {
            self.arguments.iter().zip(&self.function.parameters).any(|(argument, parameter)| {
                is_symbolic(argument) && !["event_wait_list", "num_events_in_wait_list"].contains(&&*parameter.name)
            })
        };
        Ok(match &parameter.role {
            Role::CountOf(list) => match symbol(draft, &self.arguments[*list]) {
                Some(ref list @ Symbol { form: Form::List(ref entry), .. }) => {
                    Some(symbolic(draft, list.length(entry)))
                }
                _ => None,
            },
            Role::SizeOf(payload) if is_symbolic(&self.arguments[*payload]) => {
                Some(size(draft, &self.arguments[*payload]))
            }
            Role::LengthsOf(list) if is_symbolic(&self.arguments[*list]) => {
                let list = &self.arguments[*list];
                Some(match (list.entries(), symbol(draft, list)) {
                    (Some(entries), _) => {
                        Arg::words(entries.iter().map(|entry| size(draft, entry)).collect::<Vec<_>>())
                    }
                    (None, Some(Symbol { code, form: Form::List(Entry::Binary) })) => {
                        symbolic(draft, Symbol::new(format!("lengths_of({code})"), Form::Pointer))
                    }
                    _ => Arg::NULL,
                })
            }
            role if (matches!(role, Role::Extent { .. } | Role::Region { .. }) || self.reads_into(parameter))
                && any_symbolic() =>
            {
                let what = format!("a default for `{}` that depends on the driver's answers", parameter.name);
                return Err(unexportable(self.span, what));
            }
            _ => None,
        })
    }

    /// The argument for devices that are one stand-in for a whole list.
    pub(in crate::call) fn symbolic_list(&self, devices: &[Word]) -> Option<Arg> {
        let symbol = self.scope.exporter()?.draft().places.symbol(*devices.first()?)?;
        matches!(symbol.form, Form::List(_)).then(|| Arg { word: devices[0], ..Arg::UNKNOWN })
    }

    /// The value of an output that is no handle.
    pub(in crate::call) fn symbolic_output(&self, index: usize) -> Option<Value> {
        let exporter = self.scope.exporter()?;
        let symbol = exporter.draft().places.symbol(self.arguments[index].word)?;
        Some(self.scope.value_for(exporter, symbol))
    }
}
