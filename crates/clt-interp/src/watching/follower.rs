//! Holds each moment of a run against the reference's journal.

use std::collections::HashMap;
use std::io;

use clt_driver::unjudged;
use clt_eval::{Result, Stop};
use clt_outcome::counted;
use clt_syntax::Diagnostic;
use clt_value::Array;

use super::access::Access;
use super::contrast::{Contrast, Sides};
use super::copy::{Copier, Wanted};
use super::elements::{BYTE, Elements, has_reals};
use super::inventory::Tracked;
use super::journal::{Contents, Entry, Reader};
use super::launched::Launched;
use super::moment::{Moment, is_as_given, read};
use super::tolerance::{Distance, Tolerance};
use super::{Difference, Following, Report};
use crate::frame::Frame;

const SHOWN_MEMORIES: usize = 4;
const NORMALIZED: [(&str, f64); 4] =
    [("CL_UNORM_INT8", 255.0), ("CL_SNORM_INT8", 127.0), ("CL_UNORM_INT16", 65535.0), ("CL_SNORM_INT16", 32767.0)];

pub(super) struct Follower {
    task: Following,
    journal: Reader,
    other_journal: Option<Reader>,
    elements: Elements,
    /// Of the first difference.
    failures: Vec<Diagnostic>,
    /// The most so far. The run goes on past a difference for as long as some tolerance would allow it.
    distance: Option<Distance>,
    later_differences: u64,
}

/// What came of the memory of one moment.
#[derive(Default)]
struct Findings {
    failures: Vec<Diagnostic>,
    wanted: Vec<Wanted>,
    is_partial: bool,
    bytes: u64,
}

fn unlike(what: String) -> Stop {
    Stop::Skip(format!("the two sides cannot be compared: {what}"))
}

fn bytes_of<'a>(all: &'a [Contents], key: &str, size: usize) -> Option<&'a [u8]> {
    all.iter().find(|it| it.key == key && it.bytes.len() == size).map(|it| &it.bytes[..])
}

impl Follower {
    pub fn new(task: Following) -> io::Result<Self> {
        let other_journal = task.other_journal.as_deref().map(Reader::open).transpose()?;
        let (journal, (elements, failures, distance, later_differences)) =
            (Reader::open(&task.journal)?, Default::default());
        Ok(Self { task, journal, other_journal, elements, failures, distance, later_differences })
    }

    /// `group` is the first of the launches that will be looked at together.
    pub fn note_launch(&mut self, frame: &Frame, launched: &Launched, group: u64) {
        self.elements.note(frame, launched, group);
    }

    /// An error ends the run, and [`Self::conclude`] has the last word.
    pub fn follow(&mut self, moment: &Moment, report: &mut Report) -> Result<()> {
        let is_here = |entry: &Entry| entry.place == moment.place() && entry.position == moment.position();
        let entry = self.journal.next().filter(is_here);
        let entry = entry.ok_or_else(|| unlike(format!("the reference does not come to {}", moment.place())))?;
        let other = self.other_journal.as_mut().and_then(Reader::next).filter(is_here).unwrap_or_default();

        let before = self.inputs(moment, &entry, &other)?;
        let found = if before.is_empty() { self.results(moment, &entry, &other, report)? } else { Findings::default() };
        if before.is_empty() && found.failures.is_empty() {
            let launches = moment.occasion.launches().saturating_sub(moment.lost);
            let is_counted = launches > 0 && entry.is_whole && !found.is_partial && self.failures.is_empty();
            report.agreeing += if is_counted { launches } else { 0 };
            report.bytes += if is_counted { found.bytes } else { 0 };
            return Ok(());
        }
        if moment.launched.is_some_and(|launched| launched.request() != entry.request) {
            return Err(unlike(format!("the values or the range of {} depend on the device", moment.place())));
        }
        if !before.is_empty() {
            self.distance = Some(Distance::ENDLESS);
        }
        if self.failures.is_empty() {
            let copy = match (moment.launched, &self.task.copy_to) {
                _ if !before.is_empty() => Err("its inputs differ already".into()),
                _ if moment.occasion.launches() == 0 => Err("the difference shows only after it".into()),
                (Some(launched), Some(folder)) => {
                    Copier::new(moment.frame, folder).copy(launched, moment.inputs, &found.wanted, &mut self.elements)
                }
                _ => Err("clt could not wait for it alone, or it is a command buffer or a native kernel".into()),
            };
            report.difference = Some(Difference { launch: moment.occasion.launch(), place: moment.place(), copy });
            self.failures = before.into_iter().chain(found.failures).take(SHOWN_MEMORIES).collect();
            if moment.launched.is_some_and(|launched| launched.dispatch.local != entry.local) {
                self.note("the two sides launch it with different sizes of a work-group");
            }
            if !entry.is_whole && moment.occasion.launches() > 0 {
                self.note("clt cannot compare all the memory that it may have read, so its inputs may differ too");
            }
        } else {
            self.later_differences += 1;
        }
        if self.distance.is_some_and(Distance::is_endless) { Err(Stop::Skip(String::new())) } else { Ok(()) }
    }

