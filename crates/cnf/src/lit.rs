use std::ops::Not;

/// A variable, its negation, or a constant.
///
/// Encoders use constants wherever they already know a value, and those are folded away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(i32);

impl Lit {
    /// Always true.
    pub const TRUE: Lit = Lit(i32::MAX);
    /// Always false.
    pub const FALSE: Lit = Lit(-i32::MAX);
    /// The highest variable that a formula can have.
    #[doc(hidden)]
    pub const MAX_VARIABLE: u32 = i32::MAX as u32 - 1;

    #[doc(hidden)]
    pub fn constant(value: bool) -> Lit {
        if value { Lit::TRUE } else { Lit::FALSE }
    }

    /// The literal that DIMACS writes as `number`, if there is one.
    #[doc(hidden)]
    pub fn from_dimacs(number: i32) -> Option<Lit> {
        (1..=Lit::MAX_VARIABLE).contains(&number.unsigned_abs()).then_some(Lit(number))
    }

    pub(crate) fn positive(variable: u32) -> Lit {
        Lit(variable as i32)
    }

    #[doc(hidden)]
    pub fn as_constant(self) -> Option<bool> {
        (self.0.abs() == i32::MAX).then_some(self.0 > 0)
    }

    /// The literal's number in DIMACS. A constant has none.
    #[doc(hidden)]
    pub fn dimacs(self) -> Option<i32> {
        self.as_constant().is_none().then_some(self.0)
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(-self.0)
    }
}
