//! Sweeps: what they infer, the order of their work, and their tables.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use shannon_game::sweep::{Attempt, Cell, Region, Sweep, Table, Task};
use shannon_game::{Method, Side, Solver};

const HEADER: &str = "board,m,n,p,q,first,winner,method,follows_from,time_limit,sweep_version\n";
const SAMPLE: &str = include_str!("samples/sweeps/1-tri.csv");
const FAMILIES: [&str; 4] = ["square", "tri", "tri-tips", "honeycomb"];

/// The rows of `crossing.csv`, which other programs computed, each as its seven leading fields.
fn known(family: &str) -> Vec<Vec<&'static str>> {
    let rows =
        include_str!("samples/crossing.csv").lines().map(|line| line.split(',').take(7).collect::<Vec<_>>());
    // It has few rows of `honeycomb`, but each of `tri` gives one.
    let other = |side| if side == "maker" { "breaker" } else { "maker" };
    let with_dual = |row: Vec<&'static str>| {
        let dual = vec!["honeycomb", row[1], row[2], row[4], row[3], other(row[5]), other(row[6])];
        (row[0] == "tri").then_some(dual).into_iter().chain([row])
    };
    let rows: BTreeSet<_> = rows.flat_map(with_dual).filter(|row| row[0] == family).collect();
    rows.into_iter().collect()
}

