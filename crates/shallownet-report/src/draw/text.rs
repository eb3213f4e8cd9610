//! Lettering: escaping it, guessing its width, and wrapping or cutting it to fit.

use shallownet::wording::{printable, rounded};
use unicode_width::UnicodeWidthChar;

use super::palette::{GREY, INK};

/// Which part of a text stands at its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Debug, Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub colour: &'static str,
    pub anchor: Anchor,
    /// In degrees, clockwise.
    pub turn: f64,
    /// Whether a white edge keeps it clear of what lies beneath.
    pub halo: bool,
}

impl Type {
    pub const LABEL: Self =
        Self { size: 15.0, colour: INK, anchor: Anchor::Middle, turn: 0.0, halo: false };
    /// The smallest that a phone can show in a figure of the usual width.
    pub const SMALL: Self = Self { size: 14.0, ..Self::LABEL };
    pub const NOTE: Self = Self { colour: GREY, halo: true, ..Self::SMALL };

    pub fn start(self) -> Self {
        Self { anchor: Anchor::Start, ..self }
    }

    pub fn end(self) -> Self {
        Self { anchor: Anchor::End, ..self }
    }

    pub fn turned(self, turn: f64) -> Self {
        Self { turn, ..self }
    }

    /// A generous guess, since the reader's font is not known.
    pub fn width(self, text: &str) -> f64 {
        printable(text).chars().map(advance).sum::<f64>() * self.size
    }

    /// The greatest width of any of `texts`, up to `limit`.
    pub fn widest(self, texts: &[impl AsRef<str>], limit: f64) -> f64 {
        texts.iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max).min(limit)
    }

    /// From one line of a wrapped text to the next.
    pub fn leading(self) -> f64 {
        (1.15 * self.size).round()
    }

    /// `text` in lines no wider than `room`, parted between words where it has them. Only what
    /// `most` lines cannot hold is lost, from the middle of the last.
    pub fn wrap(self, text: &str, room: f64, most: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text);
        while lines.len() + 1 < most {
            let mut left = room + 0.01;
            let overflows = |&(at, letter): &(usize, char)| {
                left -= self.width(letter.encode_utf8(&mut [0; 4]));
                at > 0 && left < 0.0 && letter != ' '
            };
            let Some((end, _)) = rest.char_indices().find(overflows) else { break };
            let spare = room * (most - lines.len() - 1) as f64;
            let between_words = rest[..end].rfind([' ', '_', '-', '/']).map(|at| at + 1);
            // A word is split rather than leave the lines below more than they can hold.
            let end = between_words.filter(|&at| self.width(&rest[at..]) <= spare).unwrap_or(end);
            lines.push(rest[..end].to_owned());
            rest = &rest[end..];
        }
        lines.push(self.fit(rest, room));
        lines
    }

    /// `text`, less its middle if it is wider than `room`. Long names often differ only at the end.
    pub fn fit(self, text: &str, room: f64) -> String {
        if self.width(text) <= room + 0.01 {
            return text.to_owned();
        }
        let take = |letters: &mut dyn Iterator<Item = char>, share: f64| {
            let mut left = share * (room - self.size);
            let fits = |letter: &char| {
                left -= self.width(letter.encode_utf8(&mut [0; 4]));
                left >= 0.0
            };
            letters.take(200).take_while(fits).collect::<Vec<_>>()
        };
        let (head, tail) = (take(&mut text.chars(), 0.65), take(&mut text.chars().rev(), 0.35));
        head.iter().chain(&['…']).chain(tail.iter().rev()).collect()
    }
}

fn advance(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' => 0.31,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' => 0.39,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
        _ if letter.is_uppercase() => 0.71,
        _ => [0.0, 0.6, 1.0][letter.width().unwrap_or(1).min(2)],
    }
}

/// Text that stays text in HTML and XML, between tags or within quotes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in printable(text).chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // XML has no place for these two.
            '\u{fffe}' | '\u{ffff}' => escaped.extend(letter.escape_default()),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// To this many significant digits, with a true minus sign.
pub fn figure_number(value: f64, digits: usize) -> String {
    rounded(value, digits).replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_nothing_while_there_are_lines() {
        let wrap = |text: &str, most: usize| Type::SMALL.wrap(text, 100.0, most);
        assert_eq!(wrap("age", 3), ["age"]);
        assert_eq!(wrap("compressive strength", 3), ["compressive ", "strength"]);
        // Each of these is as wide as it is high, so seven fit a line.
        assert_eq!(wrap("混凝土的抗压强度与龄期", 3), ["混凝土的抗压强", "度与龄期"]);
        let cut = wrap(&("long ".repeat(20) + "end"), 2);
        assert!(cut.len() == 2 && cut[1].contains('…') && cut[1].ends_with("end"), "{cut:?}");
    }
}
