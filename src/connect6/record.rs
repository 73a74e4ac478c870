//! Connect6's records: Little Golem's SGF, those of the Chinese competitions, and plain stones.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::position::{Position, turn_name};
use crate::game::{Color, Error, Point};
use crate::record::{GameResult, Reason, Token, Tokens, escape, find_tree, unescape};
use crate::text;

const COMPETITION: &str = "[C6]";

#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    pub(crate) position: Position,
    /// By their SGF names.
    pub(crate) facts: Vec<(String, String)>,
    /// Whether its file has comments or variations, which are not kept.
    pub(crate) has_more: bool,
}

/// Whether a text begins as a record does, and not as a list of positions.
pub(crate) fn is_record(text: &str) -> bool {
    text.trim_start().starts_with('(')
        || find_tree(text).is_some()
        || text.to_ascii_uppercase().contains(COMPETITION)
        || text.trim() == "{"
}

/// Stones in their order, however they are grouped, or `empty`.
pub(crate) fn parse_position(text: &str) -> Result<Position> {
    let stones = if text.trim().eq_ignore_ascii_case("empty") { Vec::new() } else { Point::parse_list(text)? };
    ensure!(!stones.is_empty() || !text.trim().is_empty(), "there is no stone: the empty board is 'empty'");
    Position::of(&stones)
}

/// Each game of a file, or what is wrong with it.
pub(crate) fn read(text: &str) -> Vec<Result<Game>> {
    if text.to_ascii_uppercase().contains(COMPETITION) && find_tree(text).is_none() {
        return text.split('{').skip(1).map(read_competition).collect();
    }
    let (mut games, mut offset) = (Vec::new(), 0);
    while let Some(start) = find_tree(&text[offset..]) {
        let mut tokens = Tokens::new(text, offset + start);
        games.push(read_sgf(&mut tokens));
        offset = tokens.offset;
    }
    if games.is_empty() {
        vec![Err(anyhow!("an SGF game begins with '(;', and a competition's record with '{{[C6]'"))]
    } else {
        games
    }
}

/// The main line. A bad turn spoils only its own game.
fn read_sgf(tokens: &mut Tokens) -> Result<Game> {
    let (mut game, mut turns, mut depth, mut is_main) = (Game::default(), Vec::new(), 0, true);
    loop {
        match tokens.next()? {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => break,
            Token::Close => (depth, is_main) = (depth - 1, false),
            Token::Node => {}
            Token::Value(name, value) => match &*name {
                "B" | "W" if is_main => turns.push((Color::BOTH[usize::from(name == "W")], value)),
                "AB" | "AW" | "AE" => turns.push((Color::Black, "set-up stones")),
                "FF" | "GM" | "CA" | "" => {}
                "SZ" if value.trim() == "19" => {}
                _ if turns.is_empty() => game.add_fact(&name, &unescape(value)),
                _ => game.has_more = true,
            },
        }
    }
    ensure!(game.fact("SZ").is_none(), "Connect6 is played on 19x19, and this game is not");
    for (index, &(color, value)) in turns.iter().enumerate() {
        // Little Golem writes a resignation as a turn.
        if value.eq_ignore_ascii_case("resign") {
            game.add_fact("RE", &GameResult::Win(!color, Reason::Resignation).to_string());
            break;
        }
        let mut play = || {
            let stones = Point::parse_list(value)
                .map_err(|_| anyhow!("'{}' is no turn such as j9l11", Error::excerpt(value)))?;
            game.expect(color)?;
            match stones[..] {
                [only] if index + 1 == turns.len() => game.position.place(only),
                _ => game.position.play(&stones),
            }
        };
        play().with_context(|| format!("turn {}", index + 1))?;
    }
    Ok(game)
}

/// What follows the `{` of `{[C6][black][white][result][date and place][event];B(J,10);W(I,11)MARK[1];...}`.
fn read_competition(text: &str) -> Result<Game> {
    let text = text.split_once('}').context("the record ends before its '}'")?.0;
    let (header, items) = text.split_once(';').unwrap_or((text, ""));
    let (mut game, mut names) = (Game::default(), ["PB", "PW", "DT", "EV"].into_iter());
    for field in header.split('[').skip(2).map(|field| field.trim().trim_end_matches(']')) {
        match [("先手胜", "B+"), ("后手胜", "W+"), ("平局", "0"), ("和棋", "0")]
            .into_iter()
            .find(|(words, _)| field.trim() == *words)
        {
            Some((_, result)) => game.add_fact("RE", result),
            None => game.add_fact(names.next().unwrap_or("GC"), field),
        }
    }
    let items = items.split(';').map(|item| item.replace(char::is_whitespace, "").to_ascii_uppercase());
    for (item, number) in items.filter(|item| !item.is_empty()).zip(1..) {
        let mut place = || {
            let parts = item
                .split_once('(')
                .and_then(|(side, rest)| Some((side, rest.split_once(')')?.0.replace(',', "").parse().ok()?)));
            let Some((side @ ("B" | "W"), point)) = parts else {
                bail!("'{}' is no stone such as B(J,10)", Error::excerpt(&item))
            };
            game.expect(Color::BOTH[usize::from(side == "W")])?;
            game.position.place(point)
        };
        place().with_context(|| format!("stone {number}"))?;
    }
    Ok(game)
}

impl Game {
    fn expect(&self, color: Color) -> Result<()> {
        ensure!(color == self.position.to_move(), "it is {}'s turn", self.position.to_move());
        Ok(())
    }

    pub(crate) fn fact(&self, name: &str) -> Option<&str> {
        self.facts.iter().find(|fact| fact.0 == name).map(|fact| fact.1.as_str())
    }

    pub(crate) fn add_fact(&mut self, name: &str, value: &str) {
        let value = text::cleaned(value);
        if !value.is_empty() && value != "null" && self.fact(name).is_none() {
            self.facts.push((name.into(), value));
        }
    }

    /// As Little Golem writes it, with a node for each turn.
    pub(crate) fn sgf(&self) -> String {
        let facts: String = self.facts.iter().map(|(name, value)| format!("{name}[{}]", escape(value))).collect();
        let turns: String = self
            .position
            .turns()
            .zip(["B", "W"].into_iter().cycle())
            .map(|(turn, side)| format!(";{side}[{}]", turn_name(turn)))
            .collect();
        format!("(;FF[4]CA[UTF-8]SZ[19]{facts}{turns})\n")
    }
}