    fn note(&mut self, note: &str) {
        self.failures.iter_mut().take(1).for_each(|first| *first = first.clone().note(note));
    }

    /// Since the moment before left the same data on both sides, what differs now was done by the calls in between.
    fn inputs(&mut self, moment: &Moment, entry: &Entry, other: &Entry) -> Result<Vec<Diagnostic>> {
        let (frame, mut failures) = (moment.frame, Vec::new());
        for (memory, array) in moment.inputs {
            let Some(theirs) = entry.before.iter().find(|it| it.key == memory.key && it.bytes != array.bytes) else {
                continue;
            };
            require_same_size(memory, array, theirs)?;
            let actual = self.elements.typed(frame, memory, array.clone());
            let with_other_poison = bytes_of(&other.before, &memory.key, array.bytes.len());
            let sides = Sides { actual: &actual, reference: &theirs.bytes, with_other_poison, unit: None };
            let found = sides.contrast(Tolerance::default());
            if found.first.is_some() {
                require_same_data(frame, memory, array, theirs)?;
                let failure = describe(moment, memory, &sides, &found, "before");
                failures.push(failure.note("no launch did this: it comes from the calls since the one before"));
            }
        }
        Ok(failures)
    }

    fn results(&mut self, moment: &Moment, entry: &Entry, other: &Entry, report: &mut Report) -> Result<Findings> {
        let (frame, mut findings) = (moment.frame, Findings::default());
        let mut access = Access::new(frame, moment.span);
        let own: HashMap<_, _> = moment.memory.iter().map(|memory| (&memory.key, memory)).collect();
        for theirs in &entry.after {
            let input = bytes_of(&entry.before, &theirs.key, theirs.bytes.len());
            let memory = own.get(&theirs.key).copied();
            let Some((memory, array)) = memory.and_then(|it| Some((it, read(&mut access, it, &mut report.gaps)?)))
            else {
                report.gaps.extend(memory.is_none().then(|| format!("`{}`: only the reference has it", theirs.key)));
                findings.is_partial |= input.is_some() || moment.launched.is_none();
                continue;
            };
            findings.bytes += array.bytes.len() as u64;
            if array.bytes == theirs.bytes {
                continue;
            }
            require_same_size(memory, &array, theirs)?;
            let (actual, unit) = (self.elements.typed(frame, memory, array.clone()), unit_of(frame, memory));
            let with_other_poison = bytes_of(&other.after, &memory.key, array.bytes.len());
            let sides = Sides { actual: &actual, reference: &theirs.bytes, with_other_poison, unit };
            let found = sides.contrast(self.task.tolerance);
            self.distance = self.distance.into_iter().chain(found.distance).reduce(Distance::max);
            if found.unfounded > 0 {
                let (name, place) =
                    (&memory.name, moment.launched.map_or("a launch".into(), |it| format!("`{}`", it.kernel)));
                report
                    .gaps
                    .insert(format!("`{name}`: {place} computes some of it from memory that nothing initialised"));
                findings.is_partial |= !input.is_some_and(|input| sides.has_founded_change(input));
            }
            if let Some(first) = found.first {
                require_same_data(frame, memory, &array, theirs)?;
                findings.failures.push(match self.failures.is_empty() && findings.failures.len() < SHOWN_MEMORIES {
                    true => self.explain(moment, memory, &sides, &found, input.is_some()),
                    false => Diagnostic::error(moment.span, ""),
                });
                let within = unit
                    .map(|unit| self.task.tolerance.in_steps(unit))
                    .or(has_reals(&actual.element).then_some(self.task.tolerance));
                findings.wanted.push(Wanted {
                    key: memory.key.clone(),
                    array: Array { bytes: theirs.bytes.clone(), ..actual.clone() },
                    only: (found.unfounded > 0).then_some(first / actual.element.size()),
                    within: within.filter(|it| !it.is_exact()).map(|it| it.to_string()),
                });
            }
            if found.adopted != *array.bytes {
                access.write(memory.object, &found.adopted).map_err(unjudged)?;
                report.has_adopted = true;
            }
        }
        Ok(findings)
    }

