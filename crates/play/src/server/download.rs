//! A formula as the body of a response.

use std::io::{self, Write};

use axum::body::{Body, Bytes};
use pencilsat_core::Dimacs;
use tokio::sync::mpsc;

use super::workers::CancelOnDrop;

/// How many pieces of a file may wait for the browser.
const PIECES_AHEAD: usize = 4;

/// The file, made as it is read. If the time runs out it breaks off, which the browser reports.
pub fn stream(dimacs: Dimacs, cancel: CancelOnDrop) -> Body {
    let (sender, mut receiver) = mpsc::channel(PIECES_AHEAD);
    tokio::task::spawn_blocking(move || {
        let _held = cancel;
        if let Err(error) = dimacs.write(Pipe(&sender)) {
            let _ = sender.blocking_send(Err(io::Error::other(error)));
        }
    });
    Body::from_stream(futures_util::stream::poll_fn(move |context| receiver.poll_recv(context)))
}

struct Pipe<'a>(&'a mpsc::Sender<io::Result<Bytes>>);

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(Ok(Bytes::copy_from_slice(bytes)));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
