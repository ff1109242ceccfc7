//! What is written in the tiles: clues, symbols, entries and pencil marks.

use std::collections::BTreeMap;

use super::layout::POINT_RADIUS;
use super::{Cap, Path, Point, Stroke};
use pencilsat_board::{Cell, Direction, Glyph, Symbol};

use super::Layer;
use super::glyphs::{self, Pen};
use super::ink::{BLACK, BLUE, Colour, DIGIT_WIDTH, Lettering, Trace, WHITE};
use super::layout::{Frame, Layout, UNIT};
use crate::{Fill, Label, Ring, Ruling, Scene};

/// More candidates than this cannot be read in a tile.
const MAX_CANDIDATES: usize = 28;
/// The share of its column that a pencil mark may fill, so that two numbers do not read as one.
const MARK_SHARE: f32 = 0.75;

pub fn draw(scene: &Scene, layout: &Layout) -> impl Iterator<Item = Layer> {
    let mut clues = Lettering::new("clue", BLACK, 23.0, 700);
    let mut reversed = Lettering::new("clue-on-shade", WHITE, 23.0, 400);
    let mut ringed = Lettering::new("clue-in-ring", BLACK, 23.0, 700);
    let mut entries = Lettering::new("entry", BLUE, 25.0, 400);
    let mut sums = Lettering::new("clue", BLACK, 14.0, 700);
    let mut notes = Lettering::new("clue", BLACK, 10.0, 700);
    let mut pencilled = Lettering::new("entry", BLUE, 14.0, 400);
    let (mut dots, mut patches, mut rings, mut discs) = <(Trace, Trace, Trace, Trace)>::default();
    let mut drawn = BTreeMap::<(Glyph, &str, Pen), Trace>::new();
    let (mut grey_discs, mut signs) = <(Trace, Trace)>::default();
    for (cell, tile) in scene.tiles.iter() {
        let frame = layout.tile(cell);
        let (centre, room) = (frame.centre(), frame.width - 6.0);
        let has_line = |next| scene.between(cell, next).line;
        let is_crossed = || {
            matches!(tile.label, Label::Clue(_))
                && scene.tiles.shape().neighbours(cell).any(has_line)
        };
        match tile.ring {
            Ring::White => rings.circle(centre, 16.0),
            Ring::Grey => grey_discs.circle(centre, 17.0),
            Ring::Black => discs.circle(centre, 16.5),
            Ring::None if is_crossed() => patches.circle(centre, 12.0),
            Ring::None => {}
        }
        let room = if tile.ring == Ring::None { room } else { 0.8 * room };
        let is_reversed =
            tile.ring == Ring::Black || tile.fill == Fill::Shaded && tile.ring == Ring::None;
        let (pen, print) = match tile.ring {
            _ if is_reversed => (Pen::Reversed, &mut reversed),
            Ring::White => (Pen::Print, &mut ringed),
            _ => (Pen::Print, &mut clues),
        };
        let is_dotted = scene.is_draft && tile.fill == Fill::Unshaded;
        match tile.label {
            Label::Clue(ref clue) if clue.is_empty() => {}
            Label::Clue(ref clue) => {
                print.put(clue, centre, room);
                is_dotted.then(|| dots.circle(frame.at(0.85, 0.85), 2.5));
            }
            Label::Entry(value) => entries.put(&value.to_string(), centre, room),
            Label::Split { down, across } => {
                for (sum, place) in [(down, frame.at(0.28, 0.74)), (across, frame.at(0.72, 0.27))] {
                    sum.inspect(|sum| sums.put(&sum.to_string(), place, UNIT / 2.0));
                }
            }
            Label::Symbol { symbol, is_entry } => match symbol.glyph {
                Glyph::Word if symbol.word == "." && scene.is_draft => dots.circle(centre, 3.0),
                Glyph::Word if symbol.word == "." => {}
                Glyph::Word | Glyph::Sign(_) if is_entry => {
                    entries.put(&symbol.printed(), centre, room)
                }
                Glyph::Word | Glyph::Sign(_) => print.put(&symbol.printed(), centre, room),
                glyph => {
                    let pen = if is_entry { Pen::Entry } else { pen };
                    glyphs::trace(
                        drawn.entry((glyph, symbol.noun(), pen)).or_default(),
                        glyph,
                        centre,
                    )
                }
            },
            Label::Arrow(ref number, way) => {
                let is_upright = matches!(way, Direction::Up | Direction::Down);
                let [text, arrow] =
                    if is_upright { [(0.38, 0.5), (0.8, 0.5)] } else { [(0.5, 0.64), (0.5, 0.2)] };
                print.put(number, frame.at(text.0, text.1), 0.7 * room);
                let glyph = Glyph::Arrow(way);
                glyphs::trace(
                    drawn.entry((glyph, "clue", pen)).or_default(),
                    glyph,
                    frame.at(arrow.0, arrow.1),
                );
            }
            Label::List(ref numbers) => {
                for (number, &(across, down)) in numbers.iter().zip(places_in_list(numbers.len())) {
                    clues.put_at_most(number, frame.at(across, down), 16.0);
                }
            }
            Label::Point => {}
            Label::None if is_dotted => dots.circle(centre, 3.0),
            Label::None => {
                candidates(
                    &mut pencilled,
                    &tile.candidates,
                    frame,
                    tile.caged || tile.note.is_some(),
                );
            }
        }
        let Some(note) = &tile.note else { continue };
        // A letter that stands for a digit is the clue itself, until something is written there.
        if scene.ruling == Ruling::None && tile.label == Label::None && tile.candidates.is_empty() {
            clues.put(note, centre, room);
            continue;
        }
        let width = (6.0 * note.chars().count() as f32).min(room);
        let patch = Frame { x: frame.x + 2.0, y: frame.y + 2.0, width: width + 2.0, height: 10.5 };
        patches.rectangle(patch);
        notes.put(note, patch.centre(), width + 0.1);
    }
    margins(&mut clues, scene, layout);
    let on_points = scene.points.iter().map(|(&point, label)| (layout.point(point), label, None));
    let on_edges = scene.edges.iter().map(|(&(a, b), label)| {
        let (across, down) = if a.row == b.row { (0.0, 0.5) } else { (0.5, 0.0) };
        (layout.tile(b).at(across, down), label, Some(a.row == b.row))
    });
    for (centre, label, is_beside) in on_points.chain(on_edges) {
        let is_circled = is_beside.is_none();
        // From the first cell of an edge to its second, and along the edge.
        let at = |ahead: f32, along: f32| match is_beside {
            Some(true) => (centre.0 + ahead, centre.1 + along),
            _ => (centre.0 + along, centre.1 + ahead),
        };
        match label {
            Label::Symbol { symbol: Symbol { glyph: Glyph::Ringlet, .. }, .. } => {
                rings.circle(centre, 6.0)
            }
            Label::Symbol { symbol: Symbol { glyph: Glyph::Dot, .. }, .. } => {
                discs.circle(centre, 4.5)
            }
            Label::Symbol { symbol: Symbol { glyph: Glyph::Bar, .. }, .. } => [-2.0, 0.0, 2.0]
                .into_iter()
                .for_each(|ahead| signs.line(at(ahead, -10.0), at(ahead, 10.0))),
            _ if let Some(tip) = ["<", ">"].iter().position(|&sign| sign == label.text()) => {
                let tip = [-4.0, 4.0][tip];
                patches.circle(centre, 8.0);
                [-6.0, 6.0].into_iter().for_each(|along| signs.line(at(tip, 0.0), at(-tip, along)));
            }
            Label::Symbol { symbol: Symbol { glyph: Glyph::Circle, .. }, .. } => {
                rings.circle(centre, 5.0)
            }
            Label::Symbol { symbol: Symbol { glyph: Glyph::Disc, .. }, .. } => {
                discs.circle(centre, 5.5)
            }
            _ => {
                if is_circled {
                    rings.circle(centre, POINT_RADIUS);
                    ringed.put_at_most(
                        &label.text(),
                        centre,
                        (3.0 * POINT_RADIUS / label.text().len() as f32).min(14.0),
                    );
                } else {
                    patches.circle(centre, 7.0);
                    sums.put(&label.text(), centre, 1.8 * POINT_RADIUS);
                }
            }
        }
    }
    let mut caption = Lettering::new("clue", BLACK, 16.0, 700);
    if let Some(text) = &scene.caption {
        caption.put(text, (layout.width / 2.0, layout.height - 13.0), layout.width);
    }

    let rings = rings.stroked("ring", Stroke::new(BLACK, 1.5, Cap::Butt));
    let rings = rings.map(|rings| Path { fill: Some(WHITE), ..rings });
    let drawn = drawn
        .into_iter()
        .map(|((glyph, noun, pen), trace)| glyphs::finish(trace, glyph, noun, pen));
    let shapes = [
        grey_discs.filled("blocked", Colour(0xd6d6d6)),
        patches.filled("paper", WHITE),
        dots.filled("entry", BLUE),
    ]
    .into_iter()
    .chain(drawn)
    .chain([
        rings,
        discs.filled("disc", BLACK),
        signs.stroked("wall", Stroke::new(BLACK, 2.2, Cap::Square)),
    ]);
    let texts = [clues, ringed, reversed, entries, sums, notes, pencilled, caption];
    let shapes = shapes.flatten().map(Layer::Path);
    shapes.chain(texts.into_iter().filter_map(Lettering::finish).map(Layer::Lettering))
}

