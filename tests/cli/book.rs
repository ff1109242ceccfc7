//! `render --book`.

use crate::*;

const TITLE: &str = "Rätsel (1) \\ <b> 100% Ωж";

fn pdf(desk: &Desk) -> String {
    String::from_utf8_lossy(&fs::read(desk.path("b.pdf")).unwrap()).into()
}

#[test]
fn puzzles_share_pages_and_the_same_input_gives_the_same_bytes() {
    let ids = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let desk = Desk::with(&[("set.jsonl", &collection(&ids.map(|id| (id, NURIKABE))))]);
    desk.output("render set.jsonl --book b.pdf --jobs 3", 0, "8 puzzles on 3 pages");
    let first = pdf(&desk);
    assert!(first.starts_with("%PDF") && first.contains("595.28 841.89"));
    desk.output("render set.jsonl --book b.pdf --jobs 1", 0, "");
    assert!(first == pdf(&desk));
    desk.output(
        "render set.jsonl --book b.pdf --paper Letter --columns 3 --no-examples",
        0,
        "8 puzzles on 2 pages",
    );
    assert!(pdf(&desk).contains("612 792"));
}

#[test]
fn what_cannot_be_printed_is_reported_and_the_rest_is_written() {
    let huge = format!("masyu\n{}", ". ".repeat(200));
    let desk =
        Desk::with(&[("k", KAKURO), ("two", TWO_ANSWERS), ("none", NO_ANSWER), ("huge", &huge)]);
    desk.run("render k two none --book b.pdf")
        .expect(1, "left out")
        .expect(1, "several answers")
        .expect(1, "2 puzzles on");
    let files = desk
        .records("render k none --book b.pdf", 1)
        .iter()
        .map(|record| record["file"].clone())
        .collect_vec();
    assert_eq!(files, [json!("b.pdf"), Value::Null]);
    desk.output("render k huge --book b.pdf", 2, "too large to be read");
    desk.output("render k --book b.pdf --title 数独", 0, "the font has no 数独");
    desk.output("render k --book c.pdf --font k", 2, "no TrueType");
    desk.output("render none --book c.pdf", 1, "is not written");
    desk.output("render k --book k", 2, "must end in .pdf");
    desk.output("render k --title T", 2, "--book");
    assert!(!desk.path("c.pdf").exists());
}

#[test]
#[ignore = "needs pdftotext"]
fn another_program_reads_the_title_the_rules_and_the_answers() {
    let set = collection(&[("(one)", KAKURO), ("/two", NURIKABE), ("thr\\ee", KAKURO)]);
    let desk = Desk::with(&[("set.jsonl", &set)]);
    desk.output(&format!("render set.jsonl --book b.pdf --title '{TITLE}'"), 0, "");
    let read = Command::new("pdftotext")
        .args(["-raw", "b.pdf", "-"])
        .current_dir(desk.path("."))
        .output()
        .unwrap();
    let (text, complaints) =
        (String::from_utf8(read.stdout).unwrap(), String::from_utf8(read.stderr).unwrap());
    assert_eq!((text.matches("Write a digit from 1 to 9").count(), &complaints[..]), (1, ""));
    let order = [TITLE, "Kakuro", "(one)", "thr\\ee", "Nurikabe", "/two", "Answers", "3 Nurikabe"];
    assert!(order.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_booklet_has_examples_points_and_authors_and_may_lack_answers() {
    let own = json!({ "id": "a", "puzzle": NURIKABE, "author": "First Setter", "points": 7 });
    let desk = Desk::with(&[("set.jsonl", &own.to_string()), ("k", KAKURO)]);
    let read = |options: &str| {
        desk.output(&format!("render set.jsonl k --book b.pdf {options}"), 0, "");
        let read = Command::new("pdftotext").arg(desk.path("b.pdf")).arg("-").output().unwrap();
        String::from_utf8(read.stdout).unwrap()
    };
    let full = read("--author 'Second Setter' --points");
    for words in ["Example", "Answers", "7 points", "First Setter", "Second Setter"] {
        assert!(full.contains(words), "{words}: {full}");
    }
    assert_eq!(full.matches(" points").count(), 2);
    let bare = read("--no-answers --no-examples");
    assert!(!bare.contains("Example") && !bare.contains("Answers"), "{bare}");
}
