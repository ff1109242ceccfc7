//! How much of the weight of a line's matches has each cell shaded, if each match weighs the product of its cells' chances.

use itertools::izip;

use super::Blocks;
use crate::kernel::Store;

/// A line never claims more certainty than this, so that the others can overrule it.
const MAX_ODDS: f64 = 1e4;

impl Blocks {
    pub(super) fn count_matches(&mut self, odds: &mut [f64], store: &mut Store) {
        let (cells, Some(slack @ 1..)) =
            (self.slots.len(), self.line.slack.filter(|_| !self.slots.is_empty()))
        else {
            return;
        };
        self.messages.resize(cells, 1.0);
        let chance = |(&slot, message): (&u32, &f64)| match store.narrow_bits(slot as usize) {
            0b11 => odds[slot as usize] / (odds[slot as usize] + message),
            known => (known >> 1) as f64,
        };
        let chances: Vec<f64> = self.slots.iter().zip(&self.messages).map(chance).collect();
        // Before cell c is read, the state is c less a lag of up to the slack. States that do not exist are read by nothing.
        let (width, states) = (slack + 2, self.line.states());
        let signs = |is_one: bool| {
            (0..cells + width + 1)
                .map(|padded| {
                    padded
                        .checked_sub(width)
                        .is_some_and(|state| state < states && self.line.reads_one(state) == is_one)
                        .into()
                })
                .collect()
        };
        let (zeros, ones): (Vec<f64>, Vec<f64>) = (signs(false), signs(true));
        let (mut arriving, mut weights) = (vec![0.0; cells * width], vec![0.0; width + 1]);
        weights[width - 1] = 1.0;
        for (cell, arriving) in arriving.chunks_exact_mut(width).enumerate() {
            let (zeros, ones, chance) =
                (&zeros[cell + 2..][..width], &ones[cell + 2..][..width], chances[cell]);
            izip!(&mut *arriving, &weights, &weights[1..], zeros)
                .for_each(|(own, moving, staying, zero)| *own = moving + staying * zero);
            izip!(&mut weights, arriving, zeros, ones).for_each(|(own, arriving, zero, one)| {
                *own = *arriving * 2.0 * (zero * (1.0 - chance) + one * chance)
            });
        }
        let (mut finishing, mut read) = (vec![0.0; width], vec![0.0; width + 1]);
        finishing[1..3].fill(1.0);
        for (cell, arriving) in arriving.chunks_exact(width).enumerate().rev() {
            let staying = &zeros[cell + 1..];
            let (zeros, ones, chance) =
                (&zeros[cell + 2..][..width], &ones[cell + 2..][..width], chances[cell]);
            let (mut unshaded, mut shaded) = (f64::MIN_POSITIVE, f64::MIN_POSITIVE);
            for (read, arriving, finishing, zero, one) in
                izip!(&mut read[1..], arriving, &finishing, zeros, ones)
            {
                (unshaded, shaded) =
                    (unshaded + arriving * finishing * zero, shaded + arriving * finishing * one);
                *read = finishing * 2.0 * (zero * (1.0 - chance) + one * chance);
            }
            izip!(&mut finishing, &read[1..], &read, staying)
                .for_each(|(own, moving, stayed, zero)| *own = moving + stayed * zero);
            let message =
                (self.messages[cell] * (shaded / unshaded).clamp(1.0 / MAX_ODDS, MAX_ODDS)).sqrt();
            odds[self.slots[cell] as usize] *=
                message / std::mem::replace(&mut self.messages[cell], message);
        }
        store.spend(cells * (4 + width));
    }
}
