//! WozCraft's rules, its Lua API and its scenario files.

mod api;
mod boards;
mod combat;
mod fairness;
mod lazy_fields;
mod messages;
mod movement;
mod properties;
mod scenarios;
#[path = "../support/mod.rs"]
mod support;
mod training;
mod work;
