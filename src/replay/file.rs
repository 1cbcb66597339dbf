//! Replay files: a signature, the format's version, and then a gzip stream that holds one line of
//! JSON and each tick's events.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::recording::Summary;
use super::schema::{self, FORMAT_VERSION, Header};
use super::{Recordable, Recording, RulesStatus};
use crate::common::{Diagnostic, Diagnostics};

pub const EXTENSION: &str = "wozreplay";
/// The size limit of a replay, both as a file and decompressed.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// Exceeds the size of any tick on the largest board. Decoded events are ten times as large.
const MAX_TICK_BYTES: usize = 16 << 20;
pub const SIGNATURE: &[u8] = b"WozCraft replay\n";

/// The bytes of a replay file. Unless `with_sources`, it holds no line of any brain.
pub fn encode_replay<G: Recordable>(recording: &Recording<G>, with_sources: bool) -> Vec<u8> {
    let scenario = G::write_resolved_scenario(&recording.resolved);
    let mut setup =
        schema::Setup::from_model(&recording.setup, scenario, recording.rules_version());
    if !with_sources {
        setup.remove_sources();
    }
    let mut summary = recording.summary.clone();
    for group in summary.faults.iter_mut().flatten() {
        group.diagnostic = group.diagnostic.redact_for_sharing(with_sources);
    }
    let prefix = [SIGNATURE, &setup.format_version().to_le_bytes()].concat();
    let header = Header::new(setup, recording.tick_count(), summary);
    let mut encoder = GzEncoder::new(prefix, Compression::default());
    let line = serde_json::to_string(&header).expect("a header is serializable") + "\n";
    let compressed = encoder
        .write_all(line.as_bytes())
        .and_then(|()| encoder.write_all(recording.encoded_events()));
    compressed.and_then(|()| encoder.finish()).expect("writing to a Vec cannot fail")
}

/// A replay that has been decompressed. Its game is known only at run time.
pub struct Replay {
    file: String,
    header: Header,
    events: Vec<u8>,
}

impl Replay {
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let Some(remaining) = bytes.strip_prefix(SIGNATURE) else {
            let is_truncated = SIGNATURE.starts_with(bytes);
            return Err(if is_truncated {
                create_truncation_error(file)
            } else {
                Diagnostic::new(file, "is not a WozCraft replay")
            });
        };
        let (version, compressed) =
            remaining.split_first_chunk().ok_or_else(|| create_truncation_error(file))?;
        let version = u16::from_le_bytes(*version);
        if version > FORMAT_VERSION {
            let message = format!(
                "has replay format {version}, and this program reads up to {FORMAT_VERSION}"
            );
            return Err(
                Diagnostic::new(file, message).with_hint("a newer WozCraft opens it".to_owned())
            );
        }
        let mut body = Vec::new();
        match GzDecoder::new(compressed).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut body) {
            Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                return Err(create_truncation_error(file));
            }
            Err(error) => return Err(create_corruption_error(file, error)),
            Ok(length) if length > MAX_FILE_BYTES => {
                return Err(Diagnostic::new_too_large(file, MAX_FILE_BYTES));
            }
            Ok(_) => {}
        }
        let header_end = memchr::memchr(b'\n', &body)
            .ok_or_else(|| create_corruption_error(file, "it has no header"))?;
        let header = serde_json::from_slice(&body[..header_end])
            .map_err(|error| create_corruption_error(file, error))?;
        body.drain(..=header_end);
        Ok(Self { file: file.to_owned(), header, events: body })
    }

    /// The [`Game::NAME`](crate::engine::Game::NAME) of its game.
    pub fn game_name(&self) -> &str {
        &self.header.setup.game
    }

    pub fn into_recording<G: Recordable>(self) -> Result<Recording<G>, Diagnostics> {
        let Self { file, header, events } = self;
        if header.setup.game != G::NAME {
            let message = format!("is a replay of {:?}, not of {}", header.setup.game, G::NAME);
            return Err(Diagnostic::new(file, message).into());
        }
        let ((setup, tick_count, summary), role_count) = (header.into_parts(), G::ROLES.len());
        let is_valid = is_valid_summary(&summary, role_count)
            && (setup.has_brain_count(role_count) || setup.has_brain_count(0));
        let rules_version = setup.rules_version;
        let setup = setup.into_model::<G>(&file, &format!("{file} (its scenario)"))?;
        let resolved = Arc::new(G::resolve_scenario(&setup.scenario, setup.seed));
        if !is_valid || !(1..=G::max_ticks(&resolved)).contains(&tick_count) {
            return Err(create_corruption_error(&file, "its header is inconsistent").into());
        }
        let mut recording = Recording::new(setup, resolved);
        recording.summary = summary;
        if rules_version != G::RULES_VERSION {
            recording.rules_status = RulesStatus::Unchecked { rules_version };
        }
        let mut remaining = &events[..];
        for tick in 0..tick_count {
            let window = &remaining[..remaining.len().min(MAX_TICK_BYTES)];
            let (events, remainder) =
                postcard::take_from_bytes::<Vec<G::Event>>(window).map_err(|_| {
                    create_corruption_error(
                        &file,
                        format!("the events of tick {tick} cannot be read"),
                    )
                })?;
            let encoded;
            (encoded, remaining) = remaining.split_at(window.len() - remainder.len());
            recording.append(&events, encoded);
        }
        Ok(recording)
    }
}

/// Whether the match has ended, and each index in `summary` is in range.
fn is_valid_summary(summary: &Summary, role_count: usize) -> bool {
    let Summary { outcome, faults, fault_occurrences, .. } = summary;
    outcome.is_some()
        && faults.iter().flatten().all(|group| group.role < role_count)
        && fault_occurrences.iter().all(|fault| fault.group_index < faults[fault.agent.side].len())
}

fn create_truncation_error(file: &str) -> Diagnostic {
    Diagnostic::new(file, "is truncated: the end of the replay is missing")
}

fn create_corruption_error(file: &str, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(file, format!("is corrupt: {reason}"))
}
