//! `shannon sweep`: its files, through kills, full disks and shards.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Desk;

const SMALL: &str = "sweep tri --m 3..5 --n 1..3 --p 1..2 --q 1..3 --first both";
/// The cell `tri-20x8-p2-q3-maker` is far out of reach, so this never ends.
const ENDLESS: &str = "sweep tri --m 20 --n 8 --p 2..3 --q 3";

/// The rows without their methods, which depend on the order of the work.
fn winners(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split(',').take(7).collect()).collect()
}

/// A sweep in the background, which does not outlive its test.
struct Running(Child);

impl Running {
    /// Starts a sweep, and waits until `t.csv` holds `text`.
    fn until(desk: &Desk, arguments: &str, text: &str) -> Running {
        let mut command = desk.command(&format!("{arguments} --out t.csv"));
        let running = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let started = Instant::now();
        while !fs::read_to_string(desk.path("t.csv")).is_ok_and(|table| table.contains(text)) {
            assert!(started.elapsed() < Duration::from_secs(120), "no {text} was written");
            sleep(Duration::from_millis(1));
        }
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_killed_sweep_resumes_to_the_table_of_an_unbroken_one() {
    let (desk, sweep) =
        (Desk::new(), "sweep tri --m 4..5 --n 1..4 --p 1..3 --q 1..4 --first both --threads 1");
    desk.run(&format!("{sweep} --out whole.csv")).expect(0, &["Cells:  192;", "undecided 0"]);
    let whole = desk.read("whole.csv");
    // A kill may come too late, on a busy machine.
    let left = (0..20).find_map(|_| {
        let _ = fs::remove_file(desk.path("t.csv"));
        drop(Running::until(&desk, sweep, "search"));
        Some(desk.read("t.csv")).filter(|left| left.len() < whole.len())
    });
    let left = left.expect("some kill came midway");
    desk.run(&format!("{sweep} --out t.csv")).expect(0, &[]);
    assert_eq!(desk.read("t.csv"), whole);
    assert!(left.lines().all(|line| whole.contains(line)));

    fs::write(desk.path("t.csv"), &left[..left.trim_end().len() - 1]).unwrap();
    let run = desk.run(&format!("{} --out t.csv", sweep.replace("--threads 1", "--threads 3")));
    assert_eq!((run.code, winners(&desk.read("t.csv"))), (0, winners(&whole)));
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_no_row() {
    let (desk, sweep) = (Desk::new(), format!("{SMALL} --threads 1 --out"));
    desk.run(&format!("{sweep} whole.csv")).expect(0, &[]);
    let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {sweep} t.csv");
    let mut shell = std::process::Command::new("sh");
    let full = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_shannon")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!(full.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&full.stderr).contains("the same command resumes"));
    assert!(desk.read("t.csv").lines().count() > 10);
    desk.run(&format!("{sweep} t.csv")).expect(0, &[]);
    assert_eq!(desk.read("t.csv"), desk.read("whole.csv"));
}

#[test]
fn one_sweep_at_a_time_writes_a_table() {
    let desk = Desk::new();
    let running = Running::until(&desk, ENDLESS, "theorem");
    desk.run(&format!("{SMALL} --out t.csv")).expect(2, &["another sweep is writing it"]);
    drop(running);
    desk.run(&format!("{SMALL} --out t.csv")).expect(0, &[]);
    assert!(desk.read("t.csv").contains("tri,20,8,3,3,maker,maker,theorem"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_records_no_time_limit_for_the_cell_that_it_stops() {
    let desk = Desk::new();
    let mut running = Running::until(&desk, &format!("{ENDLESS} --time-limit 1000 --svg t.svg"), "theorem");
    crate::interrupt(&running.0);
    assert_eq!(running.0.wait().unwrap().code(), Some(3));
    assert_eq!(desk.read("t.csv").lines().count(), 2);
    assert!(desk.read("t.svg").ends_with("</svg>\n"));
}

#[test]
fn undecided_cells_keep_the_largest_limit_that_was_tried() {
    let desk = Desk::new();
    for (limit, kept) in [(0.02, 0.02), (0.01, 0.02), (0.03, 0.03)] {
        desk.run(&format!("{ENDLESS} --out t.csv --time-limit {limit}")).expect(3, &["undecided 1"]);
        let rows =
            format!("sweep_version\ntri,20,8,2,3,maker,,,,{kept},1\ntri,20,8,3,3,maker,maker,theorem,,,1\n");
        assert!(desk.read("t.csv").ends_with(&rows), "{}", desk.read("t.csv"));
    }
}

#[test]
fn shards_merge_to_the_whole_and_contradictions_are_refused() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} --out whole.csv")).expect(0, &[]);
    for k in 1..=3 {
        desk.run(&format!("{SMALL} --shard {k}/3 --out {k}.csv")).expect(0, &["Cells:  36;"]);
    }
    let partial = desk.run("sweep --merge 1.csv 2.csv --out all.csv");
    assert!(partial.code == 3 && partial.err.contains("36 cells have no row"), "{}", partial.err);
    desk.run("sweep --merge 3.csv --out all.csv --latex all.tex").expect(0, &["Cells:  108;"]);
    let all = desk.read("all.csv");
    assert_eq!(winners(&all), winners(&desk.read("whole.csv")));
    assert!(desk.read("all.tex").contains("$(2,3)$ & 1 / 3 & 2 / ${>}3$ & 3 /"), "{}", desk.read("all.tex"));

    let header = all.lines().next().unwrap();
    let desk = desk.with_file("wrong.csv", &format!("{header}\ntri,3,9,2,1,maker,breaker,search,,,1\n"));
    desk.run("sweep --merge wrong.csv --out all.csv").expect(2, &["contradiction", "tri-3x9-p2-q1-maker"]);
    desk.run("sweep --merge 1.csv wrong.csv --out new.csv").expect(2, &["wrong.csv: contradiction"]);
    assert!(desk.read("all.csv") == all && !desk.path("new.csv").exists());
}

#[test]
fn each_row_has_a_certificate_or_names_a_cell_with_one() {
    let (desk, sweep) =
        (Desk::new(), "sweep square --m 4..5 --n 3 --p 2..3 --q 2..3 --first both --out t.csv");
    // Cells that were settled without certificates, some by strategy stealing, get them later.
    desk.run(&format!("{sweep} --m 4").replace("--m 4..5 ", "")).expect(0, &[]);
    desk.run(&format!("{sweep} --certificates proofs")).expect(0, &["by monotonicity", "by search"]);
    for line in desk.read("t.csv").lines().skip(1) {
        let row: Vec<_> = line.split(',').collect();
        let own = format!("square-{}x{}-p{}-q{}-{}", row[1], row[2], row[3], row[4], row[5]);
        let cell = if row[7] == "monotonicity" { row[8] } else { &own };
        let [_, size, p, q, first] = cell.split('-').collect::<Vec<_>>()[..] else { panic!("{cell}") };
        let verify = format!(
            "verify square:{size} proofs/{cell}.txt --bias {},{} --first {first} --json",
            &p[1..],
            &q[1..]
        );
        assert_eq!(desk.run(&verify).json()["winner"], row[6], "{line}");
    }
}

#[test]
fn what_people_wrote_is_never_lost() {
    let foreign = "board,m,n,p,q,first,winner,method\ntri,4,3,1,2,maker,breaker,brute";
    let desk = Desk::new().with_file("mine.csv", foreign);
    desk.run(&format!("{SMALL} --out mine.csv")).expect(2, &["mine.csv", "not a sweep table"]);
    assert_eq!(desk.read("mine.csv"), foreign);

    desk.run(&format!("{SMALL} --out t.csv")).expect(0, &[]);
    let table = desk.read("t.csv");
    desk.run(&format!("{SMALL} --out t.csv --svg ./t.csv")).expect(2, &["named twice"]);
    desk.run(&format!("{} --out t.csv", SMALL.replace("tri", "square"))).expect(2, &["one family"]);
    let edited = table.replace(',', ";").replace('\n', ";note\r\n");
    let desk = desk.with_file("t.csv", &edited);
    assert!(desk.run(&format!("{SMALL} --out t.csv")).err.contains("column \"note\""));
    assert_eq!((desk.read("t.csv"), desk.read("t.csv.1.bak")), (table, edited));
}

#[test]
fn bad_options_are_refused_before_a_file_is_made() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("tri --m 3..1000 --n 1..1000 --p 1..1000 --q 1..1000", "too many cells"),
        ("tri --m 5..3 --n 1 --p 1 --q 1", "write 3..5"),
        ("tri --m 3-5 --n 1 --p 1 --q 1", "such as 3..8"),
        ("tri --m 3 --n 1 --p 1", "--q"),
        ("tri --m 3 --n 1 --p 1 --q 1 --shard 0/4", "from 1 to N"),
        ("tri --m 3 --n 1 --p 1 --q 1 --svg no/such.svg", "no/such.svg"),
        ("tri --merge a.csv", "cannot be used with"),
        ("--merge a.csv", "a.csv"),
    ] {
        desk.run(&format!("sweep {arguments} --out t.csv")).expect(2, &[cause]);
        assert!(!desk.path("t.csv").exists(), "{arguments}");
    }
}

#[test]
fn a_cell_whose_row_was_deleted_is_solved_again() {
    let (desk, sweep) = (Desk::new(), "sweep tri --m 4 --n 4..6 --p 1 --q 2 --threads 1 --out t.csv");
    desk.run(sweep).expect(0, &["1 by search"]);
    let whole = desk.read("t.csv");
    let rest: String = whole.split_inclusive('\n').filter(|line| !line.contains("search")).collect();
    fs::write(desk.path("t.csv"), rest).unwrap();
    desk.run(sweep).expect(0, &[]);
    assert_eq!(desk.read("t.csv"), whole);
}
