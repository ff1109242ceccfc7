//! Choco Banana: shade cells so that every shaded area is a rectangle and no unshaded area is one.
//! A number is the size of its area, of either colour.
//!
//! An area is a rectangle exactly if no 2x2 block has three of its cells. A shaded clue lies in a
//! rectangle of its size, and an unshaded one in an area of its size.

mod check;
mod generate;
mod techniques;
mod tiles;
mod totals;

use std::rc::Rc;

use pencilsat_puzzle::constraints::{Area, Areas, NoRectangles, RectangleSize};
use pencilsat_puzzle::read::Notation;
use pencilsat_puzzle::{Board, Clue, Domain, Encoding, Fact, Genre, Model, Origin, Slot};

pub static CHOCO_BANANA: Genre = Genre::beside_file("choco-banana", slots, model, check::check)
    .written_as(Notation::PLAIN)
    .with_encodings(&[Encoding::compact("lists each clue's rectangles, or else grows its area")])
    .with_techniques(techniques::add)
    .with_generator(&generate::GENERATOR)
    .with_tiles(&tiles::TILES)
    .erased_as(Clue::Empty)
    .samples(&["4 . .\n. . .\n. . 5", "3 . . 2\n. 1 . .\n. . ? .", "1 . . 6\n. . . .", "3 . ."]);

fn slots(board: &Board) -> Vec<Slot> {
    Slot::in_cells(board.shape(), Domain::Shade)
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let shaded = |cell| Fact::shaded(shape, cell);
    totals::add(board, model);
    let fourths = shape.squares().flat_map(|block| {
        block.map(|last| block.map(|cell| if cell == last { shaded(cell) } else { !shaded(cell) }))
    });
    model.clauses(Origin::new("shaded-rectangle", "a shaded area"), "is a rectangle", fourths);
    model.add(Origin::new("unshaded-bends", "an unshaded area"), NoRectangles::new(shape));

    let (clues, mut areas) = (Rc::new(board.cells.clone()), Vec::new());
    for (cell, size) in board.clues().filter_map(|(cell, clue)| Some((cell, clue.number()?))) {
        let clue = |rule| Origin::new(rule, "the {number} at {cell}").number(size).at(cell);
        model.add(clue("rectangle-size"), RectangleSize::new(Rc::clone(&clues), cell, size));
        match size {
            ..3 => model.clauses(
                clue("area-size"),
                "is too small for an unshaded area, which must not be a rectangle",
                [[shaded(cell)]],
            ),
            _ if size > shape.area() => {
                model.clauses(clue("area-size"), "is larger than the board", [[]])
            }
            _ => areas.push(Area { origin: clue("area-size"), clue: cell, size: Some(size) }),
        }
    }
    model.add(Origin::new("area-size", "an unshaded area"), Areas::shared(shape, areas));
}
