//! TikZ, in a file that is a document of its own unless another document inputs it.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::{Short, tex, text_of};
use crate::base::{Result, bail};
use crate::picture::geometry::{Figure, Frame, Point, point};
use crate::picture::scene::{Colour, Label, Pen, Scene, Shape};

/// The points to a unit of the scene. A wide picture is shrunk toward the width of a page, within reason.
const SCALES: [f64; 2] = [0.15, 0.6];
const TEXT_WIDTH: f64 = 345.0;
/// LaTeX cannot fill a page that is higher than 8,191 points, half of TeX's longest length.
const LONGEST_SIDE: f64 = 8_000.0;
/// Of the 5 million words of memory that pdflatex has, LaTeX and TikZ take 1.9 million.
const MOST_WORDS: usize = 2_600_000;
/// TikZ takes quadratic time over one path.
const FIGURES_A_PATH: usize = 12;

pub fn tikz(scene: &Scene) -> Result<String> {
    let words: usize = shapes(scene).map(words).sum();
    if words > MOST_WORDS {
        bail!(
            TooLarge,
            "too large for TikZ: the picture needs {}% of the memory that pdflatex can give it; draw it as SVG",
            (100 * words).div_ceil(MOST_WORDS)
        );
    }
    let scale = (TEXT_WIDTH / scene.frame.size().x).clamp(SCALES[0], SCALES[1]);
    let page = Page { frame: scene.frame, scale: scale.min(LONGEST_SIDE / scene.frame.longer_side()) };
    Ok(text_of(|out| page.write_scene(out, scene)))
}

fn shapes(scene: &Scene) -> impl Iterator<Item = &Shape> {
    scene.layers().into_iter().flat_map(|(_, layer)| &layer.elements).flat_map(|element| &element.shapes)
}

/// About how much of TeX's memory a shape takes until its page is shipped out.
fn words(shape: &Shape) -> usize {
    let of_figure = |figure: &Figure| match figure {
        Figure::Line(points) | Figure::Polygon(points) => 25 * points.len(),
        Figure::Curve(_) => 80,
        Figure::Disc(..) => 140,
        Figure::Pill(_) => 200,
    };
    match shape {
        Shape::Text(label) => 450 + 10 * tex::escaped(&label.text).len(),
        Shape::Drawing(_, figures) => {
            80 * figures.len().div_ceil(FIGURES_A_PATH) + figures.iter().map(of_figure).sum::<usize>()
        }
    }
}

/// Turns the scene's units into points from the lower left corner.
struct Page {
    frame: Frame,
    scale: f64,
}

impl Page {
    fn write_scene(&self, out: &mut String, scene: &Scene) -> fmt::Result {
        let [width, height] = [self.frame.size().x, self.frame.size().y].map(|side| side * self.scale);
        let (title, paper) = (tex::escaped(&scene.title), [width, height].map(|side| Short(side + 0.1)));
        // Once a document has begun, LaTeX gives all commands of the preamble one meaning.
        writeln!(
            out,
            r"% {title}
% Run pdflatex on this file, or \input it in a document that has \usepackage{{tikz}}.
\ifx\documentclass\usepackage\let\shannonend\relax\else
\documentclass{{article}}\usepackage{{tikz}}\pagestyle{{empty}}
\usepackage[papersize={{{}pt,{}pt}},margin=0pt]{{geometry}}
\def\shannonend{{\end{{document}}}}\begin{{document}}\topskip1sp\noindent\fi
\begin{{tikzpicture}}[x=1pt,y=1pt,line cap=round,line join=round,inner sep=0pt,outer sep=0pt]",
            paper[0], paper[1]
        )?;
        writeln!(out, "{}", tex::FALLBACK)?;
        let colours = |shape: &Shape| match shape {
            Shape::Drawing(pen, _) => [pen.stroke, pen.fill],
            Shape::Text(label) => [Some(label.colour), None],
        };
        for Colour { name, rgb } in shapes(scene).flat_map(colours).flatten().collect::<BTreeSet<_>>() {
            writeln!(out, r"\providecolor{{shannon-{name}}}{{HTML}}{{{rgb:06X}}}")?;
        }
        writeln!(out, r"\useasboundingbox (0,0) rectangle ({},{});", Short(width), Short(height))?;
        for (name, layer) in scene.layers().into_iter().filter(|(_, layer)| !layer.elements.is_empty()) {
            writeln!(out, "% {name}")?;
            for element in &layer.elements {
                element.shapes.iter().try_for_each(|shape| self.write_shape(out, shape))?;
                if let Some((name, _)) = element.tag.as_ref().and_then(|tag| tag.item.as_ref()) {
                    out.pop();
                    writeln!(out, " % {}", tex::escaped(&name.chars().take(40).collect::<String>()))?;
                }
            }
        }
        writeln!(out, "\\end{{tikzpicture}}%\n\\shannonend")
    }

