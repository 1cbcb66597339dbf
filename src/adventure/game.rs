//! A game in progress: executes lines of commands and returns replies.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use thiserror::Error;

use super::command::{self, Command, CommandContext, MAX_LINE_BYTES, SimpleCommand};
use super::map::{self, Layout};
use super::narrate;
use super::player_name::{PlayerNameError, validate_player_name};
use super::rules::Move;
use super::save::{MoveLog, RestoreError, SaveStore, SaveStoreError};
use super::state::{FULL_HEALTH, PlayerId, State};
use super::world::{Format, Label, World};
use crate::common::text;

/// The default player name.
pub const SOLO_PLAYER: &str = "player";
pub(super) const MAX_PLAYER_COUNT: usize = 1000;

/// Whether the parser accepts more than the adventure's course specifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parsing {
    /// Spelling is corrected, a line may chain commands, and `all`, `it` and `again` work.
    Lenient,
    Strict,
}

/// The response to a line. Control characters in its text are escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    pub text: String,
    /// A command was rejected, and the rest of the line was not executed.
    pub is_rejected: bool,
    pub should_quit: bool,
}

/// Why a line was rejected. The messages are shown to the player.
#[derive(Debug, Error)]
enum GameError {
    #[error(transparent)]
    InvalidPlayerName(#[from] PlayerNameError),
    #[error("This world is full: it has {MAX_PLAYER_COUNT} players.")]
    TooManyPlayers,
    #[error("That is longer than the limit of {MAX_LINE_BYTES} bytes.")]
    LineTooLong,
    #[error("{narration}")]
    InvalidCommand { narration: String },
    #[error("There is nothing here to take.")]
    NothingToTake,
    #[error("You carry nothing to drop.")]
    NothingToDrop,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("A shared game has no undo, save or restore.")]
    NoHistory,
    #[error(transparent)]
    SaveStore(#[from] SaveStoreError),
    #[error("{save_name} cannot be restored: {cause}")]
    Restore { save_name: String, cause: RestoreError },
}

/// The status of one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Status {
    pub room: Label,
    pub score: i64,
    pub winning_score: i64,
    pub turns: u64,
    /// The names of the carried items.
    pub inventory: Vec<String>,
    pub health: i64,
    pub won: bool,
}

pub struct Game {
    world: Arc<World>,
    state: State,
    parsing: Parsing,
    /// `None` in a shared game, which has no undo, save or restore.
    history: Option<History>,
    is_win_reported: bool,
    /// By player name, because `restore_game` renumbers the players.
    contexts: HashMap<String, CommandContext>,
}

struct History {
    moves: Vec<(PlayerId, Move)>,
    /// See [`MoveLog::undo_groups`].
    undo_groups: Vec<[usize; 2]>,
    save_store: Box<dyn SaveStore>,
}

impl Game {
    /// Creates a game with `undo_command`, and with `save_game` and `restore_game` in `save_store`.
    pub fn new(world: Arc<World>, parsing: Parsing, save_store: impl SaveStore + 'static) -> Self {
        let history = History {
            moves: Vec::new(),
            undo_groups: Vec::new(),
            save_store: Box::new(save_store),
        };
        Self { history: Some(history), ..Self::new_shared(world, parsing) }
    }

    /// Creates a multiplayer game without `undo_command`, `save_game` or `restore_game`.
    pub fn new_shared(world: Arc<World>, parsing: Parsing) -> Self {
        let (state, contexts) = (State::new(&world), HashMap::new());
        Self { state, world, parsing, history: None, is_win_reported: false, contexts }
    }

    #[cfg(feature = "internals")]
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Executes `line` for the player called `name`, who joins in the start room if new.
    pub fn execute_line(&mut self, name: &str, line: &str) -> Reply {
        let mut reply = Reply::default();
        let mut replies = Vec::new();
        if let Err(error) = self.execute_chain(name, line, &mut replies, &mut reply.should_quit) {
            replies.push(error.to_string());
            reply.is_rejected = true;
        }
        if self.state.won && !self.is_win_reported {
            replies.push(format!("\n{}", self.world.win_text));
        }
        self.is_win_reported = self.state.won;
        Reply { text: text::escape_controls(&replies.join("\n")).into_owned(), ..reply }
    }

