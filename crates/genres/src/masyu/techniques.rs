//! Masyu as people solve it. A pearl chooses between two ways: a white one between across and down, and a black one
//! between left and right, and again between up and down. If one way runs into something, it takes the other.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{
    Board, Cell, Clue, Direction, Fact, Grid, Model, Reason, Store, Technique, words,
};

use super::follow::Stretch;
use super::sketch::{Obstacle, Sketch, sideways};
use super::{BLACK, WHITE};

const WHITE_PEARL: Technique = Technique::basic("white-pearl").in_place(1);
const BLACK_PEARL: Technique = Technique::basic("black-pearl").in_place(1);
const PEARLS_IN_LINE: Technique = Technique::intermediate("pearls-in-line");
const EARLY_LOOP: Technique = Technique::intermediate("pearl-closes-loop").in_place(1);
const CROWDING: Technique = Technique::advanced("crowded-pearl");
const FORCED_LINE: Technique = Technique::advanced("forced-line").in_place(5);

/// How far a way is examined.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// The three cells that the pearl's own rule is about.
    Own,
    /// The whole straight line, and the loop that it is a part of.
    Line,
    /// The pearls and loose ends beside that line too.
    Beside,
    /// The same, once the line has gone on for as long as it is forced.
    Onward,
}

/// A pearl or, for the technique of loose ends, any cell.
struct Pearl {
    pearls: Rc<Grid<Clue>>,
    cell: Cell,
}

pub fn add(board: &Board, model: &mut Model) {
    let (shape, pearls) = (board.shape(), Rc::new(board.cells.clone()));
    model.restate(&["white-pearl", "black-pearl"]);
    for cell in shape.cells() {
        let near = |steps: isize| {
            let square = iproduct!(-steps..=steps, -steps..=steps)
                .filter(move |(down, right)| down.abs() + right.abs() <= steps);
            let cells = square.filter_map(move |(down, right)| shape.step(cell, down, right));
            let links = cells.flat_map(move |cell| {
                shape.neighbours(cell).map(move |next| shape.edge_index(cell, next))
            });
            links.sorted_unstable().dedup()
        };
        let pearl = || Pearl { pearls: Rc::clone(&pearls), cell };
        let (first, second, third, fourth) = (pearl(), pearl(), pearl(), pearl());
        if !matches!(board[cell], Clue::Symbol(_)) {
            model.far_technique(&FORCED_LINE, near(1), move |store| first.leave_end(store));
            continue;
        }
        model
            .far_technique(&FORCED_LINE, near(1), move |store| fourth.choose(Depth::Onward, store));
        model.technique(&WHITE_PEARL, near(1), move |store| {
            Ok(first.complete(store)? || first.choose(Depth::Own, store)?)
        });
        model.far_technique(&PEARLS_IN_LINE, near(1), move |store| {
            second.choose(Depth::Line, store)
        });
        model.far_technique(&CROWDING, near(2), move |store| third.choose(Depth::Beside, store));
    }
}

/// Each choice that a pearl has, as its two ways.
fn choices(is_white: bool) -> &'static [[Direction; 2]] {
    use Direction::*;
    if is_white { &[[Right, Down]] } else { &[[Up, Down], [Left, Right]] }
}

/// Such as "go across" for a white pearl, or "go up" for a black one.
fn going(is_white: bool, way: Direction) -> &'static str {
    let ways = if is_white {
        ["up and down", "across", "up and down", "across"]
    } else {
        ["up", "right", "down", "left"]
    };
    ways[way as usize]
}

fn towards(way: Direction) -> &'static str {
    ["above", "the right", "below", "the left"][way as usize]
}

impl Pearl {
    fn is_white(&self) -> bool {
        self.pearls[self.cell] == Clue::Symbol(WHITE)
    }

    fn name(&self, cell: Cell) -> String {
        format!(
            "the {} pearl at {cell}",
            if self.pearls[cell] == Clue::Symbol(BLACK) { "black" } else { "white" }
        )
    }

    /// The link that is so many `steps` from the pearl in one direction, from 0.
    fn link(&self, way: Direction, steps: usize) -> Fact {
        let shape = self.pearls.shape();
        let mut cells =
            std::iter::successors(Some(self.cell), |&cell| shape.next(cell, way)).skip(steps);
        cells.next_tuple().map_or(Fact::FALSE, |(a, b)| Fact::drawn(shape, a, b))
    }

    /// What it means to take a way.
    fn taking(&self, way: Direction) -> [Fact; 3] {
        match self.is_white() {
            true => [self.link(way, 0), self.link(way.opposite(), 0), Fact::TRUE],
            false => [self.link(way, 0), self.link(way, 1), !self.link(way.opposite(), 0)],
        }
    }

