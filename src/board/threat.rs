//! What a stone makes along its four lines together.

use std::sync::OnceLock;

use super::pattern::Pattern;

/// What a stone on an empty point would make, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Threat {
    /// An overline or a double four, for Black in renju. Double threes take a closer look.
    Foul,
    #[default]
    None,
    Three,
    DoubleThree,
    Four,
    /// A four, and an open two or closed three to go on with.
    FourPlus,
    FourThree,
    /// An open four or two fours: either way, one stone cannot stop it.
    OpenFour,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = Self::Five as usize + 1;

    pub(crate) fn of(patterns: [Pattern; 4], has_fouls: bool) -> Self {
        let count = |pattern| patterns.iter().filter(|&&other| other == pattern).count();
        let (fours, threes) = (count(Pattern::Four) + count(Pattern::OpenFour), count(Pattern::OpenThree));
        match (fours, threes) {
            _ if count(Pattern::Five) > 0 => Self::Five,
            _ if count(Pattern::Foul) > 0 => Self::Foul,
            (2.., _) if has_fouls => Self::Foul,
            _ if fours >= 2 || count(Pattern::OpenFour) > 0 => Self::OpenFour,
            (1, 1..) => Self::FourThree,
            (1, 0) if count(Pattern::ClosedThree) + count(Pattern::OpenTwo) > 0 => Self::FourPlus,
            (1, 0) => Self::Four,
            // Where Black may play two threes, at most one of them is real.
            (_, 2..) if !has_fouls => Self::DoubleThree,
            (_, 1..) => Self::Three,
            _ => Self::None,
        }
    }

    /// Whether this is a four, or could be after an opposing stone: spoiling half of a foul leaves a legal four.
    pub(super) fn may_be_four(self) -> bool {
        self.is_forcing() || self == Self::Foul
    }

    /// Whether the opponent must answer on the same line.
    pub(crate) fn is_forcing(self) -> bool {
        self >= Self::Four
    }
}

/// [`Threat::of`] as a table. Few patterns are common, so what is used of it stays in the fastest cache.
pub(super) struct ThreatTable([Threat; 1 << 16]);

impl ThreatTable {
    /// Derived on first use.
    pub(super) fn of(has_fouls: bool) -> &'static Self {
        static TABLES: [OnceLock<Box<ThreatTable>>; 2] = [const { OnceLock::new() }; 2];
        TABLES[usize::from(has_fouls)].get_or_init(|| {
            let (mut table, kinds) = (Box::new(Self([Threat::None; 1 << 16])), Pattern::ALL.len());
            for number in 0..kinds.pow(4) {
                let patterns = [0, 1, 2, 3].map(|digit| Pattern::ALL[number / kinds.pow(digit) % kinds]);
                let nibbles = patterns.iter().fold(0, |nibbles, &pattern| nibbles << 4 | pattern as usize);
                table.0[nibbles] = Threat::of(patterns, has_fouls);
            }
            table
        })
    }

    /// The threat of four patterns, packed a nibble each.
    #[inline(always)]
    pub(super) fn threat(&self, patterns: u16) -> Threat {
        self.0[usize::from(patterns)]
    }
}

/// How many empty points hold each threat from a three up, nine bits to a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ThreatCounts(u64);

impl ThreatCounts {
    const BITS: usize = 9;
    const UNITS: [u64; Threat::COUNT] = {
        let mut units = [0; Threat::COUNT];
        let mut threat = Threat::Three as usize;
        while threat < Threat::COUNT {
            units[threat] = 1 << ((threat - Threat::Three as usize) * Self::BITS);
            threat += 1;
        }
        units
    };

    pub(crate) fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 + Self::UNITS[new as usize] - Self::UNITS[old as usize];
    }

    pub(crate) fn count(self, threat: Threat) -> u64 {
        self.0 / Self::UNITS[threat as usize] % (1 << Self::BITS)
    }

    pub(crate) fn has(self, threat: Threat) -> bool {
        self.count(threat) > 0
    }

    pub(crate) fn has_at_least(self, threat: Threat) -> bool {
        self.0 >= Self::UNITS[threat as usize]
    }
}
