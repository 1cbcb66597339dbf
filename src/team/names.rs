//! Classification of files and directories by name.

use std::fmt::Write;

/// Suffixes of the archives that can be read.
const SUPPORTED_SUFFIXES: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
/// Suffixes of other archives and compressed files. A compound suffix precedes its last part.
const UNSUPPORTED_SUFFIXES: [&str; 22] = [
    ".tar.xz", ".tar.bz2", ".tar.zst", ".tar.lz", ".7z", ".rar", ".xz", ".txz", ".bz2", ".tbz",
    ".tbz2", ".zst", ".tzst", ".gz", ".lz", ".lz4", ".lzma", ".z", ".zipx", ".cab", ".dmg", ".iso",
];
/// Words in the names of directories that belong to a team, as `lib`, `old-2` and `v1` do.
const AUXILIARY_WORDS: &str = "archive backup backups bak copy draft drafts example examples lib \
    libs old older orig original prev previous spec test tests tmp v vendor versions";
const HANDOUT_WORDS: &str = "handout provided sample skeleton starter template";
const PROJECT_WORDS: &str = "assets brains code doc docs images img lua mine notes replays report \
    screenshots source src team";

/// Whether an operating system, an archiver or Git created the entry.
pub fn is_system_metadata(name: &str) -> bool {
    let known_names = [".DS_Store", "__MACOSX", ".git", "Thumbs.db"];
    name.starts_with("._") || known_names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// For each word of `name`, whether it is one of the space-separated `known_words`.
fn match_words(name: &str, known_words: &str) -> impl Iterator<Item = bool> {
    let words =
        name.split(|character: char| !character.is_alphabetic()).filter(|it| !it.is_empty());
    words.map(|word| known_words.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// Whether `name` is a conventional one for a team's libraries, tests or earlier versions.
pub fn is_auxiliary(name: &str) -> bool {
    let matches = Vec::from_iter(match_words(name, AUXILIARY_WORDS));
    // `Ann Old` is a person.
    matches.contains(&true) && (!name.contains(' ') || !matches.contains(&false))
}

/// Whether `name` suggests a team that the student was given, or has replaced.
pub fn is_handout_or_backup(name: &str) -> bool {
    is_auxiliary(name) || match_words(name, HANDOUT_WORDS).any(|is_match| is_match)
}

/// Whether `name` is a conventional one inside a project, and so is not a student's.
pub fn is_project_directory(name: &str) -> bool {
    is_handout_or_backup(name) || match_words(name, PROJECT_WORDS).any(|is_match| is_match)
}

/// `name` without `suffix`, which matches in any letter case.
pub fn strip_suffix<'n>(name: &'n str, suffix: &str) -> Option<&'n str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(stem)
}

/// `name` without its archive suffix, if the format is one that can be read.
pub fn strip_supported_suffix(name: &str) -> Option<&str> {
    SUPPORTED_SUFFIXES.iter().find_map(|suffix| strip_suffix(name, suffix))
}

/// The suffix of `name`, if it is that of an archive that cannot be read.
pub fn find_unsupported_suffix(name: &str) -> Option<&'static str> {
    let suffix = UNSUPPORTED_SUFFIXES.into_iter().find(|it| strip_suffix(name, it).is_some());
    suffix.filter(|_| strip_supported_suffix(name).is_none())
}

/// Whether `name` is that of an archive, supported or not.
pub fn is_archive_name(name: &str) -> bool {
    strip_supported_suffix(name).is_some() || find_unsupported_suffix(name).is_some()
}

/// The module that the file at `relative_path` is: `lib/util` for `Lib/Util.lua`. A hidden file
/// is not a module.
pub fn to_module_name(relative_path: &str) -> Option<String> {
    let is_visible = !relative_path.split('/').any(is_hidden);
    strip_suffix(relative_path, ".lua").filter(|_| is_visible).map(str::to_lowercase)
}

/// A file name as text. A NUL or a byte that is not UTF-8 becomes `%XX`, so that distinct names
/// stay distinct and can be typed on a command line.
pub fn decode_name(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name.push_str(&chunk.valid().replace('\0', "%00"));
        for byte in chunk.invalid() {
            write!(name, "%{byte:02X}").expect("writing to a String cannot fail");
        }
    }
    name
}

/// The display path of the entry `name` in the directory `parent`.
pub fn join_path(parent: &str, name: &str) -> String {
    format!("{}/{name}", parent.strip_suffix('/').unwrap_or(parent))
}
