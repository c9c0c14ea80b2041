//! Telling formats apart. Almost any text can pass for an edge list, so the formats that we do not read are
//! recognised too, and refused by name.

use super::graphs::{EXACT_BANNER, PLAIN_BANNER, is_matrix_market_banner, looks_like_graph6};
use super::records::{RECORD_MAGIC, is_link, sgf_start};
use super::{Format, is_integer, is_one_of, names_of, starts_with};
use crate::base::{Result, error};

/// A format that we read, or the name of one that we do not.
type Detected = std::result::Result<Format, &'static str>;

const EXTENSIONS: [(&[&str], Detected); 17] = [
    (&["gml"], Ok(Format::Gml)),
    (&["graphml", "graphmlz", "xml"], Ok(Format::GraphMl)),
    (&["gexf"], Ok(Format::Gexf)),
    (&["json", "cyjs"], Ok(Format::Json)),
    (&["sgf", "hsgf"], Ok(Format::Sgf)),
    (&["dot", "gv"], Ok(Format::Dot)),
    (&["col", "clq", "dimacs"], Ok(Format::Dimacs)),
    (&["mtx"], Ok(Format::MatrixMarket)),
    (&["net", "paj"], Ok(Format::Pajek)),
    (&["g6", "graph6"], Ok(Format::Graph6)),
    (&["s6", "sparse6"], Ok(Format::Sparse6)),
    (&["d6"], Err("digraph6")),
    (&["adjlist"], Ok(Format::AdjacencyList)),
    (&["lgl"], Err("LGL")),
    (&["metis"], Err("METIS")),
    (&["sif"], Err("SIF")),
    (&["tgf"], Err("TGF")),
];

const PYTHON: Detected = Err("a list of pairs as Python prints it");

/// How the first line starts, in lower case, comments aside.
const OPENINGS: [(&str, Detected); 15] = [
    ("*network", Ok(Format::Pajek)),
    ("[(", PYTHON),
    ("{(", PYTHON),
    ("edgeview(", PYTHON),
    ("multiedgeview(", PYTHON),
    (">>graph6<<", Ok(Format::Graph6)),
    (">>sparse6<<", Ok(Format::Sparse6)),
    (">>digraph6<<", Err("digraph6")),
    ("graph 1, order ", Err("nauty's listing")),
    ("leda.graph", Err("LEDA")),
    ("nodedef>", Err("GDF")),
    ("(tlp ", Err("Tulip")),
    ("dl n=", Err("UCINET DL")),
    ("dl n =", Err("UCINET DL")),
    ("33d32945 ", Err("SteinLib")),
];

/// The format of a file that starts with `head`.
pub(super) fn format(head: &str, file_name: &str) -> Result<Format> {
    let refuse =
        |reason: String| error!("{reason}, which cannot be read; the formats are {}", names_of(Format::ALL));
    match (by_content(head.trim_start()), by_extension(file_name)) {
        (Some(kind), _) => kind.map_err(|name| refuse(format!("the file looks like {name}"))),
        (None, Some(kind)) => {
            kind.map_err(|name| refuse(format!("going by its extension, the file is {name}")))
        }
        (None, None) => Ok(Format::EdgeList),
    }
}

fn by_extension(file_name: &str) -> Option<Detected> {
    let name = file_name.to_ascii_lowercase();
    let (_, extension) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
    EXTENSIONS.iter().find(|(extensions, _)| extensions.contains(&extension)).map(|&(_, kind)| kind)
}

fn by_content(head: &str) -> Option<Detected> {
    let mut top_comments = first_lines(head).take_while(|line| line.starts_with(['%', '#']));
    if head.starts_with(PLAIN_BANNER) || head.starts_with(EXACT_BANNER) {
        return Some(Ok(Format::EdgeList));
    } else if top_comments.any(is_matrix_market_banner) {
        return Some(Ok(Format::MatrixMarket));
    }
    let body = after_comments(head);
    // This comes first, as a line of graph6 may start like JSON. A node of SGF may look like sparse6.
    let packed = first_lines(body).filter(|line| looks_like_graph6(line)).count();
    if 2 * packed > first_lines(body).count() && sgf_start(body).is_none() {
        return Some(match body.as_bytes()[0] {
            b'&' => Err("digraph6"),
            b':' => Ok(Format::Sparse6),
            _ => Ok(Format::Graph6),
        });
    } else if body.starts_with(RECORD_MAGIC) {
        return Some(Ok(Format::Record));
    } else if sgf_start(body) == Some(0) {
        return Some(Ok(Format::Sgf));
    } else if is_link(head) && head.split_whitespace().nth(1).is_none_or(is_link) {
        return Some(Ok(Format::HexWorld));
    } else if body.starts_with("shannon-certificate") {
        return Some(Err("a certificate"));
    }
    let next = |opening: char| body.strip_prefix(opening).and_then(|rest| rest.trim_start().chars().next());
    if ["<?xml", "<!", "<graph", "<gexf", "<html", "<svg"].iter().any(|start| starts_with(body, start)) {
        Some(Ok(if is_gexf(body) { Format::Gexf } else { Format::GraphMl }))
    } else if matches!(next('{'), Some('"' | '\'' | '}')) || matches!(next('['), Some('{' | '[' | ']')) {
        Some(Ok(Format::Json))
    } else if is_dot(body) {
        Some(Ok(Format::Dot))
    } else if let Some(&(_, kind)) = OPENINGS.iter().find(|(opening, _)| starts_with(body, opening)) {
        Some(kind)
    } else if first_lines(body).any(starts_pajek) {
        Some(Ok(Format::Pajek))
    } else if is_dimacs(body) {
        Some(Ok(Format::Dimacs))
    } else if is_gml(body) {
        Some(Ok(Format::Gml))
    } else if first_lines(body).any(|line| sgf_start(line) == Some(0)) && body.contains("SZ[") {
        Some(Ok(Format::Sgf))
    } else {
        is_tgf(body).then_some(Err("TGF"))
    }
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).take(20)
}

