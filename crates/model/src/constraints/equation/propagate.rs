//! Column by column from the right, as on paper: with one of the carries that may come in, a column
//! must come to a multiple of ten, and the last one to 0. It stops at a column with too many cases.

use itertools::Itertools;

use super::{Digit, Equation, Product};
use crate::constraints::Propagate;
use crate::constraints::Strategy;
use crate::deduction::Deduced;
use crate::kernel::{Reason, Store, Technique, Watches};
use crate::words;

const COLUMN: Technique = Technique::basic("column-sum").in_place(1);

/// How many ways to fill a column are tried.
const MAX_CASES: usize = 1_000;
/// Further columns are left to the checker, and so are larger equations. This also bounds the numbers.
const MAX_COLUMNS: usize = 40;
const MAX_DIGITS: usize = 1_000;
const MAX_FACTORS: usize = 4;

impl Product {
    /// How many columns it has before any carrying.
    fn width(&self) -> usize {
        self.factors.iter().map(|word| word.len() - 1).sum::<usize>() + 1
    }

    /// The digits that bear on a column.
    fn digits_of(&self, column: usize) -> impl Iterator<Item = Digit> {
        let first = if self.factors.len() == 1 { column } else { 0 };
        let words = self.factors.iter().filter(move |_| column < self.width());
        words.flat_map(move |word| word.iter().copied().take(column + 1).skip(first))
    }
}

/// What the product of some words adds to a column, before any carrying.
fn coefficient(words: &[Vec<Digit>], column: usize, value: &impl Fn(Digit) -> i128) -> i128 {
    match words {
        [] => (column == 0).into(),
        [word] => word.get(column).map_or(0, |&digit| value(digit)),
        [word, rest @ ..] => {
            let digits = word.iter().enumerate().take(column + 1);
            digits.map(|(own, &digit)| value(digit) * coefficient(rest, column - own, value)).sum()
        }
    }
}

impl Equation {
    fn width(&self) -> usize {
        self.products.iter().map(Product::width).max().unwrap_or(0)
    }

    /// Such as ", D + E giving Y,". It is empty if there are products.
    fn column_in_words(&self, column: usize, store: &Store) -> String {
        if self.products.iter().any(|product| product.factors.len() > 1) {
            return String::new();
        }
        let [left, right] = [false, true].map(|is_negative| {
            let side = self.products.iter().filter(|product| product.is_negative == is_negative);
            let mut digits =
                side.flat_map(|product| product.digits_of(column)).map(|digit| match digit {
                    Digit::Slot(slot) => words::subject(&store.slots[slot]),
                    Digit::Known(digit) => digit.to_string(),
                });
            Some(digits.join(" + ")).filter(|sum| !sum.is_empty()).unwrap_or("no digit".into())
        });
        format!(", where {left} gives {right},")
    }
}

impl Propagate for Equation {
    fn strategy(&self) -> Strategy {
        Strategy::Backtrack
    }

    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        let digits: usize =
            self.products.iter().flat_map(|product| &product.factors).map(Vec::len).sum();
        if digits > MAX_DIGITS
            || self.products.iter().any(|product| product.factors.len() > MAX_FACTORS)
        {
            return;
        }
        let slots = |column| {
            let digits = self.products.iter().flat_map(|product| product.digits_of(column));
            digits
                .filter_map(|digit| if let Digit::Slot(slot) = digit { Some(slot) } else { None })
                .unique()
                .collect_vec()
        };
        self.columns = (0..self.width().min(MAX_COLUMNS)).map(slots).collect();
        watches.part(self.columns.iter().flatten().copied().unique());
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let (mut carries, mut digits, width) = (vec![0], vec![0; store.slots.len()], self.width());
        for (column, slots) in self.columns.iter().enumerate() {
            let choices = slots.iter().map(|&slot| store.values(slot).collect_vec()).collect_vec();
            let cases = choices.iter().map(Vec::len).fold(1, usize::saturating_mul);
            if cases > MAX_CASES {
                break;
            }
            store.spend(cases * (10 + carries.len() + (column + 1) * self.products.len()));
            let (mut supported, mut passed_on) = (vec![0u64; slots.len()], Vec::new());
            for mut case in 0..cases {
                for (&slot, choices) in slots.iter().zip(&choices) {
                    (digits[slot], case) = (choices[case % choices.len()], case / choices.len());
                }
                let value = |digit| match digit {
                    Digit::Slot(slot) => i128::from(digits[slot]),
                    Digit::Known(digit) => i128::from(digit),
                };
                let sum: i128 = self
                    .products
                    .iter()
                    .map(|product| product.sign() * coefficient(&product.factors, column, &value))
                    .sum();
                for total in carries.iter().map(|carry| carry + sum) {
                    if total % 10 == 0 && (column + 1 < width || total == 0) {
                        passed_on.push(total / 10);
                        slots
                            .iter()
                            .zip(&mut supported)
                            .for_each(|(&slot, bits)| *bits |= 1 << digits[slot]);
                    }
                }
            }
            let reason = |store: &Store, ending: &str| {
                let known = store.state(self.columns[..=column].iter().flatten().copied().unique());
                let (sum, carried) =
                    (self.column_in_words(column, store), carries.iter().map(|carry| carry.abs()));
                let carry = match carries[..] {
                    [0] => "no carry".into(),
                    _ => format!("a carry of {}", words::or(carried.sorted().dedup())),
                };
                Reason::new(
                    known,
                    format!("column {} from the right{sum} gets {carry}, and {ending}", column + 1),
                )
            };
            if passed_on.is_empty() {
                return store.fail(&COLUMN, |store| {
                    reason(store, "cannot work out with the digits that are left")
                });
            }
            let kept = slots.iter().copied().zip(supported);
            store.keep_all(kept, &COLUMN, |store| {
                reason(store, "must work out with the digits that are left")
            })?;
            carries = passed_on.into_iter().sorted_unstable().dedup().collect();
        }
        Ok(())
    }
}
