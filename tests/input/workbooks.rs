//! `.xlsx` and `.ods` files, with just the parts that their formats require.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::*;

fn archive(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is its name and its rows, with commas between the cells. Blank cells are not stored.
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |row: usize, col: char, text: &str| match text.parse::<u32>() {
        _ if text.is_empty() => String::new(),
        Ok(number) => format!("<c r='{col}{row}'><v>{number}</v></c>"),
        Err(_) => format!("<c r='{col}{row}' t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |(row, line): (usize, &str)| {
        let cells: String =
            ('A'..).zip(line.split(',')).map(|(col, text)| cell(row, col, text)).collect();
        format!("<row r='{row}'>{cells}</row>")
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, (name, rows)) in (1..).zip(sheets) {
        names += &format!("<sheet name='{name}' sheetId='{n}' r:id='r{n}'/>");
        links += &format!(
            "<Relationship Id='r{n}' Type='{kind}/worksheet' Target='worksheets/{n}.xml'/>"
        );
        let rows: String = (1..).zip(rows.lines()).map(row).collect();
        parts.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root =
        format!("<Relationship Id='r' Type='{kind}/officeDocument' Target='xl/workbook.xml'/>");
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{kind}'><sheets>{names}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    archive(parts)
}

fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<u32>() {
        _ if text.is_empty() => "<table:table-cell/>".into(),
        Ok(number) => {
            format!("<table:table-cell office:value-type='float' office:value='{number}'/>")
        }
        Err(_) => format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let row = |line: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            line.split(',').map(cell).collect::<String>()
        )
    };
    let table = |(name, rows): &(&str, &str)| {
        format!(
            "<table:table table:name='{name}'>{}</table:table>",
            rows.lines().map(row).collect::<String>()
        )
    };
    let tables: String = sheets.iter().map(table).collect();
    archive([
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("<office:document-content>{tables}</office:document-content>"),
        ),
    ])
}

/// Each id with its puzzle or its error, which must be the same for both formats.
fn read(reader: &Reader, sheets: &[(&str, &str)]) -> Vec<(String, String)> {
    let [first, second] = [xlsx(sheets), ods(sheets)].map(|bytes| {
        let text = |puzzle: Result<Puzzle, pencilsat::Error>| {
            puzzle.map_or_else(|error| error.to_string(), |puzzle| puzzle.to_string())
        };
        reader.read("w", &bytes[..]).map(|(id, puzzle)| (id, text(puzzle))).collect::<Vec<_>>()
    });
    assert_eq!(first, second);
    first
}

#[test]
fn each_genre_comes_back_from_a_sheet() {
    for puzzle in examples() {
        let text = puzzle.to_string();
        assert_eq!(read(&reader(""), &[("Sheet1", &text.replace(' ', ","))])[0].1, text);
    }
}

#[test]
fn a_board_of_blank_cells_needs_its_size_unless_it_is_a_sudoku() {
    let sheet = [("Nurikabe", ",,\n,2,\n,,")];
    assert!(read(&reader(""), &sheet)[0].1.contains("the board may be larger: give the size"));
    assert_eq!(read(&reader("").size(3, 3), &sheet)[0].1, "nurikabe\n. . .\n. 2 .\n. . .\n");
    let expected = "sudoku\n1 . . 4\n. . 1 .\n. . . .\n4 . . 1\n";
    for rows in ["1,,,4\n,,1\n\n4,,,1", "My first\n\n,1,,,4\n,,,1\n\n,4,,,1"] {
        assert_eq!(read(&reader("sudoku"), &[("Sheet1", rows)])[0].1, expected);
    }
    assert!(
        read(&reader("sudoku"), &[("Sheet1", "1,,3\n,,1\n2,,\n,,")])[0].1.contains("give the size")
    );
}

#[test]
fn each_sheet_is_a_puzzle_but_for_a_solution() {
    let sheets = [
        ("One", "1,2"),
        ("Empty", ""),
        ("Notes", "Made in 2025,by me"),
        ("Two", "2,1"),
        ("Solution", "#,."),
    ];
    let expected = [("w:One", "hitori\n1 2\n"), ("w:Two", "hitori\n2 1\n")];
    assert_eq!(
        read(&reader("hitori"), &sheets),
        expected.map(|(id, text)| (id.into(), text.into()))
    );
}

#[test]
fn what_is_no_workbook_is_named() {
    let whole = xlsx(&[("Sheet1", "1")]);
    let far = xlsx(&[("Sheet1", &format!("1{}{}1", "\n".repeat(300_000), ",".repeat(25)))]);
    let cases = [
        (&whole[..whole.len() / 2], "the workbook is damaged"),
        (&archive([("a.txt".into(), "hitori\n1".into())]), "unpack it"),
        (b"\xd0\xcf\x11\xe0", "save it as `.xlsx`"),
        (&far, "the sheet reaches row 300001"),
    ];
    for (bytes, words) in cases {
        let error = reader("hitori").read("w", bytes).next().unwrap().1.unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
