//! Ranges of a parameter: `8..14`, `10..40:5`, or for sizes `4x2..8x2`.

use itertools::Itertools;

const MAX_VALUES: usize = 1_000;

/// The values that `text` stands for, both ends included. That is only itself unless it is a range.
pub fn values(text: &str) -> Result<Vec<String>, String> {
    let Some((first, rest)) = text.split_once("..") else { return Ok(vec![text.into()]) };
    let (last, step) =
        rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
    let numbers = |end: &str| -> Option<Vec<usize>> {
        end.split(['x', 'X'])
            .map(|own| own.trim().parse::<u32>().ok().map(|own| own as usize))
            .collect()
    };
    let ends = numbers(first).zip(numbers(last)).filter(|(first, last)| {
        first.len() == last.len() && first.iter().zip(last).all(|(low, high)| low <= high)
    });
    let (Some((first, last)), Ok(step @ 1..)) = (ends, step.trim().parse::<usize>()) else {
        return Err("expected a rising range, such as 8..14, or 10..40:5 for every fifth".into());
    };
    let sides = || first.iter().zip(&last);
    let span = sides().map(|(low, high)| high - low).max().unwrap_or(0);
    if span / step >= MAX_VALUES {
        return Err(format!("a range may have {MAX_VALUES} values at most"));
    }
    let value =
        |at: usize| sides().map(|(low, high)| low + (high - low) * at / span.max(1)).join("x");
    Ok((0..=span).step_by(step).map(value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_its_ends() {
        for (text, all) in [
            ("7", "7"),
            ("3..5", "3 4 5"),
            ("5..5", "5"),
            ("5..16:5", "5 10 15"),
            ("2x3..4x3", "2x3 3x3 4x3"),
        ] {
            assert_eq!(values(text).unwrap().join(" "), all);
        }
        for text in ["5..3", "3..", "3..5:0", "2x3..4", "1..2000"] {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
