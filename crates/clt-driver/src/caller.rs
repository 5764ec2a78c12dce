//! The calls and questions of clt's own, on one device.

use std::sync::Arc;

use clt_api::{Api, Function, Role};
use clt_eval::Result;
use clt_opencl::Word;
use clt_syntax::{Diagnostic, Span};
use clt_value::POISON;

use crate::{Arg, Device, Facts, Inquiry, Port, failure, refusal, word_of};

#[derive(Clone)]
pub struct Caller {
    pub api: Arc<Api>,
    pub device: Arc<Device>,
    pub port: Arc<dyn Port>,
}

impl Caller {
    pub fn function(&self, name: &str) -> &Function {
        self.api.function(name).expect("clt's own calls are in the table")
    }

    pub fn constant(&self, name: &str) -> Word {
        self.api.constant(name).expect("clt's own constants are in the table") as Word
    }

    /// A call that must succeed. `errcode_ret` is supplied.
    pub fn demand(&self, name: &str, arguments: impl Into<Vec<Arg>>, span: Span) -> Result<Word> {
        let function = self.function(name);
        let mut arguments = arguments.into();
        let creates = function.parameters.last().is_some_and(|last| last.role == Role::ErrorCode);
        if creates {
            arguments.push(Arg::output(size_of::<i32>()));
        }
        let reply = self.port.invoke(function, &arguments, span)?;
        match reply.status {
            Some(0) if creates && reply.value == 0 => {
                Err(failure(Diagnostic::error(span, format!("{name} reported success but returned NULL"))))
            }
            Some(0) | None => Ok(reply.value),
            Some(status) => Err(refusal(&self.api, name, status, span)),
        }
    }

    /// Enqueues a command and waits for it. `arguments` end before the wait list; the event is returned.
    pub fn enqueue(&self, name: &str, arguments: impl Into<Vec<Arg>>, span: Span) -> Result<Word> {
        let event = Arg::output(size_of::<usize>());
        self.demand(name, [arguments.into(), vec![Arg::NULL, Arg::NULL, event.clone()]].concat(), span)?;
        let event = event.contents();
        if word_of(&event) == 0 || event.iter().all(|byte| *byte == POISON) {
            return Err(failure(Diagnostic::error(span, format!("{name} reported success but gave no event"))));
        }
        let event = word_of(&event);
        self.demand("clWaitForEvents", [1u32.into(), Arg::words([event])], span)?;
        Ok(event)
    }

    /// The same for another device of the platform.
    pub fn on(&self, id: Word, span: Span) -> Result<Self> {
        if id == self.device.id {
            return Ok(self.clone());
        }
        let platform = self.device.platform;
        let facts = Facts::gather(&self.api, |query| self.fact(platform, id, query));
        let facts = facts.map_err(|title| failure(Diagnostic::error(span, title)))?;
        Ok(Self { device: Arc::new(Device { platform, id, facts }), ..self.clone() })
    }

    /// Empty if refused: judging queries is the specs' job, and they need the device to run on.
    pub(crate) fn fact(&self, platform: Word, device: Word, query: &str) -> Vec<u8> {
        let (function, object) = if query.starts_with("CL_PLATFORM") {
            ("clGetPlatformInfo", platform)
        } else {
            ("clGetDeviceInfo", device)
        };
        self.info(function, &[object], query, Span::default()).unwrap_or_default()
    }

    /// A context of just this device.
    pub fn create_context(&self, span: Span) -> Result<Word> {
        let properties = Arg::words([self.constant("CL_CONTEXT_PLATFORM"), self.device.platform, 0]);
        let arguments = [properties, 1u32.into(), Arg::words([self.device.id]), Arg::NULL, Arg::NULL];
        self.demand("clCreateContext", arguments, span)
    }

    /// An inquiry that must succeed. `leading` are the arguments before the room.
    pub fn ask(&self, function: &str, leading: &[Word], span: Span) -> Result<Vec<Vec<u8>>> {
        Inquiry::demand(&self.api, &*self.port, self.function(function), leading, span)
    }

    pub fn info(&self, function: &str, objects: &[Word], query: &str, span: Span) -> Result<Vec<u8>> {
        Ok(self.ask(function, &[objects, &[self.constant(query)]].concat(), span)?.concat())
    }

    /// The handles of a listing or of a query's answer.
    pub fn handles(&self, function: &str, leading: &[Word], span: Span) -> Result<Vec<Word>> {
        Ok(self.ask(function, leading, span)?.concat().chunks(size_of::<usize>()).map(word_of).collect())
    }
}
