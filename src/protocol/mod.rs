//! The Gomocup protocol and Yixin-Board's [`dialect`] of it, as `protocol.md` describes them.
//!
//! One thread turns bytes into [`lines`], lines into [`command`]s, and queues those in the [`inbox`].
//! Another runs the [`session`], which holds the [`settings`] and the [`game`], searches, and writes each [`reply`].

mod blocked;
mod command;
mod database;
mod dialect;
mod game;
mod inbox;
mod lines;
mod openings;
mod overline;
mod parser;
mod reply;
mod report;
mod session;
mod settings;
mod verb;

use std::io::{self, BufReader, IsTerminal, Write};
use std::process::ExitCode;
use std::{env, panic};

use crate::eval;
use crate::game::Error;
use crate::stack::on_big_stack;
use inbox::Inbox;
use parser::Parser;
use reply::{HELP, Reply, ReplyWriter, VERSION};
use session::Session;

/// Runs `pbrain-tengen` on the standard streams.
pub fn run_protocol() -> ExitCode {
    // Piskvork reads stderr as answers, so even a panic is silent unless RUST_LOG asks.
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    panic::set_hook(Box::new(|panic| log::error!("{panic}")));

    if let Some(status) = answer_arguments() {
        return status;
    }
    if let Err(error) = eval::check_environment() {
        let _ = writeln!(io::stdout(), "ERROR {error:#}");
        return ExitCode::from(2);
    }
    on_big_stack(serve).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve() {
    // Reading starts first, so that the engine's start-up counts against a request that is already waiting.
    let inbox = Inbox::spawn(Parser::new(lines::lines(BufReader::new(io::stdin()))));
    let mut output = ReplyWriter::new(io::stdout());
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        output.send(Reply::Message("tengen speaks the Gomocup protocol. Type HELP for the commands."));
    }
    Session::new(inbox, output).run();
}

/// Deals with a command line that asks for something other than play.
fn answer_arguments() -> Option<ExitCode> {
    // Yixin-Board passes --force-utf8 to every engine.
    let argument = env::args_os().skip(1).find(|argument| argument != "--force-utf8")?;
    let (text, status) = match &*argument.to_string_lossy() {
        "--help" | "-h" | "help" | "/?" => (HELP.to_owned(), 0),
        "--version" | "-V" => (format!("pbrain-tengen {VERSION}"), 0),
        other => {
            let other = Error::excerpt(other);
            (format!("ERROR '{other}' is not an option: commands are read from standard input; try --help"), 2)
        }
    };
    // If nobody reads this, there is nobody to tell.
    let _ = writeln!(io::stdout(), "{text}");
    Some(ExitCode::from(status))
}
