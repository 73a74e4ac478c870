//! What a format cannot hold.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Omission {
    LaterGames,
    Variations,
    IrregularVariations,
    Passes,
    MoveOrder,
    Comments,
    Labels,
    SecondLabels,
    NotesWithoutMove,
    Characters,
    Marks,
    Depths,
    Times,
    Facts,
    Rule,
    Size,
}

pub(crate) type Omissions = BTreeSet<Omission>;

impl Omission {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::LaterGames => "every game but the first",
            Self::Variations => "variations",
            Self::IrregularVariations => "variations that set up stones or repeat a colour",
            Self::Passes => "what follows a pass or an illegal move",
            Self::MoveOrder => "the order of moves that do not alternate from an empty board",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::SecondLabels => "all but the first label of a point",
            Self::NotesWithoutMove => "notes on nodes without a move",
            Self::Characters => "characters that the encoding lacks",
            Self::Marks => "marks",
            Self::Depths => "the depths and bounds of values",
            Self::Times => "move times",
            Self::Facts => "names and other properties",
            Self::Rule => "the rule",
            Self::Size => "the board's size",
        }
    }
}
