//! One suite for every backend. Each test is a way in which some solver misbehaves when used naively.
//!
//! The external solver is this test program itself. With `PENCILSAT_TEST_SOLVERS` set to commands
//! separated by `;`, those programs are tested too.

use std::io::BufReader;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs, process, thread};

use pencilsat_cnf::{Assignment, Deadline, dimacs};
use pencilsat_sat::{Backend, EMBEDDED, ExternalSolver, Factory, Outcome};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Not a test of its own: it acts as a DIMACS solver when the suite runs it as a program.
#[test]
#[ignore = "run by the other tests"]
fn act_as_a_solver() {
    let Ok(path) = env::var("FORMULA") else { return };
    let mut backend = (EMBEDDED[0].new)();
    let reader = dimacs::Reader::new(BufReader::new(fs::File::open(path).unwrap())).unwrap();
    reader.for_each_clause(|clause, _| backend.add_clause(clause)).unwrap();
    let Some(model) = solve(&mut *backend, &[]) else {
        println!("\ns UNSATISFIABLE");
        process::exit(20);
    };
    println!("\ns SATISFIABLE\nv {} 0", model.iter().map(|l| format!("{l} ")).collect::<String>());
    process::exit(10);
}

fn for_each_backend(test: impl Fn(&Factory)) {
    let mut commands: Vec<String> = env::var("PENCILSAT_TEST_SOLVERS")
        .iter()
        .flat_map(|list| list.split(';'))
        .map(Into::into)
        .collect();
    if cfg!(unix) {
        let me = env::current_exe().unwrap();
        commands.push(format!(
            "env FORMULA={{cnf}} '{}' --ignored --nocapture act_as_a_solver",
            me.display()
        ));
    }
    let embedded =
        EMBEDDED.iter().map(|backend| (backend.name.to_owned(), Arc::new(backend.new) as Factory));
    let external = commands.into_iter().map(|command| {
        let solver = Arc::new(ExternalSolver::new(&command).unwrap());
        (command, Arc::new(move || solver.backend()) as Factory)
    });
    for (name, factory) in embedded.chain(external) {
        println!("backend: {name}");
        test(&factory);
    }
}

fn loaded(new: &Factory, clauses: &[&[i32]]) -> Box<dyn Backend> {
    let mut backend = new();
    clauses.iter().for_each(|clause| backend.add_clause(clause));
    backend
}

fn solve(backend: &mut dyn Backend, assumptions: &[i32]) -> Option<Vec<i32>> {
    match backend.solve(assumptions, &Deadline::never()).unwrap() {
        Outcome::Satisfiable(model) => Some(model),
        Outcome::Unsatisfiable => None,
        other => panic!("{other:?} without a deadline"),
    }
}

/// `holes + 1` pigeons do not fit. Every clause also holds `extra`.
fn pigeonhole(backend: &mut dyn Backend, holes: i32, extra: &[i32]) {
    let sits = |pigeon, hole| 2 + pigeon * holes + hole;
    for pigeon in 0..=holes {
        let somewhere: Vec<i32> = (0..holes).map(|hole| sits(pigeon, hole)).collect();
        backend.add_clause(&[&somewhere, extra].concat());
        for (other, hole) in (0..pigeon).flat_map(|other| (0..holes).map(move |hole| (other, hole)))
        {
            backend.add_clause(&[&[-sits(pigeon, hole), -sits(other, hole)], extra].concat());
        }
    }
}

#[test]
fn the_empty_formula_is_satisfiable_and_the_empty_clause_is_not() {
    for_each_backend(|new| {
        assert!(solve(&mut *new(), &[]).is_some());
        assert_eq!(solve(&mut *loaded(new, &[&[1, 2], &[]]), &[]), None);
    });
}

#[test]
fn contradictory_units_are_a_verdict_that_lasts() {
    for_each_backend(|new| {
        let mut backend = loaded(new, &[&[1], &[-1], &[2, 3]]);
        assert_eq!(solve(&mut *backend, &[]), None);
        backend.add_clause(&[2]);
        assert_eq!(solve(&mut *backend, &[]), None);

        let mut backend = loaded(new, &[&[1]]);
        assert_eq!(solve(&mut *backend, &[]), Some(vec![1]));
        backend.add_clause(&[-1]);
        assert_eq!(solve(&mut *backend, &[]), None);
    });
}

#[test]
fn variables_may_be_skipped_and_may_come_late() {
    for_each_backend(|new| {
        let mut backend = loaded(new, &[&[7], &[-3], &[7, 40]]);
        let model = solve(&mut *backend, &[]).unwrap();
        assert!(model.contains(&7) && !model.contains(&3));
        backend.add_clause(&[-7, 90]);
        assert!(solve(&mut *backend, &[]).unwrap().contains(&90));
    });
}

#[test]
fn reserving_is_harmless_at_any_time() {
    for_each_backend(|new| {
        let mut backend = new();
        backend.reserve(3);
        backend.add_clause(&[5]);
        backend.expect_models();
        backend.reserve(20_000);
        assert!(solve(&mut *backend, &[]).unwrap().contains(&5));
    });
}

#[test]
fn assumptions_last_for_one_call() {
    for_each_backend(|new| {
        let mut backend = loaded(new, &[&[1, 2], &[-1, 3]]);
        assert_eq!(solve(&mut *backend, &[-2, -3]), None);
        assert!(solve(&mut *backend, &[]).is_some());
        let model = solve(&mut *backend, &[-2, 5]).unwrap();
        assert!([1, 3, 5].iter().all(|literal| model.contains(literal)));
        backend.add_clause(&[2]);
        assert!(solve(&mut *backend, &[]).unwrap().contains(&2));
    });
}

