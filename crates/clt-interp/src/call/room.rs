//! Keeps a call from running over a host pointer, which would look like the driver's crash.

use clt_api::{Part, Role};
use clt_eval::Result;
use clt_syntax::Diagnostic;
use clt_value::POISON;

use super::{Call, output_name};
use crate::driver::{Arg, Content, entry_size};
use crate::limits;
use crate::state::Kind;

impl Call<'_> {
    pub(super) fn provide_room(&mut self) -> Result<()> {
        let (function, checking) = (self.function, self.scope.is_checking());
        // Padding makes up entries, so every need is taken from the arguments as they were written.
        let needs: Vec<_> = (0..self.arguments.len()).map(|index| function.covered_bytes(index, self)).collect();
        for (index, need) in needs.into_iter().enumerate() {
            let Some(mut need) = need else { continue };
            let is_supplied = self.written[index].is_none_or(|argument| output_name(argument).is_some());
            if is_supplied && function.reads_into(&function.parameters[index]) {
                need = if checking { 0 } else { need };
                self.arguments[index] = Arg::output(need.min(limits::SUPPLIED_ROOM));
            }
            self.fit(index, need)?;
        }
        self.fit_texts()?;
        // Where the call is too wrong to say how much it would read.
        if let Some(pointer) = function.part(Part::HostPointer).filter(|it| self.arguments[*it].unknown && !checking) {
            self.arguments[pointer] = Arg::output(4096);
        }
        Ok(())
    }

    fn fit(&mut self, index: usize, need: usize) -> Result<()> {
        let width = self.function.parameters[index].ty.pointee_size();
        if let Some(padded) = self.fitted(&self.arguments[index], index, need, width)? {
            let original = std::mem::replace(&mut self.arguments[index], padded);
            if original.object.is_some() {
                self.padded.push((original, index));
            }
        }
        Ok(())
    }

    /// Each text or binary must be as long as the list of their lengths says.
    fn fit_texts(&mut self) -> Result<()> {
        for (lengths, parameter) in self.function.parameters.iter().enumerate() {
            let Role::LengthsOf(list) = parameter.role else { continue };
            let (Some(lengths), Some(texts)) = (self.arguments[lengths].entries(), self.arguments[list].entries())
            else {
                continue;
            };
            let mut texts = texts.to_vec();
            for (text, length) in texts.iter_mut().zip(lengths) {
                *text = self.fitted(text, list, length.word as usize, 1)?.unwrap_or_else(|| text.clone());
            }
            self.arguments[list] = Arg::list(texts, entry_size(&parameter.ty));
        }
        Ok(())
    }

    /// A roomier copy, if the argument is short and the step expects an error.
    fn fitted(&self, argument: &Arg, index: usize, need: usize, width: usize) -> Result<Option<Arg>> {
        let short = argument
            .pointee
            .as_ref()
            .filter(|pointee| pointee.room < need && !matches!(pointee.content, Content::Nothing));
        let Some(pointee) = short else { return Ok(None) };
        if !self.accepted.may_fail() {
            let name = &self.function.parameters[index].name;
            let title = match &pointee.content {
                Content::List(entries) => {
                    format!("`{name}` has {} entries, but the call will use {}", entries.len(), need / width)
                }
                _ => format!("`{name}` has room for {} bytes, but the call will use {need}", pointee.room),
            };
            let help = "give it more, or ask for less; to test that the call is refused, add `error`";
            return Err(Diagnostic::error(self.span_of(index), title).help(help).into());
        }
        let is_drivers = self.thing(argument).is_some_and(|thing| !matches!(thing.kind, Kind::Host));
        if self.scope.is_checking() || is_drivers {
            return Ok(None);
        }
        Ok(Some(match &pointee.content {
            // More of the last entry, so that the padding brings no second error.
            Content::List(entries) => {
                let more = std::iter::repeat(entries.last().cloned().unwrap_or(Arg::NULL));
                Arg::list(
                    entries
                        .iter()
                        .cloned()
                        .chain(more)
                        .take(need.div_ceil(width).min(limits::PADDED_ENTRIES))
                        .collect(),
                    width,
                )
            }
            _ => {
                let mut bytes = argument.contents();
                bytes.resize(need.min(limits::SUPPLIED_ROOM).max(bytes.len()), POISON);
                Arg::bytes(&bytes, None)
            }
        }))
    }

    /// So that a later `expect` sees anything that a refused call wrote.
    pub(super) fn copy_back_padded(&self) {
        for (original, index) in &self.padded {
            clt_opencl::write(original.word, &self.arguments[*index].contents()[..original.size().unwrap_or(0)]);
        }
    }
}
