//! `suite`.

use std::collections::BTreeSet;
use std::io::Read;

use pencilsat_engine::files;

use crate::*;

fn instances(desk: &Desk, folder: &str) -> Vec<Value> {
    let manifest: Value =
        serde_json::from_str(&desk.read(&format!("{folder}/manifest.json"))).unwrap();
    manifest["instances"].as_array().unwrap().clone()
}

fn dimacs(desk: &Desk, instance: &Value) -> String {
    let (file, mut dimacs) = (desk.path("cnf-out").join(text(&instance["file"])), String::new());
    files::unpacked(fs::File::open(file).unwrap()).unwrap().read_to_string(&mut dimacs).unwrap();
    dimacs
}

fn comments<'a>(dimacs: &'a str, key: &str) -> Vec<&'a str> {
    dimacs
        .lines()
        .filter_map(|line| line.strip_prefix("c ")?.strip_prefix(key))
        .map(str::trim)
        .collect()
}

/// The puzzles of the bundle that these arguments give.
pub fn puzzles_of(arguments: &str) -> Vec<String> {
    let desk = Desk::new();
    let instances = desk.records(&format!("suite {arguments}"), 0);
    instances
        .iter()
        .map(|instance| comments(&dimacs(&desk, instance), "puzzle").join("\n"))
        .collect()
}

/// The option for a small instance of a family.
pub fn small(family: &str) -> String {
    match family {
        _ if family.ends_with("3-sat") => format!("--family {family}:variables=3"),
        _ if family.ends_with("pigeonhole") => format!("--family {family}:holes=1"),
        _ if family.ends_with("parity") => format!("--family {family}:pairs=2"),
        "knossos-long-rooms" | "knossos-too-long" => format!("--family {family}:size=4x5,rooms=2"),
        _ if family.contains("rooms") => format!("--family {family}:size=4x2,rooms=3"),
        // On a smaller board, the basic rules notice every slip.
        "sudoku-changed" => format!("--family {family}"),
        _ if ["pair-sums", "hourglass", "cryptarithm"]
            .iter()
            .any(|own| family.starts_with(own)) =>
        {
            format!("--family {family}")
        }
        _ => format!("--family {family}:size=6x6"),
    }
}

fn column<'a>(instances: &'a [Value], key: &str) -> Vec<&'a str> {
    instances.iter().map(|instance| text(&instance[key])).collect()
}

fn assert_strict(dimacs: &str, instance: &Value) {
    let (comments, rest) = dimacs.split_once("\np cnf ").unwrap();
    let (shown, others): (Vec<_>, Vec<_>) =
        comments.lines().partition(|line| line.starts_with("c p show "));
    assert!(matches!(shown[..], [line] if line.ends_with(" 0")), "{shown:?}");
    assert!(
        others
            .iter()
            .all(|line| line.starts_with("c ") && line.len() < 1000 && !line.contains("--"))
    );
    let (mut lines, mut used) = (rest.lines(), BTreeSet::new());
    assert_eq!(lines.next().unwrap(), format!("{} {}", instance["variables"], instance["clauses"]));
    assert_eq!(instance["clauses"], lines.clone().count());
    for line in lines {
        let variables =
            line.split(' ').map(|word| word.parse::<i64>().unwrap().abs()).collect_vec();
        assert!(variables.iter().all_unique() && variables.last() == Some(&0), "{line}");
        used.extend(variables);
    }
    assert!(used.into_iter().eq(0..=instance["variables"].as_i64().unwrap()));
}

/// `bench` checks each hash and verdict, and decodes each model.
fn assert_verdicts_hold(desk: &Desk) {
    let standing = &desk.records("bench --backend varisat", 0)[0];
    assert_eq!(standing["solved"], instances(desk, "cnf-out").len());
}

