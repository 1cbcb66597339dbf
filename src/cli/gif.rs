//! `wozcraft replay gif`.

use std::io::Write;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::outputs::{OutputKind, validate_outputs};
use super::stdio::Stdout;
use super::value_parsers::parse_speed;
use super::{create_usage_error, inputs};
use crate::common::{files, text};
use crate::render::{Animation, Presentation};
use crate::replay::Recording;

const DEFAULT_SECONDS: f32 = 20.0;
const MAX_SECONDS: f32 = 600.0;

/// Write the match as an animated GIF
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wozcraft replay gif lost.wozreplay --from 600 --speed 2")]
pub struct Args {
    /// The replay file
    pub file: PathBuf,
    /// The file to write [default: the replay's name, ending in .gif]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The first tick to show
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: u32,
    /// The tick to stop at [default: the end]
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    /// Playback speed, as a multiple of real time [default: 1, or higher so that it lasts 20
    /// seconds]
    #[arg(long, value_name = "FACTOR", value_parser = parse_speed)]
    speed: Option<f32>,
    /// The maximum length of the image's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 680, value_parser = clap::value_parser!(u16).range(64..=2048))]
    size: u16,
}

pub fn run<G: Presentation>(recording: &Recording<G>, args: &Args) -> anyhow::Result<()> {
    let ticks = inputs::resolve_tick(recording, Some(args.from))?
        ..inputs::resolve_tick(recording, args.to)?;
    if ticks.is_empty() {
        return Err(create_usage_error(format!("--from must be less than {}", ticks.end)));
    }
    let seconds = ticks.len() as f32 / G::TICKS_PER_SECOND;
    let speed = args.speed.unwrap_or((seconds / DEFAULT_SECONDS).max(1.0));
    let seconds = seconds / speed;
    if seconds > MAX_SECONDS {
        return Err(create_usage_error(format!(
            "the animation would last {seconds:.0} s, and the limit is {MAX_SECONDS} s: \
             raise --speed, or select a range with --from and --to"
        )));
    }
    let path = args.output.clone().unwrap_or_else(|| args.file.with_extension("gif"));
    validate_outputs([(OutputKind::Gif, Some(&*path))], [args.file.clone()])?;
    let progress_bar = ProgressBar::no_length();
    files::write_with(&path, |file| {
        Animation { ticks, speed, size: args.size }.write(recording, file, |frame, frame_count| {
            progress_bar.set_length(frame_count.into());
            progress_bar.set_position(frame.into());
        })
    })?;
    progress_bar.finish_and_clear();
    // Text after the last frame would corrupt a GIF that goes to standard output.
    if !files::is_standard_output(&path) {
        let name = path.to_string_lossy();
        writeln!(Stdout, "{}: {seconds:.1} s at speed {speed:.1}", text::escape_controls(&name))?;
    }
    Ok(())
}