fn margins(lettering: &mut Lettering, scene: &Scene, layout: &Layout) {
    let Some(margins) = &scene.margins else { return };
    let shape = scene.tiles.shape();
    for side in Direction::ALL {
        for (line, clues) in margins.side(side).iter().enumerate() {
            let (cell, (right, down)) = match side {
                Direction::Up => (Cell { row: 0, col: line }, (0.0, -1.0)),
                Direction::Down => (Cell { row: shape.rows - 1, col: line }, (0.0, 1.0)),
                Direction::Left => (Cell { row: line, col: 0 }, (-1.0, 0.0)),
                Direction::Right => (Cell { row: line, col: shape.cols - 1 }, (1.0, 0.0)),
            };
            for (place, clue) in clues.iter().enumerate() {
                let steps = if right + down < 0.0 { clues.len() - place } else { place + 1 } as f32;
                let centre = layout.tile(cell).at(0.5 + steps * right, 0.5 + steps * down);
                lettering.put(&clue.to_string(), centre, UNIT - 6.0);
            }
        }
    }
}

/// Where each of several numbers stands in a tile.
fn places_in_list(count: usize) -> &'static [Point] {
    match count {
        2 => &[(0.3, 0.3), (0.7, 0.7)],
        3 => &[(0.25, 0.3), (0.75, 0.3), (0.5, 0.72)],
        4 => &[(0.5, 0.22), (0.22, 0.5), (0.78, 0.5), (0.5, 0.78)],
        _ => &[(0.22, 0.22), (0.78, 0.22), (0.5, 0.5), (0.22, 0.78), (0.78, 0.78)],
    }
}

