//! The rules of deduction, and the solver and the presolve that use them.
