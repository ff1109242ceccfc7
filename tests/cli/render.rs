use crate::*;

/// How many shapes the path of a class has.
fn shapes(svg: &str, class: &str) -> usize {
    let paths = svg.lines().filter(|line| line.starts_with(&format!("<path class=\"{class}\"")));
    paths.map(|path| path.matches('M').count()).sum()
}

/// The texts of a class, in order.
fn texts(svg: &str, class: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let groups = document.descendants().filter(|node| node.attribute("class") == Some(class));
    let written =
        groups.flat_map(|group| group.children().filter(|node| node.has_tag_name("text")));
    written.map(|text| text.text().unwrap().trim().to_owned()).collect()
}

#[test]
fn a_picture_has_the_clues_and_if_asked_the_answer() {
    let desk = Desk::with(&[
        ("k", "kakuro\n\\ 4\\ 3\\\n\\3 . .\n\\4 . ."),
        ("m", "masyu\nb . .\n. . w\n. w ."),
    ]);
    let (blank, solved) = (desk.run("render k").stdout, desk.run("render --solved k").stdout);
    assert_eq!(texts(&blank, "clue"), ["4", "3", "3", "4"]);
    assert_eq!((shapes(&blank, "blocked"), texts(&blank, "entry").len()), (5, 0));
    assert_eq!(texts(&solved, "entry"), ["1", "2", "3", "1"]);
    let masyu = desk.run("render --solved m").stdout;
    assert_eq!(
        ["line", "white-pearl ring", "black-pearl disc"].map(|class| shapes(&masyu, class)),
        [8, 2, 1]
    );
}

#[test]
fn every_example_is_drawn_as_well_formed_svg() {
    let (desk, examples) = (Desk::new(), in_project("examples/puzzles"));
    for command in ["render", "solve --svg --quiet"] {
        desk.run(&format!("{command} --out-dir out {}", examples.display()))
            .expect(0, &format!("{} puzzles", examples.read_dir().unwrap().count()));
    }
    for name in desk.list("out").iter().filter(|name| name.ends_with(".solved.svg")) {
        let [blank, solved] =
            [&name.replace(".solved", ""), name].map(|name| desk.read(&format!("out/{name}")));
        assert!(texts(&blank, "entry").is_empty() && roxmltree::Document::parse(&solved).is_ok());
        assert!(solved.len() > blank.len(), "{name}");
    }
    assert_eq!(desk.list("out").len(), 2 * examples.read_dir().unwrap().count());
}

#[test]
fn differences_and_broken_rules_are_outlined() {
    let desk = Desk::with(&[("two", TWO_ANSWERS), ("p", "kakuro\n\\3 . .\n\\9 . .")]);
    let both = desk.run("solve --svg two").expect(0, "two: multiple").stdout;
    assert_eq!((shapes(&both, "shaded"), shapes(&both, "marked")), (4, 4));
    let wrong = desk.pipe("render p --answer -", "# 3 ?\n# ? ?");
    let wrong = wrong.expect(1, "the run across adds up to 4, not 3, even if each open cell is 1");
    assert_eq!((shapes(&wrong.stdout, "marked"), shapes(&wrong.stdout, "fault")), (2, 6));
    let fine = desk.pipe("render p --answer -", "# 1 ?\n# ? ?").expect(0, "<svg");
    assert_eq!(shapes(&fine.stdout, "marked"), 0);
}

#[test]
fn svg_never_takes_a_puzzle_for_its_file() {
    let desk = Desk::with(&[("a.txt", KAKURO), ("b.txt", NURIKABE)]);
    desk.run("solve --svg a.txt b.txt").expect(0, "picture: cnf-out/b.solved.svg");
    assert_eq!((desk.read("a.txt"), desk.list("cnf-out").len()), (KAKURO.into(), 2));
    for command in ["solve --svg a.svg a.txt", "solve a.txt --svg a.svg"] {
        assert_eq!(desk.run(&format!("{command} --json")).record()["svg"], "a.svg");
    }
    assert_eq!(desk.run("solve a.txt --svg -").stdout, desk.read("a.svg"));
    desk.run("solve a.txt --svg a.png").expect(2, "must end in .svg");
    desk.run("solve a.txt b.txt --svg c.svg").expect(2, "--svg takes one puzzle; use --out-dir");
    desk.run("solve --svg c.svg").expect(2, "needs a puzzle");
}

#[test]
fn no_output_replaces_a_puzzle() {
    let desk = Desk::with(&[("a.txt", KAKURO), ("b.txt", NURIKABE)]);
    desk.run("encode a.txt -o ./a.txt").expect(2, "is an input");
    desk.run("encode a.txt -o a.cnf.bz2").expect(2, "only .xz and .gz");
    for command in ["render a.txt -o a.txt", "compare --plot a.txt b.txt", "bench --plot a.txt"] {
        desk.run(command).expect(2, "must end in .svg");
    }
    assert_eq!((desk.read("a.txt"), desk.list(".").len()), (KAKURO.into(), 2));
}

#[test]
fn an_id_stays_text() {
    let id = "../</title><script>&\u{1}";
    let desk = Desk::with(&[("c.jsonl", &collection(&[(id, KAKURO)]))]);
    assert_eq!(desk.run("render --json c.jsonl").column("file"), ["cnf-out/title__script___.svg"]);
    let svg = desk.read("cnf-out/title__script___.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text().unwrap().trim(), "../</title><script>&");
}
