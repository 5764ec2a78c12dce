//! Asking for something of unknown size, and distrusting the answer.

use clt_api::{Answer, Api, CType, Function, Role};
use clt_eval::Result;
use clt_opencl::{Region, Word};
use clt_syntax::{Diagnostic, Span};
use clt_value::POISON;

use crate::{Arg, Port, failure, refusal, word_of};

/// Room for the second call where the first was refused as expected.
pub const GUESSED_ROOM: usize = 1024;
/// Bytes that clt supplies for an answer or an output, or pads a pointer's room to.
pub const SUPPLIED_ROOM: usize = 256 << 20;

/// A call that fills room: a `clGet*Info`, or a listing such as `clGetDeviceIDs`.
pub struct Inquiry<'a> {
    api: &'a Api,
    function: &'a Function,
    /// The parameters for the answer, its room and the size that the driver reports.
    pub value: usize,
    pub room: usize,
    pub size: usize,
    /// Bytes in a unit of room.
    pub unit: usize,
    /// `None` for a query that the table lacks.
    pub answer: Option<Answer>,
    subject: String,
}

impl<'a> Inquiry<'a> {
    pub fn of(api: &'a Api, function: &'a Function, arguments: &[Arg]) -> Option<Self> {
        function.parameters.iter().enumerate().find_map(|(value, parameter)| match (&parameter.role, &parameter.ty) {
            (&Role::Answer { name, room, size }, _) => {
                let query = api.query(&function.name, arguments[name].word as u32);
                let subject = query.map_or(&function.name, |query| &query.constant).to_string();
                Some(Self {
                    api,
                    function,
                    value,
                    room,
                    size,
                    unit: 1,
                    answer: query.map(|q| q.answer.clone()),
                    subject,
                })
            }
            (&Role::Listing { room, length }, CType::Pointer { to, .. }) => Some(Self {
                api,
                function,
                value,
                room,
                size: length,
                unit: to.size(),
                answer: Some(Answer::List((**to).clone())),
                subject: function.name.to_string(),
            }),
            _ => None,
        })
    }

    fn size_output(&self) -> Arg {
        Arg::output(if self.unit == 1 { size_of::<usize>() } else { size_of::<u32>() })
    }

    pub fn fixed_size(&self) -> Option<usize> {
        match self.answer.as_ref()? {
            Answer::One(ty) => Some(ty.size()),
            Answer::Array(ty, length) => Some(ty.size() * length),
            Answer::List(_) | Answer::Text | Answer::Binaries => None,
        }
    }

    /// The size that a successful call reported, in bytes, once it is seen to fit the query's type.
    fn reported(&self, output: &Arg, span: Span) -> Result<usize> {
        let bytes = output.contents();
        let fault = |what: String| Err(failure(Diagnostic::error(span, format!("{}: {what}", self.subject))));
        if is_unwritten(&bytes) {
            return fault("the size of the answer was never written".to_owned());
        }
        let width = self.size_output().size().unwrap_or_default().min(bytes.len());
        let size = (word_of(&bytes[..width]) as usize).saturating_mul(self.unit);
        let step = match &self.answer {
            Some(Answer::List(ty)) => ty.size(),
            Some(Answer::Binaries) => size_of::<usize>(),
            _ => 1,
        };
        match self.fixed_size() {
            Some(fixed) if size != fixed => fault(format!("the answer has {size} bytes, but its type has {fixed}")),
            _ if !size.is_multiple_of(step) => fault(format!("the answer has {size} bytes, but each entry has {step}")),
            _ if size > SUPPLIED_ROOM => fault(format!("the answer is said to have {size} bytes")),
            _ => Ok(size),
        }
    }

    /// Whether what the driver wrote can be an answer.
    fn verify(&self, bytes: &[u8], span: Span) -> Result<()> {
        let fault = |what: &str| Err(failure(Diagnostic::error(span, format!("{}: {what}", self.subject))));
        match &self.answer {
            Some(Answer::Text) if !bytes.is_empty() && !bytes.contains(&0) => fault("the text does not end in a NUL"),
            Some(Answer::One(ty) | Answer::List(ty) | Answer::Array(ty, _))
                if ty.size() > 1 && bytes.chunks(ty.size()).any(is_unwritten) =>
            {
                fault("the answer, or a part of it, was never written")
            }
            _ => Ok(()),
        }
    }

