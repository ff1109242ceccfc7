//! Where everything stands. Puzzles fill rows from the top, and a row that does not fit starts a page.

use pencilsat_draw::figure::{BLACK, Colour, Figure, Point, UNIT};

use crate::{Book, Chapter, Paper, Typeface};

// All lengths are in points.
const MARGIN: f32 = 42.0;
const GUTTER: f32 = 22.0;
/// The line above a figure.
const CAPTION: f32 = 17.0;
const LINE_SPACING: f32 = 1.35;
/// What a heading and a few lines of rules take above the tallest figure.
const HEADROOM: f32 = 90.0;
/// A longer title or name is set smaller, down to this share of its size, and then cut.
const MIN_SHRINK: f32 = 0.6;

const FAINT: Colour = Colour(0x777777);

/// How figures of one kind are set.
struct Setting {
    columns: usize,
    /// A figure whose cells would be smaller than the first takes more columns.
    cells: [f32; 2],
}

const PUZZLES: Setting = Setting { columns: 2, cells: [19.0, 30.0] };
const ANSWERS: Setting = Setting { columns: 4, cells: [10.0, 16.0] };

pub enum Item<'a> {
    Text { text: String, style: Style<'a>, start: Point },
    Figure { figure: &'a Figure, corner: Point, scale: f32 },
}

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub typeface: &'a Typeface,
    pub size: f32,
    pub colour: Colour,
}

/// A figure with the parts of its caption.
struct Plate<'a> {
    figure: &'a Figure,
    /// An example has none.
    number: Option<usize>,
    remark: &'a str,
    name: &'a str,
}

/// A plate in its row.
struct Placed<'a> {
    plate: Plate<'a>,
    left: f32,
    /// Of its columns.
    width: f32,
    scale: f32,
}

struct Flow<'a> {
    book: &'a Book,
    regular: &'a Typeface,
    bold: &'a Typeface,
    pages: Vec<Vec<Item<'a>>>,
    /// Where the free part of the last page starts.
    top: f32,
}

pub fn lay_out<'a>(
    book: &'a Book,
    regular: &'a Typeface,
    bold: &'a Typeface,
) -> Vec<Vec<Item<'a>>> {
    let mut flow = Flow { book, regular, bold, pages: Vec::new(), top: 0.0 };
    flow.turn_page();
    flow.paragraph(&book.title, Style { typeface: &book.typeface, size: 24.0, colour: BLACK }, 3);
    flow.top += GUTTER / 2.0;
    let (mut numbers, mut answers) = (1.., Vec::new());
    for Chapter { heading, rules, example, entries } in &book.chapters {
        let mut plates = Vec::new();
        for (entry, number) in entries.iter().zip((&mut numbers).map(Some)) {
            plates.push(Plate {
                figure: &entry.puzzle,
                number,
                remark: &entry.difficulty,
                name: &entry.name,
            });
            answers.push(Plate { figure: &entry.answer, number, remark: heading, name: "" });
        }
        let setting =
            book.columns.map_or(PUZZLES, |columns| Setting { columns, cells: [15.0, 40.0] });
        let shown = example.iter().flatten().zip(["Example", "Its answer"]);
        let shown = shown.map(|(figure, remark)| Plate { figure, number: None, remark, name: "" });
        let mut all = rows(book.paper, shown.collect(), &ANSWERS);
        all.extend(rows(book.paper, plates, &setting));
        flow.section(heading, rules, all);
    }
    if book.has_answers {
        flow.turn_page();
        flow.section("Answers", "", rows(book.paper, answers, &ANSWERS));
    }
    flow.pages
}

fn text_width(paper: Paper) -> f32 {
    paper.0 - 2.0 * MARGIN
}

/// The scale at which a figure fills a page.
pub fn scale_alone(paper: Paper, figure: &Figure) -> f32 {
    let height = paper.1 - 2.0 * MARGIN - HEADROOM - CAPTION;
    (text_width(paper) / figure.width).min(height / figure.height)
}

fn rows<'a>(
    paper: Paper,
    plates: Vec<Plate<'a>>,
    &Setting { columns, cells: [least, most] }: &Setting,
) -> Vec<Vec<Placed<'a>>> {
    let pitch = (text_width(paper) + GUTTER) / columns as f32;
    let (mut rows, mut used) = (Vec::<Vec<Placed>>::new(), columns);
    for plate in plates {
        let scale_over = |span: usize| (span as f32 * pitch - GUTTER) / plate.figure.width;
        let span = (1..columns).find(|&span| scale_over(span) * UNIT >= least).unwrap_or(columns);
        let scale = scale_over(span).min(most / UNIT).min(scale_alone(paper, plate.figure));
        if used + span > columns {
            rows.push(Vec::new());
            used = 0;
        }
        if let Some(row) = rows.last_mut() {
            row.push(Placed {
                plate,
                left: MARGIN + used as f32 * pitch,
                width: span as f32 * pitch - GUTTER,
                scale,
            });
        }
        used += span;
    }
    rows
}

