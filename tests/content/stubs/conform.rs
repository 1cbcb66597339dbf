//! Checks that the stubs declare exactly the globals and fields that brains receive.

use std::collections::BTreeSet;

use wozcraft::engine::{ObjectId, Side, pool};
use wozcraft::scripting::{Host, Limits, LuaValue};
use wozcraft::session::Playable;
use wozcraft::session::{Match, Setup, Trace};
use wozcraft::team::bundled;

use super::{Block, Member, parse_stubs};

/// The globals that the language server declares itself.
const STANDARD_GLOBALS: &str = "_G _VERSION assert coroutine error getmetatable ipairs math next pairs \
    pcall print rawequal rawget rawlen rawset select setmetatable string table tonumber tostring \
    type utf8 warn xpcall";
/// The calls of agents with a lower id are checked.
const AGENT_COUNT: u32 = 32;

/// Plays `setup`, and compares the globals and each `info` with the stubs. `classes` names the type
/// of `info` for each role. Every optional field of those types must occur in the match.
pub fn assert_stubs_match_api<G: Playable>(setup: &Setup<G>, classes: &[&str]) {
    let mut running_match = Match::new(setup).unwrap();
    let mut host = Host::new(
        G::create_api(running_match.resolved_scenario().clone(), Side::First),
        Limits::default(),
        1,
    );
    let trace = pool::spawn_and_wait(async move {
        let mut trace = Trace::default();
        while running_match.outcome().is_none() {
            running_match.tick().await;
            trace.record(&mut running_match);
        }
        trace
    });
    let blocks = parse_stubs(bundled::get_stubs::<G>());
    let mut checker =
        Checker { blocks: &blocks, present: BTreeSet::new(), absent: BTreeSet::new() };
    checker.check_globals(&host.copy_globals()).unwrap();
    for id in 0..AGENT_COUNT {
        for entry in trace.list_calls(ObjectId { side: Side::First, id }, u32::MAX) {
            let info = host.build_info(&entry.request.observation);
            checker.check_value(&info, classes[entry.request.role]).unwrap();
        }
    }
    let never_present: Vec<_> = checker.absent.difference(&checker.present).collect();
    assert!(never_present.is_empty(), "optional fields that never occurred: {never_present:?}");
}

struct Checker<'a> {
    blocks: &'a [Block],
    /// The optional fields, by class and name, that were present in some value and absent from some
    /// value.
    present: BTreeSet<(&'static str, &'static str)>,
    absent: BTreeSet<(&'static str, &'static str)>,
}