    fn explain(
        &self,
        moment: &Moment,
        memory: &Tracked,
        sides: &Sides,
        found: &Contrast,
        is_argument: bool,
    ) -> Diagnostic {
        let is_bytes = sides.actual.element == BYTE && sides.unit.is_none() && !self.task.tolerance.is_exact();
        let is_after_calls = moment.occasion.launches() == 0;
        let is_transferred = moment.changes.transfer_into(moment.frame, memory.object).is_some();
        let own = moment.frame.objects().get(memory.object).view.as_ref().and_then(|view| view.shape.element.clone());
        let is_retyped = own.is_some_and(|own| has_reals(&own)) && !has_reals(&sides.actual.element);
        let notes = [
            (is_after_calls && is_transferred).then_some("this step is the last to write it, with no launch since"),
            is_retyped.then_some(
                "it is declared with reals, but a kernel takes it for something else, so it is compared exactly",
            ),
            (moment.launched.is_some() && !is_argument)
                .then_some("it is none of the kernel's arguments: an earlier call did this, or a write out of bounds"),
            (is_bytes && !is_retyped).then_some("clt knows its elements only as bytes, and a tolerance is for reals"),
        ];
        let when = if is_after_calls { "at" } else { "after" };
        notes.into_iter().flatten().fold(describe(moment, memory, sides, found, when), Diagnostic::note)
    }

    /// How the run ends, given how its walk did.
    pub fn conclude(&mut self, end: Result<()>) -> Result<()> {
        let further = end.is_ok().then(|| self.journal.next()).flatten();
        if self.failures.is_empty() {
            return further.map_or(end, |entry| Err(unlike(format!("only the reference comes to {}", entry.place))));
        }
        if self.later_differences > 0 {
            let later = counted(self.later_differences, "later comparison");
            self.note(&format!("{later} found a difference too, each from the same inputs on both sides"));
        }
        let tolerances = self.distance.map(Distance::tolerances).unwrap_or_default();
        let extent = if end.is_ok() && further.is_none() { "every launch" } else { "the launches that were compared" };
        self.note(&match &tolerances[..] {
            [] => "no tolerance would pass it: those are for finite reals that a launch computes".into(),
            [only] => format!("--within {only} would pass {extent}"),
            [first, others @ ..] => format!("--within {first} would pass {extent}, as would {}", others.join(" or ")),
        });
        Err(Stop::Failures(std::mem::take(&mut self.failures)))
    }
}

fn describe(moment: &Moment, memory: &Tracked, sides: &Sides, found: &Contrast, when: &str) -> Diagnostic {
    let title = format!("`{}` differs from the reference {when} {}", memory.name, moment.place());
    let transfer =
        moment.changes.transfer_into(moment.frame, memory.object).filter(|_| moment.occasion.launches() == 0);
    let failure = Diagnostic::error(transfer.unwrap_or(moment.span), title);
    sides
        .mismatch(moment.frame, &memory.name, found, memory.is_image(moment.frame), moment.span)
        .into_iter()
        .fold(failure, Diagnostic::mismatch)
}

fn require_same_size(memory: &Tracked, ours: &Array, theirs: &Contents) -> Result<()> {
    match ours.bytes.len() == theirs.bytes.len() {
        true => Ok(()),
        false => Err(unlike(format!("the size of `{}` depends on the device", memory.name))),
    }
}

/// For memory that differs.
fn require_same_data(frame: &Frame, memory: &Tracked, ours: &Array, theirs: &Contents) -> Result<()> {
    match theirs.is_as_given && is_as_given(frame, memory, ours) {
        true => Err(unlike(format!("the data that the spec gives `{}` depends on the device", memory.name))),
        false => Ok(()),
    }
}

/// For a normalized image whose elements are its channels, the stored integer that stands for 1.
fn unit_of(frame: &Frame, memory: &Tracked) -> Option<f64> {
    let resource = frame.objects().get(memory.object);
    let view = resource.view.as_ref()?;
    let [order, channel_type] = view.format?;
    let (_, unit) =
        NORMALIZED.into_iter().find(|(name, _)| frame.case().api.constant(name) == Some(channel_type.into()))?;
    (clt_api::image_pixel_type(order, channel_type) == view.shape.element).then_some(unit)
}