fn height(row: &[Placed]) -> f32 {
    CAPTION + row.iter().map(|placed| placed.scale * placed.plate.figure.height).fold(0.0, f32::max)
}

impl<'a> Flow<'a> {
    fn section(&mut self, heading: &str, rules: &str, rows: Vec<Vec<Placed<'a>>>) {
        let [large, small] = [(self.bold, 15.0), (self.regular, 10.0)]
            .map(|(typeface, size)| Style { typeface, size, colour: BLACK });
        let lines = self.regular.lines(rules, small.size, text_width(self.book.paper)).len() as f32;
        let lead = LINE_SPACING * (large.size + lines * small.size) + GUTTER / 2.0;
        // A heading stays with its example and, if a page holds that much, with its first puzzles.
        let examples = rows.iter().take_while(|row| row[0].plate.number.is_none()).count();
        let first = rows.iter().take(examples + 1).scan(lead - GUTTER, |total, row| {
            *total += GUTTER + height(row);
            Some(*total)
        });
        let fitting = first.take_while(|&total| total <= self.book.paper.1 - 2.0 * MARGIN).last();
        self.make_room(fitting.unwrap_or(f32::MAX));
        self.paragraph(heading, large, 1);
        self.paragraph(rules, small, usize::MAX);
        self.top += GUTTER / 2.0;
        for row in rows {
            let height = height(&row);
            self.make_room(height);
            row.into_iter().for_each(|placed| self.plate(placed));
            self.top += height + GUTTER;
        }
    }

    fn plate(
        &mut self,
        Placed { plate: Plate { figure, number, remark, name }, left, width, scale }: Placed<'a>,
    ) {
        let (baseline, right) = (self.top + CAPTION - 6.0, left + scale * figure.width);
        let style = |typeface, size, colour| Style { typeface, size, colour };
        let bold = style(self.bold, 12.0, BLACK);
        let start = number.map_or(left, |own| {
            self.text(&own.to_string(), bold, (left, baseline), f32::MAX) + 6.0
        });
        let end = self.text(remark, style(self.regular, 10.0, BLACK), (start, baseline), f32::MAX);
        let (small, room) = (style(&self.book.typeface, 7.0, FAINT), left + width - end - 8.0);
        let width = room.min(small.size * small.typeface.ruler()(name));
        self.text(name, small, ((right - width).max(end + 8.0), baseline), room);
        self.add(Item::Figure { figure, corner: (left, self.top + CAPTION), scale });
    }

    /// What does not fit on so many lines goes on the last.
    fn paragraph(&mut self, text: &str, style: Style<'a>, most: usize) {
        let room = text_width(self.book.paper);
        let mut lines = style.typeface.lines(text, style.size, room);
        let last = lines.split_off(lines.len().min(most - 1)).join(" ");
        for line in lines.iter().chain([&last]).filter(|line| !line.is_empty()) {
            self.text(line, style, (MARGIN, self.top + style.size), room);
            self.top += LINE_SPACING * style.size;
        }
    }

    /// Writes one line, and returns where it ends.
    fn text(&mut self, text: &str, style: Style<'a>, start: Point, room: f32) -> f32 {
        let width = style.typeface.ruler();
        let size = (room / width(text)).clamp(MIN_SHRINK * style.size, style.size);
        let mut text = text.to_owned();
        if size * width(&text) > room + 0.1 {
            let mut left = room / size - width("…");
            let fits = |c: &char| {
                left -= width(c.encode_utf8(&mut [0; 4]));
                left >= 0.0
            };
            text = text.chars().take_while(fits).chain(['…']).collect();
        }
        let end = start.0 + size * width(&text);
        if !text.is_empty() {
            self.add(Item::Text { text, style: Style { size, ..style }, start });
        }
        end
    }

    fn make_room(&mut self, height: f32) {
        if self.top > MARGIN && self.top + height > self.book.paper.1 - MARGIN {
            self.turn_page();
        }
    }

    fn turn_page(&mut self) {
        self.pages.push(Vec::new());
        self.top = MARGIN;
        let (paper, number) = (self.book.paper, self.pages.len().to_string());
        let (style, baseline) =
            (Style { typeface: self.regular, size: 9.0, colour: FAINT }, paper.1 - MARGIN + 16.0);
        if self.pages.len() > 1 {
            let own = Style { typeface: &self.book.typeface, ..style };
            self.text(&self.book.title, own, (MARGIN, baseline), text_width(paper) - 40.0);
        }
        let width = style.size * self.regular.ruler()(&number);
        self.text(&number, style, (paper.0 - MARGIN - width, baseline), f32::MAX);
    }

    fn add(&mut self, item: Item<'a>) {
        if let Some(page) = self.pages.last_mut() {
            page.push(item);
        }
    }
}
