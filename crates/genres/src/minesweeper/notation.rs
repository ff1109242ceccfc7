//! The text of a Minesweeper, whose total follows the genre's name, and the other ways in which it is written.

use itertools::Itertools;
use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::board_text::{self, ClueKinds};
use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Cells, Fault, Field, FieldRows, Notation, Sheet, cells};
use pencilsat_puzzle::{Board, Cell, Document, Grid, ParseError};
use sha1_smol::Sha1;

use super::MINE;
use crate::shared::marks;

pub const NOTATION: Notation = Notation {
    parse,
    names: &["mines", "マインスイーパ"],
    is_whole: is_mines_id,
    has_total: true,
    clues: ClueKinds { numbers: Some((0, 8)), symbols: &[], has_unknown: true },
    cells: Cells { settle, ..cells::LITERAL },
    answer: marks::answer(&[MINE]),
    formats: &[tatham::format(|lines| is_mines_id(lines[0]), read_mines_id)],
    in_sets: Some(read_in_set),
    pzpr: Some(Pzpr {
        names: &["mines"],
        write_url: |board| match board.parameter {
            Some(_) => Err("the total of the mines".into()),
            None => pzpr::write_numbers(board.cells.values()),
        },
        read_answer: |saved, progress| {
            let mut rows = (pzpr::NUMBERS.read_answer)(saved, progress)?;
            rows.iter_mut()
                .flatten()
                .filter(|field| field.raw == "#")
                .for_each(|field| field.word = Some(MINE.word.into()));
            Ok(rows)
        },
        ..pzpr::NUMBERS
    }),
    ..Notation::PLAIN
};

fn parse(document: &mut Document, genre: &Notation) -> Result<Board, ParseError> {
    let token = document.parameter();
    let total = |token| {
        board_text::number::<u32>(token, "the number of mines")
            .map_err(|cause| document.error(token, cause))
    };
    let parameter = token.map(total).transpose()?.map(u128::from);
    Ok(Board { parameter, ..board_text::parse(document, genre)? })
}

/// `#` is a covered cell where no other mark is. Beside the `-` of puzzlekit-dataset it is a safe cell with no number.
fn settle<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let word = match block
        .iter()
        .flatten()
        .filter(|field| field.text() == ".")
        .map(|field| field.raw)
        .all_equal_value()
    {
        Ok("-") => "?",
        Err(None) => ".",
        _ => "#",
    };
    block
        .iter_mut()
        .flatten()
        .filter(|field| field.raw == "#")
        .for_each(|field| field.word = Some(word.into()));
    (cells::COUNTS.settle)(block)
}

/// puzzlekit-dataset has the size and the total on the first line, which on a narrow board could pass for a row.
fn read_in_set<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let fields = |line: &&'a str| {
        line.split_whitespace()
            .map(|raw| Field { raw, word: cells::LITERAL.word(raw) })
            .collect_vec()
    };
    let (heading, mut rows) = (
        fields(&lines[0]),
        lines[1..].iter().map(fields).filter(|row| !row.is_empty()).collect_vec(),
    );
    settle(&mut rows)?;
    let sheet = Sheet {
        parameter: heading.get(2).cloned(),
        blocks: vec![rows],
        used: vec![lines[0]],
        ..Sheet::default()
    };
    match heading.len() <= 3
        && heading.iter().take(2).map(Field::text).join("x") == sheet.shape().to_string()
    {
        true => Ok(sheet),
        false => Err(Fault::at(
            lines[0],
            "expected the size and the number of mines, and cells that fit them",
        )),
    }
}

/// Simon Tatham's Mines has `COLSxROWS:`, the first click as `X,Y,` and a bit for each cell in hexadecimal digits. An `m` before
/// those says that they are masked. The puzzle is what that click uncovers.
fn is_mines_id(line: &str) -> bool {
    GameId::is_of(line, "mines", read_mines_id)
}

fn read_mines_id<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "mines")?;
    let (shape, parts) = (id.shape()?, id.parts()?);
    let unopened = || {
        Fault::at(
            parts[0],
            "this game has no first click yet: uncover a cell, and copy the game ID again",
        )
    };
    let &[x, y, layout] = &parts[..] else { return Err(unopened()) };
    let click = y
        .parse()
        .ok()
        .zip(x.parse().ok())
        .map(|(row, col)| Cell { row, col })
        .ok_or_else(unopened)?;
    let digits = layout.strip_prefix(['m', 'u']).unwrap_or(layout);
    let nibbles: Vec<u8> = digits
        .matches(|_| true)
        .map(|digit| u8::from_str_radix(digit, 16).map_err(|_| tatham::unknown(digit)))
        .try_collect()?;
    if nibbles.len() != shape.area().div_ceil(4) {
        return Err(Fault::at(
            layout,
            format!(
                "expected {} digits for the mines, but found {}",
                shape.area().div_ceil(4),
                nibbles.len()
            ),
        ));
    }
    let mut bytes =
        nibbles.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect_vec();
    if layout.starts_with('m') {
        unmask(&mut bytes, shape.area());
    }
    let mines = Grid::from_fn(shape, |cell| {
        bytes[shape.index(cell) / 8] << (shape.index(cell) % 8) >= 0x80
    });
    if shape.step(click, 0, 0).is_none_or(|click| mines[click]) {
        return Err(Fault::at(x, "the first click is not on a safe cell"));
    }
    let (mut words, mut uncovered) = (Grid::filled(shape, None), vec![click]);
    while let Some(cell) = uncovered.pop() {
        let number = shape.touching(cell).filter(|&next| mines[next]).count();
        if words[cell].replace(number.to_string()).is_none() && number == 0 {
            uncovered.extend(shape.touching(cell));
        }
    }
    let fields =
        words.values().iter().map(|word| Field::new(layout, word.clone().unwrap_or(".".into())));
    let total = mines.values().iter().filter(|&&mine| mine).count();
    Ok(Sheet {
        parameter: Some(Field::new(layout, total.to_string())),
        ..id.sheet(shape, [fields.collect()])
    })
}

/// Each half is masked with SHA-1 hashes of the other half and a counter, the second half last.
fn unmask(bytes: &mut [u8], bits: usize) {
    fn xor(target: &mut [u8], seed: &[u8]) {
        let hash = |counter: usize| {
            Sha1::from([seed, counter.to_string().as_bytes()].concat()).digest().bytes()
        };
        target.iter_mut().zip((0..).flat_map(hash)).for_each(|(byte, mask)| *byte ^= mask);
    }
    let padding = 8 * bytes.len() - bits;
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    xor(second, first);
    second.last_mut().into_iter().for_each(|last| *last &= 0xff << padding);
    xor(first, second);
}
