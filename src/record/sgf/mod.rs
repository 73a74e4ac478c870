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
    const RENJU: [&str; 10] =
        ["renju", "rif", "soosorv", "soosyrv", "yamaguchi", "taraguchi", "tarannikov", "sakata", "连珠", "連珠"];
    let name = name.trim().to_lowercase();
    let numbered = name.parse().ok().and_then(Rule::numbered);
    numbered.or(name.parse().ok()).or(RENJU.iter().any(|word| name.starts_with(word)).then_some(Rule::Renju))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::OpeningRule;

    #[test]
    fn each_of_our_own_names_for_a_renju_opening_rule_means_renju() {
        for rule in OpeningRule::ALL {
            assert_eq!(rule_named(&rule.name.to_uppercase()), rule.is_for_renju().then_some(Rule::Renju), "{rule}");
        }
    }
}
