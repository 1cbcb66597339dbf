//! Serializes a scenario as editable RON. Results files store a hash of this text.

use super::{GeneratorConfig, Layout, Map, Scenario};
use crate::scenario::ron_file::{self, format_block};

impl Scenario {
    /// Omits the rules that have their default values.
    pub fn write(&self) -> String {
        self.format_ron(false)
    }

    /// Includes every rule, so that the result does not depend on the defaults.
    pub fn write_with_defaults(&self) -> String {
        self.format_ron(true)
    }

    fn format_ron(&self, include_defaults: bool) -> String {
        let mut lines = Vec::new();
        lines.push(format!("timeout_secs: {},", self.timeout_secs));
        match &self.layout {
            Layout::Random(generator_config) => {
                lines.push(format_generator_config(generator_config))
            }
            Layout::Drawn(map) => {
                let rows = map
                    .format_rows([&map.fixed, &map.units])
                    .into_iter()
                    .map(|row| format!("{row:?}"));
                lines.extend(format_block("board: Drawn([", rows, "]),"));
                lines.extend(format_block("place: [", format_placements(map), "],"));
            }
        }
        lines.extend(self.rules.lines(include_defaults));
        ron_file::format_file([&self.name, &self.description], lines)
    }
}

fn format_generator_config(generator_config: &GeneratorConfig) -> String {
    let values = [
        Some(generator_config.width.into()),
        Some(generator_config.height.into()),
        generator_config.resource_squares,
        generator_config.patches,
    ];
    let fields = GeneratorConfig::RULES
        .iter()
        .zip(values)
        .filter_map(|(rule, value)| Some(format!("{}: {}", rule.key, value?)));
    format!("board: Random({}),", fields.collect::<Vec<_>>().join(", "))
}

/// The `place` entries: custom amounts, and units that share a square with a fixed object.
fn format_placements(map: &Map) -> impl Iterator<Item = String> {
    let fixed = map.fixed.iter().filter(|(_, placement)| placement.amount.is_some());
    let units = map
        .units
        .iter()
        .filter(|(square, placement)| placement.amount.is_some() || map.fixed.contains_key(square));
    fixed.chain(units).map(|(square, placement)| {
        let key = if placement.token.race().is_some() { "health" } else { "amount" };
        let amount =
            placement.amount.map(|amount| format!(", {key}: {amount}")).unwrap_or_default();
        format!(
            "(x: {}, y: {}, letter: {:?}{amount})",
            square.x,
            square.y,
            placement.token.letter()
        )
    })
}
