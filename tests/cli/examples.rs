//! The commands in the README and in `docs/` run in a shell, and print what those pages show.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Desk;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Lines that build, install, check or regenerate the project, or that need its Python package.
const NOT_RUN: [&str; 9] = [
    "cargo ",
    "pip ",
    "python python/",
    "python/check",
    "proofs/check",
    "web/",
    "./release",
    "node ",
    "docs/atlas/regenerate",
];
/// Commands that take minutes or never end. They get `--help`, so that only their options are checked.
const ONLY_PARSED: [&str; 3] = ["shannon serve", "tri:7x4 ", "nauty-geng -c 11"];
/// Programs that `.ci/run` installs. Elsewhere the lines that need them are passed over.
const OPTIONAL: [&str; 2] = ["nauty-geng", "parallel"];

/// Each command of a page, with the lines that are shown below it. The guide to the paper has its commands in a table.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        for line in block.lines().filter(|line| !line.is_empty()) {
            match (language, line.strip_prefix("$ ")) {
                ("sh", _) => examples.push((line, Vec::new())),
                ("console", Some(command)) => examples.push((command, Vec::new())),
                ("console", None) => examples.last_mut().unwrap().1.push(line),
                _ => {}
            }
        }
    }
    let guide = page.split_once("\n## The paper\n").map_or("", |(_, guide)| guide);
    examples.extend(
        guide.split('`').filter(|it| it.starts_with("shannon ")).map(|command| (command, Vec::new())),
    );
    examples
}

/// Runs a page's commands in order in a folder of their own, and says how many there were.
fn run_page(path: &Path) -> usize {
    let network = r#"graph [ node [ id 1 label "Oslo" ] node [ id 2 label "Bonn" ] node [ id 3 label "Rome" ]
        edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]"#;
    let desk =
        Desk::new().with_file("network.gml", network).with_file("network.csv", "from,to\ndepot,a\na,port\n");
    for folder in ["crates", "examples"] {
        std::os::unix::fs::symlink(Path::new(ROOT).join(folder), desk.path(folder)).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_shannon")).parent().unwrap().display().to_string();
    let shell = |script: &str| {
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(&desk.0).stdin(Stdio::null()).env("SLURM_ARRAY_TASK_ID", "1");
        shell.env("PATH", format!("{binaries}:{}", env::var("PATH").unwrap())).output().unwrap()
    };
    let is_missing = |program: &str| !shell(&format!("command -v {program}")).status.success();
    let (page, mut variables, mut count) = (fs::read_to_string(path).unwrap(), String::new(), 0);
    for (line, shown) in examples(&page) {
        let line = line.replacen("cargo run --release --", "shannon", 1);
        let mut command = line.split(" # ").next().unwrap().to_string();
        if NOT_RUN.iter().any(|start| command.starts_with(start))
            || OPTIONAL.iter().any(|program| command.starts_with(program) && is_missing(program))
        {
            continue;
        } else if command.split(' ').next().unwrap().contains('=') {
            variables += &format!("{command}\n");
        } else if ONLY_PARSED.iter().any(|slow| command.contains(slow)) {
            command = format!("{} --help", &command[command.find("shannon ").unwrap()..]);
        }
        let output = shell(&format!("{variables}{command}"));
        let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        // A sweep or a threshold may leave games undecided, and the audits of the paper are there to fail.
        let may_be_open = command.contains("sweep") || command.contains("threshold percolation");
        let other_code = if may_be_open { 3 } else { i32::from(command.contains("audit -")) };
        let mut printed = out.lines();
        assert!(
            [Some(0), Some(other_code)].contains(&output.status.code())
                && shown.iter().all(|&line| printed.any(|printed| printed == line)),
            "{}: {command} ended with {}:\n{out}{err}",
            path.display(),
            output.status
        );
        count += 1;
    }
    count
}

#[test]
fn the_commands_of_the_readme_work() {
    assert!(run_page(&Path::new(ROOT).join("README.md")) >= 15);
}

#[test]
fn the_commands_of_the_docs_work() {
    let files = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() >= 30);
}