    /// Finishes what a line at the pearl has begun.
    fn complete(&self, store: &mut Store) -> Deduced<bool> {
        let technique = if self.is_white() { &WHITE_PEARL } else { &BLACK_PEARL };
        for way in Direction::ALL {
            let (near, name) = (self.link(way, 0), || self.name(self.cell));
            if !store.is_true(near) {
                continue;
            }
            let rule = if self.is_white() {
                "goes straight through it"
            } else {
                "must turn on it, with two straight steps before and after"
            };
            if store.infer_all(self.taking(way), technique, |_| {
                Reason::new(
                    [near],
                    format!("the loop enters {} from {}, and {rule}", name(), towards(way)),
                )
                .at([self.cell])
            })? {
                return Ok(true);
            }
            let far = self.link(way, 1);
            if self.is_white()
                && store.is_true(far)
                && store.infer_all([!self.link(way.opposite(), 1)], technique, |_| {
                    let text = format!(
                        "{} needs a turn next to it, and the loop comes straight from {}",
                        name(),
                        towards(way)
                    );
                    Reason::new([near, far], text).at([self.cell])
                })?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn choose(&self, depth: Depth, store: &mut Store) -> Deduced<bool> {
        let is_white = self.is_white();
        for (way, other) in choices(is_white).iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            if store.is_true(self.link(other, 0))
                || depth != Depth::Own && store.is_true(self.link(way, 0))
            {
                continue;
            }
            store.spend([40, 120, 1_000, 3_000][depth as usize]);
            let premises = RefCell::new(Vec::new());
            let mut sketch = Sketch::new(&self.pearls, store, &premises);
            let (technique, text) = match sketch.draw(self.cell, way, depth != Depth::Own) {
                Err(obstacle) => (self.technique(obstacle, depth), self.cannot_go(way, obstacle)),
                Ok(()) if depth == Depth::Onward => match self.harm_onward(sketch) {
                    Some(harm) => {
                        (&FORCED_LINE, format!("cannot go {}, as {harm}", going(is_white, way)))
                    }
                    None => continue,
                },
                Ok(()) if depth != Depth::Beside => continue,
                Ok(()) => match self.crowding(sketch) {
                    Some(harm) => {
                        (&CROWDING, format!("cannot go {}, as {harm}", going(is_white, way)))
                    }
                    None => continue,
                },
            };
            let outcome = match is_white {
                true => format!(
                    "passes it {}",
                    if other == Direction::Down {
                        "from top to bottom"
                    } else {
                        "from left to right"
                    }
                ),
                false => format!(
                    "leaves it {}, for two cells",
                    ["upwards", "to the right", "downwards", "to the left"][other as usize]
                ),
            };
            return store.infer_all(self.taking(other), technique, |_| {
                let text = format!("{} {text}, so the loop {outcome}", self.name(self.cell));
                Reason::new(premises.take(), text).concluded().at([self.cell])
            });
        }
        Ok(false)
    }

    /// Rules out a way on from a loose end.
    fn leave_end(&self, store: &mut Store) -> Deduced<bool> {
        let links = Direction::ALL.map(|way| self.link(way, 0));
        let is_end = links.iter().filter(|&&link| store.is_true(link)).count() == 1;
        for (way, link) in Direction::ALL
            .into_iter()
            .zip(links)
            .filter(|&(_, link)| is_end && store.truth(link).is_none())
            .collect_vec()
        {
            store.spend(3_000);
            let premises = RefCell::new(Vec::new());
            let mut sketch = Sketch::new(&self.pearls, store, &premises);
            let harm = match sketch.step(self.cell, way) {
                Err(obstacle) => Some(self.harm(obstacle)),
                Ok(_) => self.harm_onward(sketch),
            };
            let Some(harm) = harm else { continue };
            return store.infer_all([!link], &FORCED_LINE, |_| {
                Reason::new(
                    premises.take(),
                    format!(
                        "the loose end at {} cannot go {}, as {harm}",
                        self.cell,
                        going(false, way)
                    ),
                )
                .at([self.cell])
            });
        }
        Ok(false)
    }

    /// What the line that is sketched runs into, if it is followed while it is forced.
    fn harm_onward(&self, mut sketch: Sketch) -> Option<String> {
        let mut stretches = Vec::new();
        let harm = match sketch.follow(self.cell, &mut stretches) {
            Err(obstacle) => self.harm(obstacle),
            Ok(()) => self.crowding(sketch)?.trim_start_matches("then ").into(),
        };
        let stretch =
            |cells: &Stretch| format!("from {} to {}", cells[0], cells[1..].iter().join(" to "));
        Some(match stretches.is_empty() {
            true => harm,
            false => format!(
                "the loop would be forced on {}. At that point {harm}",
                words::clauses(stretches.iter().map(stretch).collect())
            ),
        })
    }

    fn technique(&self, obstacle: Obstacle, depth: Depth) -> &'static Technique {
        match (depth, obstacle) {
            (Depth::Own, _) if self.is_white() => &WHITE_PEARL,
            (Depth::Own, _) => &BLACK_PEARL,
            (_, Obstacle::EarlyLoop) => &EARLY_LOOP,
            _ => &PEARLS_IN_LINE,
        }
    }

