//! Whether result files belong together, and whether each sharded run among them is whole.

use std::path::PathBuf;

use clt_outcome::Header;

use crate::describe;
use crate::limits::NAMED_SHARDS;

pub struct Source {
    pub path: PathBuf,
    pub header: Header,
}

impl Source {
    fn complaint(&self, other: &Self, difference: &str) -> String {
        format!("{} does not belong with {}: {difference}", self.path.display(), other.path.display())
    }

    /// What any two files of one report must share.
    fn setting_difference(&self, other: &Self) -> Option<String> {
        let (own, other) = (&self.header, &other.header);
        if own.clt != other.clt {
            Some(format!("clt {} wrote it, not {}", own.clt, other.clt))
        } else {
            (own.seed != other.seed).then(|| format!("its seed is {}, not {}", own.seed, other.seed))
        }
    }

    /// What the shards of one run must share besides.
    fn run_difference(&self, other: &Self) -> Option<String> {
        let devices = |source: &Self| source.header.devices.iter().map(describe::device).collect::<Vec<_>>().join(", ");
        let via = |source: &Self| source.header.via.clone().unwrap_or_else(|| "each case's own way".to_owned());
        let modes = |source: &Self| match &source.header.modes[..] {
            [] => "plainly".to_owned(),
            modes => format!("with --{}", modes.join(" --")),
        };
        if self.shard_count() != other.shard_count() {
            Some(format!("it is one of {} shards, not of {}", self.shard_count(), other.shard_count()))
        } else if self.header.selection != other.header.selection {
            Some("its run selected other cases".to_owned())
        } else if via(self) != via(other) {
            Some(format!("it built programs via {}, not via {}", via(self), via(other)))
        } else if modes(self) != modes(other) {
            Some(format!("it ran {}, not {}", modes(self), modes(other)))
        } else {
            (devices(self) != devices(other)).then(|| format!("it ran on {}, not on {}", devices(self), devices(other)))
        }
    }

    fn shard_count(&self) -> u32 {
        self.header.shard.map_or(1, |shard| shard.count)
    }

    fn shard_index(&self) -> u32 {
        self.header.shard.map_or(1, |shard| shard.index)
    }
}

/// Several runs may share a report, such as one for each driver, as long as each is whole.
pub fn gaps(sources: &[Source]) -> Vec<String> {
    let Some(first) = sources.first() else { return Vec::new() };
    let mut gaps: Vec<_> =
        sources.iter().filter_map(|source| Some(source.complaint(first, &source.setting_difference(first)?))).collect();

    let mut runs: Vec<Vec<&Source>> = Vec::new();
    for source in sources.iter().filter(|source| source.header.shard.is_some()) {
        match runs.iter_mut().find(|run| source.run_difference(run[0]).is_none()) {
            Some(run) => run.push(source),
            None => runs.push(vec![source]),
        }
    }
    let mut first_broken = None;
    for mut run in runs {
        run.sort_by_key(|source| source.shard_index());
        for pair in run.windows(2).filter(|pair| pair[0].shard_index() == pair[1].shard_index()) {
            let (index, count) = (pair[0].shard_index(), pair[0].shard_count());
            let (one, other) = (pair[0].path.display(), pair[1].path.display());
            gaps.push(format!("shard {index}/{count} is repeated: {one} and {other} both hold it"));
        }
        if let Some(missing) = missing(&run) {
            gaps.push(missing);
            // Two runs with holes were most likely meant to be one.
            let other = *first_broken.get_or_insert(run[0]);
            gaps.extend(run[0].run_difference(other).map(|difference| run[0].complaint(other, &difference)));
        }
    }
    gaps
}

/// `run` is sorted by shard.
fn missing(run: &[&Source]) -> Option<String> {
    let count = run[0].shard_count();
    let mut absent =
        (1..=count).filter(|index| run.binary_search_by_key(index, |source| source.shard_index()).is_err());
    let named: Vec<_> = absent.by_ref().take(NAMED_SHARDS).map(|index| format!("{index}/{count}")).collect();
    let more = if absent.next().is_some() { " and more" } else { "" };
    let shards = match named.as_slice() {
        [] => return None,
        [one] => format!("shard {one} is"),
        _ => format!("shards {}{more} are", named.join(", ")),
    };
    Some(format!("{shards} missing from the run of {}", run[0].path.display()))
}
