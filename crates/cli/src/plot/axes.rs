//! An axis with its ticks and their labels.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Whole numbers from 0, on a linear scale.
    Count,
    /// The same, but only around the values.
    Parameter,
    /// From 0 to 1.
    Share,
    /// Rows from 1, each with a tick.
    Row,
    /// These three have a logarithmic scale.
    Size,
    Seconds,
    Ratio,
}

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    unit: Unit,
    range: Range<f64>,
}

impl Axis {
    /// It will show at least the value `shown`.
    pub fn new(title: &str, unit: Unit, shown: Option<f64>) -> Axis {
        Axis {
            title: title.into(),
            unit,
            range: shown.map_or(f64::INFINITY..0.0, |value| value..value),
        }
    }

    /// The same axis, with room for the `values`.
    pub(super) fn around(&self, values: impl Iterator<Item = f64>) -> Axis {
        let (low, high) = values.fold((self.range.start, self.range.end), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let (low, high) = if low <= high { (low, high) } else { (1.0, 1.0) };
        let range = match self.unit {
            Unit::Count => 0.0..high.max(1.0) * 1.03,
            Unit::Parameter => low - 0.5..high + 0.5,
            Unit::Share => -0.03..1.03,
            Unit::Row => 0.4..high + 0.6,
            Unit::Ratio => low / 1.25..high * 1.25,
            Unit::Size | Unit::Seconds => {
                10f64.powf(low.log10().floor())..10f64.powf(high.log10().floor() + 1.0)
            }
        };
        Axis { range, ..self.clone() }
    }

    pub(super) fn label(&self, value: f64) -> String {
        let scaled = |units: &[(f64, &str)]| {
            let &(unit, suffix) = units
                .iter()
                .find(|(unit, _)| value >= unit * 0.999)
                .unwrap_or(&units[units.len() - 1]);
            format!("{:.0}{suffix}", value / unit)
        };
        match self.unit {
            Unit::Count | Unit::Row | Unit::Parameter => format!("{value:.0}"),
            Unit::Share => format!("{:.0}%", 100.0 * value),
            Unit::Size => scaled(&[(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, "")]),
            Unit::Seconds => scaled(&[(1.0, " s"), (1e-3, " ms"), (1e-6, " µs")]),
            Unit::Ratio => format!("{}x", (value * 1e4).round() / 1e4),
        }
    }

    fn position(&self, value: f64) -> f64 {
        if matches!(self.unit, Unit::Size | Unit::Seconds | Unit::Ratio) {
            value.ln()
        } else {
            value
        }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let [start, value, end] =
            [self.range.start, *value, self.range.end].map(|value| self.position(value));
        first + (f64::from(last - first) * (value - start) / (end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let Range { start, end } = self.range;
        let round_numbers = |factors: &'static [f64]| {
            (-6..20).cartesian_product(factors).map(|(power, factor)| factor * 10f64.powi(power))
        };
        let multiples =
            |step: f64| (0..=(end / step) as usize).map(|index| index as f64 * step).collect_vec();
        let ticks = match self.unit {
            _ if hint.weight().allow_light_points() => Vec::new(),
            Unit::Row => multiples(1.0),
            Unit::Share => multiples(0.25),
            Unit::Count | Unit::Parameter => multiples(
                round_numbers(&[1.0, 2.0, 5.0])
                    .find(|&step| step >= 1.0 && (end - start) / step <= 10.0)
                    .unwrap_or(end),
            ),
            Unit::Ratio if end / start < 5.0 => {
                round_numbers(&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0]).collect()
            }
            Unit::Ratio if end / start < 500.0 => round_numbers(&[1.0, 2.0, 5.0]).collect(),
            _ => round_numbers(&[1.0]).collect(),
        };
        ticks.into_iter().filter(|tick| (start * 0.999..=end * 1.001).contains(tick)).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}
