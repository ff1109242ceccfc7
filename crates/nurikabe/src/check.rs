//! The rule checker: flood fills over the finished grid.

use pencilsat_puzzle::{Board, Clue, Monotonicity, SHADED, Value, Violation};

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let (shape, clues) = (board.shape(), board.cells.values());
    let mut broken = Vec::new();
    let mut report = |rule, message: String, cells: &[usize], lasts| {
        let cells = cells.iter().map(|&cell| shape.cell(cell));
        broken.push(Violation::new(rule, message, cells).lasting(lasts));
    };

    for cell in (0..answer.len()).filter(|&cell| !clues[cell].is_empty() & (answer[cell] == SHADED))
    {
        report(
            "shaded-clue",
            format!("the clue {} is shaded", clues[cell]),
            &[cell],
            Monotonicity::Upwards,
        );
    }
    for cell in (0..shape.rows - 1).flat_map(|row| row * shape.cols..(row + 1) * shape.cols - 1) {
        let square = [cell, cell + 1, cell + shape.cols, cell + shape.cols + 1];
        if square.iter().filter(|&&cell| answer[cell] == SHADED).count() == 4 {
            report("pool", "the sea has a 2x2 block".into(), &square, Monotonicity::Upwards);
        }
    }

    // A cell that a flood has reached is wiped, and so is a margin that keeps floods on the board.
    let width = shape.cols + 1;
    let mut colours = vec![WIPED; (shape.rows + 2) * width];
    for (row, values) in answer.chunks(shape.cols).enumerate() {
        colours[(row + 1) * width..][..shape.cols].copy_from_slice(values);
    }
    let (mut area, mut seas) = (Vec::with_capacity(answer.len()), Vec::new());
    for start in 0..colours.len() {
        let colour = colours[start];
        if colour == WIPED {
            continue;
        }
        flood(&mut colours, width, start, &mut area);
        area.iter_mut().for_each(|cell| *cell -= *cell / width + shape.cols);
        if colour == SHADED {
            seas.push(area.clone());
            continue;
        }
        let mut inside = area.iter().map(|&cell| clues[cell]).filter(|clue| !clue.is_empty());
        match (inside.next(), inside.count()) {
            (None, _) => {
                report("no-clue", "an island has no clue".into(), &area, Monotonicity::Unknown)
            }
            (Some(Clue::Number(size)), 0) if size as usize != area.len() => {
                report(
                    "wrong-size",
                    format!("the island of the clue {size} has size {}", area.len()),
                    &area,
                    // More sea makes it smaller.
                    Monotonicity::of_total(size as usize, area.len()),
                );
            }
            (_, 0) => {}
            (_, more) => report(
                "several-clues",
                format!("an island has {} clues", more + 1),
                &area,
                Monotonicity::Downwards,
            ),
        }
    }

    seas.sort_by_key(|sea| std::cmp::Reverse(sea.len()));
    for sea in seas.iter().skip(1) {
        report(
            "split-sea",
            "a part of the sea is cut off from the rest".into(),
            sea,
            Monotonicity::Unknown,
        );
    }
    broken
}

const WIPED: Value = Value::MAX;

/// Collects in `area` the cells of one colour that are connected to `start`, and wipes them.
fn flood(colours: &mut [Value], width: usize, start: usize, area: &mut Vec<usize>) {
    let colour = std::mem::replace(&mut colours[start], WIPED);
    area.clear();
    area.push(start);
    let mut done = 0;
    while let Some(&cell) = area.get(done) {
        done += 1;
        for next in [cell - width, cell - 1, cell + 1, cell + width] {
            if colours[next] == colour {
                colours[next] = WIPED;
                area.push(next);
            }
        }
    }
}
