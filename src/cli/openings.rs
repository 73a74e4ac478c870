//! `tengen openings`.

use anyhow::Result;
use serde::Serialize;

use super::options::BoardOptions;
use super::output::Output;
use crate::game::{NamedOpening, Size};

const EXAMPLES: &str = "\
Examples:
  tengen openings
  tengen openings --json | jq -r .position | tengen show --rule renju";

/// List the 26 named openings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |arg| arg.help("The board on whose centre the moves begin, as 15 or 20x15 [default: 15]")))]
// The rule changes nothing here, but scripts may pass it.
#[command(mut_arg("rule", |arg| arg.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    board: BoardOptions,
    /// Print one JSON object for each opening
    #[arg(long)]
    json: bool,
}

/// A named opening in JSON.
#[derive(Serialize)]
pub(super) struct OpeningRecord {
    code: &'static str,
    name: &'static str,
    chinese: &'static str,
    position: String,
}

impl OpeningRecord {
    pub(super) fn new(opening: NamedOpening, size: Size) -> Self {
        let position = opening.moves(size).map(|point| point.to_string()).concat();
        Self { code: opening.code, name: opening.japanese, chinese: opening.chinese, position }
    }
}

pub(super) fn run(args: &Args, output: &mut Output) -> Result<()> {
    for opening in NamedOpening::ALL {
        let record = OpeningRecord::new(opening, args.board.size.unwrap_or_default());
        if args.json {
            output.json(&record)?;
        } else {
            output
                .print(&format!("{:<4} {:<10} {}  {}\n", record.code, record.name, record.chinese, record.position))?;
        }
    }
    Ok(())
}
