//! Safe calls of Kissat's C interface. No other crate of the project may have `unsafe`.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! Invariant: a [`Solver`] owns its pointer from `kissat_init` until it is dropped. Kissat aborts the process on a
//! literal out of range and on any call but `kissat_value` after its one search, so the types here allow neither.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pindakaas_kissat as ffi;

/// `EXTERNAL_MAX_VAR` in Kissat's source.
const MAX_VARIABLE: u32 = (1 << 30) - 1;
const POLL: Duration = Duration::from_millis(2);

pub struct Solver {
    pointer: *mut c_void,
    variables: u32,
}

impl Default for Solver {
    fn default() -> Solver {
        // SAFETY: it has no precondition.
        Solver { pointer: unsafe { ffi::kissat_init() }, variables: 0 }
    }
}

impl Solver {
    pub fn add_clause(&mut self, literals: &[i32]) -> Result<(), &'static str> {
        let variables = literals.iter().map(|literal| literal.unsigned_abs());
        if !variables.clone().all(|variable| (1..=MAX_VARIABLE).contains(&variable)) {
            return Err("the formula has more variables than Kissat takes");
        }
        self.variables = variables.fold(self.variables, u32::max);
        for &literal in literals.iter().chain(&[0]) {
            // SAFETY: the invariant, and the check above.
            unsafe { ffi::kissat_add(self.pointer, literal) };
        }
        Ok(())
    }

    /// A model, or that there is none, unless `must_stop` comes first. Kissat never calls back, so a thread asks that.
    pub fn solve(self, must_stop: impl Fn() -> bool + Send) -> Option<Option<Vec<i32>>> {
        let (shared, (searching, ended)) = (AtomicPtr::new(self.pointer), mpsc::channel::<()>());
        let status = std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    if must_stop() {
                        // SAFETY: it only sets a volatile flag, as Kissat's own signal handler does, and the scope ends before the solver.
                        unsafe { ffi::kissat_terminate(shared.load(Ordering::Relaxed)) };
                    }
                }
            });
            let _searching = searching;
            // SAFETY: the invariant; `self` is consumed, so this is the only search.
            unsafe { ffi::kissat_solve(self.pointer) }
        });
        // SAFETY: the invariant, and the variable is in range. One that no clause has gets 0.
        let value = |variable| unsafe { ffi::kissat_value(self.pointer, variable) };
        match status {
            10 => {
                Some(Some((1..=self.variables as i32).map(value).filter(|&own| own != 0).collect()))
            }
            20 => Some(None),
            _ => None,
        }
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        // SAFETY: the invariant.
        unsafe { ffi::kissat_release(self.pointer) };
    }
}
