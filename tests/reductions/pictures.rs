//! The pictures of `docs/reductions.md` are what the tiles give today. `PENCILSAT_BLESS=1` draws them anew.

use std::fs;
use std::path::Path;

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::tiles::Gadget;
use pencilsat_puzzle::{Cell, Genre, Grid, Highlight, Scene, Shape, svg};
use pencilsat_reduce::{Kind, Problem, Reduced, with_free_ports};

use crate::{answers, tiled_genres};

fn expect(name: &str, picture: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/reductions/{name}.svg"));
    if std::env::var_os("PENCILSAT_BLESS").is_some() {
        fs::write(&path, picture).unwrap();
    }
    assert!(
        fs::read_to_string(&path).is_ok_and(|kept| kept == picture),
        "{name}: run with PENCILSAT_BLESS=1"
    );
}

/// A tile with its frame, in each of its states.
fn states(genre: &'static Genre, gadget: Gadget) -> Vec<Scene> {
    let (tiling, middle) = (
        with_free_ports(genre, &Grid::filled(Shape { rows: 1, cols: 1 }, gadget.into())),
        Cell { row: 1, col: 1 },
    );
    let Shape { rows, cols } = tiling.pitch;
    let within = |cell: Cell| Cell {
        row: cell.row.clamp(rows, 2 * rows) - rows,
        col: cell.col.clamp(cols, 2 * cols) - cols,
    };
    let cut_out = |answer: Vec<_>| {
        let whole = tiling.scene(Some(&answer));
        let tile =
            |Cell { row, col }| whole.tiles[Cell { row: row + rows, col: col + cols }].clone();
        let own = whole
            .highlights
            .iter()
            .filter(|band| [band.first, band.last].contains(&tiling.centre(middle)));
        // Only the port is tinted, so that the rooms show.
        let stub = |band: &Highlight| {
            let (first, last) = (within(band.first), within(band.last));
            let port = if first.row == 0 || first.col == 0 { first } else { last };
            Highlight { first: port, last: port, ..band.clone() }
        };
        Scene {
            tiles: Grid::from_fn(Shape { rows: rows + 1, cols: cols + 1 }, tile),
            highlights: own.map(stub).collect(),
            ..whole.clone()
        }
    };
    let in_order = answers(&tiling.puzzle).into_iter().sorted_by_key(|answer| {
        let [top, _, bottom, left] = tiling.signals(middle, answer);
        (top, bottom, left)
    });
    in_order.map(cut_out).collect()
}

#[test]
fn each_gadget_is_drawn_as_it_is() {
    let shown =
        Gadget::ALL.into_iter().filter(|gadget| ![Gadget::Blank, Gadget::Across].contains(gadget));
    for (genre, gadget) in iproduct!(tiled_genres().collect_vec(), shown) {
        let name = format!("{}-{}", genre.name, gadget.name());
        expect(&name, &svg::draw(&name, &states(genre, gadget)));
    }
}

#[test]
fn the_example_is_drawn_as_it_is() {
    let problem = Problem::read(Kind::Sat, include_str!("../../examples/formula.cnf")).unwrap();
    let reduced = Reduced::new(problem, &pencilsat_genres::KNOSSOS).unwrap();
    let [answer] = &answers(reduced.puzzle())[..] else { panic!("the example has one model") };
    expect("formula", &svg::draw("formula", &[reduced.scene(None), reduced.scene(Some(answer))]));
}
