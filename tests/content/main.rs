//! The bundled content: teams, scenarios, lessons, editor stubs and their documentation.

mod api;
mod balance;
mod lessons;
mod new;
mod orders;
mod scenarios;
mod stubs;
mod support;
mod teams;
