//! A brain as a value: its file and the modules that it can require.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tokens::{Token, tokenize};
use crate::common::{Diagnostic, text};

/// The size limit of one Lua file.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// One Lua file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file name in diagnostics. A match does not depend on it.
    pub file: String,
    pub text: Arc<str>,
}

/// The uses of `require` in a file.
#[derive(Default)]
pub struct Requirements<'a> {
    /// The names that are string literals.
    pub names: Vec<&'a str>,
    /// Whether it may also compute a name at run time.
    is_dynamic: bool,
}

impl Source {
    pub fn new(file: impl Into<String>, text: &str) -> Self {
        Self { file: file.into(), text: text::normalize_line_endings(text).into() }
    }

    pub fn find_requirements(&self) -> Requirements<'_> {
        use Token::{Symbol, Text, Word};

        let tokens: Vec<Token> = tokenize(&self.text).into_iter().map(|(token, _)| token).collect();
        let mut requirements = Requirements::default();
        for index in (0..tokens.len()).filter(|&index| tokens[index] == Word("require")) {
            match tokens[index + 1..] {
                [Text(name), ..] | [Symbol('('), Text(name), Symbol(')'), ..] => {
                    requirements.names.push(name);
                }
                _ => requirements.is_dynamic = true,
            }
            if let [Symbol(','), Text(name), Symbol(')'), ..] = tokens[index + 1..] {
                // As in `pcall(require, "name")`.
                requirements.names.push(name);
            }
        }
        requirements
    }
}

/// The module that `require(name)` loads, among those for which `exists` is true.
pub fn resolve_module(name: &str, exists: impl Fn(&str) -> bool) -> Option<String> {
    let name = name.to_lowercase();
    if exists(&name) {
        return Some(name);
    }
    let segments: Vec<_> =
        name.split(['.', '/', '\\']).filter(|segment| !segment.is_empty()).collect();
    let path = segments.join("/");
    let init_path = format!("{path}/init");
    [path, init_path].into_iter().find(|candidate| exists(candidate))
}

/// The Lua sources of one role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brain {
    pub main: Source,
    /// By relative path, in lower case, with `/` and without `.lua`.
    pub modules: BTreeMap<String, Source>,
    /// The error of each module that could not be read and that no source names. It is raised only
    /// if the brain requires that module.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub unreadable_modules: BTreeMap<String, String>,
}

impl Brain {
    /// `main`, with those of `module_names` that it could require, which `read` supplies: the ones
    /// that the sources name or, if one of the sources computes a name, all of them.
    pub fn with_required_modules(
        main: Source,
        module_names: &[String],
        mut read: impl FnMut(&str) -> Result<Source, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let available: BTreeSet<&str> = module_names.iter().map(String::as_str).collect();
        let mut brain = Self::from(main);
        let (mut pending, mut is_dynamic) = (vec![brain.main.clone()], false);
        while let Some(source) = pending.pop() {
            let requirements = source.find_requirements();
            is_dynamic |= requirements.is_dynamic;
            for name in requirements.names {
                if let Some(name) = resolve_module(name, |name| available.contains(name))
                    && !brain.modules.contains_key(&name)
                {
                    let module = read(&name)?;
                    pending.push(module.clone());
                    brain.modules.insert(name, module);
                }
            }
        }
        let is_needed = |name: &&str| is_dynamic && !brain.modules.contains_key(*name);
        let mut unnamed: Vec<_> = available.into_iter().filter(is_needed).collect();
        // `read` has a size limit for them all, so the shallowest come first.
        unnamed.sort_by_key(|name| name.matches('/').count());
        for name in unnamed {
            match read(name) {
                Ok(module) => _ = brain.modules.insert(name.into(), module),
                Err(error) => {
                    _ = brain.unreadable_modules.insert(name.into(), error.message.clone())
                }
            }
        }
        Ok(brain)
    }

    /// A brain of one file.
    #[cfg(feature = "internals")]
    pub fn from_single_file(file: &str, text: &str) -> Self {
        Source::new(file, text).into()
    }

    /// The modules for which `is_loaded` is true, and those that they or the main file name,
    /// directly or through other modules.
    pub fn find_used_modules(&self, is_loaded: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let mut used: BTreeSet<_> =
            self.modules.keys().filter(|name| is_loaded(name)).cloned().collect();
        let mut pending: Vec<_> = used.iter().map(|name| &self.modules[name]).collect();
        pending.push(&self.main);
        while let Some(source) = pending.pop() {
            for name in source.find_requirements().names {
                if let Some(name) = resolve_module(name, |name| self.modules.contains_key(name))
                    && used.insert(name.clone())
                {
                    pending.push(&self.modules[&name]);
                }
            }
        }
        used
    }

    /// Removes private data: unused modules, and the leading directories of each file's path.
    pub fn prepare_for_sharing(&mut self, is_loaded: impl Fn(&str) -> bool) {
        let used = self.find_used_modules(&is_loaded);
        self.modules.retain(|name, _| used.contains(name));
        self.unreadable_modules.retain(|name, _| is_loaded(name));
        self.main.file = text::keep_last_segments(&self.main.file, 2);
        for (name, source) in &mut self.modules {
            source.file = text::keep_last_segments(&source.file, 1 + name.split('/').count());
        }
    }

    /// Whether both have the same modules and source text, regardless of file names.
    pub fn has_same_code(&self, other: &Self) -> bool {
        self.modules.keys().eq(other.modules.keys())
            && self.sources().zip(other.sources()).all(|(left, right)| left.text == right.text)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.main).chain(self.modules.values())
    }
}

impl From<Source> for Brain {
    fn from(main: Source) -> Self {
        Self { main, modules: BTreeMap::new(), unreadable_modules: BTreeMap::new() }
    }
}
