//! Pictures: what all kinds share. A picture is one white card with no outside references, so
//! it looks the same on a light page, a dark page and paper.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::Clean;

/// The width of what is drawn, and the margin around it.
pub(crate) const WIDTH: f64 = 720.0;
const MARGIN: f64 = 24.0;
/// The most lines of one paragraph.
const MOST_LINES: usize = 4;

pub(crate) const INK: &str = "#1f2328";
pub(crate) const FAINT: &str = "#59636e";
pub(crate) const RULE: &str = "#d1d9e0";
/// From the palette of Okabe and Ito, which readers with any colour vision can tell apart.
pub(crate) const BLUE: &str = "#0072b2";
pub(crate) const VERMILION: &str = "#d55e00";
pub(crate) const GREEN: &str = "#009e73";
pub(crate) const SKY: &str = "#56b4e9";
pub(crate) const PALETTE: [&str; 7] =
    [BLUE, VERMILION, GREEN, "#cc79a7", "#e69f00", SKY, "#000000"];

/// Writes the card, with what `draw` puts under the title.
pub(crate) fn card(
    out: &mut dyn Write,
    title: Option<&str>,
    draw: impl FnOnce(&mut Canvas),
) -> io::Result<()> {
    let mut canvas = Canvas { body: String::new(), y: 0.0 };
    if let Some(title) = title {
        canvas.paragraph(title, Font { is_bold: true, ..Font::new(20.0, INK) });
        canvas.y += 4.0;
    }
    draw(&mut canvas);
    let (width, height) = (WIDTH + 2.0 * MARGIN, (canvas.y + 2.0 * MARGIN).ceil());
    let title = fit(title.unwrap_or("A pourchase puzzle"), 200.0, 1.0);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">"#
    )?;
    writeln!(out, "<title>{}</title>", Escaped(&title))?;
    writeln!(
        out,
        r##"<rect x=".5" y=".5" width="{}" height="{}" rx="8" fill="#fff" stroke="{RULE}"/>"##,
        width - 1.0,
        height - 1.0
    )?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN})" stroke-linejoin="round">"#)?;
    writeln!(out, "{}</g>\n</svg>", canvas.body)
}

/// A place in the picture. It displays as path data does, to a tenth of a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point(pub f64, pub f64);

impl Point {
    pub fn plus(self, x: f64, y: f64) -> Point {
        Point(self.0 + x, self.1 + y)
    }

    pub fn distance(self, other: Point) -> f64 {
        ((other.0 - self.0).powi(2) + (other.1 - self.1).powi(2)).sqrt()
    }

    /// The point that is `part` of the way to another.
    pub fn toward(self, other: Point, part: f64) -> Point {
        self.plus((other.0 - self.0) * part, (other.1 - self.1) * part)
    }
}

fn rounded(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 10.0).round() / 10.0 + 0.0
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", rounded(self.0), rounded(self.1))
    }
}

/// The data of a path.
#[derive(Default)]
pub(crate) struct Shape(String);

impl Shape {
    fn add(&mut self, data: fmt::Arguments) -> &mut Shape {
        self.0.write_fmt(data).expect("memory takes it");
        self
    }

    pub fn line(&mut self, points: &[Point]) -> &mut Shape {
        for (index, point) in points.iter().enumerate() {
            self.add(format_args!("{}{point}", if index == 0 { 'M' } else { 'L' }));
        }
        self
    }

    pub fn polygon(&mut self, points: &[Point]) -> &mut Shape {
        self.line(points).add(format_args!("z"))
    }

    pub fn rectangle(&mut self, corner: Point, width: f64, height: f64) -> &mut Shape {
        // From rounded corners, so that neighbours leave no seam.
        let side = |from: f64, length: f64| rounded(rounded(from + length) - rounded(from));
        let (width, height) = (side(corner.0, width), side(corner.1, height));
        self.add(format_args!("M{corner}h{width}v{height}h{}z", 0.0 - width))
    }

    pub fn circle(&mut self, centre: Point, radius: f64) -> &mut Shape {
        let (radii, across) = (Point(radius, radius), rounded(2.0 * radius));
        self.add(format_args!(
            "M{}a{radii} 0 1 0 {across} 0a{radii} 0 1 0 -{across} 0",
            centre.plus(-radius, 0.0)
        ))
    }

    pub fn curve(&mut self, from: Point, control: Point, to: Point) -> &mut Shape {
        self.add(format_args!("M{from}Q{control} {to}"))
    }

    /// A triangle with its tip at `tip`, pointing away from `from`.
    pub fn arrowhead(&mut self, from: Point, tip: Point, size: f64) -> &mut Shape {
        let base = tip.toward(from, size / tip.distance(from).max(0.01));
        let (x, y) = ((tip.1 - base.1) * 0.45, (base.0 - tip.0) * 0.45);
        self.polygon(&[tip, base.plus(x, y), base.plus(-x, -y)])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub is_bold: bool,
    /// `start`, `middle` or `end`.
    pub anchor: &'static str,
}

impl Font {
    pub const fn new(size: f64, colour: &'static str) -> Font {
        Font { size, colour, is_bold: false, anchor: "start" }
    }

