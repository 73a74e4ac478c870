//! How the arguments of the commands for the database are written.

use anyhow::{Context, Result, bail, ensure};

use super::command::{DatabaseCommand, Distance, Filter, Task};
use crate::game::Error;
use crate::protocol::command::parse_point;
use crate::protocol::lines::InputLine;
use crate::protocol::parser::{Parser, refuse_if_cut, split_word};
use crate::protocol::verb::DatabaseVerb;

/// No record holds a longer comment.
const MAX_COMMENT_BYTES: usize = 1 << 16;

impl<L: Iterator<Item = InputLine>> Parser<L> {
    /// A faulty command is still read to its end.
    pub(in crate::protocol) fn parse_database(
        &mut self,
        verb: DatabaseVerb,
        line: &InputLine,
        word: &str,
        rest: &str,
    ) -> Result<DatabaseCommand> {
        let task = match verb {
            DatabaseVerb::Save => return Ok(DatabaseCommand::Save),
            DatabaseVerb::File(task) if !rest.is_empty() => {
                return refuse_if_cut(line).map(|()| DatabaseCommand::File(task, rest.into()));
            }
            DatabaseVerb::File(task) => {
                let path = self.lines.next().with_context(|| format!("{word} takes a file's name on the next line"))?;
                return refuse_if_cut(&path).map(|()| DatabaseCommand::File(task, path.text.into()));
            }
            DatabaseVerb::Unsupported(payload) => {
                self.skip(payload);
                return Ok(DatabaseCommand::Unsupported(Error::excerpt(word)));
            }
            DatabaseVerb::Query(query) => Ok(Task::Query(query)),
            DatabaseVerb::EditRecord => {
                parse_record(rest).with_context(|| format!("{word} needs a mask, a label, a value and a depth"))
            }
            DatabaseVerb::EditComment => self.quoted(line).map(Task::EditComment),
            DatabaseVerb::EditMark => {
                parse_point(split_word(rest).0).map(|point| Task::EditMark(point, split_word(rest).1.into()))
            }
            DatabaseVerb::DeleteOne => Ok(Task::DeleteOne),
            DatabaseVerb::DeleteAll if rest.is_empty() => Ok(Task::DeleteAll(None)),
            DatabaseVerb::DeleteAll => {
                let filter = parse_filter(rest).with_context(|| {
                    format!("'{}' is no filter: use w, l, wl, nonwl, wlnostep or wlinstep 9", Error::excerpt(rest))
                });
                filter.map(|filter| Task::DeleteAll(Some(filter)))
            }
        };
        let moves = self.list(word, "", parse_point);
        refuse_if_cut(line)?;
        Ok(DatabaseCommand::At(moves?, task?))
    }

    /// A text whose lines may look like commands. What follows its closing quote is read as the next line.
    fn quoted(&mut self, first: &InputLine) -> Result<String> {
        let start = first.raw.split_once('"').context("the comment needs quotes around it")?.1;
        let (mut line, mut is_cut, mut text) = (start.to_owned(), first.is_cut, String::new());
        loop {
            let mut characters = line.chars();
            while let Some(c) = characters.next() {
                if c == '"' {
                    let rest = characters.as_str().trim().to_owned();
                    self.held = (!rest.is_empty()).then(|| InputLine { text: rest.clone(), raw: rest, is_cut });
                    ensure!(
                        text.len() < MAX_COMMENT_BYTES,
                        "the comment is over the limit of {MAX_COMMENT_BYTES} bytes"
                    );
                    return Ok(text);
                } else if let Some(c) = if c == '\\' { characters.next() } else { Some(c) } {
                    text.extend((text.len() < MAX_COMMENT_BYTES).then_some(c));
                }
            }
            // The quote may have been in the lost part of a long line.
            ensure!(!is_cut, "a line of the comment is too long");
            let Some(next) = self.lines.next() else { bail!("the comment has no closing quote") };
            (line, is_cut) = (format!("\n{}", next.raw), next.is_cut);
        }
    }
}

fn parse_record(text: &str) -> Option<Task> {
    let numbers: Option<Vec<i16>> = text.split_whitespace().map(|number| number.parse().ok()).collect();
    let [mask, label, value, depth] = numbers?.try_into().ok()?;
    Some(Task::EditRecord { mask, label: label.try_into().ok()?, value, depth: depth.clamp(-8191, 8191) })
}

fn parse_filter(text: &str) -> Option<Filter> {
    let text = text.to_ascii_lowercase();
    let (plain, is_recursive) = (text.replace("recursive", ""), text.contains("recursive"));
    let (word, number) = split_word(plain.trim());
    let (word, is_inverted) = word.strip_prefix("non").map_or((word, false), |word| (word, true));
    let letters = ["wl", "w", "l"].into_iter().find(|letters| word.starts_with(letters))?;
    let distance = match (&word[letters.len()..], number) {
        ("", "") => Distance::Any,
        ("nostep", "") => Distance::Unknown,
        ("instep", plies) => Distance::Within(plies.parse().ok()?),
        _ => return None,
    };
    Some(Filter { letters: letters.into(), is_inverted, distance, is_recursive })
}
