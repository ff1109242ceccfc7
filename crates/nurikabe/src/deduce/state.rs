//! What is known of the board: its cells, the groups that they form, and the trail back.
//!
//! Cells are numbered on a board with a border, so that every real cell has eight neighbours.

use pencilsat_cnf::UnionFind;
use pencilsat_puzzle::{Cell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Open,
    Land,
    Sea,
    Border,
}

/// A group's contacts with open cells. With their sum and their squares' sum, it takes constant
/// time to tell whether all are with the same cell.
#[derive(Clone, Copy, Default)]
struct Exits {
    count: u64,
    sum: u64,
    squares: u64,
}

impl Exits {
    fn to(cell: usize) -> Exits {
        Exits { count: 1, sum: cell as u64, squares: (cell * cell) as u64 }
    }

    fn times(self, factor: u64) -> Exits {
        Exits { count: self.count * factor, sum: self.sum * factor, squares: self.squares * factor }
    }

    fn add(&mut self, other: Exits) {
        *self = Exits {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        };
    }

    fn remove(&mut self, other: Exits) {
        *self = Exits {
            count: self.count - other.count,
            sum: self.sum - other.sum,
            squares: self.squares - other.squares,
        };
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ways {
    None,
    One(usize),
    Several,
}

#[derive(Clone, Copy)]
pub enum Undo {
    Cell(u32),
    /// The child of a join of groups, and whether it gave the root its island.
    Group(u32, bool),
    Wall(u32),
    /// An island, and the size of its reach before that shrank. The reach undoes this.
    Reach(u32, u32),
}

/// The bits of the four cells that share an edge with the one in the middle.
const EDGES: u8 = 0b0101_0101;
const NO_ISLAND: u32 = u32::MAX;

/// Some of a few cells.
pub struct Selection<const N: usize> {
    among: [usize; N],
    bits: u32,
}

/// The cells that pass a test. All are tested at once, as a branch for each would often be
/// mispredicted, which is most of what a small puzzle costs.
#[inline]
pub fn select<const N: usize>(among: [usize; N], test: impl Fn(usize) -> bool) -> Selection<N> {
    let bits = (0..N).fold(0, |bits, index| bits | u32::from(test(among[index])) << index);
    Selection { among, bits }
}

impl<const N: usize> Iterator for Selection<N> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let cell = *self.among.get(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(cell)
    }
}

pub struct BoardState {
    shape: Shape,
    pub width: usize,
    pub state: Vec<State>,
    /// For each cell, a bit for each of the eight around it that is land, as in [`BoardState::around`].
    land_around: Vec<u8>,
    border_around: Vec<u8>,
    /// Cells of one kind that share edges.
    pub groups: UnionFind,
    exits: Vec<Exits>,
    islands: Vec<u32>,
    /// Land and border cells that touch, at corners too: what the sea cannot cross.
    pub walls: UnionFind,
    pub land: usize,
    pub sea: usize,
    /// How many 2x2 blocks have no land.
    pub bare_blocks: usize,
    pub trail: Vec<Undo>,
}

impl BoardState {
    pub fn new(shape: Shape) -> BoardState {
        let (width, len) = (shape.cols + 2, (shape.cols + 2) * (shape.rows + 2));
        let (mut state, mut walls) = (vec![State::Border; len], UnionFind::new(len));
        for row in 1..=shape.rows {
            state[row * width + 1..][..shape.cols].fill(State::Open);
        }
        (1..len).filter(|&cell| state[cell] == State::Border).for_each(|cell| walls.join(cell, 0));
        let mut border_around = vec![0; len];
        for row in 1..=shape.rows {
            let ends = if row == 1 { 0b1000_0011 } else { 0 }
                | if row == shape.rows { 0b0011_1000 } else { 0 };
            border_around[row * width + 1..][..shape.cols].fill(ends);
            border_around[row * width + 1] |= 0b1110_0000;
            border_around[row * width + shape.cols] |= 0b0000_1110;
        }
        BoardState {
            shape,
            width,
            state,
            land_around: vec![0; len],
            border_around,
            groups: UnionFind::new(len),
            exits: vec![Exits::default(); len],
            islands: vec![NO_ISLAND; len],
            walls,
            land: 0,
            sea: 0,
            bare_blocks: (shape.rows - 1) * (shape.cols - 1),
            trail: Vec::with_capacity(3 * len),
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col + 1
    }

    pub fn place(&self, cell: usize) -> Cell {
        Cell { row: cell / self.width - 1, col: cell % self.width - 1 }
    }

    pub fn of_slot(&self, slot: usize) -> usize {
        slot + 2 * (slot as u32 / self.shape.cols as u32) as usize + self.width + 1
    }

    pub fn slot(&self, cell: usize) -> usize {
        cell + 1 - 2 * (cell as u32 / self.width as u32) as usize - self.width
    }

    #[inline]
    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }

    /// The eight cells around, clockwise from above.
    #[inline]
    pub fn around(&self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - self.width, cell + self.width);
        [above, above + 1, cell + 1, below + 1, below, below - 1, cell - 1, above - 1]
    }

    /// The cells around `cell` whose bits are in `sides`.
    #[inline]
    fn on_sides(&self, cell: usize, sides: u8) -> Selection<8> {
        Selection { among: self.around(cell), bits: sides.into() }
    }

    #[inline]
    pub fn open_neighbours(&self, cell: usize) -> Selection<4> {
        select(self.neighbours(cell), |next| self.state[next] == State::Open)
    }

    #[inline]
    fn decided_neighbours(&self, cell: usize) -> Selection<4> {
        select(self.neighbours(cell), |next| matches!(self.state[next], State::Land | State::Sea))
    }

    /// Whether two or more of a cell's four neighbours are land.
    #[inline]
    pub fn has_two_shores(&self, cell: usize) -> bool {
        let shores = self.land_around[cell] & EDGES;
        shores & shores.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn land_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.on_sides(cell, self.land_around[cell] & EDGES)
    }

    /// Going clockwise round a cell, a bit for the last side of each stretch of wall.
    #[inline]
    pub fn wall_ends(&self, cell: usize) -> u8 {
        let walls = self.land_around[cell] | self.border_around[cell];
        // Water in a corner between two walls does not touch this cell.
        let closed = walls | (walls.rotate_left(1) & walls.rotate_right(1) & !EDGES);
        closed & !closed.rotate_right(1)
    }

    /// Whether a cell is open and lies between two stretches of wall.
    #[inline]
    pub fn is_strait(&self, cell: usize) -> bool {
        let ends = self.wall_ends(cell);
        (ends & ends.wrapping_sub(1) != 0) & (self.state[cell] == State::Open)
    }

    #[inline]
    fn flip_land(&mut self, cell: usize) {
        for (side, next) in self.around(cell).into_iter().enumerate() {
            self.land_around[next] ^= 1 << ((side + 4) % 8);
        }
    }

    /// How many of a cell's 2x2 blocks have no land besides it.
    #[inline]
    fn blocks_left_to(&self, cell: usize) -> usize {
        let walls = self.land_around[cell] | self.border_around[cell];
        (!(walls | walls.rotate_right(1) | walls.rotate_right(2)) & EDGES).count_ones() as usize
    }

    /// The other three cells of each 2x2 block with `cell`.
    #[inline]
    pub fn blocks(&self, cell: usize) -> [[usize; 3]; 4] {
        let ring = self.around(cell);
        [
            [ring[0], ring[1], ring[2]],
            [ring[2], ring[3], ring[4]],
            [ring[4], ring[5], ring[6]],
            [ring[6], ring[7], ring[0]],
        ]
    }

    /// The island whose clue is in the group with this root.
    #[inline]
    pub fn island(&self, root: usize) -> Option<usize> {
        (self.islands[root] != NO_ISLAND).then_some(self.islands[root] as usize)
    }

    pub fn put_clue(&mut self, cell: usize, island: usize) {
        self.islands[cell] = island as u32;
    }

    /// The open cells beside the group with this root.
    #[inline]
    pub fn ways(&self, root: usize) -> Ways {
        match self.exits[root] {
            Exits { count: 0, .. } => Ways::None,
            Exits { count: count @ 1..=4, sum, squares } if count * squares == sum * sum => {
                Ways::One((sum / count) as usize)
            }
            _ => Ways::Several,
        }
    }

