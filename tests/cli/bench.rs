//! `bench`. Shell commands stand in for solvers that lie, crash or hang.

use std::time::Duration;

use crate::*;

const RESULTS: &str = "cnf-out/results/all.jsonl";

/// A desk with a bundle of two satisfiable instances and then two unsatisfiable ones.
fn with_bundle() -> Desk {
    let desk = Desk::new();
    desk.output(
        "suite --family kakuro-answer --family kakuro-second --size 5 --count 2",
        0,
        "4 instances",
    );
    desk
}

/// The option for a solver that runs `script`.
fn solver(desk: &Desk, name: &str, script: &str) -> String {
    desk.write(name, script);
    format!("--solver 'sh {name}'")
}

fn counts(standing: &Value) -> [u64; 6] {
    ["sat", "unsat", "unknown", "wrong", "errors", "missing"]
        .map(|key| standing[key].as_u64().unwrap())
}

#[test]
fn the_embedded_solvers_get_a_table_and_a_plot() {
    let desk = with_bundle();
    let table = desk.output("bench", 0, "cnf-out/cactus.svg");
    let plot = desk.read("cnf-out/cactus.svg");
    for name in ["embedded varisat", "embedded splr"] {
        let row = table.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        assert_eq!(row.split_whitespace().take(3).collect_vec(), ["4", "2", "2"]);
        assert!(plot.contains(name));
    }
    desk.output(
        "bench --report --format csv",
        0,
        "solver,solved,sat,unsat,unknown,wrong,errors,missing,PAR-2,conflicts,verified,unverified,peak MB,rank\n",
    );
}

#[test]
fn wrong_verdicts_wrong_models_and_crashes_are_told_apart() {
    let desk = with_bundle();
    for (name, script, code, expected, said) in [
        ("denier", "echo s UNSATISFIABLE", 1, [0, 2, 0, 2, 0, 0], "the manifest expects sat"),
        (
            "bluffer",
            "echo s SATISFIABLE; echo v 0",
            1,
            [0, 0, 0, 4, 0, 0],
            "its model breaks clause",
        ),
        ("crasher", "exit 7", 2, [0, 0, 0, 0, 4, 0], "failed with exit status: 7"),
        ("quitter", "echo s UNKNOWN", 0, [0, 0, 4, 0, 0, 0], "unknown"),
        ("limited", "echo s INDETERMINATE; exit 15", 0, [0, 0, 4, 0, 0, 0], "unknown"),
    ] {
        let arguments = format!("bench {}", solver(&desk, name, script));
        desk.output(&arguments, code, said);
        assert_eq!(counts(&desk.records(&arguments, code)[0]), expected, "{name}");
    }
    let ranking = desk.records("bench --report", 2);
    assert_eq!(
        ranking.iter().map(|standing| standing["wrong"] != 0).collect_vec(),
        [false, false, false, true, true]
    );
}

#[test]
fn a_damaged_bundle_is_not_blamed_on_the_solver() {
    let desk = with_bundle();
    let manifest = desk.read("cnf-out/manifest.json");
    desk.write("cnf-out/manifest.json", manifest.replacen("\"sat\"", "\"unsat\"", 1));
    desk.output("bench --backend varisat", 1, "the manifest is wrong");

    let formulas =
        desk.list("cnf-out").into_iter().filter(|name| name.ends_with(".xz")).collect_vec();
    desk.write(&format!("cnf-out/{}", formulas[0]), "p cnf 1 1\n1 0\n");
    desk.write("cnf-out/manifest.json", &manifest);
    desk.output("bench --backend splr", 2, "its hash is");
    assert_eq!(counts(&desk.records("bench --backend splr", 2)[0])[3..], [0, 0, 1]);

    desk.write("cnf-out/manifest.json", manifest.replacen("\"file\": \"", "\"file\": \"../", 1));
    desk.output("bench", 2, "is not a file beside it");
    desk.output("bench elsewhere", 2, "holds no bundle");
}

#[test]
fn a_time_out_costs_twice_the_limit_and_is_run_again_under_a_higher_one() {
    let desk = with_bundle();
    let sleeper = solver(&desk, "sleeper", "sleep 60");
    let standing = &desk.records(&format!("bench {sleeper} --timeout 0.05"), 0)[0];
    assert!(counts(standing) == [0, 0, 4, 0, 0, 0] && standing["par2"] == 0.1, "{standing}");
    desk.output(&format!("bench {sleeper} --timeout 0.04"), 0, "4 runs done, 0 to go");
    assert_eq!(counts(&desk.records("bench --report --timeout 1", 0)[0]), [0, 0, 0, 0, 0, 4]);
    desk.output(&format!("bench {sleeper} --timeout 0.06 --jobs 4"), 0, "[4/4]");
}

#[test]
fn it_resumes_after_being_killed() {
    let desk = with_bundle();
    // It answers twice, and then waits for as long as the file `hang` is there.
    let script = "echo >> runs; while [ $(wc -l < runs) -gt 2 ] && [ -e hang ]; do sleep 0.02; done; echo s UNKNOWN";
    let arguments = format!("bench {}", solver(&desk, "slow", script));
    desk.write("hang", "");
    desk.write("runs", "");
    let mut child = desk.command(&arguments).stderr(Stdio::null()).spawn().unwrap();
    while desk.read("runs").len() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    desk.output(&arguments, 2, "another `bench` is writing to it");
    child.kill().unwrap();
    child.wait().unwrap();
    fs::remove_file(desk.path("hang")).unwrap();

    let kept = desk.read(RESULTS);
    desk.write(RESULTS, format!("{kept}{}", &kept[..60]));
    desk.output(&arguments, 0, "2 runs done, 2 to go");
    assert!(desk.read(RESULTS).starts_with(&kept));
    assert_eq!((json_lines(&desk.read(RESULTS)).len(), desk.read("runs").len()), (4, 5));
}

