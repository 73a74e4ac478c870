//! What the name of a rule means, in SGF's `RU` or in the renju.net database.

use crate::game::{OpeningRule, Rule};

/// The words by which records name each opening rule, in small letters and without spaces.
const OPENING_RULES: [(OpeningRule, &[&str]); 5] = [
    (OpeningRule::SOOSORV_8, &["soosorv", "soosyrv", "soosõrv", "索索夫"]),
    (OpeningRule::TARAGUCHI_10, &["taraguchi", "taraguti", "tarannikov", "塔拉山口", "タラグチ"]),
    (OpeningRule::YAMAGUCHI, &["yamaguchi", "山口"]),
    (OpeningRule::SWAP2, &["swap2"]),
    (OpeningRule::SWAP1, &["swap1"]),
];

pub(super) fn opening_rule_named(name: &str) -> Option<OpeningRule> {
    let name = name.to_lowercase();
    let joined = name.replace([' ', '-', '_'], "");
    let listed = OPENING_RULES.iter().find(|(_, words)| words.iter().any(|word| joined.contains(word)));
    listed.map(|&(rule, _)| rule).or(has_word(&name, "rif").then_some(OpeningRule::RIF))
}

/// The rule of play: by its name or the protocol's number, or else the one that goes with an opening rule.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let by_word = || Rule::ALL.into_iter().find(|rule| has_word(&name, rule.name()));
    let by_opening = || opening_rule_named(&name).map(OpeningRule::usual_rule);
    let is_renju = || ["renju", "sakata", "连珠", "連珠", "有禁"].iter().any(|word| name.contains(word));
    let plain = name.parse().ok().and_then(Rule::numbered).or(name.parse().ok());
    plain.or_else(by_word).or_else(by_opening).or_else(|| is_renju().then_some(Rule::Renju))
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphabetic()).any(|each| each == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_our_own_names_means_its_opening_rule_and_that_ones_rule_of_play() {
        for rule in OpeningRule::ALL {
            let name = rule.name.to_uppercase();
            assert_eq!((opening_rule_named(&name), rule_named(&name)), (Some(rule), Some(rule.usual_rule())));
        }
    }

    #[test]
    fn a_rule_of_play_counts_before_an_opening_rule() {
        let cases = [
            ("Swap gomoku + Taraguchi-10", Some(Rule::Renju)),
            ("Gomoku - Swap 2", Some(Rule::Standard)),
            ("Freestyle, Swap2", Some(Rule::Freestyle)),
            ("Soosyrv-5", Some(Rule::Renju)),
            ("caro-overline", Some(Rule::CaroOverline)),
            ("4", Some(Rule::Renju)),
            ("Terrific", None),
        ];
        for (name, rule) in cases {
            assert_eq!(rule_named(name), rule, "{name}");
        }
    }
}