    /// The groups of land beside a cell, each once.
    #[inline]
    pub fn land_beside(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let (mut roots, mut len) = ([0; 4], 0);
        for next in self.land_neighbours(cell) {
            let root = self.groups.find(next);
            if !roots.contains(&root) {
                roots[len] = root;
                len += 1;
            }
        }
        roots.into_iter().take(len)
    }

    /// Decides an open cell, and returns its group. `narrowed` hears of each group of the other
    /// kind that is left with one way out or none.
    pub fn set(&mut self, cell: usize, state: State, mut narrowed: impl FnMut(usize)) -> usize {
        self.state[cell] = state;
        self.trail.push(Undo::Cell(cell as u32));
        *(if state == State::Land { &mut self.land } else { &mut self.sea }) += 1;
        if state == State::Land {
            self.bare_blocks -= self.blocks_left_to(cell);
            self.flip_land(cell);
        }
        let (neighbours, mut exits) = (self.neighbours(cell), Exits::default());
        for next in neighbours {
            exits.add(Exits::to(next).times(u64::from(self.state[next] == State::Open)));
        }
        self.exits[cell] = exits;
        for next in self.decided_neighbours(cell) {
            let root = self.groups.find(next);
            self.exits[root].remove(Exits::to(cell));
            if (self.state[next] != state) & (self.exits[root].count <= 4)
                && self.ways(root) != Ways::Several
            {
                narrowed(root);
            }
        }
        let mut group = cell;
        for next in select(neighbours, |next| self.state[next] == state) {
            let other = self.groups.find(next);
            if other != group {
                let (child, root) = self.groups.order(group, other);
                let gives_island = self.islands[root] == NO_ISLAND;
                if gives_island {
                    self.islands[root] = self.islands[child];
                }
                let exits = self.exits[child];
                self.exits[root].add(exits);
                self.groups.join(child, root);
                self.trail.push(Undo::Group(child as u32, gives_island));
                group = root;
            }
        }
        group
    }

    /// Joins new land to the walls that it touches. `moved` hears of the straits around the
    /// smaller wall of each join: only they can have come to touch one wall twice.
    pub fn extend_walls(&mut self, cell: usize, mut moved: impl FnMut(usize)) {
        // The cells of one stretch are joined already, so its end stands for it.
        let (walls, ends) =
            (self.land_around[cell] | self.border_around[cell], self.wall_ends(cell));
        let mut wall = cell;
        for next in self.on_sides(cell, if ends == 0 { walls & 1 } else { ends }) {
            let other = self.walls.find(next);
            if other != wall {
                // The border has no cells around it, so it always stays the root.
                let (child, root) = match (wall, other) {
                    (0, child) | (child, 0) => (child, 0),
                    _ => self.walls.order(wall, other),
                };
                for member in self.walls.members(child) {
                    select(self.around(member), |near| self.is_strait(near)).for_each(&mut moved);
                }
                self.walls.join(child, root);
                self.trail.push(Undo::Wall(child as u32));
                wall = root;
            }
        }
    }

    pub fn undo(&mut self, undo: Undo) {
        match undo {
            Undo::Cell(cell) => {
                let cell = cell as usize;
                let was_land = std::mem::replace(&mut self.state[cell], State::Open) == State::Land;
                *(if was_land { &mut self.land } else { &mut self.sea }) -= 1;
                if was_land {
                    self.bare_blocks += self.blocks_left_to(cell);
                    self.flip_land(cell);
                }
                for next in self.decided_neighbours(cell) {
                    self.exits[self.groups.find(next)].add(Exits::to(cell));
                }
            }
            Undo::Group(child, gave_island) => {
                let (root, exits) = (self.groups.split(child as usize), self.exits[child as usize]);
                self.exits[root].remove(exits);
                if gave_island {
                    self.islands[root] = NO_ISLAND;
                }
            }
            Undo::Wall(child) => drop(self.walls.split(child as usize)),
            Undo::Reach(..) => {}
        }
    }
}
