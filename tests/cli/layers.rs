//! Imports run one way.

use std::fs;
use std::path::{Path, PathBuf};

/// The layers of the brain games, the lowest first. Each may import those before it.
const LAYERS: [&str; 10] = [
    "common",
    "engine",
    "scenario",
    "scripting",
    "session",
    "replay",
    "render",
    "team",
    "tournament",
    "games",
];

fn may_import(module: &str, imported: &str) -> bool {
    let find_layer = |name| LAYERS.iter().position(|layer| *layer == name);
    let is_layer = find_layer(imported).is_some();
    match module {
        _ if module == imported => true,
        "adventure" => imported == "common",
        "engine" => false,
        "scripting" => ["common", "engine"].contains(&imported),
        "locate" => is_layer,
        "api" => is_layer || imported == "locate",
        "gui" => is_layer || imported == "adventure",
        "cli" => imported != "api",
        _ => is_layer && find_layer(imported) < find_layer(module),
    }
}

fn list_files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] }).collect()
}

/// The paths from the crate's root that `code` names outside comments, and must not.
/// `module_path` is its module's.
fn find_violations(module_path: &[&str], code: &str) -> Vec<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code =
        Vec::from_iter(lines).join("\n").replace(&"super::".repeat(module_path.len()), "crate::");
    let other_game = match module_path {
        ["games", "war", ..] => "games::kanonball",
        ["games", "kanonball", ..] => "games::war",
        _ => "\0",
    };
    let is_violation = |path: &&str| {
        let imported = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        !may_import(module_path[0], imported) || path.starts_with(other_game)
    };
    let violations = code.split("crate::").skip(1).filter(is_violation);
    violations.map(|path| path.lines().next().unwrap().to_owned()).collect()
}

#[test]
fn each_module_imports_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in
        list_files(&root).iter().filter(|path| path.extension().is_some_and(|it| it == "rs"))
    {
        let module = path.strip_prefix(&root).unwrap().with_extension("");
        let module_path: Vec<_> =
            module.iter().map(|it| it.to_str().unwrap()).filter(|it| *it != "mod").collect();
        if !["lib", "main"].contains(&module_path[0]) {
            let violations = find_violations(&module_path, &fs::read_to_string(path).unwrap());
            assert_eq!(violations, [""; 0], "{}", path.display());
        }
    }
}

#[test]
fn an_upward_import_is_found_anywhere_in_a_file() {
    let code = "use crate::common::text;\n#[cfg(test)]\nmod tests;\nuse super::super::gui::App;";
    assert_eq!(find_violations(&["replay", "file"], code), ["gui::App;"]);
    assert_eq!(find_violations(&["engine", "game"], "use crate::scripting::Api;").len(), 1);
    assert_eq!(find_violations(&["games", "war"], "crate::games::kanonball::Id").len(), 1);
}
