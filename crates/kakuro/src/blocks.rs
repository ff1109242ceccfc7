//! The board as a graph: runs are vertices, and each open cell is an edge between its two runs.
//!
//! Take any set of runs. Its sums across minus its sums down cancel every cell that has both runs
//! in the set, and leave those that lead out of it. If these all lie in one run, a cut vertex, they
//! are a part of that run with a known sum. A depth-first search finds all such sets.
//!
//! Runs without a sum are merged into one vertex, the ground, which constrains nothing. A block may still meet the ground
//! in just one of them.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, words};

use crate::board::{Kakuro, Way};

/// A sentence names a larger block by its first and its last cell.
const MAX_LISTED: usize = 12;

/// The cells in which a block meets the rest, and their sum. A block that meets nothing has no
/// such cells, and its sum must be 0.
pub struct Joint {
    pub run: usize,
    pub cells: Vec<usize>,
    pub sum: i64,
    /// The vertex whose subtree is the block, unless the block is all that lies outside one.
    pub subtree: Option<usize>,
    /// The vertex whose subtree gives the sum, either way.
    top: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// Its place in `Forest::order`, from 1; 0 until it is found.
    found: usize,
    /// The last place in its subtree.
    last: usize,
    /// The earliest place that an edge from its subtree leads to.
    low: usize,
    /// The cell by which it was found, and the vertex at that cell's other end.
    pub parent: Option<(usize, usize)>,
    /// Over its subtree, the open sums across minus the open sums down.
    pub balance: i64,
    /// What its own open cells add up to.
    rest: i64,
}

pub struct Forest<'a> {
    puzzle: &'a Kakuro,
    pub open: Vec<bool>,
    /// One for each run, and then the ground.
    pub vertices: Vec<Vertex>,
    /// The vertices that have an open cell, each before its children.
    pub order: Vec<usize>,
}

