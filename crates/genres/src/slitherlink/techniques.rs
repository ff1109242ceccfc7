//! Slitherlink as people solve it: by the patterns of 3s, and by what a number's corners allow, where no line may branch or end.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Direction, Fact, Model, Reason, Shape, Store, Technique};

use super::{corners, numbers, sides};

const THREES: Technique = Technique::intermediate("threes");
const CORNER: Technique = Technique::intermediate("corner").in_place(1);

const CORNER_NAMES: [&str; 4] = ["top left", "top right", "bottom right", "bottom left"];

pub fn add(board: &Board, model: &mut Model) {
    let shape = board.shape();
    for ([a, b], facts, text) in threes(board) {
        model.technique(&THREES, [], move |store| {
            store.infer_all(facts.iter().copied(), &THREES, |_| {
                Reason::new([], format!("the 3s at {a} and {b} {text}")).at([a, b])
            })
        });
    }
    for (cell, number) in numbers(board).filter(|&(_, number)| (1..4).contains(&number)) {
        let alone = Number { shape, cell, count: number };
        model.technique(&CORNER, alone.watched(), move |store| {
            let mut found = (0..4).map(|corner| alone.use_corner(corner, store));
            found.find(|found| *found != Ok(false)).unwrap_or(Ok(false))
        });
    }
}

fn links(shape: Shape, point: Cell) -> impl Iterator<Item = Fact> {
    shape.corners().neighbours(point).map(move |next| Fact::drawn(shape.corners(), point, next))
}

/// Each two 3s that touch, what follows from them, and why.
pub fn threes(board: &Board) -> impl Iterator<Item = ([Cell; 2], Vec<Fact>, &'static str)> {
    // A loop round two cells alone has lines on at most eight.
    let (shape, is_long) =
        (board.shape(), numbers(board).filter(|&(_, number)| number > 0).nth(8).is_some());
    let is_three = |&cell: &Cell| board[cell].number() == Some(3);
    let later = move |a| {
        shape
            .touching(a)
            .filter(move |&b| b > a)
            .filter(is_three)
            .map(move |b| pattern(shape, a, b, is_long))
    };
    shape.cells().filter(is_three).flat_map(later)
}

/// Unless the loop `is_long`, it may be the one round both.
fn pattern(shape: Shape, a: Cell, b: Cell, is_long: bool) -> ([Cell; 2], Vec<Fact>, &'static str) {
    let ([first, second], shared) = (
        [a, b].map(|cell| sides(shape, cell)),
        corners(a).into_iter().filter(|point| corners(b).contains(point)),
    );
    let (facts, text) =
        match Direction::ALL.into_iter().position(|way| shape.next(a, way) == Some(b)) {
            Some(way) => {
                let beyond = shared
                    .flat_map(|point| links(shape, point))
                    .filter(|link| !first.contains(link) && !second.contains(link));
                let drawn = [first[(way + 2) % 4], second[way]]
                    .into_iter()
                    .chain(is_long.then_some(first[way]));
                (
                    drawn.chain(beyond.map(|link| !link)).collect_vec(),
                    "share a side, and a loop can meet both only by winding round them",
                )
            }
            None => {
                let near = shared.flat_map(|point| links(shape, point)).collect_vec();
                (
                    first.into_iter().chain(second).filter(|side| !near.contains(side)).collect(),
                    "share a corner, where each can have only one line",
                )
            }
        };
    ([a, b], facts, text)
}

/// A number, which is met corner by corner.
struct Number {
    shape: Shape,
    cell: Cell,
    count: usize,
}

impl Number {
    fn watched(&self) -> Vec<usize> {
        let all = corners(self.cell).into_iter().flat_map(|point| links(self.shape, point));
        all.filter_map(Fact::slot).unique().collect()
    }

    /// For each way to draw the open sides that meets the number and lets this corner have two lines or none, what then holds.
    fn ways(&self, point: Cell, store: &mut Store) -> Vec<Vec<Fact>> {
        let sides = sides(self.shape, self.cell);
        let open = sides.into_iter().filter(|&side| store.truth(side).is_none()).collect_vec();
        store.spend(20 << open.len());
        let way = |bits: usize| {
            let truth = |link: Fact| {
                open.iter()
                    .position(|&own| own == link)
                    .map(|place| bits >> place & 1 == 1)
                    .or(store.truth(link))
            };
            (sides.iter().filter(|&&side| truth(side) == Some(true)).count() == self.count)
                .then_some(())?;
            let mut facts = open
                .iter()
                .map(|&side| if truth(side) == Some(true) { side } else { !side })
                .collect_vec();
            let outer =
                links(self.shape, point).filter(|&link| truth(link).is_none()).collect_vec();
            match (
                links(self.shape, point).filter(|&link| truth(link) == Some(true)).count(),
                outer.len(),
            ) {
                (3.., _) | (1, 0) => return None,
                (1, 1) => facts.extend(outer),
                (2, _) | (0, 1) => facts.extend(outer.into_iter().map(|link| !link)),
                _ => {}
            }
            Some(facts)
        };
        (0..1 << open.len()).filter_map(way).collect()
    }

    fn use_corner(&self, corner: usize, store: &mut Store) -> Deduced<bool> {
        let (point, sides) = (corners(self.cell)[corner], sides(self.shape, self.cell));
        let ways = self.ways(point, store);
        let agreed = ways.first().map_or(vec![Fact::FALSE], |first| {
            first.iter().copied().filter(|fact| ways.iter().all(|way| way.contains(fact))).collect()
        });
        store.infer_all(agreed, &CORNER, |store| {
            let outer = links(self.shape, point).filter(|link| !sides.contains(link)).map(|link| store.truth(link)).collect_vec();
            let place = format!("the {} corner of the {} at {}", CORNER_NAMES[corner], self.count, self.cell);
            let text = match (outer.contains(&Some(true)), outer.contains(&None)) {
                (true, false) => format!("a line comes to {place}, and must go on along exactly one of the two sides there"),
                (true, true) => format!("a line comes to {place}, which leaves room for at most one of the two sides there"),
                (false, false) => format!("no line can leave {place}, where the two sides must then be both drawn or both absent"),
                (false, true) => format!("no line may branch or end at {place}, however that number gets its lines"),
            };
            let text = if ways.is_empty() { format!("{text}; then the number cannot be met") } else { text };
            Reason::new(store.decided(sides.into_iter().chain(links(self.shape, point))), text).at([self.cell])
        })
    }
}