/// Where a stream of graph6 is expected, a few bad lines must not make it pass for an edge list.
pub(super) fn is_damaged_stream(head: &str) -> bool {
    let is_packed =
        |line: &&str| looks_like_graph6(line) || line.bytes().all(|byte| byte >= 63 && byte != b'|');
    let [packed, all] = [first_lines(head).filter(is_packed).count(), first_lines(head).count()];
    packed == all || (3 * packed >= all && first_lines(head).any(looks_like_graph6))
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'#' | b'%', ..] | [b'/', b'/', ..] => "\n",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// Splits off a word or a quoted string, and the blanks after it.
fn first_word(text: &str) -> (&str, &str) {
    let end = match text.strip_prefix('"') {
        Some(rest) => rest.find('"').map(|end| end + 2),
        None => text.find(|c: char| c.is_whitespace() || "[{\"".contains(c)),
    };
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, after_comments(rest))
}

fn is_gexf(xml: &str) -> bool {
    xml.find("<gexf").is_some_and(|root| !xml[..root].contains("<graphml"))
}

/// Any text may stand above this line.
fn starts_pajek(line: &str) -> bool {
    line.strip_prefix('*').is_some_and(|heading| starts_with(heading.trim_start(), "vertices"))
}

fn is_dot(body: &str) -> bool {
    let (first, rest) = first_word(body);
    let (keyword, rest) = if first.eq_ignore_ascii_case("strict") { first_word(rest) } else { (first, rest) };
    // A quoted name may hold escaped quotes or come in pieces, and one in HTML may hold blanks.
    let long_name =
        rest.split_once('{').filter(|(name, _)| name.starts_with(['"', '<']) && !name.trim().contains('\n'));
    let (name, rest) = match long_name {
        Some((name, _)) if name.trim().ends_with(['"', '>']) && name.trim().len() > 1 => {
            rest.split_at(name.len())
        }
        _ => first_word(rest),
    };
    // NetworkX writes the edge from "graph" to "theory" as `graph theory {}`.
    let attributes =
        !name.is_empty() && (rest.starts_with("{}") || rest.starts_with("{'")) && rest.trim() != "{}";
    is_one_of(keyword, &["graph", "digraph"]) && rest.starts_with('{') && !attributes
}

/// GML opens `graph [` after a few keys with their values.
fn is_gml(mut body: &str) -> bool {
    for _ in 0..20 {
        let (key, rest) = first_word(body);
        if rest.starts_with('[') {
            return key.eq_ignore_ascii_case("graph");
        }
        body = first_word(rest).1;
    }
    false
}

/// A file that has lost its `p` line counts too, so that it is refused and not read as a star around `e`.
fn is_dimacs(body: &str) -> bool {
    let lines = body.lines().map(|line| line.split_whitespace().take(4).collect::<Vec<_>>());
    let is_data =
        |words: &Vec<&str>| words.first().is_some_and(|word| !word.starts_with(['c', 'C', '#', '%']));
    let rows: Vec<_> = lines.filter(is_data).take(20).collect();
    let edges =
        rows.iter().filter(|row| matches!(row[..], ["e", u, v] if is_integer(u) && is_integer(v))).count();
    let is_problem = |row: &Vec<&str>| match row[..] {
        ["p" | "P", problem, n, m] => problem.len() > 1 && is_integer(n) && is_integer(m),
        _ => false,
    };
    rows.first().is_some_and(is_problem) || (edges > 2 && edges + 2 >= rows.len())
}

/// TGF lists the vertices 1, 2, … with labels that are not numbers, then a lone `#`, then the edges.
fn is_tgf(body: &str) -> bool {
    body.split_once("\n#\n").is_some_and(|(vertices, _)| {
        vertices.lines().zip(1u32..).all(|(line, number)| {
            let mut words = line.split_whitespace();
            words.next() == Some(&number.to_string()) && !words.next().is_some_and(is_integer)
        })
    })
}
