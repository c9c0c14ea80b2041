//! An independent checker for certificates of connection games.
//!
//! It uses the standard library alone and shares no code with any solver, so a verified certificate
//! is as trustworthy as this crate. `docs/certificates.md` describes the format.
//!
//! ```
//! use shannon_check::{Position, Side, verify};
//!
//! // Two parallel edges between the terminals: whichever Breaker cuts, Maker takes the other.
//! let position = Position::new(2, &[[0, 1], [0, 1]], &[0], &[1]).with_turn(Side::Breaker, 1);
//! let edge_called = |name: &str| ["e1", "e2"].iter().position(|&known| known == name);
//! let certificate = "shannon-certificate 1\nwinner maker\nproof two-trees\none e1\ntwo e2\nend\n";
//! assert_eq!(verify(&position, &edge_called, certificate)?.winner(), Side::Maker);
//! # Ok::<(), shannon_check::Rejection>(())
//! ```

mod boxes;
mod brackets;
mod claim;
mod connections;
mod forks;
mod lehman;
mod lemmas;
mod peeling;
mod position;
mod sets;
mod table;
mod text;

use std::fmt;

use claim::Claim;
pub use claim::Lookup;
pub use position::{Position, Side};
use text::{Lines, quote};

/// What a valid certificate establishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    winner: Side,
    assumptions: &'static [&'static str],
}

impl Verdict {
    /// The side that wins with best play.
    pub fn winner(&self) -> Side {
        self.winner
    }

    /// The lemmas that the certificate takes on trust, each with the name of its theorem in Lean.
    /// A full proof has none.
    pub fn assumptions(&self) -> &[&'static str] {
        self.assumptions
    }
}

/// Why a certificate does not prove its claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    line: usize,
    reason: String,
}

impl Rejection {
    fn new(line: usize, reason: impl Into<String>) -> Rejection {
        Rejection { line, reason: reason.into() }
    }

    /// The line of the certificate that fails, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong with it.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl std::error::Error for Rejection {}

/// The version of a certificate. Versions 1 and 2 differ only in what they call the items of some boards,
/// which is the matter of the [`Lookup`]. Version 3 has the names of version 2, and adds proofs by connections.
pub fn version(certificate: &str) -> Result<u32, Rejection> {
    read_version(&mut Lines::new(certificate))
}

fn read_version(lines: &mut Lines) -> Result<u32, Rejection> {
    match lines.field("shannon-certificate")? {
        (_, "1") => Ok(1),
        (_, "2") => Ok(2),
        (_, "3") => Ok(3),
        (line, other) => {
            let reason = format!("version {} is unknown; this checker reads versions 1 to 3", quote(other));
            Err(Rejection::new(line, reason))
        }
    }
}

/// Checks that `certificate` proves a winner for `position`.
pub fn verify(position: &Position, item_called: &Lookup, certificate: &str) -> Result<Verdict, Rejection> {
    let mut lines = Lines::new(certificate);
    let verdict = check(position, item_called, &mut lines)?;
    lines.finish().map(|()| verdict)
}

/// Checks the lines of one certificate, up to its `end`.
fn check(position: &Position, item_called: &Lookup, lines: &mut Lines) -> Result<Verdict, Rejection> {
    let version = read_version(lines)?;
    let winner = match lines.field("winner")? {
        (_, "maker") => Side::Maker,
        (_, "breaker") => Side::Breaker,
        (line, other) => {
            return Err(Rejection::new(line, format!("{} is neither maker nor breaker", quote(other))));
        }
    };
    let (line, kind) = lines.field("proof")?;
    position.check().map_err(|fault| Rejection::new(line, fault))?;
    let claim = Claim { position, item_called, winner, line };
    let refusal = |what: &str| Err(claim.reject(format!("{} is no kind of proof for {what}", quote(kind))));
    let has_sites = !position.sites.is_empty();
    match (kind, winner) {
        _ if position.claims_vertices && has_sites => refusal("the vertex game with sites"),
        ("forks", _) if position.claims_vertices => forks::check(&claim, lines),
        ("connections", _) if version < 3 => refusal(&format!("version {version}")),
        ("connections", _) if position.claims_vertices => connections::check(&claim, lines),
        _ if position.claims_vertices => refusal("the vertex game"),
        ("forks" | "connections", _) => refusal("the edge game"),
        ("two-trees", Side::Maker) | ("two-forests", Side::Breaker) => lehman::check_pair(&claim, lines),
        ("spanning", Side::Maker) | ("forests", Side::Breaker) => lehman::check_colours(&claim, lines),
        ("pair", _) if has_sites => return check_pair_of_sites(&claim, lines),
        // All other kinds are about a source and a target.
        _ if has_sites => refusal(&format!("{winner:?} among many sites")),
        ("peeling", _) => peeling::check(&claim, lines),
        ("brackets", _) => brackets::check(&claim, lines),
        ("boxes", _) => boxes::check(&claim, lines, Side::Breaker),
        ("paths", Side::Maker) => boxes::check(&claim, lines, Side::Maker),
        ("lemmas", _) => lemmas::check(&claim, lines),
        _ => refusal(&format!("{winner:?}")),
    }?;
    let assumptions = match kind {
        "brackets" => &brackets::LEMMAS[..],
        "boxes" | "paths" => &boxes::LEMMAS,
        _ => &[],
    };
    Ok(Verdict { winner, assumptions })
}

/// Breaker wins among many sites if he separates two of them, and Maker if she joins the last two that are apart.
/// The certificate for that pair follows their names.
fn check_pair_of_sites(claim: &Claim, lines: &mut Lines) -> Result<Verdict, Rejection> {
    let mut site = |keyword| {
        let (line, name) = lines.field(keyword)?;
        let vertex = name.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()?.checked_sub(1));
        let site = vertex.filter(|vertex| claim.position.sites.contains(vertex));
        site.ok_or_else(|| Rejection::new(line, format!("{} is no site", quote(name))))
    };
    let [source, target] = [[site("source")?], [site("target")?]];
    if source == target {
        return Err(claim.reject("the two sites are the same"));
    }
    let mut joined = claim.position.merged_along(|edge| claim.position.owners[edge] == Some(Side::Maker));
    joined.join([source[0], target[0]]);
    if claim.winner == Side::Maker && !claim.position.is_joined_in(&mut joined) {
        return Err(claim.reject("Maker has more to join than these two sites"));
    }
    let mut pair = claim.position.clone();
    (pair.terminals, pair.sites) = ([&source[..], &target[..]], &[]);
    let verdict = check(&pair, claim.item_called, lines)?;
    if verdict.winner != claim.winner {
        return Err(claim.reject("the certificate for the pair names the other winner"));
    }
    lines.next_step()?.map_or(Ok(verdict), |line| Err(line.unexpected("end")))
}
