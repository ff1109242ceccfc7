//! The constraints on any slots.

use pencilsat_board::{Cell, Domain, Place};

use super::*;
use crate::constraints::{
    Cardinality, Digit, DistinctSum, Equation, Leading, Product, Sum, Tabled,
};

/// A few slots, of which some are given.
fn slots(
    len: usize,
    mut domain: impl FnMut(&mut Random) -> (Value, Value),
    random: &mut Random,
) -> Vec<Slot> {
    let slot = |col| {
        let (min, max) = domain(random);
        let given = random.random_bool(0.1).then(|| random.random_range(min..=max));
        Slot::new(Place::Cell(Cell { row: 0, col }), Domain::Number { min, max }).with_given(given)
    };
    (0..len).map(slot).collect()
}

fn mixed_slots(random: &mut Random) -> Vec<Slot> {
    // Values from 64 up are kept in a second word.
    let least = *[0, 0, 62].choose(random).unwrap();
    if random.random_bool(0.3) {
        return slots(random.random_range(1..=7), |_| (0, 1), random);
    }
    let domain = |random: &mut Random| {
        (least + random.random_range(0..2), least + random.random_range(1..4))
    };
    slots(random.random_range(1..=5), domain, random)
}

/// Now and then a constant, or about a value that its slot does not have.
fn fact(slots: &[Slot], random: &mut Random) -> Fact {
    let slot = random.random_range(0..slots.len());
    let (min, max) = slots[slot].domain.values().into_inner();
    let fact = if random.random_bool(0.05) {
        Fact::TRUE
    } else {
        Fact::is(slot, random.random_range(min..=max + 1))
    };
    if random.random() { fact } else { !fact }
}

#[test]
fn clauses() {
    test(300, &["test"], |random| {
        let slots = mixed_slots(random);
        let mut clause =
            |_| (0..random.random_range(1..4)).map(|_| fact(&slots, random)).collect_vec();
        let clauses = (0..5).map(&mut clause).collect_vec();
        let stated = clauses.clone();
        let holds = |values: &[Value]| {
            clauses.iter().all(|clause| clause.iter().any(|fact| fact.holds_in(values)))
        };
        Instance::new(slots, holds, move |model| model.clauses(ORIGIN, "holds", stated.clone()))
    });
}

#[test]
fn count() {
    test(400, &["count-needed", "count-reached"], |random| {
        let (slots, least, paired) =
            (mixed_slots(random), random.random_range(0..4), random.random_range(0.0..0.5));
        let range = least..=(least + random.random_range(0..4usize)).saturating_sub(1);
        let terms = (0..random.random_range(0..9))
            .map(|_| {
                [
                    fact(&slots, random),
                    if random.random_bool(paired) { fact(&slots, random) } else { Fact::FALSE },
                ]
            })
            .collect_vec();
        let stated = (terms.clone(), range.clone());
        let holds = |values: &[Value]| {
            range.contains(
                &terms.iter().filter(|term| term.iter().any(|fact| fact.holds_in(values))).count(),
            )
        };
        Instance::new(slots, holds, move |model| {
            model.add(ORIGIN, Cardinality::of_pairs("facts", stated.0.clone(), stated.1.clone()))
        })
    });
}

#[test]
fn tables() {
    let random = &mut Random::seed_from_u64(12);
    for _ in 0..300 * soak() {
        let slots = slots(7, |_| (0, 1), random);
        let mut group = || {
            let rows: Vec<[bool; 4]> =
                (0..random.random_range(6..20)).map(|_| random.random()).collect();
            ((0..=7).choose_multiple(random, 4).into_iter().collect_array::<4>().unwrap(), rows)
        };
        let groups = [group(), group(), group()];
        let holds = |values: &[Value]| {
            groups.iter().all(|(own, rows)| {
                rows.contains(&own.map(|slot: u32| values.get(slot as usize) == Some(&1)))
            })
        };
        let stated = groups
            .iter()
            .map(|(own, rows)| (*own, &*Box::leak(Box::new(rows.iter().copied().collect()))))
            .collect_vec();
        let instance = Instance::new(slots, holds, move |model| {
            model.add(ORIGIN, Tabled::new(stated.clone()))
        });
        search_finds_each_answer_once(&instance, random);
    }
}

#[test]
fn all_different() {
    test(300, &["hidden-single", "naked-pair", "no-repeat"], |random| {
        let slots = mixed_slots(random);
        let len = slots.len();
        Instance::new(
            slots,
            |values| values.iter().all_unique(),
            move |model| model.all_different(ORIGIN, 0..len),
        )
    });
}

#[test]
fn distinct_sum() {
    test(
        120,
        &["candidate-sets", "combinations", "no-repeat", "required-digit", "rest-of-sum"],
        |random| {
            let &(len, max) =
                [(1, 9), (2, 9), (3, 9), (4, 9), (4, 3), (5, 6), (2, 25), (3, 16), (4, 12)]
                    .choose(random)
                    .unwrap();
            let sum = random
                .random_bool(0.9)
                .then(|| random.random_range(0..=len * usize::from(max)))
                .or((len * usize::from(max) > 27).then_some(12));
            let holds = |values: &[Value]| {
                values.iter().all_unique()
                    && sum.is_none_or(|sum| usize::from(values.iter().sum::<Value>()) == sum)
            };
            Instance::new(slots(len, |_| (1, max), random), holds, move |model| {
                model.add(ORIGIN, DistinctSum::new(0..len, sum))
            })
        },
    );
}

