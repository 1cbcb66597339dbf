//! `adventure connect`: a client for any STAG server.

use std::net::TcpStream;

use anyhow::Context;
use clap::Args;

use super::console::Console;
use super::protocol;
use crate::adventure::{PlayerNameError, validate_player_name};

#[derive(Args)]
pub struct Connect {
    /// Your player name: letters of any script, spaces, apostrophes, hyphens and periods
    #[arg(value_parser = parse_player_name)]
    name: String,
    /// The server's TCP port
    #[arg(long, default_value_t = protocol::DEFAULT_PORT)]
    port: u16,
    /// The server's name or address
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
}

fn parse_player_name(name: &str) -> Result<String, PlayerNameError> {
    validate_player_name(name).map(|()| name.trim().to_owned())
}

impl Connect {
    pub fn run(self) -> anyhow::Result<()> {
        let mut console = Console::new(|_| Default::default())?;
        console.print_reply(&self.send_command("look")?)?;
        while let Some(line) = console.read_command()?
            && !line.trim().eq_ignore_ascii_case("quit")
        {
            console.print_reply(&self.send_command(&line)?)?;
        }
        Ok(())
    }

    fn send_command(&self, command: &str) -> anyhow::Result<String> {
        TcpStream::connect((self.host.as_str(), self.port))
            .and_then(|stream| protocol::send_command(&stream, &self.name, command))
            // Converted to text, so that a broken connection is not mistaken for a closed standard
            // output.
            .map_err(|error| anyhow::anyhow!("{error}"))
            .with_context(|| format!("no response from {}, port {}", self.host, self.port))
    }
}
