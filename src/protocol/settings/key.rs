//! The keys of `INFO`.

/// An `INFO` key that the engine heeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::protocol) enum Key {
    TimeoutTurn,
    TimeoutMatch,
    TimeLeft,
    MaxMemory,
    MaxNode,
    MaxDepth,
    Rule,
    Strength,
    Contempt,
    HashSize,
    ThreadNum,
    Pondering,
    ShowDetail,
    UseDatabase,
    DatabaseReadOnly,
}

/// In the order of the keys.
const NAMES: [(Key, &str); 15] = [
    (Key::TimeoutTurn, "timeout_turn"),
    (Key::TimeoutMatch, "timeout_match"),
    (Key::TimeLeft, "time_left"),
    (Key::MaxMemory, "max_memory"),
    (Key::MaxNode, "max_node"),
    (Key::MaxDepth, "max_depth"),
    (Key::Rule, "rule"),
    (Key::Strength, "strength"),
    (Key::Contempt, "contempt"),
    (Key::HashSize, "hash_size"),
    (Key::ThreadNum, "thread_num"),
    (Key::Pondering, "pondering"),
    (Key::ShowDetail, "show_detail"),
    (Key::UseDatabase, "usedatabase"),
    (Key::DatabaseReadOnly, "database_readonly"),
];

impl Key {
    pub fn named(word: &str) -> Option<Self> {
        NAMES.into_iter().find_map(|(key, name)| name.eq_ignore_ascii_case(word).then_some(key))
    }

    pub(super) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }
}
