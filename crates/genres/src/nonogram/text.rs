//! The text of a Nonogram: a line of lengths for each row, a blank line, and a line for each column. `0` is no block, and `?` no clue.
//!
//! People also write commas and the headings `rows` and `columns`. With some keys above those, that is the `.non` format.

use itertools::Itertools;
use pencilsat_puzzle::limits::{self, MAX_SIDE};
use pencilsat_puzzle::read::board_text::{self, ClueKinds};
use pencilsat_puzzle::read::{Fault, Field, FieldRows, Format, Notation, Sheet, cells, prose};
use pencilsat_puzzle::{Board, Clue, Document, Grid, Margins, ParseError, Shape, Token};

use super::links;

pub const NOTATION: Notation = Notation {
    parse,
    write,
    names: &[
        "nonograms",
        "griddler",
        "griddlers",
        "hanjie",
        "picross",
        "paint by numbers",
        "ののぐらむ",
    ],
    extensions: &["non"],
    is_whole: links::is_pattern_id,
    clues: ClueKinds::NONE,
    cells: cells::NUMBERS.never_packed(),
    formats: &[links::PATTERN_ID, Format { name: "a .non file", has_signature: is_non, read }],
    loose_form: Some(read),
    in_sets: Some(read_in_set),
    pzpr: Some(links::PZPR),
    ..Notation::PLAIN
};

const COLOURED: &str = "this is a coloured nonogram, and only black and white ones are implemented";
/// The keys of a `.non` file that say nothing about its clues.
const OTHER_KEYS: [&str; 7] = ["catalogue", "title", "by", "copyright", "license", "goal", "saved"];

fn parse(document: &mut Document, _: &Notation) -> Result<Board, ParseError> {
    let rows = parse_lines(document)?;
    if document.peek().is_none() {
        return Err(document
            .error_at_end("expected a blank line and the columns' clues after those of the rows"));
    }
    let columns = parse_lines(document)?;
    let cells = Grid::filled(Shape { rows: rows.len(), cols: columns.len() }, Clue::Empty);
    Ok(Board { margins: Some(Margins { rows, columns }), ..Board::new(cells) })
}

fn parse_lines(document: &mut Document) -> Result<Vec<Vec<Clue>>, ParseError> {
    let lines = document.block()?;
    if let Some(beyond) = lines
        .get(MAX_SIDE)
        .map(|line| line[0])
        .or_else(|| lines.iter().find_map(|line| line.get(MAX_SIDE).copied()))
    {
        return Err(document.error(beyond, limits::too_large()));
    }
    let length = |token: Token, is_alone: bool| match board_text::number::<u32>(
        token,
        "the length of a block",
    ) {
        Ok(0) if !is_alone => Err(document.error(
            token,
            "a block cannot have length 0: a line with no block has a 0 and nothing else",
        )),
        length => length
            .map(|length| Clue::Number(length.into()))
            .map_err(|cause| document.error(token, cause)),
    };
    let clues = |line: &Vec<Token>| {
        line.iter()
            .filter(|token| line.len() > 1 || token.text != "?")
            .map(|&token| length(token, line.len() == 1))
            .collect()
    };
    lines.iter().map(clues).collect()
}

fn write(board: &Board) -> Vec<String> {
    let Shape { rows, cols } = board.shape();
    let line = |index| {
        if board.line_clues(index).is_empty() {
            "?".into()
        } else {
            board.line_clues(index).iter().join(" ")
        }
    };
    (0..rows).map(line).chain([String::new()]).chain((rows..rows + cols).map(line)).collect()
}

/// The word that a line starts with, in small letters.
fn key(line: &str) -> String {
    line.trim_start_matches([' ', '\t', '"', '['])
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect::<String>()
        .to_lowercase()
}

fn is_non(lines: &[&str]) -> bool {
    let has = |keys: &[&str], within: usize| {
        lines.iter().take(within).any(|line| keys.contains(&&*key(line)))
    };
    (has(&OTHER_KEYS, 1) || has(&["width", "height", "color"], 1))
        && has(&["width"], 30)
        && lines.iter().take(30).any(|line| ["rows", "columns"].contains(&line.trim()))
}

fn fields(line: &str) -> Vec<Field<'_>> {
    let raws = line
        .split(|c: char| c.is_whitespace() || ",;|\"[]".contains(c))
        .filter(|raw| !raw.is_empty());
    raws.map(|raw| Field { raw, word: cells::number(raw).or((raw == "?").then(|| raw.into())) })
        .collect()
}

