//! `tengen-lab connect6`.

mod learn;
mod matches;
mod openings;
mod selfplay;
mod train;

use anyhow::Result;

/// Learn Connect6's weights, and play matches of it
#[derive(clap::Args)]
pub(super) struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Learn(learn::Options),
    Match(matches::Options),
}

pub(super) fn run(options: &Options) -> Result<()> {
    match &options.command {
        Command::Learn(options) => learn::run(options),
        Command::Match(options) => matches::run(options),
    }
}
