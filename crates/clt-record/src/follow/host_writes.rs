//! Writes only what the host changed. To write more would put right what a faulty device has left there.

use std::ops::Range;

use super::{Action, Followed, World};
use crate::data::Data;
use crate::objects::{Id, Place};

/// Each is a step, and a call in a replay.
const MOST_RUNS: usize = 32;
const UNMAPPED_NOTE: &str = "The application changes the memory behind CL_MEM_USE_HOST_PTR without mapping it, which \
    OpenCL leaves undefined. This spec writes those changes to the object";
const SCATTERED_NOTE: &str = "Where the host's changes are scattered, or in an image, this spec also writes what lies \
    between them. A wrong result there goes unseen";

/// For the memory behind `CL_MEM_USE_HOST_PTR`.
pub fn changes<'a>(world: &mut World<'_, 'a>, object: Id, before: &Data, after: Data<'a>) -> Followed<()> {
    let mut runs = runs(&world.load(before)?, &world.load(&after)?, world.story.objects.scalar(object).size());
    let (is_image, notes) = (world.story.objects.has_pixels(object), &mut world.story.notes);
    notes.insert(UNMAPPED_NOTE.to_owned());
    if is_image || runs.len() > MOST_RUNS {
        notes.insert(SCATTERED_NOTE.to_owned());
        runs = Vec::from_iter(runs.first().zip(runs.last()).map(|(first, last)| first.start..last.end));
    }
    if is_image {
        world.story.push(Action::Write(object.into(), after));
        return Ok(());
    }
    parts(world, &object.into(), &after, runs)
}

/// For a mapping, of which commands are yet to fill some parts.
pub fn around(world: &mut World, place: &Place, data: &Data, mut filled: Vec<Range<u64>>) -> Followed<()> {
    filled.sort_by_key(|range| range.start);
    filled.push(data.length()..data.length());
    let mut end = 0;
    let gap = |next: Range<u64>| {
        let gap = end..next.start;
        end = next.end.max(end);
        Some(gap).filter(|gap| !gap.is_empty())
    };
    parts(world, place, data, filled.into_iter().filter_map(gap).collect())
}

fn parts(world: &mut World, place: &Place, data: &Data, parts: Vec<Range<u64>>) -> Followed<()> {
    let bytes = world.load(data)?;
    for Range { start, end } in parts {
        let part = bytes.get(start as usize..end as usize).ok_or("its log is damaged")?.to_vec();
        let (start, end) = (place.offset(start), place.offset(end));
        world.story.objects.cut(place.object, start | end);
        let place = Place { object: place.object, bytes: Some(start..end) };
        world.story.push(Action::Write(place, Data::Bytes(part.into())));
    }
    Ok(())
}

/// The bytes of each run of elements that differ.
fn runs(before: &[u8], after: &[u8], element: usize) -> Vec<Range<u64>> {
    let mut runs = Vec::<Range<u64>>::new();
    let pairs = (0..).step_by(element).zip(before.chunks(element).zip(after.chunks(element)));
    for (start, (_, new)) in pairs.filter(|(_, (old, new))| old != new) {
        let end = start + new.len() as u64;
        match runs.last_mut().filter(|last| last.end == start) {
            Some(last) => last.end = end,
            None => runs.push(start..end),
        }
    }
    runs
}
