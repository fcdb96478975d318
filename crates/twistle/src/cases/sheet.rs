//! Algorithm sheets: a page to print, or a table.

use std::fmt::Write;

use super::{AlgorithmRecord, CaseRecord, CaseSet};
use crate::Error;
use crate::draw::escaped;
use crate::input::table_line;

const STYLE: &str = "\
body { font: 11pt/1.35 system-ui, sans-serif; color: #111; margin: 1.5rem }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(22rem, 1fr)); gap: 0 1.5rem }
section { display: flex; gap: 0.8rem; padding: 0.6rem 0; border-top: 1px solid #ccc; break-inside: avoid }
svg { flex: none; width: 5.5rem; height: 5.5rem; print-color-adjust: exact }
h2 { font-size: 1em; margin: 0 }
p, ol { margin: 0.15rem 0; padding: 0; list-style: none }
p, small { color: #555; font-size: 0.8em; font-weight: normal }
small { white-space: nowrap }
li:first-child { font-weight: 600 }
@page { margin: 12mm }
@media print { body { margin: 0; font-size: 9pt } main { grid-template-columns: 1fr 1fr } }
";

impl CaseSet {
    /// Returns a page to print, with a picture of each of these cases and up to `most` of its
    /// algorithms. It is one file, with no script.
    pub fn sheet_html(&self, records: &[CaseRecord], most: usize) -> Result<String, Error> {
        let title = match CaseSet::NAMES.contains(&self.name()) && !self.name().contains('-') {
            true => self.name().to_uppercase(),
            false => escaped(self.name()),
        };
        let mut html = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
             <style>\n{STYLE}</style>\n<h1>{title}</h1>\n<main>\n"
        );
        for record in records {
            let picture = self.picture(self.select(&record.name)?[0])?.to_svg();
            let (name, setup) = (escaped(&record.name), escaped(&record.setup));
            let odds = (10.0 / record.probability).round() / 10.0;
            _ = write!(
                html,
                "<section>\n{picture}<div>\n<h2>{name} <small>1 in {odds}</small></h2>\n<ol>\n"
            );
            for algorithm in record.algorithms.iter().flatten().take(most) {
                let AlgorithmRecord { moves, length, cost, commutator } = algorithm;
                let text = escaped(commutator.as_ref().unwrap_or(moves));
                let cost =
                    if *cost == *length as f64 { String::new() } else { format!(", cost {cost}") };
                _ = writeln!(html, "<li>{text} <small>({length}{cost})</small></li>");
            }
            _ = write!(html, "</ol>\n<p>Setup: {setup}</p>\n</div>\n</section>\n");
        }
        Ok(html + "</main>\n</html>\n")
    }

    /// Returns a table with a row for each algorithm of these cases, or one for a case with none.
    pub fn sheet_csv(&self, records: &[CaseRecord]) -> String {
        let mut csv = String::from("name,setup,probability,algorithm,length,cost,commutator\r\n");
        for CaseRecord { name, setup, probability, algorithms, .. } in records {
            let case = table_line([name, setup, &probability.to_string()], ',');
            let algorithms = algorithms.as_deref().unwrap_or_default();
            for AlgorithmRecord { moves, length, cost, commutator } in algorithms {
                let (length, cost) = (length.to_string(), cost.to_string());
                let cells = [moves, &length, &cost, commutator.as_deref().unwrap_or_default()];
                _ = write!(csv, "{case},{}\r\n", table_line(cells, ','));
            }
            if algorithms.is_empty() {
                _ = write!(csv, "{case},,,,\r\n");
            }
        }
        csv
    }
}
