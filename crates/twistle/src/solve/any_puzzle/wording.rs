//! The phases of a plan, and the reasons why a state is unreachable, in the puzzle's own words.

use crate::group::Points;
use crate::insertion::{Insertions, Obstacle, Quantity, Tables};
use crate::solve::Step;
use crate::{Alg, Error, ErrorCode, Phase, Pipeline, Puzzle};

pub(super) struct Names<'a> {
    pub puzzle: &'a Puzzle,
    pub points: &'a Points,
    pub solver: &'a Insertions,
    /// The phases that a pipeline asks for.
    pub phases: &'a [Phase],
}

/// Returns what the piece on a point is called, and its place as a person counts them.
fn piece<'a>(puzzle: &'a Puzzle, points: &Points, point: u32) -> (&'a str, String) {
    let (place, layout) = (points.locate(point).0, puzzle.layout());
    let orbit = layout.orbit_of(place);
    let has_twin =
        orbit.places.clone().any(|it| it != place && layout.labels[it] == layout.labels[place]);
    let name = if has_twin {
        (place - orbit.places.start + 1).to_string()
    } else {
        layout.labels[place].clone()
    };
    (&orbit.noun, name)
}

fn orbit(puzzle: &Puzzle, points: &Points, point: u32) -> String {
    let (noun, place) = piece(puzzle, points, point);
    format!("the orbit of {noun} {place}")
}

pub(super) fn obstacle(obstacle: &Obstacle, puzzle: &Puzzle, points: &Points) -> String {
    match obstacle {
        &Obstacle::Fixed(point) => {
            let (noun, place) = piece(puzzle, points, point);
            format!("{noun} {place} is wrong, and no move changes it")
        }
        &Obstacle::Pieces(point) => {
            format!(
                "{} has other pieces or orientations than the goal has there",
                orbit(puzzle, points, point)
            )
        }
        Obstacle::Invariants(invariants) => {
            let name = |&(quantity, point): &(Quantity, u32)| match quantity {
                Quantity::Parity => format!("the parity of {}", orbit(puzzle, points, point)),
                Quantity::Twist => format!("the total twist of {}", orbit(puzzle, points, point)),
            };
            format!(
                "it differs from the goal in {}, which no moves change alone",
                Vec::from_iter(invariants.iter().map(name)).join(" and ")
            )
        }
    }
}

impl Names<'_> {
    /// Returns the name of an orbit's first piece, such as `edge U_F`.
    fn first_piece(&self, orbit: usize) -> Option<String> {
        let (noun, place) = piece(self.puzzle, self.points, self.solver.source(orbit)?);
        Some(format!("{noun} {place}"))
    }

    /// Returns the orbit of each phase that is asked for.
    pub fn order(&self) -> Result<Vec<usize>, Error> {
        let mut order = Vec::new();
        for phase in self.phases {
            let wanted = phase.orbit().unwrap_or_default().trim();
            let is_wanted = |&(_, point): &(usize, u32)| {
                let (noun, place) = piece(self.puzzle, self.points, point);
                wanted == place || wanted == format!("{noun} {place}")
            };
            let mut orbits: Vec<_> =
                self.solver.sources().filter(is_wanted).map(|it| it.0).collect();
            orbits.dedup();
            let cause = match orbits[..] {
                [orbit] if !order.contains(&orbit) => {
                    order.push(orbit);
                    continue;
                }
                [_] => format!("a phase before it solves the orbit of {wanted:?}"),
                _ => {
                    let mut all: Vec<_> = self.solver.sources().map(|it| it.0).collect();
                    all.dedup();
                    let firsts: Vec<_> =
                        all.into_iter().filter_map(|it| self.first_piece(it)).collect();
                    format!(
                        "{wanted:?} names no one orbit of its moves; there are those of {}",
                        firsts.join(", ")
                    )
                }
            };
            let error = Error::new(ErrorCode::UnknownPiece, cause);
            return Err(error.within(format_args!("the phase {:?}", phase.name())));
        }
        Ok(order)
    }

    /// Returns the phases that solve one orbit each, unless there are none.
    pub fn pipeline(&self, tables: &Tables, moves: &[String]) -> Option<Pipeline> {
        // The comma keeps one sequence from being read as a list.
        let moves = if let [only] = moves { format!("{only},") } else { moves.join(", ") };
        let pieces = tables.phases().filter(|it| it.2).filter_map(|it| self.first_piece(it.0[0]));
        let phase = |piece| Phase::new(format!("orbit of {piece}"), &moves).by_insertions(piece);
        Some(Pipeline::new(pieces.map(phase))).filter(|it| !it.phases().is_empty())
    }

    /// Returns a step for each phase. A phase inserts its moves among those before it, so the last
    /// step has them all. `lengths` are those of the skeleton after each phase.
    pub fn steps(&self, tables: &Tables, lengths: &[usize], alg: Alg) -> Vec<Step> {
        let step = |((orbits, macros, must_finish), length): ((&[usize], usize, bool), &usize)| {
            let states = 10_f64.powf(self.solver.bits(orbits) * 2_f64.log10());
            let (name, goal) = match self.solver.source(orbits[0]).filter(|_| must_finish) {
                Some(point) => {
                    let count = self.solver.count(orbits[0]);
                    let name = orbit(self.puzzle, self.points, point);
                    (
                        name["the ".len()..].into(),
                        format!("The {count} pieces in {name} are solved."),
                    )
                }
                None => (
                    "small orbits".into(),
                    "The small orbits, the parities and the total twists are solved.".into(),
                ),
            };
            let size =
                if states.is_finite() { format!("{states:.1e}") } else { "over 1e308".into() };
            let description = format!(
                "Insert from {macros} macros, for {size} arrangements. The skeleton then has {length} moves."
            );
            let mut asked = self.solver.order().iter().zip(self.phases);
            let (name, description) = match asked.find(|it| must_finish && *it.0 == orbits[0]) {
                Some((_, phase)) => (phase.name().into(), phase.described_or(description)),
                None => (name, description),
            };
            Step { name, goal, description, alg: Alg::default() }
        };
        let mut steps: Vec<_> = tables.phases().zip(lengths).map(step).collect();
        let description = match steps.is_empty() {
            true => "Solve one piece after another, by a stabilizer chain.",
            false => "Make the skeleton's moves, with all the insertions.",
        };
        steps.push(Step {
            name: "solution".into(),
            goal: "The goal is met.".into(),
            description: description.into(),
            alg,
        });
        steps
    }
}
