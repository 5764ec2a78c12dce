//! What memory holds, as formulas, so that a gigabyte is as quick to predict and as short to write as a byte.

use std::ops::Range;

/// A prime, so that data which lands a power of two away from its place is wrong there.
const MODULUS: u64 = 251;
/// Up to this many bytes are listed, where their formulas would be longer.
const LONGEST_LIST: u64 = 24;

/// The byte at `i` is `(step * ((i + phase) % period) + first) % MODULUS + plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wave {
    step: u64,
    first: u64,
    period: u64,
    phase: u64,
    plus: u8,
}

impl Wave {
    /// Another for each key.
    pub fn of(key: u64) -> Self {
        Self { step: 1 + key % (MODULUS - 1), first: key * 37 % MODULUS, period: MODULUS, phase: 0, plus: 0 }
    }

    pub fn constant(byte: u8) -> Self {
        Self { step: 0, first: 0, period: 1, phase: 0, plus: byte }
    }

    /// Its first bytes, again and again.
    pub fn repeating(self, period: u64) -> Self {
        Self { period, ..self }
    }

    pub fn at(self, place: u64) -> u8 {
        (((self.step * ((place + self.phase) % self.period) + self.first) % MODULUS) as u8).wrapping_add(self.plus)
    }

    /// With the byte that was at `from` at `to`.
    pub fn moved(self, from: u64, to: u64) -> Self {
        Self { phase: (self.phase + from + self.period - to % self.period) % self.period, ..self }
    }

    pub fn plus(self, amount: u8) -> Self {
        Self { plus: self.plus.wrapping_add(amount), ..self }
    }

    pub fn expression(self) -> String {
        let Self { step, first, period, phase, plus } = self;
        let ramp = match (period, phase) {
            (1, _) => return self.at(0).to_string(),
            (MODULUS, _) => format!("({step} * i + {}) % {MODULUS}", (first + step * phase) % MODULUS),
            (_, 0) => format!("({step} * (i % {period}) + {first}) % {MODULUS}"),
            _ => format!("({step} * ((i + {phase}) % {period}) + {first}) % {MODULUS}"),
        };
        if plus == 0 { ramp } else { format!("uchar({ramp} + {plus})") }
    }
}

/// Runs of bytes, in order. What lies between them is undefined.
#[derive(Clone, Debug, Default)]
pub struct Contents(Vec<(Range<u64>, Wave)>);

impl Contents {
    pub fn filled(range: Range<u64>, wave: Wave) -> Self {
        Self(vec![(range, wave)])
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = Range<u64>> {
        self.0.iter().map(|(range, _)| range.clone())
    }

    pub fn at(&self, place: u64) -> Option<u8> {
        self.0.iter().find(|(range, _)| range.contains(&place)).map(|(_, wave)| wave.at(place))
    }

    pub fn defined_bytes(&self) -> u64 {
        self.runs().map(|run| run.end - run.start).sum()
    }

    /// The bytes of `range`, moved so that it starts at `to`.
    pub fn part(&self, range: Range<u64>, to: u64) -> Self {
        let clip = |(own, wave): &(Range<u64>, Wave)| {
            let (start, end) = (own.start.max(range.start), own.end.min(range.end));
            (start < end).then(|| (start - range.start + to..end - range.start + to, wave.moved(range.start, to)))
        };
        Self(self.0.iter().filter_map(clip).collect())
    }

    pub fn plus(self, amount: u8) -> Self {
        Self(self.0.into_iter().map(|(range, wave)| (range, wave.plus(amount))).collect())
    }

    /// All of `new` lies in `range`.
    pub fn replace(&mut self, range: Range<u64>, new: Self) {
        let (before, after) = (self.part(0..range.start, 0), self.part(range.end..u64::MAX, range.end));
        self.0.clear();
        for (range, wave) in before.0.into_iter().chain(new.0).chain(after.0) {
            match self.0.last_mut() {
                Some((last, own)) if last.end == range.start && *own == wave => last.end = range.end,
                _ => self.0.push((range, wave)),
            }
        }
    }

    /// The entries of an `expect` for the array `name`, which has `size` bytes.
    pub fn expectations(&self, name: &str, size: u64) -> Vec<(String, String)> {
        let target = |range: &Range<u64>| match *range == (0..size) {
            true => name.to_owned(),
            false => format!("{name}[{}..{}]", range.start, range.end),
        };
        if let [(first, _), _, .., (last, _)] = &self.0[..]
            && last.end - first.start <= LONGEST_LIST
        {
            return vec![(target(&(first.start..last.end)), self.list(first.start..last.end, 1))];
        }
        self.0.iter().map(|(range, wave)| (target(range), wave.expression())).collect()
    }

    /// As little-endian numbers of `width` bytes.
    pub fn list(&self, range: Range<u64>, width: u64) -> String {
        let number = |start: u64| {
            let value = (start..start + width).rev().try_fold(0, |high, at| Some(high << 8 | u64::from(self.at(at)?)));
            value.map_or("_".to_owned(), |value: u64| value.to_string())
        };
        format!("[{}]", Vec::from_iter(range.step_by(width as usize).map(number)).join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::{Contents, Wave};
    use crate::dice::Dice;

    #[test]
    fn formulas_agree_with_an_array_of_bytes() {
        const SIZE: u64 = 600;
        let mut dice = Dice::new(1);
        let (mut contents, mut bytes) = (Contents::default(), vec![None; SIZE as usize]);
        for turn in 0..300 {
            let length = dice.amount(SIZE / 2);
            let (from, to) = (dice.place(SIZE - length), dice.place(SIZE - length));
            let new: Vec<_> = if dice.one_in(3) {
                let period = 1 << dice.below(8);
                let wave = Wave::of(turn).repeating(period).moved(0, to);
                contents.replace(to..to + length, Contents::filled(to..to + length, wave));
                (0..length).map(|at| Some(Wave::of(turn).at(at % period))).collect()
            } else {
                contents.replace(to..to + length, contents.part(from..from + length, to).plus(200));
                bytes[from as usize..][..length as usize].iter().map(|it| Some(u8::wrapping_add((*it)?, 200))).collect()
            };
            bytes[to as usize..][..length as usize].copy_from_slice(&new);
            assert_eq!(Vec::from_iter((0..SIZE).map(|at| contents.at(at))), bytes);
        }
    }
}
