//! Whether the rows can be met by variables between 0 and 1.
//!
//! If not, then by Farkas' lemma some weighted sum of the rows is out of the variables' reach. The weights are what is left of each
//! row's violation once the sum of their squares is least, which accelerated gradient descent approaches. They are rounded and
//! tried in whole numbers, so no verdict rests on floating point.

use super::Row;
use crate::deduction::{Contradiction, Deduced};

/// A row with larger numbers is left out, so that no weighted sum can overflow.
const MAX_MAGNITUDE: u128 = 1 << 40;
const MAX_WEIGHT: f64 = (1 << 30) as f64;
const STEPS_BETWEEN_TRIES: u64 = 16;
/// Rows that are violated by less than this are taken to be met.
const TOLERANCE: f64 = 1e-7;

struct Scaled<'a> {
    row: &'a Row,
    terms: Vec<(usize, f64)>,
    range: [f64; 2],
    /// What it has been multiplied by, so that long rows and large factors do not outweigh the others.
    scale: f64,
}

/// Returns its work, unless it finds that they cannot.
pub fn refute(rows: &[Row], variables: usize, budget: u64) -> Deduced<u64> {
    let rows: Vec<Scaled> = rows.iter().filter_map(scaled).collect();
    let mut curvatures = vec![f64::MIN_POSITIVE; variables];
    for row in &rows {
        let norm: f64 = row.terms.iter().map(|term| term.1.abs()).sum();
        row.terms
            .iter()
            .for_each(|&(variable, factor)| curvatures[variable] += factor.abs() * norm);
    }
    let cost =
        (variables + rows.iter().map(|row| 2 + row.terms.len()).sum::<usize>()) as u64 / 2 + 1;
    let (mut point, mut ahead, mut gradient) =
        (vec![0.0; variables], vec![0.0; variables], vec![0.0; variables]);
    let (mut violations, mut momentum) = (vec![0.0; rows.len()], 0.0);
    for step in 1..=budget / cost {
        for (Scaled { terms, range: [least, most], .. }, violation) in
            rows.iter().zip(&mut violations)
        {
            let sum: f64 = terms.iter().map(|&(variable, factor)| factor * ahead[variable]).sum();
            *violation = sum - sum.clamp(*least, *most);
            terms
                .iter()
                .filter(|_| *violation != 0.0)
                .for_each(|&(variable, factor)| gradient[variable] += factor * *violation);
        }
        if violations.iter().all(|violation| violation.abs() < TOLERANCE) {
            return Ok(step * cost);
        }
        if step.is_multiple_of(STEPS_BETWEEN_TRIES)
            && is_out_of_reach(&rows, &violations, variables)
        {
            return Err(Contradiction);
        }
        let (mut uphill, carried) = (0.0, momentum / (momentum + 3.0));
        for variable in 0..variables {
            let next = (ahead[variable]
                - std::mem::take(&mut gradient[variable]) / curvatures[variable])
                .clamp(0.0, 1.0);
            let moved = next - std::mem::replace(&mut point[variable], next);
            uphill += (ahead[variable] - next) * moved * curvatures[variable];
            ahead[variable] = next + carried * moved;
        }
        momentum = if uphill > 0.0 { 0.0 } else { momentum + 1.0 };
    }
    Ok(budget)
}

fn scaled(row: &Row) -> Option<Scaled<'_>> {
    let magnitudes = row.terms.iter().map(|term| term.1.unsigned_abs());
    let norm = magnitudes
        .clone()
        .try_fold(0u128, u128::checked_add)
        .filter(|norm| (1..MAX_MAGNITUDE).contains(norm))?;
    let scale = 1.0 / (norm as f64 * magnitudes.max()? as f64).sqrt();
    let terms =
        row.terms.iter().map(|&(variable, factor)| (variable, factor as f64 * scale)).collect();
    Some(Scaled {
        row,
        terms,
        range: [row.least, row.most].map(|bound| bound as f64 * scale),
        scale,
    })
}

fn is_out_of_reach(rows: &[Scaled], violations: &[f64], variables: usize) -> bool {
    let weights = rows.iter().zip(violations).map(|(row, violation)| violation * row.scale);
    let unit = weights.clone().fold(0.0, |most, weight| weight.abs().max(most)) / MAX_WEIGHT;
    let (mut factors, mut most) = (vec![0; variables], 0);
    for (Scaled { row, .. }, weight) in rows
        .iter()
        .zip(weights.map(|weight| i128::from((weight / unit) as i32)))
        .filter(|(_, weight)| *weight != 0)
    {
        row.terms.iter().for_each(|&(variable, factor)| factors[variable] += weight * factor);
        most += weight * if weight > 0 { row.most } else { row.least };
    }
    factors.into_iter().map(|factor: i128| factor.min(0)).sum::<i128>() > most
}
