//! The `tengen` command. Each subcommand is a file with its `Args` and a `run`.

mod analyze;
mod bench;
mod book;
mod claim;
mod completions;
mod connect6;
mod convert;
mod diagram;
mod input;
mod jobs;
mod library;
mod openings;
mod options;
mod output;
mod play;
mod prepare;
mod puzzles;
mod review;
mod scene;
mod score;
mod search;
mod show;
mod solve;
mod standing;
mod status;
mod verify;

use std::io;
use std::panic::resume_unwind;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::stack::on_big_stack;
use output::Output;

const EXAMPLES: &str = "\
Examples:
  tengen analyze h8i9j10 --multipv 3
  tengen review game.psq --html game.html
  tengen solve h8a1i9b1h9 --proof win.proof
  tengen verify win.proof
  tengen play --level 5
  tengen book study.lib h8h9i9
  tengen prepare kagetsu --opening-rule soosorv-8
  tengen puzzles tournament.sgf
  tengen show h8i9j10 --rule renju
  tengen convert game.psq -o game.sgf
  tengen openings
  tengen connect6 play

Exit status: 0 done, 1 some input was bad, 2 wrong usage.";

/// Gomoku and renju for players and scripts
#[derive(Parser)]
#[command(name = "tengen", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Args),
    Review(review::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Play(play::Args),
    Book(book::Args),
    Prepare(prepare::Args),
    Puzzles(puzzles::Args),
    Show(show::Args),
    Convert(convert::Args),
    Openings(openings::Args),
    Connect6(connect6::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the `tengen` command on this process's arguments.
pub fn run_cli() -> ExitCode {
    on_big_stack(|| run_command(Cli::parse())).unwrap_or_else(|panic| resume_unwind(panic))
}

/// Runs `tengen connect6 engine`, for the GUIs that pass no arguments.
pub fn run_connect6() -> ExitCode {
    let run = || {
        run_command(Cli::parse_from(
            ["tengen", "connect6", "engine"].map(Into::into).into_iter().chain(std::env::args_os().skip(1)),
        ))
    };
    on_big_stack(run).unwrap_or_else(|panic| resume_unwind(panic))
}

fn run_command(Cli { command }: Cli) -> ExitCode {
    let mut output = Output::default();
    if let Err(error) = crate::eval::check_environment() {
        output::complain(&format!("{error:#}"));
        return ExitCode::from(2);
    }
    let result = match command {
        Command::Analyze(args) => analyze::run(&args, &mut output),
        Command::Review(args) => review::run(&args, &mut output),
        Command::Solve(args) => solve::run(&args, &mut output),
        Command::Verify(args) => verify::run(&args, &mut output),
        Command::Play(args) => play::run(&args, &mut output),
        Command::Book(args) => book::run(&args, &mut output),
        Command::Prepare(args) => prepare::run(&args, &mut output),
        Command::Puzzles(args) => puzzles::run(&args, &mut output),
        Command::Show(args) => show::run(&args, &mut output),
        Command::Convert(args) => convert::run(&args, &mut output),
        Command::Openings(args) => openings::run(&args, &mut output),
        Command::Connect6(args) => connect6::run(&args, &mut output),
        Command::Bench(args) => bench::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command(), &mut output),
    };
    match result {
        Err(error) if error.is::<options::Usage>() => {
            output::complain(&error.to_string());
            ExitCode::from(2)
        }
        Err(error) if !is_closed_pipe(&error) => {
            output::complain(&output::with_hint(&format!("{error:#}")));
            ExitCode::FAILURE
        }
        _ if output.has_refused() => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader, such as `head`, has all it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_is_well_formed_and_shows_examples() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("tengen {}", command.get_name())), "{}", command.get_name());
        }
    }
}
