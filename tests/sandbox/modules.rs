//! `require`, and which modules a replay or link holds.

use wozcraft::games::war::{HUMANS, War};
use wozcraft::replay::link::{self, Link};
use wozcraft::replay::{self, Replay};
use wozcraft::scripting::MAX_FILE_BYTES;
use wozcraft::session::Match;

use crate::support::{TestMatch, assert_contains, board};

#[test]
fn each_spelling_of_a_path_loads_one_instance_of_its_module() {
    let plan = board("Ph").file("lib/Util", "return {}").file("pkg/init", "return {}");
    let peon = "local util = require('lib.util')
        print(util == require('lib/util'), util == require('./LIB\\\\util'))
        print(require('pkg') == require('pkg.init'), require('math') == math)";
    assert_eq!(plan.human("peon", peon).play(1).printed(), ["true true", "true true"]);
}

#[test]
fn a_module_gets_its_name_and_finds_its_siblings_from_it() {
    let plan = board("Ph")
        .file("lib/Tree/init", "print(...) return require((...) .. '.node')")
        .file("lib/Tree/node", "return require((...):match('^(.+)[%./][^%./]+') .. '/class')")
        .file("lib/Tree/class", "shared = ... return 7");
    let printed = plan.human("peon", "print(require('lib.Tree'), shared)").play(1).printed();
    assert_eq!(printed, ["lib.Tree lib/tree/init.lua", "7 lib.Tree/class"]);
}

#[test]
fn a_broken_module_is_an_error_only_where_it_is_required() {
    let plan = board("Ph").file("scratch", "\nif").file("huge", &" ".repeat(MAX_FILE_BYTES + 1));
    for peon in ["if turn < 0 then require(turn) end", "if turn < 0 then require('scratch') end"] {
        plan.clone().human("peon", peon).play(1).assert_no_faults();
    }
    for (name, expected) in [("scratch", "scratch.lua:2"), ("huge", "larger than the limit")] {
        let played = plan.clone().human("peon", &format!("require('{name}' .. '')")).play(1);
        assert_contains(&played.format_faults().concat(), expected);
    }
    let at_top_level = plan.with_side_file(HUMANS, "peon", "require('scratch') return print");
    let errors = Match::new(&at_top_level.setup()).err().unwrap();
    assert_eq!(errors.0.len(), 1);
    assert_contains(&errors.to_string(), "scratch.lua:2");
}

#[test]
fn a_replay_and_a_link_hold_only_the_modules_that_were_loaded_or_named() {
    let peon = "if turn == 5 then print(require('lib.' .. 'late')) end
        if turn < 0 then require('named') pcall(require, 'optional') end";
    let plan = board("Ph")
        .rule("timeout_secs", 1)
        .file("lib/late", "return function() require('indirect') end")
        .human("peon", peon);
    let plan = ["named", "optional", "indirect", "draft", "lib/draft"]
        .iter()
        .fold(plan, |plan, name| plan.file(name, ""));
    let mut setup = plan.setup();
    assert!(setup.has_unnamed_modules());
    setup.teams[HUMANS].name = "/home/ann/class/humans".into();
    let brain = &mut setup.teams[HUMANS].brains[1];
    brain.main.file = "/peon.lua".into();
    brain.modules.get_mut("lib/late").unwrap().file = r"C:\Users\ann\humans\lib\late.lua".into();
    let played = TestMatch::play_to_end(setup);

    let link = link::encode_link("", &played.recording.setup).unwrap();
    let replay = Replay::decode("a", &replay::encode_replay(&played.recording, true)).unwrap();
    let setups = [
        Link::decode(&link).unwrap().into_setup(),
        replay.into_recording::<War>().map(|it| it.setup),
    ];
    for setup in setups.map(Result::unwrap) {
        let (team, brain) = (&setup.teams[HUMANS], &setup.teams[HUMANS].brains[1]);
        assert_eq!(
            Vec::from_iter(brain.modules.keys()),
            ["indirect", "lib/late", "named", "optional"]
        );
        let paths = [&team.name, &brain.main.file, &brain.modules["lib/late"].file];
        assert_eq!(paths, ["class/humans", "peon.lua", "humans/lib/late.lua"]);
        assert_eq!(TestMatch::play_to_end(setup).match_loop.hash(), played.match_loop.hash());
    }
}
