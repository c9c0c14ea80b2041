//! A table for a paper. The winner changes at most once as N grows, so one number sums up a column of cells.

use super::region::{Region, pairs};
use super::table::Table;
use crate::model::Side;

impl Table {
    /// A LaTeX `tabular`, which needs no package. For each bias and M it gives the least N at which the
    /// side that N helps wins, or the bounds on it that the cells of `region` give.
    pub fn to_latex(&self, region: &Region) -> String {
        let [ms, _, ps, qs] = &region.ranges;
        let (count, family, winner) = (ms.clone().count(), region.trend.name(), region.trend.n_helps);
        let starters: Vec<_> = region.starters.iter().map(|side| format!("{side} starts")).collect();
        let heading = |text: String| format!("\\multicolumn{{{}}}{{c}}{{{text}}} \\\\\n", count + 1);
        let mut text = format!("% {region}\n% a--b: the cells between are undecided. ?: all are.\n");
        text += &format!("\\begin{{tabular}}{{c|*{{{count}}}{{c}}}}\n\\hline\n");
        text += &heading(format!("Least $N$ at which {winner} wins \\texttt{{{family}:}}$M \\times N$"));
        text += &heading(format!("({})", starters.join(" / ")));
        let columns: String = ms.clone().map(|m| format!(" & $M={m}$")).collect();
        text += &format!("\\hline\n$(p,q)${columns} \\\\\n\\hline\n");
        for [p, q] in pairs(ps, qs) {
            text += &format!("$({p},{q})$");
            for m in ms.clone() {
                let entries: Vec<_> =
                    region.starters.iter().map(|&first| self.least_n(region, [m, p, q], first)).collect();
                text += &format!(" & {}", entries.join(" / "));
            }
            text += " \\\\\n";
        }
        text + "\\hline\n\\end{tabular}\n"
    }

    fn least_n(&self, region: &Region, [m, p, q]: [u32; 3], first: Side) -> String {
        let winner = |n| self.winner(region.cell([m, n, p, q], first));
        let wins = |side| region.ranges[1].clone().filter(move |&n| winner(n) == Some(side));
        match (wins(region.trend.n_helps.opponent()).next_back(), wins(region.trend.n_helps).next()) {
            (None, None) => "?".into(),
            (Some(lost), None) => format!("${{>}}{lost}$"),
            (lost, Some(won)) if lost.unwrap_or(0) + 1 == won => won.to_string(),
            (None, Some(won)) => format!("${{\\le}}{won}$"),
            (Some(lost), Some(won)) => format!("{}--{won}", lost + 1),
        }
    }
}
