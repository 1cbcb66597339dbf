//! The bundled scenarios, and the pages about rules and scenarios.

use wozcraft::games::war::scenario::Placement;
use wozcraft::games::war::{Rules, War};
use wozcraft::team::bundled;

use crate::support::{assert_generated, load_scenario};

#[test]
fn each_scenario_has_a_description_and_is_symmetric() {
    for (name, _) in bundled::list_scenarios::<War>() {
        let scenario = load_scenario::<War>(name);
        assert!(!scenario.name.is_empty() && scenario.description.lines().count() == 1, "{name}");
        let map = scenario.layout.resolve_map(1);
        for square in map.terrain.squares() {
            let opposite = map.terrain.rotate_180(square);
            assert_eq!(map.terrain.exists(square), map.terrain.exists(opposite), "{name} {square}");
            for layer in [&map.fixed, &map.units] {
                let expected = layer.get(&opposite).map(|placement| Placement {
                    token: placement.token.to_opposite_race(),
                    ..*placement
                });
                assert_eq!(layer.get(&square).copied(), expected, "{name} {square}");
            }
        }
    }
}

#[test]
fn the_scenarios_page_lists_the_bundled_ones() {
    let rows = bundled::list_scenarios::<War>().into_iter().map(|(name, _)| {
        let scenario = load_scenario::<War>(name);
        let (terrain, about) = (&scenario.layout.resolve_map(1).terrain, &scenario.description);
        let (width, height) = (terrain.width(), terrain.height());
        format!("| `{name}` | {width} by {height} | {} s | {about} |\n", scenario.timeout_secs)
    });
    let header = "\n| Name | Board | Timeout | Description |\n|---|---|---|---|\n";
    assert_generated(
        "docs/scenarios.md",
        "boards",
        &format!("{header}{}\n", String::from_iter(rows)),
    );
}

#[test]
fn the_rules_page_has_every_key_with_its_default() {
    let rows = Rules::default().values().map(|(rule, value)| {
        let (min, max) = (rule.range.start(), rule.range.end());
        format!("| `{}` | {value} | {min} to {max} | {} |\n", rule.key, rule.description)
    });
    let header = "\n| Key | Default | Range | Meaning |\n|---|---|---|---|\n";
    assert_generated("docs/rules.md", "keys", &format!("{header}{}\n", String::from_iter(rows)));
}
