//! Costs as a list of prices.

use std::collections::HashMap;
use std::fmt;

use super::prices::{Action, Prices, Transition};
use super::{Cost, ONE, as_number};
use crate::notation::{Move, plain};
use crate::puzzle::{Mechanism, OrientedPiece, Role};
use crate::{Error, ErrorCode, Puzzle};

/// With no price above this, no sum overflows.
const MOST: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    default: Cost,
    is_together: bool,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    before: Option<String>,
    name: String,
    cost: Cost,
}

/// A move is known by what it does, so that `R2'` has the price of `R2`.
type Effect = Box<[OrientedPiece]>;

impl Default for Table {
    fn default() -> Self {
        Self { default: ONE, is_together: false, entries: Vec::new() }
    }
}

fn syntax(message: impl fmt::Display) -> Error {
    Error::new(ErrorCode::Syntax, message)
}

fn read_cost(text: &str) -> Result<Cost, Error> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    let number = number.ok_or_else(|| syntax(format!("the cost {text:?} is not a number")))?;
    let cost = (number * ONE as f64).round();
    match number {
        ..0.0 => Err(syntax("a cost cannot be negative")),
        _ if number > MOST => Err(syntax("a cost can be at most 1000000")),
        _ if number > 0.0 && cost == 0.0 => Err(syntax("a cost must be at least 0.000001")),
        _ => Ok(cost as Cost),
    }
}