#[derive(Debug, thiserror::Error)]
enum StubMismatch {
    #[error("the stubs declare the global {0}, which does not exist")]
    MissingGlobal(&'static str),
    #[error("the stubs do not declare the global {0}")]
    UndeclaredGlobal(String),
    #[error("expected {expected}, got {value}")]
    WrongType { expected: String, value: String },
    #[error("{value} lacks {class}.{field}")]
    MissingField { class: &'static str, field: &'static str, value: String },
    #[error("class {class} does not declare {field}")]
    UndeclaredField { class: &'static str, field: String },
}

fn list_keys(table: &LuaValue) -> Vec<String> {
    let LuaValue::Table(entries) = table else { return Vec::new() };
    entries.iter().map(|(key, _)| key.to_string()).collect()
}

impl<'a> Checker<'a> {
    fn check_globals(&mut self, globals: &LuaValue) -> Result<(), StubMismatch> {
        let mut declared = Vec::from_iter(STANDARD_GLOBALS.split(' '));
        for block in self.blocks {
            let Some(name) = block.function.or(block.global) else { continue };
            let value = name.split('.').try_fold(globals, |table, key| table.get(key));
            let value = value.ok_or(StubMismatch::MissingGlobal(name))?;
            self.check_value(value, block.type_name.unwrap_or("function"))?;
            declared.push(name);
        }
        let unknown = list_keys(globals).into_iter().find(|name| !declared.contains(&&**name));
        unknown.map_or(Ok(()), |name| Err(StubMismatch::UndeclaredGlobal(name)))
    }

    fn check_value(&mut self, value: &LuaValue, type_name: &str) -> Result<(), StubMismatch> {
        let is_named = |block: &&Block| block.class.or(block.alias) == Some(type_name);
        let is_valid = match (value, type_name) {
            (_, "any") | (LuaValue::Boolean(_), "boolean") | (LuaValue::String(_), "string") => {
                true
            }
            (LuaValue::Integer(_), "integer" | "number") | (LuaValue::Float(_), "number") => true,
            (LuaValue::Other(_), "function") | (LuaValue::Table(_), "table") => true,
            (LuaValue::Table(entries), _)
                if let Some((key_type, item_type)) = parse_table_type(type_name) =>
            {
                return entries.iter().try_for_each(|(key, item)| {
                    self.check_value(key, key_type).and_then(|()| self.check_value(item, item_type))
                });
            }
            _ if type_name.contains('|') => {
                type_name.split('|').any(|type_name| self.check_value(value, type_name).is_ok())
            }
            (LuaValue::String(_), _) if type_name.starts_with('"') => {
                value.as_literal().to_string() == type_name
            }
            _ => match self.blocks.iter().find(is_named) {
                Some(class) if class.class.is_some() => return self.check_object(value, class),
                Some(alias) => alias
                    .values
                    .iter()
                    .any(|variant| self.check_value(value, variant.type_name).is_ok()),
                None => false,
            },
        };
        if is_valid {
            Ok(())
        } else {
            Err(StubMismatch::WrongType {
                expected: type_name.to_owned(),
                value: value.to_string(),
            })
        }
    }

    fn check_object(&mut self, value: &LuaValue, class: &'a Block) -> Result<(), StubMismatch> {
        let fields = self.collect_fields(class);
        // A class with an index signature describes user-defined tables.
        if fields.iter().any(|(_, field)| field.name.starts_with('[')) {
            return self.check_value(value, "table");
        }
        for &(owner, field) in &fields {
            match value.get(field.name) {
                Some(inner) => {
                    self.present.insert((owner, field.name));
                    self.check_value(inner, field.type_name)?;
                }
                None if field.is_optional => _ = self.absent.insert((owner, field.name)),
                None => {
                    let value = value.to_string();
                    return Err(StubMismatch::MissingField {
                        class: owner,
                        field: field.name,
                        value,
                    });
                }
            }
        }
        let is_declared = |key: &String| {
            let is_method = |block: &Block| {
                block.function.and_then(|name| name.split_once('.')) == class.global.zip(Some(key))
            };
            fields.iter().any(|(_, field)| field.name == key)
                || class.global.is_some() && self.blocks.iter().any(is_method)
        };
        let unknown = list_keys(value).into_iter().find(|key| !is_declared(key));
        unknown.map_or(Ok(()), |field| {
            Err(StubMismatch::UndeclaredField { class: class.class.unwrap(), field })
        })
    }

    /// A class's own and inherited fields, each with the class that declares it.
    fn collect_fields(&self, class: &'a Block) -> Vec<(&'static str, &'a Member)> {
        let is_parent =
            |block: &&Block| class.parents.iter().any(|&parent| block.class == Some(parent));
        let inherited =
            self.blocks.iter().filter(is_parent).flat_map(|block| self.collect_fields(block));
        class.fields.iter().map(|field| (class.class.unwrap(), field)).chain(inherited).collect()
    }
}

/// The types of the keys and values of `V[]` or `table<K, V>`.
fn parse_table_type(type_name: &str) -> Option<(&str, &str)> {
    let list = type_name.strip_suffix("[]").map(|item| ("integer", item));
    list.or_else(|| type_name.strip_prefix("table<")?.strip_suffix('>')?.split_once(", "))
}