    /// Returns `None` if no player called `name` has joined.
    pub fn get_status(&self, name: &str) -> Option<Status> {
        let view = self.state.view(&self.world, self.state.find_player(name)?);
        Some(Status {
            room: self.world[view.room].id.clone(),
            score: self.state.score,
            winning_score: self.world.winning_score,
            turns: view.player().turns,
            inventory: view
                .list_carried_things()
                .map(|thing| self.world[thing].name.clone())
                .collect(),
            health: view.player().health,
            won: self.state.won,
        })
    }

    /// The rooms seen so far, on a grid.
    pub fn build_layout(&self, name: &str) -> Option<Layout> {
        Some(Layout::new(self.state.view(&self.world, self.state.find_player(name)?)))
    }

    /// Returns the byte offset in `line` at which completions start, and the completions.
    pub fn complete_line(&self, name: &str, line: &str) -> (usize, Vec<String>) {
        let view = self.state.find_player(name).map(|player| self.state.view(&self.world, player));
        view.map(|view| command::complete_line(view, line)).unwrap_or_default()
    }

    fn find_or_add_player(&mut self, name: &str) -> Result<PlayerId, GameError> {
        if let Some(player) = self.state.find_player(name) {
            return Ok(player);
        }
        validate_player_name(name)?;
        if self.state.players.len() >= MAX_PLAYER_COUNT {
            return Err(GameError::TooManyPlayers);
        }
        Ok(self.state.add_player(&self.world, name))
    }

    fn execute_chain(
        &mut self,
        name: &str,
        line: &str,
        replies: &mut Vec<String>,
        quit: &mut bool,
    ) -> Result<(), GameError> {
        let mut player = self.find_or_add_player(name)?;
        if line.len() > MAX_LINE_BYTES {
            return Err(GameError::LineTooLong);
        }
        let command_lines = match self.parsing {
            Parsing::Lenient => command::split_commands(self.state.view(&self.world, player), line),
            Parsing::Strict => vec![line],
        };
        for command_line in command_lines {
            let view = self.state.view(&self.world, player);
            let context = self.contexts.entry(view.player().key.clone()).or_default();
            let parsed = command::parse_command(view, command_line, self.parsing, context)
                .map_err(|error| GameError::InvalidCommand {
                    narration: command::describe_error(view, error),
                })?;
            replies.extend(parsed.correction.map(|words| format!("(taken as \"{words}\")")));
            *quit = parsed.command == Command::Simple(SimpleCommand::Quit);
            replies.push(self.execute_command(player, parsed.command)?);
            if *quit {
                break;
            }
            // `restore_game` replaces the list of players.
            player = self.find_or_add_player(name)?;
        }
        Ok(())
    }

    fn execute_command(&mut self, player: PlayerId, command: Command) -> Result<String, GameError> {
        let view = self.state.view(&self.world, player);
        Ok(match command {
            Command::Move(player_move) => self.apply_move(player, player_move),
            Command::TakeAll(things) if things.is_empty() => {
                return Err(GameError::NothingToTake);
            }
            Command::DropAll(things) if things.is_empty() => {
                return Err(GameError::NothingToDrop);
            }
            Command::TakeAll(things) => {
                self.apply_moves(player, things.into_iter().map(Move::Take))
            }
            Command::DropAll(things) => {
                self.apply_moves(player, things.into_iter().map(Move::Drop))
            }
            Command::Examine(thing) => narrate::describe_thing(view, thing),
            Command::Save(name) => self.save_game(name.as_deref())?,
            Command::Restore(name) => self.restore_game(player, name.as_deref())?,
            Command::Simple(SimpleCommand::Undo) => self.undo_command(player)?,
            Command::Simple(SimpleCommand::Look) => narrate::describe_room(view),
            Command::Simple(SimpleCommand::Inventory) => narrate::describe_inventory(view),
            Command::Simple(SimpleCommand::Health) if view.player().health == FULL_HEALTH => {
                format!("Your health is {FULL_HEALTH}, the most it can be.")
            }
            Command::Simple(SimpleCommand::Health) => {
                format!("Your health is {}.", view.player().health)
            }
            Command::Simple(SimpleCommand::Score) => {
                format!("Your score is {} of {}.", self.state.score, self.world.winning_score)
            }
            Command::Simple(SimpleCommand::Turns) => {
                format!("You have taken {}.", text::pluralize(view.player().turns, "turn"))
            }
            Command::Simple(SimpleCommand::Map) => map::render_text(view),
            Command::Simple(SimpleCommand::Help) => {
                narrate::format_help(self.world.format, self.parsing, self.history.is_some())
            }
            Command::Simple(SimpleCommand::Quit) => "Goodbye.".into(),
        })
    }

