//! States at an exact distance from the solved one.
//!
//! A random walk goes on for as many moves as are missing, and the optimal search measures where it
//! has got to. Distant states are rare on such a walk, so uniform ones are tried in turn with it.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::moves::Moves;
use super::scrambler::{Draw, Setup, stopped};
use crate::cube3::MODEL;
use crate::notation::Node;
use crate::runtime::lock;
use crate::{Error, ErrorCode, Method, Metric, SolverBuilder};

/// After so many tries, the distances of a small puzzle are counted to see whether any state is so far.
const TRIES_BEFORE_COUNTING: usize = 200;
const MOST_TRIES: usize = 50_000;
const MOST_COUNTED: f64 = 1e8;
const MOST_DEPTH: usize = 10_000;

pub(super) fn exactly(
    depth: usize,
    names: Option<&[String]>,
    metric: Metric,
    setup: &Setup,
) -> Result<Draw, Error> {
    let puzzle = setup.puzzle().clone();
    let too_far = move |farthest: usize| {
        let message = format!("no state is {depth} moves from solved; the farthest are {farthest}");
        Error::new(ErrorCode::Unreachable, message)
    };
    // Rokicki, Kociemba, Davidson and Dethridge, 2010; Rokicki and Davidson, 2014.
    match (names.is_none() && puzzle == *MODEL, metric) {
        (true, Metric::Htm) if depth > 20 => return Err(too_far(20)),
        (true, Metric::Qtm) if depth > 26 => return Err(too_far(26)),
        _ if depth > MOST_DEPTH => {
            return Err(Error::new(
                ErrorCode::TooLarge,
                format!("a depth is limited to {MOST_DEPTH}"),
            ));
        }
        _ => {}
    }
    let choose = |builder: SolverBuilder| {
        names.into_iter().fold(builder.metric(metric), SolverBuilder::moves)
    };
    let solver = setup.solver(|builder| choose(builder).method(Method::Optimal))?;
    let counter = Mutex::new(Some(choose(setup.builder())));
    let moves = Moves::new(&puzzle, names, setup.memory)?;
    let is_large = puzzle.cube_shape().is_some_and(|shape| shape.size > 2) && names.is_none();
    let states = if is_large { None } else { setup.states(names).ok() };
    let states = states.filter(|states| states.are_quick_to_solve());
    let is_free_to_rotate = names.is_none() && puzzle.cube_shape().is_some();
    let distances = OnceLock::new();
    Ok(Box::new(move |rng, limits| {
        let (deadline, solved) = (limits.start(), puzzle.solved());
        let (mut state, mut distance) = (solved.clone(), 0);
        for tries in 0..MOST_TRIES {
            deadline.check().map_err(|_| stopped(deadline))?;
            let mut candidate = match &states {
                Some(states) if tries > 8 && tries % 2 == 0 => states.draw(rng),
                _ => state.play(&moves.walk(&state, depth - distance, rng))?,
            };
            if tries == TRIES_BEFORE_COUNTING
                && states.as_ref().is_some_and(|it| it.most_states() <= MOST_COUNTED)
            {
                let count = || lock(&counter).take()?.distances(limits).ok();
                if let Some(known) =
                    distances.get_or_init(count).as_ref().filter(|it| it.is_complete())
                {
                    let (last, farthest) = (known.counts().len() - 1, known.farthest());
                    if depth > last {
                        return Err(too_far(last));
                    } else if depth == last {
                        candidate = farthest[rng.below(farthest.len())].clone();
                    }
                }
            }
            let mut within = limits.clone().max_length(depth);
            within.time = Duration::try_from_secs_f64(deadline.seconds_left()).ok();
            let outcome = solver.solve_to(&solved, &candidate, &within)?;
            let Some(solution) = outcome.solution() else { continue };
            if solution.length() == depth {
                // A cube is as far from solved in any orientation.
                let mut alg = solution.alg().clone();
                let is_rotation = |node: &mut Node| {
                    node.as_move().is_some_and(|it| matches!(&*it.family, "x" | "y" | "z"))
                };
                while is_free_to_rotate && alg.nodes.pop_if(is_rotation).is_some() {}
                return Ok(alg);
            }
            // A step back now and then leads out of a dead end.
            if solution.length() >= distance || rng.below(4) == 0 {
                (state, distance) = (candidate, solution.length());
            }
        }
        let message = format!(
            "{MOST_TRIES} tries found no state {depth} moves from solved; there may be none"
        );
        Err(Error::new(ErrorCode::TooLarge, message))
    }))
}
