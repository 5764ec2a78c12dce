//! The few types that one program is made of, so that its values often meet without a conversion.

use clt_value::Scalar;

use super::avoidance::Avoidance;
use super::dice::Dice;
use crate::tree::{Layout, Number, Record, Type};
use crate::{Abilities, features};

const LARGEST_RECORD: usize = 160;

pub struct Palette {
    scalars: Vec<Scalar>,
    lanes: Vec<usize>,
    has_long: bool,
    records: Vec<Type>,
    records_made: usize,
}

impl Palette {
    pub fn new(dice: &mut Dice, abilities: &Abilities, avoidance: &mut Avoidance) -> Self {
        use Scalar::{Char, Double, Float, Half, Int, Long, Short, UChar, UInt, ULong, UShort};
        let mut offered =
            vec![Char, UChar, UChar, Short, UShort, UShort, Int, Int, Int, UInt, UInt, UInt, Float, Float];
        offered.extend([Long, ULong, ULong].into_iter().filter(|_| abilities.long));
        offered
            .extend([(Double, abilities.double), (Half, abilities.half)].into_iter().filter(|it| it.1).map(|it| it.0));
        let mut admits = |number: Number| avoidance.admit(features::of_type(&number.into()));
        let mut scalars: Vec<_> = (0..=dice.below(4)).map(|_| dice.pick(&offered)).collect();
        scalars.retain(|&scalar| admits(Number::one(scalar)));
        if scalars.iter().all(|scalar| scalar.is_real()) {
            scalars.push(dice.pick(&[Int, UInt]));
        }
        let [first, second] = [(); 2].map(|()| dice.pick(&[2, 2, 3, 4, 4, 4, 8, 8, 16]));
        let mut lanes =
            dice.pick(&[&[1][..], &[1], &[1, first], &[1, first, first, first], &[1, 1, first, second]]).to_vec();
        lanes.retain(|&lanes| admits(Number::INT.with_lanes(lanes)));
        Self { scalars, lanes, has_long: abilities.long, records: Vec::new(), records_made: 0 }
    }

    pub fn has_reals(&self) -> bool {
        self.scalars.iter().any(|scalar| scalar.is_real())
    }

    pub fn number(&self, dice: &mut Dice) -> Number {
        Number { scalar: dice.pick(&self.scalars), lanes: dice.pick(&self.lanes) }
    }

    pub fn integer(&self, dice: &mut Dice) -> Number {
        std::iter::repeat_with(|| self.number(dice)).find(|it| !it.is_real()).expect("one type is an integer")
    }

    /// The integers with this many bytes, if the device has them.
    pub fn sized(&self, like: Number, bytes: usize) -> Option<Number> {
        let all = [Scalar::Char, Scalar::Short, Scalar::Int, Scalar::Long];
        let found = like.of(all.into_iter().find(|it| it.size() == bytes && (bytes < 8 || self.has_long))?);
        Some(if like.scalar.is_signed_integer() { found } else { found.unsigned() })
    }

    pub fn array(&mut self, dice: &mut Dice) -> Type {
        let element = match dice.favourite("element", &[(6, 0), (2, 1), (1, 2)]) {
            0 => self.number(dice).into(),
            1 => self.record(dice),
            _ => Type::from(self.number(dice)).array(2 + dice.below(3)),
        };
        let length = dice.pick(&[2, 3, 4, 4, 5, 8, 8, 9, 16, 17, 33]).min(48 / element.leaves().len());
        element.array(length.max(2))
    }

    pub fn record(&mut self, dice: &mut Dice) -> Type {
        if self.records.len() >= 3 || (!self.records.is_empty() && dice.chance(60)) {
            return dice.pick(&self.records);
        }
        let layout = dice.favourite("layout", &[(5, Layout::Struct), (1, Layout::Packed), (2, Layout::Union)]);
        let mut fields = if layout == Layout::Union { self.members(dice) } else { self.fields(dice) };
        while fields.len() > 1 && fields.iter().map(Type::size).sum::<usize>() > LARGEST_RECORD {
            fields.pop();
        }
        let record = self.record_of(layout, fields);
        self.records.push(record.clone());
        record
    }

    pub fn record_of(&mut self, layout: Layout, fields: Vec<Type>) -> Type {
        self.records_made += 1;
        Type::Record(Record { number: self.records_made, layout, fields }.into())
    }

    fn fields(&self, dice: &mut Dice) -> Vec<Type> {
        let field = |dice: &mut Dice| match dice.below(8) {
            0 if !self.records.is_empty() => dice.pick(&self.records),
            1 | 2 => Type::from(self.number(dice).with_lanes(1)).array(1 + dice.below(5)),
            // Odd sizes make padding.
            3 => Number::one(dice.pick(&[Scalar::Char, Scalar::UChar, Scalar::Short])).into(),
            _ => self.number(dice).into(),
        };
        (0..=dice.below(5)).map(|_| field(dice)).collect()
    }

    fn members(&self, dice: &mut Dice) -> Vec<Type> {
        let size = dice.pick(&[8, 8, 16]);
        let filled = |dice: &mut Dice, scalar: Scalar| match size / scalar.size() {
            1 => Number::one(scalar).into(),
            lanes if self.lanes.len() > 1 && dice.chance(40) => Number { scalar, lanes }.into(),
            length => Type::from(Number::one(scalar)).array(length),
        };
        let scalars = [
            self.integer(dice).scalar,
            dice.pick(&[Scalar::UChar, Scalar::Short, Scalar::UInt]),
            dice.pick(&self.scalars),
        ];
        scalars[..2 + dice.below(2)].iter().map(|&scalar| filled(dice, scalar)).collect()
    }
}
