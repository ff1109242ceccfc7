//! Tells apart the proofs that external solvers write.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// How much of a proof is looked at.
const SAMPLE_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofFormat {
    /// As text or in binary.
    Drat,
    Lrat,
    BinaryLrat,
    VeriPb,
    /// CryptoMiniSat's.
    Frat,
    /// PicoSAT's, with the header `%RUPD32`.
    Rup,
    Other,
}

impl ProofFormat {
    pub const EXTENSIONS: [&str; 6] = ["drat", "lrat", "pbp", "frat", "rup", "proof"];

    pub fn title(self) -> &'static str {
        match self {
            ProofFormat::Drat => "DRAT",
            ProofFormat::Lrat | ProofFormat::BinaryLrat => "LRAT",
            ProofFormat::VeriPb => "VeriPB",
            ProofFormat::Frat => "FRAT",
            ProofFormat::Rup => "RUP with a %RUPD32 header",
            ProofFormat::Other => "a format of its own",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            ProofFormat::Drat => "drat",
            ProofFormat::Lrat | ProofFormat::BinaryLrat => "lrat",
            ProofFormat::VeriPb => "pbp",
            ProofFormat::Frat => "frat",
            ProofFormat::Rup => "rup",
            ProofFormat::Other => "proof",
        }
    }

    pub fn of_file(path: &Path) -> io::Result<ProofFormat> {
        let mut sample = Vec::new();
        File::open(path)?.take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        Ok(ProofFormat::of(&sample))
    }

    fn of(sample: &[u8]) -> ProofFormat {
        let is_binary = sample.contains(&0);
        match sample {
            [b'%', b'R', b'U', b'P', ..] => ProofFormat::Rup,
            // FRAT starts with the original clauses, each under its number.
            [b'o', b' ', b'0'..=b'9', ..] => ProofFormat::Frat,
            [b'o', ..] if is_binary => ProofFormat::Frat,
            _ if is_binary && is_binary_drat(sample) => ProofFormat::Drat,
            _ if !is_binary && is_text_drat(sample) => ProofFormat::Drat,
            _ if sample.starts_with(b"pseudo-Boolean proof") => ProofFormat::VeriPb,
            [b'a' | b'd', ..] if is_binary => ProofFormat::BinaryLrat,
            // Each step starts with its number.
            [b'1'..=b'9', ..] if sample.iter().all(|byte| b"0123456789-d \r\n".contains(byte)) => {
                ProofFormat::Lrat
            }
            _ => ProofFormat::Other,
        }
    }
}

fn is_binary_drat(sample: &[u8]) -> bool {
    sample.split_inclusive(|&byte| byte == 0).all(|step| matches!(step[0], b'a' | b'd'))
}

/// The last line may be cut short, so a step need not reach its 0. Nothing may follow that.
fn is_text_drat(sample: &[u8]) -> bool {
    String::from_utf8_lossy(sample).lines().filter(|line| !line.starts_with('c')).all(|line| {
        let mut words = line.strip_prefix('d').unwrap_or(line).split_ascii_whitespace();
        let is_literal = |word: &str| word == "-" || word.parse::<i32>().is_ok();
        words.by_ref().take_while(|&word| word != "0").all(is_literal) && words.next().is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_is_told_from_the_others() {
        for (sample, format) in [
            ("0\n", ProofFormat::Drat),
            ("c note\n1 -2 0\r\nd 1 -2 3 0\n2 -", ProofFormat::Drat),
            ("a\x05\0d\x02\x05\0a\0", ProofFormat::Drat),
            ("o 1 1 2 0\na 5 1 0 l 3 1 0\n", ProofFormat::Frat),
            ("o\x02\x02\x04\0", ProofFormat::Frat),
            ("%RUPD32 2 4   \n-1 0\n0\n", ProofFormat::Rup),
            ("5 1 0 3 1 0\n", ProofFormat::Lrat),
            ("a\x0a\x02\0\x06\x02\0", ProofFormat::BinaryLrat),
            ("pseudo-Boolean proof version 2.0\n", ProofFormat::VeriPb),
            ("(proof)", ProofFormat::Other),
        ] {
            assert_eq!(ProofFormat::of(sample.as_bytes()), format, "{sample:?}");
        }
    }
}
