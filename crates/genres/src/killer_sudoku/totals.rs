//! The rule of 45: each house has the same total, so the cages that nearly cover some houses leave a sum for a few cells.
//!
//! The cells within the houses that such cages miss are innies, and those that they cover beyond are outies:
//!
//! ```text
//! Σ innies − Σ outies = the houses' total − the cages' total
//! ```

use std::collections::HashSet;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Model, Reason, Store, Technique, words};

use super::fillings::{self, Term};
use super::sum_of;
use crate::sudoku::boxes;
use crate::sudoku::techniques::Houses;

const ONE_CELL: Technique = Technique::intermediate("rule-of-45").in_place(1);
const FEW_CELLS: Technique = Technique::advanced("innies-and-outies");

/// An equation with more cells is not kept, and one with more open cells is not used yet.
const MAX_TERMS: usize = 9;
const MAX_OPEN: usize = 4;

/// Houses that do not overlap.
struct Block {
    name: String,
    houses: Vec<usize>,
}

struct Equation {
    block: Rc<Block>,
    houses: Rc<Houses>,
    terms: Vec<Term>,
    of_houses: i64,
    of_cages: i64,
}

pub fn add(board: &Board, houses: &Rc<Houses>, model: &mut Model) {
    let mut known = HashSet::new();
    for block in blocks(houses).into_iter().sorted_by_key(|block| block.houses.len()).map(Rc::new) {
        for equation in equations(board, houses, &block) {
            let opposite = equation.terms.iter().map(|&(cell, sign)| (cell, -sign)).collect_vec();
            if equation.terms.len() <= MAX_TERMS
                && !known.contains(&opposite)
                && known.insert(equation.terms.clone())
            {
                let cells = equation.terms.iter().map(|&(cell, _)| cell).collect_vec();
                model.technique(&ONE_CELL, cells, move |store| equation.apply(store));
            }
        }
    }
}

/// Neighbouring rows, neighbouring columns, single boxes, and rectangles and corners of boxes.
fn blocks(houses: &Houses) -> Vec<Block> {
    let (side, mut blocks) = (houses.shape.rows, Vec::new());
    for ((first, kind), start, count) in
        iproduct!([(0, "rows"), (side, "columns")], 0..side, 2..side)
    {
        let name = format!(
            "{kind} {} {} {}",
            start + 1,
            if count == 2 { "and" } else { "to" },
            start + count
        );
        blocks.extend(
            (start + count <= side)
                .then(|| Block { name, houses: (first + start..).take(count).collect() }),
        );
    }
    let named = |own: Vec<usize>| Block {
        name: words::and(own.iter().map(|&house| houses.all[house].name)),
        houses: own,
    };
    blocks.extend((0..houses.all.len()).map(|house| named(vec![house])));
    let across = boxes::usual(side).rows;
    let touch = |a: usize, b: usize| {
        (a / across).abs_diff(b / across) + (a % across).abs_diff(b % across) == 1
    };
    for size in 2..=4 {
        let groups = (0..houses.all.len() - 2 * side)
            .combinations(size)
            .take_while(|_| side <= 9 || size == 2);
        let joined = groups.filter(|group| {
            group.iter().tuple_combinations().filter(|&(&a, &b)| touch(a, b)).count() + 1 >= size
        });
        blocks.extend(
            joined.map(|group| named(group.into_iter().map(|index| 2 * side + index).collect())),
        );
    }
    blocks
}

/// With innies alone, with outies alone, and with whichever is less of each cage.
fn equations(board: &Board, houses: &Rc<Houses>, block: &Rc<Block>) -> Vec<Equation> {
    let (shape, side) = (houses.shape, houses.shape.rows as i64);
    let mut is_inside = vec![false; shape.area()];
    block
        .houses
        .iter()
        .flat_map(|&house| &houses.all[house].cells)
        .for_each(|&cell| is_inside[cell] = true);
    let cages = board.regions().iter().filter_map(|cage| {
        let inside = cage.iter().filter(|&&cell| is_inside[shape.index(cell)]).count();
        Some((cage, i64::try_from(sum_of(board, cage)?).ok()?, inside)).filter(|_| inside > 0)
    });
    let cages = cages.collect_vec();
    let choices: [fn(usize, usize) -> bool; 3] =
        [|inside, all| inside == all, |_, _| true, |inside, all| 2 * inside > all];
    let equation = |is_counted: fn(usize, usize) -> bool| {
        let (mut signs, mut of_cages) =
            (is_inside.iter().map(|&inside| i64::from(inside)).collect_vec(), 0);
        for &(cage, sum, _) in
            cages.iter().filter(|&&(cage, _, inside)| is_counted(inside, cage.len()))
        {
            cage.iter().for_each(|&cell| signs[shape.index(cell)] -= 1);
            of_cages += sum;
        }
        let terms = signs.into_iter().enumerate().filter(|&(_, sign)| sign != 0).collect();
        let of_houses = block.houses.len() as i64 * side * (side + 1) / 2;
        Equation { block: Rc::clone(block), houses: Rc::clone(houses), terms, of_houses, of_cages }
    };
    choices.into_iter().map(equation).filter(|equation| equation.of_cages > 0).collect()
}