/// The digits 1 to 9 each have their place, as on a keypad. Other numbers follow one another, all in one size, which is larger for few.
fn candidates(pencil: &mut Lettering, values: &[String], frame: Frame, is_cramped: bool) {
    let keypad =
        |value: &String| value.parse::<usize>().ok()?.checked_sub(1).filter(|&own| own < 9);
    let are_digits = values.iter().all(|value| keypad(value).is_some());
    let shown = values.len().min(MAX_CANDIDATES);
    let columns = match shown {
        ..=6 if !are_digits => 2,
        ..=12 => 3,
        _ => 4,
    };
    let rows = shown.div_ceil(columns).max(columns.min(3));
    let (side, top) = if is_cramped { (0.12, 0.27) } else { (0.05, 0.05) };
    let (across, down) = ((1.0 - 2.0 * side) / columns as f32, (1.0 - top - side) / rows as f32);
    let digits = values.iter().map(|value| value.chars().count()).max().unwrap_or(1);
    let size = (MARK_SHARE * across * UNIT / (DIGIT_WIDTH * digits as f32)).min(1.05 * down * UNIT);
    for (index, value) in values[..shown].iter().enumerate() {
        let place = keypad(value).filter(|_| are_digits).unwrap_or(index);
        let (column, row) = ((place % columns) as f32 + 0.5, (place / columns) as f32 + 0.5);
        let is_cut = index + 1 == shown && shown < values.len();
        let text = if is_cut { "…" } else { value };
        pencil.put_at_most(text, frame.at(side + column * across, top + row * down), size);
    }
}