impl<'a> Forest<'a> {
    pub fn new(puzzle: &'a Kakuro, placed: impl Fn(usize) -> Option<u8>) -> Forest<'a> {
        let (ground, slots) = (puzzle.runs.len(), 0..puzzle.places.len());
        let open: Vec<bool> = slots.clone().map(|cell| placed(cell).is_none()).collect();
        let mut forest = Forest {
            puzzle,
            open,
            vertices: vec![Vertex::default(); ground + 1],
            order: Vec::new(),
        };
        let grounded: Vec<usize> = slots
            .filter(|&cell| forest.open[cell] && forest.ends(cell).contains(&ground))
            .collect();
        let edges =
            |vertex: usize| puzzle.runs.get(vertex).map_or(&grounded[..], |run| puzzle.cells(run));
        let balance = |vertex: usize| {
            let Some(sum) = puzzle.runs.get(vertex).and_then(|run| run.sum) else { return 0 };
            let rest = sum as i64
                - edges(vertex).iter().filter_map(|&cell| placed(cell)).map(i64::from).sum::<i64>();
            sign(puzzle.runs[vertex].way) * rest
        };

        let mut path = Vec::new();
        for root in
            std::iter::once(ground).chain((0..ground).filter(|&run| puzzle.runs[run].sum.is_some()))
        {
            if forest.vertices[root].found == 0 && edges(root).iter().any(|&cell| forest.open[cell])
            {
                forest.discover(root, None, balance(root));
                path.push((root, edges(root).iter()));
            }
            while let Some((vertex, rest)) = path.last_mut() {
                let vertex = *vertex;
                let Some(&cell) = rest.find(|&&cell| forest.open[cell]) else {
                    forest.finish(vertex);
                    path.pop();
                    continue;
                };
                let [across, down] = forest.ends(cell);
                let other = if across == vertex { down } else { across };
                match forest.vertices[other].found {
                    0 => {
                        forest.discover(other, Some((cell, vertex)), balance(other));
                        path.push((other, edges(other).iter()));
                    }
                    found => forest.vertices[vertex].low = forest.vertices[vertex].low.min(found),
                }
            }
        }
        forest
    }

    /// The vertices of a cell's run across and run down.
    pub fn ends(&self, cell: usize) -> [usize; 2] {
        let runs = &self.puzzle.runs;
        self.puzzle.runs_of[cell].map(|run| if runs[run].sum.is_some() { run } else { runs.len() })
    }

    fn discover(&mut self, vertex: usize, parent: Option<(usize, usize)>, balance: i64) {
        self.order.push(vertex);
        let found = self.order.len();
        let rest = self.puzzle.runs.get(vertex).map_or(0, |run| sign(run.way) * balance);
        self.vertices[vertex] = Vertex { found, last: found, low: found, parent, balance, rest };
    }

    fn finish(&mut self, vertex: usize) {
        self.vertices[vertex].last = self.order.len();
        if let Vertex { parent: Some((_, parent)), low, balance, .. } = self.vertices[vertex] {
            let parent = &mut self.vertices[parent];
            (parent.low, parent.balance) = (parent.low.min(low), parent.balance + balance);
        }
    }

    pub fn subtree(&self, top: usize) -> &[usize] {
        &self.order[self.vertices[top].found - 1..self.vertices[top].last]
    }

    pub fn is_below(&self, vertex: usize, top: usize) -> bool {
        (self.vertices[top].found..=self.vertices[top].last).contains(&self.vertices[vertex].found)
    }

    /// For each block, its joint, and then the rest of the joint's run with the rest of the sum.
    pub fn joints(&self) -> Vec<Joint> {
        let (puzzle, mut joints) = (self.puzzle, Vec::new());
        for &top in self.order.iter().filter(|&&top| top < puzzle.runs.len()) {
            let Vertex { parent, low, balance, .. } = self.vertices[top];
            let Some((_, cut)) = parent else {
                joints.push(Joint {
                    run: top,
                    cells: Vec::new(),
                    sum: balance,
                    subtree: Some(top),
                    top,
                });
                continue;
            };
            let Some(run) = puzzle.runs.get(cut) else {
                joints.extend(self.joint_with_ground(top));
                continue;
            };
            if low < self.vertices[cut].found {
                continue;
            }
            let crossing = |cell: usize| self.ends(cell)[1 - run.way as usize];
            let (inside, outside): (Vec<usize>, Vec<usize>) = puzzle
                .cells(run)
                .iter()
                .partition(|&&cell| self.open[cell] && self.is_below(crossing(cell), top));
            if outside.iter().any(|&cell| self.open[cell]) {
                let sum = -sign(run.way) * balance;
                let rest = run.sum.unwrap_or(0) as i64 - sum;
                joints.push(Joint { run: cut, cells: inside, sum, subtree: Some(top), top });
                joints.push(Joint { run: cut, cells: outside, sum: rest, subtree: None, top });
            }
        }
        joints
    }

    /// For a child of the ground, whose subtree meets nothing else.
    fn joint_with_ground(&self, top: usize) -> Option<Joint> {
        let puzzle = self.puzzle;
        let sumless = |cell: usize| {
            puzzle.runs_of[cell].into_iter().find(|&run| puzzle.runs[run].sum.is_none())
        };
        let own = self.subtree(top).iter().flat_map(|&run| puzzle.cells(&puzzle.runs[run]));
        let cells = own
            .copied()
            .filter(|&cell| self.open[cell] && sumless(cell).is_some())
            .sorted_unstable()
            .collect_vec();
        let run = cells.iter().filter_map(|&cell| sumless(cell)).all_equal_value().ok()?;
        let sum = -sign(puzzle.runs[run].way) * self.vertices[top].balance;
        Some(Joint { run, cells, sum, subtree: Some(top), top })
    }

    /// Which block a joint's sum comes from, and how. Unless the block meets nothing, the equation is to follow.
    pub fn argument(&self, joint: &Joint) -> String {
        let (puzzle, runs) = (self.puzzle, self.subtree(joint.top));
        let open = |&run: &usize| {
            puzzle.cells(&puzzle.runs[run]).iter().copied().filter(|&cell| self.open[cell])
        };
        let cells = runs
            .iter()
            .flat_map(open)
            .sorted_unstable()
            .dedup()
            .map(|cell| puzzle.cell(cell))
            .collect_vec();
        let total = |way: Way| {
            let own = runs.iter().filter(|&&run| puzzle.runs[run].way == way);
            own.map(|&run| self.vertices[run].rest).sum::<i64>()
        };
        let block = name_cells(&cells, "open cells");
        let (across, down, name) =
            (total(Way::Across), total(Way::Down), puzzle.name(&puzzle.runs[joint.run]));
        let sums = format!("its other runs still need {across} across and {down} down");
        match (joint.cells.is_empty(), joint.subtree) {
            (true, _) => format!(
                "the block of {block} stands alone, but its runs still need {across} across and {down} down"
            ),
            (_, Some(_)) => format!(
                "the block of {block} meets the rest only in {name}, and {sums}. The difference gives"
            ),
            (_, None) => format!(
                "the block of {block} meets the rest only in {name}, and {sums}. It takes the difference, {}, from that run, which leaves",
                across.abs_diff(down)
            ),
        }
    }
}

/// Some cells, which are in reading order.
pub fn name_cells(cells: &[Cell], plural: &str) -> String {
    match cells.len() {
        ..=MAX_LISTED => words::and(cells),
        count => format!("the {count} {plural} from {} to {}", cells[0], cells[count - 1]),
    }
}

pub fn sign(way: Way) -> i64 {
    if way == Way::Across { 1 } else { -1 }
}
