//! A font, and how much room text takes in it.

use std::sync::Arc;

use itertools::Itertools;
use krilla::text::Font;
use ttf_parser::Face;

pub struct Typeface {
    data: Arc<Vec<u8>>,
    pub(crate) font: Font,
}

impl Typeface {
    /// From a TrueType or OpenType file. Of a collection, it is the first font.
    pub fn new(data: Vec<u8>) -> Option<Typeface> {
        Face::parse(&data, 0).ok()?;
        let data = Arc::new(data);
        Some(Typeface { font: Font::new(Arc::clone(&data).into(), 0)?, data })
    }

    /// It has the Latin, Greek and Cyrillic letters, and digits as narrow as figures expect.
    pub fn regular() -> Typeface {
        Typeface::new(dejavu::sans_condensed::regular().into()).expect("the built-in font is sound")
    }

    pub(crate) fn bold() -> Typeface {
        Typeface::new(dejavu::sans_condensed::bold().into()).expect("the built-in font is sound")
    }

    fn face(&self) -> Face<'_> {
        Face::parse(&self.data, 0).expect("it was parsed when it was made")
    }

    /// The characters of `text` that it cannot print, each once.
    pub fn lacking(&self, text: &str) -> String {
        let face = self.face();
        text.chars()
            .filter(|&c| !c.is_whitespace() && face.glyph_index(c).is_none())
            .unique()
            .collect()
    }

    /// A function from a text to its width at size 1, without kerning.
    pub(crate) fn ruler(&self) -> impl Fn(&str) -> f32 {
        let face = self.face();
        move |text| {
            let advances = text
                .chars()
                .filter_map(|c| face.glyph_hor_advance(face.glyph_index(c).unwrap_or_default()));
            advances.map(f32::from).sum::<f32>() / f32::from(face.units_per_em())
        }
    }

    /// Breaks `text` between words, into lines that are no wider than `room` where that can be done.
    pub(crate) fn lines(&self, text: &str, size: f32, room: f32) -> Vec<String> {
        let width = self.ruler();
        let join = |line: String, word: String| {
            let longer = format!("{line} {word}");
            if size * width(&longer) <= room { Ok(longer) } else { Err((line, word)) }
        };
        text.split_whitespace().map(String::from).coalesce(join).collect()
    }
}
