//! `style`, and the clues that a generator may choose from.

use itertools::{Itertools, chain, iproduct};
use pencilsat_board::{Clue, Numbers, Shape, Site, Told};

use super::Machine;
use super::clues::Allowed;
use super::declare::Arguments;
use crate::ClueLayer;
use crate::fault::{Outcome, fail};
use crate::value::Value;

/// Without a hint, no number is greater than this or the board's area. It is the sum of the digits.
const USUAL_GREATEST: usize = 45;
const MOST_NUMBERS: i64 = 1000;
/// A list has no more numbers than this, and they are no greater than the cells around one.
const LONGEST_LIST: usize = 4;
const LISTED_TOTAL: u32 = 8;

impl Machine<'_> {
    /// `style(size, clues, share, rooms, parameter)`. It changes only what it names.
    pub(super) fn style(&mut self, given: Arguments) -> Outcome<()> {
        let number = |value: &Value| match value.int().map(u16::try_from) {
            Some(Ok(number)) => Ok(usize::from(number)),
            _ => fail(format!("expected a number from 0 to 65535, but this is {}", value.kind())),
        };
        if let Some(clues) = given.get(1) {
            self.findings.styled_clues = Some(self.allowed(clues, None, false)?);
        }
        let rooms = given.get(3).map(|sizes| self.allowed(sizes, None, false)).transpose()?;
        let style = &mut self.findings.declared.style;
        if let Some(size) = given.get(0) {
            let [rows, cols] = size.pair().unwrap_or_else(|| [size.clone(), size.clone()]);
            style.size = Some(Shape { rows: number(&rows)?.max(1), cols: number(&cols)?.max(1) });
        }
        let side = |bound: i64| bound.clamp(1, u16::MAX.into()) as usize;
        let rooms =
            rooms.and_then(|own| own.bounds()).map(|(least, most)| side(least)..=side(most));
        style.share = given.get(2).map(number).transpose()?.or(style.share);
        style.rooms = rooms.or(style.rooms.take());
        style.parameter =
            given.get(4).map(number).transpose()?.map(|own| own as u32).or(style.parameter);
        Ok(())
    }

    /// After a run for the layers. A `?` is never chosen.
    pub fn choices(&self) -> Vec<(ClueLayer, Vec<Clue>)> {
        let styled = self.findings.styled_clues.as_ref();
        let greatest = styled
            .and_then(Allowed::bounds)
            .map_or(self.shape.area().max(USUAL_GREATEST) as i64, |own| own.1);
        let of_layer = |(layer, allowed): &(ClueLayer, Allowed)| {
            let is_wanted =
                |&number: &i64| allowed.has(number) && styled.is_none_or(|own| own.has(number));
            let numbers = (0..=greatest.min(MOST_NUMBERS))
                .filter(is_wanted)
                .map(|own| own as u32)
                .collect_vec();
            let symbols = layer
                .clues
                .symbols
                .iter()
                .filter(|symbol| styled.is_none_or(|own| own.word(symbol.word).is_some()));
            let tagged = iproduct!(&numbers, layer.clues.tags)
                .map(|(&number, tag)| Clue::Tagged(Told::new(Some(number)), tag));
            let listed =
                numbers.iter().copied().filter(|number| (1..LISTED_TOTAL).contains(number));
            let lists = (2..=LONGEST_LIST)
                .filter(|_| layer.clues.has_lists && layer.site != Site::Margins)
                .flat_map(|length| listed.clone().combinations_with_replacement(length))
                .filter(|list| list.iter().map(|own| own + 1).sum::<u32>() <= LISTED_TOTAL)
                .filter_map(|list| {
                    Numbers::new(&list.into_iter().map(|own| Told::new(Some(own))).collect_vec())
                });
            let plain = numbers.iter().map(|&number| Clue::Number(number.into()));
            (
                *layer,
                chain!(plain, tagged, lists.map(Clue::List), symbols.map(|own| Clue::Symbol(own)))
                    .collect(),
            )
        };
        self.findings.allowed.iter().map(of_layer).collect()
    }
}
