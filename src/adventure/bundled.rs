//! The adventures that are compiled in.

use super::Source;

pub struct BundledAdventure {
    pub name: &'static str,
    pub summary: &'static str,
    files: &'static [(&'static str, &'static str)],
}

macro_rules! include_files {
    ($($path:literal),+) => {
        &[$(($path, include_str!(concat!("../../scenarios/adventures/", $path)))),+]
    };
}

pub const ADVENTURES: &[BundledAdventure] = &[
    BundledAdventure {
        name: "lost-peon",
        summary: "An orc peon has one night to bring the clan's treasures home (JSON)",
        files: include_files!("lost-peon.json"),
    },
    BundledAdventure {
        name: "silent-tower",
        summary: "A peasant must light the border beacon before the raid (STAG)",
        files: include_files!("silent-tower/entities.dot", "silent-tower/actions.xml"),
    },
];

pub fn find_adventure(name: &str) -> Option<&'static BundledAdventure> {
    ADVENTURES.iter().find(|bundled| bundled.name.eq_ignore_ascii_case(name))
}

impl BundledAdventure {
    pub fn sources(&self) -> Vec<Source> {
        self.files.iter().map(|&(name, text)| Source::new(name, text)).collect()
    }
}
