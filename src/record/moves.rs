//! A position on one line, in any of the forms that people type or paste.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::game::{Game, MainLine};
use super::{ReadOptions, from_top, table};
use crate::game::{Color, Error, NamedOpening, Point, Position, Rule, Size};

const PASS: &str = "--";
const EMPTY: &str = "empty";

/// Reads moves, offsets, an opening's name, `empty`, `BLACK/WHITE/SIDE` or a link.
pub fn parse_position(text: &str, options: &ReadOptions) -> Result<Game> {
    let text: String = text.chars().map(as_ascii).collect();
    let text = text.trim_matches(table::is_padding);
    let size = options.size.unwrap_or_default();
    let lower = text.to_ascii_lowercase();
    let mut game = MainLine::new(size);
    if let Some(opening) = NamedOpening::named(text) {
        ensure!(!size.is_narrow(), "a named opening needs a board of at least 5x5, not {size}");
        opening.moves(size).into_iter().try_for_each(|point| game.push(Ok(Some(point))))?;
    } else if let Some((_, route)) = lower.split_once("#/") {
        return parse_link(route, options);
    } else if let Some(digits) = ["?mvs=", "&mvs=", "?mv=", "&mv="].iter().find_map(|key| lower.split(key).nth(1)) {
        push_hex(&mut game, digits.split(['&', '#']).next().unwrap_or_default())?;
    } else if lower.contains("://") {
        bail!("the link holds no moves: links from gomocalc.com and renjuportal.com are understood");
    } else if let [black, white, side] = lower.splitn(4, '/').collect::<Vec<_>>()[..] {
        game.game = Game::from_position(&stones([black, white], side, size)?);
    } else if table::integers::<1>(text).is_some() && !text.contains(char::is_alphabetic) {
        push_offsets(&mut game, text)?;
    } else if lower != EMPTY {
        push_moves(&mut game, text)?;
        ensure!(game.count > 0, "there is no move: the empty board is '{EMPTY}'");
    }
    game.game.rule = options.rule;
    Ok(game.game)
}

/// What follows the `#/` of a link: moves, and in our own links also `?rule=renju&size=15&start=h8i9/g7/b`.
fn parse_link(route: &str, options: &ReadOptions) -> Result<Game> {
    let (moves, query) = route.split_once('?').unwrap_or((route, ""));
    let value = |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let size = options.size.or(value("size").map(str::parse).transpose()?).unwrap_or_default();
    let mut line = MainLine::new(size);
    push_moves(&mut line, moves)?;
    let mut game = line.game;
    if let Some(start) = value("start").map(|start| start.replace("%2f", "/")) {
        let [black, white, side] = start.split('/').collect::<Vec<_>>()[..] else {
            bail!("the link's start is not BLACK/WHITE/SIDE")
        };
        let (start, moves) = (stones([black, white], side, size)?, game.moves().unwrap_or_default());
        game = Game::from_position(&start);
        game.play_on(start.to_move(), &moves);
    }
    game.rule = options.rule.or(value("rule").map(str::parse).transpose()?);
    game.position()?;
    Ok(game)
}

