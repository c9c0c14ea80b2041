//! Another program, which is run without a shell and spoken to in GTP.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use shannon_game::gtp::{self, Reply};
use wait4::Wait4;

use crate::interrupt;

/// The time to end after `quit`, and to finish writing after the end.
const GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);
const LONGEST_REMARK: u64 = 1000;

/// A program and its arguments, split and unquoted as a shell would, but with nothing expanded.
#[derive(Clone)]
pub struct CommandLine {
    pub text: String,
    words: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<CommandLine, Self::Err> {
        let words = shlex::split(text).ok_or("a quote is not closed")?;
        if words.is_empty() { Err("name a program") } else { Ok(CommandLine { text: text.into(), words }) }
    }
}

/// Why a command got no reply.
pub enum Silence {
    Late,
    /// The program has closed its input or its output.
    Ended,
    /// It wrote something else, and this says what.
    Garbled(String),
    Interrupted,
}

/// How a program came to its end.
pub struct Exit {
    pub cpu_time: Duration,
    /// The last error on its standard error, or else the last line.
    pub last_words: String,
}

/// A running program. Threads of its own write and read, so that it cannot block the referee.
pub struct Program {
    child: Child,
    commands: Sender<String>,
    replies: Receiver<io::Result<Reply>>,
    last_words: Receiver<String>,
}

impl Program {
    pub fn start(line: &CommandLine) -> io::Result<Program> {
        let mut command = Command::new(&line.words[0]);
        command.args(&line.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, it can be ended with all that it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let ((input, output), errors) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .zip(child.stderr.take())
            .expect("all three are piped");
        let ((commands, orders), (answers, replies), (remark, last_words)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        thread::Builder::new().spawn(move || converse(input, output, &orders, &answers))?;
        thread::Builder::new().spawn(move || _ = remark.send(last_line(errors)))?;
        Ok(Program { child, commands, replies, last_words })
    }

    pub fn ask(&mut self, command: &str, limit: Duration) -> Result<Reply, Silence> {
        self.commands.send(command.into()).or(Err(Silence::Ended))?;
        let asked = Instant::now();
        loop {
            return Err(match self.replies.recv_timeout(TICK.min(limit.saturating_sub(asked.elapsed()))) {
                _ if interrupt::has_come() => Silence::Interrupted,
                Ok(Ok(reply)) => return Ok(reply),
                Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Silence::Garbled(error.to_string())
                }
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => Silence::Ended,
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= limit => Silence::Late,
                Err(RecvTimeoutError::Timeout) => continue,
            });
        }
    }

    /// Asks it to quit, and then ends whatever is left of it.
    pub fn quit(mut self) -> Exit {
        if self.ask("quit", GRACE).is_ok() {
            // The channel closes with the program's output.
            self.commands = mpsc::channel().0;
            _ = self.replies.recv_timeout(GRACE);
        }
        self.kill()
    }

    pub fn kill(mut self) -> Exit {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        let cpu_time = self.child.wait4().map_or(Duration::ZERO, |end| end.rusage.utime + end.rusage.stime);
        Exit { cpu_time, last_words: self.last_words.recv_timeout(GRACE).unwrap_or_default() }
    }
}

fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    commands: &Receiver<String>,
    replies: &Sender<io::Result<Reply>>,
) {
    let mut output = BufReader::new(output);
    for command in commands {
        _ = replies
            .send(input.write_all((command + "\n").as_bytes()).and_then(|()| gtp::read_reply(&mut output)));
    }
    drop(input);
    _ = io::copy(&mut output, &mut io::sink());
}

fn last_line(errors: ChildStderr) -> String {
    let (mut errors, mut last, mut line) = (BufReader::new(errors), Vec::new(), Vec::new());
    while let Ok(1..) = errors.by_ref().take(LONGEST_REMARK).read_until(b'\n', &mut line) {
        // Advice on usage may follow the error.
        if !line.trim_ascii().is_empty() && (line.starts_with(b"error") || !last.starts_with(b"error")) {
            last.clone_from(&line);
        }
        line.clear();
    }
    String::from_utf8_lossy(last.trim_ascii()).into()
}
