//! The solver of a command that measures with just one.

use clap::Args;
use pencilsat_engine::encoder::Encoder;
use pencilsat_engine::{Error, ErrorKind, Method, Result, Settings};
use pencilsat_sat::EMBEDDED;
use pencilsat_suite::Order;
use pencilsat_suite::bench::{Entrant, Record};

use crate::args::backend_parser;

#[derive(Args)]
pub struct OneSolver {
    /// The embedded solver that is timed; the first is the default
    #[arg(long, value_name = "NAME", value_parser = backend_parser(false))]
    backend: Option<String>,
    /// An external solver in its place, such as cadical or 'clasp {opb}'
    #[arg(long, value_name = "COMMAND", conflicts_with = "backend")]
    solver: Option<String>,
}

impl OneSolver {
    pub fn entrant(&self) -> Result<Entrant> {
        let embedded = EMBEDDED.iter().find(|own| Some(own.name) == self.backend.as_deref());
        match &self.solver {
            Some(command) => Entrant::external(command),
            None => Ok(Entrant::embedded(*embedded.unwrap_or(&EMBEDDED[0]), false)),
        }
    }

    pub fn is_named(&self) -> bool {
        self.backend.is_some() || self.solver.is_some()
    }

    /// That of the order, or else the one that is `named`, or else the one that the solver reads.
    pub fn encoder(entrant: &Entrant, order: &Order, named: Option<&String>) -> Result<Encoder> {
        let (method, encoding): (Method, _) =
            (entrant.method.clone(), order.encoding.as_ref().or(named).cloned());
        let settings = Settings { method, encoding, ..Settings::default() };
        let encoder = settings.encoder_for(order.family.genre())?;
        settings.expect_format(encoder.format()).map(|()| encoder)
    }

    /// For a run that was wrong or failed.
    pub fn fault(record: &Record) -> Error {
        ErrorKind::Solver
            .because(record.reason.clone().unwrap_or_default())
            .within(&record.instance)
    }
}
