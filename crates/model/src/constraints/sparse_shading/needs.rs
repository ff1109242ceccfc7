//! Groups of cells that each need some shaded ones, and the patterns in which they clash with sparse shading.
//!
//! Hitori's equal numbers are such groups, and so are Heyawake's rooms and its runs across two borders. If a cell stays
//! unshaded, or is shaded and leaves its neighbours so, some groups are down to their last places. Those may be unable to
//! be shaded together. The corner patterns, offset pairs and double pairs that players know are all of this kind. In a
//! zigzag, one such cell brings on the next.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Shape};

use super::Cut;
use crate::deduction::Deduced;
use crate::{Fact, Model, Reason, Store, Technique, words};

const FORCED_PAIR: Technique = Technique::advanced("forced-pair").in_place(1);
const NEIGHBOURS: Technique = Technique::advanced("neighbours").in_place(2);
const ZIGZAG: Technique = Technique::advanced("zigzag").in_place(4);

/// A zigzag goes through at most this many groups. Anything longer is a trial.
const MAX_ZIGZAG: usize = 3;

pub struct Group {
    /// Such as "the pair of 4s at r3c1 and r3c5".
    pub name: String,
    pub cells: Vec<Cell>,
    /// How many of them are shaded at least.
    pub count: usize,
    /// Whether no more than that are.
    pub is_exact: bool,
}

pub struct Needs {
    groups: Vec<Group>,
    of_cell: Grid<Vec<usize>>,
}

impl Needs {
    pub fn new(shape: Shape, groups: Vec<Group>) -> Needs {
        let mut of_cell = Grid::filled(shape, Vec::new());
        for (index, group) in groups.iter().enumerate() {
            group.cells.iter().for_each(|&cell| of_cell[cell].push(index));
        }
        Needs { groups, of_cell }
    }

    pub fn groups_of(&self, cell: Cell) -> impl Iterator<Item = &Group> {
        self.of_cell[cell].iter().map(|&group| &self.groups[group])
    }

    /// Looks for the patterns at each cell.
    pub fn add_patterns(self: &Rc<Needs>, model: &mut Model) {
        let shape = self.of_cell.shape();
        for cell in shape.cells() {
            let near = shape.neighbours(cell).chain([cell]).flat_map(|next| self.groups_of(next));
            // A large group would be watched from each of its cells.
            let near = near.flat_map(|group| group.cells.iter().take(Cut::NEARBY));
            let watched = near.map(|&other| shape.index(other)).sorted_unstable().dedup();
            let needs = Rc::clone(self);
            model.far_technique(&FORCED_PAIR, watched, move |store| {
                let is_open = store.value(shape.index(cell)).is_none();
                Ok(is_open
                    && (needs.refute(cell, false, store)? || needs.refute(cell, true, store)?))
            });
        }
    }

    /// Rules out that `cell` is shaded, or that it is not, if the groups would then clash.
    fn refute(&self, cell: Cell, is_shaded: bool, store: &mut Store) -> Deduced<bool> {
        let first = Link {
            shaded: Vec::from_iter(is_shaded.then_some(cell)),
            group: None,
            causes: 0,
            depth: 0,
        };
        let mut pattern = Pattern { needs: self, store, start: cell, links: vec![first] };
        let (clash, work) = (pattern.grow(), 100 * pattern.links.len());
        let Some((clash, causes)) = clash else {
            store.spend(work);
            return Ok(false);
        };
        let fact = Fact::shaded(self.of_cell.shape(), cell);
        let (fact, technique) = match pattern.used(causes).any(|link| link.depth > 1) {
            true => (if is_shaded { !fact } else { fact }, &ZIGZAG),
            false if is_shaded => (!fact, &NEIGHBOURS),
            false => (fact, &FORCED_PAIR),
        };
        let links = pattern.links;
        store.infer_all([fact], technique, |store| {
            Pattern { needs: self, store, start: cell, links }.reason(&clash, causes)
        })
    }
}

/// A set of a pattern's links, a bit for each.
type Causes = u32;

