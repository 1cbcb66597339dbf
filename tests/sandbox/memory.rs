//! The memory limit bounds the process's memory use.
#![cfg(target_os = "linux")]

use serde_json::Value;

use crate::support::binary::{BINARY, CommandOutput, PLAY, Workspace};
use crate::support::{MatchBuilder, board};

/// Plays in a process whose writable memory is limited to `limit_mib`.
fn play_with_limit(plan: &MatchBuilder, limit_mib: u32) -> Value {
    let workspace = Workspace::from_builder(plan);
    let script = format!("ulimit -d {} && exec \"$0\" {PLAY} --json --jobs 1", limit_mib << 10);
    CommandOutput::capture(workspace.command("sh").args(["-c", &script, BINARY])).json()
}

#[test]
fn fragmentation_counts_against_the_limit() {
    for make_string in ["('x'):rep(size)", "table.concat({piece, 'x'})"] {
        // It retains one string in every `stride` bytes, and then creates longer ones.
        for (first_size, stride) in [(400, 60_000), (20_000, 200_000), (300_000, 4_000_000)] {
            let player = format!(
                "retained, size = retained or {{}}, size and size * 5 // 4 or {first_size}
                 local strings, piece = {{}}, ('x'):rep(size)
                 for i = 1, math.min(45e6 // size, 30000) do strings[i] = {make_string} end
                 for i = 1, #strings, math.max({stride} // size, 8) do retained[#retained + 1] = strings[i] end"
            );
            let plan = board("Hh").rule("timeout_secs", 8).human("player", &player);
            let result = play_with_limit(&plan, 400);
            assert!(result["sides"][0]["decisions"].as_u64().unwrap() > 5, "{result}");
        }
    }
}

#[test]
fn many_units_cannot_exhaust_memory_with_marks_or_output() {
    let plan = board(&format!("{} {}h", ["S".repeat(40).as_str(); 40].join(" "), ".".repeat(39)));
    let play = |soldier| {
        play_with_limit(&plan.clone().rule("timeout_secs", 1).human("soldier", soldier), 300)
    };
    let marking = play(
        "text = text or ('x'):rep(200) for _ = 1, 800 do mark(1, 1, text) end return wait(9000)",
    );
    assert_eq!(
        (&marking["reason"], &marking["sides"][0]["faults"]),
        (&"timeout".into(), &0.into())
    );
    let printing = play("text = text or ('x'):rep(1000) for _ = 1, 90 do print(text) end");
    assert_eq!(printing["sides"][0]["forfeit"], "memory");
}
