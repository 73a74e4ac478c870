//! Splitting SGF into brackets, semicolons and values.

use std::borrow::Cow;

use anyhow::{Context, Result};

/// Longer words before a value are stray text, not a property's name.
const MAX_NAME_LENGTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name in capitals, and one of its values as written.
    Value(Cow<'a, str>, &'a str),
}

/// The offset of the first `(` that a `;` follows.
pub(crate) fn find_tree(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(start, _)| start).find(|start| text[start + 1..].trim_start().starts_with(';'))
}

#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    pub(crate) offset: usize,
    name: Cow<'a, str>,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset, name: "".into() }
    }

    /// The next token. Stray text is skipped, and a value without a name has an empty one.
    pub(crate) fn next(&mut self) -> Result<Token<'a>> {
        loop {
            let rest = &self.text.as_bytes()[self.offset..];
            let byte = *rest.first().context("the file ends before the game's closing ')'")?;
            match byte {
                b'(' | b')' | b';' => {
                    self.offset += 1;
                    self.name = "".into();
                    return Ok(match byte {
                        b'(' => Token::Open,
                        b')' => Token::Close,
                        _ => Token::Node,
                    });
                }
                b'[' => return Ok(Token::Value(self.name.clone(), self.value()?)),
                _ if byte.is_ascii_alphanumeric() => {
                    let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                    self.name = name_of(&self.text[self.offset..][..length]);
                    self.offset += length;
                }
                _ => self.offset += 1,
            }
        }
    }

    fn value(&mut self) -> Result<&'a str> {
        let bytes = self.text.as_bytes();
        let start = self.offset + 1;
        let (mut end, mut nested) = (start, false);
        loop {
            match bytes.get(end).context("a value has no closing ']'")? {
                b'\\' => end += 1,
                b'[' => nested = true,
                b']' => {
                    // Some writers leave brackets unescaped, as in `PW[[team]name]`.
                    let next_mark = || bytes[end + 1..].iter().find(|byte| b"[]();".contains(byte));
                    if !(std::mem::take(&mut nested) && next_mark() == Some(&b']')) {
                        self.offset = end + 1;
                        return Ok(&self.text[start..end]);
                    }
                }
                _ => {}
            }
            end += 1;
        }
    }
}

/// Old files spell names out, as in `AddBlack`, and only the capitals count.
fn name_of(word: &str) -> Cow<'_, str> {
    if word.len() > MAX_NAME_LENGTH {
        "".into()
    } else if !word.bytes().any(|byte| byte.is_ascii_lowercase()) {
        word.into()
    } else if word.len() <= 2 {
        word.to_ascii_uppercase().into()
    } else {
        word.replace(|c: char| c.is_ascii_lowercase(), "").into()
    }
}

/// A value without its escapes and soft line breaks.
pub(crate) fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut text = String::new();
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
        } else if chars.next_if_eq(&'\r').is_some() | chars.next_if_eq(&'\n').is_some() {
            continue;
        } else {
            text.extend(chars.next());
        }
    }
    text.into()
}
