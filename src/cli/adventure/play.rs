//! `adventure play`: a game on standard input and output.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use clap::Args;
use serde::Serialize;

use super::console::{self, Console};
use super::saves::FileSaveStore;
use super::{FileArgs, ParsingArgs};
use crate::adventure::{Game, SOLO_PLAYER, Status, validate_player_name};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    parsing_args: ParsingArgs,
    /// Respond to each line with one line of JSON. `name: command` acts as that player
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        let save_store = FileSaveStore::new(&self.files.file);
        let game = Game::new(self.files.load_world()?, self.parsing_args.to_parsing(), save_store);
        if self.json { run_json_loop(game) } else { run_console(game) }
    }
}

fn run_console(game: Game) -> anyhow::Result<()> {
    let game = Rc::new(RefCell::new(game));
    let completion_game = Rc::clone(&game);
    let mut console =
        Console::new(move |line| completion_game.borrow().complete_line(SOLO_PLAYER, line))?;
    console.print_reply(&game.borrow_mut().execute_line(SOLO_PLAYER, "look").text)?;
    if let Console::Terminal(_) = console {
        console.print_reply("Type help for the commands. Tab completes a name.")?;
    }
    while let Some(line) = console.read_command()? {
        let reply = game.borrow_mut().execute_line(SOLO_PLAYER, &line);
        console.print_reply(&reply.text)?;
        if reply.should_quit {
            break;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct JsonResponse<'a> {
    text: &'a str,
    #[serde(flatten)]
    status: Option<Status>,
}

fn run_json_loop(mut game: Game) -> anyhow::Result<()> {
    while let Some(line) = console::read_piped_line()? {
        // The colon of a drive letter, as in `save C:\game`, follows no name.
        let targets = line.split_once(':').filter(|(name, command)| {
            validate_player_name(name).is_ok() && !command.starts_with(['\\', '/'])
        });
        let (name, command) = targets.unwrap_or((SOLO_PLAYER, &line));
        let reply = game.execute_line(name.trim(), command);
        let response = JsonResponse { text: &reply.text, status: game.get_status(name.trim()) };
        writeln!(io::stdout(), "{}", serde_json::to_string(&response)?)?;
        if reply.should_quit {
            break;
        }
    }
    Ok(())
}
