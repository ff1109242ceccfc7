//! An equation as text. White space around the signs is free, and letter case does not matter.

use itertools::Itertools;
use pencilsat_puzzle::read::answer::{AnswerText, Filled};
use pencilsat_puzzle::read::{self, Notation, Outline, Progress, PuzzleData, cells, prose};
use pencilsat_puzzle::{Board, Document, ParseError, Token, Value, Violation};

use super::{Word, Words};

pub const NOTATION: Notation = Notation {
    names: &["alphametic", "alphametics", "cryptarithmetic", "verbal arithmetic", "覆面算"],
    is_unmistakable: |line| is_equation(line) || is_operand(line),
    is_whole: is_equation,
    outline: Outline::Equation,
    cells: cells::NUMBERS.never_packed(),
    parse,
    write: |board, _| vec![write(&Words::of(board).words, |symbol| symbol)],
    answer: Some(AnswerText {
        cells: Some(cells::SHADING),
        write: write_answer,
        read: read_answer,
    }),
    ..Notation::PLAIN
};

/// Limits on the board, which has a row for each word, and on the search for a letter's slot.
const MAX_TILES: usize = 1 << 20;
const MAX_LETTERS: usize = 100;

/// The formula grows with the square of this.
const MAX_PRODUCT_SYMBOLS: usize = 200;

/// Whether a line is words, or numbers too, with a `=` and another sign between them.
fn is_equation(line: &str) -> bool {
    let line = read::without_label(prose::without_remark(line.trim()));
    let line = line.replace("==", "=").replace(" x ", "*").replace('×', "*");
    let signs = ['+', '-', '*', '/', '÷'];
    let is_word =
        |word: &str| !word.trim().is_empty() && word.trim().chars().all(char::is_alphanumeric);
    line.matches('=').count() == 1
        && line.contains(signs)
        && line
            .split('=')
            .flat_map(|side| side.trim().trim_start_matches('-').split(signs))
            .all(is_word)
        && line
            .split(signs)
            .flat_map(|part| part.split('='))
            .any(|word| word.trim().starts_with(char::is_alphabetic))
}

/// Whether a line is a sign and a word in capitals, as in a column.
fn is_operand(line: &str) -> bool {
    line.trim().strip_prefix(['+', '*']).is_some_and(|word| {
        word.contains(char::is_uppercase) && word.chars().all(|c| c.is_uppercase() || c == ' ')
    })
}

fn parse(document: &mut Document, _: &Notation) -> Result<Board, ParseError> {
    let is_symbol = |c: char| c.is_alphabetic() || c.is_ascii_digit();
    let (words, tokens) = equation(document, is_symbol, "a letter, a digit, `+`, `-`, `*` or `=`")?;
    let (mut letters, mut longest, mut multiplied) = (Vec::new(), 0, 0);
    for (count, (word, tokens)) in (1..).zip(words.iter().zip(&tokens)) {
        if let ['0', _, ..] = word.symbols[..] {
            return Err(document.error(tokens[0], "a number cannot start with 0"));
        }
        longest = word.symbols.len().max(longest);
        if count * longest > MAX_TILES {
            let cause = format!(
                "the equation is too large: its words times the length of the longest may be {MAX_TILES} at most"
            );
            return Err(document.error(tokens[0], cause));
        }
        multiplied = word.symbols.len() + if word.signs == "*" { multiplied } else { 0 };
        if word.signs == "*" && multiplied > MAX_PRODUCT_SYMBOLS {
            let cause = format!(
                "the words of a product may have {MAX_PRODUCT_SYMBOLS} letters and digits at most"
            );
            return Err(document.error(tokens[0], cause));
        }
        for (&symbol, &token) in word.symbols.iter().zip(tokens) {
            if !symbol.is_ascii_digit() && !letters.contains(&symbol) {
                letters.push(symbol);
            }
            if letters.len() > MAX_LETTERS {
                return Err(document
                    .error(token, format!("there are over {MAX_LETTERS} different letters")));
            }
        }
    }
    Ok(Words::new(words).board())
}

