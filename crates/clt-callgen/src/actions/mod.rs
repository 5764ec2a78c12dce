//! The actions. Each has a function that proposes it, and says how it plays and what reduction may turn.

pub mod buffers;
pub mod builds;
pub mod events;
pub mod facts;
pub mod fills;
pub mod images;
pub mod launches;
pub mod lifetimes;
pub mod maps;
pub mod transfers;

pub use builds::{Kernel, Program};
pub use launches::Sampler;
pub use maps::Mapping;

use crate::action::Id;
use crate::script::Script;
use crate::world::World;

/// Above the id of any action.
const FIRST_CLOSING_ID: Id = 1 << 20;

/// Lets every command end, and judges what is still due.
pub fn conclude(mut world: World) -> Script {
    world.script.stop_noting();
    let concluded = events::open_all(&mut world)
        .and_then(|()| maps::unmap_all(FIRST_CLOSING_ID, &mut world))
        .and_then(|()| events::finish_all(&mut world))
        .and_then(|()| lifetimes::await_destructors(&mut world));
    concluded.expect("no action leaves a command that cannot be waited for");
    world.script
}
