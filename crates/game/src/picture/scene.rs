//! A picture as lines, discs and labels, tagged by item. Both writers draw this, and nothing else.

use super::geometry::{Figure, Frame, Point, point};
use crate::base::sets_direction;
use crate::model::{BySide, Side};

/// A colour of the palette. Maker's is dark and Breaker's light, so that nothing rests on hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour {
    pub name: &'static str,
    pub rgb: u32,
}

impl Colour {
    pub const PAPER: Colour = Colour { name: "paper", rgb: 0xffffff };
    pub const INK: Colour = Colour { name: "ink", rgb: 0x22262e };
    pub const FREE: Colour = Colour { name: "free", rgb: 0x9aa1ad };
    pub const FAINT: Colour = Colour { name: "faint", rgb: 0xd5d9e0 };
    pub const CELL: Colour = Colour { name: "cell", rgb: 0xf3f4f6 };
    pub const ONE: Colour = Colour { name: "one", rgb: 0x00876c };
    pub const TWO: Colour = Colour { name: "two", rgb: 0xb86e00 };
    pub const THREE: Colour = Colour { name: "three", rgb: 0x8a3fc0 };
    pub const FOUR: Colour = Colour { name: "four", rgb: 0xc2337a };
    pub const GLOW: Colour = Colour { name: "glow", rgb: 0xffd95a };
    /// Pale colours that tell groups apart.
    pub const TINTS: [Colour; 5] = [
        Colour { name: "tint-1", rgb: 0xb5e3d5 },
        Colour { name: "tint-2", rgb: 0xf8dfa6 },
        Colour { name: "tint-3", rgb: 0xdcc8f0 },
        Colour { name: "tint-4", rgb: 0xbcd9f7 },
        Colour { name: "tint-5", rgb: 0xf6c9dd },
    ];
    /// Ink that stays dark when a page turns the paper dark.
    pub const ON_LIGHT: Colour = Colour { name: "on-light", rgb: 0x22262e };

    pub fn of(side: Side) -> Colour {
        BySide([Colour { name: "maker", rgb: 0x17479e }, Colour { name: "breaker", rgb: 0xee6352 }])[side]
    }

    pub fn soft(side: Side) -> Colour {
        BySide([Colour { name: "maker-soft", rgb: 0xa9bfe6 }, Colour { name: "breaker-soft", rgb: 0xf5b9b1 }])
            [side]
    }

    pub fn pale(side: Side) -> Colour {
        BySide([Colour { name: "maker-pale", rgb: 0xdfe8f8 }, Colour { name: "breaker-pale", rgb: 0xfde6e2 }])
            [side]
    }

    /// Text on a side's own colour.
    pub fn on(side: Side) -> Colour {
        if side == Side::Maker { Colour::PAPER } else { Colour::ON_LIGHT }
    }
}

/// How figures are stroked and filled. Ends and corners are round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pen {
    pub stroke: Option<Colour>,
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f64; 2]>,
    pub fill: Option<Colour>,
}

impl Pen {
    pub const fn line(colour: Colour, width: f64) -> Pen {
        Pen { stroke: Some(colour), width, dashes: None, fill: None }
    }

    pub fn solid(colour: Colour) -> Pen {
        Pen::default().filled(colour)
    }

    pub const fn filled(self, colour: Colour) -> Pen {
        Pen { fill: Some(colour), ..self }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Pen {
        Pen { dashes: Some([dash, gap]), ..self }
    }

    pub fn draw<F: Into<Figure>>(self, figures: impl IntoIterator<Item = F>) -> Shape {
        Shape::Drawing(self, figures.into_iter().map(Into::into).collect())
    }
}

/// The part of a label that lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text. Its point is level with the middle of its capitals.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub colour: Colour,
}

impl Label {
    pub fn new(text: &str, at: Point, size: f64, colour: Colour) -> Label {
        Label { text: Label::line(text), at, anchor: Anchor::Middle, size, colour }
    }

    /// Long text is cut short. It stays on one line, and cannot turn its letters round.
    pub fn line(text: &str) -> String {
        const LONGEST: usize = 40;
        let plain = text.chars().map(|letter| match letter {
            _ if letter.is_whitespace() => ' ',
            _ if sets_direction(letter) => '\u{fffd}',
            _ => letter,
        });
        plain.take(LONGEST).chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
    }

    /// About the room that it takes in DejaVu Sans. Most other faces need less.
    pub fn frame(&self) -> Frame {
        let ems = self.text.chars().map(|letter| match letter {
            'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | 'J' | ' ' | '.' | ',' | '-' | '(' | ')' | '\'' => 0.36,
            'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 0.98,
            '#' | '%' | '&' | '+' | '<' | '=' | '>' | '@' | '^' | '~' => 0.86,
            _ if letter.is_uppercase() || !letter.is_ascii() => 0.72,
            _ => 0.63,
        });
        let width = ems.sum::<f64>() * self.size;
        let shift = [0.5, 0.0, -0.5][self.anchor as usize];
        Frame::centred(self.at + point(shift * width, 0.0), point(width, self.size))
    }

    pub fn baseline(&self) -> Point {
        self.at + point(0.0, 0.35 * self.size)
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Drawing(Pen, Vec<Figure>),
    Text(Label),
}

/// What some shapes stand for.
#[derive(Clone, Debug)]
pub struct Tag {
    /// An item's name and owner.
    pub item: Option<(String, Option<Side>)>,
    /// A vertex's id.
    pub vertex: Option<String>,
    pub centre: Point,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub tag: Option<Tag>,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// The pen of most of its shapes, which a writer need spell out only once.
    pub usual: Pen,
    pub elements: Vec<Element>,
}

impl Layer {
    pub fn add(&mut self, shape: Shape) {
        if !matches!(&shape, Shape::Drawing(_, figures) if figures.is_empty()) {
            self.elements.push(Element { tag: None, shapes: vec![shape] });
        }
    }

    pub fn add_tagged(&mut self, tag: Tag, shapes: Vec<Shape>) {
        self.elements.push(Element { tag: Some(tag), shapes });
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// What it shows, for those who cannot see it.
    pub title: String,
    pub frame: Frame,
    pub ground: Layer,
    pub items: Layer,
    pub overlay: Layer,
    pub vertices: Layer,
    pub labels: Layer,
}

impl Scene {
    /// The layers with their names, from the bottom up.
    pub fn layers(&self) -> [(&'static str, &Layer); 5] {
        let Scene { ground, items, overlay, vertices, labels, .. } = self;
        [
            ("ground", ground),
            ("items", items),
            ("overlay", overlay),
            ("vertices", vertices),
            ("labels", labels),
        ]
    }
}