    /// Makes the call, first asking for the size if the room is not known, and supplying the answer's memory if that
    /// is. `judge` sees each status. Gives the answer's bytes if the call succeeded, in parts for binaries.
    pub fn make(
        &self,
        port: &dyn Port,
        arguments: &mut [Arg],
        judge: &dyn Fn(i32) -> Result<()>,
        span: Span,
    ) -> Result<Option<Vec<Vec<u8>>>> {
        let &Inquiry { function, value, room, size, unit, .. } = self;
        let succeeds = |arguments: &[Arg]| {
            let status = port.invoke(function, arguments, span)?.status.unwrap_or(0);
            judge(status).map(|()| status == 0)
        };
        if !arguments[size].is_known() {
            arguments[size] = self.size_output();
        }
        if !arguments[room].is_known() {
            let mut first = arguments.to_vec();
            (first[room], first[value], first[size]) = (Arg::NULL, Arg::NULL, self.size_output());
            let bytes = match succeeds(&first)? {
                true => self.reported(&first[size], span)?,
                false => self.fixed_size().unwrap_or(GUESSED_ROOM),
            };
            // Room for no entries is an error in most listings, and there is nothing to fetch.
            if bytes == 0 {
                arguments[size].store(&first[size].contents());
                return Ok(Some(vec![Vec::new()]));
            }
            arguments[room] = (bytes / unit).into();
        }
        let offered = (arguments[room].word as usize).saturating_mul(unit).min(SUPPLIED_ROOM);
        let mut binaries = Vec::new();
        if !arguments[value].is_known() && self.answer == Some(Answer::Binaries) {
            binaries = self.room_for_binaries(port, arguments[0].word, span)?;
            let slots = offered.div_ceil(size_of::<usize>()).max(binaries.len());
            arguments[value] = Arg::words(binaries.iter().cloned().chain(std::iter::repeat(Arg::NULL)).take(slots));
        } else if !arguments[value].is_known() {
            arguments[value] = Arg::output(offered);
        }
        let succeeded = succeeds(arguments)?;
        if binaries.iter().chain([&arguments[value]]).filter_map(Arg::region).any(Region::is_overrun) {
            let title = format!("{}: the driver wrote past the room that it was given", self.subject);
            return Err(failure(Diagnostic::error(span, title)));
        }
        if !succeeded {
            return Ok(None);
        }
        let written = if arguments[size].word == 0 { None } else { Some(self.reported(&arguments[size], span)?) };
        if arguments[value].word == 0 {
            return Ok(None);
        }
        if self.answer == Some(Answer::Binaries) && !binaries.is_empty() {
            return Ok(Some(binaries.iter().map(Arg::contents).collect()));
        }
        // A listing may be cut short; an answer may not.
        let written = written.or(self.fixed_size());
        if let Some(written) = written.filter(|written| unit == 1 && *written > offered) {
            let title =
                format!("{}: success, though the answer has {written} bytes and the room {offered}", self.subject);
            return Err(failure(Diagnostic::error(span, title)));
        }
        let mut bytes = arguments[value].contents();
        bytes.truncate(written.unwrap_or(offered).min(offered));
        match written {
            Some(_) => self.verify(&bytes, span)?,
            None if unit > 1 => {
                bytes.truncate(unit * bytes.chunks(unit).take_while(|entry| !is_unwritten(entry)).count())
            }
            None => {}
        }
        let lists_objects = unit > 1 && matches!(self.answer, Some(Answer::List(CType::Handle(_))));
        if lists_objects && bytes.chunks(unit).any(|entry| word_of(entry) == 0) {
            return Err(failure(Diagnostic::error(span, format!("{}: an object in the list is NULL", self.subject))));
        }
        Ok(Some(vec![bytes]))
    }

    fn room_for_binaries(&self, port: &dyn Port, program: Word, span: Span) -> Result<Vec<Arg>> {
        let query = self.api.constant("CL_PROGRAM_BINARY_SIZES").expect("a core constant") as Word;
        let sizes = Self::demand(self.api, port, self.function, &[program, query], span)?.concat();
        let room = |size: &[u8]| match word_of(size) as usize {
            size if size <= SUPPLIED_ROOM => Ok(Arg::output(size)),
            size => Err(failure(Diagnostic::error(span, format!("a program's binary is said to have {size} bytes")))),
        };
        sizes.chunks(size_of::<usize>()).map(room).collect()
    }

    /// One that must succeed. `leading` are the arguments before the room.
    pub(crate) fn demand(
        api: &Api,
        port: &dyn Port,
        function: &Function,
        leading: &[Word],
        span: Span,
    ) -> Result<Vec<Vec<u8>>> {
        let mut arguments: Vec<Arg> = leading.iter().map(|word| Arg::from(*word)).collect();
        arguments.resize(function.parameters.len(), Arg::UNKNOWN);
        let inquiry = Inquiry::of(api, function, &arguments).expect("the function gives an answer or a listing");
        let judge = |status| if status == 0 { Ok(()) } else { Err(refusal(api, &function.name, status, span)) };
        Ok(inquiry.make(port, &mut arguments, &judge, span)?.unwrap_or_default())
    }
}

fn is_unwritten(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| *byte == POISON)
}
