//! `wozcraft` and `wozcraft watch`: the window.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgGroup;

use super::inputs::MatchArgs;

/// Open the window on a battle, a replay or a link
#[derive(clap::Args)]
#[command(
    override_usage = "wozcraft watch [OPTIONS] <HUMANS> <ORCS>\n       wozcraft watch <REPLAY>\n       wozcraft watch <LINK>"
)]
#[command(group(
    ArgGroup::new("match_options")
        .args(["scenario", "game", "seed", "timeout", "rules"])
        .multiple(true)
        .requires("second")
))]
#[command(
    after_help = "Examples:\n  wozcraft watch mine rush --seed 7\n  wozcraft watch lost.wozreplay\n  wozcraft watch '#match=H4sI...'"
)]
pub struct Args {
    /// The first side's team, a replay file, or a link in quotes
    #[arg(value_name = "HUMANS")]
    first: PathBuf,
    /// The second side's team
    #[arg(value_name = "ORCS")]
    second: Option<PathBuf>,
    #[command(flatten)]
    options: MatchArgs,
}

const HEADLESS_HINT: &str = "`wozcraft match HUMANS ORCS` plays without a window";

#[cfg(not(feature = "gui"))]
pub fn run(_: Option<&Args>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this program was built without the `gui` feature\nhelp: {HEADLESS_HINT}")
}

#[cfg(feature = "gui")]
pub use window::run;

#[cfg(feature = "gui")]
mod window {
    use std::path::Path;

    use super::*;
    use crate::cli::create_usage_error;
    use crate::engine::pool;
    use crate::games::with_game;
    use crate::gui::{self, Launch, Origin};
    use crate::locate;
    use crate::render::Presentation;
    use crate::replay::link::Link;
    use crate::session::Match;

    pub fn run(args: Option<&Args>) -> anyhow::Result<ExitCode> {
        let launch = args.map(build_launch).transpose()?;
        // Bevy panics when it finds no display or no graphics driver.
        let default_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if gui::has_opened() {
                return default_hook(panic);
            }
            let cause = panic.payload_as_str().unwrap_or_default();
            eprintln!("error: the window cannot open: it needs a display and a graphics driver");
            eprintln!("note: {cause}\nhelp: {HEADLESS_HINT}");
            std::process::exit(1);
        }));
        Ok(if gui::run(launch).is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn build_launch(Args { first, second, options }: &Args) -> anyhow::Result<Launch> {
        let text = first.to_string_lossy();
        match second {
            Some(second) => {
                with_game!(options.rule_args.game, G => build_match_launch::<G>([first, second], options))
            }
            None if first.is_file() => Ok(Launch::from_replay(first)?),
            None if Link::is_link(&text) || text.contains("://") => Ok(Launch::from_link(&text)?),
            None if first.extension().is_some() => Ok(Launch::from_replay(first)?),
            None => Err(create_usage_error("expected two teams, a replay file or a link")),
        }
    }

    fn build_match_launch<G: Presentation>(
        teams: [&Path; 2],
        options: &MatchArgs,
    ) -> anyhow::Result<Launch> {
        let setup = options.build_setup::<G>(teams)?;
        let trial = setup.clone();
        pool::spawn_and_wait(async move { Match::new(&trial).map(drop) })?;
        let [first, second] = teams.map(|name| {
            let directory = locate::open_directory::<G>(name)?;
            anyhow::Ok(match directory.disk_path() {
                Some(path) => Some(Origin::Path(path.to_owned())),
                // It is in an archive or a flat download, and so cannot be edited in place.
                None if name.components().count() > 1 || locate::path_exists(name) => None,
                None => Some(Origin::Bundled(directory.name().into())),
            })
        });
        Ok(Launch::from_setup(setup, [first?, second?]))
    }
}
