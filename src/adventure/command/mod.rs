//! Parses typed text into a command that the rules allow. This module never changes the state.

mod chain;
mod context;
mod correct;
mod format;
mod json;
mod shortcuts;
mod stag;
mod vocabulary;

pub use chain::split_commands;
pub use context::{CommandContext, parse_command};
pub use format::format_move;
pub use vocabulary::{SimpleCommand, complete_line, is_course_command};

use self::vocabulary::{Keyword, KeywordOrigin, find_keyword};
use super::narrate;
use super::rules::{self, Move, MoveError};
use super::state::View;
use super::world::{Format, ThingId};

/// The maximum length of a line of commands, in bytes.
pub const MAX_LINE_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Move),
    TakeAll(Vec<ThingId>),
    DropAll(Vec<ThingId>),
    Examine(ThingId),
    Simple(SimpleCommand),
    Save(Option<String>),
    Restore(Option<String>),
}

/// Why a sequence of words is not a valid command. Its message depends on the game's state, so
/// [`describe_error`] formats it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandError {
    /// The command is incomplete. Holds the message for the player.
    Incomplete(&'static str),
    /// The command is complete, but names an entity that it does not use.
    Extraneous,
    NotAllowed(MoveError),
    /// Several commands are valid.
    Ambiguous(Vec<Command>),
}

const NOT_UNDERSTOOD: CommandError =
    CommandError::Incomplete("I do not understand that. Type help for the commands.");

type CommandResult = Result<Command, CommandError>;

pub struct ParsedCommand {
    pub command: Command,
    /// The corrected command, if the line was not valid as typed.
    pub correction: Option<String>,
}

fn parse_with_correction(
    view: View,
    words: &[String],
    line: &str,
) -> Result<ParsedCommand, CommandError> {
    let error = match parse_with_quantifier(view, words, line) {
        Ok(command) => return Ok(ParsedCommand { command, correction: None }),
        Err(error @ CommandError::Ambiguous(_)) => return Err(error),
        Err(error) => error,
    };
    match correct::correct_command(view, words) {
        Ok(command) if command.needs_confirmation() => Err(CommandError::Ambiguous(vec![command])),
        Ok(command) => {
            Ok(ParsedCommand { correction: Some(format_command(view, &command)), command })
        }
        Err(CommandError::Incomplete(_)) => Err(error),
        Err(more_specific) => Err(more_specific),
    }
}

/// The quantifier is tried first: STAG ignores unknown words, so `drop all but key` would drop it.
fn parse_with_quantifier(view: View, words: &[String], line: &str) -> CommandResult {
    shortcuts::parse_bulk_command(view, words).unwrap_or_else(|| parse(view, words, line))
}

pub fn describe_error(view: View, error: CommandError) -> String {
    match error {
        CommandError::Incomplete(reply) => reply.into(),
        CommandError::Extraneous => "That cannot be done with what you named.".into(),
        CommandError::NotAllowed(move_error) => narrate::describe_move_error(view, move_error),
        CommandError::Ambiguous(commands) => {
            let options: Vec<String> = commands.iter().map(|it| format_command(view, it)).collect();
            let question = if options.len() > 1 { "Which do you mean:" } else { "Do you mean" };
            format!("{question} \"{}\"?", options.join("\" or \""))
        }
    }
}

impl Command {
    /// Whether a corrected command needs confirmation before it is executed.
    fn needs_confirmation(&self) -> bool {
        matches!(self, Self::Simple(SimpleCommand::Quit) | Self::Save(_) | Self::Restore(_))
    }
}

/// Formats `command` in full, as a player would type it.
fn format_command(view: View, command: &Command) -> String {
    let join_names = |things: &[ThingId]| {
        let names: Vec<&str> =
            things.iter().map(|&thing| view.world[thing].name.as_str()).collect();
        if names.is_empty() { "all".into() } else { names.join(", ") }
    };
    match command {
        Command::Move(player_move) => format_move(view, *player_move)
            .or_else(|| format::list_candidate_lines(view, *player_move).next())
            .unwrap_or_default(),
        Command::TakeAll(things) => format!("take {}", join_names(things)),
        Command::DropAll(things) => format!("drop {}", join_names(things)),
        Command::Examine(thing) => format!("examine {}", view.world[*thing].name),
        Command::Simple(verb) => Keyword::Simple(*verb).word().into(),
        Command::Save(_) => Keyword::Save.word().into(),
        Command::Restore(_) => Keyword::Restore.word().into(),
    }
}

