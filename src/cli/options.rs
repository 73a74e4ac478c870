//! Options that several subcommands share.

use std::fmt;
use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::game::{OpeningRule, Rule, Size};
use crate::record::ReadOptions;
use crate::text;

/// The game being played.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct BoardOptions {
    /// The rule [default: the file's, else freestyle]
    #[arg(long, ignore_case = true, value_parser = rule_parser())]
    pub(super) rule: Option<Rule>,
    /// The board, as 15 or 20x15 [default: the file's, else 15]
    #[arg(long)]
    pub(super) size: Option<Size>,
}

/// How to read an INPUT.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct InputOptions {
    #[command(flatten)]
    pub(super) board: BoardOptions,
    /// The encoding of a file's text, such as gbk or shift_jis [default: the one that it names, else a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    /// Take only the Nth game or position of an input, from 1
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZeroUsize>,
    #[arg(skip)]
    pub(super) wants_variations: bool,
}

impl InputOptions {
    pub(super) fn reading(self) -> ReadOptions {
        let BoardOptions { rule, size } = self.board;
        ReadOptions { rule, size, encoding: self.encoding, is_main_line_enough: !self.wants_variations }
    }
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.map(Rule::name)).try_map(|name| name.parse::<Rule>())
}

pub(super) fn opening_rule_parser() -> impl TypedValueParser<Value = OpeningRule> {
    PossibleValuesParser::new(OpeningRule::ALL.map(|rule| rule.name)).try_map(|name| name.parse::<OpeningRule>())
}

pub(super) fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    text::encoding_named(name).ok_or("use a name such as utf-8, utf-16, gbk, shift_jis, big5 or windows-1251")
}

/// Wrong usage that the argument parser cannot see. It ends the program with status 2.
#[derive(Debug)]
pub(super) struct Usage(pub(super) &'static str);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Usage {}
