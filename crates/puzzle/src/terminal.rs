//! Draws a scene in text. Colour adds emphasis only: the picture reads the same without it.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use crate::{Fill, Label, Scene, Tile};

const FAINT: Style = Style::new().dimmed();
const CLUE: Style = Style::new().bold();
const ENTRY: Style = AnsiColor::Cyan.on_default().bold();
const MARKED: Style = AnsiColor::Red.on_default().bold();

/// The scene's lines, each ending in a newline, with ANSI styles if `colour` is set.
pub fn draw(scene: &Scene, colour: bool) -> String {
    let paint = |style: Style, text: &str| {
        if colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    };
    // A cell's own clue may fill it, but anything that can be marked needs room for two brackets.
    let needs =
        |tile: &Tile| text(tile).chars().count() + if tile.fill == Fill::Blocked { 0 } else { 2 };
    let width = scene.tiles.values().iter().map(needs).max().unwrap_or(0).max(3);
    let rule = |left: &str, joint: &str, right: &str| {
        let joint = if scene.ruled { joint } else { "" };
        let line = std::iter::repeat_n("─".repeat(width), scene.tiles.shape().cols).join(joint);
        paint(FAINT, &format!("{left}{line}{right}")) + "\n"
    };
    let bar = paint(FAINT, "│");
    let mut rows = scene.tiles.rows().map(|row| {
        let mut cells = row.iter().map(|tile| paint(style(tile), &cell(tile, width)));
        format!("{bar}{}{bar}\n", cells.join(if scene.ruled { &bar } else { "" }))
    });
    let body = rows.join(&if scene.ruled { rule("├", "┼", "┤") } else { String::new() });
    rule("┌", "┬", "┐") + &body + &rule("└", "┴", "┘")
}

fn text(tile: &Tile) -> String {
    let number = |sum: Option<u32>| sum.map(|sum| sum.to_string()).unwrap_or_default();
    match tile.label {
        Label::Clue(ref clue) => clue.clone(),
        Label::Entry(value) => value.to_string(),
        Label::Split { down, across } => format!("{:░>2}\\{:░<2}", number(down), number(across)),
        Label::None if tile.fill == Fill::Unshaded => "·".into(),
        Label::None => String::new(),
    }
}

fn cell(tile: &Tile, width: usize) -> String {
    let (text, inner) = (text(tile), width - 2);
    match (tile.fill, tile.marked) {
        (Fill::Blocked, _) => format!("{text:░^width$}"),
        (Fill::Shaded, false) => format!("{text:█^width$}"),
        (Fill::Shaded, true) => format!("[{text:█^inner$}]"),
        (_, false) => format!("{text:^width$}"),
        (_, true) => format!("[{text:^inner$}]"),
    }
}

fn style(tile: &Tile) -> Style {
    match tile.label {
        _ if tile.marked => MARKED,
        Label::Clue(_) => CLUE,
        Label::Entry(_) => ENTRY,
        Label::None if tile.fill == Fill::Blocked => FAINT,
        _ => Style::new(),
    }
}
