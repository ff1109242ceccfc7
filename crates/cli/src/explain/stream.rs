//! Steps are written as they are taken, so that memory does not grow with their number.

use std::io::{self, BufWriter, Stdout, Write};

use pencilsat_engine::Result;
use tempfile::SpooledTempFile;

use crate::interrupt;
use crate::report::SPOOLED_IN_MEMORY;

pub struct Stream {
    sink: Sink,
    failure: Option<io::Error>,
}

enum Sink {
    Direct(BufWriter<Stdout>),
    /// One puzzle of a batch has to wait for its turn.
    Spooled(BufWriter<SpooledTempFile>),
}

impl Stream {
    pub fn new(in_batch: bool) -> Stream {
        let sink = match in_batch {
            true => Sink::Spooled(BufWriter::new(SpooledTempFile::new(SPOOLED_IN_MEMORY))),
            false => Sink::Direct(BufWriter::new(io::stdout())),
        };
        Stream { sink, failure: None }
    }

    pub fn write(&mut self, text: &str) {
        let outcome = match &mut self.sink {
            _ if self.failure.is_some() => return,
            Sink::Direct(out) => out.write_all(text.as_bytes()),
            Sink::Spooled(out) => out.write_all(text.as_bytes()),
        };
        self.note(outcome);
    }

    /// What is still to be printed.
    pub fn finish(mut self) -> Result<Option<SpooledTempFile>> {
        if let Sink::Direct(out) = &mut self.sink {
            let outcome = out.flush();
            self.note(outcome);
        }
        match (self.failure, self.sink) {
            (Some(error), _) => {
                Err(pencilsat_engine::Error::from(error).within("cannot write the steps"))
            }
            (_, Sink::Direct(_)) => Ok(None),
            (_, Sink::Spooled(out)) => Ok(Some(out.into_inner().map_err(io::Error::from)?)),
        }
    }

    fn note(&mut self, outcome: io::Result<()>) {
        let Err(error) = outcome else { return };
        // A reader that has gone away, like `head`, is no fault.
        if error.kind() == io::ErrorKind::BrokenPipe {
            interrupt::cancel();
        }
        self.failure = Some(error);
    }
}
