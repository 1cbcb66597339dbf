//! The map of the rooms seen so far, and the DOT of them all.

use wozcraft::adventure::{SOLO_PLAYER, map};

use crate::support::{
    build_json_adventure, build_room, build_yard, load_world, run_graphviz, run_script, start_game,
};

#[test]
fn the_grid_follows_the_compass_and_keeps_rooms_where_they_were() {
    let rooms = [
        build_room("hall", 0, &["north>loft", "up>roof", "east>vault+key"], &[]),
        build_room("loft", 1, &["south>hall"], &[]),
        build_room("roof", 1, &[], &[]),
        build_room("vault", 1, &[], &[]),
    ];
    let mut game = start_game(&build_json_adventure(&rooms, &[("key", "vault", 0)]));
    run_script(&mut game, "north => loft\nmap => !vault");
    assert_eq!(
        game.execute_line(SOLO_PLAYER, "map").text,
        "*    loft    *\n       |\n[    hall    ]\n\n\
         hall: north to loft, up (unexplored), east (locked)\n\
         loft (you are here): south to hall"
    );
    run_script(&mut game, "south then up => roof");
    let layout = game.build_layout(SOLO_PLAYER).unwrap();
    let cells: Vec<_> = layout.tiles.iter().map(|tile| tile.cell).collect();
    assert_eq!((cells, layout.current_tile_index), (vec![(0, 0), (0, -1), (1, -1)], 2));
}

#[test]
fn names_stay_text_in_dot() {
    let rooms = [
        build_room("a\"]; x [\\N&amp;\u{1b}", 0, &["in>b+key"], &[]),
        build_room("b", 2, &[], &[]),
    ];
    assert_eq!(
        map::render_dot(&load_world(&build_json_adventure(&rooms, &[("key", "b", 0)]))),
        r#"digraph adventure {
    node [shape=box];
    r0 [label="a\"]; x [\\N&amp;amp;\\u{1b}", peripheries=2];
    r0 -> r1 [label="in\nneeds key", style=dashed];
    r1 [label="b (+2)\nkey"];
}
"#
    );
}

#[test]
fn dot_shows_the_paths_that_actions_open() {
    let dot =
        map::render_dot(&load_world(&build_yard(&["open / gate, key / / vault / It swings."])));
    assert!(dot.contains(r#"r0 -> r2 [label="open", style=dotted]"#), "{dot}");
}

/// The DOT of a world whose first room has `items`, all of which are keys of both its exits.
fn export_room_with_items(room_name: &str, items: &[String]) -> String {
    let keys = items.join("+");
    let exits = [format!("{room_name}>b+{keys}"), format!("loop>{room_name}+{keys}")];
    let rooms =
        [build_room(room_name, 0, &[&exits[0], &exits[1]], &[]), build_room("b", 1, &[], &[])];
    let items: Vec<_> = items.iter().map(|item| (item.as_str(), room_name, 0)).collect();
    map::render_dot(&load_world(&build_json_adventure(&rooms, &items)))
}

fn generate_item_names(count: usize) -> Vec<String> {
    (0..count).map(|index| format!("a rather long item_{index}_")).collect()
}

#[test]
fn long_labels_keep_every_item_in_short_strings() {
    let dot = export_room_with_items("hall", &generate_item_names(1000));
    assert!(dot.split('"').all(|string| string.len() < 16_000));
    assert_eq!(dot.replace("\" +\n        \"", "").matches("item_").count(), 3000);
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_renders_long_labels() {
    for (room_name, items) in [
        ("hall".to_owned(), generate_item_names(1000)),
        ("hall".to_owned(), generate_item_names(10_000)),
        ("W".repeat(100_000), vec!["é\\\"&".repeat(10_000)]),
    ] {
        let svg =
            run_graphviz("dot", "-Tsvg", &export_room_with_items(&room_name, &items)).unwrap();
        let marker = if items.len() > 1 { "item_" } else { "é" };
        assert_eq!(svg.matches(marker).count(), 3 * items.concat().matches(marker).count());
    }
}
