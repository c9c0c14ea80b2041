//! xlsx and ods.

use std::io::{Cursor, Write};

use shannon_game::{DoubtKind, Format, Reader};
use zip::write::SimpleFileOptions;

use super::{assert_refuses, edges, read};

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(
                *name,
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// A workbook with these sheets, whose cells are separated by tabs.
pub fn xlsx(sheets: &[&str]) -> Vec<u8> {
    let cell = |row: usize, (column, value): (u8, &str)| match (
        format!("{}{row}", column as char),
        value.parse::<f64>(),
    ) {
        _ if value.is_empty() => String::new(),
        (place, Ok(_)) => format!("<c r='{place}'><v>{value}</v></c>"),
        (place, _) if value.starts_with('=') => format!("<c r='{place}'><f>{}</f><v/></c>", &value[1..]),
        (place, _) if value == "#N/A" => format!("<c r='{place}' t='e'><v>{value}</v></c>"),
        (place, _) => format!("<c r='{place}' t='inlineStr'><is><t>{}</t></is></c>", escaped(value)),
    };
    let row = |(number, line): (usize, &str)| {
        format!(
            "<row r='{number}'>{}</row>",
            (b'A'..).zip(line.split('\t')).map(|value| cell(number, value)).collect::<String>()
        )
    };
    let each = |part: fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut parts = vec![
        (
            "_rels/.rels".into(),
            format!(
                "<Relationships><Relationship Id='b' Type='{kind}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
            ),
        ),
        (
            "xl/workbook.xml".into(),
            format!(
                "<workbook xmlns:r='{kind}'><sheets>{}</sheets></workbook>",
                each(|at| format!("<sheet name='S{at}' r:id='r{at}'/>"))
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!(
                "<Relationships>{}</Relationships>",
                each(|at| format!(
                    "<Relationship Id='r{at}' Type='KIND/worksheet' Target='worksheets/{at}.xml'/>"
                ))
            )
            .replace("KIND", kind),
        ),
    ];
    for (at, sheet) in sheets.iter().enumerate() {
        let rows: String = (1..).zip(sheet.lines()).map(row).collect();
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    zipped(&parts.iter().map(|(name, text): &(String, String)| (&**name, &**text)).collect::<Vec<_>>())
}

fn ods_of(tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

pub fn ods(sheets: &[&str]) -> Vec<u8> {
    let cell = |value: &str| match value.parse::<f64>() {
        _ if value.is_empty() => "<table:table-cell/>".into(),
        Ok(_) => format!("<table:table-cell office:value-type='float' office:value='{value}'/>"),
        _ => format!(
            "<table:table-cell office:value-type='string'><text:p>{}</text:p></table:table-cell>",
            escaped(value)
        ),
    };
    let row = |line: &str| {
        format!("<table:table-row>{}</table:table-row>", line.split('\t').map(cell).collect::<String>())
    };
    // LibreOffice pads a sheet to its full size.
    let padding = "<table:table-row table:number-rows-repeated='1048000'><table:table-cell table:number-columns-repeated='1024'/></table:table-row>";
    let table = |(at, sheet): (usize, &&str)| {
        format!(
            "<table:table table:name='S{at}'>{}{padding}</table:table>",
            sheet.lines().map(row).collect::<String>()
        )
    };
    ods_of(&sheets.iter().enumerate().map(table).collect::<String>())
}

#[test]
fn the_first_sheet_that_holds_a_table_is_read() {
    for (book, format) in [(xlsx as fn(&[&str]) -> Vec<u8>, Format::Xlsx), (ods, Format::Ods)] {
        let table = "\n\tRoads\n\n\tfrom\tto\tkm\n\t#1\t2.0\t0.5\n\t2\t\"b\", c\t7\n";
        let reading = read(book(&["", "About\nby\tus", "node\tdegree\n1\t2\n2\t2", table, "from\tto\nx\ty"]));
        assert_eq!((reading.format(), edges(reading.board())), (format, "#1~2 2~\"b\", c".into()));
        assert!(reading.notes()[0].to_string().contains("\"S3\""));
        assert_eq!(edges(read(book(&["\ta\tb\tc\na\t\t1\t1\nb\t1\nc\t1"])).board()), "a~b a~c");

        let error = Reader::new().read(&book(&["\nfrom\tto\na\tb\nb\t#N/A"])[..]).unwrap_err();
        assert_eq!((error.doubt().unwrap().kind(), error.line()), (DoubtKind::Names, Some(4)), "{error}");
        assert_eq!(edges(read(book(&["a\tb\nb\tc", "from\tto\nx\ty"])).board()), "a~b b~c");
        assert_refuses(book(&["only a title"]), "no sheet", None);
    }
}

#[test]
fn a_cell_without_a_value_loses_no_edge() {
    assert_refuses(xlsx(&["from\tto\ns\tt\n=A2\t=B2"]), "UNCOMPUTED", Some(3));
    assert_eq!(edges(read(xlsx(&["from\tto\tkm\ns\tt\t=1+1"])).board()), "s~t");
    let row = "<table:table-row><table:table-cell><text:p>a</text:p></table:table-cell></table:table-row>";
    assert_refuses(ods_of(&format!("<table:table table:name='S'>{row}</table:table>")), "no type", None);
}

#[test]
fn the_limits_hold_after_unpacking() {
    assert_refuses(zipped(&[("a.csv", "a,b")]), "no xlsx or ods", None);
    assert_refuses(ods_of(&"<a>".repeat(200)), "nested too deeply", None);
    let repeated = |rows: u32, text: &str| {
        let cell = format!(
            "<table:table-cell table:number-columns-repeated='1000' office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        );
        ods_of(&format!(
            "<table:table table:name='S'><table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-row></table:table>"
        ))
    };
    assert_refuses(repeated(1_000_000, "a"), "too many cells", None);
    assert_refuses(repeated(0, &"a".repeat(600_000)), "too large", None);
    assert_refuses(repeated(1000, "<text:s text:c='30000'/>"), "too large", None);

    let mut bytes = xlsx(&["a\tb"]);
    // The size that the archive's directory states for its last part.
    let entry = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1u32 << 31).to_le_bytes());
    assert_refuses(bytes, "too large", None);
}

#[test]
fn a_damaged_workbook_is_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let books =
        [xlsx(&["from\tto\na\t1"]), ods(&["from\tto\na\t1"]), super::sample("../graphs-2/coast.xlsx")];
    for book in books.iter().cycle().take(1500) {
        let (mut bytes, at) = (book.clone(), random.usize(4..book.len()));
        bytes[at] = random.u8(..);
        if let Ok(reading) = Reader::new().read(&bytes[..]) {
            assert_eq!(edges(reading.board()), edges(read(book).board()));
        }
        assert!(Reader::new().read(&book[..at]).is_err() || at > book.len() - 22);
    }
}