#[test]
fn the_quick_preset_is_a_whole_bundle() {
    let desk = Desk::new();
    desk.write("cnf-out/sample.cnf", "not ours");
    desk.output("suite --preset quick --seed 3", 0, "instances in cnf-out/manifest.json");
    let (instances, page) = (instances(&desk, "cnf-out"), desk.read("cnf-out/FAMILIES.md"));
    assert!(instances.len() >= 10);
    let kinds = instances.iter().map(|instance| (&instance["encoding"], &instance["expected"]));
    assert_eq!(kinds.unique().count(), 6, "each of three encodings, with and without a model");

    for instance in &instances {
        let [hash, name, family, file] =
            ["hash", "name", "family", "file"].map(|key| text(&instance[key]));
        assert_eq!(file, format!("{hash}-{name}.cnf.xz"));
        let dimacs = dimacs(&desk, instance);
        assert_strict(&dimacs, instance);
        assert_eq!(comments(&dimacs, "family"), [family]);
        assert_eq!(comments(&dimacs, "seed"), ["3 number 1"]);
        let task = desk.read(&format!("cnf-out/{}", text(&instance["task"])));
        assert!(
            task.contains(file)
                && task.contains(&format!("expected_verdict: {}", instance["expected"] == "sat"))
        );
        assert!(page.contains(&format!("## `{family}`")) && page.contains(name));
    }
    let paper = desk.read("cnf-out/FAMILIES.tex");
    assert!(instances.iter().all(|instance| paper.contains(&text(&instance["hash"])[..8])));
    assert!(
        paper.contains("\\texttt{pencilsat decode FILE RESULT} turns")
            && paper.ends_with("\\end{document}\n")
    );
    assert_eq!(desk.list("cnf-out").len(), 2 * instances.len() + 5);
    assert_eq!(desk.read("cnf-out/sample.cnf"), "not ours");
    assert_verdicts_hold(&desk);
}

#[test]
fn every_family_has_its_verdict_when_scrambled() {
    let desk = Desk::new();
    let listed = desk.records("suite --list", 0);
    let names = listed.iter().filter_map(|entry| entry["family"].as_str()).collect_vec();
    assert!(names.len() > 300);
    let genre = |family: &str| pencilsat_core::registry::find(family.rsplit_once('-')?.0).ok();
    let is_generated = |family: &str| {
        ["-answer", "-second", "-changed"].iter().any(|end| family.ends_with(end))
            && genre(family).is_some()
    };
    // One generator serves all rule files, so a few stand for them.
    let is_tried = |family: &&&str| match genre(family).filter(|_| is_generated(family)) {
        Some(own) if own.generator.is_none() => {
            ["kurodoko", "norinori", "slant"].contains(&own.name)
        }
        _ => true,
    };
    let families = names.iter().filter(is_tried).map(|name| small(name)).collect_vec();
    let instances =
        desk.records(&format!("suite --scramble --compress none {}", families.join(" ")), 0);
    assert!(instances.len() == families.len() && families.len() > 20);
    instances.iter().for_each(|instance| assert_strict(&dimacs(&desk, instance), instance));
    assert_verdicts_hold(&desk);
}

#[test]
fn a_scrambled_file_shows_the_variables_of_its_slots() {
    let desk = Desk::new();
    // Its slots have more values than one line takes, and the repeated 5 settles it at once.
    desk.write("wide", format!("pair-sums\n{}\n5 5 {}", ". ".repeat(19), ". ".repeat(18)));
    let [plain, scrambled] = ["", "--scramble"].map(|option| {
        let instance = desk.records(&format!("suite wide {option}"), 0).remove(0);
        let dimacs = dimacs(&desk, &instance).replace("\nc +", "");
        let options = comments(&dimacs, "slot")
            .into_iter()
            .flat_map(|slot| slot.split(' ').filter_map(|word| word.split_once(':')));
        let named: BTreeSet<&str> =
            options.map(|(_, literal)| literal.trim_start_matches('-')).chain(["0"]).collect();
        assert_eq!(
            named,
            comments(&dimacs, "p show").iter().flat_map(|line| line.split(' ')).collect()
        );
        instance
    });
    assert!(plain["hash"] != scrambled["hash"] && plain["clauses"] == scrambled["clauses"]);
}

#[test]
fn a_seed_gives_the_same_bytes_with_any_jobs() {
    let desk = Desk::new();
    let bytes = |options: &str, folder: &str| {
        desk.output(&format!("suite --family kakuro-changed --family nurikabe-planted --size 5,6x7 --count 2 --scramble {options} --out-dir {folder}"), 0, "8 instances");
        desk.list(folder)
            .iter()
            .map(|name| fs::read(desk.path(folder).join(name)).unwrap())
            .collect_vec()
    };
    let first = bytes("--jobs 1", "a");
    assert!(first == bytes("--jobs 4", "b") && first != bytes("--seed 2", "c"));
}

