use std::fs;
use std::process::Command;

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// The exit status, and all that is printed.
fn run(arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pencilsat"));
    let output = command.args(shlex::split(arguments).unwrap()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn a_subset_is_found_exactly_if_brute_force_finds_one() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (len, most, _) in itertools::iproduct!(1..=7, [9, 200, 1 << 63], 0..4) {
        let numbers: Vec<u64> = (0..len).map(|_| random.random_range(0..=most)).collect();
        let subsets = numbers.iter().map(|&number| u128::from(number)).powerset();
        let sums: Vec<u128> = subsets.map(|subset| subset.iter().sum()).collect();
        let target = sums.choose(&mut random).unwrap() + random.random_range(0..2);
        let problem = format!("--target {target} {}", numbers.iter().join(" "));
        let (code, text) = run(&format!("reduce subset-sum --solve --json {problem}"));
        assert_eq!(code, i32::from(!sums.contains(&target)), "{problem}: {text}");
        if let Value::Array(positions) = &serde_json::from_str::<Value>(&text).unwrap()["positions"]
        {
            assert!(positions.iter().all_unique());
            let chosen = positions.iter().map(|at| numbers[at.as_u64().unwrap() as usize - 1]);
            assert_eq!(chosen.map(u128::from).sum::<u128>(), target, "{problem}");
        } else {
            assert_eq!(code, 1);
        }
    }
}

#[test]
fn the_puzzle_is_printed_and_an_answer_is_read_back() {
    let reduce = "reduce subset-sum --target 12 5 6 7";
    let rows = "0 5 0 0\n0 0 0\n6 0\n0\n7 0\n0 0 0\n0 0 0 0\n";
    assert_eq!(run(reduce), (0, format!("hourglass 12\n{rows}")));

    let folder = tempfile::tempdir().unwrap();
    let with_answer = |answer: &str| {
        let path = folder.path().join("answer");
        fs::write(&path, answer).unwrap();
        run(&format!("{reduce} --answer '{}'", path.display()))
    };
    assert_eq!(with_answer("2 2 2 1 1 1 1"), (0, "subset-sum: solved, 5 + 7 = 12\n".into()));
    let (code, text) = with_answer("2 2 1 1 1 1 1");
    assert!(code == 2 && text.contains("wrong-sum"), "{text}");
}
