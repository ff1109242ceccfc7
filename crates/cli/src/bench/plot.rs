//! The cactus plot: for each solver, how long it may take on one instance to solve so many.

use itertools::{Itertools, chain};
use pencilsat_suite::bench::Standing;

use crate::plot::{Axis, Kind, Panel, Series, Unit};
use crate::report::quantity;

/// The axis is logarithmic, so a time must be above 0.
const LEAST_SECONDS: f64 = 1e-6;

pub fn cactus(standings: &[Standing], instances: usize, limit: f64) -> Panel {
    let curve = |standing: &Standing| {
        let points = (1..)
            .zip(&standing.times)
            .map(|(solved, time)| (f64::from(solved), time.max(LEAST_SECONDS)));
        Series {
            name: chain(&standing.group, [&standing.solver]).join(", "),
            points: points.collect(),
        }
    };
    let most = standings.iter().map(|standing| standing.instances).max().unwrap_or(0);
    Panel {
        title: format!("{}, {limit} s each", quantity(instances as u64, "instance", "instances")),
        kind: Kind::Curves,
        x: Axis::new("instances solved", Unit::Count, Some(most as f64)),
        y: Axis::new("time for one instance", Unit::Seconds, None),
        series: standings.iter().map(curve).collect(),
    }
}
