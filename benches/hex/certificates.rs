//! What a certificate costs, in solves of its position.

use std::fs;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::common::report::{Table, figure, hardware};
use crate::common::timing::Run;
use crate::problem::{Colour, Problem, SHANNON};

/// CPU seconds, and the size of the certificate.
struct Cost {
    solving: f64,
    proving: f64,
    verifying: f64,
    bytes: f64,
}

/// Prints a row for each list of problems, and for the empty board of each size.
pub fn report(lists: &[(String, Vec<Problem>)], sizes: &[u8]) -> Result<()> {
    let empty = |&size: &u8| {
        let problem =
            Problem { size, black: Vec::new(), white: Vec::new(), to_move: Colour::Black, winner: None };
        (format!("The empty hex:{size}"), vec![problem])
    };
    let mut table = Table::new([
        "Problems",
        "Solve",
        "With a certificate",
        "Ratio",
        "Worst ratio",
        "Verify",
        "Slowest verify",
        "Largest, MB",
    ]);
    for (name, problems) in lists.iter().cloned().chain(sizes.iter().map(empty)) {
        let costs = problems.iter().map(measure).collect::<Result<Vec<_>>>()?;
        let sum = |part: fn(&Cost) -> f64| costs.iter().map(part).sum::<f64>();
        let most = |part: fn(&Cost) -> f64| costs.iter().map(part).fold(0.0, f64::max);
        let (solving, proving) = (sum(|cost| cost.solving), sum(|cost| cost.proving));
        let figures = [
            solving,
            proving,
            proving / solving,
            most(|cost| cost.proving / cost.solving),
            sum(|cost| cost.verifying),
            most(|cost| cost.verifying),
            most(|cost| cost.bytes) / 1e6,
        ];
        table.push([name].into_iter().chain(figures.map(figure)));
    }
    println!("{}. Times are CPU seconds.\n\n{table}", hardware());
    Ok(())
}

/// Fails unless the certificate is accepted.
fn measure(problem: &Problem) -> Result<Cost> {
    let folder = TempDir::new()?;
    let (file, program) = (folder.path().join("certificate"), SHANNON.as_ref());
    let seconds = |command: &mut Command| Run::of(command)?.succeeded().map(|run| run.usage.seconds);
    Ok(Cost {
        solving: seconds(&mut problem.solving(program))?,
        proving: seconds(problem.solving(program).arg("--certificate").arg(&file))?,
        verifying: seconds(problem.command(program, "verify").arg(&file))?,
        bytes: fs::metadata(&file)?.len() as f64,
    })
}
