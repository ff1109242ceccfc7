//! The other ways in which people write a Kakuro.
//!
//! Sums say what they are. Marks do not: `-`, `0`, `x` and a blank are each white in one file and
//! black in the next. So the board decides. Its first row and column are black, and the cell that a
//! sum starts on is white.

use std::borrow::Cow;

use itertools::Itertools;
use pencilsat_puzzle::Quoted;
use pencilsat_puzzle::read::{
    Cells, Fault, Field, FieldRows, Filling, Notation, answer, cells, sums,
};

pub const NOTATION: Notation = Notation {
    extensions: &["kak", "kkr"],
    is_unmistakable,
    cells: Cells { settle, ..Cells::new(spell, Filling::Any).never_packed() },
    answer: Some(answer::GRID.with_cells(Cells::new(spell_answer, Filling::Any))),
    ..sums::NOTATION
};

const WHITE: &str = ".";
const BLACK: &str = "\\";
/// The word of a mark until the board has given it a colour.
const MARK: &str = "#";

const LIKELY_WHITE: [&str; 7] = ["", ".", "_", "?", "0", "□", "white"];
const LIKELY_BLACK: [&str; 9] = ["#", "x", "*", "-", "@", "■", "█", "black", "wall"];
const NO_SUM: [&str; 5] = ["-1", "nil", "null", "none", "empty"];

fn spell(field: &str) -> Option<Cow<'_, str>> {
    let standard = |[down, across]: [&str; 2]| format!("{down}\\{across}").into();
    match field.as_bytes() {
        [b'1'..=b'9'] | b"." | b"\\" => Some(field.into()),
        _ if field.bytes().all(|byte| byte == b'_' || byte == b'.') => Some(WHITE.into()),
        _ if is_mark(field) => Some(MARK.into()),
        _ => sums(field)
            .map(standard)
            .or_else(|| cells::number(field).filter(|digit| digit.len() == 1)),
    }
}

/// Whatever is not a digit is a black cell or an open one, and the puzzle knows which.
fn spell_answer(field: &str) -> Option<Cow<'_, str>> {
    match spell(field)? {
        _ if field == "?" || cells::is_empty_or_zero(field) => Some(".".into()),
        word if word.contains(BLACK) => Some("#".into()),
        word => Some(word),
    }
}

/// A mark in one spelling: `XXX` is `x`.
fn key(mark: &str) -> String {
    mark.chars().flat_map(char::to_lowercase).dedup().collect()
}

fn is_mark(field: &str) -> bool {
    let is_named = || {
        let mut names = LIKELY_WHITE.iter().chain(&LIKELY_BLACK).chain(&NO_SUM[1..]);
        names.any(|name| name.eq_ignore_ascii_case(field))
    };
    match field.chars().all_equal_value() {
        Ok(c) => !matches!(c, '1'..='9' | '\\' | '/' | ',' | '"') && !c.is_control(),
        _ => {
            field == "[]"
                || field.len() == 2 && field.bytes().all(|byte| byte.is_ascii_alphabetic())
                || is_named()
        }
    }
}

/// The digits of the two sums, which are empty for none.
fn sums(field: &str) -> Option<[&str; 2]> {
    let bracketed = |(open, close)| field.strip_prefix(open)?.strip_suffix(close);
    let inner = [('(', ')'), ('[', ']')].into_iter().find_map(bracketed);
    let text = inner.unwrap_or(field).trim();
    let separators =
        ["\\\\", "\\", "/", ",", "|", ":", ";", "-"].into_iter().chain(inner.map(|_| " "));
    let parted = |separator| {
        let (down, across) = text.split_once(separator)?;
        Some([sum(down.trim())?, sum(across.trim())?])
    };
    separators.into_iter().find_map(parted).or_else(|| lettered(text))
}

fn sum(text: &str) -> Option<&str> {
    let is_filler = text.chars().all(|c| "-_.#*xX".contains(c));
    match text.bytes().all(|byte| byte.is_ascii_digit()) {
        true => Some(text.trim_start_matches('0')),
        false => {
            (is_filler || NO_SUM.iter().any(|word| word.eq_ignore_ascii_case(text))).then_some("")
        }
    }
}

/// `C17F24` for column and *fila*, `D17A24` for down and across, `17v24h`, and the like.
fn lettered(text: &str) -> Option<[&str; 2]> {
    let letters = text.matches(|c: char| !c.is_ascii_digit());
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let mut sums = [None; 2];
    for pair in letters.zip_longest(numbers) {
        let (letter, number) = pair.both()?;
        let way = ["cdvCDV", "fahrFAHR"].iter().position(|way| way.contains(letter))?;
        if sums[way].replace(number.trim_start_matches('0')).is_some() {
            return None;
        }
    }
    Some(sums.map(Option::unwrap_or_default))
}

fn has_sum(field: &Field) -> bool {
    field.word.as_ref().is_some_and(|word| word.contains(BLACK) && word.len() > 1)
}

