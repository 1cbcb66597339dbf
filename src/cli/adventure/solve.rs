//! `adventure solve`: a walkthrough that can be piped into `adventure play`.

use std::io::Write;
use std::process::ExitCode;

use clap::Args;

use super::FileArgs;
use crate::adventure::{Solution, Verdict, solve};
use crate::cli::stdio::Stdout;
use crate::common::text;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    files: FileArgs,
    /// Search this many times as long before giving up
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// Print the verdict, the score, the walkthrough and the reasons as JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let solution = solve(&self.files.load_world()?, self.effort);
        let is_solved = matches!(solution.verdict, Verdict::Won | Verdict::Highest);
        let mut stdout = Stdout;
        if self.json {
            writeln!(stdout, "{}", serde_json::to_string(&solution)?)?;
        } else if is_solved {
            solution.walkthrough.iter().try_for_each(|line| writeln!(stdout, "{line}"))?;
            eprintln!("{}", format_summary(&solution));
        } else {
            writeln!(stdout, "{}", format_summary(&solution))?;
        }
        Ok(if is_solved { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn format_summary(
    Solution { verdict, score, winning_score, walkthrough, reasons }: &Solution,
) -> String {
    let result =
        format!("{score} of {winning_score} in {}", text::pluralize(walkthrough.len(), "turn"));
    let headline = match verdict {
        Verdict::Won => format!("Won: {result}."),
        Verdict::Highest => format!("The highest score is {result}:"),
        Verdict::Impossible => {
            format!("No walkthrough reaches the winning score of {winning_score}:")
        }
        Verdict::GaveUp => format!("Gave up, having scored {result}:"),
    };
    reasons.iter().fold(headline, |text, reason| format!("{text}\n  {reason}"))
}