/// Cells that would have to be shaded. The first link is what is supposed, and each other is the last places of a group.
struct Link<'a> {
    shaded: Vec<Cell>,
    group: Option<&'a Group>,
    /// The earlier links that it rests on, directly or not.
    causes: Causes,
    depth: usize,
}

/// Why some cells cannot all be shaded.
enum Clash<'a> {
    Touch(Cell, Cell),
    Cut(Cut),
    /// It would have too few places.
    Unmet(&'a Group),
}

struct Pattern<'a, 's> {
    needs: &'a Needs,
    store: &'s Store<'s>,
    start: Cell,
    links: Vec<Link<'a>>,
}

impl<'a> Pattern<'a, '_> {
    fn truth(&self, cell: Cell) -> Option<bool> {
        self.store.truth(Fact::shaded(self.needs.of_cell.shape(), cell))
    }

    fn used(&self, causes: Causes) -> impl Iterator<Item = &Link<'a>> {
        self.links
            .iter()
            .enumerate()
            .filter(move |(place, _)| causes >> place & 1 == 1)
            .map(|(_, link)| link)
    }

    /// The first link that has such a cell, with all that it rests on.
    fn causes(&self, fits: impl Fn(Cell) -> bool) -> Option<Causes> {
        let place =
            self.links.iter().position(|link| link.shaded.iter().any(|&cell| fits(cell)))?;
        Some(1 << place | self.links[place].causes)
    }

    /// The counted group that a cell is in, if the pattern gives it all its shaded cells.
    fn filled(&self, cell: Cell) -> Option<(&'a Group, Causes)> {
        let group = self.needs.groups_of(cell).find(|group| group.is_exact)?;
        self.causes(|shaded| self.needs.groups_of(shaded).any(|own| std::ptr::eq(own, group)))?;
        let shaded = group.cells.iter().filter_map(|&own| {
            self.truth(own)
                .map_or_else(|| self.causes(|other| other == own), |known| known.then_some(0))
        });
        let (count, causes) = shaded.fold((0, 0), |(count, all), causes| (count + 1, all | causes));
        (count >= group.count).then_some((group, causes))
    }

    /// What the pattern makes of a cell, and why.
    fn state(&self, cell: Cell) -> Option<(bool, Causes)> {
        let known = self.truth(cell).map(|known| (known, 0));
        let shaded = || Some((true, self.causes(|other| other == cell)?));
        let supposed = || (cell == self.start).then_some(1);
        let unshaded = || {
            supposed()
                .or_else(|| self.causes(|other| touch(cell, other)))
                .or_else(|| Some(self.filled(cell)?.1))
        };
        known.or_else(shaded).or_else(|| Some((false, unshaded()?)))
    }

    /// Adds links until some clash, or until none is left to follow.
    fn grow(&mut self) -> Option<(Clash<'a>, Causes)> {
        let (needs, shape) = (self.needs, self.needs.of_cell.shape());
        let is_short = |causes: Causes, links: &[Link]| {
            let deepest = links
                .iter()
                .enumerate()
                .filter(|(place, _)| causes >> place & 1 == 1)
                .map(|(_, link)| link.depth)
                .max();
            deepest <= Some(1) || causes.count_ones() as usize <= MAX_ZIGZAG + 1
        };
        for next in 0..Causes::BITS as usize {
            let own = &self.links.get(next)?.shaded;
            if let Some(clash) = own
                .iter()
                .filter_map(|&cell| self.clash_at(cell))
                .find(|(_, causes)| is_short(*causes, &self.links))
            {
                return Some(clash);
            }
            let beside = own.iter().flat_map(|&cell| shape.neighbours(cell));
            let filled = own
                .iter()
                .filter_map(|&cell| self.filled(cell))
                .flat_map(|(group, _)| group.cells.iter().copied());
            let cleared = beside
                .chain(filled)
                .chain(own.is_empty().then_some(self.start))
                .filter(|&cell| self.truth(cell).is_none());
            for group in cleared
                .flat_map(|cell| &needs.of_cell[cell])
                .sorted_unstable()
                .dedup()
                .map(|&group| &needs.groups[group])
            {
                let (mut missing, mut causes, mut open) = (group.count, 0, Vec::new());
                for &cell in &group.cells {
                    match self.state(cell) {
                        Some((true, _)) => missing = missing.saturating_sub(1),
                        Some((false, own)) => causes |= own,
                        None => open.push(cell),
                    }
                }
                if open.len() < missing && is_short(causes, &self.links) {
                    return Some((Clash::Unmet(group), causes));
                }
                let depth = self.used(causes).map(|link| link.depth + 1).max().unwrap_or(1);
                let has_room = self.links.len() < Causes::BITS as usize
                    && causes.count_ones() as usize <= MAX_ZIGZAG;
                if open.len() == missing && missing > 0 && has_room {
                    self.links.push(Link { shaded: open, group: Some(group), causes, depth });
                }
            }
        }
        None
    }

    fn clash_at(&self, cell: Cell) -> Option<(Clash<'a>, Causes)> {
        let shape = self.needs.of_cell.shape();
        let own = |cell| self.causes(|other| other == cell);
        let touching = |a: Cell| {
            shape.neighbours(a).find_map(|b| Some((Clash::Touch(a, b), own(a)? | own(b)?)))
        };
        // A chain is found only among cells that share no edge.
        let mut all = self.links.iter().flat_map(|link| &link.shaded);
        all.find_map(|&a| touching(a)).or_else(|| {
            let cut = Cut::through(shape, cell, Cut::NEARBY, |other| {
                self.truth(other).unwrap_or_else(|| own(other).is_some())
            })?;
            let causes =
                cut.cells.iter().filter_map(|&cell| own(cell)).fold(0, |all, causes| all | causes);
            Some((Clash::Cut(cut), causes))
        })
    }

    fn reason(&self, clash: &Clash, causes: Causes) -> Reason {
        let (ending, unmet, involved) = match clash {
            &Clash::Touch(a, b) => (format!("{a} and {b} share an edge"), None, vec![a, b]),
            Clash::Cut(cut) => (format!("that would complete {cut}"), None, cut.cells.clone()),
            Clash::Unmet(group) => {
                let lack = if group.count == 1 { "no cell" } else { "too few cells" };
                (
                    format!("away from the shaded cells, {lack} could be shaded in {}", group.name),
                    Some(*group),
                    Vec::new(),
                )
            }
        };
        let needed = self.used(causes).filter_map(|link| Some((link, link.group?))).collect_vec();
        let each = needed.iter().enumerate().map(|(place, (link, group))| {
            let verb = if place == 0 { " would have to be shaded" } else { "" };
            format!("{}{verb} for {}", words::and(&link.shaded), group.name)
        });
        let supposed = match self.links[0].shaded.is_empty() {
            true => format!("if {} were unshaded", self.start),
            false => format!("if {} were shaded, its neighbours would be unshaded", self.start),
        };
        let text = match (needed.is_empty(), self.links[0].shaded.is_empty()) {
            (true, true) => format!("{supposed}, {ending}"),
            (true, false) => format!("{supposed}, and {ending}"),
            (false, true) => {
                format!("{supposed}, {}. But {ending}", itertools::join(each, ", and then "))
            }
            (false, false) => {
                format!("{supposed}. Then {}. But {ending}", itertools::join(each, ", and then "))
            }
        };
        let groups = needed.iter().map(|&(_, group)| group).chain(unmet);
        let cells = groups.flat_map(|group| &group.cells).chain(&involved).copied().collect_vec();
        let filled =
            cells.iter().filter_map(|&cell| self.filled(cell)).flat_map(|(group, _)| &group.cells);
        let facts =
            cells.iter().chain(filled).map(|&cell| Fact::shaded(self.needs.of_cell.shape(), cell));
        Reason::new(self.store.decided(facts), text).at(cells)
    }
}

fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1
}