    fn cannot_go(&self, way: Direction, obstacle: Obstacle) -> String {
        let going = going(self.is_white(), way);
        match obstacle {
            Obstacle::Edge if self.is_white() => format!("lies on the edge and cannot go {going}"),
            Obstacle::Edge => {
                let side =
                    ["the top", "the right edge", "the bottom", "the left edge"][way as usize];
                format!("is too near {side} to go {going}")
            }
            _ => format!("cannot go {going}, as {}", self.harm(obstacle)),
        }
    }

    fn harm(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::Edge => "it would leave the board".into(),
            Obstacle::Barred(a, b) => format!("no line can join {a} to {b}"),
            Obstacle::Turn(cell) => format!("the loop cannot run straight through {cell} that way"),
            Obstacle::Black(cell) => format!("it would run straight through {}", self.name(cell)),
            Obstacle::NoTurn(cell) if cell == self.cell => {
                "the loop would turn on neither side of it".into()
            }
            Obstacle::NoTurn(cell) => {
                format!("the loop would turn on neither side of {}", self.name(cell))
            }
            Obstacle::Stuck(cell) => format!("the loose end at {cell} would have no way on"),
            Obstacle::EarlyLoop => {
                "the line would close into a loop that leaves out other pearls".into()
            }
        }
    }

    /// What the line that is sketched does to those beside it, if it leaves one of them no way.
    fn crowding(&self, mut sketch: Sketch) -> Option<String> {
        let shape = self.pearls.shape();
        let beside = sketch.cells.iter().flat_map(|&cell| shape.neighbours(cell)).collect_vec();
        let ways_left = |sketch: &Sketch, cell| {
            Direction::ALL.into_iter().filter(|&way| sketch.is_possible(cell, way)).count()
        };
        if let Some(cell) =
            beside.iter().find(|&&cell| ways_left(&sketch, cell) < 2 && sketch.degree(cell) == 1)
        {
            return Some(self.harm(Obstacle::Stuck(*cell)));
        }
        let near =
            beside.iter().flat_map(|&cell| shape.neighbours(cell)).chain(beside.iter().copied());
        let near = near
            .filter(|&cell| matches!(self.pearls[cell], Clue::Symbol(_)))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let open = |sketch: &Sketch, cell: Cell, &ways: &[Direction; 2]| {
            let is_free = |way: Direction| match sketch.is_white(cell) {
                true => sideways(way).into_iter().all(|side| !sketch.is_drawn(cell, side)),
                false => !sketch.is_drawn(cell, way.opposite()),
            };
            ways.into_iter()
                .filter(|&way| is_free(way) && sketch.clone().draw(cell, way, true).is_ok())
                .collect_vec()
        };
        let stuck = |sketch: &Sketch| {
            let mut all = near.iter().flat_map(|&cell| {
                choices(sketch.is_white(cell)).iter().map(move |ways| (cell, ways))
            });
            let (cell, ways) = all.find(|&(cell, ways)| open(sketch, cell, ways).is_empty())?;
            let [a, b] = ways.map(|way| going(sketch.is_white(cell), way));
            Some(format!(
                "{} could go neither {a} nor {b}",
                if cell == self.cell { "it".into() } else { self.name(cell) }
            ))
        };
        if let Some(harm) = stuck(&sketch) {
            return Some(format!("then {harm}"));
        }
        // White pearls right beside the line have to run along it.
        let pushed = beside
            .iter()
            .copied()
            .filter(|&cell| sketch.is_white(cell) && sketch.degree(cell) == 0)
            .unique();
        let pushed = pushed.filter_map(|cell| {
            Some((cell, open(&sketch, cell, &choices(true)[0]).into_iter().exactly_one().ok()?))
        });
        let pushed = pushed.collect_vec();
        let lead = pushed
            .iter()
            .map(|&(cell, way)| {
                format!("{} would have to go {}", self.name(cell), going(true, way))
            })
            .join(" and ");
        for &(cell, way) in &pushed {
            if let Err(obstacle) = sketch.draw(cell, way, true) {
                return Some(format!("{lead}, and then {}", self.harm(obstacle)));
            }
        }
        stuck(&sketch).filter(|_| !pushed.is_empty()).map(|harm| format!("{lead}, and then {harm}"))
    }
}
