//! A table that prints as aligned text, Markdown or CSV.

use std::time::Duration;

use clap::ValueEnum;
use comfy_table::{CellAlignment, presets};
use itertools::Itertools;

use crate::report::{duration, printable};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Csv,
}

/// A cell. Text and Markdown show it rounded and with its unit, CSV in full and without one.
#[derive(Clone)]
pub enum Entry {
    None,
    Text(String),
    Count(u128),
    Time(Duration),
    /// From 0 to 1.
    Share(f64),
    Ratio(f64),
}

impl Entry {
    pub fn text(text: impl Into<String>) -> Entry {
        Entry::Text(text.into())
    }

    pub fn count(count: impl Into<u128>) -> Entry {
        Entry::Count(count.into())
    }

    fn for_people(&self) -> String {
        match *self {
            Entry::None => String::new(),
            Entry::Text(ref text) => printable(text),
            Entry::Count(count) => pencilsat_engine::with_commas(count),
            Entry::Time(time) => duration(time),
            Entry::Share(share) => format!("{:.0}%", 100.0 * share),
            Entry::Ratio(ratio) => format!("{ratio:.1}x"),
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
        if format == Format::Markdown {
            let mut lines = lines
                .iter()
                .map(|line| format!("| {} |\n", line.iter().map(|text| markdown(text)).join(" | ")))
                .collect_vec();
            lines.insert(
                1,
                format!(
                    "|{}|\n",
                    columns
                        .iter()
                        .map(|&column| if is_text(column) { "---" } else { "--:" })
                        .join("|")
                ),
            );
            return lines.concat();
        }
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_rows(lines);
        for (column, &index) in table.column_iter_mut().zip(&columns) {
            let alignment = if is_text(index) { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        table.trim_fmt() + "\n"
    }

    pub fn csv_rows(&self) -> String {
        self.rows.iter().map(|row| csv_line(row.iter().map(Entry::for_programs))).collect()
    }
}

/// Text that Markdown shows as it is.
pub fn markdown(text: &str) -> String {
    text.chars()
        .flat_map(|c| "\\`*_[]<>|&#".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

fn csv_line(fields: impl Iterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into_owned()
}