/// A bundle leaves out an instance that repeats another's clauses, so only writing it tells.
#[test]
fn the_larger_presets_give_twenty_instances_with_known_verdicts() {
    for name in ["hard", "competition"] {
        let instances = Desk::new().records(&format!("suite --preset {name} --compress none"), 0);
        let verdicts = column(&instances, "expected");
        assert_eq!(verdicts.len(), 20, "{name}");
        assert_eq!(BTreeSet::from_iter(verdicts), ["sat", "unsat"].into(), "{name}");
    }
}

/// The argument in the manifest is checked as a reader would, from the puzzle alone.
#[test]
fn changed_rooms_balance_in_total_but_overload_a_door() {
    for (rows, cols, rooms, doors) in [(4, 2, 14, 2), (5, 3, 4, 2), (3, 3, 5, 1), (9, 4, 2, 4)] {
        let desk = Desk::new();
        let order = format!(
            "suite --family kakuro-rooms-changed:size={rows}x{cols},rooms={rooms},doors={doors}"
        );
        let instance = &desk.records(&order, 0)[0];
        let dimacs = dimacs(&desk, instance);
        let board = comments(&dimacs, "puzzle")[1..]
            .iter()
            .map(|row| row.split_whitespace().collect_vec())
            .collect_vec();
        let total = |way: usize, rows: usize, cols: usize| -> usize {
            let cells = board.iter().take(rows).flat_map(|row| row.iter().take(cols));
            cells.filter_map(|cell| cell.split('\\').nth(way)?.parse::<usize>().ok()).sum()
        };
        assert_eq!(total(0, usize::MAX, usize::MAX), total(1, usize::MAX, usize::MAX));

        let words = text(&instance["known_by"]).split([' ', ',', '.']);
        let figures: Vec<usize> = words.flat_map(str::parse).collect();
        let [_, last_col, down, _, last_row, across, left, _, _, most] = figures[..] else {
            panic!("{instance}")
        };
        assert_eq!(
            (total(0, usize::MAX, last_col), total(1, last_row, usize::MAX)),
            (down, across)
        );
        assert!(board[..last_row].iter().all(|row| !row[last_col..].contains(&".")));
        let below = board[last_row..]
            .iter()
            .map(|row| row[..last_col].iter().filter(|&&cell| cell == ".").count());
        assert_eq!(
            below.map(|cells| (1..=9).rev().take(cells).sum::<usize>()).sum::<usize>(),
            most
        );
        assert!(left == down - across && left > most);
    }
}

#[test]
fn own_puzzles_get_the_verdicts_that_solving_finds() {
    let desk = Desk::new();
    desk.write("mine/a.txt", "nurikabe\n3 . .\n. . .\n1 . 1");
    desk.write("mine/b.txt", "nurikabe\n2 .\n. .");
    desk.write("mine/c.txt", "kakuro\n\\ 4\\ 16\\\n\\3 . .\n\\17 . .");
    desk.write("mine/copy.txt", "nurikabe\n2 .\n. .");
    desk.write("mine/typo.txt", "nurikabe\n2 .\n.");
    desk.output("suite mine", 2, "left out 1 instance with the same clauses");
    let instances = instances(&desk, "cnf-out");
    assert_eq!(
        column(&instances, "name"),
        ["a-answer-compact", "a-second-compact", "b-answer-compact", "c-answer-compact"]
    );
    assert_eq!(column(&instances, "expected"), ["sat", "unsat", "sat", "unsat"]);
    assert_verdicts_hold(&desk);
}

#[test]
fn a_puzzle_that_is_not_solved_in_time_has_no_expected_verdict() {
    let desk = Desk::new();
    // The island is only just large enough to meet every 2x2 block.
    let row = |row| (0..18).map(|col| if (row, col) == (4, 6) { "144" } else { "." }).join(" ");
    desk.write("hard", format!("nurikabe\n{}\n", (0..18).map(row).join("\n")));
    let instance = &desk.records("suite hard --timeout 2 --compress none", 0)[0];
    assert_eq!(instance["expected"], "unknown");
    assert!(
        !desk.read(&format!("cnf-out/{}", text(&instance["task"]))).contains("expected_verdict")
    );
}

