//! Which of many patterns match an id, at a cost that does not grow with their number.

use std::collections::HashMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use clt_outcome::WORKER_EXIT;
use clt_spec::matches_glob;

use crate::Renames;

/// Patterns with a value each.
#[derive(Debug)]
pub(super) struct Patterns<T> {
    /// By today's id, each as it was written.
    exact: HashMap<String, Vec<(String, T)>>,
    /// From the least specific to the most.
    wild: Vec<(String, T)>,
    /// Finds in an id the rarest piece of text of each wildcard pattern. Only those patterns need a closer look.
    pieces: AhoCorasick,
    /// For each of the pieces, positions in `wild`.
    by_piece: Vec<Vec<usize>>,
    /// Those that are all `*`.
    bare: Vec<usize>,
}

fn pieces_of(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('*').filter(|piece| !piece.is_empty())
}

impl<T> Patterns<T> {
    /// An id may hold a `*`, as in `[OP=*]`. A pattern that `is_id` names that case alone.
    pub fn new<'a>(
        written: impl Iterator<Item = (&'a str, T)>,
        renames: &Renames,
        is_id: impl Fn(&str) -> bool,
    ) -> Self {
        let (mut exact, mut wild) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (pattern, value) in written {
            match pattern.contains('*') && !is_id(pattern) {
                true => wild.push((pattern.to_owned(), value)),
                false => exact.entry(renames.today(pattern).to_owned()).or_default().push((pattern.to_owned(), value)),
            }
        }
        wild.sort_by_cached_key(|(pattern, _)| pieces_of(pattern).map(str::len).sum::<usize>());

        let mut uses = HashMap::<_, usize>::new();
        wild.iter().flat_map(|(pattern, _)| pieces_of(pattern)).for_each(|piece| *uses.entry(piece).or_default() += 1);
        let (mut by_piece, mut bare) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (at, (pattern, _)) in wild.iter().enumerate() {
            let rarest = pieces_of(pattern).min_by_key(|piece| (uses[piece], usize::MAX - piece.len()));
            rarest.map_or(&mut bare, |piece| by_piece.entry(piece).or_default()).push(at);
        }
        let (pieces, by_piece): (Vec<_>, _) = by_piece.into_iter().unzip();
        let pieces = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(pieces);
        Self { pieces: pieces.expect("the limit on a file's size keeps it small enough"), exact, wild, by_piece, bare }
    }

    /// Those that match, the most specific first: the id itself, then by the number of characters other than `*`,
    /// and of equals the last. No wildcard matches a worker's end, which is not a case. A case also answers to its former ids.
    pub fn matching<'a>(&'a self, id: &'a str, renames: &'a Renames) -> impl Iterator<Item = (&'a str, &'a T)> {
        let names = move || [id].into_iter().chain(renames.former(id).iter().map(String::as_str));
        let exact = self.exact.get(id).into_iter().flatten().rev().map(|(written, value)| (written.as_str(), value));
        let mut likely = Vec::new();
        if id != WORKER_EXIT && !self.wild.is_empty() {
            let found = names().flat_map(|name| self.pieces.find_overlapping_iter(name));
            let found = found.flat_map(|found| &self.by_piece[found.pattern()]);
            likely.extend(found.chain(&self.bare).copied());
            likely.sort_unstable();
            likely.dedup();
        }
        let wild = likely.into_iter().rev().map(|at| (self.wild[at].0.as_str(), &self.wild[at].1));
        exact.chain(wild.filter(move |(pattern, _)| names().any(|name| matches_glob(pattern, name))))
    }
}

#[cfg(test)]
mod tests {
    use super::{Patterns, Renames, WORKER_EXIT, matches_glob};

    #[test]
    fn the_most_specific_pattern_wins_in_any_order() {
        let mut written = ["s/a::x[OP=+]", "s/a::x[OP=*]", "s/a::*", "s/*", "*"];
        for _ in 0..2 {
            let patterns = Patterns::new(written.iter().map(|&pattern| (pattern, ())), &Renames::default(), |it| {
                it.ends_with("*]")
            });
            for (id, wanted) in
                [("s/a::x[OP=+]", "s/a::x[OP=+]"), ("s/a::x[OP=-]", "s/a::*"), ("s/b", "s/*"), ("t", "*")]
            {
                assert_eq!(patterns.matching(id, &Renames::default()).next(), Some((wanted, &())));
            }
            assert_eq!(patterns.matching(WORKER_EXIT, &Renames::default()).next(), None);
            written.reverse();
        }
    }

    #[test]
    fn the_index_finds_what_trying_every_pattern_does() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut text = |letters: &[char]| -> String {
            (0..random.usize(1..7)).map(|_| letters[random.usize(..letters.len())]).collect()
        };
        let written: Vec<_> = (0..200).map(|_| text(&['a', 'b', 'é', '*'])).collect();
        let patterns = Patterns::new(written.iter().map(String::as_str).zip(0..), &Renames::default(), |_| false);
        for _ in 0..200 {
            let id = text(&['a', 'b', 'é']);
            let mut found: Vec<usize> = patterns.matching(&id, &Renames::default()).map(|(_, at)| *at).collect();
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..200).filter(|&at| matches_glob(&written[at], &id))), "{id}");
        }
    }
}
