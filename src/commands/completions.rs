//! `shannon completions`: a script that teaches a shell our commands and options.

use clap_complete::Shell;

use crate::exit::{Result, Status, report};

#[derive(clap::Args)]
#[command(after_help = "In bash, try: source <(shannon completions bash)")]
pub struct Options {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(options: &Options, mut command: clap::Command) -> Result {
    // The generator panics if it cannot write, so it gets no pipe.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "shannon", &mut script);
    report(Status::Answered, |out| out.write_all(&script))
}
