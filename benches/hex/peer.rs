//! Another solver, driven through GTP.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;
use tempfile::TempDir;

use crate::Attempt;
use crate::common::timing::timed;
use crate::problem::{Colour, Problem};

#[derive(Args)]
pub struct Peer {
    /// Also time this program, which must speak GTP and use one thread
    #[arg(long = "peer", value_name = "PATH")]
    program: Option<PathBuf>,
    /// An argument for the peer. May be repeated
    #[arg(long = "peer-arg", value_name = "WORD", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// The peer's command that takes the colour to move and answers with the winner's
    #[arg(long = "peer-solve", value_name = "COMMAND", default_value = "dfpn-solve-state")]
    solve: String,
    /// The peer's command that makes it forget earlier positions
    #[arg(long = "peer-forget", value_name = "COMMAND", default_value = "dfpn-clear-tt")]
    forget: String,
    /// The peer's command that takes the seconds for each position
    #[arg(long = "peer-limit", value_name = "COMMAND", default_value = "param_dfpn timelimit")]
    limit: String,
}

pub struct RunningPeer<'a> {
    options: &'a Peer,
    child: Child,
    replies: BufReader<ChildStdout>,
    /// It runs in a folder of its own, since it may write logs.
    _folder: TempDir,
}

impl Peer {
    pub fn start(&self, time_limit: u32) -> Result<Option<RunningPeer<'_>>> {
        let Some(program) = &self.program else { return Ok(None) };
        let folder = TempDir::new()?;
        let start = || {
            let mut command = Command::new(fs::canonicalize(program)?);
            command.args(&self.arguments).current_dir(&folder);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
        };
        let mut child = start().with_context(|| format!("cannot start {}", program.display()))?;
        let replies = BufReader::new(child.stdout.take().context("the peer has no output")?);
        let mut peer = RunningPeer { options: self, child, replies, _folder: folder };
        peer.ask(&format!("{} {time_limit}", self.limit))?;
        Ok(Some(peer))
    }
}

impl RunningPeer<'_> {
    /// Only the wait for its answer counts, so the machine must be idle.
    pub fn solve(&mut self, problem: &Problem) -> Result<Attempt> {
        let mut commands = vec![format!("boardsize {0} {0}", problem.size), "clear_board".into()];
        commands.extend(problem.black.iter().map(|cell| format!("play black {cell}")));
        commands.extend(problem.white.iter().map(|cell| format!("play white {cell}")));
        commands.push(self.options.forget.clone());
        commands.iter().try_for_each(|command| self.ask(command).map(drop))?;
        let (question, mut seconds) = (format!("{} {}", self.options.solve, problem.to_move.name()), 0.0);
        let winner = match timed(&mut seconds, || self.ask(&question))?.to_lowercase().as_str() {
            "black" | "b" => Some(Colour::Black),
            "white" | "w" => Some(Colour::White),
            _ => None,
        };
        Ok(Attempt { winner, seconds })
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        writeln!(self.child.stdin.as_mut().context("the peer has no input")?, "{command}")?;
        let mut lines = (&mut self.replies).lines().map_while(Result::ok);
        let reply = lines.find(|line| line.starts_with(['=', '?']));
        let reply = reply.with_context(|| format!("the peer ended before it answered {command:?}"))?;
        ensure!(reply.starts_with('='), "the peer refused {command:?}: {reply}");
        Ok(reply[1..].trim().to_owned())
    }
}

impl Drop for RunningPeer<'_> {
    fn drop(&mut self) {
        _ = self.ask("quit");
        _ = self.child.wait();
    }
}