#[test]
fn solving_again_and_again_finds_each_model_once() {
    const VARIABLES: i32 = 6;
    for_each_backend(|new| {
        let mut random = ChaCha8Rng::seed_from_u64(4);
        for _ in 0..if new().is_incremental() { 300 } else { 6 } {
            let clause = |random: &mut ChaCha8Rng| {
                let length = random.random_range(1..=6).min(3);
                let variables = (1..=VARIABLES).choose_multiple(random, length);
                variables
                    .into_iter()
                    .map(|v| if random.random() { v } else { -v })
                    .collect::<Vec<_>>()
            };
            let clauses: Vec<_> =
                (0..random.random_range(5..18)).map(|_| clause(&mut random)).collect();
            let holds =
                |bits: u32, literal: i32| (bits >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
            let expected: Vec<u32> = (0..1 << VARIABLES)
                .filter(|&bits| clauses.iter().all(|c| c.iter().any(|&l| holds(bits, l))))
                .collect();

            let (mut backend, mut found) = (new(), Vec::new());
            clauses.iter().for_each(|clause| backend.add_clause(clause));
            while let Some(literals) =
                solve(&mut *backend, &[]).filter(|_| found.len() <= expected.len())
            {
                let model = Assignment::from_literals(VARIABLES as u32, &literals);
                found.push(
                    (1..=VARIABLES)
                        .map(|v| u32::from(model.holds_dimacs(v)) << (v - 1))
                        .sum::<u32>(),
                );
                backend.add_clause(
                    &(1..=VARIABLES)
                        .map(|v| if model.holds_dimacs(v) { -v } else { v })
                        .collect::<Vec<_>>(),
                );
            }
            found.sort_unstable();
            assert_eq!(found, expected, "{clauses:?}");
        }
    });
}

/// No solver refutes this formula in hours, so a backend that ignores its deadline hangs here.
#[test]
fn every_solve_obeys_its_deadline_and_the_solver_survives() {
    for_each_backend(|new| {
        let mut backend = new();
        pigeonhole(&mut *backend, 16, &[1]);
        assert!(solve(&mut *backend, &[1]).is_some());
        for _ in 0..2 {
            let soon = Deadline::never().within(Duration::from_millis(50));
            assert_eq!(backend.solve(&[-1], &soon).unwrap(), Outcome::Unknown);
        }
        assert!(solve(&mut *backend, &[1]).unwrap().contains(&1));

        backend.add_clause(&[-1]);
        for _ in 0..2 {
            let soon = Deadline::never().within(Duration::from_millis(50));
            assert_eq!(backend.solve(&[], &soon).unwrap(), Outcome::Unknown);
        }
        backend.add_clause(&[1]);
        assert_eq!(solve(&mut *backend, &[]), None);
    });
}

#[test]
fn another_thread_can_cancel() {
    for_each_backend(|new| {
        let (mut backend, flag) = (new(), Arc::new(AtomicBool::new(false)));
        pigeonhole(&mut *backend, 16, &[]);
        let deadline = Deadline::never().or_when(Arc::clone(&flag));
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(30));
            flag.store(true, Ordering::Relaxed);
        });
        assert_eq!(backend.solve(&[], &deadline).unwrap(), Outcome::Unknown);
    });
}

#[test]
fn each_thread_makes_its_own_solver() {
    for_each_backend(|new| {
        thread::scope(|scope| {
            for variable in 1..=4 {
                scope.spawn(move || {
                    assert!(
                        solve(&mut *loaded(new, &[&[variable]]), &[]).unwrap().contains(&variable)
                    )
                });
            }
        });
    });
}

#[test]
fn embedded_solvers_write_whole_proofs_or_say_why_not() {
    let folder = tempfile::tempdir().unwrap();
    for embedded in EMBEDDED {
        let (mut backend, path) = ((embedded.new)(), folder.path().join(embedded.name));
        if let Err(error) = backend.write_proof(&path) {
            assert_eq!(
                (embedded.name, &*error.to_string()),
                ("kissat", "this backend cannot write proofs")
            );
            continue;
        }
        pigeonhole(&mut *backend, 5, &[]);
        assert_eq!(solve(&mut *backend, &[]), None);
        let proof = fs::read_to_string(&path).unwrap();
        assert!(
            proof.lines().count() > 10 && proof.lines().any(|line| line == "0"),
            "{}",
            embedded.name
        );

        assert!((embedded.new)().write_proof(&folder.path().join("no/folder")).is_err());
        if cfg!(target_os = "linux") {
            let mut backend = (embedded.new)();
            backend.write_proof("/dev/full".as_ref()).unwrap();
            pigeonhole(&mut *backend, 5, &[]);
            assert!(backend.solve(&[], &Deadline::never()).is_err(), "{}", embedded.name);
        }
    }
}

#[test]
fn options_in_the_environment_do_not_break_cadical() {
    let options = [
        ("FACTOR", "1"),
        ("FACTORCHECK", "2"),
        ("CHECKFROZEN", "1"),
        ("LUCKY", "1"),
        ("PHASE", "0"),
    ];
    let output = process::Command::new(env::current_exe().unwrap())
        .args(["variables_may_be_skipped", "solving_again"])
        .envs(options.map(|(name, value)| (format!("CADICAL_{name}"), value)))
        .env_remove("PENCILSAT_TEST_SOLVERS")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("2 passed; 0 failed"), "{output:?}");
}
