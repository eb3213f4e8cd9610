//! Text art: pictures typed as rows of marks, under or beside one another, each perhaps under its label.

use std::collections::HashSet;

use shallownet::wording::count;
use shallownet::{Message, Setting, message};

use super::{FULL, Pictures, UNKNOWN, within};
use crate::cell::trim;
use crate::source::Source;
use crate::wording::{Listed, quote};
use crate::{Problem, ReadOptions};

/// From dark to light. Of a file's two marks, the earlier is its ink.
const MARKS: &str = "█■⬛●#＃@*＊Xx1+Oo0○□⬜-_·.。";
/// From this one on, a mark that is alone in a file is its paper.
const FIRST_PAPER: char = '0';
const SEPARATORS: [char; 4] = [' ', '\t', ',', '，'];
const UNKNOWN_MARKS: [char; 2] = ['?', '？'];

/// The marks that a file is drawn with.
#[derive(Clone, Copy)]
pub struct Art {
    ink: char,
    /// Unless this is a space, spaces only set the pixels apart.
    paper: char,
}

/// One picture as it was typed. Each line is with its number.
#[derive(Default)]
struct Drawing<'a> {
    /// The lines of words above it, of which the last is its label.
    words: Vec<(usize, &'a str)>,
    rows: Vec<(usize, &'a str)>,
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // A fence around pasted art counts as an empty line.
    (1..).zip(lines.map(|line| if line.starts_with("```") { "" } else { line.trim_end() }))
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    trim(line).chars().filter(|own| !own.is_whitespace())
}

/// `text`, with each row of a matrix such as `1, -1, 1` or `1 0 1` written as `1 0 1`.
fn plain(text: &str) -> String {
    let has_signs = text.contains("-1");
    let pixel = |word: &str| match word {
        "1" | "+1" => Some("1"),
        "-1" => Some("0"),
        "0" if !has_signs => Some("0"),
        "0" | "?" => Some("?"),
        _ => None,
    };
    let line = |(_, line): (usize, &str)| {
        let words = line.split(SEPARATORS).filter(|word| !word.is_empty());
        let pixels = words.map(pixel).collect::<Option<Vec<_>>>().filter(|own| own.len() > 1);
        pixels.map_or_else(|| line.to_owned(), |own| own.join(" ")) + "\n"
    };
    lines(text).map(line).collect()
}

impl<'a> Drawing<'a> {
    /// The pictures that stand side by side in this one, each under its word of the label's line.
    fn parted(mut self) -> Vec<Self> {
        let parts = |line: &'a str| Vec::from_iter(trim(line).split_whitespace());
        let first = self.rows.first().map(|row| parts(row.1)).unwrap_or_default();
        let count = first.len();
        let is_even = self.rows.iter().all(|row| parts(row.1).len() == count);
        if count < 2 || !is_even || first.iter().any(|part| part.chars().count() < 2) {
            return vec![self];
        }
        let labels = self.words.pop_if(|line| parts(line.1).len() == count);
        let mut pictures = Vec::from_iter((0..count).map(|_| Self::default()));
        for (at, &(number, line)) in labels.iter().chain(&self.rows).enumerate() {
            for (own, part) in pictures.iter_mut().zip(parts(line)) {
                let is_label = at == 0 && labels.is_some();
                if is_label { &mut own.words } else { &mut own.rows }.push((number, part));
            }
        }
        // Other words are above them all, and are the label of none.
        pictures.extend((!self.words.is_empty()).then(|| Self { rows: Vec::new(), ..self }));
        pictures
    }
}

impl Art {
    /// The marks of text that starts so, if that is art and could hardly be a table.
    pub fn of(start: &str, options: &ReadOptions) -> Option<Self> {
        let (start, learnt) = (plain(start), options.trained.raster.as_ref());
        // A cue may be nothing but unknown pixels.
        let art = Self::commonest(&start).or(learnt.map(|_| Self { ink: '#', paper: '.' }))?;
        let drawings = art.drawings(&start);
        let first = drawings.first().filter(|own| own.rows.len() > 1)?;
        let rows = || drawings.iter().flat_map(|own| &own.rows).map(|&(_, row)| row);
        let drawn =
            Vec::from_iter(rows().filter(|row| marks(row).all(|own| art.pixel(own).is_some())));
        let words: usize = drawings.iter().map(|own| own.words.len()).sum();
        let (height, width) = (first.rows.len(), art.usual_width(&drawings, options));
        if drawn.len() <= words.max(rows().count() / 2) || width < 2 {
            return None;
        } else if learnt.is_some_and(|own| (own.height(), own.width()) == (height, width)) {
            return Some(art);
        }
        let is_spaced = art.paper != ' ' && trim(first.rows[0].1).contains(char::is_whitespace);
        let has_label =
            |own: &Drawing| own.words.last().is_some_and(|own| !trim(own.1).contains(SEPARATORS));
        let are_several = height > 2
            && width > 2
            && drawings.get(1).is_some_and(|own| own.rows.len() == height)
            && start.trim().contains("\n\n")
            && HashSet::<&&str>::from_iter(&drawn).len() > 2;
        // A column of codes may be written in 0 and 1, and a table in marks with spaces between.
        let is_art = match (art.is_in_signs(), is_spaced) {
            (true, false) => rows().any(|row| row.contains(art.ink)),
            (false, true) => are_several && drawings.iter().take(2).all(has_label),
            _ => are_several,
        };
        is_art.then_some(art)
    }

    fn is_in_signs(self) -> bool {
        !self.ink.is_alphanumeric() && !self.paper.is_alphanumeric()
    }

    /// The commonest mark in lines of nothing but marks, and the commonest beside it.
    fn commonest(start: &str) -> Option<Self> {
        let is_mark = |own: char| MARKS.contains(own) || UNKNOWN_MARKS.contains(&own);
        let rows = lines(start).map(|(_, line)| line).filter(|line| marks(line).all(is_mark));
        let rows: Vec<&str> = rows.filter(|line| marks(line).nth(1).is_some()).collect();
        let commonest = |beside: Option<char>| {
            let rows = || rows.iter().filter(|row| beside.is_none_or(|mark| row.contains(mark)));
            let total = |mark: char| rows().map(|row| row.matches(mark).count()).sum::<usize>();
            let others = MARKS.char_indices().filter(|&(_, mark)| Some(mark) != beside);
            others.map(|own| (total(own.1), own)).max().filter(|own| own.0 > 0).map(|own| own.1)
        };
        let one = commonest(None)?;
        Some(match commonest(Some(one.1)) {
            Some(other) => Self { ink: one.min(other).1, paper: one.max(other).1 },
            None if Some(one.0) < MARKS.find(FIRST_PAPER) => {
                // Whole rows of paper may stand between whole rows of ink.
                let is_paper = |mark: &char| rows.iter().any(|row| row.contains(*mark));
                Self {
                    ink: one.1,
                    paper: ['.', '-', '_'].into_iter().find(is_paper).unwrap_or(' '),
                }
            }
            None => {
                let is_ink =
                    |mark: &char| *mark != one.1 && rows.iter().any(|row| row.contains(*mark));
                let darker = MARKS[..one.0].chars().find(is_ink);
                Self { ink: darker.unwrap_or(if one.1 == '0' { '1' } else { '#' }), paper: one.1 }
            }
        })
    }

    fn pixel(self, mark: char) -> Option<u16> {
        match mark {
            _ if mark == self.ink => Some(FULL),
            _ if mark == self.paper || mark == '\u{3000}' => Some(0),
            _ => UNKNOWN_MARKS.contains(&mark).then_some(UNKNOWN),
        }
    }

    fn cells(self, row: &str) -> Vec<char> {
        if self.paper == ' ' { row.chars().collect() } else { marks(row).collect() }
    }

    fn width(self, row: &str) -> usize {
        self.cells(row).len()
    }

    /// A line that is mostly marks is a row, so that a slip in it is found and not taken for a label.
    fn is_row(self, line: &str, is_first: bool) -> bool {
        let drawn = marks(line).filter(|&mark| self.pixel(mark).is_some()).count();
        match marks(line).count() {
            // So is the stem of a T drawn on spaces, but not the label X.
            1 => {
                drawn == 1
                    && self.paper == ' '
                    && !(is_first && line.starts_with(char::is_alphanumeric))
            }
            all => 2 * drawn > all,
        }
    }

    fn drawings(self, text: &str) -> Vec<Drawing<'_>> {
        let (mut done, mut open) = (Vec::new(), Drawing::default());
        let mut lines = lines(text).peekable();
        let mut is_first = true;
        while let Some((number, line)) = lines.next() {
            let is_blank = trim(line).is_empty();
            // The label 10 is shorter than the rows of 0 and 1 under it.
            let is_short = |next: &(usize, &str)| 2 * self.width(line) <= self.width(next.1);
            let is_label = is_first && self.paper == '0' && lines.peek().is_some_and(is_short);
            if !is_blank && !is_label && self.is_row(line, is_first) {
                open.rows.push((number, line));
            } else {
                if !open.rows.is_empty() {
                    done.push(std::mem::take(&mut open));
                }
                open.words.extend((!is_blank).then_some((number, line)));
            }
            is_first = is_blank;
        }
        done.extend((!open.rows.is_empty() || !open.words.is_empty()).then_some(open));
        if self.is_in_signs() && self.paper != ' ' {
            done.into_iter().flat_map(Drawing::parted).collect()
        } else {
            done
        }
    }

    pub fn open(
        self,
        text: &str,
        notes: Vec<Message>,
        options: &ReadOptions,
    ) -> Result<Source, Problem> {
        let (mut pictures, mut skipped) =
            (Pictures { notes, ..Pictures::default() }, Listed::default());
        let text = plain(text);
        let drawings = self.drawings(&text);
        let width = self.usual_width(&drawings, options);
        for Drawing { mut words, rows } in drawings {
            let label = words.pop_if(|_| !rows.is_empty()).map_or("", |(_, line)| label(line));
            words.iter().for_each(|(line, text)| {
                skipped.add(|| format!("line {line} ({})", quote(trim(text))))
            });
            let Some((top, _)) = rows.first() else { continue };
            let called = format!("the picture at line {top}");
            let pixels = rows.iter().map(|&(line, row)| self.row(line, row, width));
            // A row's own fault says more than the size that follows from it.
            pixels.clone().try_for_each(|row| row.map(drop))?;
            pictures
                .admit(&called, rows.len(), width)
                .map_err(|problem| within(&called, problem))?;
            pictures.pixels.extend(pixels.flatten().flatten());
            pictures.labels.push(label.to_owned());
        }
        // Art in `#` is plain to see, but letters and digits could have been a table's cells.
        if let Some((raster, _)) = pictures.first.as_ref().filter(|_| !self.is_in_signs()) {
            pictures.notes.push(message!(
                "read {} of text art, {raster}, with {} as ink; {} reads a table",
                count(pictures.labels.len(), "picture"),
                quote(&self.ink.to_string()),
                Setting::Delimiter
            ));
        }
        pictures.notes.extend(
            skipped
                .note(|list| message!("skipped what is neither a picture nor its label: {list}")),
        );
        pictures.into_source(options)
    }

    /// That of most rows of the first picture, or where spaces are paper that of the longest row.
    fn usual_width(self, drawings: &[Drawing], options: &ReadOptions) -> usize {
        let widths =
            |own: &Drawing| own.rows.iter().map(|own| self.width(own.1)).collect::<Vec<_>>();
        if self.paper == ' ' {
            let learnt = options.trained.raster.as_ref().map(|own| own.width());
            return drawings.iter().flat_map(widths).chain(learnt).max().unwrap_or(0);
        }
        let mut first = drawings.first().map(widths).unwrap_or_default();
        first.sort_unstable();
        first.get(first.len() / 2).copied().unwrap_or(0)
    }

    fn row(
        self,
        line: usize,
        row: &str,
        width: usize,
    ) -> Result<impl Iterator<Item = u16>, Problem> {
        let Self { ink, paper } = self;
        let pixel = |mark| self.pixel(mark).ok_or(Problem::StrayMark { line, mark, ink, paper });
        let pixels = self.cells(row).into_iter().map(pixel).collect::<Result<Vec<_>, _>>()?;
        if pixels.len() != width && paper != ' ' {
            return Err(Problem::RaggedPicture { line, found: pixels.len(), expected: width });
        }
        Ok(pixels.into_iter().chain(std::iter::repeat(0)).take(width))
    }
}

/// `A` of `A`, `A:` or `# A`.
fn label(line: &str) -> &str {
    let line = trim(line);
    let bare = ["# ", "% ", "// "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
    bare.strip_suffix([':', '：']).filter(|own| !own.is_empty()).unwrap_or(bare)
}
