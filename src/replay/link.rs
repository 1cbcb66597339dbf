//! A setup encoded in the fragment of a URL: `#match=` and then gzipped JSON in URL-safe base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use super::Recordable;
use super::schema;
use crate::common::{Diagnostic, Diagnostics};
use crate::session::Setup;

const FRAGMENT_PREFIX: &str = "#match=";
/// What diagnostics call a link.
const DISPLAY_NAME: &str = "the link";
/// The size limit of a fragment. Browsers accept at least this length.
pub const MAX_FRAGMENT_BYTES: usize = 512 << 10;
const MAX_DECOMPRESSED_BYTES: usize = 32 << 20;

/// A link that has been decompressed. Its game is known only at run time.
pub struct Link(schema::Setup);

/// The link to a match: `base_url`, which may be empty, and the fragment. If `setup`
/// [has unnamed modules](Setup::has_unnamed_modules), it must be that of a finished recording.
pub fn encode_link<G: Recordable>(base_url: &str, setup: &Setup<G>) -> Result<String, Diagnostic> {
    let link =
        schema::Setup::from_model(setup, G::write_scenario(&setup.scenario), G::RULES_VERSION);
    let json = serde_json::to_vec(&link).expect("a link is serializable");
    let mut compressed = Vec::new();
    GzEncoder::new(&json[..], Compression::best())
        .read_to_end(&mut compressed)
        .expect("writing to a Vec cannot fail");
    let fragment = URL_SAFE_NO_PAD.encode(compressed);
    if fragment.len() > MAX_FRAGMENT_BYTES {
        return Err(Diagnostic::new_too_large(DISPLAY_NAME, MAX_FRAGMENT_BYTES)
            .with_hint("share a replay file instead".to_owned()));
    }
    Ok(replace_fragment(base_url, &format!("{FRAGMENT_PREFIX}{fragment}")))
}

/// `base_url` with `fragment`, which starts with `#`, in place of its own.
pub fn replace_fragment(base_url: &str, fragment: &str) -> String {
    format!("{}{fragment}", base_url.trim().split('#').next().unwrap_or_default())
}

impl Link {
    pub fn is_link(text: &str) -> bool {
        text.contains(FRAGMENT_PREFIX)
    }

    /// Decodes a whole URL or only its fragment. Whitespace, which email may insert, is ignored.
    pub fn decode(text: &str) -> Result<Self, Diagnostic> {
        let (_, fragment) = text
            .split_once(FRAGMENT_PREFIX)
            .ok_or_else(|| Diagnostic::new(DISPLAY_NAME, format!("has no {FRAGMENT_PREFIX}")))?;
        let fragment: String = fragment.split_whitespace().collect();
        if fragment.len() > MAX_FRAGMENT_BYTES {
            return Err(Diagnostic::new_too_large(DISPLAY_NAME, MAX_FRAGMENT_BYTES));
        }
        let create_corruption_error = || {
            Diagnostic::new(DISPLAY_NAME, "is truncated or corrupt")
                .with_hint("copy all of it, to its last character".to_owned())
        };
        let compressed = URL_SAFE_NO_PAD.decode(fragment).map_err(|_| create_corruption_error())?;
        let mut json = Vec::new();
        GzDecoder::new(&compressed[..])
            .take(MAX_DECOMPRESSED_BYTES as u64 + 1)
            .read_to_end(&mut json)
            .map_err(|_| create_corruption_error())?;
        if json.len() > MAX_DECOMPRESSED_BYTES {
            return Err(Diagnostic::new_too_large("the decompressed link", MAX_DECOMPRESSED_BYTES));
        }
        serde_json::from_slice(&json).map(Self).map_err(|error| {
            Diagnostic::new(
                DISPLAY_NAME,
                format!("holds no match that this program knows: {error}"),
            )
        })
    }

    /// The [`Game::NAME`](crate::engine::Game::NAME) of its game.
    pub fn game_name(&self) -> &str {
        &self.0.game
    }

    /// A warning, if the link was made under another version of the rules.
    pub fn describe_rules_change<G: Recordable>(&self) -> Option<String> {
        let (linked, current) = (self.0.rules_version, G::RULES_VERSION);
        (linked != current).then(|| {
            format!(
                "The rules have changed: this link was made under version {linked}, and plays \
                 under version {current}, so its match may differ."
            )
        })
    }

    pub fn into_setup<G: Recordable>(self) -> Result<Setup<G>, Diagnostics> {
        if self.game_name() != G::NAME || !self.0.has_brain_count(G::ROLES.len()) {
            return Err(
                Diagnostic::new(DISPLAY_NAME, format!("holds no match of {}", G::TITLE)).into()
            );
        }
        self.0.into_model(DISPLAY_NAME, "the link's scenario")
    }
}
