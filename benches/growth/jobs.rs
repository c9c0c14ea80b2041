//! The rows of each table: what is prepared, and which commands are timed.

use std::fmt::Write;

use anyhow::Result;
use fastrand::Rng;
use shannon_game::{Board, Claim};

use crate::games::LongGame;
use crate::shapes::{self, SHAPES, Shape, shuffled_list};
use crate::trial::Trial;

/// The most edges to draw: without places, which is slow, and with them, which has a limit.
const MOST_LAID_OUT: usize = 10_000;
const MOST_DRAWN: usize = 90_000;

/// The jobs on one kind of input, at one size.
pub type Jobs = Box<dyn Fn(&mut Trial, Size) -> Result<()>>;

#[derive(Clone, Copy)]
pub struct Size {
    pub smaller: usize,
    /// 1 or 10.
    pub scale: usize,
}

impl Size {
    fn edges(self) -> usize {
        self.smaller * self.scale
    }

    /// The edges for a job that takes no more than `most`.
    fn up_to(self, most: usize) -> usize {
        self.smaller.min(most / 10) * self.scale
    }
}

/// Each table's first heading, and its rows.
pub fn tables() -> [(&'static str, Vec<(String, Jobs)>); 5] {
    let formats = ["json", "graphml", "dot", "edgelist", "csv", "sparse6", "record"];
    let games = [shapes::BRIDGIT, shapes::REGULAR, shapes::TRIANGULAR, shapes::FAN]
        .into_iter()
        .chain([shapes::THETA, shapes::LADDER, shapes::WHEEL])
        .flat_map(|shape| [Claim::Edges, Claim::Vertices].map(|claim| (shape, claim)));
    let games = games.map(|(shape, claim)| row(format!("{}, {claim}", shape.0), (shape, claim), on_game));
    let formats = formats.into_iter().chain(FOREIGN.map(|(format, _)| format));
    [
        ("Graph", SHAPES.map(|shape| row(shape.0.into(), shape, on_graph)).into()),
        ("Format", formats.map(|format| row(format.into(), format, on_format)).collect()),
        ("Game", games.collect()),
        ("Board", BOARDS.map(|board| row(board.0.into(), board, on_board)).into()),
        ("Other", vec![row("Many small inputs".into(), (), on_many)]),
    ]
}

fn row<T: Copy + 'static>(
    name: String,
    input: T,
    jobs: fn(&mut Trial, T, Size) -> Result<()>,
) -> (String, Jobs) {
    (name, Box::new(move |trial, size| jobs(trial, input, size)))
}

fn lines<T>(values: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    values.into_iter().fold(String::new(), |mut text, value| {
        _ = writeln!(text, "{}", line(value));
        text
    })
}

fn write_graph(trial: &Trial, name: &str, (_, draw): Shape, edges: usize) -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    trial.write(name, &shuffled_list(draw(edges, rng), rng))
}

fn on_graph(trial: &mut Trial, shape: Shape, size: Size) -> Result<()> {
    write_graph(trial, "graph", shape, size.edges())?;
    trial.time("solve", "solve graph -s 0 -t 1 --certificate proof")?;
    trial.time("verify", "verify graph proof -s 0 -t 1")?;
    trial.time("moves", "moves graph -s 0 -t 1")?;
    trial.time("census", "census graph")?;
    trial.time("--connect-all", "solve graph --connect-all --certificate proof")?;
    trial.time("critical", "critical graph")?;
    trial.time("reinforce", "reinforce graph")?;
    trial.time("convert", "convert graph --to json")?;
    write_graph(trial, "graph", shape, size.up_to(MOST_LAID_OUT))?;
    trial.time("draw", "draw graph -s 0 -t 1 -o graph.svg")
}

/// The formats that `convert` does not write: the head, a vertex, the text between, an edge and the foot.
/// `$u` and `$v` stand for vertices, or in the head for the numbers of vertices and edges.
const FOREIGN: [(&str, [&str; 5]); 6] = [
    ("gml", ["graph [", "node [ id $u ]", "", "edge [ source $u target $v ]", "]"]),
    (
        "gexf",
        [
            "<gexf><graph><nodes>",
            "<node id='$u'/>",
            "</nodes><edges>",
            "<edge source='$u' target='$v'/>",
            "</edges></graph></gexf>",
        ],
    ),
    ("dimacs", ["p edge $u $v", "", "", "e $u $v", ""]),
    ("mtx", ["%%MatrixMarket matrix coordinate pattern general\n$u $u $v", "", "", "$u $v", ""]),
    ("pajek", ["*Vertices $u", "$u \"n$u\"", "*Edges", "$u $v", ""]),
    ("adjlist", ["", "", "", "$u $v", ""]),
];

fn on_format(trial: &mut Trial, format: &'static str, size: Size) -> Result<()> {
    for (shape, writing, reading) in
        [(shapes::REGULAR, "Write 4-regular", "Read 4-regular"), (shapes::FAN, "Write a fan", "Read a fan")]
    {
        if let Some((_, parts)) = FOREIGN.into_iter().find(|&(name, _)| name == format) {
            trial.write("file", &foreign(parts, &shape.1(size.edges(), &mut Rng::with_seed(1))))?;
        } else {
            write_graph(trial, "graph", shape, size.edges())?;
            trial.time(writing, &format!("convert graph -s 0 -t 1 --to {format} > file"))?;
        }
        trial.time(reading, &format!("convert file --format {format} --to sparse6"))?;
    }
    Ok(())
}

