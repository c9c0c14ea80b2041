//! Matrix Market: a square matrix, sparse or dense, whose entries other than zero are the edges.

use super::shared::numbered::{Numbered, count, value, words};
use super::shared::{Parsed, Repeats};
use crate::base::{Error, LONGEST_LINE, Limits, Result, Text, bail, counted, error, quote};

pub(crate) fn read(text: &mut Text) -> Result<Parsed> {
    let (mut banner, mut matrix): (Option<Banner>, Option<MatrixMarket>) = (None, None);
    let limits = text.limits();
    text.each_line(LONGEST_LINE, |row, line| {
        match (banner, &mut matrix) {
            (None, _) if is_matrix_market_banner(row) => banner = Some(Banner::of(row)?),
            _ if is_matrix_market_banner(row) => {
                bail!("the file holds more than one matrix");
            }
            _ if row.starts_with(['%', '#']) => {}
            (None, _) => return Err(no_banner()),
            (Some(banner), None) => matrix = Some(MatrixMarket::new(banner, row, line, limits)?),
            (_, Some(matrix)) => matrix.take(row)?,
        }
        Ok(matrix.as_ref().map_or(0, |matrix| matrix.graph.builder.ends.len()))
    })?;
    banner.ok_or_else(no_banner)?;
    matrix.ok_or_else(|| error!("the file ends before the size of the matrix"))?.finish()
}

/// Some collections write one `%` for the two.
pub(crate) fn is_matrix_market_banner(row: &str) -> bool {
    row.starts_with('%') && crate::format::starts_with(row.trim_start_matches('%'), "MatrixMarket")
}

fn no_banner() -> Error {
    error!("the file is not Matrix Market: it does not start with %%MatrixMarket")
}

/// What the first line says.
#[derive(Clone, Copy)]
struct Banner {
    is_dense: bool,
    /// How many numbers make a value.
    parts: usize,
    /// If only the lower triangle is given, how far below the diagonal it starts.
    triangle: Option<u32>,
}

impl Banner {
    fn of(row: &str) -> Result<Banner> {
        let mut words = row.split_whitespace().skip(1);
        let mut choose = |choices: &[&str]| {
            let word = words.next().unwrap_or_default();
            choices
                .iter()
                .position(|choice| choice.eq_ignore_ascii_case(word))
                .ok_or_else(|| error!("the banner has {} in place of {}", quote(word), choices.join(" or ")))
        };
        choose(&["matrix"])?;
        let is_dense = choose(&["coordinate", "array"])? == 1;
        let parts = [0, 1, 1, 1, 1, 2]
            [choose(&["pattern", "real", "double", "integer", "unsigned-integer", "complex"])?];
        let triangle = [None, Some(0), Some(0), Some(1)]
            [choose(&["general", "symmetric", "hermitian", "skew-symmetric"])?];
        if is_dense && parts == 0 {
            bail!("an array has values, so it cannot be a pattern");
        }
        Ok(Banner { is_dense, parts, triangle })
    }

    /// The first row that an array gives of a column.
    fn top(self, column: u32) -> u32 {
        self.triangle.map_or(0, |below| column + below)
    }
}

struct MatrixMarket {
    banner: Banner,
    graph: Numbered,
    /// How many entries there should be.
    declared: u64,
    found: u64,
    /// The row and the column of an array's next entry.
    next: [u32; 2],
}

impl MatrixMarket {
    fn new(banner: Banner, sizes: &str, line: usize, limits: Limits) -> Result<MatrixMarket> {
        let mut words = sizes.split_whitespace();
        let (rows, columns) = (count(words.next(), "rows")?, count(words.next(), "columns")?);
        if rows != columns {
            let message = format!("the matrix is {rows} by {columns}, but an adjacency matrix is square");
            return Err(Error::new(message));
        }
        let graph = Numbered::new(rows, 1, line, limits)?;
        let declared = match (banner.is_dense, banner.triangle) {
            (false, _) => count(words.next(), "entries")?,
            (true, None) => rows * rows,
            (true, Some(below)) => rows * (rows + 1) / 2 - u64::from(below) * rows,
        };
        limits.check_rows(0, if banner.is_dense { 0 } else { declared })?;
        Ok(MatrixMarket { banner, graph, declared, found: 0, next: [banner.top(0), 0] })
    }

    fn take(&mut self, row: &str) -> Result<()> {
        self.found += 1;
        if self.found > self.declared {
            let message = format!("one entry too many: line {} declares {}", self.graph.line, self.declared);
            return Err(Error::new(message));
        }
        let mut words = words(row);
        let ends = if self.banner.is_dense { self.advance() } else { self.graph.ends(&mut words)? };
        let mut parts = [if self.banner.parts == 0 { 1.0 } else { 0.0 }, 0.0];
        for part in &mut parts[..self.banner.parts] {
            *part = value(words.next())?;
        }
        // Some collections give weights under the banner of a pattern.
        if let Some(weight) = (self.banner.parts == 0).then(|| words.next()).flatten() {
            self.graph.builder.has_weights |= value(Some(weight))? != 1.0;
        }
        if let Some(extra) = words.next() {
            bail!("the entry is followed by {}", quote(extra));
        }
        if parts == [0.0; 2] {
            return Ok(());
        }
        self.graph.builder.has_weights |= parts != [1.0, 0.0];
        self.graph.add_edge(ends, false)
    }

    /// Arrays run down each column in turn.
    fn advance(&mut self) -> [u32; 2] {
        let [row, column] = self.next;
        let is_last = row + 1 == self.graph.count;
        self.next = if is_last { [self.banner.top(column + 1), column + 1] } else { [row + 1, column] };
        [row, column]
    }

    fn finish(self) -> Result<Parsed> {
        let MatrixMarket { banner, declared, found, .. } = self;
        if found < declared {
            let message =
                format!("the file has {found} of the matrix's {declared} entries; is it cut short?");
            return Err(Error::new(message).at_line(self.graph.line));
        }
        let mut parsed = self.graph.into_builder()?.finish()?;
        let zeros = found as usize - parsed.ends.len();
        if zeros > 0 && !banner.is_dense {
            parsed.note(format!("left out {}: a zero is no edge", counted(zeros, "stored zero")));
        }
        if banner.triangle.is_none() {
            parsed.take_as_matrix();
        }
        Ok(Parsed { repeats: Repeats::MayMirror, ..parsed })
    }
}