/// Gives each mark its colour.
fn settle<'a>(board: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let is_standard = |field: &Field| field.raw == field.text() && field.raw != MARK;
    let is_legible = board.iter().map(Vec::len).all_equal()
        && board.iter().flatten().all(|field| field.word.is_some());
    if !is_legible || board.iter().flatten().all(is_standard) {
        // What is wrong with the board, if anything, is for the parser to say.
        paint(board, |_| WHITE);
        return Ok(());
    }
    // `-1` is a sum only among other sums with a dash.
    if !board
        .iter()
        .flatten()
        .any(|field| has_sum(field) && field.raw.contains('-') && !field.raw.contains("-1"))
    {
        let ones = board.iter_mut().flatten().filter(|field| field.raw == "-1");
        ones.for_each(|field| field.word = Some(MARK.into()));
    }
    if !board.iter().flatten().any(has_sum) {
        return Err(Fault::at(
            board[0][0].raw,
            "no cell has sums such as `17\\24`: is this another format?",
        ));
    }
    refuse_mixed_sums(board)?;
    let marks = marks(board)?;
    let may_be_white = |mark: &&Mark| {
        !mark.is_on_border && (mark.starts_run || LIKELY_WHITE.contains(&&*mark.key))
    };
    let white = marks.iter().filter(may_be_white).max_by_key(|mark| mark.count);
    // A run needs no sum, so `.` may stand on the border.
    let white = white.or_else(|| {
        marks.iter().find(|mark| mark.key == WHITE && mark.first.raw != board[0][0].raw)
    });
    for mark in marks.iter().filter(|mark| white.is_none_or(|white| white.key != mark.key)) {
        let name = if mark.first.is_blank() {
            "a blank".into()
        } else {
            Quoted(mark.first.raw).to_string()
        };
        let fault = match mark.is_on_border {
            true if mark.starts_run && white.is_none() => "stands for both white and black cells",
            // A second kind of black cell may be a sum that could not be read.
            true if mark.key != key(board[0][0].raw)
                && !mark.first.is_blank()
                && !LIKELY_BLACK.contains(&&*mark.key) =>
            {
                "is not a Kakuro cell"
            }
            false if !LIKELY_BLACK.contains(&&*mark.key) => "is not a Kakuro cell",
            _ => continue,
        };
        let cause = format!("{name} {fault}: write `.` for a white cell and `\\` for a black one");
        return Err(Fault::at(mark.first.raw, cause));
    }
    let white = white.map(|mark| mark.key.clone());
    paint(board, |mark| if Some(key(mark)) == white { WHITE } else { BLACK });
    Ok(())
}

/// Among sums such as `17\24`, a `-2` or a `4:30` was meant as something else.
fn refuse_mixed_sums<'a>(board: &FieldRows<'a>) -> Result<(), Fault<'a>> {
    let separator = |field: &Field| "\\/,|:;-".chars().find(|&c| field.raw.contains(c));
    let mut pairs = board.iter().flatten().filter(|field| has_sum(field)).tuple_windows();
    pairs.find(|(a, b)| separator(a) != separator(b)).map_or(Ok(()), |(a, b)| {
        let cause =
            format!("{} and {} are sums in two notations: use one", Quoted(a.raw), Quoted(b.raw));
        Err(Fault::at(b.raw, cause))
    })
}

fn is_undecided(field: &Field) -> bool {
    matches!(field.word.as_deref(), Some(WHITE | MARK))
}

fn paint(board: &mut FieldRows, colour: impl Fn(&str) -> &'static str) {
    for field in board.iter_mut().flatten().filter(|field| is_undecided(field)) {
        field.word = Some(colour(field.raw).into());
    }
}

/// What the board shows of one mark.
struct Mark<'a> {
    key: String,
    first: Field<'a>,
    count: usize,
    is_on_border: bool,
    starts_run: bool,
}

fn marks<'a>(board: &FieldRows<'a>) -> Result<Vec<Mark<'a>>, Fault<'a>> {
    const MAX_MARKS: usize = 8;
    let (rows, cols) = (board.len(), board[0].len());
    let mut marks: Vec<Mark> = Vec::new();
    for (row, col) in (0..rows).cartesian_product(0..cols) {
        let field = &board[row][col];
        let is_on_border = (row == 0 || rows == 1) && (col == 0 || cols == 1)
            || rows.min(cols) > 1 && row.min(col) == 0;
        if is_on_border && field.text().parse::<u8>().is_ok() {
            let cause =
                "this may be a sum or a given digit: write a sum as `7\\` down or `\\7` across";
            return Err(Fault::at(field.raw, cause));
        }
        if !is_undecided(field) {
            continue;
        }
        // Which sum is which is not known yet, but the border and a cell with both leave no choice.
        let has_both = |field: &Field| {
            has_sum(field) && !field.text().starts_with(BLACK) && !field.text().ends_with(BLACK)
        };
        let starts_down =
            row > 0 && (has_both(&board[row - 1][col]) || row == 1 && has_sum(&board[0][col]));
        let starts_across =
            col > 0 && (has_both(&board[row][col - 1]) || col == 1 && has_sum(&board[row][0]));
        let key = key(field.raw);
        let index = marks.iter().position(|mark| mark.key == key).unwrap_or(marks.len());
        if index == MAX_MARKS {
            return Err(Fault::at(
                field.raw,
                "there are too many kinds of cell: is this another format?",
            ));
        }
        if index == marks.len() {
            marks.push(Mark {
                key,
                first: field.clone(),
                count: 0,
                is_on_border: false,
                starts_run: false,
            });
        }
        let mark = &mut marks[index];
        mark.count += 1;
        mark.is_on_border |= is_on_border;
        mark.starts_run |= (starts_down || starts_across) && !is_on_border;
    }
    Ok(marks)
}

/// Whether a line has several cells, and among them sums that no other genre's row could be.
fn is_unmistakable(line: &str) -> bool {
    let is_sums = |word: &str| sums(word).is_some_and(|sums| sums != [""; 2]);
    let by_spaces = || line.split_whitespace();
    let by_commas = || line.split([' ', '\t', ',', ';', '|', '"']);
    let is_row = by_commas().count() > 1
        && by_commas().all(|word| spell(word).is_some() || cells::number(word).is_some());
    let has_plain_sums = by_commas()
        .any(|word| is_sums(word) && (!word.contains([':', '-']) || word.ends_with('-')));
    is_row
        && (has_plain_sums
            || by_spaces().count() > 2
                && by_spaces().any(|word| word.starts_with(',') && is_sums(word)))
}
