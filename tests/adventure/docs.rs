//! The manual's commands and examples do what it says.

use wozcraft::adventure::{Source, check};

/// The text of each fenced block of one language.
fn extract_blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks: Vec<&str> =
        fenced.filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_example_files_are_valid() {
    let page = include_str!("../../docs/adventure-formats.md");
    let example =
        |language| Source::new(&format!("a.{language}"), extract_blocks(page, language)[0]);
    assert_eq!(check(&[example("json")]), []);
    assert_eq!(check(&[example("dot"), example("xml")]), []);
}

/// In what a command is shown to print, a line `...` stands for any lines.
#[cfg(unix)]
#[test]
fn the_commands_print_what_is_shown() {
    use crate::support::{BINARY, Server, read_stdout};

    let (directory, mut server) = (tempfile::tempdir().unwrap(), None);
    let blocks = extract_blocks(include_str!("../../docs/adventures.md"), "console");
    for example in blocks.iter().flat_map(|block| block.split("$ ").skip(1)) {
        let (command, expected_output) = example.split_once('\n').unwrap();
        // A free port replaces the default one.
        if let Some(arguments) = command.strip_prefix("wozcraft adventure serve ") {
            server = Some(Server::start(&arguments.split(' ').collect::<Vec<_>>()));
            continue;
        }
        let port = server.as_ref().map_or(0, |server| server.address.port());
        let command = command.replace(" connect ", &format!(" connect --port {port} "));
        let script = format!("wozcraft() {{ '{BINARY}' \"$@\"; }}; {{ {command}; }} 2>&1");
        let mut shell = assert_cmd::Command::new("sh");
        let printed = read_stdout(shell.current_dir(directory.path()).args(["-c", &script]));
        let mut rest = printed.as_str();
        for segment in expected_output.split("...\n") {
            rest = rest.split_once(segment).unwrap_or_else(|| panic!("{command}\n{printed}")).1;
        }
    }
}
