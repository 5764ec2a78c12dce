//! A kernel that is known to be well defined, with what it computes.

use std::collections::BTreeSet;

use crate::reduce::{self, Progress};
use crate::run::{self, Results};
use crate::tree::{Kernel, UNOPTIMISED};
use crate::{Abilities, features, generate, print};

#[derive(Clone, Debug)]
pub struct Program {
    kernel: Kernel,
    results: Results,
    progress: Progress,
}

impl Program {
    /// The same on every machine. `avoided` are sets of features: none of them is wholly present in the result, unless
    /// it is empty.
    pub fn generate(seed: u64, abilities: &Abilities, avoided: &[BTreeSet<String>]) -> Self {
        let kernel = generate::kernel(seed, abilities, avoided);
        Self::new(kernel, Progress::default()).expect("each statement ran when it was generated")
    }

    fn new(kernel: Kernel, progress: Progress) -> Option<Self> {
        let results = kernel.is_well_formed().then(|| run::results(&kernel).ok())??;
        (!results.is_empty()).then_some(Self { kernel, results, progress })
    }

    /// An ordinary, self-contained YAML spec, independent of its id and of `--seed`.
    pub fn spec(&self) -> String {
        print::spec(&self.kernel, &self.results)
    }

    /// Smaller programs, most promising first. Each remembers the edit that made it, and its own smaller programs go on
    /// from there, so `while let Some(next) = program.smaller().find(fails)` does not start over.
    pub fn smaller(&self) -> impl Iterator<Item = Self> + '_ {
        reduce::candidates(&self.kernel, self.progress).filter_map(|(kernel, progress)| Self::new(kernel, progress))
    }

    /// The program with only what this buffer of its spec depends on. `None` if that is no smaller.
    pub fn keeping(&self, buffer: &str) -> Option<Self> {
        let kept = self.results.keys().find(|&&variable| self.kernel.name(variable) == buffer)?;
        Self::new(reduce::keeping(&self.kernel, *kept)?, self.progress)
    }

    /// Readable names of what it uses. What every program has, such as a store to global memory, has no name.
    pub fn features(&self) -> BTreeSet<String> {
        features::of_kernel(&self.kernel).into_iter().map(str::to_owned).collect()
    }

    pub fn unoptimised(&self) -> Self {
        let mut program = self.clone();
        program.kernel.build.options.insert(UNOPTIMISED);
        program
    }

    pub fn kernel_lines(&self) -> usize {
        print::source(&self.kernel).lines().count()
    }

    /// What reduction lowers: each of [`smaller`](Self::smaller) has less.
    pub fn weight(&self) -> usize {
        reduce::weight(&self.kernel)
    }
}