fn read<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    // The lines below no heading, below `rows` and below `columns`; and the height and the width.
    let (mut sheet, mut sections, mut section, mut sizes) =
        (Sheet::default(), [const { Vec::new() }; 3], 0, [None; 2]);
    for &line in lines.iter().filter(|line| !prose::is_comment(line)) {
        let (line, key) = (prose::without_remark(line), key(line));
        let is_coloured = |field: &Field| {
            field
                .raw
                .strip_suffix(char::is_alphabetic)
                .is_some_and(|length| cells::number(length).is_some())
        };
        match (&*key, prose::numbers(line).next()) {
            ("color" | "colour", _) => return Err(Fault::at(line, COLOURED)),
            ("rows" | "columns" | "cols", None) => section = if key == "rows" { 1 } else { 2 },
            ("height" | "width", Some(size)) => sizes[usize::from(key == "width")] = Some(size),
            _ => {
                match &*key {
                    "" if line.trim() == "====" => {
                        return Err(Fault::at(
                            line,
                            "a second puzzle starts here: give each a file of its own",
                        ));
                    }
                    "" if fields(line).iter().any(is_coloured) => {
                        return Err(Fault::at(line, COLOURED));
                    }
                    "" if !prose::is_prose(line) => sections[section].push(line),
                    key => sheet.set_aside.extend(OTHER_KEYS.contains(&key).then_some(line)),
                }
                continue;
            }
        }
        sheet.used.push(line);
    }
    let is_blank = |line: &&str| fields(line).is_empty();
    let groups = match section {
        0 => sections[0].split(is_blank).filter(|group| !group.is_empty()).collect_vec(),
        _ => vec![&sections[1][..], &sections[2]],
    };
    if groups.len() != 2 || groups.iter().any(|group| group.iter().all(is_blank)) {
        let place = groups.get(2).map_or(&lines[lines.len() - 1][..0], |group| group[0]);
        return Err(Fault::at(
            place,
            "expected the rows' clues, a blank line, and the columns' clues; a line with no block has a 0",
        ));
    }
    sheet.blocks =
        groups.into_iter().zip(sizes).map(|(group, size)| clue_lines(group, size)).try_collect()?;
    Ok(sheet)
}

/// A blank line has no block if the size calls for it, and is otherwise only a gap at either end.
fn clue_lines<'a>(group: &[&'a str], size: Option<&'a str>) -> Result<FieldRows<'a>, Fault<'a>> {
    let written = group.iter().positions(|line| !fields(line).is_empty()).collect_vec();
    let (first, end) = (written[0], written[written.len() - 1] + 1);
    let lines = match size.map(|size| (size, size.parse().unwrap_or(0))) {
        Some((_, size)) if size == written.len() => {
            written.iter().map(|&index| group[index]).collect()
        }
        Some((_, size)) if (end..=group.len()).contains(&size) => group[..size].to_vec(),
        Some((place, size)) => {
            return Err(Fault::at(
                place,
                format!("expected {size} lines of clues, but found {}", written.len()),
            ));
        }
        None => match group[first..end].iter().find(|line| fields(line).is_empty()) {
            Some(blank) => {
                return Err(Fault::at(
                    blank,
                    "this may be a gap or a line with no block: take it out, or write 0",
                ));
            }
            None => group[first..end].to_vec(),
        },
    };
    Ok(lines
        .into_iter()
        .map(|line| fields(line).into_iter().pad_using(1, |_| Field::new(line, "0")).collect())
        .collect())
}

/// puzzlekit-dataset has the size, and then the columns before the rows.
fn read_in_set<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let mut columns =
        lines[1..].iter().map(|line| fields(line)).filter(|line| !line.is_empty()).collect_vec();
    match prose::numbers(lines[0]).map(str::parse::<usize>).collect_tuple() {
        Some((Ok(rows @ 1..), Ok(cols @ 1..))) if columns.len().checked_sub(cols) == Some(rows) => {
            Ok(Sheet {
                blocks: vec![columns.split_off(cols), columns],
                used: vec![lines[0]],
                ..Sheet::default()
            })
        }
        _ => Err(Fault::at(lines[0], "expected the size, and a line for each column and each row")),
    }
}
