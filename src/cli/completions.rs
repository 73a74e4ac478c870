//! `tengen completions`.

use anyhow::Result;
use clap_complete::Shell;

use super::output::Output;

const EXAMPLES: &str = "\
Examples:
  source <(tengen completions bash)
  tengen completions fish > ~/.config/fish/completions/tengen.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command, output: &mut Output) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tengen", &mut script);
    output.print(&String::from_utf8(script)?)
}
