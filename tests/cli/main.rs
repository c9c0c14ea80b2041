//! The `shannon` command, as its users run it.

mod atlas;
mod census;
mod draw;
mod engine;
#[cfg(unix)]
mod examples;
mod files;
mod hex;
mod infinite;
mod learning;
mod network;
mod outputs;
mod play;
#[cfg(unix)]
mod referee;
mod search;
mod serve;
mod solve;
mod sweep;
mod theorems;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run commands in.
struct Desk(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn with_file(self, name: &str, text: &str) -> Desk {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shannon"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let output =
            assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// Checks the exit code, and that the right stream holds each fragment.
    #[track_caller]
    fn expect(&self, code: i32, fragments: &[&str]) {
        let text = if code == 2 { &self.err } else { &self.out };
        let is_right = self.code == code && fragments.iter().all(|fragment| text.contains(fragment));
        assert!(
            is_right,
            "wanted code {code} and {fragments:?}, got code {}:\n{}{}",
            self.code, self.out, self.err
        );
    }
}

/// Sends Ctrl-C. A background job ignores that, as do its children, so there it sends a plain `kill`.
#[cfg(unix)]
fn interrupt(child: &std::process::Child) {
    let succeeds = |script: &str| Command::new("sh").args(["-c", script]).status().unwrap().success();
    let signal = if succeeds("kill -INT $$") { "TERM" } else { "INT" };
    assert!(succeeds(&format!("kill -{signal} {}", child.id())));
}

/// A square with one diagonal, which whoever starts wins.
const BRIDGE: &str = "s a\ns b\na b\na t\nb t\n";
