//! The size of the `textbook` formula, worked out without writing it.

use pencilsat_puzzle::{Estimate, GroupSize, Shape};

use crate::board::Nurikabe;

/// The board's cells, pairs of neighbours and 2x2 blocks.
fn parts_of(Shape { rows, cols }: Shape) -> [u128; 3] {
    [rows * cols, rows * (cols - 1) + cols * (rows - 1), (rows - 1) * (cols - 1)]
        .map(|count| count as u128)
}

/// Each group of the formula, exactly.
pub fn exact_size(puzzle: &Nurikabe) -> Vec<GroupSize> {
    let ([n, edges, blocks], k) = (parts_of(puzzle.shape()), puzzle.islands.len() as u128);
    let (pairs, apart) = (k * (k + 1) / 2, edges * k * k.saturating_sub(1));
    // These are variables, clauses and literals.
    let layers = |steps: u128| [n * steps, 2 * n * steps + n, (4 * n + 2 * edges) * steps + 2 * n];
    let plus = |a: [u128; 3], b: [u128; 3]| [0, 1, 2].map(|i| a[i] + b[i]);
    let (mut counters, mut connected, mut is_refuted) = ([0; 3], [0; 3], false);
    for island in &puzzle.islands {
        let size = island.max_size as u128;
        let counter = match size {
            _ if !island.sized => [0; 3],
            _ if size > n && std::mem::replace(&mut is_refuted, true) => [0; 3],
            _ if size > n => [1, 2, 2],
            // Constants fold away in the first cell's row, and in each row's first column.
            _ => [
                n * size,
                (n - 1) * 4 * size + 2 * size + 1,
                (n - 1) * (10 * size - 1) + 3 * size + 2,
            ],
        };
        counters = plus(counters, counter);
        connected = plus(connected, plus([n, n - 1, n - 1], layers(size.min(n) - 1)));
    }
    let sea =
        plus([2 * n, 4 * n - 2, 8 * n - 4], layers(puzzle.max_sea().saturating_sub(1) as u128));
    let groups = [
        ("one-value", [n, 0, 0]),
        ("one-owner", [n * k, n * (1 + pairs), n * (k + 1 + 2 * pairs)]),
        ("no-pool", [0, blocks, 4 * blocks]),
        ("islands-apart", [0, apart, 2 * apart]),
        ("clue", [0, k, k]),
        ("island-size", counters),
        ("island-connected", connected),
        ("sea-connected", sea),
    ];
    let groups = groups.into_iter().filter(|(_, size)| *size != [0; 3]);
    groups
        .map(|(name, [variables, clauses, literals])| GroupSize {
            name,
            variables,
            clauses,
            literals,
        })
        .collect()
}

/// The usual back-of-the-envelope size of this encoding, which charges the counters and the layers
/// of an island four clauses a cell and step between them. A `?` counts as 1.
pub fn estimate(puzzle: &Nurikabe) -> Estimate {
    let [cells, edges, blocks] = parts_of(puzzle.shape());
    let [islands, land, sea] =
        [puzzle.islands.len(), puzzle.min_land, puzzle.max_sea()].map(|count| count as u128);
    let one_owner = cells * (1 + islands * (islands + 1) / 2);
    let apart = edges * islands * islands.saturating_sub(1);
    Estimate {
        variables: cells * (1 + islands + 2 * land + sea),
        clauses: one_owner
            + blocks
            + apart
            + cells * (4 * land + islands)
            + 2 * cells * sea
            + cells
            + 1,
    }
}
