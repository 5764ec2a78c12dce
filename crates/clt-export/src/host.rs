//! What the host does to memory by itself.

use clt_driver::{Atomic, Word};
use clt_eval::{Object, Result, Value};
use clt_interp::frame::{Frame, HostAtomic};
use clt_interp::objects::{Data, Kind};
use clt_value::{Array, Type};

use crate::c::text::INDENT;
use crate::c::types;
use crate::exporter::Exporter;
use crate::symbol::{Form, Symbol};

/// What a host array holds when the program comes here, if only the spec can have written it.
pub fn known_contents(frame: &Frame, exporter: &Exporter, object: Object) -> Option<Array> {
    let resource = frame.objects().get(object);
    let (view, memory) = (resource.view.as_ref()?, resource.memory.as_ref()?);
    let (element, dimensions) = view.layout()?;
    let is_own = matches!(resource.kind, Kind::Host) && !exporter.draft().shared_arrays.contains(&memory.address());
    (is_own && !matches!(view.data, Data::Unknown)).then(|| Array {
        element: element.clone(),
        dimensions,
        bytes: memory.bytes().into(),
    })
}

pub fn atomic(frame: &Frame, exporter: &Exporter, atomic: &HostAtomic) -> Result<Value> {
    const ORDER: &str = "__ATOMIC_SEQ_CST";
    let (mut draft, ty) = (exporter.draft(), types::scalar(atomic.scalar));
    let start = frame.objects().get(atomic.memory).raw;
    draft.shared_arrays.insert(start);
    let place = format!("({ty} *){}", draft.places.code_of(start + atomic.offset as Word));
    let operand = |at: usize| match &atomic.operands[at] {
        known if known.is_known() => format!("({ty}){}", types::integer(types::value_of(atomic.scalar, known.word))),
        deferred => format!("({ty}){}", draft.places.code_of(deferred.word)),
    };
    let swap = |new: &str| format!("__atomic_compare_exchange_n({place}, &old_, {new}, 0, {ORDER}, {ORDER})");
    let extreme = |sign: &str| {
        let (load, value) = (format!("__atomic_load_n({place}, {ORDER})"), operand(0));
        format!("({{ {ty} old_ = {load}; while ({value} {sign} old_ && !{}) {{}} old_; }})", swap(&value))
    };
    let plain = |name: &str| format!("__atomic_{name}({place}, {}, {ORDER})", operand(0));
    let code = match atomic.operation {
        Atomic::Load => format!("__atomic_load_n({place}, {ORDER})"),
        Atomic::Store | Atomic::Exchange => plain("exchange_n"),
        Atomic::CompareExchange => format!("({{ {ty} old_ = {}; {}; old_; }})", operand(0), swap(&operand(1))),
        Atomic::Add => plain("fetch_add"),
        Atomic::Subtract => plain("fetch_sub"),
        Atomic::And => plain("fetch_and"),
        Atomic::Or => plain("fetch_or"),
        Atomic::Xor => plain("fetch_xor"),
        Atomic::Min => extreme("<"),
        Atomic::Max => extreme(">"),
    };
    if atomic.times > 1 {
        draft.body.line(format!("for (long time_ = 1; time_ < {}; time_++)\n{INDENT}(void){code};", atomic.times));
    }
    drop(draft);
    Ok(exporter.variable_for(frame, Symbol::new(code, Form::of_element(&Type::Scalar(atomic.scalar))), "old"))
}
