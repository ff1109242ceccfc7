//! A checksum of a formula's clauses. Stored files hold it, so its definition must never change.

use std::fmt;

use crate::{Emitted, Sink};

/// A sum over the clauses of a sum over their literals, so neither order matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    pub fn add(&mut self, clause: &[i32]) {
        let mixed = clause.iter().map(|&literal| mix(i64::from(literal) as u64));
        self.0 = self.0.wrapping_add(mix(mixed.fold(0, u64::wrapping_add)));
    }

    /// For the formats other than DIMACS. White space does not count.
    pub fn add_line(&mut self, line: &str) {
        let bytes = line.bytes().filter(|byte| !byte.is_ascii_whitespace());
        self.0 = self.0.wrapping_add(bytes.fold(0, |hash, byte| mix(hash ^ u64::from(byte))));
    }
}

/// One step of SplitMix64.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl Sink for Digest {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        self.add(literals);
        Ok(())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(clauses: &[&[i32]]) -> String {
        let mut digest = Digest::default();
        clauses.iter().for_each(|clause| digest.add(clause));
        digest.to_string()
    }

    #[test]
    fn it_sees_all_but_the_order() {
        let digest = of(&[&[1, -2], &[2, 3]]);
        assert_eq!(digest, "71c340e5029a2f13");
        assert_eq!(digest, of(&[&[3, 2], &[-2, 1]]));
        assert_ne!(digest, of(&[&[1, 3], &[2, -2]]));
        assert_ne!(digest, of(&[&[1, 2], &[2, 3]]));
        assert_ne!(digest, of(&[&[1, -2], &[2, 3], &[]]));
    }
}
