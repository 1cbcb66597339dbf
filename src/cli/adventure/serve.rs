//! `adventure serve`: one shared world for all clients.
//!
//! Each connection has a thread, and locks the game only while its command executes.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use clap::Args;

use super::{FileArgs, ParsingArgs, protocol};
use crate::adventure::Game;

/// Beyond this many open connections, the oldest is closed.
const MAX_CONNECTIONS: usize = 512;
/// The maximum number of bytes that are read and discarded after a request.
const MAX_DISCARDED_BYTES: u64 = 16 << 20;

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    parsing_args: ParsingArgs,
    /// The TCP port; 0 picks a free one
    #[arg(long, default_value_t = protocol::DEFAULT_PORT)]
    port: u16,
    /// The address to listen on. Any client that can connect can play under any name
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        let game =
            Mutex::new(Game::new_shared(self.files.load_world()?, self.parsing_args.to_parsing()));
        let listener = TcpListener::bind((self.host, self.port))
            .with_context(|| format!("cannot listen on {}, port {}", self.host, self.port))?;
        if !self.host.is_loopback() {
            eprintln!("warning: the protocol has no passwords and no encryption");
        }
        writeln!(io::stdout(), "Listening on {}", listener.local_addr()?)?;
        let (game, mut connections) = (Arc::new(game), VecDeque::<Weak<TcpStream>>::new());
        loop {
            let spawn_result = listener.accept().and_then(|(stream, _)| {
                let (stream, game) = (Arc::new(stream), Arc::clone(&game));
                connections.push_back(Arc::downgrade(&stream));
                thread::Builder::new().spawn(move || handle_connection(&stream, &game))
            });
            connections.retain(|stream| stream.strong_count() > 0);
            // An error means that file descriptors or threads are exhausted, and closing frees
            // both.
            if (spawn_result.is_err() || connections.len() > MAX_CONNECTIONS)
                && let Some(oldest) = connections.pop_front().and_then(|stream| stream.upgrade())
            {
                oldest.shutdown(Shutdown::Both).ok();
            }
            if spawn_result.is_err() {
                thread::sleep(Duration::from_millis(5));
            }
        }
    }
}

/// An error means that the client has disconnected, so it is not reported.
fn handle_connection(stream: &TcpStream, game: &Mutex<Game>) -> io::Result<()> {
    let reply = match protocol::read_request(stream) {
        Ok((name, line)) => {
            game.lock().unwrap_or_else(PoisonError::into_inner).execute_line(&name, &line).text
        }
        Err(error) => error.to_string(),
    };
    protocol::write_reply(stream, &reply)?;
    stream.shutdown(Shutdown::Write)?;
    // To close with bytes unread would reset the connection, and the client could lose the reply.
    io::copy(&mut protocol::DeadlineStream::new(stream).take(MAX_DISCARDED_BYTES), &mut io::sink())
        .map(drop)
}
