//! Validation and comparison of player names.

use caseless::Caseless;
use thiserror::Error;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The maximum length of a name, in characters of its composed form (NFC).
const MAX_NAME_LENGTH: usize = 64;

/// Includes the Hebrew geresh. Keyboards and autocorrection substitute these for one another.
const APOSTROPHES: &str = "'\u{2018}\u{2019}\u{2bc}\u{5f3}";
/// Includes the Armenian, Hebrew and Japanese hyphens.
const HYPHENS: &str = "-\u{2010}\u{2011}\u{2013}\u{58a}\u{5be}\u{30a0}\u{ff1d}";
/// Includes the no-break and ideographic spaces.
const SPACES: &str = " \u{a0}\u{202f}\u{3000}";
/// The period, the middle dots of Catalan, Chinese and Japanese, the Hebrew gershayim, and the
/// Tibetan and Ethiopic separators.
const SEPARATORS: &str = ".\u{b7}\u{2027}\u{30fb}\u{ff65}\u{5f4}\u{f0b}\u{1361}";
/// Invisible characters that select letter shapes in Persian, Indic and Mongolian spelling.
const JOINERS: &str = "\u{200c}\u{200d}\u{180e}";

/// The message states the naming rule.
#[derive(Debug, Error)]
#[error(
    "A name is letters of any script, spaces, apostrophes, hyphens and periods, \
     in at most {MAX_NAME_LENGTH} characters."
)]
pub struct PlayerNameError;

pub fn validate_player_name(name: &str) -> Result<(), PlayerNameError> {
    let is_allowed = |character: char| {
        character.is_alphabetic()
            || is_combining_mark(character)
            || [APOSTROPHES, HYPHENS, SPACES, SEPARATORS, JOINERS]
                .iter()
                .any(|set| set.contains(character))
    };
    if name.chars().all(is_allowed)
        && name.contains(char::is_alphabetic)
        && name.nfc().count() <= MAX_NAME_LENGTH
    {
        return Ok(());
    }
    Err(PlayerNameError)
}

/// Returns the key that identifies the player called `name`. It is independent of letter case,
/// Unicode normalization form, joiners, and the variant of apostrophe, hyphen or space.
pub fn normalize_name(name: &str) -> String {
    let folded = name.nfd().flat_map(char::to_lowercase).default_case_fold().nfd();
    let unify_variants = |character| match character {
        _ if APOSTROPHES.contains(character) => '\'',
        _ if HYPHENS.contains(character) => '-',
        _ if SPACES.contains(character) => ' ',
        _ => character,
    };
    folded.filter(|&character| !JOINERS.contains(character)).map(unify_variants).collect()
}
