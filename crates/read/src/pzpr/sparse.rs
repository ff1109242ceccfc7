//! Two short codes for boards on which most cells are empty. In both, a character can take some empty cells with it.

use pencilsat_board::Clue;

use super::{Body, digit};
use crate::{Fault, Field};

/// Reads `count` cells. `item` gives a character's word, and how many empty cells follow it.
fn read<'a>(
    body: &mut Body<'a>,
    count: usize,
    item: impl Fn(&Body<'a>, char) -> Result<(String, u32), Fault<'a>>,
) -> Result<Vec<Field<'a>>, Fault<'a>> {
    let mut fields = Vec::new();
    while fields.len() < count {
        let first = body.begin()?;
        let (word, empties) = item(body, first)?;
        fields.push(Field::new(body.item(), word));
        fields.extend(std::iter::repeat_n(Field::new(body.item(), "."), empties as usize));
    }
    // The last number always takes two cells, even beyond the board.
    if fields.len() > count + 2 {
        return Err(Fault::at(body.item(), "these empty cells run past the end of the board"));
    }
    fields.truncate(count);
    Ok(fields)
}

/// Numbers up to 4, plus 5 for each of up to two empty cells after them. `.` is a `?`, and the letters from `g` are
/// runs of empty cells.
pub fn read_small_numbers<'a>(
    body: &mut Body<'a>,
    count: usize,
) -> Result<Vec<Field<'a>>, Fault<'a>> {
    read(body, count, |body, first| match first {
        '.' => Ok(("?".into(), 0)),
        'g'..='z' => Ok((".".into(), body.value(first, 36)? - 16)),
        _ => body.value(first, 15).map(|value| ((value % 5).to_string(), value / 5)),
    })
}

pub fn write_small_numbers(clues: &[Clue]) -> String {
    let (mut items, mut next) = (Vec::new(), 0);
    while let Some(clue) = clues.get(next) {
        let is_empty = |&step: &usize| clues.get(next + step).is_none_or(|clue| clue.is_empty());
        let taken = clue.number().map_or(0, |_| (1..=2).take_while(is_empty).count());
        items.push(match clue.number() {
            Some(number) => Some(digit((number % 5 + 5 * taken) as u32).into()),
            None => (!clue.is_empty()).then(|| ".".into()),
        });
        next += 1 + taken;
    }
    Body::write_cells(items, 'g')
}

/// One kind of mark, which reads as 1. A digit in base 36 is a marked cell and up to 17 empty ones, or from 18 on, as many after an empty one.
pub fn read_marks<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
    read(body, count, |body, first| {
        body.value(first, 36).map(|value| (if value < 18 { "1" } else { "." }.into(), value % 18))
    })
}

pub fn write_marks(clues: &[Clue]) -> String {
    let runs = clues.chunk_by(|_, next| next.is_empty()).flat_map(|run| run.chunks(18));
    runs.map(|run| digit(run.len() as u32 - 1 + if run[0].is_empty() { 18 } else { 0 })).collect()
}