    fn write_shape(&self, out: &mut String, shape: &Shape) -> fmt::Result {
        match shape {
            Shape::Text(label) => self.write_label(out, label),
            Shape::Drawing(pen, figures) => figures.chunks(FIGURES_A_PATH).try_for_each(|figures| {
                write!(out, r"\path[{}]", self.options(pen).join(","))?;
                figures.iter().try_for_each(|figure| self.write_figure(out, figure))?;
                writeln!(out, ";")
            }),
        }
    }

    fn options(&self, pen: &Pen) -> Vec<String> {
        let length = |length| self.length(length);
        let options = [
            pen.stroke
                .map(|colour| format!("draw=shannon-{},line width={}pt", colour.name, length(pen.width))),
            pen.dashes.map(|[dash, gap]| format!("dash pattern=on {}pt off {}pt", length(dash), length(gap))),
            pen.fill.map(|colour| format!("fill=shannon-{}", colour.name)),
        ];
        options.into_iter().flatten().collect()
    }

    fn write_figure(&self, out: &mut String, figure: &Figure) -> fmt::Result {
        let line = |points: &[Point]| points.iter().map(|&at| self.place(at)).collect::<Vec<_>>().join("--");
        match figure {
            Figure::Line(points) => write!(out, " {}", line(points)),
            Figure::Polygon(points) => write!(out, " {}--cycle", line(points)),
            Figure::Curve(points) => {
                let [a, b, c, d] = points.map(|at| self.place(at));
                write!(out, " {a}..controls{b}and{c}..{d}")
            }
            Figure::Disc(centre, radius) => {
                write!(out, " {}circle({}pt)", self.place(*centre), self.length(*radius))
            }
            Figure::Pill(frame) => {
                let inward = point(frame.size().y / 2.0, 0.0);
                let (start, opposite) = (self.place(frame.low + inward), self.place(frame.high - inward));
                let radius = self.length(inward.x);
                write!(out, " {start}arc(90:270:{radius}pt)--{opposite}arc(-90:90:{radius}pt)--cycle")
            }
        }
    }

    /// The document's own face at 10 points is scaled, as not every face comes in every size.
    fn write_label(&self, out: &mut String, label: &Label) -> fmt::Result {
        let anchor = ["base west", "base", "base east"][label.anchor as usize];
        let scale = Short((label.size * self.scale / 9.0).max(0.05));
        write!(out, r"\node[anchor={anchor},scale={scale},text=shannon-{}]", label.colour.name)?;
        let (at, text) = (self.place(label.baseline()), tex::escaped(&label.text));
        writeln!(out, r" at {at} {{\fontsize{{10}}{{12}}\selectfont {text}}};")
    }

    fn length(&self, length: f64) -> Short {
        Short((length * self.scale).max(0.01))
    }

    fn place(&self, at: Point) -> String {
        let from_corner = point(at.x - self.frame.low.x, self.frame.high.y - at.y) * self.scale;
        format!("({},{})", Short(from_corner.x), Short(from_corner.y))
    }
}