fn cell_of(row: &[&str]) -> Cell {
    format!("{}-{}x{}-p{}-q{}-{}", row[0], row[1], row[2], row[3], row[4], row[5]).parse().unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn load(text: &str) -> Table {
    Table::from_csv(text.as_bytes()).unwrap().table
}

fn table(rows: &str) -> Table {
    load(&format!("{HEADER}{rows}"))
}

fn refusal(text: &str) -> String {
    Table::from_csv(text.as_bytes()).unwrap_err().to_string()
}

fn small(family: &str) -> Region {
    Region::new(family, [3..=5, 1..=3, 1..=3, 1..=3], None).unwrap()
}

fn solve(task: Task) -> Attempt {
    task.run(Solver::new(), || false).unwrap().0
}

/// Runs a sweep to its end. Returns it, what its file would hold, and its tasks.
fn finish(mut sweep: Sweep, mut attempt: impl FnMut(Task) -> Attempt) -> (Sweep, String, Vec<Task>) {
    let (mut file, mut tasks) = (sweep.table().to_csv(), Vec::new());
    while let Some(task) = sweep.next_task() {
        sweep.record(task, attempt(task)).unwrap();
        tasks.push(task);
    }
    file += &sweep.take_rows();
    (sweep, file, tasks)
}

fn swept(region: &Region, table: Table) -> (Sweep, String, Vec<Task>) {
    finish(Sweep::new(region, table, None).unwrap(), solve)
}

fn winners(table: &Table) -> BTreeMap<Cell, Option<Side>> {
    table.cells().map(|cell| (cell, table.winner(cell))).collect()
}

/// Who wins `to`, going by the one row `from` alone.
fn inferred(from: &[&str], to: &[&str]) -> Option<Side> {
    let rows = format!("{},search,,,1\n{},,,,,1\n", from.join(","), to[..6].join(","));
    Table::new().merge(&table(&rows)).unwrap().winner(cell_of(to))
}

#[test]
fn each_monotonicity_agrees_with_known_winners() {
    for family in FAMILIES {
        let rows = known(family);
        // A table refuses rows that contradict each other through any chain of rules.
        let all: String = rows.iter().map(|row| format!("{},search,,,1\n", row.join(","))).collect();
        assert_eq!(table(&all).cells().count(), rows.len());
        for axis in 1..6 {
            let mut inferences = 0;
            for (from, to) in rows.iter().flat_map(|from| rows.iter().map(move |to| (from, to))) {
                if (1..6).all(|other| (from[other] == to[other]) != (other == axis))
                    && let Some(winner) = inferred(from, to)
                {
                    assert_eq!(winner.as_str(), to[6], "from {from:?} to {to:?}");
                    inferences += 1;
                }
            }
            let is_proved = (family, axis) != ("tri-tips", 1);
            assert_eq!(inferences > 0, is_proved, "{family}, column {axis}");
        }
    }
}

#[test]
fn sweeps_agree_with_known_winners_and_with_solving_each_cell() {
    for family in FAMILIES {
        let region = small(family);
        let (sweep, file, _) = swept(&region, Table::new());
        let table = load(&file);
        assert_eq!((table.to_csv(), sweep.undecided()), (sweep.table().to_csv(), 0));
        assert_eq!(file.lines().count(), 1 + region.cells().count());
        let shared: Vec<_> =
            known(family).into_iter().filter(|row| table.winner(cell_of(row)).is_some()).collect();
        assert!(!shared.is_empty(), "{family}");
        for row in shared {
            assert_eq!(table.winner(cell_of(&row)).unwrap().as_str(), row[6], "{row:?}");
        }
        for cell in region.cells() {
            let answer = Solver::new().solve(&cell.position().unwrap()).unwrap();
            assert_eq!(table.winner(cell), answer.winner(), "{cell}");
            let source = table.source(cell).unwrap();
            assert_eq!((table.source(source), table.winner(source)), (Some(source), answer.winner()));
            if table.method(cell) == Some("monotonicity") {
                assert!(source != cell && answer.method() == Some(Method::Search), "{cell}");
            } else {
                assert_eq!(table.method(cell), answer.method().map(Method::as_str), "{cell}");
            }
        }
        assert!(file.contains("monotonicity") && file.contains("search") && file.contains("lehman"));
    }
}

#[test]
fn the_easiest_tasks_come_first() {
    let sweep = Sweep::new(&small("tri"), Table::new(), None).unwrap();
    let is_hard = |task: Task| (1..100_000).contains(&task.effort());
    let (_, _, tasks) = finish(sweep, |task| if is_hard(task) { Attempt::NeedsEffort } else { solve(task) });
    let hardness: Vec<_> = tasks
        .iter()
        .map(|task| (task.effort(), task.cell().position().unwrap().board().edge_count()))
        .collect();
    assert!(hardness.is_sorted());
    assert_eq!(hardness.iter().map(|&(effort, _)| effort).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_sweep_cut_at_any_byte_resumes_to_the_same_table() {
    let region = Region::new("tri", [4..=5, 2..=3, 1..=2, 2..=3], None).unwrap();
    let (unbroken, file, _) = swept(&region, Table::new());
    let mut rng = fastrand::Rng::with_seed(5);
    for end in 0..=file.len() {
        let loaded = Table::from_csv(&file.as_bytes()[..end]).unwrap();
        let whole_rows = file[..file.len().min(end + 1)].matches('\n').count().saturating_sub(1);
        assert_eq!((loaded.table.cells().count(), loaded.extras.len()), (whole_rows, 0), "{end}");
        if rng.u8(..20) == 0 {
            let (resumed, file, _) = swept(&region, loaded.table);
            assert_eq!(resumed.table().to_csv(), unbroken.table().to_csv(), "{end}");
            assert_eq!(file.lines().count(), 1 + region.cells().count());
        }
    }
    let zeroed = Table::from_csv(format!("{SAMPLE}tri,4\0\0\0").as_bytes()).unwrap();
    assert!(zeroed.was_torn && zeroed.table.to_csv() == SAMPLE);
}

#[test]
fn tasks_may_come_back_in_any_order() {
    let (region, mut rng) = (small("square"), fastrand::Rng::with_seed(6));
    let expected = winners(swept(&region, Table::new()).0.table());
    for workers in [2, 7, 1000] {
        let (mut sweep, mut out) = (Sweep::new(&region, Table::new(), None).unwrap(), Vec::new());
        loop {
            out.extend(std::iter::from_fn(|| sweep.next_task()).take(workers - out.len()));
            let Some(index) = rng.choice(0..out.len()) else { break };
            let task = out.swap_remove(index);
            sweep.record(task, solve(task)).unwrap();
        }
        let rows = sweep.take_rows();
        assert_eq!((rows.lines().count(), &winners(&table(&rows))), (expected.len(), &expected));
    }
}

#[test]
fn only_a_larger_time_limit_retries_and_only_the_undecided() {
    let region = small("tri");
    let plan = |table: &Table, millis: Option<u64>| {
        Sweep::new(&region, table.clone(), millis.map(Duration::from_millis)).unwrap()
    };
    let hurried = |task: Task| if task.effort() > 0 { Attempt::NeedsTime } else { solve(task) };
    let first = load(&finish(plan(&Table::new(), Some(1100)), hurried).1);
    let undecided: BTreeSet<_> = first.cells().filter(|&cell| first.winner(cell).is_none()).collect();
    assert!(!undecided.is_empty() && first.to_csv().matches(",,,,1.1,1\n").count() == undecided.len());
    for limit in [1100, 200] {
        assert_eq!(plan(&first, Some(limit)).next_task(), None);
    }
    for limit in [Some(1101), None] {
        let (sweep, file, tasks) = finish(plan(&first, limit), solve);
        assert_eq!(tasks.iter().map(Task::cell).collect::<BTreeSet<_>>(), undecided);
        assert_eq!((sweep.undecided(), load(&file).to_csv()), (0, sweep.table().to_csv()));
    }
}

#[test]
fn a_task_says_what_it_lacked() {
    let attempt =
        |name, effort, is_late| Task::new(cell(name), effort).run(Solver::new(), move || is_late).unwrap().0;
    assert_eq!(attempt("tri-5x3-p2-q3-maker", 0, false), Attempt::NeedsEffort);
    assert_eq!(attempt("tri-8x8-p2-q3-maker", 100, false), Attempt::NeedsEffort);
    assert_eq!(attempt("tri-8x8-p2-q3-maker", u64::MAX, true), Attempt::NeedsTime);
    assert_eq!(attempt("tri-600x600-p2-q3-maker", 100, false), Attempt::OutOfReach);
    assert_eq!(attempt("tri-40x40-p3-q3-maker", 0, true), Attempt::Won(Side::Maker, Method::Theorem));
}

#[test]
fn shards_split_a_region_evenly_and_merge_to_the_whole() {
    let region = small("tri");
    for count in [1, 2, 3, 7, 162, 200] {
        let shards: Vec<Vec<_>> =
            (1..=count).map(|k| region.clone().with_shard(k, count).unwrap().cells().collect()).collect();
        let mut all = shards.concat();
        all.sort();
        assert_eq!(all, region.cells().collect::<Vec<_>>());
        assert!(shards.iter().all(|shard| shard.len().abs_diff(shards[0].len()) <= 1));
    }
    let shards = (1..=3).map(|k| load(&swept(&region.clone().with_shard(k, 3).unwrap(), Table::new()).1));
    let merged = shards.fold(Table::new(), |merged, shard| merged.merge(&shard).unwrap());
    assert_eq!(winners(&merged), winners(swept(&region, Table::new()).0.table()));
    assert_eq!(merged.region().unwrap().to_string(), region.to_string());
}

#[test]
fn contradictions_are_refused() {
    let base = table("tri,5,4,2,3,breaker,maker,search,,,1\n");
    for (row, cause) in [
        ("tri,5,4,2,3,breaker,breaker,search,,,1\n", "another row gives it to Maker"),
        ("tri,4,6,2,3,maker,breaker,search,,,1\n", "follows from tri-5x4-p2-q3-breaker that Maker does"),
        ("square,4,6,2,3,maker,breaker,search,,,1\n", "one family"),
    ] {
        assert!(base.clone().merge(&table(row)).unwrap_err().to_string().contains(cause), "{row}");
    }
    let mut sweep = Sweep::new(&small("tri"), base, None).unwrap();
    let wrong = Attempt::Won(Side::Breaker, Method::Search);
    assert!(sweep.record(Task::new(cell("tri-5x5-p2-q3-maker"), 1), wrong).is_err());
}

#[test]
fn bad_regions_are_refused() {
    for (family, ranges, cause) in [
        ("cube", [3..=4, 1..=1, 1..=1, 1..=1], "square, tri, tri-tips, honeycomb"),
        ("tri", [2..=4, 1..=1, 1..=1, 1..=1], "M ≥ 3"),
        ("tri", [3..=4, 1..=1, 0..=1, 1..=1], "at least one move"),
        ("tri", [3..=u32::MAX, 1..=u32::MAX, 1..=u32::MAX, 1..=u32::MAX], "too many cells"),
        ("tri", [9000..=9000, 9000..=9000, 1..=1, 1..=1], "too many edges"),
        ("tri", [2000..=2000, 2000..=2000, 1..=100, 1..=100], "edges in all"),
    ] {
        let error = Region::new(family, ranges, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!([0, 4].iter().all(|&k| small("tri").with_shard(k, 3).is_err()));
}

#[test]
fn version_1_loads_also_after_a_spreadsheet() {
    let sample = load(SAMPLE);
    assert_eq!(sample.to_csv(), SAMPLE);
    assert_eq!(sample.source(cell("tri-4x5-p1-q2-maker")), Some(cell("tri-4x4-p1-q2-maker")));
    let by_line =
        |change: &dyn Fn(&str) -> String| SAMPLE.lines().map(|line| change(line) + "\n").collect::<String>();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", SAMPLE.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        (format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")), 0),
        (SAMPLE.trim_end().into(), 0),
        (SAMPLE.replace(',', ";").replace('.', ","), 0),
        (SAMPLE.to_uppercase().replace(",1\n", ",1.0\n"), 0),
        (SAMPLE.replace(",,", ",NA,") + ",,,,,,,,,,\n" + SAMPLE, 0),
        (
            by_line(&|line| {
                line.rsplit(',').map(|field| format!("\"{field}\"")).collect::<Vec<_>>().join(",")
            }),
            0,
        ),
        (format!("My results\n\n{}", by_line(&|line| format!("{line},notes"))), 2),
    ];
    for (bytes, extras) in
        variants.map(|(text, extras)| (text.into_bytes(), extras)).into_iter().chain([(utf16, 0)])
    {
        let loaded = Table::from_csv(&bytes).unwrap();
        assert_eq!(
            (loaded.table.to_csv().as_str(), loaded.extras.len(), loaded.was_torn),
            (SAMPLE, extras, false)
        );
    }
}

#[test]
fn bad_tables_name_the_cause_and_line() {
    assert!(refusal(include_str!("samples/crossing.csv")).contains("not a sweep table"));
    for (row, cause) in [
        ("tri,5,4,2,3,maker,maker,search,,,2", "version 2"),
        ("tri,5,4,2,3,maker,mak", "cut short"),
        ("tri,5,4.5,2,3,maker,maker,search,,,1", "n is \"4.5\""),
        ("tri,5,1.000,2,3,maker,maker,search,,,1", "plain digits"),
        ("tri,5,4,2,3,maker,maker,,,,1", "winner and a method"),
        ("tri,5,4,2,3,maker,maker,guess,,,1", "not a method"),
        ("tri,5,4,2,3,maker,,,,soon,1", "not seconds"),
        ("tri,5,4,2,3,maker,maker,monotonicity,,,1", "not a cell"),
        ("tri,5,4,2,3,maker,maker,monotonicity,tri-4x4-p2-q3-maker,,1", "does not follow"),
    ] {
        let error = refusal(&format!("{HEADER}\n{row}\n"));
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_pictures_show_the_table() {
    let sample = load(SAMPLE);
    let region = sample.region().unwrap();
    assert!(sample.to_latex(&region).contains("$(1,2)$ & 4 & 4--6 & ${>}1$ & ? \\\\\n"));
    let svg = sample.to_svg(&region);
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    let squares = |class: &str| svg.lines().find(|line| line.contains(class)).unwrap().matches('z').count();
    let wins = |side| region.cells().filter(|&cell| sample.winner(cell) == Some(side)).count();
    // The legend has four squares: one of Maker's, two of Breaker's and one undecided.
    assert_eq!([squares("f-maker"), squares("f-breaker")], [wins(Side::Maker) + 1, wins(Side::Breaker) + 2]);
    assert_eq!(squares("s-free"), region.cells().count() + 4);
}
