//! What covers whole tiles.

use super::ink::{Colour, Path, RED, Trace};
use super::layout::Layout;
use crate::{Fill, Light, Scene, Tile};

pub fn draw(scene: &Scene, layout: &Layout) -> impl Iterator<Item = Path> {
    let area = |class: &str, colour: Colour, holds: fn(&Tile) -> bool| {
        let mut trace = Trace::default();
        for (cell, _) in scene.tiles.iter().filter(|(_, tile)| holds(tile)) {
            trace.rectangle(layout.tile(cell));
        }
        trace.filled(class, colour)
    };
    // Short of black, so that a room's border shows on it.
    let has_rooms =
        scene.tiles.values().iter().any(|tile| tile.right.is_printed || tile.below.is_printed);
    let shade = Colour(if has_rooms { 0x666666 } else { 0x3d3d3d });
    let tint =
        |area: Option<Path>, opacity: f32| area.map(|path| Path { opacity: Some(opacity), ..path });
    [
        area("blocked", Colour(0xe4e4e4), |tile| tile.is_tinted),
        area("blocked", Colour(0xd6d6d6), |tile| tile.fill == Fill::Blocked),
        area("shaded", shade, |tile| tile.fill == Fill::Shaded),
        area("picked", Colour(0xc9dcf8), |tile| tile.fill == Fill::Picked),
        tint(area("lit", Colour(0xfff3a8), |tile| tile.light == Light::Lit), 0.6),
        tint(area("evidence", Colour(0x3b8eea), |tile| tile.light == Light::Evidence), 0.25),
        tint(area("at-stake", Colour(0xffc400), |tile| tile.light == Light::AtStake), 0.5),
        tint(area("marked", RED, |tile| tile.marked), 0.2),
    ]
    .into_iter()
    .flatten()
}
