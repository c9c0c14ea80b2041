//! `shannon verify`: checks a certificate against a position.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use shannon_game::Verdict;

use crate::exit::{Failure, Result, Status, report};
use crate::options::PositionOptions;
use crate::output::{self, json, printable};

#[derive(clap::Args)]
pub struct Options {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionOptions,
    /// The file that `shannon solve --certificate` wrote, or - for standard input
    #[arg(help_heading = None::<&str>)]
    certificate: PathBuf,
}

pub fn run(options: &Options) -> Result {
    let certificate = open(options).map_err(|error| Failure::at(options.certificate.display(), error))?;
    let position = options.position.load()?;
    let result = position.verify(certificate);
    if let Some(error) =
        result.as_ref().err().filter(|error| error.kind() == shannon_game::ErrorKind::TooLarge)
    {
        return Err(Failure::at(options.certificate.display(), error.message()));
    }
    report(if result.is_ok() { Status::Answered } else { Status::Rejected }, |out| {
        if options.json {
            return write_json(out, &result);
        }
        output::position(out, &options.position.title(), &position)?;
        write_text(out, &options.certificate, &result)
    })
}

fn open(options: &Options) -> io::Result<Box<dyn Read>> {
    if options.certificate.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else if options.certificate != Path::new("-") {
        Ok(Box::new(File::open(&options.certificate)?))
    } else if options.position.is_standard_input() {
        Err(io::Error::other("the board and the certificate cannot both come from standard input"))
    } else {
        Ok(Box::new(io::stdin()))
    }
}

fn write_json(out: &mut dyn Write, result: &shannon_game::Result<Verdict>) -> io::Result<()> {
    let report = match result {
        Ok(verdict) => {
            let winner = verdict.winner().as_str();
            match verdict.assumptions() {
                [] => json!({ "valid": true, "winner": winner, "basis": "proof" }),
                lemmas => {
                    json!({ "valid": true, "winner": winner, "basis": "theorem", "assumptions": lemmas })
                }
            }
        }
        Err(rejection) => json!({ "valid": false, "reason": rejection.message(), "line": rejection.line() }),
    };
    writeln!(out, "{}", json(report))
}

fn write_text(out: &mut dyn Write, file: &Path, result: &shannon_game::Result<Verdict>) -> io::Result<()> {
    match result {
        Ok(verdict) => {
            writeln!(out, "Valid:  the certificate proves that {} wins", verdict.winner())?;
            verdict.assumptions().iter().try_for_each(|lemma| writeln!(out, "Trusts: {lemma}"))
        }
        Err(rejection) => {
            writeln!(out, "Rejected: {}", printable(&format!("{}: {rejection}", file.display())))
        }
    }
}
