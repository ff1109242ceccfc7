//! `explain --hint`: one step from a partly filled answer.

use pencilsat_core::Hint;

use super::step_lines;
use crate::batch::Job;
use crate::report::{Exit, Look, Report};

pub fn report(look: Look, job: &Job<()>, hint: &Hint, with_board: bool) -> Report {
    let kind = hint.kind();
    let exit = if matches!(kind, "unsat" | "mistake") { Exit::Negative } else { Exit::Done };
    if look.json {
        return Report::about(job.id, kind, exit, hint);
    }
    let mut text = if job.in_batch { look.headline(job.id, exit, kind, "") } else { String::new() };
    if with_board {
        text.extend(hint.scene().map(|scene| look.draw(&scene)));
    }
    text += &hint.step().map_or_else(|| format!("{hint}\n"), |step| step_lines("", step, 0));
    if !hint.preparation().is_empty() {
        text += "It rests on these pencil marks:\n";
        text.extend(hint.preparation().iter().map(|step| step_lines("  ", step, 0)));
    }
    text.extend(hint.outlook().map(|sentence| sentence + "\n"));
    Report::text(kind, exit, text)
}