/// Undoes what East Asian keyboards, word processors and spreadsheets do to plain text.
fn as_ascii(c: char) -> char {
    match c {
        ';' | '；' | '、' => ',',
        '"' | '\'' | '“' | '”' | '\u{feff}' | '\u{200b}' => ' ',
        '−' | '–' => '-',
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// The points of a move string, numbered in errors from `played + 1`.
pub(super) fn points(text: &str, played: usize) -> Result<Vec<Point>> {
    Point::parse_list(text).map_err(|error| match error {
        Error::InMove(number, cause) => Error::InMove(played + number, cause).into(),
        other => other.into(),
    })
}

fn push_moves(game: &mut MainLine, text: &str) -> Result<()> {
    for (index, run) in text.replace("pass", PASS).replace("PASS", PASS).split(PASS).enumerate() {
        if index > 0 {
            game.push(Ok(None))?;
        }
        for point in points(&without_move_numbers(run), game.count)? {
            game.push(on_board(point, game.game.size))?;
        }
    }
    Ok(())
}

/// Drops numbers such as `1` and `1)` that stand before a move. Others stay, to be refused.
fn without_move_numbers(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_number = |word: &str| word.trim_end_matches([')', ':']).parse::<u16>().is_ok();
    let precedes_move = |index: usize| words.get(index + 1).is_some_and(|next| next.starts_with(char::is_alphabetic));
    let kept = words.iter().enumerate().filter(|&(index, word)| !(is_number(word) && precedes_move(index)));
    kept.flat_map(|(_, &word)| [word, " "]).collect()
}

fn on_board(point: Point, size: Size) -> Result<Option<Point>> {
    ensure!(size.contains(point), Error::OffBoard(point, size));
    Ok(Some(point))
}

/// Renju Portal's form: a hex digit for the column and one for the row from the top.
fn push_hex(game: &mut MainLine, digits: &str) -> Result<()> {
    let size = game.game.size;
    digits.as_bytes().chunks(2).try_for_each(|pair| {
        let digit = |index: usize| char::from(*pair.get(index)?).to_digit(16);
        let point =
            digit(0).zip(digit(1)).context("not two hex digits").and_then(|(x, y)| from_top(x.into(), y.into(), size));
        let shown = || Error::excerpt(&String::from_utf8_lossy(pair));
        game.push(point.map(Some).map_err(|cause| anyhow!("'{}' is {cause}", shown())))
    })
}

/// Piskvork's openings: pairs of steps right and down from the centre.
fn push_offsets(game: &mut MainLine, text: &str) -> Result<()> {
    let size = game.game.size;
    let from_centre = |offset: &str, side: u8| match offset.parse::<i32>() {
        Ok(offset) => Ok(i64::from(offset) + i64::from(side / 2)),
        Err(_) => Err(anyhow!("'{}' is not an offset from the centre", Error::excerpt(offset))),
    };
    let point = |dx: &str, dy: Option<&str>| {
        let dy = dy.context("offsets come in pairs, and the last has no partner")?;
        let point = from_top(from_centre(dx, size.width())?, from_centre(dy, size.height())?, size);
        point.map(Some).map_err(|cause| anyhow!("the offset {dx},{dy} is {cause}"))
    };
    let mut offsets = table::fields(text);
    while let Some(dx) = offsets.next() {
        game.push(point(dx, offsets.next()))?;
    }
    Ok(())
}

fn stones(lists: [&str; 2], side: &str, size: Size) -> Result<Position> {
    let mut position = Position::new(Rule::default(), size);
    for color in Color::BOTH {
        let placed = points(lists[color], 0)
            .and_then(|points| Ok(points.into_iter().try_for_each(|point| position.place(point, color))?));
        placed.with_context(|| format!("{color}'s stones"))?;
    }
    position.set_to_move(match side.trim() {
        "b" | "black" => Color::Black,
        "w" | "white" => Color::White,
        other => bail!("'{}' is not the side to move: use b or w", Error::excerpt(other)),
    });
    Ok(position)
}

/// The main line as text that [`parse_position`] reads back: moves, `empty`, or failing that its last position.
pub(crate) fn move_string(game: &Game) -> Result<String> {
    Ok(match game.plain_moves() {
        Some(moves) if !moves.is_empty() => {
            moves.iter().map(|(_, point)| point.map_or(PASS.to_owned(), |point| point.to_string())).collect()
        }
        _ => position_string(&game.position()?),
    })
}

/// A position as text that [`parse_position`] reads back.
pub(crate) fn position_string(position: &Position) -> String {
    Some(position.to_string()).filter(|text| !text.is_empty()).unwrap_or(EMPTY.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(text: &str) -> String {
        parse_position(text, &ReadOptions::default())
            .and_then(|game| move_string(&game))
            .unwrap_or_else(|error| format!("{error:#}"))
    }

    #[test]
    fn every_pasted_form_gives_the_same_game() {
        let forms = [
            "H8I9J10",
            "h8;i9;j10;;",
            "\"h8\",\"i9\",\"j10\"",
            "1 h8 i9 2) j10",
            "1.h8 2.i9 3.j10",
            "ｈ８，ｉ９、ｊ１０",
            "https://www.gomocalc.com/#/h8i9j10",
            "https://renjuportal.com/board?mvs=778695",
            "https://v1.renjuportal.com/board/?mv=778695&x=1",
            "0,0, 1,-1,2,−2",
            "Chosei",
            "长星",
            "h8j10/i9/W",
        ];
        for form in forms {
            let position = parse_position(form, &ReadOptions::default()).unwrap().position().unwrap();
            let mut stones: Vec<_> = position.stones().map(|(point, color)| format!("{color} {point}")).collect();
            stones.sort();
            assert_eq!(stones, ["black h8", "black j10", "white i9"], "{form}");
            assert_eq!(position.to_move(), Color::White, "{form}");
        }
    }

    #[test]
    fn passes_setups_and_the_empty_board_read_back() {
        for text in ["h8i9--k8", "--h8", "h8i9/g7/b", "//w", "empty"] {
            assert_eq!(reading(text), text);
        }
    }

    #[test]
    fn a_link_may_hold_the_rule_the_size_and_set_up_stones() {
        let game =
            parse_position("https://example.org/#/s19?rule=renju&size=19&start=h8/i9j10/b", &ReadOptions::default())
                .unwrap();
        let position = game.position().unwrap();
        assert_eq!((position.rule(), position.size().width(), position.stones().count()), (Rule::Renju, 19, 4));
        assert_eq!(reading("#/h8?start=h8//w"), "move 2: h8 is already taken");
    }

    #[test]
    fn a_bad_position_is_refused_with_its_cause() {
        let refusals = [
            ("h8h8", "move 2: h8 is already taken"),
            ("h8--i9 oops", "move 4: 'oops' is not a point such as h8"),
            ("h8 7,7", "move 2: '7' is not a point such as h8"),
            ("h8t1", "move 2: t1 is off the 15x15 board"),
            ("0,0, 9,0", "move 2: the offset 9,0 is off the 15x15 board"),
            ("0,0, 1", "move 2: offsets come in pairs, and the last has no partner"),
            ("h8/h8/b", "white's stones: h8 is already taken"),
            ("h8/i9/x", "'x' is not the side to move: use b or w"),
            ("board?mvs=778", "move 2: '8' is not two hex digits"),
        ];
        for (text, message) in refusals {
            assert_eq!(reading(text), message);
        }
    }

    #[test]
    fn a_named_opening_needs_five_points_each_way() {
        let read = |size| {
            parse_position("suisei", &ReadOptions { size: Size::parse_mnk(size).ok(), ..ReadOptions::default() })
        };
        assert_eq!(move_string(&read("5").unwrap()).unwrap(), "c3d4a1");
        assert_eq!(read("9x4").unwrap_err().to_string(), "a named opening needs a board of at least 5x5, not 9x4");
    }
}
