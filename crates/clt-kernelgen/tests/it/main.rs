mod generating;
mod reducing;

use clt_kernelgen::{Abilities, Program};

/// Small groups keep the interpreter quick.
const SMALL: Abilities = Abilities { max_group: 2, ..Abilities::ALL };

fn programs(count: u64, abilities: Abilities) -> impl Iterator<Item = Program> {
    (0..count).map(move |seed| Program::generate(seed, &abilities, &[]))
}
