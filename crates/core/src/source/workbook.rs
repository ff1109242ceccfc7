//! The sheets of an `.xlsx` or `.ods` workbook, each as the text that saving it as CSV would give.

use std::io::{Cursor, Read, Seek};

use calamine::{Data, Ods, Reader, Xlsx};
use itertools::Itertools;
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::limits::{self, MAX_BYTES, MAX_SIDE};
use pencilsat_puzzle::read::{is_solution_heading, prose};
use zip::ZipArchive;

const MAX_UNPACKED: usize = 256 << 20;
/// Room for the largest board with its titles, regions and solution.
const MAX_LINES: u32 = 4 * MAX_SIDE as u32;

pub struct Worksheet {
    pub name: String,
    pub text: Result<String>,
}

impl Worksheet {
    /// It is none if it is called `Solution`, or has only prose with no equation or link in it.
    pub fn may_be_puzzle(&self) -> bool {
        let is_note = |line: &str| {
            prose::is_drawing(line)
                || prose::is_prose(line) && !line.contains(['=', '+']) && !line.contains("://")
        };
        !is_solution_heading(&self.name)
            && !self.text.as_ref().is_ok_and(|text| text.lines().all(is_note))
    }
}

/// A written cell's row and column, and its text.
type Cell = ((u32, u32), String);

pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || is_binary_workbook(start)
}

fn is_binary_workbook(start: &[u8]) -> bool {
    start.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The sheets that have something written in them. There is at least one.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Worksheet>> {
    if is_binary_workbook(bytes) {
        return Err(refusal("an `.xls` or encrypted workbook is not read: save it as `.xlsx`"));
    }
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED as u128) {
        return Err(refusal(limits::too_long("the unpacked workbook", MAX_UNPACKED)));
    }
    let sheets = match ["xl/workbook.xml", "content.xml"].map(|part| archive.index_for_name(part)) {
        [Some(_), _] => of_xlsx(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)?,
        [_, Some(_)] => of_ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?)?,
        _ => return Err(refusal("this archive is no `.xlsx` or `.ods` workbook: unpack it")),
    };
    let written = sheets.into_iter().filter(|(_, cells)| !cells.is_empty());
    let sheets = written.map(|(name, cells)| Worksheet { name, text: csv(cells) }).collect_vec();
    if sheets.is_empty() {
        Err(refusal("there is no puzzle: the workbook is empty"))
    } else {
        Ok(sheets)
    }
}

/// Cell by cell, as one stray cell far away would make a whole range huge.
fn of_xlsx(mut workbook: Xlsx<impl Read + Seek>) -> Result<Vec<(String, Vec<Cell>)>> {
    let is_table = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names = workbook.sheets_metadata().iter().filter(is_table).map(|sheet| sheet.name.clone());
    let (mut sheets, mut room) = (Vec::new(), MAX_BYTES);
    for name in names.collect_vec() {
        let (mut reader, mut cells) =
            (workbook.worksheet_cells_reader(&name).map_err(damaged)?, Vec::new());
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            cells.extend(written(
                cell.get_position(),
                &cell.get_value().clone().into(),
                &mut room,
            )?);
        }
        sheets.push((name, cells));
    }
    Ok(sheets)
}

fn of_ods(mut workbook: Ods<impl Read + Seek>) -> Result<Vec<(String, Vec<Cell>)>> {
    let (mut sheets, mut room) = (Vec::new(), MAX_BYTES);
    for (name, range) in workbook.worksheets() {
        let ((top, left), mut cells) = (range.start().unwrap_or_default(), Vec::new());
        for (row, col, value) in range.used_cells() {
            cells.extend(written((top + row as u32, left + col as u32), value, &mut room)?);
        }
        sheets.push((name, cells));
    }
    Ok(sheets)
}

/// The cell, unless it is blank. Its text is taken from the `room` that all sheets share.
fn written(place: (u32, u32), value: &Data, room: &mut usize) -> Result<Option<Cell>> {
    let text = match value {
        // As its number of days, a `4/11` that became a date would pass for a clue.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        _ => value.to_string().replace(['\r', '\n'], " ").replace('"', "'").trim().to_owned(),
    };
    let left = room.checked_sub(text.len());
    *room = left.ok_or_else(|| refusal(limits::too_long("the workbook's text", MAX_BYTES)))?;
    Ok((!text.is_empty()).then_some((place, text)))
}

/// From A1 to the last written row and column, so that a line's number is that of its row.
fn csv(mut cells: Vec<Cell>) -> Result<String> {
    cells.sort();
    let (rows, cols) =
        cells.iter().fold((0, 0), |max, ((row, col), _)| (max.0.max(*row), max.1.max(*col)));
    // One column may be a long list of puzzles.
    if cols >= MAX_LINES || u64::from(rows) * u64::from(cols + 1) >= u64::from(MAX_LINES).pow(2) {
        let (row, col) = (u64::from(rows) + 1, u64::from(cols) + 1);
        return Err(refusal(format!(
            "the sheet reaches row {row} and column {col}, but {}",
            limits::too_large()
        )));
    }
    let (mut cells, mut text) =
        (cells.into_iter().dedup_by(|a, b| a.0 == b.0).peekable(), String::new());
    for (row, col) in (0..=rows).cartesian_product(0..=cols) {
        match cells.next_if(|(place, _)| *place == (row, col)) {
            Some((_, cell)) if cols > 0 && cell.contains([',', ';', '\t']) => {
                text += &format!("\"{cell}\"")
            }
            Some((_, cell)) => text += &cell,
            None => {}
        }
        text.push(if col == cols { '\n' } else { ',' });
    }
    Ok(text)
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    ErrorKind::Input.because(cause)
}

fn damaged(error: impl std::error::Error) -> Error {
    refusal(format!(
        "the workbook is damaged: {:.200}",
        error.to_string().replace(char::is_control, " ")
    ))
}
