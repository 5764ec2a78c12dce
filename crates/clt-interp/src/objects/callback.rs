//! A callback that is given as `&name`, which records its calls.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use clt_api::Callback;
use clt_driver::{Driver, Word, failure, lock, word_of};
use clt_eval::Result;
use clt_syntax::Diagnostic;
use clt_syntax::ast::Ident;
use clt_value::Scalar::Pointer;
use clt_value::{Array, Type};

/// Numbers the calls of all callbacks, so that their order can be checked.
static CALLS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug)]
pub struct CallbackLog {
    pub name: Ident,
    pub kind: Callback,
    user_data: Option<Word>,
    heard: Mutex<Heard>,
}

/// The count, and the latest call.
#[derive(Clone, Debug, Default)]
pub struct Heard {
    pub count: u64,
    pub order: u64,
    pub arguments: Vec<Word>,
    /// What the arguments pointed to, which is gone once the callback returns.
    pub arrays: Vec<Array>,
    wrong_user_data: Option<Word>,
}

/// What a native kernel copies: its block of arguments, and the buffers whose addresses the driver put in it.
/// Each has an element and a size, and a buffer also the place of its address.
pub struct NativeLayout {
    pub block: (Type, usize),
    pub buffers: Vec<(usize, (Type, usize))>,
}

impl CallbackLog {
    pub fn new(name: Ident, kind: Callback, user_data: Option<Word>) -> Self {
        Self { name, kind, user_data, heard: Mutex::default() }
    }

    pub fn hear(&self, driver: &dyn Driver, arguments: &[Word], native: &NativeLayout) {
        let copy = |address: Word, (element, size): &(Type, usize)| {
            let length = if address == 0 { 0 } else { size / element.size() };
            let bytes = if length == 0 { Vec::new() } else { driver.region(address, length * element.size()).bytes() };
            Array { element: element.clone(), dimensions: vec![length], bytes: bytes.into() }
        };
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

    pub fn heard(&self) -> Heard {
        lock(&self.heard).clone()
    }

    pub fn members(&self) -> &'static [&'static str] {
        match self.kind {
            Callback::Object(_) => &["count", "order", "object"],
            Callback::Event => &["count", "order", "object", "status"],
            Callback::ContextError => &["count", "order"],
            Callback::SvmFree => &["count", "order", "object", "pointers"],
            Callback::NativeKernel => &["count", "order", "args", "buffers"],
        }
    }

    /// Fails if it has been given other user data than its own.
    pub fn inspect(&self) -> Result<()> {
        let (Some(got), Some(given)) = (lock(&self.heard).wrong_user_data, self.user_data) else { return Ok(()) };
        let title = format!("the callback `{}` got the user data {got:#x}, not {given:#x}", self.name.name);
        Err(failure(Diagnostic::error(self.name.span, title)))
    }
}
