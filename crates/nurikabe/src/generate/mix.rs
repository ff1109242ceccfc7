//! How many islands of each size a board should have.

use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::Random;
use rand::prelude::*;

use super::map::Map;

/// The largest size in each class.
const CLASSES: [usize; 7] = [1, 2, 3, 4, 6, 9, 15];
/// Each class's islands for every 10,000 cells. Published puzzles have about these, but for more
/// small ones: a draft drifts towards those by itself.
const NATURAL: [usize; CLASSES.len()] = [70, 220, 230, 190, 180, 110, 70];
/// The basic rules seldom settle a large island.
const EASY: [usize; CLASSES.len()] = [200, 400, 350, 220, 120, 20, 0];

#[derive(Clone, Copy)]
pub struct Mix {
    wanted: [usize; CLASSES.len()],
}

impl Mix {
    pub fn natural(shape: Shape, random: &mut Random) -> Mix {
        Mix::with_shares(NATURAL, shape, random)
    }

    pub fn easy(shape: Shape, random: &mut Random) -> Mix {
        Mix::with_shares(EASY, shape, random)
    }

    fn with_shares(shares: [usize; CLASSES.len()], shape: Shape, random: &mut Random) -> Mix {
        // Rounding at random gives a small board its large island now and then.
        let wanted =
            shares.map(|share| (shape.area() * share + random.random_range(0..10_000)) / 10_000);
        Mix { wanted }
    }

    /// How much further the map is from this mix than it may be.
    pub fn excess(&self, map: &Map) -> usize {
        let (mut found, mut oversize) = ([0usize; CLASSES.len()], 0);
        for island in &map.islands {
            match CLASSES.iter().position(|&largest| island.size <= largest) {
                Some(class) => found[class] += 1,
                None => oversize += island.size,
            }
        }
        let distance: usize = found
            .iter()
            .zip(self.wanted)
            .map(|(found, wanted)| found.abs_diff(wanted).pow(2))
            .sum();
        let total = self.wanted.iter().sum::<usize>();
        let (crowding, allowed) = (map.islands.len().abs_diff(total).pow(2), 2 + total / 3);
        (distance + crowding).saturating_sub(allowed)
            + oversize
            + usize::from(map.islands.is_empty())
    }
}
