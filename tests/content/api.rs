//! Each game's stubs match its Lua API, and its reference is generated from them.

use strum::VariantArray;
use wozcraft::games::kanonball::{ActionResult, Kanonball};
use wozcraft::games::war::{Rules, War};
use wozcraft::session::Setup;
use wozcraft::team::bundled;

use crate::stubs::{assert_stubs_match_api, generate_reference};
use crate::support::{assert_generated, load_scenario, load_team};

#[test]
fn the_war_stubs_match_the_api() {
    let mut reporting_team = bundled::find_team::<War>("starter").unwrap();
    reporting_team.set_file("worker.lua", reporting_team.read_source("peon").unwrap().text);
    let peon =
        "local work = require('worker') return function(info) report({}) return work(info) end";
    reporting_team.set_file("peon.lua", peon.into());
    let teams = [reporting_team.load_team::<War>().unwrap(), load_team::<War>("rush")];
    let setup = Setup::<War>::new(load_scenario::<War>("default"), 1, teams);
    assert_stubs_match_api(&setup, &["PlayerInfo", "UnitInfo", "UnitInfo"]);
}

#[test]
fn the_war_stubs_document_every_rule() {
    let fields = Rules::ALL
        .iter()
        .map(|rule| format!("---@field {} integer {}\n", rule.key, rule.description));
    assert_generated("brains/stubs.lua", "rules", &String::from_iter(fields));
}

#[test]
fn the_war_reference_is_generated_from_the_stubs() {
    assert_generated("docs/brains.md", "reference", &generate_reference::<War>());
}

#[test]
fn the_kanonball_stubs_match_the_api() {
    let teams = ["planner", "tactician"].map(load_team::<Kanonball>);
    let setup = Setup::<Kanonball>::new(load_scenario::<Kanonball>("default"), 1, teams);
    assert_stubs_match_api(&setup, &["Info"]);
}

#[test]
fn the_kanonball_stubs_document_every_action_result() {
    let values = ActionResult::VARIANTS
        .iter()
        .map(|result| format!("---| {:?} # {}\n", result.name(), result.description()));
    let alias = format!("---@alias ActionResult\n{}\n", String::from_iter(values));
    assert!(
        bundled::get_stubs::<Kanonball>().replace('\r', "").contains(&alias),
        "expected in the stubs:\n{alias}"
    );
}

#[test]
fn the_kanonball_reference_is_generated_from_the_stubs() {
    assert_generated("docs/kanonball-brains.md", "reference", &generate_reference::<Kanonball>());
}
