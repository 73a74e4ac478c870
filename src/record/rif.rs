//! The renju.net database: XML tables of players, tournaments, rules and games.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::{Result, anyhow, ensure};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::game::{Game, MainLine};
use super::line_counter::LineCounter;
use super::opening::{OFFERS, SWAPS};
use super::rule::rule_named;
use super::tree::{NodeId, Note};
use super::{Entry, MAX_GAMES, moves};
use crate::game::{Rule, Size};

/// The names in the tables that games refer to, by table and id.
type Names = HashMap<(&'static str, String), String>;

/// Each game that refers to a name copies it.
const MAX_NAME_CHARS: usize = 200;

struct XmlRow<'a> {
    line: usize,
    tag: BytesStart<'a>,
    moves: String,
    info: String,
}

pub(super) fn read(text: &str) -> Result<Vec<Entry>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut lines = LineCounter::new(text);
    let (mut names, mut rows) = (Names::new(), Vec::new());
    if let Err(error) = read_tables(&mut reader, &mut lines, &mut names, &mut rows) {
        let offset = reader.error_position().max(reader.buffer_position());
        // The parser's messages quote the file, at any length.
        let cause: String = error.to_string().chars().take(200).collect();
        return Err(anyhow!("line {}: {cause}", lines.line_at(offset as usize)));
    }
    ensure!(!rows.is_empty(), "the XML holds no <game>, so it is not a renju.net database");
    let mut entries = Vec::new();
    rows.into_iter().try_for_each(|row| Entry::push(&mut entries, row.line, game_of(&row, &names)))?;
    Ok(entries)
}

fn read_tables<'a>(
    reader: &mut Reader<&'a [u8]>,
    lines: &mut LineCounter,
    names: &mut Names,
    rows: &mut Vec<XmlRow<'a>>,
) -> Result<()> {
    let mut depth = 0_usize;
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) => tag,
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Event::Eof => break,
            _ => continue,
        };
        let is = |name: &str| tag.name().0.eq_ignore_ascii_case(name);
        if let Some(row) = rows.last_mut().filter(|_| is("move") || is("info")) {
            let content = plain(&reader.read_text(tag.name())?).into_owned();
            *(if is("move") { &mut row.moves } else { &mut row.info }) = content;
            continue;
        }
        depth += 1;
        if let Some(table) = ["player", "tournament", "rule"].into_iter().find(|table| is(table)) {
            let name = format!("{} {}", attribute(&tag, "name"), attribute(&tag, "surname"));
            names.insert((table, attribute(&tag, "id")), name.trim().chars().take(MAX_NAME_CHARS).collect());
        } else if is("game") {
            ensure!(rows.len() < MAX_GAMES, "the file is over the limit of {MAX_GAMES} games");
            let line = lines.line_at(reader.buffer_position() as usize);
            rows.push(XmlRow { line, tag, moves: String::new(), info: String::new() });
        }
    }
    ensure!(depth == 0, "the file ends before its closing tags");
    Ok(())
}

/// Text with its entities resolved; as it stands if it has a bare `&`.
fn plain(text: &str) -> Cow<'_, str> {
    let verbatim = text.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
    verbatim.map_or_else(|| unescape(text).unwrap_or(text.into()), Cow::from)
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).map_while(Result::ok).find(|each| each.key.0.eq_ignore_ascii_case(name));
    found.map(|found| plain(&found.value).into_owned()).unwrap_or_default()
}

fn game_of(row: &XmlRow, names: &Names) -> Result<Game> {
    let mut game = MainLine::new(Size::default());
    for point in moves::points(&row.moves, 0)? {
        game.push(Ok(Some(point)))?;
    }
    let mut game = game.game;
    let name = |table, key| names.get(&(table, attribute(&row.tag, key))).map_or("", String::as_str);
    let rule = name("rule", "rule");
    let is_gomoku = rule.to_ascii_lowercase().contains("gomoku");
    game.rule = rule_named(rule).or(is_gomoku.then_some(Rule::Standard));
    game.looks_like_renju = true;
    let result = match attribute(&row.tag, "bresult").parse() {
        Ok(1.0) => "B+",
        Ok(0.5) => "0",
        Ok(0.0) => "W+",
        _ => "",
    };
    let facts = [
        ("PB", name("player", "black")),
        ("PW", name("player", "white")),
        ("EV", name("tournament", "tournament")),
        ("RO", &attribute(&row.tag, "round")),
        ("RU", rule),
        ("RE", result),
        (SWAPS, &attribute(&row.tag, "swap")),
        (OFFERS, &attribute(&row.tag, "alt")),
    ];
    for (property, value) in facts.into_iter().filter(|fact| !fact.1.is_empty()) {
        game.tree.set_property(NodeId::ROOT, property, value)?;
    }
    game.tree.annotate(NodeId::ROOT, Note::Comment, &row.info)?;
    Ok(game)
}
