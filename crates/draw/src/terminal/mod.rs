//! Draws a scene in text. Colour adds emphasis only: the picture reads the same without it.

mod bricks;
mod squares;
mod strokes;

use anstyle::{AnsiColor, Style};
use pencilsat_board::Glyph;

use crate::{Fill, Label, Ring, Scene, Tile};

const FAINT: Style = Style::new().dimmed();
const CLUE: Style = Style::new().bold();
const ENTRY: Style = AnsiColor::Cyan.on_default().bold();
const MARKED: Style = AnsiColor::Red.on_default().bold();

/// The scene's lines, each ending in a newline, with ANSI styles if `colour` is set.
pub fn draw(scene: &Scene, colour: bool) -> String {
    let tiles = scene.tiles.values();
    // A cell's own clue may fill it, but anything that can be marked needs room for two brackets.
    let needs = |tile: &Tile| {
        let label = text(tile).chars().count() + if tile.fill == Fill::Blocked { 0 } else { 2 };
        label.max(tile.note.as_ref().map_or(0, |note| note.chars().count()))
    };
    let above = scene.margins.iter().flat_map(|margins| margins.columns.iter().flatten());
    let width = tiles
        .iter()
        .map(needs)
        .chain(above.map(|clue| clue.to_string().len() + 1))
        .fold(3, usize::max);
    let pen = Pen { out: String::new(), style: Style::new(), colour };
    let board = match tiles.iter().any(|tile| tile.fill == Fill::Outside) {
        true => bricks::draw(scene, width, pen),
        false => squares::draw(scene, width, pen),
    };
    // Characters have no room for a line through cells that hold numbers.
    scene.paths.iter().fold(board, |text, (style, cells)| {
        let cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
        format!("{text}{}: {}\n", style.name(), cells.join(" "))
    })
}

/// Writes text, with an escape sequence wherever the style changes.
struct Pen {
    out: String,
    style: Style,
    colour: bool,
}

impl Pen {
    fn put(&mut self, style: Style, text: impl IntoIterator<Item = char>) {
        if self.colour && style != self.style {
            self.out += &format!("{:#}{style}", self.style);
            self.style = style;
        }
        self.out.extend(text);
    }

    fn end_line(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.put(Style::new(), ['\n']);
    }
}

fn text(tile: &Tile) -> String {
    let number = |sum: Option<u32>| sum.map(|sum| sum.to_string()).unwrap_or_default();
    match tile.label {
        Label::Split { down, across } => format!("{:░>2}\\{:░<2}", number(down), number(across)),
        Label::Symbol { symbol, .. } => match symbol.glyph {
            Glyph::Word if symbol.word == "." => "·".into(),
            Glyph::Word | Glyph::Mine | Glyph::Tree => symbol.word.into(),

            Glyph::Bulb => "○".into(),
            _ => symbol.printed(),
        },
        Label::Point if tile.fill != Fill::Shaded => "·".into(),
        Label::None if tile.fill == Fill::Unshaded => "·".into(),
        Label::Clue(ref clue) if tile.ring == Ring::Black => format!("{clue}●"),
        Label::None | Label::Point if tile.ring != Ring::None => "○".into(),
        ref label => label.text(),
    }
}

fn cell(tile: &Tile, width: usize) -> String {
    let (text, inner) = (text(tile), width - 2);
    match (tile.fill, tile.marked) {
        (Fill::Blocked | Fill::Hole, _) => format!("{text:░^width$}"),
        (Fill::Shaded, false) => format!("{text:█^width$}"),
        (Fill::Shaded, true) => format!("[{text:█^inner$}]"),
        (_, true) => format!("[{text:^inner$}]"),
        (Fill::Blank, false) if tile.is_tinted => format!("{text:░^width$}"),
        (Fill::Picked, false) => format!("{:^width$}", format!("({text})")),
        (_, false) => format!("{text:^width$}"),
    }
}

fn style(tile: &Tile) -> Style {
    match tile.label {
        _ if tile.marked => MARKED,
        _ if tile.fill == Fill::Picked => ENTRY,
        Label::Clue(_)
        | Label::Arrow(..)
        | Label::List(_)
        | Label::Symbol { is_entry: false, .. } => CLUE,
        Label::Entry(_) | Label::Symbol { .. } => ENTRY,
        Label::None if tile.fill == Fill::Blocked => FAINT,
        _ => Style::new(),
    }
}