/// With so many sets of digits, the lowering adds up the digits that are used.
#[test]
fn distinct_sum_without_listing_its_sets() {
    test(30, &["candidate-sets", "combinations", "no-repeat", "rest-of-sum"], |random| {
        let mut slots = slots(6, |_| (1, 25), random);
        (2..6).for_each(|slot| slots[slot].given = Some(random.random_range(10..=15)));
        let holds =
            |values: &[Value]| values.iter().all_unique() && values.iter().sum::<Value>() == 78;
        Instance::new(slots, holds, |model| model.add(ORIGIN, DistinctSum::new(0..6, Some(78))))
    });
}

/// One look at these leaves 1, 1, 5, 3 and 4.
#[test]
fn a_count_does_not_rest_on_one_look_at_a_distinct_sum() {
    let slots =
        [Slot::new(Place::Cell(Cell { row: 0, col: 0 }), Domain::Number { min: 1, max: 9 }); 5];
    let mut model = Model::new(&slots);
    for (slot, kept) in [[1, 5], [1, 5], [5, 9], [2, 3], [2, 4]].into_iter().enumerate() {
        let lost = (1..=9).filter(|digit| !kept.contains(digit));
        model.clauses(ORIGIN, "", lost.map(|digit| [!Fact::is(slot, digit)]));
    }
    model.add(ORIGIN, DistinctSum::new(0..5, Some(15)));
    assert_eq!(Counter::new(model).unwrap().advance(u64::MAX), Progress::Counted(0u8.into()));
}

#[test]
fn leading() {
    test(300, &["ray-ends", "ray-goes-on"], |random| {
        let slots =
            slots(random.random_range(2..=7), |random| (0, random.random_range(1..=2)), random);
        let (mut rays, least) = (vec![Vec::new(); 3], random.random_range(0..5));
        for slot in 0..slots.len() {
            rays.choose_mut(random).unwrap().push(Fact::is(slot, 1).signed(random.random()));
        }
        let range = least..=least + random.random_range(0..2);
        let leading = Leading::new(rays.clone(), range.clone());
        let holds = |values: &[Value]| {
            let counted =
                rays.iter().flat_map(|ray| ray.iter().take_while(|fact| fact.holds_in(values)));
            range.contains(&counted.count())
        };
        Instance::new(slots, holds, move |model| model.add(ORIGIN, leading.clone()))
    });
}

/// Small numbers are added in unary, and large ones in binary.
#[test]
fn sum() {
    test(300, &["rest-of-sum", "sum-bounds", "sum-of-two"], |random| {
        let (slots, scale) = (
            slots(random.random_range(1..=4), |_| (1, 4), random),
            *[1, 77, i128::from(i64::MAX)].choose(random).unwrap(),
        );
        let mut number = || random.random_range(-3..4) * scale + random.random_range(0..2);
        let numbers = slots.iter().map(|_| (0..4).map(|_| number()).collect_vec()).collect_vec();
        let total = numbers[1..].iter().map(|numbers| numbers[1]).sum::<i128>() + number();
        let stated = numbers.clone();
        let holds = |values: &[Value]| {
            values
                .iter()
                .zip(&numbers)
                .map(|(&value, numbers)| numbers[usize::from(value) - 1])
                .sum::<i128>()
                == total
        };
        Instance::new(slots, holds, move |model| {
            model.add(ORIGIN, Sum::of_choices(stated.iter().cloned().enumerate(), total))
        })
    });
}

#[test]
fn equation() {
    test(150, &["column-sum"], |random| {
        let slots = slots(3, |_| (0, 9), random);
        let digit = |random: &mut Random| {
            if random.random_bool(0.8) {
                Digit::Slot(random.random_range(0..3))
            } else {
                Digit::Known(random.random_range(0..10))
            }
        };
        let word =
            |random: &mut Random| (0..random.random_range(1..=2)).map(|_| digit(random)).collect();
        let product = |index| Product {
            is_negative: index % 2 == 1,
            factors: (0..1 + usize::from(random.random_bool(0.2))).map(|_| word(random)).collect(),
        };
        let products = (0..3).map(product).collect_vec();
        let stated = products.clone();
        let holds = |values: &[Value]| {
            let digit = |digit: &Digit| match *digit {
                Digit::Slot(slot) => i64::from(values[slot]),
                Digit::Known(digit) => i64::from(digit),
            };
            let word = |word: &Vec<Digit>| {
                word.iter().rev().fold(0, |number, next| 10 * number + digit(next))
            };
            let value = |product: &Product| {
                product.factors.iter().map(word).product::<i64>()
                    * if product.is_negative { -1 } else { 1 }
            };
            products.iter().map(value).sum::<i64>() == 0
        };
        Instance::new(slots, holds, move |model| model.add(ORIGIN, Equation::new(stated.clone())))
    });
}

#[test]
fn a_sum_of_twice_the_digits_takes_about_twice_the_clauses() {
    let clauses = |bits: u32| {
        let random = &mut Random::seed_from_u64(5);
        let slots = slots(8, |_| (1, 4), random)
            .into_iter()
            .map(|slot| slot.with_given(None))
            .collect_vec();
        let numbers =
            [(); 8].map(|()| (0..4).map(|_| random.random_range(0..1 << bits)).collect_vec());
        let (total, mut model) = (numbers.iter().map(|term| term[0]).sum(), Model::new(&slots));
        model.add(ORIGIN, Sum::of_choices(numbers.into_iter().enumerate(), total));
        let mut formula = Formula::default();
        model
            .lower(&Candidates::all(&slots), &mut Cnf::new(&mut formula, &Deadline::never()))
            .unwrap();
        formula.len()
    };
    assert!((clauses(30)..clauses(30) * 5 / 2).contains(&clauses(60)));
}
