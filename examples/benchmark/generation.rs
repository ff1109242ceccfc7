//! The CPU time that `pencilsat generate` takes for one puzzle.

use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::Result;
use crate::measure::cpu;

pub const USUAL: [&str; 9] = [
    "kakuro:15x15",
    "nurikabe:10x10",
    "nurikabe:14x24",
    "choco-banana:10x10",
    "knossos:10x10",
    "killer-sudoku:9x9",
    "heyawake:10x10",
    "heyawake:10x18",
    "heyawake:14x24",
];

const GAVE_UP: i32 = 3;

pub fn time(binary: &str, requests: &[String], seeds: u16) -> Result<()> {
    println!("{:32}{:>7}{:>10}{:>11}{:>9}", "", "seeds", "median s", "slowest s", "gave up");
    for request in requests {
        let (mut times, mut gave_up) = (Vec::new(), 0);
        for seed in 1..=seeds {
            let mut command = Command::new(binary);
            command.args(["generate", "--json", "--seed", &seed.to_string()]).stdout(Stdio::null());
            for (option, value) in
                ["", "--size=", "--difficulty="].iter().zip(request.splitn(3, ':'))
            {
                command.arg(format!("{option}{value}"));
            }
            let used = command
                .spawn()
                .map_err(|error| format!("cannot run {binary}: {error}"))?
                .wait4()?;
            match used.status.code() {
                Some(0) => {}
                Some(GAVE_UP) => gave_up += 1,
                _ => return Err(format!("{request}: generate failed with {}", used.status).into()),
            }
            times.push(cpu(&used));
        }
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("{request:32}{seeds:>7}{median:>10.3}{slowest:>11.3}{gave_up:>9}");
    }
    Ok(())
}
