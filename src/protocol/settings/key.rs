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
    HashSize,
    ThreadNum,
    Pondering,
    ShowDetail,
}

impl Key {
    const ALL: [Self; 12] = {
        use Key::*;
        [
            TimeoutTurn,
            TimeoutMatch,
            TimeLeft,
            MaxMemory,
            MaxNode,
            MaxDepth,
            Rule,
            Strength,
            HashSize,
            ThreadNum,
            Pondering,
            ShowDetail,
        ]
    };

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(word))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::TimeoutTurn => "timeout_turn",
            Self::TimeoutMatch => "timeout_match",
            Self::TimeLeft => "time_left",
            Self::MaxMemory => "max_memory",
            Self::MaxNode => "max_node",
            Self::MaxDepth => "max_depth",
            Self::Rule => "rule",
            Self::Strength => "strength",
            Self::HashSize => "hash_size",
            Self::ThreadNum => "thread_num",
            Self::Pondering => "pondering",
            Self::ShowDetail => "show_detail",
        }
    }
}