impl Equation {
    fn apply(&self, store: &mut Store) -> Deduced<bool> {
        let open = self
            .terms
            .iter()
            .copied()
            .filter(|&(cell, _)| store.value(cell).is_none())
            .collect_vec();
        let placed: i64 = self
            .terms
            .iter()
            .filter_map(|&(cell, sign)| Some(sign * i64::from(store.value(cell)?)))
            .sum();
        let rest = self.of_houses - self.of_cages - placed;
        let technique = if open.len() > 1 { &FEW_CELLS } else { &ONE_CELL };
        if open.len() > MAX_OPEN || !store.is_due(technique) {
            return Ok(false);
        }
        let Some(supported) = fillings::supported(&open, rest, |a, b| self.houses.see(a, b), store)
        else {
            return Ok(false);
        };
        if supported.first().map_or(rest != 0, |&digits| digits == 0) {
            return store
                .fail(technique, |store| self.reason(&open, rest, ", which cannot be", store));
        }
        let kept = open.iter().map(|&(cell, _)| cell).zip(supported);
        store.keep_all(kept, technique, |store| {
            let reason = self.reason(&open, rest, "", store);
            if open.len() == 1 { reason.concluded() } else { reason }
        })
    }

    fn reason(&self, open: &[Term], rest: i64, ending: &str, store: &Store) -> Reason {
        let cells = |terms: &[Term], wanted: i64| {
            terms
                .iter()
                .filter(|&&(_, sign)| sign == wanted)
                .map(|&(cell, _)| self.houses.cell(cell))
                .collect_vec()
        };
        let (is_one, innies, outies) =
            (self.block.houses.len() == 1, cells(&self.terms, 1), cells(&self.terms, -1));
        let (add, them) = if is_one { ("adds", "it") } else { ("add", "them") };
        let missed = (!innies.is_empty()).then(|| format!("miss {}", words::and(innies)));
        let beyond =
            (!outies.is_empty()).then(|| format!("also cover {} outside", words::and(outies)));
        let fit = missed.into_iter().chain(beyond).join(", and ");
        let fit = if fit.is_empty() { fit } else { format!(", but they {fit}") };
        let placed = self.terms.iter().filter_map(|&(cell, _)| {
            Some(format!("{} = {}", self.houses.cell(cell), store.value(cell)?))
        });
        let lead = if open.len() < self.terms.len() {
            format!("With {}, that", words::and(placed))
        } else {
            "That".into()
        };
        let (plus, minus) = (cells(open, 1), cells(open, -1));
        let (plus, minus, rest) =
            if plus.is_empty() { (minus, plus, -rest) } else { (plus, minus, rest) };
        let sum = plus.iter().join(" + ") + &minus.iter().map(|cell| format!(" − {cell}")).join("");
        let text = format!(
            "{} {add} up to {}. Cages that add up to {} nearly fill {them}{fit}. {lead} makes {} = {}{ending}",
            self.block.name,
            self.of_houses,
            self.of_cages,
            if sum.is_empty() { "0" } else { &sum },
            rest.to_string().replace('-', "−"),
        );
        let all = self.terms.iter().map(|&(cell, _)| cell);
        let is_placed =
            |&cell: &usize| open.len() > 1 || !ending.is_empty() || store.value(cell).is_some();
        Reason::new(store.state(all.clone().filter(is_placed)), text)
            .at(all.map(|cell| self.houses.cell(cell)))
    }
}