fn foreign([head, vertex, between, edge, foot]: [&str; 5], edges: &[shapes::Edge]) -> String {
    let fill =
        |part: &str, u: usize, v: usize| part.replace("$u", &u.to_string()).replace("$v", &v.to_string());
    let count = shapes::vertex_count(edges);
    let head = fill(head, count, edges.len());
    let vertices = lines((1..=count).filter(|_| !vertex.is_empty()), |u| fill(vertex, u, 0));
    format!("{head}\n{vertices}{between}\n{}{foot}\n", lines(edges, |[u, v]| fill(edge, u + 1, v + 1)))
}

fn on_game(trial: &mut Trial, (shape, claim): (Shape, Claim), size: Size) -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    let edges = shape.1(size.edges(), rng);
    let [ordered, shuffled] = [false, true].map(|it| LongGame::new(edges.clone(), claim, it, rng));
    let mut load = |heading, game: &LongGame, by_ends| {
        trial.write("game", &game.record(game.moves(by_ends)))?;
        trial.time(heading, "convert game --to record")
    };
    load("Record, in order", &ordered, false)?;
    load("Record, at random", &shuffled, false)?;
    if claim == Claim::Edges {
        load("Record, by ends", &ordered, true)?;
    }
    trial.write("start", &ordered.record(std::iter::empty()))?;
    let play = |(side, item)| format!("play {side} {item}\nundo\nplay {side} {item}");
    trial.write("commands", &lines(ordered.moves(false), play))?;
    trial.time("engine, with undo", "engine start < commands")?;
    trial.time("play, at random", "play start --human none --strategy random")
}

/// A row's name, the board with about so many edges, and its options.
type Named = (&'static str, fn(usize) -> String, &'static str);

const BOARDS: [Named; 6] = [
    ("bridgit", |edges| format!("bridgit:{}", (edges / 2).isqrt()), ""),
    ("square, 4 columns", |edges| format!("square:4x{}", edges / 5), ""),
    ("tri (1,2)", |edges| lattice("tri", 2, edges / 3), "--bias 1,2"),
    ("tri (5,5)", |edges| lattice("tri", 0, edges / 3), "--bias 5,5"),
    ("box (2,2)", |edges| format!("box:{}x40", edges / 40), "--bias 2,2"),
    ("honeycomb (2,1)", |edges| lattice("honeycomb", 1, edges / 3), "--bias 2,1"),
];

/// A board of about so many cells, with a few more columns than rows.
fn lattice(family: &str, more_columns: usize, cells: usize) -> String {
    format!("{family}:{}x{}", cells.isqrt() + more_columns, cells.isqrt())
}

fn on_board(trial: &mut Trial, (_, name, options): Named, size: Size) -> Result<()> {
    let board = name(size.edges());
    let game = format!("{board} {options}");
    trial.time("solve", &format!("solve {game} --certificate proof --json > answer"))?;
    trial.time("verify", &format!("verify {game} proof"))?;
    trial.time("play, at random", &format!("play {game} --human none --strategy random"))?;

    // The engine has the winning side. It refuses a move on an item that it has taken, which does no harm.
    let answer: serde_json::Value = serde_json::from_str(&trial.read("answer")?)?;
    let [hero, other] = if answer["winner"] == "maker" { ["b", "w"] } else { ["w", "b"] };
    let built = Board::named(&board)?;
    let mut items: Vec<String> = built.items().map(|item| built.item_name(item).to_string()).collect();
    Rng::with_seed(1).shuffle(&mut items);
    let bias: Vec<usize> = options.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    let [p, q] = [0, 1].map(|side| bias.get(side).copied().unwrap_or(1));
    let (replies, attacks) = if hero == "b" { (p, q) } else { (q, p) };
    let turn = |items: &[String]| {
        let mut turns = [
            format!("genmove {hero}\n").repeat(replies),
            lines(items, |item| format!("play {other} {item}")),
        ];
        turns.rotate_left(usize::from(hero == "w"));
        turns.concat()
    };
    trial.write("commands", &lines(items[..items.len() / 4].chunks(attacks), turn))?;
    trial.time("engine, replying", &format!("engine {game} < commands"))?;
    trial.write("commands", &lines(&items, |item| format!("play b {item}")))?;
    trial.time("engine, past the end", &format!("engine {game} < commands"))?;

    let drawn = format!("{} {options}", name(size.up_to(MOST_DRAWN)));
    trial.time("draw SVG", &format!("draw {drawn} --overlay names -o board.svg"))
}

fn on_many(trial: &mut Trial, (): (), size: Size) -> Result<()> {
    let edges = size.edges();
    trial.write("stream", &"H?ABvrw\n".repeat(edges / 4))?;
    trial.time("census, a stream", "census stream --threads 1")?;
    trial.time("census --pairs", &format!("census box:{}x1 --pairs", (8 * edges).isqrt()))?;
    let biases = format!("--p 1..{0} --q 1..{0}", (edges / 10).isqrt());
    trial.time("sweep", &format!("sweep square --m 3..3 --n 2..2 {biases} --threads 1 --out $run.csv"))?;
    trial.time(
        "play, infinite",
        &format!("play percolation:square --human none --max-moves {}", edges / 10),
    )?;
    let drawn = format!("bridgit:{}", (size.up_to(MOST_DRAWN / 10) / 2).isqrt());
    trial.time("draw trees", &format!("draw {drawn} --overlay trees,dual,winning -o board.svg"))?;
    trial.time("draw TikZ", &format!("draw bridgit:{} -o board.tex", (size.up_to(6000) / 2).isqrt()))
}