#[test]
fn shards_cover_the_bundle_once_and_merge() {
    let desk = with_bundle();
    desk.output("bench --report", 2, "holds no results");
    for (shard, missing) in [(2, 3), (1, 1), (3, 0)] {
        desk.output(&format!("bench --backend varisat --shard {shard}/3"), 0, "");
        assert_eq!(desk.records("bench --report", 0)[0]["missing"], missing);
    }
    let files = desk
        .list("cnf-out/results")
        .into_iter()
        .map(|name| desk.read(&format!("cnf-out/results/{name}")))
        .collect_vec();
    assert_eq!(json_lines(&files.concat()).len(), 4);
    desk.write("joined/twice.jsonl", files.concat().repeat(2));
    assert_eq!(
        desk.records("bench --report --results joined", 0),
        desk.records("bench --report", 0)
    );
    for shard in ["0/3", "4/3", "3"] {
        desk.output(&format!("bench --shard {shard}"), 2, "K from 1 to N");
    }
}

#[test]
fn stored_files_of_version_1_still_open() {
    let desk = Desk::new();
    for entry in fs::read_dir(fixture("suite-1"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
    {
        desk.write(
            &format!("cnf-out/{}", entry.file_name().unwrap().display()),
            fs::read(&entry).unwrap(),
        );
    }
    let stored = fs::read_to_string(fixture("suite-1/results/all.jsonl")).unwrap();
    desk.write(RESULTS, &stored);
    let standings = desk.records("bench --report", 2);
    let summary = standings
        .iter()
        .map(|standing| (text(&standing["solver"]), counts(standing)))
        .collect_vec();
    assert_eq!(
        summary,
        [
            ("embedded varisat", [1, 1, 0, 0, 0, 0]),
            ("false", [0, 0, 0, 0, 2, 0]),
            ("sh -c 'sleep 9'", [0, 0, 2, 0, 0, 0]),
            ("sh -c 'echo s UNSATISFIABLE'", [0, 1, 0, 1, 0, 0])
        ]
    );
    assert_eq!(counts(&desk.records("bench --backend splr", 0)[0]), [1, 1, 0, 0, 0, 0]);

    desk.write(RESULTS, stored.replace("\"version\":1", "\"version\":2"));
    desk.output("bench --report", 2, "record 1: version 2 is not one that this release reads");
    desk.write(RESULTS, format!("{}\n{stored}", &stored[..40]));
    desk.output("bench", 2, "record 1");
    desk.write(
        "cnf-out/manifest.json",
        desk.read("cnf-out/manifest.json").replace("\"version\": 1", "\"version\": 2"),
    );
    desk.output("bench", 2, "version 2 is not one that this release reads");
}

#[test]
#[ignore = "needs GNU parallel, cadical and minisat"]
fn gnu_parallel_runs_the_shards() {
    let desk = Desk::new();
    let instances = desk.records("suite --preset quick --scramble", 0).len();
    let bench = [BINARY, "bench", "--solver", "cadical", "--solver", "minisat", "--shard", "{}/3"];
    let mut parallel = Command::new("parallel");
    parallel.args(["--quote", "--halt", "now,fail=1"]).args(bench).args([":::", "1", "2", "3"]);
    let output = parallel.current_dir(desk.path(".")).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    assert_eq!(
        desk.list("cnf-out/results"),
        ["shard-1-of-3.jsonl", "shard-2-of-3.jsonl", "shard-3-of-3.jsonl"]
    );
    let standings = desk.records("bench --report", 0);
    assert!(
        standings.len() == 2 && standings.iter().all(|standing| standing["solved"] == instances),
        "{standings:?}"
    );
    assert!(desk.read("cnf-out/cactus.svg").contains("minisat"));
}

#[test]
fn instances_are_grouped_and_conflicts_kept() {
    let desk = Desk::with(&[("k", KAKURO), ("s", "echo 'conflicts : 21 (0 /sec)'; echo UNSAT")]);
    desk.run("suite k --encoding compact+amo=ladder,direct").expect(0, "4 instances");
    let rows = desk.run("bench --json --solver 'sh s' --group-by family,encoding").records();
    assert_eq!(
        rows.iter()
            .map(|row| json!([row["family"], row["encoding"], row["instances"], row["conflicts"]]))
            .collect_vec(),
        [
            json!(["own-answer", "compact+amo=ladder", 1, null]),
            json!(["own-answer", "direct", 1, null]),
            json!(["own-second", "compact+amo=ladder", 1, 21]),
            json!(["own-second", "direct", 1, 21]),
        ]
    );
    let first = json_lines(&desk.read("cnf-out/results/all.jsonl")).remove(0);
    assert_eq!(json!([first["encoding"], first["conflicts"]]), json!(["compact+amo=ladder", 21]));
    desk.run("bench --report --by encoding --format latex").expect(1, "\ndirect & sh s & 1 & ");
}

#[test]
fn a_formula_that_two_encodings_share_counts_for_both_and_is_run_once() {
    let desk = Desk::with(&[("n", NO_ANSWER)]);
    desk.run("suite n --encoding compact,compact+amo=ladder").expect(0, "2 instances in");
    let rows = desk.records("bench --backend varisat --group-by encoding", 0);
    assert_eq!(rows.iter().map(|row| &row["unsat"]).collect_vec(), [1, 1]);
    let runs = json_lines(&desk.read("cnf-out/results/all.jsonl"));
    assert_eq!(runs.iter().filter(|run| run["instance"] != "control").count(), 1);
}
