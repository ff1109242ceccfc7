//! Writes workbooks with just the parts that their formats require.
//!
//! Each sheet is its name and its rows, with commas between the cells. A cell's text may be followed by
//! a trait in braces, as in `3{black}`, and has `¶` for a line break. A sheet is hidden if its name says so.

use std::io::{Cursor, Read, Write};

use zip::ZipArchive;
use zip::write::{SimpleFileOptions, ZipWriter};

pub fn archive(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The archive with `from` replaced in each of its parts.
pub fn edited(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
    archive((0..zip.len()).map(|index| {
        let (mut part, mut text) = (zip.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        (part.name().unwrap().to_string(), text.replace(from, to))
    }))
}

/// A cell's text and its trait.
fn parts(cell: &str) -> (&str, &str) {
    cell.trim_end_matches('}').split_once('{').unwrap_or((cell, ""))
}

/// Whether a spreadsheet would store it as a number, and show it unchanged.
fn is_number(text: &str) -> bool {
    text == "0"
        || text.parse::<f64>().is_ok() && !text.starts_with(['0', '+']) && !text.ends_with('.')
}

const XLSX_STYLES: &str = "<styleSheet>
    <numFmts><numFmt numFmtId='164' formatCode=';;;'/><numFmt numFmtId='165' formatCode='0000'/></numFmts>
    <fills>
        <fill><patternFill/></fill>
        <fill><patternFill patternType='solid'><fgColor theme='1'/></patternFill></fill>
        <fill><patternFill patternType='solid'><fgColor rgb='FFFFFFFF'/><bgColor indexed='64'/></patternFill></fill>
    </fills>
    <cellXfs>
        <xf/><xf fillId='1'/><xf fillId='2'/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='14'/>
    </cellXfs>
</styleSheet>";

pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, to: &str, path: &str| {
        format!("<Relationship Id='{id}' Type='{kind}/{to}' Target='{path}'/>")
    };
    let mut links =
        link("s", "styles", "styles.xml") + &link("t", "sharedStrings", "/xl/texts.xml");
    let (mut names, mut texts, mut files) = (String::new(), Vec::new(), Vec::new());
    for (n, (name, rows)) in (1..).zip(sheets) {
        let state = if name.contains("hidden") { "hidden" } else { "visible" };
        names += &format!("<sheet name='{name}' state='{state}' sheetId='{n}' r:id='r{n}'/>");
        links += &link(&format!("r{n}"), "worksheet", &format!("worksheets/{n}.xml"));
        files.push((format!("xl/worksheets/{n}.xml"), xlsx_sheet(rows, &mut texts)));
    }
    let root = link("r", "officeDocument", "xl/workbook.xml");
    let main = format!("<workbook xmlns:r='{kind}'><sheets>{names}</sheets></workbook>");
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml".into(), main),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), XLSX_STYLES.into()),
        ("xl/texts.xml".into(), format!("<sst>{}</sst>", texts.concat())),
    ]);
    archive(files)
}

/// Blank cells are not stored.
fn xlsx_sheet(rows: &str, texts: &mut Vec<String>) -> String {
    let (mut data, mut merged) = (String::new(), String::new());
    for (row, line) in (1..).zip(rows.lines()).filter(|(_, line)| !line.is_empty()) {
        data += &format!("<row r='{row}' hidden='{}'>", line.contains("{hidden}"));
        for (col, cell) in ('A'..).zip(line.split(',')).filter(|(_, cell)| !cell.is_empty()) {
            let (text, mark) = parts(cell);
            let styles = ["", "black", "white", "concealed", "padded", "date"];
            let style = styles.iter().position(|&known| known == mark).unwrap_or(0);
            let (kind, content) = match mark {
                "formula" => ("n", "<f>1+2</f><v/>".into()),
                "computed" => ("n", format!("<f>{text}</f><v>{text}</v>")),
                "error" => ("e", "<f>1/0</f><v>#DIV/0!</v>".into()),
                "date" => ("n", "<v>45758</v>".into()),
                _ if text.is_empty() => ("n", String::new()),
                _ if is_number(text) => ("n", format!("<v>{text}</v>")),
                _ => {
                    texts.push(format!(
                        "<si><t>{}</t></si>",
                        text.replace('<', "&lt;").replace('¶', "&#10;")
                    ));
                    ("s", format!("<v>{}</v>", texts.len() - 1))
                }
            };
            data += &format!("<c r='{col}{row}' s='{style}' t='{kind}'>{content}</c>");
            if mark == "covered" {
                merged +=
                    &format!("<mergeCell ref='{}{row}:{col}{row}'/>", char::from(col as u8 - 1));
            }
        }
        data += "</row>";
    }
    format!("<worksheet><sheetData>{data}</sheetData><mergeCells>{merged}</mergeCells></worksheet>")
}

const ODS_STYLES: &str = "<office:automatic-styles>
    <style:style style:name='ink' style:family='table-cell'>
        <style:table-cell-properties fo:background-color='#000000'/>
    </style:style>
    <style:style style:name='black' style:family='table-cell' style:parent-style-name='ink'/>
    <style:style style:name='white' style:family='table-cell'>
        <style:table-cell-properties fo:background-color='#FFFFFF'/>
    </style:style>
    <style:style style:name='hidden' style:family='table'>
        <style:table-properties table:display='false'/>
    </style:style>
</office:automatic-styles>";

pub fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let row = |line: &str| {
        let state = if line.contains("{hidden}") { "collapse" } else { "visible" };
        let cells: Vec<&str> = line.split(',').collect();
        let cells: String =
            cells.chunk_by(|a, b| a == b).map(|run| ods_cells(run[0], run.len())).collect();
        format!("<table:table-row table:visibility='{state}'>{cells}</table:table-row>")
    };
    let table = |(name, rows): &(&str, &str)| {
        let style = if name.contains("hidden") { "hidden" } else { "shown" };
        let rows: String = rows.lines().map(row).collect();
        format!("<table:table table:name='{name}' table:style-name='{style}'>{rows}</table:table>")
    };
    let tables: String = sheets.iter().map(table).collect();
    let content =
        format!("<office:document-content>{ODS_STYLES}{tables}</office:document-content>");
    archive([
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

fn ods_cells(cell: &str, count: usize) -> String {
    let (text, mark) = parts(cell);
    let number = format!("office:value-type='float' office:value='{text}'");
    let (value, shown) = match mark {
        "formula" => ("table:formula='of:=1+2'".into(), None),
        "computed" => (format!("table:formula='of:={text}' {number}"), Some(text.into())),
        "error" => {
            let value =
                "office:value-type='string' office:string-value='' calcext:value-type='error'";
            (value.into(), Some("#DIV/0!".into()))
        }
        "date" => {
            ("office:value-type='date' office:date-value='2025-04-11'".into(), Some("4/11".into()))
        }
        "concealed" => (number, Some(String::new())),
        "padded" => (number, Some(format!("{text:0>4}"))),
        _ if text.is_empty() => (String::new(), None),
        _ if is_number(text) => (number, Some(text.into())),
        _ => (
            "office:value-type='string'".into(),
            Some(text.replace('<', "&lt;").replace('¶', "</text:p><text:p>")),
        ),
    };
    let name = if mark == "covered" { "table:covered-table-cell" } else { "table:table-cell" };
    let shown = shown.map(|shown| format!("<text:p>{shown}</text:p>")).unwrap_or_default();
    format!(
        "<{name} table:number-columns-repeated='{count}' table:style-name='{mark}' {value}>{shown}</{name}>"
    )
}
