//! The names that an adventure defines, as a trie of words.

use std::collections::HashMap;
use std::ops::Range;

use super::world::{Action, ActionId, Format, Room, RoomId, Thing, ThingId};

/// The words of `text` in lower case. STAG ignores punctuation; in JSON it is part of a name.
pub fn split_words(format: Format, text: &str) -> Vec<String> {
    let is_separator = |c: char| match format {
        Format::Json => c.is_whitespace(),
        Format::Stag => !c.is_alphanumeric(),
    };
    text.split(is_separator).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Everything that has one name.
#[derive(Debug, Default)]
pub struct NameTargets {
    pub things: Vec<ThingId>,
    pub rooms: Vec<RoomId>,
    /// The room of each exit, and the exit's index in that room.
    pub exits: Vec<(RoomId, usize)>,
    /// The actions that it triggers.
    pub actions: Vec<ActionId>,
}

impl NameTargets {
    pub fn is_entity(&self) -> bool {
        !self.things.is_empty() || !self.rooms.is_empty()
    }

    pub fn is_trigger(&self) -> bool {
        !self.actions.is_empty()
    }

    fn is_name(&self) -> bool {
        self.is_entity() || self.is_trigger() || !self.exits.is_empty()
    }
}

/// A name among the words of a command.
pub struct Mention<'w> {
    pub words: Range<usize>,
    pub targets: &'w NameTargets,
}

#[derive(Debug)]
pub struct Lexicon {
    words: HashMap<String, usize>,
    /// From a node and a word to the next node. The root is node 0.
    edges: HashMap<(usize, usize), usize>,
    nodes: Vec<NameTargets>,
}

impl Lexicon {
    pub fn new(format: Format, rooms: &[Room], things: &[Thing], actions: &[Action]) -> Self {
        let nodes = vec![NameTargets::default()];
        let mut lexicon = Self { words: HashMap::new(), edges: HashMap::new(), nodes };
        for (id, room) in rooms.iter().enumerate() {
            if format == Format::Stag {
                lexicon.insert_name(format, &room.name).rooms.push(RoomId(id));
                continue;
            }
            for (index, exit) in room.exits.iter().enumerate() {
                lexicon.insert_name(format, &exit.name).exits.push((RoomId(id), index));
            }
        }
        for (id, thing) in things.iter().enumerate() {
            lexicon.insert_name(format, &thing.name).things.push(ThingId(id));
        }
        for (id, action) in actions.iter().enumerate() {
            for trigger in &action.triggers {
                lexicon.insert_name(format, trigger).actions.push(ActionId(id));
            }
        }
        lexicon
    }

    fn insert_name(&mut self, format: Format, name: &str) -> &mut NameTargets {
        let mut node = 0;
        // No command is long enough to contain a name with more words.
        for word in split_words(format, name).into_iter().take(super::MAX_LINE_BYTES) {
            let next_word_id = self.words.len();
            let word = *self.words.entry(word).or_insert(next_word_id);
            node = *self.edges.entry((node, word)).or_insert_with(|| {
                self.nodes.push(NameTargets::default());
                self.nodes.len() - 1
            });
        }
        &mut self.nodes[node]
    }

    fn find_child(&self, node: usize, word: &str) -> Option<usize> {
        self.edges.get(&(node, *self.words.get(word)?)).copied()
    }

    pub fn contains_word(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    /// Looks up the name that consists of exactly `words`.
    pub fn find(&self, words: &[String]) -> Option<&NameTargets> {
        let node = words.iter().try_fold(0, |node, word| self.find_child(node, word))?;
        Some(&self.nodes[node]).filter(|targets| targets.is_name())
    }

    /// Returns every name in `words`, including nested ones, ordered by start and then by length.
    pub fn find_mentions(&self, words: &[String]) -> Vec<Mention<'_>> {
        let mut mentions = Vec::new();
        for start in 0..words.len() {
            let mut node = 0;
            for (last, word) in words.iter().enumerate().skip(start) {
                let Some(next) = self.find_child(node, word) else { break };
                node = next;
                if self.nodes[node].is_name() {
                    mentions.push(Mention { words: start..last + 1, targets: &self.nodes[node] });
                }
            }
        }
        mentions
    }

    /// Each group of exits that share a room and a name.
    pub fn list_duplicate_exits(&self) -> impl Iterator<Item = &[(RoomId, usize)]> {
        let by_room = self.nodes.iter().flat_map(|node| node.exits.chunk_by(|a, b| a.0 == b.0));
        by_room.filter(|exits| exits.len() > 1)
    }
}
