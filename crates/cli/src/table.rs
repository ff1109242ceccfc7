//! A table that prints as aligned text, Markdown, LaTeX or CSV.

use std::time::Duration;

use clap::ValueEnum;
use comfy_table::{CellAlignment, presets};
use itertools::Itertools;
use pencilsat_engine::latex;

use crate::report::{duration, printable};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Csv,
    Latex,
}

impl Format {
    /// A line above a table.
    pub fn heading(self, title: &str) -> String {
        match self {
            Format::Markdown => format!("### {}\n\n", markdown(&printable(title))),
            _ => self.remark(title),
        }
    }

    /// A line that is no part of a table. In LaTeX it is a comment.
    pub fn remark(self, text: &str) -> String {
        format!("{}{}\n", if self == Format::Latex { "% " } else { "" }, printable(text))
    }
}

/// A cell. People get it rounded and with its unit, and CSV in full and without one.
#[derive(Clone)]
pub enum Entry {
    None,
    Text(String),
    Count(u128),
    Time(Duration),
    /// From 0 to 1.
    Share(f64),
    Ratio(f64),
    Number(f64),
    /// With a word before it for people, such as "about".
    Qualified(&'static str, Box<Entry>),
    /// From one to the other. CSV has no such cells.
    Range(Box<[Entry; 2]>),
}

impl Entry {
    pub fn text(text: impl Into<String>) -> Entry {
        Entry::Text(text.into())
    }

    pub fn count(count: impl Into<u128>) -> Entry {
        Entry::Count(count.into())
    }

    pub fn range(low: Entry, high: Entry) -> Entry {
        Entry::Range(Box::new([low, high]))
    }

    fn for_people(&self) -> String {
        match *self {
            Entry::None => String::new(),
            Entry::Text(ref text) => printable(text),
            Entry::Count(count) => pencilsat_engine::with_commas(count),
            Entry::Time(time) => duration(time),
            Entry::Share(share) => format!("{:.0}%", 100.0 * share),
            Entry::Ratio(ratio) if ratio < 9.995 => format!("{ratio:.2}x"),
            Entry::Ratio(ratio) => format!("{ratio:.0}x"),
            Entry::Number(number) => format!("{number:.2}"),
            Entry::Qualified(word, ref entry) => {
                format!("{word} {}", entry.for_people()).trim_end().into()
            }
            Entry::Range(ref ends) => ends.iter().map(Entry::for_people).join(" to "),
        }
    }

    fn for_programs(&self) -> String {
        match *self {
            Entry::None => String::new(),
            // A spreadsheet would run such text as a formula.
            Entry::Text(ref text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{}", printable(text))
            }
            // CSV is often printed to a terminal.
            Entry::Text(ref text) => printable(text),
            Entry::Count(count) => count.to_string(),
            Entry::Time(time) => format!("{:.6}", time.as_secs_f64()),
            Entry::Share(number) | Entry::Ratio(number) => format!("{number:.4}"),
            Entry::Number(number) => number.to_string(),
            Entry::Qualified(_, ref entry) => entry.for_programs(),
            Entry::Range(ref ends) => ends.iter().map(Entry::for_programs).join(" to "),
        }
    }
}

impl From<Option<Entry>> for Entry {
    fn from(entry: Option<Entry>) -> Entry {
        entry.unwrap_or(Entry::None)
    }
}

pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<Entry>>,
}

impl Table {
    pub fn new<'a>(head: impl IntoIterator<Item = &'a str>) -> Table {
        Table { head: head.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// For people, rows and columns with nothing in them are left out.
    pub fn render(&self, format: Format) -> String {
        if format == Format::Csv {
            return csv_line(self.head.iter().cloned()) + &self.csv_rows();
        }
        let is_filled = |entry: &Entry| !matches!(entry, Entry::None);
        let rows = self.rows.iter().filter(|row| row[1..].iter().any(is_filled)).collect_vec();
        let columns = (0..self.head.len())
            .filter(|&column| rows.iter().any(|row| is_filled(&row[column])))
            .collect_vec();
        let is_text = |column: usize| {
            rows.iter().all(|row| matches!(row[column], Entry::Text(_) | Entry::None))
        };
        let head = columns.iter().map(|&column| printable(&self.head[column])).collect_vec();
        let body = rows
            .iter()
            .map(|row| columns.iter().map(|&column| row[column].for_people()).collect_vec());
        let lines = std::iter::once(head).chain(body).collect_vec();
        let is_left = columns.into_iter().map(is_text).collect_vec();
        match format {
            Format::Markdown => markdown_table(&lines, &is_left),
            Format::Latex => latex_table(&lines, &is_left),
            _ => text_table(lines, &is_left),
        }
    }

    pub fn csv_rows(&self) -> String {
        self.rows.iter().map(|row| csv_line(row.iter().map(Entry::for_programs))).collect()
    }
}

fn text_table(lines: Vec<Vec<String>>, is_left: &[bool]) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).add_rows(lines);
    for (column, &is_left) in table.column_iter_mut().zip(is_left) {
        let alignment = if is_left { CellAlignment::Left } else { CellAlignment::Right };
        column.set_padding((0, 2)).set_cell_alignment(alignment);
    }
    table.trim_fmt() + "\n"
}

fn markdown_table(lines: &[Vec<String>], is_left: &[bool]) -> String {
    let row = |line: &Vec<String>| {
        format!("| {} |\n", line.iter().map(|text| markdown(text)).join(" | "))
    };
    let rule = is_left.iter().map(|&is_left| if is_left { "---" } else { "--:" }).join("|");
    format!("{}|{rule}|\n{}", row(&lines[0]), lines[1..].iter().map(row).join(""))
}

/// It needs no package.
fn latex_table(lines: &[Vec<String>], is_left: &[bool]) -> String {
    let row =
        |line: &Vec<String>| format!("{} \\\\\n", line.iter().map(|text| latex(text)).join(" & "));
    let columns: String = is_left.iter().map(|&is_left| if is_left { 'l' } else { 'r' }).collect();
    let (head, body) = (row(&lines[0]), lines[1..].iter().map(row).join(""));
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
    )
}

/// Text that Markdown shows as it is.
fn markdown(text: &str) -> String {
    text.chars()
        .flat_map(|c| "\\`*_[]<>|&#".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

fn csv_line(fields: impl Iterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into_owned()
}