/// Parses `words` without correction. A file name is taken from `line`, to keep its letter case.
fn parse(view: View, words: &[String], line: &str) -> CommandResult {
    let Some(first) = words.first() else { return Err(NOT_UNDERSTOOD) };
    let get_file_name =
        || line.trim().split_once(char::is_whitespace).map(|(_, it)| it.trim().to_owned());
    let meta_command = match find_keyword(view.world.format, first) {
        Some((Keyword::Simple(verb), KeywordOrigin::Extension)) if words.len() == 1 => {
            Some(Command::Simple(verb))
        }
        Some((Keyword::Save, _)) => Some(Command::Save(get_file_name())),
        Some((Keyword::Restore, _)) => Some(Command::Restore(get_file_name())),
        _ => None,
    };
    let result = match view.world.format {
        Format::Json => json::parse(view, words),
        Format::Stag => stag::parse(view, words),
    };
    // The adventure's definition of the word takes precedence over the built-in command.
    let is_defined_by_adventure = view.world.lexicon.contains_word(first)
        && !matches!(result, Err(CommandError::Incomplete(_)));
    meta_command.filter(|_| !is_defined_by_adventure).map_or(result, Ok)
}

fn build_move_command(view: View, player_move: Move) -> CommandResult {
    rules::validate_move(view, player_move)
        .map(|()| Command::Move(player_move))
        .map_err(CommandError::NotAllowed)
}

/// Takes, drops or examines the first of `things`, which share a name, for which that is allowed.
fn resolve_thing_command(view: View, verb: Keyword, things: &[ThingId]) -> CommandResult {
    select_first_valid(things.iter().map(|&thing| match verb {
        Keyword::Take => build_move_command(view, Move::Take(thing)),
        Keyword::Drop => build_move_command(view, Move::Drop(thing)),
        _ if view.is_available(thing) => Ok(Command::Examine(thing)),
        _ => Err(CommandError::NotAllowed(MoveError::NotHere(thing))),
    }))
}

fn select_first_valid(results: impl IntoIterator<Item = CommandResult>) -> CommandResult {
    let mut most_specific = NOT_UNDERSTOOD;
    for result in results {
        match result {
            Ok(command) => return Ok(command),
            Err(error) if error.rank_specificity() > most_specific.rank_specificity() => {
                most_specific = error
            }
            Err(_) => {}
        }
    }
    Err(most_specific)
}

/// Returns the command if exactly one of `results` is valid.
fn select_only_valid(results: impl IntoIterator<Item = CommandResult>) -> CommandResult {
    const MAX_OPTIONS: usize = 8;
    let mut commands = Vec::new();
    let errors = results.into_iter().filter_map(|result| {
        let valid_commands = match result {
            Ok(command) => vec![command],
            Err(CommandError::Ambiguous(alternatives)) => alternatives,
            Err(_) => return Some(result),
        };
        for command in valid_commands {
            if commands.len() < MAX_OPTIONS && !commands.contains(&command) {
                commands.push(command);
            }
        }
        None
    });
    let error = select_first_valid(errors);
    match commands.len() {
        0 => error,
        1 => Ok(commands.remove(0)),
        _ => Err(CommandError::Ambiguous(commands)),
    }
}

impl CommandError {
    /// Ranks errors, so that the most specific of several is reported.
    fn rank_specificity(&self) -> u8 {
        match self {
            _ if *self == NOT_UNDERSTOOD => 0,
            Self::Incomplete(_) => 1,
            Self::Extraneous => 2,
            Self::NotAllowed(_) => 3,
            Self::Ambiguous(_) => 4,
        }
    }
}
