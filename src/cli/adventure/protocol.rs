//! STAG's protocol: a connection carries `name: command\n` one way, and one reply the other.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use thiserror::Error;

use crate::adventure::MAX_LINE_BYTES;
use crate::common::text;

pub const DEFAULT_PORT: u16 = 8888;
/// Enough for a name and the longest command.
pub const MAX_REQUEST_BYTES: u64 = 2 * MAX_LINE_BYTES as u64;
const MAX_REPLY_BYTES: u64 = 64 << 20;
const END_OF_REPLY: u8 = 0x04;
/// The timeout for a whole request, or a whole reply.
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// Decodes a line and strips its terminator.
pub fn decode_line(bytes: &[u8]) -> String {
    text::decode(bytes).trim_end_matches(['\r', '\n']).to_owned()
}

/// A stream with one deadline for all its I/O, which a slow peer cannot extend.
pub struct DeadlineStream<'s> {
    stream: &'s TcpStream,
    deadline: Instant,
}

impl<'s> DeadlineStream<'s> {
    pub fn new(stream: &'s TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + TIMEOUT }
    }

    fn get_remaining_time(&self) -> io::Result<Option<Duration>> {
        match self.deadline.saturating_duration_since(Instant::now()) {
            Duration::ZERO => Err(io::ErrorKind::TimedOut.into()),
            remaining => Ok(Some(remaining)),
        }
    }

    /// Reads the bytes before `delimiter`. Returns `None` if the stream or `limit` ends first.
    fn read_delimited(self, delimiter: u8, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        BufReader::new(self.take(limit)).read_until(delimiter, &mut bytes)?;
        Ok((bytes.pop() == Some(delimiter)).then_some(bytes))
    }
}

impl Read for DeadlineStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.get_remaining_time()?)?;
        self.stream.read(buffer)
    }
}

impl Write for DeadlineStream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.get_remaining_time()?)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// The message is the reply to the client.
#[derive(Debug, Error)]
pub enum RequestError {
    #[error(
        "Send one whole line of at most {MAX_REQUEST_BYTES} bytes within {} seconds.",
        TIMEOUT.as_secs()
    )]
    IncompleteLine,
    #[error("Send your name, a colon and a command.")]
    MissingName,
}

/// Reads a player name and a command.
pub fn read_request(stream: &TcpStream) -> Result<(String, String), RequestError> {
    let bytes = DeadlineStream::new(stream).read_delimited(b'\n', MAX_REQUEST_BYTES);
    let bytes = bytes.ok().flatten().ok_or(RequestError::IncompleteLine)?;
    let line = decode_line(&bytes);
    let (name, command) = line.split_once(':').ok_or(RequestError::MissingName)?;
    Ok((name.trim().to_owned(), command.trim().to_owned()))
}

/// Control characters are escaped, so no text can terminate the reply early.
pub fn write_reply(stream: &TcpStream, reply: &str) -> io::Result<()> {
    let framed = format!("{}\n{}\n", text::escape_controls(reply), char::from(END_OF_REPLY));
    DeadlineStream::new(stream).write_all(framed.as_bytes())
}

/// Sends a command as a client, and waits for the reply.
pub fn send_command(stream: &TcpStream, name: &str, command: &str) -> io::Result<String> {
    DeadlineStream::new(stream)
        .write_all(format!("{name}: {}\n", command.replace('\n', " ")).as_bytes())?;
    let reply = DeadlineStream::new(stream).read_delimited(END_OF_REPLY, MAX_REPLY_BYTES)?;
    let reply = reply.ok_or_else(|| io::Error::other("the reply has no terminator (0x04)"))?;
    Ok(decode_line(&reply).replace("\r\n", "\n"))
}