impl Table {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (mut table, mut default, mut is_empty) = (Self::default(), None, true);
        let has_lines = text.trim_end().contains('\n');
        for (line, number) in text.lines().zip(1..) {
            let line: String = line.chars().take_while(|&c| c != '#').map(plain).collect();
            for entry in line.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty()) {
                is_empty = false;
                table.add(entry, &mut default).map_err(|error| match has_lines {
                    true => error.within(format_args!("line {number}: {entry:?}")),
                    false => error.within(format_args!("{entry:?}")),
                })?;
            }
        }
        if is_empty {
            return Err(syntax("there are no costs; write hands, or a list such as R=1,R2=1.5"));
        }
        Ok(Self { default: default.unwrap_or(ONE), ..table })
    }

    fn add(&mut self, entry: &str, default: &mut Option<Cost>) -> Result<(), Error> {
        if entry.eq_ignore_ascii_case("together") {
            self.is_together = true;
            return Ok(());
        }
        let (moves, cost) = entry.split_once('=').ok_or_else(|| {
            syntax("write hands, or entries like R2=1.5, U>R=1.2, default=2 and together")
        })?;
        let cost = read_cost(cost.trim())?;
        let (before, name) = match moves.split_once('>') {
            Some((before, name)) => (Some(before.trim().into()), name.trim()),
            None => (None, moves.trim()),
        };
        if before.is_some() || !name.eq_ignore_ascii_case("default") {
            self.entries.push(Entry { before, name: name.into(), cost });
        } else if cost == 0 {
            return Err(syntax("a turn cannot cost 0; only a rotation can"));
        } else if default.replace(cost).is_some() {
            return Err(syntax("the default is given twice"));
        }
        Ok(())
    }

    /// Returns the listed prices, by the move before if there is one, and the move.
    fn resolve(&self, puzzle: &Puzzle) -> Result<HashMap<(Option<Effect>, Effect), Cost>, Error> {
        let one_move = |name: &str| {
            let alg = puzzle.parse_alg(name)?;
            let effect = puzzle.transform(&alg)?.slots;
            match (alg.nodes.first().and_then(|node| node.as_move()), alg.nodes.len()) {
                (Some(step), 1) => Ok((step.clone(), effect)),
                _ => Err(syntax(format!("{name:?} is not one move; R after U is written U>R"))),
            }
        };
        let mut prices = HashMap::new();
        for entry in &self.entries {
            let mut add = || {
                let before = entry.before.as_deref().map(one_move).transpose()?;
                let (step, effect) = one_move(&entry.name)?;
                if entry.cost == 0 && !puzzle.is_rotation(&step) {
                    return Err(syntax("a turn cannot cost 0; only a rotation can"));
                }
                match prices.insert((before.map(|it| it.1), effect), entry.cost) {
                    Some(other) if other != entry.cost => {
                        Err(syntax(format!("the same move already costs {}", as_number(other))))
                    }
                    _ => Ok(()),
                }
            };
            add().map_err(|error| error.within(format_args!("the cost {entry}")))?;
        }
        Ok(prices)
    }

    pub fn prices(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Prices, Error> {
        let listed = self.resolve(puzzle)?;
        let action = |numbers: Vec<usize>| {
            let steps: Vec<_> = numbers.iter().map(|&it| moves[it].clone()).collect();
            Action { transform: puzzle.transform_of(&steps), moves: numbers }
        };
        let mut actions: Vec<_> = (0..moves.len()).map(|number| action(vec![number])).collect();
        actions.extend(self.pairs(puzzle, moves)?.into_iter().map(action));
        let effect = |number: usize| actions[number].transform.slots.clone();
        let has_rules = |&number: &usize| {
            listed
                .keys()
                .any(|(before, _)| before.as_ref() == Some(&actions[number].transform.slots))
        };
        // A context is the last action's moves, if one of them changes some price.
        let mut contexts = vec![&[][..]];
        let next = actions.iter().map(|action| {
            if !action.moves.iter().any(has_rules) {
                return 0;
            }
            contexts.push(&action.moves);
            contexts.len() - 1
        });
        let next: Vec<_> = next.collect();
        let ways = |before: &&[usize]| {
            let price = |step: usize| {
                let rule = |before| listed.get(&(before, effect(step))).copied();
                let after = before.iter().filter_map(|&it| rule(Some(effect(it)))).max();
                after.or_else(|| rule(None)).unwrap_or(self.default)
            };
            let singles: Vec<_> = (0..moves.len()).map(price).collect();
            let way = |(action, &next): (usize, &usize)| {
                let cost = actions[action].moves.iter().map(|&step| singles[step]).max();
                Transition { action, cost: cost.expect("an action has a move"), next }
            };
            next.iter().enumerate().map(way).collect()
        };
        let transitions = contexts.iter().map(ways).collect();
        Ok(Prices { actions, transitions })
    }

    /// Returns the moves that are made together: those of layers at the two ends of one axis.
    fn pairs(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Vec<Vec<usize>>, Error> {
        if !self.is_together {
            return Ok(Vec::new());
        }
        let shape = puzzle.cube_shape().ok_or_else(|| {
            let message =
                format!("only a cube's faces turn together, and {} is not one", puzzle.name());
            Error::new(ErrorCode::Unsupported, message)
        })?;
        let blocks: Vec<_> = moves.iter().map(|it| shape.block(it)).collect::<Result<_, _>>()?;
        let faces = |a: usize, b: usize| {
            let (near, far) = (&blocks[a].layers, &blocks[b].layers);
            blocks[a].face.axis() == blocks[b].face.axis()
                && (near.start, far.end) == (0, shape.size)
                && near.end <= far.start
        };
        let pairs = (0..moves.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        Ok(pairs.filter(|&(a, b)| faces(a, b) || faces(b, a)).map(|(a, b)| vec![a, b]).collect())
    }
}

impl Puzzle {
    /// Returns whether a move that the puzzle has turns all of it.
    pub(crate) fn is_rotation(&self, step: &Move) -> bool {
        match self.mechanism() {
            Mechanism::Cube(shape) => {
                shape.block(step).is_ok_and(|it| it.layers.len() == shape.size)
            }
            Mechanism::Listed { generators, .. } => {
                self.index_of(step).is_some_and(|index| generators[index].role == Role::Rotation)
            }
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(before) = &self.before {
            write!(f, "{before}>")?;
        }
        write!(f, "{}={}", self.name, as_number(self.cost))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "default={}", as_number(self.default))?;
        self.entries.iter().try_for_each(|entry| write!(f, ",{entry}"))?;
        f.write_str(if self.is_together { ",together" } else { "" })
    }
}