#[test]
fn a_new_bundle_replaces_the_old_one_and_nothing_else() {
    let desk = Desk::new();
    desk.output("suite --family kakuro-planted:size=5,count=3", 0, "3 instances");
    desk.write("cnf-out/notes.txt", "");
    desk.output("suite --family kakuro-planted:size=5", 0, "removed 2 instances");
    let files = desk.list("cnf-out");
    assert!(files.len() == 7 && files.contains(&"notes.txt".into()), "{files:?}");
    desk.output("suite --family kakuro-second:size=2x2", 3, "gave up");
    assert_eq!(desk.list("cnf-out"), files);

    desk.write("site/manifest.json", "{\"name\": \"a web page\"}");
    desk.output("suite --family kakuro-planted --out-dir site", 2, "is not \"pencilsat-suite\"");
    assert_eq!(desk.list("site"), ["manifest.json"]);
}

#[test]
fn tasks_name_their_formulas_in_any_compression() {
    let desk = Desk::new();
    for (format, ending, start) in
        [("xz", ".cnf.xz", 0xfd), ("none", ".cnf", b'c'), ("gz", ".cnf.gz", 0x1f)]
    {
        let order = format!("suite --family kakuro-planted:size=5 --compress {format}");
        let instance = &desk.records(&order, 0)[0];
        let [file, task] = ["file", "task"].map(|key| text(&instance[key]));
        assert!(file.ends_with(ending), "{file}");
        assert_eq!(fs::read(desk.path("cnf-out").join(file)).unwrap()[0], start);
        assert!(desk.read(&format!("cnf-out/{task}")).contains(&format!("\"{file}\"")));
        assert_eq!(desk.list("cnf-out").len(), 6);
    }
    desk.output("suite --family kakuro-planted:size=5 --compress none", 0, "");
    assert_verdicts_hold(&desk);
}

#[test]
fn bad_orders_are_refused_with_their_cause() {
    for (arguments, cause) in [
        ("", "required"),
        ("--family chess", "the families are kakuro-planted"),
        ("--family kakuro-rooms:floors=2", "the keys are rooms, doors, size"),
        ("--family kakuro-rooms:rooms=1", "from 2 to 100"),
        ("--family kakuro-rooms:rooms", "KEY=VALUE"),
        ("--family kakuro-rooms:rooms=2,rooms=3", "given twice"),
        ("--family kakuro-rooms:size=4x5", "2 to 4 columns"),
        ("--family kakuro-second:difficulty=tricky", "the grades are basic"),
        ("--family kakuro-second --encoding textbook", "kakuro has no encoding \"textbook\""),
        ("--preset quick --size 9", "--family"),
    ] {
        Desk::new().output(&format!("suite {arguments}"), 2, cause);
    }
}

#[test]
fn own_puzzles_take_the_options_that_their_errors_name() {
    let desk =
        Desk::with(&[("k", "kakuro\n\\ \\4 \\6\n3\\ . .\n7\\ . .\n"), ("h", "2 2\n1 2\n2 1\n")]);
    desk.output("suite k --across-first", 0, "instances in");
    desk.output("suite h --genre hitori --size 2x2", 0, " in cnf-out");
    desk.output("suite --preset quick --size 2x2", 2, "--size needs a --family");
}

#[test]
fn the_families_of_formulas_have_both_verdicts() {
    let desk = Desk::new();
    let orders = [
        "3-sat:variables=5,count=12",
        "pigeonhole:holes=3",
        "pigeonhole:holes=3,extra=0",
        "parity:count=3",
        "parity:odd=0,count=3",
    ];
    let instances = desk.records(
        &format!(
            "suite --compress none {}",
            orders.map(|order| format!("--family knossos-{order}")).join(" ")
        ),
        0,
    );
    assert_eq!(
        instances
            .iter()
            .map(|instance| (&instance["family"], &instance["expected"]))
            .unique()
            .count(),
        6
    );
    assert_verdicts_hold(&desk);
    desk.run("suite --family knossos-parity:size=5x5")
        .expect(2, "the keys are pairs, odd, count, encoding");
}