    pub const fn centred(size: f64, colour: &'static str) -> Font {
        Font { anchor: "middle", ..Font::new(size, colour) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Pen {
    Solid(&'static str, f64),
    Dashed(&'static str, f64),
}

/// A picture that is drawn from the top down.
pub(crate) struct Canvas {
    body: String,
    /// How far down it has come.
    pub y: f64,
}

impl Canvas {
    fn element(&mut self, element: fmt::Arguments) {
        writeln!(self.body, "{element}").expect("memory takes it");
    }

    pub fn fill(&mut self, Shape(data): &Shape, colour: &str) {
        if !data.is_empty() {
            self.element(format_args!(r#"<path d="{data}" fill="{colour}"/>"#));
        }
    }

    pub fn stroke(&mut self, Shape(data): &Shape, pen: Pen) {
        let (colour, width, style) = match pen {
            Pen::Solid(colour, width) => (colour, width, r#"stroke-linecap="round""#),
            Pen::Dashed(colour, width) => (colour, width, r#"stroke-dasharray="4 3""#),
        };
        if !data.is_empty() {
            let width = rounded(width);
            self.element(format_args!(
                r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}" {style}/>"#
            ));
        }
    }

    /// One line of text, with the middle of its height at `at`.
    pub fn text(&mut self, at: Point, text: &str, Font { size, colour, is_bold, anchor }: Font) {
        let (x, y, size) = (rounded(at.0), rounded(at.1 + 0.35 * size), rounded(size));
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let text = Escaped(text);
        self.element(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}>{text}</text>"#));
    }

    /// A letter on a disc.
    pub fn badge(&mut self, centre: Point, radius: f64, letter: char, colour: &str) {
        self.fill(Shape::default().circle(centre, radius), colour);
        self.letter(centre, radius, letter, "#fff");
    }

    /// A letter that fits a disc.
    pub fn letter(&mut self, centre: Point, radius: f64, letter: char, colour: &'static str) {
        let font = Font { is_bold: true, ..Font::centred(1.25 * radius, colour) };
        self.text(centre, &letter.to_string(), font);
    }

    /// A tip that sticks out of a [`badge`](Self::badge), toward a point.
    pub fn pointer(&mut self, centre: Point, toward: Point, radius: f64, colour: &str) {
        let tip = centre.toward(toward, 1.65 * radius / centre.distance(toward));
        self.fill(Shape::default().arrowhead(centre, tip, 1.1 * radius), colour);
    }

    /// Text across the whole width, broken into a few lines at most.
    pub fn paragraph(&mut self, mut text: &str, font: Font) {
        for line in 1..=MOST_LINES {
            let room = prefix(text, WIDTH, font.size).len();
            let end = if room == text.len() || line == MOST_LINES {
                text.len()
            } else {
                text[..room].rfind(' ').unwrap_or(room)
            };
            self.text(
                Point(0.0, self.y + 0.6 * font.size),
                &fit(&text[..end], WIDTH, font.size),
                font,
            );
            self.y += 1.45 * font.size;
            text = text[end..].trim_start();
            if text.is_empty() {
                break;
            }
        }
    }

    /// Enlarges a drawing of this height, whose origin is at the left of where the canvas is.
    pub fn zoomed(&mut self, zoom: f64, height: f64, draw: impl FnOnce(&mut Canvas)) {
        let corner = Point(0.0, self.y);
        self.element(format_args!(r#"<g transform="translate({corner}) scale({zoom:.3})">"#));
        draw(self);
        self.element(format_args!("</g>"));
        self.y += zoom * height;
    }

    /// The goal and the answer, under the title.
    pub fn summary(&mut self, goal: &str, answer: &str) {
        self.paragraph(&format!("Goal: {goal}."), Font::new(14.0, FAINT));
        self.paragraph(answer, Font::new(14.0, INK));
        self.y += 12.0;
    }

    /// Small print under a drawing: how to read it, and what it leaves out.
    pub fn caption(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.paragraph(&itertools::join(sentences, " "), Font::new(12.0, FAINT));
    }
}

/// The width of a column of text, in font sizes. It errs high, as the reader's font is unknown.
const COLUMN: f64 = 0.56;

pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * COLUMN * size
}

/// As much of `text` as fits. Every character counts for something, so that is never much.
fn prefix(text: &str, width: f64, size: f64) -> &str {
    let mut used = 0.0;
    let is_past = |&(_, c): &(usize, char)| {
        used += (c.width().unwrap_or(1) as f64).max(0.1) * COLUMN * size;
        used > width + 0.01
    };
    &text[..text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)]
}

/// `text`, cut short with an ellipsis if it is wider than `width`.
pub(crate) fn fit(text: &str, width: f64, size: f64) -> String {
    match prefix(text, width, size) {
        whole if whole.len() == text.len() => whole.into(),
        _ => format!("{}…", prefix(text, width - COLUMN * size, size)),
    }
}

/// A round step, 1, 2 or 5 times a power of ten, that cuts `span` into at most `parts` parts.
pub(crate) fn round_step(span: u64, parts: f64) -> u64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.into_iter().find(|&step| span as f64 <= step as f64 * parts).unwrap_or(span)
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            &Clean(self.0)
                .to_string()
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;"),
        )
    }
}
