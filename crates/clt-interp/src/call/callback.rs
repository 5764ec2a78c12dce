//! A callback that is given as `&name`, which records its calls.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use clt_api::{CType, Callback, Part, Role};
use clt_eval::{Result, Value};
use clt_opencl::Word;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Ident;
use clt_value::Scalar::Pointer;
use clt_value::{Array, Scalar, Type};

use super::{Call, output_name};
use crate::driver::{Arg, failure, word_of};
use crate::scope::Scope;
use crate::state::{Kind, Thing, View, lock};

/// Numbers the calls of all callbacks, so that their order can be checked.
static CALLS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug)]
pub struct CallbackLog {
    name: Ident,
    kind: Callback,
    user_data: Option<Word>,
    heard: Mutex<Heard>,
}

/// The count, and the latest call.
#[derive(Clone, Debug, Default)]
struct Heard {
    count: u64,
    order: u64,
    arguments: Vec<Word>,
    /// What the arguments pointed to, which is gone once the callback returns.
    arrays: Vec<Array>,
    wrong_user_data: Option<Word>,
}

/// What a native kernel copies: its block of arguments, and the buffers whose addresses the driver put in it.
struct NativeLayout {
    block: (Type, usize),
    buffers: Vec<(usize, (Type, usize))>,
}

fn copy(address: Word, (element, size): &(Type, usize)) -> Array {
    let mut bytes = vec![0; if address == 0 { 0 } else { size - size % element.size() }];
    if !bytes.is_empty() {
        clt_opencl::read(address, &mut bytes);
    }
    Array { element: element.clone(), dimensions: vec![bytes.len() / element.size()], bytes: bytes.into() }
}

impl CallbackLog {
    pub fn kind(&self) -> &Callback {
        &self.kind
    }

    fn hear(&self, arguments: &[Word], native: &NativeLayout) {
        let arrays = match self.kind {
            Callback::SvmFree => {
                let count = (arguments[1] as usize).min(crate::limits::PADDED_ENTRIES);
                vec![copy(arguments[2], &(Type::Scalar(Pointer), count * Pointer.size()))]
            }
            Callback::NativeKernel => {
                let block = copy(arguments[0], &native.block);
                let address = |at: usize| block.bytes.get(at..at + Pointer.size()).map_or(0, word_of);
                let buffers: Vec<Array> = native.buffers.iter().map(|(at, form)| copy(address(*at), form)).collect();
                [vec![block], buffers].concat()
            }
            _ => Vec::new(),
        };
        let mut heard = lock(&self.heard);
        let wrong = arguments.last().copied().filter(|got| self.user_data.is_some_and(|given| given != *got));
        *heard = Heard {
            count: heard.count + 1,
            order: CALLS.fetch_add(1, Ordering::Relaxed),
            arguments: arguments.to_vec(),
            arrays,
            wrong_user_data: heard.wrong_user_data.or(wrong),
        };
    }

    fn members(&self) -> &'static [&'static str] {
        match self.kind {
            Callback::Object(_) => &["count", "order", "object"],
            Callback::Event => &["count", "order", "object", "status"],
            Callback::ContextError => &["count", "order"],
            Callback::SvmFree => &["count", "order", "object", "pointers"],
            Callback::NativeKernel => &["count", "order", "args", "buffers"],
        }
    }
}

impl Call<'_> {
    pub(super) fn install_callback(&mut self) -> Result<()> {
        for (index, parameter) in self.function.parameters.iter().enumerate() {
            let (CType::Callback(kind), Some(name)) = (&parameter.ty, self.written[index].and_then(output_name)) else {
                continue;
            };
            let user_data = self.with_role(|role| *role == Role::UserData).map(|data| self.arguments[data].word);
            let log =
                Arc::new(CallbackLog { name: name.clone(), kind: kind.clone(), user_data, heard: Mutex::default() });
            let run = self.scope.run;
            self.scope.bind(name, Value::Object(run.add(Thing::new(Kind::Callback(log.clone()), 0))));
            if self.scope.is_checking() || self.scope.exporter().is_some() {
                continue;
            }
            lock(&run.callbacks).push(log.clone());
            let native = self.native_layout();
            self.arguments[index] =
                clt_opencl::callback(kind.parameter_scalars(), move |arguments| log.hear(arguments, &native)).into();
        }
        Ok(())
    }

    fn native_layout(&self) -> NativeLayout {
        let element =
            |view: Option<View>| view.and_then(|view| view.shape.element).unwrap_or(Type::Scalar(Scalar::UChar));
        let block = self.part(Part::NativeArguments).cloned().unwrap_or(Arg::NULL);
        let block_element = match block.pointee.as_ref().map(|pointee| &pointee.content) {
            Some(crate::driver::Content::Bytes(Some(element))) => element.clone(),
            _ => element(self.view_of(&block)),
        };
        let buffer = |(place, memory): (&Arg, &Arg)| {
            let size = self.view_of(memory).and_then(|view| view.size()).unwrap_or(0);
            (place.word.saturating_sub(block.word) as usize, (element(self.view_of(memory)), size))
        };
        let buffers = self.entries(Part::NativeBufferPlaces).iter().zip(self.entries(Part::NativeBuffers));
        let size = self.function.part(Part::NativeArguments).and_then(|block| self.function.covered_bytes(block, self));
        NativeLayout { block: (block_element, size.unwrap_or(0)), buffers: buffers.map(buffer).collect() }
    }
}

impl Scope<'_> {
    pub fn callback_member(&self, log: &CallbackLog, name: &Ident) -> Result<Value> {
        if !log.members().contains(&&*name.name) {
            let mistake = Diagnostic::error(name.span, format!("this callback has no `{}`", name.name));
            return Err(mistake.help(format!("it has: {}", log.members().join(", "))).into());
        }
        let heard = lock(&log.heard).clone();
        Ok(match &*name.name {
            _ if self.is_checking() => Value::Unknown,
            _ if self.exporter().is_some() => self.left_to_program(name.span)?,
            "count" => Value::integer(heard.count.into()),
            _ if heard.count == 0 => {
                let silent = Diagnostic::error(name.span, format!("the callback `{}` was not called", log.name.name));
                return Err(failure(
                    silent.help(format!("if it may come later, first `wait: {}.count > 0`", log.name.name)),
                ));
            }
            "order" => Value::integer(heard.order.into()),
            "status" => Value::integer((heard.arguments[1] as i32).into()),
            "object" => {
                let kind = log.kind.object_type().unwrap_or_default().into();
                self.c_value(&CType::Handle(kind), &heard.arguments[0].to_le_bytes())
            }
            "pointers" => {
                let pointer = CType::Pointer { to: Box::new(CType::Void), constant: false };
                Value::List(
                    heard.arrays[0].bytes.chunks(Pointer.size()).map(|entry| self.c_value(&pointer, entry)).collect(),
                )
            }
            "args" => Value::Array(heard.arrays[0].clone()),
            _ => Value::List(heard.arrays[1..].iter().cloned().map(Value::Array).collect()),
        })
    }

    /// Fails if any callback has been given other user data than its own.
    pub fn inspect_callbacks(&self) -> Result<()> {
        for log in lock(&self.run.callbacks).iter() {
            if let (Some(got), Some(given)) = (lock(&log.heard).wrong_user_data, log.user_data) {
                let title = format!("the callback `{}` got the user data {got:#x}, not {given:#x}", log.name.name);
                return Err(failure(Diagnostic::error(log.name.span, title)));
            }
        }
        Ok(())
    }
}
