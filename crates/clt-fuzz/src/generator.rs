//! What a campaign needs of a generator.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use clt_callgen::Sequence;
use clt_kernelgen::Program;
use clt_value::Random;

pub type Features = BTreeSet<String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generator {
    Kernels,
    Api,
}

impl Generator {
    pub const ALL: [Self; 2] = [Self::Kernels, Self::Api];

    /// The spec with this number, for a device that lacks nothing.
    pub fn emit(self, seed: u64, number: u64) -> String {
        fn spec<T: Generated>(seed: u64, number: u64) -> String {
            T::numbered(seed, number, &T::probe(&mut |_| true), &[]).spec()
        }
        let spec = match self {
            Self::Kernels => spec::<Program>(seed, number),
            Self::Api => spec::<Sequence>(seed, number),
        };
        format!("# Spec {number} of `clt fuzz {self} --seed {seed}`.\n{spec}")
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Kernels => "kernels",
            Self::Api => "api",
        })
    }
}

impl FromStr for Generator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|it| it.to_string() == text).ok_or("write `kernels` or `api`, or neither for both")
    }
}

/// A valid spec that knows how to become simpler and stay valid.
pub trait Generated: Clone {
    const GENERATOR: Generator;
    type Abilities: Sync;

    /// `holds` says whether a condition is true of the device.
    fn probe(holds: &mut dyn FnMut(&str) -> bool) -> Self::Abilities;
    fn generate(seed: u64, abilities: &Self::Abilities, avoided: &[Features]) -> Self;
    fn spec(&self) -> String;
    fn smaller(&self) -> impl Iterator<Item = Self>;
    fn features(&self) -> Features;
    /// `None` if it has no kernel.
    fn unoptimised(&self) -> Option<Self>;
    /// Such as "12 calls".
    fn size(&self) -> String;

    /// With only what the data of this name depends on, where that is a short cut.
    fn keeping(&self, _name: &str) -> Option<Self> {
        None
    }

    fn numbered(seed: u64, number: u64, abilities: &Self::Abilities, avoided: &[Features]) -> Self {
        Self::generate(Random::from_text("fuzz").derive(seed).bits(number), abilities, avoided)
    }
}

impl Generated for Sequence {
    const GENERATOR: Generator = Generator::Api;
    type Abilities = clt_callgen::Abilities;

    fn probe(holds: &mut dyn FnMut(&str) -> bool) -> Self::Abilities {
        clt_callgen::Abilities::probe(holds)
    }

    fn generate(seed: u64, abilities: &Self::Abilities, avoided: &[Features]) -> Self {
        Self::generate(seed, abilities, avoided)
    }

    fn spec(&self) -> String {
        self.spec()
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        self.smaller()
    }

    fn features(&self) -> Features {
        self.features()
    }

    fn unoptimised(&self) -> Option<Self> {
        self.unoptimised()
    }

    fn size(&self) -> String {
        clt_outcome::counted(self.calls(), "call")
    }
}

impl Generated for Program {
    const GENERATOR: Generator = Generator::Kernels;
    type Abilities = clt_kernelgen::Abilities;

    fn probe(holds: &mut dyn FnMut(&str) -> bool) -> Self::Abilities {
        let mut abilities = clt_kernelgen::Abilities::ALL;
        for (condition, field) in clt_kernelgen::Abilities::CONDITIONS {
            *field(&mut abilities) = holds(condition);
        }
        while abilities.max_group > 1 && !holds(&format!("device.max_work_group_size >= {}", abilities.max_group)) {
            abilities.max_group /= 2;
        }
        abilities
    }

    fn generate(seed: u64, abilities: &Self::Abilities, avoided: &[Features]) -> Self {
        Self::generate(seed, abilities, avoided)
    }

    fn spec(&self) -> String {
        self.spec()
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        self.smaller()
    }

    fn features(&self) -> Features {
        self.features()
    }

    fn unoptimised(&self) -> Option<Self> {
        Some(self.unoptimised())
    }

    fn size(&self) -> String {
        format!("{} of kernel", clt_outcome::counted(self.kernel_lines(), "line"))
    }

    fn keeping(&self, name: &str) -> Option<Self> {
        self.keeping(name)
    }
}
