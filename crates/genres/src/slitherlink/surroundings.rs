//! The ways in which the loop can pass a number: along its four sides, and the eight links that leave its corners.

use std::sync::LazyLock;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Table;
use pencilsat_puzzle::{Cell, Direction, Fact, Shape};

use super::{corners, sides};

static TABLES: LazyLock<[Table<12>; 6]> = LazyLock::new(|| std::array::from_fn(ways));

/// The sides, and then the two outer links of each corner, all clockwise.
pub fn links(shape: Shape, cell: Cell) -> [Fact; 12] {
    let (points, sides, corners) = (shape.corners(), sides(shape, cell), corners(cell));
    let outer = |corner: usize, turn: usize| {
        let next = points.next(corners[corner], Direction::ALL[(corner + 3 + turn) % 4]);
        next.map_or(Fact::FALSE, |next| Fact::drawn(points, corners[corner], next))
    };
    std::array::from_fn(
        |index| if index < 4 { sides[index] } else { outer(index / 2 - 2, index % 2) },
    )
}

/// No number above 4 has a way.
pub fn table(number: usize) -> Table<12> {
    TABLES[number.min(5)]
}

/// Each corner has two lines or none.
fn ways(number: usize) -> Table<12> {
    let at_corners = |drawn: Vec<usize>| {
        let sides = [0, 1, 2, 3].map(|side| drawn.contains(&side));
        let outer = (0..4).map(|corner| match (sides[(corner + 3) % 4], sides[corner]) {
            (true, true) => vec![[false, false]],
            (false, false) => vec![[false, false], [true, true]],
            _ => vec![[true, false], [false, true]],
        });
        let all =
            move |outer: Vec<[bool; 2]>| sides.into_iter().chain(outer.concat()).collect_array();
        outer.multi_cartesian_product().filter_map(all)
    };
    (0..4).combinations(number).flat_map(at_corners).collect()
}