/// The words, and a token for each of their symbols.
fn equation<'a>(
    document: &mut Document<'a>,
    is_symbol: impl Fn(char) -> bool,
    expected: &str,
) -> Result<(Vec<Word>, Vec<Vec<Token<'a>>>), ParseError> {
    let (mut words, mut places) = (Vec::<Word>::new(), Vec::<Vec<Token>>::new());
    let (mut signs, mut on_right) = (String::new(), false);
    let tokens = document.block()?.concat();
    for (index, token) in tokens.iter().enumerate() {
        let (mut in_word, mut previous) = (false, None);
        let is_before_word =
            tokens.get(index + 1).is_some_and(|next| next.text.starts_with(&is_symbol));
        for (c, at) in token.characters() {
            let follows_word = signs.is_empty() && !words.is_empty();
            // Where no word can stand, `x` is the sign.
            let is_times = follows_word && is_before_word && token.text.eq_ignore_ascii_case("x");
            let c = if is_times { '*' } else { c };
            match c {
                '=' if previous == Some('=') && !token.text.contains("===") => {}
                '=' if on_right => return Err(document.error(at, "the equation has a second `=`")),
                '=' | '+' | '*' if follows_word => signs.push(c),
                '-' if signs.is_empty() || signs == "=" => signs.push(c),
                '/' | '÷' | '^' | '(' => {
                    let what = match c {
                        '^' => "powers are",
                        '(' => "brackets are",
                        _ => "division is",
                    };
                    return Err(document.error(
                        at,
                        format!("{what} not implemented: the signs are `+`, `-` and `*`"),
                    ));
                }
                '=' | '+' | '-' | '*' => {
                    return Err(document.error(at, format!("expected a word before {at}")));
                }
                _ if !is_symbol(c) => {
                    return Err(document.error(at, format!("expected {expected}, but found {at}")));
                }
                _ if in_word => {}
                _ if follows_word => {
                    return Err(
                        document.error(at, "expected `+`, `-`, `*` or `=` between two words")
                    );
                }
                _ => {
                    words.push(Word { signs: std::mem::take(&mut signs), symbols: Vec::new() });
                    places.push(Vec::new());
                }
            }
            (on_right, in_word, previous) = (on_right || c == '=', is_symbol(c), Some(c));
            if let (true, Some(word), Some(place)) = (in_word, words.last_mut(), places.last_mut())
            {
                word.symbols.push(c.to_uppercase().exactly_one().unwrap_or(c));
                place.push(at);
            }
        }
    }
    let cause = match signs.is_empty() {
        true if on_right => return Ok((words, places)),
        true => "the equation has no `=`",
        false => "the equation ends with a sign",
    };
    Err(document.error(tokens[tokens.len() - 1], cause))
}

/// The equation with each symbol replaced, and one space around each sign.
fn write(words: &[Word], replace: impl Fn(char) -> char) -> String {
    let pieces = |word: &Word| {
        let symbols: String = word.symbols.iter().map(|&symbol| replace(symbol)).collect();
        word.signs.chars().map(String::from).chain([symbols]).collect_vec()
    };
    words.iter().flat_map(pieces).join(" ")
}

fn write_answer(puzzle: &PuzzleData, answer: &[Value]) -> Vec<String> {
    let puzzle = Words::of(&puzzle.board);
    let digit = |slot: usize| char::from(b'0' + answer[slot] as u8);
    vec![write(&puzzle.words, |symbol| puzzle.slot(symbol).map_or(symbol, digit))]
}

/// A letter is left open by `?`, `.` or itself in any of its places, or in an unfinished answer in all.
fn read_answer(puzzle: &PuzzleData, document: &mut Document, progress: Progress) -> Filled {
    let puzzle = Words::of(&puzzle.board);
    let is_symbol = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '?' || c == '.';
    let (words, tokens) = equation(document, is_symbol, "a digit, `+`, `-`, `*` or `=`")?;
    fn outline(words: &[Word], index: usize) -> Option<(&str, usize)> {
        words.get(index).map(|word| (word.signs.as_str(), word.symbols.len()))
    }
    if let Some(index) =
        (0..=words.len()).find(|&i| outline(&words, i) != outline(&puzzle.words, i))
    {
        let cause = "from here the signs or the lengths of the numbers are not the puzzle's";
        return Err(document.error(tokens[index.min(words.len() - 1)][0], cause));
    }

    let (mut answer, mut open) = (vec![None; puzzle.letters.len()], Vec::new());
    let written = words.iter().flat_map(|word| &word.symbols).zip(tokens.concat());
    for ((cell, symbol), (&found, token)) in puzzle.symbols().zip(written) {
        match (puzzle.slot(symbol), found.to_digit(10)) {
            (None, _) if found == symbol => {}
            (Some(slot), None) if found == symbol || !found.is_alphabetic() => open.push(slot),
            (Some(slot), Some(digit)) => {
                if let Some(other) =
                    answer[slot].replace(digit as Value).filter(|&d| d != digit as Value)
                {
                    let message = format!("the letter {symbol} is both {other} and {digit}");
                    let cells =
                        puzzle.symbols().filter(|&(_, s)| s == symbol).map(|(cell, _)| cell);
                    return Err(
                        document.violation(token, Violation::new("two-digits", message, cells))
                    );
                }
            }
            (None, Some(digit)) => {
                let message = format!("the given digit is {symbol}, not {digit}");
                return Err(
                    document.violation(token, Violation::new("given-digit", message, [cell]))
                );
            }
            (_, None) => {
                return Err(document
                    .error(token, format!("expected a digit for {symbol}, but found {token}")));
            }
        }
    }
    open.into_iter()
        .filter(|_| progress == Progress::Finished)
        .for_each(|slot| answer[slot] = None);
    Ok(answer)
}
