//! The one place where the bytes of a file become text, and where text is made safe to print.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much text a guess rests on. The detector takes about a second for each ten megabytes.
pub(crate) const SAMPLE_BYTES: usize = 1 << 20;

/// The encoding with this name, or with this Windows code page.
pub(crate) fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let label = match name.trim().to_ascii_lowercase().as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        _ => name,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The text and its encoding: that of its byte-order mark, or else the `named` one, or else the likeliest.
pub(crate) fn decode<'a>(bytes: &'a [u8], named: Option<&'static Encoding>) -> (Cow<'a, str>, &'static Encoding) {
    let (text, encoding, _) = named.unwrap_or_else(|| guess(bytes)).decode(bytes);
    (text, encoding)
}

pub(crate) fn guess(bytes: &[u8]) -> &'static Encoding {
    let ascii = Encoding::ascii_valid_up_to(bytes);
    if ascii == bytes.len() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(ascii + SAMPLE_BYTES)], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// A text in the bytes of this encoding, unless that lacks one of its characters.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(bytes).collect());
    }
    match text.chars().find(|c| encoding.encode(c.encode_utf8(&mut [0; 4])).2) {
        Some(c) => bail!("the file's encoding, {}, has no '{c}'", encoding.name()),
        None => Ok(encoding.encode(text).0.into_owned()),
    }
}

/// A text without the space around it, and without control characters, by which a file could command a terminal.
pub(crate) fn cleaned(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control()).replace("\r\n", "\n");
    // RenLib divides the title of a comment from the rest by a backspace.
    let breaks = text.chars().map(|c| if c == '\r' || c == '\u{8}' { '\n' } else { c });
    breaks.filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect()
}

/// A stream in UTF-8 if it has a byte-order mark or a `named` encoding, and otherwise as it is.
pub(crate) fn transcoded(reader: impl Read, named: Option<&'static Encoding>) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().encoding(named).bom_override(true).strip_bom(true).build(reader))
}

/// Spells out the control characters of a text that may quote a file or its name.
pub(crate) fn printable(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        if c.is_control() { line.extend(c.escape_debug()) } else { line.push(c) }
    }
    line
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_sentence_shows_its_code_page() {
        let texts = [
            (GBK, "黑棋必胜，白棋无法防守"),
            (SHIFT_JIS, "黒の勝ちです。表を見て"),
            (EUC_JP, "黒の勝ちです。表を見て"),
            (EUC_KR, "흑이 먼저 두고 백은 막아야 합니다"),
            (BIG5, "黑棋必勝，白棋無法防守這一手"),
            (WINDOWS_1251, "Чёрные выигрывают после этого хода"),
            (WINDOWS_1252, "Svart vinner på två sätt"),
            (UTF_8, "花月"),
        ];
        for (encoding, text) in texts {
            let file = format!("(;C[{text}])");
            assert_eq!(decode(&encoding.encode(&file).0, None), (file.as_str().into(), encoding));
        }
    }
}
