//! A page to play puzzles on, and the local server behind it.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.
//!
//! The page in `page/` knows slots and cells, but no rule and no genre. It sends the puzzle's text
//! and the player's entries with each question, so the server remembers nothing.

mod board;
mod formulas;
mod guard;
mod routes;
mod shelf;
mod tutor;
mod view;
mod workers;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

pub use shelf::{Shelf, Shelved, playable};
pub use workers::Limits;

/// A port on this machine's loopback address that is ready to serve the page.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Server { port: listener.local_addr()?.port(), listener })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the process ends.
    pub fn run(self, shelf: Shelf, limits: Limits) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::router(shelf, limits, self.port)).await
        })
    }
}
