//! From bytes to text, and from the characters that keyboards and editors put in to plain ones.

use std::borrow::Cow;

/// The text in `bytes`: UTF-8, UTF-16 or UTF-32, or else one of the old encodings that extend ASCII.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let text = match bytes[..] {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err("this is a workbook or an archive: save the sheet as CSV".into());
        }
        [0xff, 0xfe, 0, 0, ..] => utf32(&bytes, u32::from_le_bytes)?,
        [0, 0, 0xfe, 0xff, ..] => utf32(&bytes, u32::from_be_bytes)?,
        [0xff, 0xfe, ..] | [1..0x80, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, ..] => utf16(&bytes, u16::from_be_bytes)?,
        // Cells are ASCII, so a wrong guess at the encoding can only garble a title.
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            error.as_bytes().iter().map(|&byte| char::from(byte)).collect()
        }),
    };
    match text.find('\0') {
        Some(at) => Err(format!("line {}: this is binary data, not text", line_at(&text[..at]))),
        None => Ok(text),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (units, rest) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    collect("UTF-16", characters.map(Result::ok), rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, String> {
    let (units, rest) = bytes.as_chunks();
    collect("UTF-32", units.iter().copied().map(unit).map(char::from_u32), rest)
}

fn collect(
    encoding: &str,
    characters: impl Iterator<Item = Option<char>>,
    rest: &[u8],
) -> Result<String, String> {
    let mut text = String::new();
    for c in characters.chain(rest.first().map(|_| None)) {
        match c {
            Some(c) => text.push(c),
            None => return Err(format!("line {}: the {encoding} text is damaged", line_at(&text))),
        }
    }
    Ok(text)
}

fn line_at(before: &str) -> usize {
    before.matches('\n').count() + 1
}

/// The text with `\n` for each line end and ASCII for its lookalikes. What can be seen keeps its
/// line and column, so that errors may point into the result.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.into();
    }
    // Converting line ends twice leaves `\r\r\n`.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    text.chars().filter_map(plain_character).collect()
}

fn plain_character(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
        '\n' | '\r' | '\u{c}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        _ if c.is_whitespace() => ' ',
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '·' | '・' | '･' => '.',
        '│' | '┃' | '║' | '¦' => '|',
        '“' | '”' => '"',
        '×' => 'x',
        // Japanese fonts and encodings have the yen sign in the place of the backslash.
        '¥' | '￥' | '╲' => '\\',
        _ => c,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for text in ["\u{feff}é 1\n", "1 é\n"] {
            let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.into(), little, big] {
                assert_eq!(decode(bytes).unwrap(), text);
            }
        }
        let wide = "\u{feff}1".chars().flat_map(|c| u32::from(c).to_le_bytes());
        assert_eq!(decode(wide.collect()).unwrap(), "\u{feff}1");
        assert_eq!(decode(b"R\xe4tsel\xa01".into()).unwrap(), "Rätsel\u{a0}1");
    }

    #[test]
    fn what_is_no_text_is_named() {
        let refusal = |bytes: &[u8]| decode(bytes.into()).unwrap_err();
        assert_eq!(refusal(b"\xff\xfe1\0\n\x002"), "line 2: the UTF-16 text is damaged");
        assert_eq!(refusal(b"ab\n\0"), "line 2: this is binary data, not text");
        assert!(refusal(b"PK\x03\x04").contains("save the sheet as CSV"));
    }

    #[test]
    fn lookalikes_become_ascii() {
        assert_eq!(plain("\u{feff}１２\u{3000}–\r\n３¥\u{a0}・\rx\r\r\n"), "12 -\n3\\ .\nx\n");
    }
}
