//! The flags of `tengen solve` that ask more than who wins, and their answers.

use serde::Serialize;

use crate::cli::score::names;
use crate::game::Position;
use crate::solve::{Answer, Query, WinKind};

#[derive(Clone, Copy, clap::Args)]
#[group(conflicts_with = "in_a_row")]
pub(super) struct QueryOptions {
    /// Find the quickest win, and play it out against the longest defence
    #[arg(long)]
    shortest: bool,
    /// Look only for this kind of win by the side to move
    #[arg(long, value_name = "KIND", ignore_case = true)]
    by: Option<Kind>,
    /// List every first move that wins, or with --shortest every one that wins as quickly
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Continuous fours
    Vcf,
    /// Continuous threats: fours, and moves that threaten a VCF
    Vct,
}

#[derive(Serialize)]
pub(super) struct QueryRecord {
    by: Option<&'static str>,
    /// Of the line, if it runs to the five.
    plies: Option<usize>,
    shortest: bool,
    refuted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided_moves: Option<Vec<String>>,
}

impl QueryOptions {
    fn kind(self) -> Option<WinKind> {
        self.by.map(|kind| [WinKind::Vcf, WinKind::Vct][kind as usize])
    }

    pub(super) fn query(self) -> Option<Query> {
        let query =
            Query { kind: self.kind().unwrap_or(WinKind::Any), wants_shortest: self.shortest, wants_all: self.all };
        (self.shortest || self.all || self.by.is_some()).then_some(query)
    }

    pub(super) fn record(self, position: &Position, answer: &Answer) -> QueryRecord {
        let end = position.after_all(&answer.line);
        QueryRecord {
            by: self.kind().map(WinKind::name),
            plies: end.is_ok_and(|end| end.outcome().is_some()).then_some(answer.line.len()),
            shortest: answer.is_shortest,
            refuted: answer.is_refuted,
            winning_moves: self.all.then(|| names(&answer.winning_moves)),
            undecided_moves: self.all.then(|| names(&answer.undecided_moves)),
        }
    }
}

impl QueryRecord {
    pub(super) fn plain(&self) -> String {
        let list = |name, moves: &Option<Vec<String>>| {
            moves.as_ref().filter(|moves| !moves.is_empty()).map(|moves| format!(" {name} {}", moves.join(",")))
        };
        let parts = [
            self.by.map(|kind| format!(" by {kind}")),
            self.refuted.then(|| " refuted yes".to_owned()),
            self.plies
                .map(|plies| format!(" plies {plies} shortest {}", if self.shortest { "yes" } else { "unknown" })),
            list("winning_moves", &self.winning_moves),
            list("undecided_moves", &self.undecided_moves),
        ];
        parts.into_iter().flatten().collect()
    }
}
