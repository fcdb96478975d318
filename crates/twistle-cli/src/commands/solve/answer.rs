//! A solution, put into words.

use serde::Serialize;
use twistle::{Alg, SolutionRecord, StepRecord};

use crate::batch::Answer;

const KEY: &str = "U, D, R, L, F and B turn the top, bottom, right, left, front and back clockwise as \
    you look at that face; R' turns it back and R2 twice. y turns the whole cube as U does. Places \
    are named as you now hold the cube, and a face's color is that of its center.";

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    pub record: SolutionRecord,
    #[serde(skip)]
    pub explain: bool,
    /// The input, if it was moves and a person will see them.
    #[serde(skip)]
    pub scramble: Option<Alg>,
}

impl Solved {
    /// Returns the steps under the names of their stages, each line begun with a line break.
    fn explanation(&self) -> String {
        let steps = self.record.steps.as_deref().unwrap_or_default();
        let mut text = String::new();
        let mut say = |indent: usize, words: &str| {
            let margin = " ".repeat(indent);
            let style =
                textwrap::Options::new(78).initial_indent(&margin).subsequent_indent(&margin);
            text += &format!(
                "\n{}",
                textwrap::fill(words, style.word_splitter(textwrap::WordSplitter::NoHyphenation))
            );
        };
        // Insertions are made among the earlier moves, so only their last step has any.
        let is_inserted = steps.last().is_some_and(|step| step.name == "solution");
        if !is_inserted
            && steps.iter().any(|step| step.moves.contains('y') && step.name != "inspection")
        {
            say(2, KEY);
        }
        for stage in steps.chunk_by(|a, b| a.name == b.name) {
            say(2, &format!("Stage: {}. Goal: {}", stage[0].name, stage[0].goal));
            for StepRecord { moves, description, .. } in stage {
                say(4, description);
                if !(is_inserted && moves.is_empty()) {
                    say(8, if moves.is_empty() { "(already done)" } else { moves });
                }
            }
        }
        if let Some(pipeline) = &self.record.pipeline {
            say(2, "To edit these phases, save this as a file for --phases:");
            text.extend(pipeline.to_toml().lines().map(|line| format!("\n    {line}")));
        }
        text
    }
}

impl Answer for Solved {
    const COLUMNS: &[&str] = &["solution", "length"];

    fn cells(&self) -> Vec<String> {
        vec![self.plain(), self.record.length.to_string()]
    }

    fn plain(&self) -> String {
        match &self.record.solutions {
            Some(solutions) => solutions.join("\n"),
            None if self.explain => self.record.solution.clone() + &self.explanation(),
            None => self.record.solution.clone(),
        }
    }

    fn friendly(&self) -> String {
        let scramble = self
            .scramble
            .as_ref()
            .map(|alg| format!("Scramble: {}\n", crate::commands::as_read(alg)));
        if let Some(solutions @ [_, _, ..]) = self.record.solutions.as_deref() {
            let (count, length) = (solutions.len(), self.record.length);
            let heading = format!("{count} solutions, from {length} moves, which is optimal:");
            return format!("{}{heading}\n{}", scramble.unwrap_or_default(), self.plain());
        }
        let proof = if self.record.optimal { ", optimal" } else { "" };
        let proof = self.record.cost.map_or(proof.into(), |cost| format!(", cost {cost}{proof}"));
        let solution = match self.record.length {
            0 if self.record.solution.is_empty() => "no moves are needed".into(),
            1 => format!("{}  (1 move{proof})", self.record.solution),
            length => format!("{}  ({length} moves{proof})", self.record.solution),
        };
        let colors = self.record.orientation.as_ref().and_then(|it| {
            Some(format!("\nWith {} down and {} in front", it.down.as_ref()?, it.front.as_ref()?))
        });
        let (scramble, colors) = (scramble.unwrap_or_default(), colors.unwrap_or_default());
        format!("{scramble}Solution: {solution}{colors}{}", self.explanation())
    }
}
