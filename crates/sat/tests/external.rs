//! External solvers that are missing, odd, broken or dishonest, played by shell scripts.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use pencilsat_cnf::Deadline;
use pencilsat_sat::{ExternalSolver, Outcome};

/// Runs `script` on a formula whose only model is 1, ¬2. The formula's file is `$1`.
fn run(script: &str, deadline: &Deadline) -> Result<Outcome, String> {
    let command = format!("sh -c {} solver", shlex::try_quote(script).unwrap());
    let mut backend = std::sync::Arc::new(ExternalSolver::new(&command).unwrap()).backend();
    backend.add_clause(&[1, 2]);
    backend.add_clause(&[-2]);
    backend.solve(&[], deadline).map_err(|error| error.to_string())
}

#[test]
fn a_missing_or_unreadable_command_is_refused_at_once() {
    let error = |command| ExternalSolver::new(command).unwrap_err().to_string();
    assert!(error("no-such-solver -q").contains("\"no-such-solver\" was not found"));
    assert!(error("./no/such/solver").contains("was not found"));
    assert!(error("  ").contains("is empty"));
    assert!(error("sh 'open").contains("open quote"));
}

#[test]
fn a_solver_that_only_writes_a_result_file_is_given_one() {
    let script = r#"echo SATISFIABLE; [ -z "$2" ] || printf 'SAT\n1 0\n' > "$2"; exit 10"#;
    assert_eq!(run(script, &Deadline::never()), Ok(Outcome::Satisfiable(vec![1])));
}

#[test]
fn the_habits_of_glucose_and_clasp_give_models() {
    for script in [
        r#"echo s SATISFIABLE; [ -z "$2" ] || { echo SAT; echo 1 -2 0 > "$2"; }; exit 10"#,
        "echo v 1 -2 0; echo s SATISFIABLE; exit 30",
        "echo v 1 -2 0; echo s SATISFIABLE; exit 11",
    ] {
        assert_eq!(
            run(script, &Deadline::never()),
            Ok(Outcome::Satisfiable(vec![1, -2])),
            "{script}"
        );
    }
}

#[test]
fn a_solver_that_stops_at_its_own_limit_does_not_know() {
    for script in [
        "echo s UNKNOWN",
        "echo s INDETERMINATE; exit 15",
        "echo s UNKNOWN; exit 1",
        "echo s UNKNOWN; exit 33",
        "echo '*** INTERRUPTED ***'; exit 1",
        "echo s SATISFIABLE; echo v 1; exit 124",
        "ulimit -c 0; kill -XCPU $$",
    ] {
        assert_eq!(run(script, &Deadline::never()), Ok(Outcome::Unknown), "{script}");
    }
}

#[test]
fn failures_and_lies_are_errors() {
    for (script, message) in [
        ("echo 'bad header' >&2; exit 0", "there is no verdict"),
        (
            "echo 'out of memory' >&2; exit 1",
            "failed with exit status: 1; its last line was \"out of memory\"",
        ),
        ("echo s UNSATISFIABLE; kill -9 $$", "failed with signal: 9"),
        ("echo s SATISFIABLE; exit 10", "gives no model"),
        ("echo s SATISFIABLE; printf 'v 1'; exit 10", "cut short"),
        ("echo s SATISFIABLE; echo v 1 2 0; exit 10", "wrong model: it breaks clause 2"),
        ("echo s SATISFIABLE; echo v 1 -2 0; exit 20", "contradicts its own verdict"),
        ("echo s UNSATISFIABLE; exit 30", "contradicts its own verdict"),
        ("echo s UNKNOWN; exit 65", "failed with exit status: 65"),
        (r#"[ -z "$2" ] || exit 65; echo s SATISFIABLE; exit 30"#, "gives no model"),
        ("echo s UNSATISFIABLE; exit 20", "calls a satisfiable formula unsatisfiable"),
    ] {
        let error = run(script, &Deadline::never()).unwrap_err();
        assert!(
            error.starts_with("the solver \"sh\"") && error.contains(message),
            "{script}: {error}"
        );
    }
}

#[test]
fn the_deadline_ends_the_solver_and_its_children_and_removes_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("note");
    let script = format!("sleep 600 & echo $! \"$1\" > '{}'; wait", note.display());
    assert_eq!(
        run(&script, &Deadline::never().within(Duration::from_secs(1))),
        Ok(Outcome::Unknown)
    );

    let note = fs::read_to_string(note).unwrap();
    let (child, formula) = note.trim().split_once(' ').unwrap();
    assert!(!Path::new(formula).parent().unwrap().exists());
    let is_running = || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", child]).output().unwrap().stdout;
        !matches!(state.trim_ascii().first(), None | Some(b'Z'))
    };
    assert!((0..500).any(|_| {
        thread::sleep(Duration::from_millis(10));
        !is_running()
    }));
}
