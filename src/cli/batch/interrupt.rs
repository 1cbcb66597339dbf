//! Ctrl-C during a run.

use std::path::Path;

use async_channel::Receiver;

use crate::common::{shell, text};
use crate::tournament::BatchResults;

/// What a shell expects after Ctrl-C: `STATUS_CONTROL_C_EXIT`, or 128 + `SIGINT`.
const EXIT_STATUS: i32 = if cfg!(windows) { 0xC000_013A_u32.cast_signed() } else { 130 };

/// Receives a message on Ctrl-C. Once the receiver is dropped, or has an unread message, Ctrl-C
/// exits at once.
pub fn listen_for_interrupt() -> Receiver<()> {
    let (sender, receiver) = async_channel::bounded(1);
    // Without a handler Ctrl-C kills the process, which also leaves the results file valid.
    _ = ctrlc::set_handler(move || {
        if sender.try_send(()).is_err() {
            std::process::exit(EXIT_STATUS);
        }
    });
    receiver
}

/// Prints how to resume the run, and exits. `has_seed_option` is whether `--seed` was given.
pub fn exit_with_resume_hint(
    results: &BatchResults,
    results_path: Option<&Path>,
    has_seed_option: bool,
) -> ! {
    let (progress, seed) = (results.progress(), results.schedule().seed);
    let mut arguments: Vec<_> = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let instructions = match results_path {
        Some(path) => format!(
            "{} contains them and the seed {seed}. To resume, run the same command:",
            path.display()
        ),
        None => {
            let seed_option = (!has_seed_option).then(|| ["--seed".to_owned(), seed.to_string()]);
            let results_option = ["--results".to_owned(), find_unused_results_name()];
            let index = arguments.iter().position(|it| it == "--").unwrap_or(arguments.len());
            arguments.splice(index..index, seed_option.into_iter().flatten().chain(results_option));
            "They are lost: only a run with --results FILE can be resumed. To start one:".to_owned()
        }
    };
    let command =
        shell::join_arguments(["wozcraft"].into_iter().chain(arguments.iter().map(String::as_str)));
    let message = format!(
        "interrupted after {} of {} games. {instructions}\n  {command}",
        progress.played_count, progress.planned_count
    );
    eprintln!("\n{}", text::escape_controls(&message));
    std::process::exit(EXIT_STATUS)
}

fn find_unused_results_name() -> String {
    let numbered = (2..).map(|number| format!("results-{number}.jsonl"));
    let mut names = std::iter::once("results.jsonl".to_owned()).chain(numbered);
    names.find(|name| !Path::new(name).exists()).expect("the sequence is infinite")
}
