//! A report as one HTML page.

use crate::draw::{HALF, STAGE, THIRD, clipped, escape, smallest_type};
use crate::{Figure, Report};

/// The page may fetch nothing, whatever it holds.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// The most rows in a table and items in a list.
const MOST_ROWS: usize = 200;
/// The most characters in a table's cell, and in any other text.
const LONGEST_CELL: usize = 160;
const LONGEST_TEXT: usize = 1000;
/// In pixels, the smallest lettering that a figure is shrunk to, and the width that a phone gives it.
const LEGIBLE: f64 = 11.0;
const PHONE: f64 = 382.0;

/// A headline number.
#[derive(Debug, Clone)]
pub(crate) struct Tile {
    pub value: String,
    /// Its standard error, or nothing.
    pub spread: String,
    pub label: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub(crate) enum Block {
    Figure(Figure),
    Grid(Grid),
    Text(String),
    List(Vec<String>),
    Code(String),
}

#[derive(Debug, Clone)]
pub(crate) struct Grid {
    title: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many more rows there are than are shown.
    more: usize,
    /// How many columns hold words. Those after them hold numbers.
    worded: usize,
}

impl Tile {
    pub fn new(value: impl ToString, label: impl Into<String>) -> Self {
        Self { value: value.to_string(), spread: String::new(), label: label.into() }
    }
}

impl Section {
    pub fn new(heading: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading: heading.into(), blocks: blocks.into_iter().collect() }
    }
}

impl Block {
    /// A table whose first `worded` columns hold words, and whose others hold numbers.
    pub fn grid(
        title: impl Into<String>,
        header: impl IntoIterator<Item = impl ToString>,
        worded: usize,
        rows: impl ExactSizeIterator<Item = Vec<String>>,
    ) -> Self {
        Self::Grid(Grid {
            title: title.into(),
            header: header.into_iter().map(|name| name.to_string()).collect(),
            more: rows.len().saturating_sub(MOST_ROWS),
            rows: rows.take(MOST_ROWS).collect(),
            worded,
        })
    }

    fn html(&self) -> String {
        match self {
            Self::Figure(figure) => figure.html(),
            Self::Grid(grid) => grid.html(),
            Self::Text(text) => element("p", text),
            Self::List(items) => {
                let items: String =
                    items.iter().take(MOST_ROWS).map(|own| element("li", own)).collect();
                format!("<ul>{items}</ul>")
            }
            Self::Code(code) => {
                let lines: Vec<String> = code.lines().map(escape).collect();
                format!("<pre><code>{}</code></pre>", lines.join("\n"))
            }
        }
    }
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(&clipped(text, LONGEST_TEXT)))
}

impl Grid {
    fn html(&self) -> String {
        let row = |tag: &str, cells: &[String]| {
            let cell = |(at, cell): (usize, &String)| {
                let class = if at < self.worded { "" } else { r#" class="number""# };
                format!("<{tag}{class}>{}</{tag}>", escape(&clipped(cell, LONGEST_CELL)))
            };
            format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let body: String = self.rows.iter().map(|cells| row("td", cells)).collect();
        let more = (self.more > 0).then(|| element("p", &format!("and {} more", self.more)));
        let longest = |at: usize| {
            self.rows.iter().chain([&self.header]).map(|row| row[at].chars().count()).max()
        };
        let size = match (0..self.header.len()).filter_map(longest).map(|own| own + 3).sum() {
            ..=56usize => "half",
            57..=115 => "whole",
            _ => "whole dense",
        };
        format!(
            r#"<div class="grid {size}">{}<table><thead>{}</thead><tbody>{body}</tbody></table>{}</div>"#,
            element("h3", &self.title),
            row("th", &self.header),
            more.unwrap_or_default()
        )
    }
}

impl Figure {
    /// `svg` in a box that scrolls, on a screen too narrow to show it legibly.
    fn sheet(&self, svg: &str) -> String {
        let least = smallest_type(svg).map_or(0.0, |size| (self.width * LEGIBLE / size).ceil());
        let class = if least > PHONE { "sheet wide" } else { "sheet" };
        format!(r#"<div class="{class}" style="--w:{least}px">{svg}</div>"#)
    }

    fn html(&self) -> String {
        let (name, title) = (self.name(), element("h3", self.title()));
        let caption = if self.caption().is_empty() {
            String::new()
        } else {
            element("figcaption", self.caption())
        };
        let Some((frames, last)) = &self.replay else {
            let size = match self.width {
                ..=THIRD => "third",
                ..=HALF => "half",
                _ => "whole",
            };
            return format!(
                r#"<figure id="{name}" class="{size}">{title}{}{caption}</figure>"#,
                self.sheet(self.svg())
            );
        };
        let moment = |label: &str| format!(r#"class="moment" data-label="{}""#, escape(label));
        let earlier: String = frames
            .iter()
            .map(|frame| format!(r#"<g {} display="none">{}</g>"#, moment(&frame.label), frame.svg))
            .collect();
        let svg = self.svg().replacen(STAGE, &format!("{earlier}<g {}>", moment(last)), 1);
        let svg = self.sheet(&svg);
        let controls = format!(
            r#"<div class="controls" hidden><button type="button">Play</button><input type="range" min="0" max="{0}" value="{0}" autocomplete="off" aria-label="Step of training"><output></output></div>"#,
            frames.len()
        );
        format!(r#"<figure id="{name}" class="replay">{title}{svg}{controls}{caption}</figure>"#)
    }
}

impl Report {
    /// One page that needs no other file and makes no request.
    pub fn html(&self) -> String {
        let tile = |Tile { value, spread, label }: &Tile| {
            format!(
                "<li>{}{}{}</li>",
                element("b", value),
                element("small", spread),
                element("span", label)
            )
        };
        let fact = |(name, fact): &(&str, String)| element("dt", name) + &element("dd", fact);
        let section = |Section { heading, blocks }: &Section| {
            let blocks: Vec<String> = blocks.iter().map(Block::html).collect();
            format!(
                "<section>{}<div>\n{}\n</div></section>\n",
                element("h2", heading),
                blocks.join("\n")
            )
        };
        let sections = self.sections.iter().filter(|section| !section.blocks.is_empty());
        format!(
            include_str!("page.html"),
            policy = POLICY,
            title = escape(&clipped(&self.title, LONGEST_TEXT)),
            style = include_str!("page.css"),
            verdict = element("h1", &self.verdict),
            tiles = self.tiles.iter().map(tile).collect::<String>(),
            facts = self.facts.iter().map(fact).collect::<String>(),
            sections = sections.map(section).collect::<String>(),
            version = env!("CARGO_PKG_VERSION"),
            script = include_str!("page.js"),
        )
    }

    /// The page inside an `<iframe>`, to show within another page such as a notebook.
    pub fn iframe(&self) -> String {
        let page = self.html().replace('&', "&amp;").replace('"', "&quot;");
        format!(
            r#"<iframe title="Report" sandbox="allow-scripts" style="width:100%;height:720px;border:0" srcdoc="{page}"></iframe>"#
        )
    }
}
