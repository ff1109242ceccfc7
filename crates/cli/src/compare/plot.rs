//! The summary as a plot: clauses against board size, puzzles solved against time, and where there are many
//! encodings, each one's time against the first's.

use itertools::{Itertools, chain};
use pencilsat_core::{Bound, ComparisonSummary, FormulaTotals, RunTotals};

use crate::plot::{Axis, Kind, Panel, Series, Unit};

/// A curve keeps about this many of its points.
const POINTS: usize = 120;
/// A genre with this many encodings gets panels of its own.
const MANY: usize = 3;

pub fn panels(summary: &ComparisonSummary) -> Vec<Panel> {
    let encodings = summary.formulas().counts_by(|formulas| formulas.genre);
    let own_panel = |genre: &'static str| (encodings[genre] >= MANY).then_some(genre);
    let mut panels = Vec::new();
    for genre in summary.formulas().map(|formulas| own_panel(formulas.genre)).unique() {
        let formulas =
            summary.formulas().filter(|formulas| own_panel(formulas.genre) == genre).collect_vec();
        let runs = summary.runs().filter(|runs| own_panel(runs.genre) == genre).collect_vec();
        let backends = runs
            .iter()
            .filter(|runs| runs.encoding.is_some())
            .map(|runs| &*runs.backend)
            .unique()
            .collect_vec();
        match genre {
            None => panels.extend([sizes(None, &formulas), times(None, &runs)]),
            Some(genre) => {
                panels.extend([
                    ratios(genre, &formulas, &runs, &backends),
                    sizes(Some(genre), &formulas),
                ]);
                for backend in backends {
                    let own = runs
                        .iter()
                        .copied()
                        .filter(|runs| runs.backend == backend || runs.encoding.is_none());
                    panels.push(times(Some((genre, backend, &formulas)), &own.collect_vec()));
                }
            }
        }
    }
    panels
}

fn titled(title: &str, subject: Option<String>) -> String {
    chain([title.to_owned()], subject).join(": ")
}

fn qualified(name: &str, bound: Bound) -> String {
    match bound {
        Bound::Lower => format!("{name}, at least"),
        Bound::Upper => format!("{name}, at most"),
        _ => name.into(),
    }
}

fn sizes(genre: Option<&str>, formulas: &[&FormulaTotals]) -> Panel {
    let series = |formulas: &&FormulaTotals| {
        let sorted = formulas.sizes.iter().sorted().collect_vec();
        let medians = sorted.chunk_by(|a, b| a.0 == b.0).map(|alike| alike[alike.len() / 2]);
        let points = medians.map(|&(cells, clauses)| (cells.max(1) as f64, clauses.max(1) as f64));
        let name =
            chain(genre.is_none().then_some(formulas.genre), [&*formulas.encoding]).join(" ");
        Series { name: qualified(&name, formulas.bound()), points: points.collect() }
    };
    Panel {
        title: titled("Size against board size", genre.map(Into::into)),
        kind: Kind::Points,
        x: Axis::new("cells", Unit::Size, None),
        y: Axis::new("clauses (median)", Unit::Size, None),
        series: formulas.iter().map(series).collect(),
    }
}

/// A panel of one genre and backend has a series for each of the genre's encodings, so that it has the same
/// look in every panel.
fn times(subject: Option<(&str, &str, &[&FormulaTotals])>, runs: &[&RunTotals]) -> Panel {
    let points = |runs: &RunTotals| {
        let (count, stride) = (runs.finished.len(), runs.finished.len().div_ceil(POINTS));
        let kept = (1..)
            .zip(runs.finished.iter().sorted())
            .filter(|(solved, _)| (solved - 1) % stride == 0 || solved + 10 > count);
        kept.map(|(solved, time)| (time.as_secs_f64().max(1e-6), solved as f64)).collect_vec()
    };
    let series = match subject {
        None => {
            let name = |runs: &RunTotals| {
                chain!([runs.genre], runs.encoding.as_deref(), [&*runs.backend]).join(" ")
            };
            runs.iter().map(|runs| Series { name: name(runs), points: points(runs) }).collect()
        }
        Some((.., formulas)) => {
            let encodings =
                chain(formulas.iter().map(|formulas| Some(&*formulas.encoding)), [None]);
            let series = |encoding: Option<&str>| Series {
                name: encoding.unwrap_or("propagation").into(),
                points: runs
                    .iter()
                    .filter(|runs| runs.encoding.as_deref() == encoding)
                    .flat_map(|runs| points(runs))
                    .collect(),
            };
            encodings.map(series).collect()
        }
    };
    Panel {
        title: titled(
            "Solved against time",
            subject.map(|(genre, backend, _)| format!("{genre}, {backend}")),
        ),
        kind: Kind::Curves,
        x: Axis::new("time for one puzzle", Unit::Seconds, None),
        y: Axis::new("puzzles solved", Unit::Count, None),
        series,
    }
}

fn ratios(
    genre: &str,
    formulas: &[&FormulaTotals],
    runs: &[&RunTotals],
    backends: &[&str],
) -> Panel {
    // A ratio that is a bound has a marker of its own.
    let series = |(&backend, bound): (&&str, Bound)| {
        let point = |runs: &&RunTotals| {
            let row = formulas
                .iter()
                .position(|formulas| runs.encoding.as_ref() == Some(&formulas.encoding))?;
            let ratio = Some(runs.against_first()).filter(|ratio| ratio.bound == Some(bound))?;
            Some((ratio.value?, (formulas.len() - row) as f64))
        };
        let points =
            runs.iter().filter(|runs| runs.backend == backend).filter_map(point).collect_vec();
        (bound == Bound::Exact || !points.is_empty())
            .then(|| Series { name: qualified(backend, bound), points })
    };
    let kinds = backends.iter().cartesian_product([Bound::Exact, Bound::Lower, Bound::Upper]);
    Panel {
        title: format!("Time against the first encoding: {genre}"),
        kind: Kind::Rows(formulas.iter().map(|formulas| formulas.encoding.clone()).collect()),
        x: Axis::new("geometric mean over the puzzles", Unit::Ratio, Some(1.0)),
        y: Axis::new("", Unit::Row, Some(formulas.len() as f64)),
        series: kinds.filter_map(series).collect(),
    }
}
