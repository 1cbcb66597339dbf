//! Commands as replays and links store them. Postcard encodes variants and fields by position, so
//! their order is the stored format.

use serde::{Deserialize, Serialize};

use super::{Action, Command, Message, PlayerCommand, UnitCommand, UnitKind, War};
use crate::replay::CommandSchema;
use crate::scripting::LuaValue;

/// `Action` and `UnitKind` are stored as they are in events.
#[derive(Serialize, Deserialize)]
pub enum StoredCommand {
    Unit { action: Action, report: Option<Vec<Token>> },
    Player { orders: Vec<(u32, Vec<Token>)>, trainings: Vec<UnitKind>, has_faulted: bool },
}

/// A message is a flat list of these in prefix order, so that deserializing does not recurse.
#[derive(Serialize, Deserialize)]
pub enum Token {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(Box<[u8]>),
    /// Followed by a key and a value for each field.
    Table {
        field_count: usize,
    },
}

impl CommandSchema for War {
    type StoredCommand = StoredCommand;

    fn encode_command(command: &Command) -> StoredCommand {
        match command {
            Command::Unit(UnitCommand { action, report }) => {
                StoredCommand::Unit { action: *action, report: report.as_ref().map(encode_message) }
            }
            Command::Player(PlayerCommand { orders, trainings, has_faulted }) => {
                let orders =
                    orders.iter().map(|(&id, order)| (id, encode_message(order))).collect();
                StoredCommand::Player {
                    orders,
                    trainings: trainings.clone(),
                    has_faulted: *has_faulted,
                }
            }
        }
    }

    fn decode_command(stored: StoredCommand) -> Option<Command> {
        Some(match stored {
            StoredCommand::Unit { action, report: None } => action.into(),
            StoredCommand::Unit { action, report: Some(report) } => {
                UnitCommand { action, report: Some(decode_message(report)?) }.into()
            }
            StoredCommand::Player { orders, trainings, has_faulted } => {
                let orders =
                    orders.into_iter().map(|(id, order)| Some((id, decode_message(order)?)));
                PlayerCommand { orders: orders.collect::<Option<_>>()?, trainings, has_faulted }
                    .into()
            }
        })
    }

    fn encode_action_code(command: &Command) -> Option<u32> {
        (*command == Command::default()).then_some(0)
    }

    /// Format 1 has no codes for this game's commands, so every code is a fault.
    fn decode_action_code(_code: u32) -> Command {
        Command::default()
    }
}

fn encode_message(message: &Message) -> Vec<Token> {
    let mut tokens = Vec::new();
    write_value(message, &mut tokens);
    tokens
}

fn write_value(value: &LuaValue, tokens: &mut Vec<Token>) {
    match value {
        LuaValue::Boolean(value) => tokens.push(Token::Boolean(*value)),
        LuaValue::Integer(value) => tokens.push(Token::Integer(*value)),
        LuaValue::Float(value) => tokens.push(Token::Float(*value)),
        LuaValue::String(text) => tokens.push(Token::Text(text.clone())),
        LuaValue::Table(fields) => {
            tokens.push(Token::Table { field_count: fields.len() });
            for (key, value) in fields {
                write_value(key, tokens);
                write_value(value, tokens);
            }
        }
        LuaValue::Other(_) => unreachable!("a message holds only plain data"),
    }
}

fn decode_message(tokens: Vec<Token>) -> Option<Message> {
    let mut tokens = tokens.into_iter();
    let value = read_value(&mut tokens, 0).filter(|_| tokens.len() == 0)?;
    Message::new(value).ok()
}

fn read_value(tokens: &mut impl Iterator<Item = Token>, depth: usize) -> Option<LuaValue> {
    Some(match tokens.next()? {
        Token::Boolean(value) => LuaValue::Boolean(value),
        Token::Integer(value) => LuaValue::Integer(value),
        Token::Float(value) => LuaValue::Float(value),
        Token::Text(text) => LuaValue::String(text),
        Token::Table { .. } if depth == Message::MAX_DEPTH => return None,
        Token::Table { field_count } => {
            let read_field =
                |_| Some((read_value(tokens, depth + 1)?, read_value(tokens, depth + 1)?));
            LuaValue::Table((0..field_count).map(read_field).collect::<Option<_>>()?)
        }
    })
}
