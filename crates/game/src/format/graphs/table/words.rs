//! What the headings of a table mean.

use super::rows::TableRow;

/// What the two ends are called, alone or with a stem as in `from_id,to_id`.
const ENDS: &str = "source:target source:destination source:dest source:sink src:dst src:tgt src:trg src:dest \
    from:to origin:destination origin:dest orig:dest tail:head parent:child sender:receiver sender:recipient \
    von:nach quelle:ziel start:end";
/// How the two may end, as in `u,v` and `node1,node2`. The names of vertices often end so too.
const SUFFIXES: &str = "u:v i:j 0:1 1:2 a:b";
const VERTICES: &str = "node vertex v id nodeid vertexid endpoint bus station";
const MEASURES: &str = "weight weights w value count freq frequency multiplicity capacity cost length distance \
    km miles metres meters minutes time date year timestamp score rating sign x y lat lon latitude longitude";
pub const IDS: &str = "id edgeid linkid lineid edge";
/// In the first column, these name the rows too.
pub const ROW_NAMES: &str = "name label code line link road cable";
/// A zero under one of these may mean that there is no edge.
pub const WEIGHTS: &str = "weight weights value count freq";

/// A heading without its case and punctuation.
fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
}

pub fn is_among(heading: &str, words: &str) -> bool {
    let word = plain(heading);
    words.split(' ').any(|known| known == word)
}

pub fn is_measure(heading: &str) -> bool {
    heading.split([' ', '_', '(']).any(|word| is_among(word, MEASURES)) && !is_among(heading, "x y")
}

/// Two columns whose headings may call them the ends.
pub struct EndColumns {
    pub columns: [usize; 2],
    /// Whether the words mean ends and nothing else, unlike `start,end` or `from_name,to_name`.
    pub is_strong: bool,
    is_by_suffix: bool,
}

/// All such pairs, from the left.
pub fn pairs<'a>(headings: impl Iterator<Item = &'a str>) -> Vec<EndColumns> {
    let words: Vec<String> = headings.take(100).map(plain).collect();
    let find = |word: String| words.iter().position(|other| *other == word);
    let pair = |at: usize, ends: &str| {
        let ((left, right), is_by_suffix) = (ends.split_once(':')?, ends.len() == 3);
        let stem = words[at].strip_suffix(left).or(words[at].strip_prefix(left).filter(|_| !is_by_suffix))?;
        let other = find(format!("{stem}{right}")).or(find(format!("{right}{stem}")))?;
        let is_strong = left != "start" && (is_among(stem, VERTICES) || (stem.is_empty() && left > "a"));
        // `a1,a2` is an edge, and `event1,event2,event3` has no two columns that stand out.
        let is_series = ["3", "c"].iter().any(|third| find(format!("{stem}{third}")).is_some());
        let is_word = !is_by_suffix || is_strong || (stem.len() > 2 && !is_series);
        (is_word && !is_among(stem, MEASURES)).then_some(EndColumns {
            columns: [at, other],
            is_strong,
            is_by_suffix,
        })
    };
    let patterns = || ENDS.split(' ').chain(SUFFIXES.split(' '));
    (0..words.len()).filter_map(|at| patterns().find_map(|ends| pair(at, ends))).collect()
}

/// Whether a row has words such as `source` and `target`, which are seldom the names of vertices.
pub fn has_end_words(row: &TableRow) -> bool {
    pairs(row.texts()).iter().any(|pair| pair.is_strong && !pair.is_by_suffix)
}
