//! Ranges, `sweep`, `--hardness`, growth and plots.

use crate::*;

#[test]
fn holes_are_balanced_and_the_verdicts_hold() {
    let families = "--family latin-square-holes:size=12,holes=4..6 --family sudoku-holes:size=12,holes=5 \
        --family latin-square-mixed:size=12,holes=5 --family latin-square-stuck:size=12,holes=6";
    let (puzzles, desk) = (suite::puzzles_of(families), Desk::new());
    let instances = desk.records(&format!("suite {families}"), 0);
    assert_eq!(instances.len(), 6);
    for (instance, puzzle) in instances.iter().zip(&puzzles) {
        let rows = puzzle.lines().skip(1).map(|row| row.split(' ').collect_vec()).collect_vec();
        let holes = instance["parameters"]["holes"].as_u64().unwrap() as usize;
        assert!(rows.iter().all(|row| row.iter().filter(|&&word| word == ".").count() == holes));
        assert!((0..12).all(|col| rows.iter().filter(|row| row[col] == ".").count() == holes));
        let status = second_opinion().solve_first(&puzzle.parse().unwrap()).unwrap().status();
        assert_eq!(instance["expected"], if status == Status::Unsat { "unsat" } else { "sat" });
    }
    assert_eq!(instances[5]["expected"], "unsat");
    assert!(
        puzzles[5]
            .split_whitespace()
            .skip(1)
            .filter(|&word| word != ".")
            .counts()
            .values()
            .all_equal()
    );
    desk.output("suite --family sudoku-holes:size=4x9", 2, "must be a square");
    desk.output("suite --family sudoku-holes:holes=5..3", 2, "a rising range");
}

#[test]
fn a_sweep_shows_a_phase_transition() {
    let desk = Desk::new();
    let command = "sweep latin-square-mixed:size=14,holes=6..9:3 --count 4";
    let points = desk.records(&format!("{command} --plot p.svg --plot p.pdf --plot p.csv"), 0);
    assert_eq!(
        points.iter().map(|point| point["share_sat"].as_f64().unwrap()).collect_vec(),
        [0.0, 1.0]
    );
    assert!(
        desk.read("p.svg").contains("Hardness")
            && fs::read(desk.path("p.pdf")).unwrap().starts_with(b"%PDF")
    );
    assert!(desk.read("p.csv").ends_with("holes,9,share of the known verdicts,1\n"));
    desk.output(&format!("{command} --format csv"), 0, "\n6,0,4,0,0.0000,");
    desk.output("sweep latin-square-mixed", 2, "a range");
    desk.output(&format!("{command} --plot p.png"), 2, ".svg, .pdf or .csv");
}

#[cfg(unix)]
#[test]
fn only_instances_of_the_hardness_are_kept() {
    let desk = Desk::new();
    let family = "suite --family kakuro-rooms-changed:size=4x2,rooms=2..6 --count 2 --scramble";
    let instances = desk.records(&format!("{family} --hardness 0..600"), 0);
    assert_eq!(instances.len(), 2);
    for instance in &instances {
        assert_eq!(instance["parameters"]["rooms"], 2);
        assert!(text(&instance["measured"]["solver"]).starts_with("embedded"));
    }
    desk.write("quick", "echo s UNSATISFIABLE");
    let ran = desk.run(
        &format!("{family} --hardness 500..600 --solver 'sh quick' --count 1")
            .replace("--count 2 ", ""),
    );
    ran.expect(3, "only 0 of 60").expect(3, "rooms6-doors2-1-50");
    desk.output(&format!("{family} --hardness 5"), 2, "such as 10..60");
}

#[test]
fn a_batch_gets_one_narrow_table() {
    let desk = Desk::with(&[("k", KAKURO), ("n", NURIKABE)]);
    let table = desk.run("compare k n --encoding all,opb").stdout;
    let rows = table.lines().map(|line| line.split_whitespace().collect_vec()).collect_vec();
    assert_eq!(rows[0][..4], ["genre", "encoding", "variables", "clauses"]);
    assert_eq!(rows[3], ["kakuro", "opb", "26", "27"]);
    assert_eq!((rows[1][6], rows[1].len(), rows[2].len()), ("6", 11, 6), "{table}");
    assert!(table.lines().all(|line| line.chars().count() <= 100) && !table.contains("literals"));
    desk.output("compare k n --details", 0, "against smallest");
}

#[test]
fn growth_has_a_curve_and_an_exponent_for_each_figure() {
    let desk = Desk::new();
    let command =
        "compare latin-square-holes:holes=4,count=1 kakuro --size 6..18:6 --encoding compact";
    let [latin, kakuro] = &desk.records(command, 0)[..] else { panic!() };
    let curves = latin["curves"].as_array().unwrap();
    let constraints = curves.iter().find(|curve| curve["figure"] == "clauses").unwrap();
    assert_eq!(
        constraints["points"].as_array().unwrap().iter().map(|own| &own[0]).collect_vec(),
        [36.0, 144.0, 324.0]
    );
    let clauses = &kakuro["curves"][1];
    assert!(
        clauses["figure"] == "clauses"
            && (0.8..1.6).contains(&clauses["exponent"].as_f64().unwrap()),
        "{clauses}"
    );
    desk.output(&format!("{command} --plot g.svg"), 0, "exponent of");
    assert!(desk.read("g.svg").contains("compact: clauses, exponent"));
    desk.output("compare no-such --size 5..6", 2, "a genre or a family");
}
