//! Points, boxes and figures, with y growing downward. Sums and square roots only, so that every machine
//! draws the same picture.

use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// A place whose y grows upward.
    pub fn upward([x, y]: [f64; 2]) -> Point {
        point(x, -y)
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or rightward if there is none.
    pub fn unit(self) -> Point {
        let length = self.length();
        if length > 1e-12 { self * (1.0 / length) } else { point(1.0, 0.0) }
    }

    /// A quarter turn.
    pub fn normal(self) -> Point {
        point(self.y, -self.x)
    }

    pub fn toward(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    /// The square that holds it, in a grid of squares with this side.
    pub fn square(self, side: f64) -> [i32; 2] {
        [self.x, self.y].map(|along| (along / side).floor() as i32)
    }

    pub fn mean(points: impl IntoIterator<Item = Point>) -> Option<Point> {
        let (sum, count) =
            points.into_iter().fold((Point::default(), 0.0), |(sum, count), at| (sum + at, count + 1.0));
        (count > 0.0).then(|| sum * (1.0 / count))
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Point;

    fn div(self, divisor: f64) -> Point {
        point(self.x / divisor, self.y / divisor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub low: Point,
    pub high: Point,
}

impl Frame {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Frame {
        let frames = points.into_iter().map(|at| Frame { low: at, high: at });
        frames.reduce(Frame::joined).unwrap_or_default()
    }

    pub fn centred(centre: Point, size: Point) -> Frame {
        Frame { low: centre - size * 0.5, high: centre + size * 0.5 }
    }

    pub fn joined(self, other: Frame) -> Frame {
        Frame {
            low: point(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: point(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    pub fn padded(self, by: f64) -> Frame {
        Frame { low: self.low - point(by, by), high: self.high + point(by, by) }
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn longer_side(self) -> f64 {
        self.size().x.max(self.size().y)
    }

    pub fn centre(self) -> Point {
        self.low.toward(self.high, 0.5)
    }

    pub fn corners(self) -> [Point; 4] {
        [self.low, point(self.high.x, self.low.y), self.high, point(self.low.x, self.high.y)]
    }

    /// The part of a segment that lies within.
    pub fn clip(self, [from, to]: [Point; 2]) -> Option<[Point; 2]> {
        let (step, low, high) = (to - from, self.low - from, self.high - from);
        let (mut first, mut last) = (0f64, 1f64);
        for (step, low, high) in [(step.x, low.x, high.x), (step.y, low.y, high.y)] {
            // A step of zero gives infinities, which keep all or nothing.
            let [a, b] = [low / step, high / step];
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
        (first < last).then(|| [first, last].map(|share| from.toward(to, share)))
    }
}

/// Something to stroke or fill.
#[derive(Clone, Debug)]
pub enum Figure {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    /// A cubic Bézier curve.
    Curve([Point; 4]),
    Disc(Point, f64),
    /// A rectangle whose left and right ends are half circles.
    Pill(Frame),
}

/// The way that an edge takes.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    Straight([Point; 2]),
    Curved([Point; 4]),
}

impl Route {
    /// A route whose middle lies `bend` to the side of the straight one.
    pub fn bent([from, to]: [Point; 2], bend: f64) -> Route {
        if bend == 0.0 {
            return Route::Straight([from, to]);
        }
        let aside = (to - from).unit().normal() * (bend * 4.0 / 3.0);
        Route::Curved([from, from.toward(to, 0.3) + aside, from.toward(to, 0.7) + aside, to])
    }

    /// The point at a share of the way.
    pub fn at(self, share: f64) -> Point {
        match self {
            Route::Straight([from, to]) => from.toward(to, share),
            Route::Curved([a, b, c, d]) => {
                let [ab, bc, cd] = [(a, b), (b, c), (c, d)].map(|(from, to)| from.toward(to, share));
                ab.toward(bc, share).toward(bc.toward(cd, share), share)
            }
        }
    }

    pub fn heading(self, share: f64) -> Point {
        (self.at(share + 0.01) - self.at(share - 0.01)).unit()
    }

    /// The ends of `steps` pieces of the way.
    pub fn samples(self, steps: u32) -> impl Iterator<Item = Point> + Clone {
        (0..=steps).map(move |step| self.at(f64::from(step) / f64::from(steps)))
    }

    /// The corners of a line that stays close to it.
    pub fn outline(self) -> impl Iterator<Item = Point> + Clone {
        self.samples(if matches!(self, Route::Straight(_)) { 1 } else { 8 })
    }

    pub fn distance(self, at: Point) -> f64 {
        let to_piece = |(from, to): (Point, Point)| {
            let share = (at - from).dot(to - from) / (to - from).dot(to - from).max(1e-12);
            (at - from.toward(to, share.clamp(0.0, 1.0))).length()
        };
        self.outline().zip(self.outline().skip(1)).map(to_piece).fold(f64::INFINITY, f64::min)
    }
}

impl From<Route> for Figure {
    fn from(route: Route) -> Figure {
        match route {
            Route::Straight(ends) => Figure::Line(ends.into()),
            Route::Curved(points) => Figure::Curve(points),
        }
    }
}