    fn apply_move(&mut self, player: PlayerId, player_move: Move) -> String {
        let previous_score = self.state.score;
        let outcome = self.state.apply_move(&self.world, player, player_move);
        if let Some(history) = &mut self.history {
            history.moves.push((player, player_move));
        }
        let view = self.state.view(&self.world, player);
        let mut text = narrate::describe_move(view, player_move);
        if outcome.has_died {
            text += &format!("\n{}\n{}", narrate::DEATH_MESSAGE, narrate::describe_room(view));
        }
        // In STAG nearly every move scores, so the change is not reported.
        if self.state.score != previous_score && self.world.format == Format::Json {
            text += &format!("\n[Score {:+}]", self.state.score - previous_score);
        }
        text
    }

    /// Applies the `moves` of one command, which `undo_command` reverts together.
    fn apply_moves(&mut self, player: PlayerId, moves: impl Iterator<Item = Move>) -> String {
        let replies: Vec<String> =
            moves.map(|player_move| self.apply_move(player, player_move)).collect();
        if let Some(history) = self.history.as_mut().filter(|_| replies.len() > 1) {
            history.undo_groups.push([history.moves.len() - replies.len(), history.moves.len()]);
        }
        replies.join("\n")
    }

    fn get_history(&mut self) -> Result<&mut History, GameError> {
        self.history.as_mut().ok_or(GameError::NoHistory)
    }

    fn build_move_log(&mut self) -> Result<MoveLog, GameError> {
        let player_names = self.state.players.iter().map(|player| player.name.clone()).collect();
        let history = self.get_history()?;
        Ok(MoveLog {
            player_names,
            moves: history.moves.clone(),
            undo_groups: history.undo_groups.clone(),
        })
    }

    /// Replaces the history with `move_log`, and the state with `state`, which is its result.
    /// Returns `message` and the room's description.
    fn load_move_log(
        &mut self,
        player: PlayerId,
        move_log: MoveLog,
        state: State,
        message: &str,
    ) -> Result<String, GameError> {
        let name = self.state.players[player.0].name.clone();
        self.state = state;
        let history = self.get_history()?;
        (history.moves, history.undo_groups) = (move_log.moves, move_log.undo_groups);
        self.is_win_reported = self.state.won;
        let player = self.find_or_add_player(&name)?;
        Ok(format!("{message}\n{}", narrate::describe_room(self.state.view(&self.world, player))))
    }

    fn undo_command(&mut self, player: PlayerId) -> Result<String, GameError> {
        let mut move_log = self.build_move_log()?;
        if !move_log.remove_last_command() {
            return Err(GameError::NothingToUndo);
        }
        let state = move_log.replay_moves(&self.world).expect("a prefix of a valid log is valid");
        self.load_move_log(player, move_log, state, "Undone.")
    }

    fn save_game(&mut self, name: Option<&str>) -> Result<String, GameError> {
        let text = self.build_move_log()?.serialize(&self.world);
        Ok(format!("Saved as {}.", self.get_history()?.save_store.store(name, &text)?))
    }

    fn restore_game(&mut self, player: PlayerId, name: Option<&str>) -> Result<String, GameError> {
        let source = self.get_history()?.save_store.load(name)?;
        let add_save_name = |cause| GameError::Restore { save_name: source.name.clone(), cause };
        let move_log = MoveLog::deserialize(&source.text, &self.world).map_err(add_save_name)?;
        let state = move_log.replay_moves(&self.world).map_err(add_save_name)?;
        self.load_move_log(player, move_log, state, "Restored.")
    }
}
