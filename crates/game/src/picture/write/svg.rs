//! SVG. Each colour is an attribute with a class beside it, so that a page can restyle it.

use std::fmt::{self, Display, Write};

use super::{Short, text_of};
use crate::base::sets_direction;
use crate::model::Side;
use crate::picture::geometry::{Figure, Point, point};
use crate::picture::scene::{Anchor, Colour, Element, Pen, Scene, Shape, Tag};

pub fn svg(scene: &Scene) -> String {
    text_of(|out| write_scene(out, scene))
}

fn write_scene(out: &mut String, scene: &Scene) -> fmt::Result {
    let (low, high) = (scene.frame.low, scene.frame.high);
    let [x, y] = [low.x, low.y].map(|low| low.floor() as i64);
    let [width, height] = [high.x.ceil() as i64 - x, high.y.ceil() as i64 - y];
    let size = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="shannon" viewBox="{x} {y} {width} {height}" {size} role="img" aria-label="{}" {DEFAULTS}>"#,
        Escaped(&scene.title)
    )?;
    write!(out, r#"<rect x="{x}" y="{y}" {size}"#)?;
    write_paint(out, None, Pen::solid(Colour::PAPER), Pen::default())?;
    out.push_str("/>\n");
    for (name, layer) in scene.layers() {
        out.push_str("<g");
        write_paint(out, Some(name), layer.usual, Pen::default())?;
        let is_inert = matches!(name, "overlay" | "labels");
        writeln!(out, "{}>", if is_inert { r#" pointer-events="none""# } else { "" })?;
        for element in &layer.elements {
            write_element(out, element, layer.usual)?;
            out.push('\n');
        }
        out.push_str("</g>\n");
    }
    out.write_str("</svg>\n")
}

const DEFAULTS: &str = concat!(
    r#"fill="none" stroke-linecap="round" stroke-linejoin="round" "#,
    r#"font-family="DejaVu Sans,Helvetica,Arial,sans-serif" text-anchor="middle""#,
);

fn write_element(out: &mut String, Element { tag, shapes }: &Element, usual: Pen) -> fmt::Result {
    if let [shape] = &shapes[..] {
        return write_shape(out, shape, tag.as_ref(), usual);
    }
    open(out, "g", tag.as_ref(), usual, usual)?;
    out.push('>');
    shapes.iter().try_for_each(|shape| write_shape(out, shape, None, usual))?;
    out.write_str("</g>")
}

/// Starts an element, with what it stands for and how it is painted.
fn open(out: &mut String, name: &str, tag: Option<&Tag>, pen: Pen, inherited: Pen) -> fmt::Result {
    write!(out, "<{name}")?;
    let Some(Tag { item, vertex, centre }) = tag else { return write_paint(out, None, pen, inherited) };
    item.iter().try_for_each(|(name, _)| write!(out, r#" data-item="{}""#, Escaped(name)))?;
    vertex.iter().try_for_each(|id| write!(out, r#" data-vertex="{}""#, Escaped(id)))?;
    write!(out, r#" data-at="{}""#, Pair(*centre))?;
    write_paint(out, item.as_ref().map(|(_, owner)| owner.map_or("free", Side::as_str)), pen, inherited)
}

fn write_shape(out: &mut String, shape: &Shape, tag: Option<&Tag>, usual: Pen) -> fmt::Result {
    match shape {
        Shape::Text(label) => {
            open(out, "text", tag, Pen::solid(label.colour), usual)?;
            let at = label.baseline();
            write!(out, r#" x="{}" y="{}" font-size="{}""#, Short(at.x), Short(at.y), Short(label.size))?;
            out.push_str(match label.anchor {
                Anchor::Start => r#" text-anchor="start""#,
                Anchor::Middle => "",
                Anchor::End => r#" text-anchor="end""#,
            });
            write!(out, ">{}</text>", Escaped(&label.text))
        }
        Shape::Drawing(pen, figures) => {
            if let [Figure::Disc(centre, radius)] = figures[..] {
                open(out, "circle", tag, *pen, usual)?;
                let [x, y, radius] = [centre.x, centre.y, radius].map(Short);
                return write!(out, r#" cx="{x}" cy="{y}" r="{radius}"/>"#);
            }
            open(out, "path", tag, *pen, usual)?;
            out.push_str(" d=\"");
            figures.iter().try_for_each(|figure| write_figure(out, figure))?;
            out.write_str("\"/>")
        }
    }
}

/// Writes the classes and the attributes in which `pen` differs from the one that is inherited.
fn write_paint(out: &mut String, class: Option<&str>, pen: Pen, inherited: Pen) -> fmt::Result {
    let colours = [("stroke", "s-", pen.stroke, inherited.stroke), ("fill", "f-", pen.fill, inherited.fill)];
    let changed = || colours.iter().filter(|(_, _, own, inherited)| own != inherited);
    let paints = changed().filter_map(|(_, prefix, own, _)| Some(format!("{prefix}{}", own.as_ref()?.name)));
    let classes: Vec<String> = class.map(String::from).into_iter().chain(paints).collect();
    if !classes.is_empty() {
        write!(out, r#" class="{}""#, classes.join(" "))?;
    }
    for (attribute, _, own, _) in changed() {
        match own {
            Some(colour) => write!(out, r##" {attribute}="#{:06x}""##, colour.rgb)?,
            None => write!(out, r#" {attribute}="none""#)?,
        }
    }
    if pen.stroke.is_some() && pen.width != inherited.width {
        write!(out, r#" stroke-width="{}""#, Short(pen.width))?;
    }
    pen.dashes
        .iter()
        .try_for_each(|&[dash, gap]| write!(out, r#" stroke-dasharray="{} {}""#, Short(dash), Short(gap)))
}

fn write_figure(out: &mut String, figure: &Figure) -> fmt::Result {
    match figure {
        Figure::Line(points) | Figure::Polygon(points) => {
            write!(out, "M{}", Pair(points[0]))?;
            for (from, &to) in points.iter().zip(&points[1..]) {
                match [to.x - from.x, to.y - from.y].map(|step| step.abs() < 1e-6) {
                    [_, true] => write!(out, "H{}", Short(to.x))?,
                    [true, _] => write!(out, "V{}", Short(to.y))?,
                    _ => write!(out, "L{}", Pair(to))?,
                }
            }
            out.write_str(if matches!(figure, Figure::Polygon(_)) { "z" } else { "" })
        }
        Figure::Curve([a, b, c, d]) => write!(out, "M{}C{} {} {}", Pair(*a), Pair(*b), Pair(*c), Pair(*d)),
        Figure::Disc(centre, radius) => write_pill(out, *centre, *radius, 0.0),
        Figure::Pill(frame) => {
            write_pill(out, frame.centre(), frame.size().y / 2.0, frame.size().x - frame.size().y)
        }
    }
}

/// Two half circles, with `straight` between them.
fn write_pill(out: &mut String, centre: Point, radius: f64, straight: f64) -> fmt::Result {
    let (r, across) = (Short(radius), Short(2.0 * radius));
    write!(out, "M{}a{r} {r} 0 0 0 0 {across}", Pair(centre - point(straight / 2.0, radius)))?;
    if straight > 0.0 {
        write!(out, "h{}", Short(straight))?;
    }
    write!(out, "a{r} {r} 0 0 0 0-{across}z")
}

struct Pair(Point);

impl Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Short(self.0.x), Short(self.0.y))
    }
}

/// Text that stays text in an element or an attribute. What XML cannot hold becomes U+FFFD.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            _ if sets_direction(letter) || "\"'\t\n\r\u{2028}\u{2029}".contains(letter) => {
                write!(f, "&#{};", u32::from(letter))
            }
            '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => f.write_char('\u{fffd}'),
            _ => f.write_char(letter),
        })
    }
}
