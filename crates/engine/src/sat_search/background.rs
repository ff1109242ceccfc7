//! A SAT search on a thread of its own, for when there is a core to spare.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::{Candidates, Puzzle, Value};

use super::{Found, SatSearch};
use crate::{ErrorKind, Result, Settings};

/// How many answers the thread may find before they are asked for.
const LEAD: usize = 64;

pub struct Background {
    /// Both are there until it is dropped.
    found: Option<Receiver<Result<Found<Vec<Value>>>>>,
    thread: Option<JoinHandle<()>>,
    cancelled: Arc<AtomicBool>,
}

impl Background {
    pub fn start(
        puzzle: &Puzzle,
        known: Candidates,
        settings: &Settings,
        deadline: &Deadline,
    ) -> Result<Background> {
        let ((sender, found), cancelled) =
            (mpsc::sync_channel(LEAD), Arc::new(AtomicBool::new(false)));
        let (puzzle, settings, deadline) =
            (puzzle.clone(), settings.clone(), deadline.clone().or_when(Arc::clone(&cancelled)));
        let search = move || {
            let mut search = SatSearch::new(&puzzle, Some(known), &settings, &deadline);
            loop {
                let found = search
                    .as_mut()
                    .map_err(|error| error.clone())
                    .and_then(|search| search.next_answer(None));
                let is_last = !matches!(found, Ok(Found::One(_)));

                if sender.send(found).is_err() || is_last {
                    return;
                }
            }
        };
        let thread = thread::Builder::new().stack_size(8 << 20).spawn(search)?;
        Ok(Background { found: Some(found), thread: Some(thread), cancelled })
    }

    /// What it has found by now, without waiting.
    pub fn poll(&mut self) -> Result<Found<Vec<Value>>> {
        match self.found.as_ref().map(Receiver::try_recv) {
            Some(Ok(found)) => found,
            Some(Err(TryRecvError::Empty)) => Ok(Found::Paused),
            _ => Err(ErrorKind::Solver.because("the solver's thread crashed")),
        }
    }
}

impl Drop for Background {
    /// Waits for the thread, so that its solver's process and files are gone too.
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.found = None;
        // A panic has been printed and reported by now.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
