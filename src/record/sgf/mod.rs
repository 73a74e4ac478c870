//! Smart Game Format: collections of trees with comments, labels and set-up stones.

mod read;
mod token;
mod write;

pub(super) use read::read;
pub(super) use token::find_tree;
pub(super) use write::write;

use crate::game::Rule;

/// The rule that a value of `RU` means: a rule's name, the protocol's number, or one of renju's opening rules.
fn rule_named(name: &str) -> Option<Rule> {
    const RENJU: [&str; 9] =
        ["renju", "rif", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "sakata", "连珠", "連珠"];
    let name = name.trim().to_lowercase();
    let numbered = name.parse().ok().and_then(Rule::numbered);
    numbered.or(name.parse().ok()).or(RENJU.iter().any(|word| name.starts_with(word)).then_some(Rule::Renju))
}
