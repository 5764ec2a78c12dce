//! Arguments and defaults that only the program will know.

use clt_api::{CType, Parameter, Part, Role};
use clt_driver::{Arg, Certainty, Content, Pointee};
use clt_eval::Result;
use clt_interp::call::Call;
use clt_interp::frame::Slot;

use crate::draft::Draft;
use crate::exporter::unexportable;
use crate::symbol::{Form, Item, Symbol};

fn symbolic(draft: &mut Draft, symbol: Symbol) -> Arg {
    Arg::deferred(draft.stand_in(symbol))
}

pub fn is_symbolic(argument: &Arg) -> bool {
    argument.certainty == Certainty::Deferred || argument.entries().is_some_and(|all| all.iter().any(is_symbolic))
}

/// `None` also for a symbol that is one entry of the list that is due.
pub fn argument(draft: &mut Draft, symbol: Symbol, slot: Slot) -> Option<Arg> {
    let Slot::Parameter(ty) = slot else { return kernel_argument(draft, symbol) };
    let fits = match (&symbol.form, ty.pointee()) {
        (Form::List(Item::Binary | Item::Text), Some(to)) => to.pointee().is_some(),
        (Form::List(item), Some(to)) => *to == CType::Void || to.pointee().is_none() && item.size() == to.size(),
        (Form::Record(_) | Form::Text, Some(to)) => to.pointee().is_none(),
        (form, None) => form.is_whole(),
        _ => false,
    };
    fits.then(|| symbolic(draft, symbol))
}

fn kernel_argument(draft: &mut Draft, Symbol { code, form, .. }: Symbol) -> Option<Arg> {
    let (code, room) = match &form {
        Form::Integer(Some(scalar)) | Form::Real(Some(scalar)) => {
            (format!("&({}){{{code}}}", form.c_type()), scalar.size())
        }
        Form::Flag => (format!("&(cl_bool){{{code}}}"), size_of::<u32>()),
        Form::Record(ty) => (format!("{code}.data"), ty.size()),
        _ => return None,
    };
    let word = draft.stand_in(Symbol::new(code, Form::Pointer));
    Some(Arg { word, pointee: Some(Pointee { room, content: Content::Nothing, region: None }), ..Arg::NULL })
}

/// A default that follows from a symbol.
pub fn default(draft: &mut Draft, call: &Call, parameter: &Parameter) -> Result<Option<Arg>> {
    let symbol = |draft: &Draft, argument: &Arg| draft.places.symbol(argument.word).filter(|_| !argument.is_known());
    let size = |draft: &mut Draft, argument: &Arg| match symbol(draft, argument) {
        Some(Symbol { code, form: Form::Text, .. }) => symbolic(draft, Symbol::size(format!("strlen({code})"))),
        Some(Symbol { code, .. }) => symbolic(draft, Symbol::size(format!("{code}.size"))),
        None => argument.size().unwrap_or(0).into(),
    };
    let any_symbolic = || {
        let waits = call.function.part(Part::WaitList);
        let is_wait = |at, it: &Parameter| waits.is_some_and(|waits| at == waits || it.role == Role::CountOf(waits));
        call.function.parameters.iter().enumerate().any(|(at, it)| is_symbolic(&call.arguments[at]) && !is_wait(at, it))
    };
    Ok(match &parameter.role {
        Role::CountOf(list) => match symbol(draft, &call.arguments[*list]) {
            Some(ref list @ Symbol { form: Form::List(ref item), .. }) => Some(symbolic(draft, list.length(item))),
            _ => None,
        },
        Role::SizeOf(payload) if is_symbolic(&call.arguments[*payload]) => Some(size(draft, &call.arguments[*payload])),
        Role::LengthsOf(list) if is_symbolic(&call.arguments[*list]) => {
            let list = &call.arguments[*list];
            Some(match (list.entries(), symbol(draft, list)) {
                (Some(entries), _) => Arg::words(entries.iter().map(|entry| size(draft, entry)).collect::<Vec<_>>()),
                (None, Some(Symbol { code, form: Form::List(Item::Binary), .. })) => {
                    symbolic(draft, Symbol::new(format!("lengths_of({code})"), Form::Pointer))
                }
                _ => Arg::NULL,
            })
        }
        role if (matches!(role, Role::Extent { .. } | Role::Region { .. }) || call.function.reads_into(parameter))
            && any_symbolic() =>
        {
            let what = format!("a default for `{}` that depends on the driver's answers", parameter.name);
            return Err(unexportable(call.span, what));
        }
        _ => None,
    })
}
