//! What a match is asked to be.

use std::path::PathBuf;

use anyhow::Result;

use super::player::Contestant;
use super::terms::{Terms, setting};
use crate::lab::elo::Sprt;
use crate::record::SEATS;

const EXAMPLES: &str = "\
A value shown as N[,N] is for both players, or for the first and the second.
With no limit given, the clock is 250 ms a move and 6000 ms a game.

Examples:
  tengen-lab match ./new ./old --openings book.txt --turn-ms 20 --sprt 0,10 --jobs 2
  tengen-lab match ./pbrain-tengen --openings book.txt --nodes 20000 --second-info max_depth=6
  tengen-lab match ./pbrain-tengen ./pbrain-rapfi --openings book.txt --pause-ms 0,20 --grace-ms 100,1000";

/// Play two Gomocup programs, or two settings of one, against each other
///
/// Each opening is played twice, with the colours swapped. Results are from the first player's side.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::lab) struct Options {
    /// The program under test, or a quoted command line
    first: String,
    /// Its opponent [default: the same program]
    second: Option<String>,

    /// Stop once the first player is shown to be ELO1 stronger rather than ELO0, or the reverse, with 5% errors
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// Append each game to this file as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    #[command(flatten)]
    pub(super) terms: Terms,
    /// An INFO setting for the first player; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Players")]
    first_info: Vec<String>,
    /// An INFO setting for the second player; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Players")]
    second_info: Vec<String>,
}

impl Options {
    pub(super) fn players(&self) -> Result<[Contestant; 2]> {
        self.terms.check_count(2)?;
        let player = |seat: usize, line: &str, settings| {
            self.terms.player(seat, format!("{} player ({line})", SEATS[seat]), line, settings)
        };
        let second = self.second.as_ref().unwrap_or(&self.first);
        Ok([player(0, &self.first, &self.first_info)?, player(1, second, &self.second_info)?])
    }
}
