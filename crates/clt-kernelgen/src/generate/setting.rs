//! The launch and the build.

use super::avoidance::Avoidance;
use super::dice::Dice;
use crate::tree::{Axis, Build, GroupSize, Kernel, LATEST_LANGUAGE, Launch, MOST_ITEMS, UNOPTIMISED};
use crate::{Abilities, features};

/// These change no result of a kernel that has only ordinary reals.
const OPTIONS: [(usize, &str); 6] = [
    (4, UNOPTIMISED),
    (12, LATEST_LANGUAGE),
    (8, "-cl-std=CL1.2"),
    (4, "-cl-denorms-are-zero"),
    (4, "-cl-finite-math-only"),
    (3, "-cl-kernel-arg-info"),
];

const OPTIONS_WITHOUT_REALS: [(usize, &str); 2] = [(3, "-cl-fast-relaxed-math"), (2, "-cl-mad-enable")];

pub fn empty_kernel(dice: &mut Dice, abilities: &Abilities, has_reals: bool, avoidance: &mut Avoidance) -> Kernel {
    let most = abilities.max_group.max(1);
    let tries = (0..8).map(|_| Kernel::new(launch(dice, most), build(dice, abilities, has_reals)));
    let admitted = { tries }.find(|kernel| avoidance.admit(features::of_setting(kernel)));
    admitted.unwrap_or_else(|| Kernel::new(Launch::line(2, most.min(16)), Build::default()))
}

fn launch(dice: &mut Dice, most_in_group: usize) -> Launch {
    loop {
        let has_offset = dice.chance(15);
        // Sizes at and beside the widths that work-items are vectorised to.
        let locals: &[&[usize]] = match dice.below(10) {
            0 => &[&[1, 2, 4, 5, 8], &[1, 2, 3], &[1, 2, 3]],
            1 | 2 => &[&[1, 2, 3, 4, 8, 16, 17], &[1, 2, 3, 4, 8]],
            _ => &[&[1, 2, 3, 4, 6, 7, 8, 8, 12, 16, 16, 16, 17, 19, 24, 32, 32, 33, 64]],
        };
        let axis = |sizes: &&[usize]| Axis {
            groups: dice.pick(&[1, 1, 2, 2, 3]),
            local: dice.pick(sizes),
            offset: if has_offset { dice.pick(&[0, 1, 5, 16, 1000]) } else { 0 },
        };
        let axes = locals.iter().map(axis).collect();
        let group_size = dice.pick(&[GroupSize::Given, GroupSize::Given, GroupSize::Required, GroupSize::Free]);
        let launch = Launch { axes, group_size };
        let most = if dice.chance(10) { MOST_ITEMS } else { 50 };
        if launch.items_in_group() <= most_in_group && (2..=most).contains(&launch.items()) {
            return launch;
        }
    }
}

fn build(dice: &mut Dice, abilities: &Abilities, has_reals: bool) -> Build {
    let offered = OPTIONS.iter().chain(OPTIONS_WITHOUT_REALS.iter().filter(|_| !has_reals));
    let mut build = Build {
        options: offered.filter(|(percent, _)| dice.chance(*percent)).map(|&(_, option)| option).collect(),
        via: match dice.below(16) {
            0 => Some("binary"),
            1 | 2 if abilities.spirv => Some("spirv"),
            _ => None,
        },
        contracts: dice.chance(30),
        restricts_buffers: dice.chance(35),
        leaves_private_unsaid: dice.chance(50),
        has_wide_ids: dice.chance(40),
    };
    if build.options.contains(LATEST_LANGUAGE) {
        build.options.remove("-cl-std=CL1.2");
    }
    build
}
