//! `tengen-lab`: the means to measure the engine and to improve it. Each subcommand has its own file or folder.

mod book;
mod connect6;
mod elo;
mod learn;
mod matches;
mod openings;
mod pair;
mod program;
mod progress;
mod selfplay;
mod shard;
mod train;
#[cfg(feature = "tune")]
mod tune;
mod workers;

use std::panic::resume_unwind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::stack::on_big_stack;

/// Measure and improve the tengen engine.
#[derive(Parser)]
#[command(name = "tengen-lab", version)]
struct Lab {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Connect6(connect6::Options),
    Gauntlet(Box<matches::gauntlet::Options>),
    Learn(Box<learn::Options>),
    Match(Box<matches::Options>),
    OpeningRule(matches::opening_rule::Options),
    Openings(openings::Options),
    Selfplay(selfplay::Options),
    Train(train::Options),
    #[cfg(feature = "tune")]
    Tune(Box<tune::Options>),
    /// Tune the search's values by SPSA (needs a build with --features tune)
    #[cfg(not(feature = "tune"))]
    Tune {
        #[arg(hide = true, allow_hyphen_values = true)]
        _ignored: Vec<std::ffi::OsString>,
    },
}

/// Runs `tengen-lab` with the arguments of this process.
pub fn run() -> ExitCode {
    on_big_stack(run_command).unwrap_or_else(|panic| resume_unwind(panic))
}

fn run_command() -> ExitCode {
    let command = Lab::parse().command;
    if let Err(error) = crate::eval::check_environment() {
        eprintln!("error: {error:#}");
        return ExitCode::from(2);
    }
    let result = match command {
        Command::Connect6(options) => connect6::run(&options),
        Command::Gauntlet(options) => matches::gauntlet::run(&options),
        Command::Learn(options) => learn::run(&options),
        Command::Match(options) => matches::run(&options),
        Command::OpeningRule(options) => matches::opening_rule::run(&options),
        Command::Openings(options) => openings::run(&options),
        Command::Selfplay(options) => selfplay::run(&options),
        Command::Train(options) => train::run(&options),
        #[cfg(feature = "tune")]
        Command::Tune(options) => tune::run(&options),
        #[cfg(not(feature = "tune"))]
        Command::Tune { .. } => {
            Err(anyhow::anyhow!("the search's values are constants in this build: build it with --features tune"))
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
