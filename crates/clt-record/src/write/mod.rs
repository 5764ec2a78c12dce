//! Words a story as the keys of a spec.

mod cast;
mod declarations;
mod launch;
mod line;
mod loops;
mod names;
mod repeats;
mod script;
mod steps;
mod words;

use std::io;

use clt_print::{Entry, Value};

use self::cast::Cast;
pub use self::launch::launch;
pub use self::loops::MOST_STEPS;
use self::steps::Steps;
use self::words::Words;
use crate::data::Files;
use crate::follow::Story;

/// `None` if there is no step. Gives the story a gap if it is too long.
pub fn everything(story: &mut Story, files: &mut Files, most_steps: usize) -> io::Result<Option<Vec<Entry>>> {
    let mut steps = script(story, Cast::of(story), files)?;
    if steps.script.sequence.is_empty() {
        // The case's own objects would do all that the process did, so they must not stand for its objects.
        steps = script(story, Cast { keeps_idle: true, ..Cast::default() }, files)?;
    }
    let Steps { words: Words { mut names, mut declarations, .. }, script, .. } = steps;
    let mut folded = loops::fold(&script, files, &mut names, most_steps)?;
    if folded.is_cut {
        story.gap = Some("it has more different steps than a spec can hold".to_owned());
    }
    if folded.steps.is_empty() {
        return Ok(None);
    }
    declarations.lets = folded.tables;
    if let Some(gap) = &story.gap {
        declarations.lets.insert(0, Entry::new("is_whole_recording", Value::expression(false)));
        let end = Entry::new("requires", Value::expression("is_whole_recording"));
        folded.steps.push(Value::Map(vec![end.comment(format!("The recording ends here, because {gap}."))]));
    }
    Ok(Some(declarations.entries().into_iter().chain(Entry::list("steps", folded.steps)).collect()))
}

fn script<'w, 'a>(story: &'w Story<'a>, cast: Cast<'a>, files: &'w mut Files) -> io::Result<Steps<'w, 'a>> {
    let mut steps = Steps::new(Words::new(&story.objects, cast, files));
    steps.declare()?;
    for (number, action) in story.actions.iter().enumerate() {
        steps.add(action)?;
        steps.retire(action, number);
    }
    Ok(steps)
}
