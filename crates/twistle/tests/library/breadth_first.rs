//! The solver against a plain breadth-first search, over random puzzles, move lists, metrics and
//! goals. The search has its own model of the pieces, and works out for itself what one move is.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use twistle::{Goal, Limits, Metric, Outcome, Puzzle, Reader, SolverBuilder, State};

use crate::reference::Cube;
use crate::{cube, seeded, small_solver};

/// A state or a move: for each place, a piece and its twist.
type Pieces = Vec<(usize, u8)>;

const NAMES: [&str; 3] = ["U", "A", "B"];

#[derive(Clone, Debug)]
struct Model {
    /// The class of each piece. Pieces of one class are identical.
    classes: Vec<usize>,
    orientations: u8,
    /// What each of [`NAMES`] does, and whether it is one-way.
    moves: Vec<(Pieces, bool)>,
}

#[derive(Clone, Debug)]
struct Job {
    model: Model,
    /// The listed moves, each with its amount.
    list: Option<Vec<(usize, i64)>>,
    metric: Metric,
    start: Pieces,
    /// For each place, the class and the twist that the goal asks for.
    wanted: Vec<(Option<usize>, Option<u8>)>,
    auf: bool,
}

impl Model {
    fn after(&self, state: &Pieces, step: &Pieces) -> Pieces {
        let arriving = |&(from, twist): &(usize, u8)| {
            (state[from].0, (state[from].1 + twist) % self.orientations)
        };
        step.iter().map(arriving).collect()
    }

    /// Returns the powers of a move, from the identity on.
    fn powers(&self, step: &Pieces) -> Vec<Pieces> {
        let identity: Pieces = (0..step.len()).map(|place| (place, 0)).collect();
        let next = |last: &Pieces| Some(self.after(last, step)).filter(|it| *it != identity);
        std::iter::successors(Some(identity.clone()), next).collect()
    }

    fn power(&self, name: usize, amount: i64) -> Pieces {
        let powers = self.powers(&self.moves[name].0);
        powers[amount.rem_euclid(powers.len() as i64) as usize].clone()
    }

    fn puzzle(&self) -> Puzzle {
        let labels: Vec<_> = self.classes.iter().map(|class| format!("p{class}")).collect();
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        let mut builder = Puzzle::builder("random").orbit("piece", &labels, self.orientations);
        for ((step, is_one_way), name) in self.moves.iter().zip(NAMES) {
            let (sources, twists): (Vec<_>, Vec<_>) = step.iter().copied().unzip();
            builder = match is_one_way {
                true => builder.one_way_move(name, &sources, &twists),
                false => builder.two_way_move(name, &sources, &twists),
            };
        }
        builder.build().unwrap()
    }

    /// Reads a solution such as `A2' U` as names and amounts.
    fn read(text: &str) -> Vec<(usize, i64)> {
        let read = |word: &str| {
            let name = NAMES.iter().position(|name| word.starts_with(name)).unwrap();
            let amount = word[1..].trim_end_matches('\'').parse().unwrap_or(1);
            (name, if word.ends_with('\'') { -amount } else { amount })
        };
        text.split_whitespace().map(read).collect()
    }
}

fn text(pieces: impl Iterator<Item = (Option<usize>, Option<u8>)>) -> String {
    let word = |(class, twist): (Option<usize>, Option<u8>)| {
        let class = class.map_or("?".into(), |class| format!("p{class}"));
        format!("{class}:{}", twist.map_or("?".into(), |twist| twist.to_string()))
    };
    pieces.map(word).collect::<Vec<_>>().join(" ")
}

/// Returns the distance of every state that `steps` reach from the `starts`.
fn distances<S: Clone + Eq + std::hash::Hash>(
    starts: Vec<S>,
    last: usize,
    neighbors: impl Fn(&S) -> Vec<S>,
) -> HashMap<S, usize> {
    let mut distances: HashMap<_, _> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut frontier = starts;
    for distance in 1..=last {
        frontier = frontier.iter().flat_map(&neighbors).collect();
        frontier.retain(|state| {
            !distances.contains_key(state) && distances.insert(state.clone(), distance).is_none()
        });
        if frontier.is_empty() {
            break;
        }
    }
    distances
}

impl Job {
    /// Returns everything that counts as one move, each with the name of the move it is a power of.
    fn steps(&self) -> Vec<(usize, Pieces)> {
        let all = (0..self.model.moves.len()).map(|name| (name, 1)).collect();
        let mut steps = Vec::new();
        for (name, amount) in self.list.clone().unwrap_or(all) {
            let powers = self.model.powers(&self.model.power(name, amount));
            let counts_as_one = |&power: &usize| match (self.model.moves[name].1, self.metric) {
                (true, _) => power == 1,
                (false, Metric::Qtm) => power == 1 || power == powers.len() - 1,
                (false, _) => true,
            };
            steps.extend(
                (1..powers.len()).filter(counts_as_one).map(|it| (name, powers[it].clone())),
            );
        }
        steps
    }

    fn free_turns(&self) -> Vec<Pieces> {
        let turns = self.model.powers(&self.model.moves[0].0);
        if self.auf { turns } else { turns[..1].to_vec() }
    }

    fn distances_from(&self, starts: Vec<Pieces>) -> HashMap<Pieces, usize> {
        let steps = self.steps();
        distances(starts, usize::MAX, |state| {
            steps.iter().map(|(_, step)| self.model.after(state, step)).collect()
        })
    }

    fn is_goal(&self, state: &Pieces) -> bool {
        state.iter().zip(&self.wanted).all(|(&(class, twist), wanted)| {
            wanted.0.is_none_or(|it| it == class) && wanted.1.is_none_or(|it| it == twist)
        })
    }

    fn shortest(&self) -> Option<usize> {
        let (model, turns) = (&self.model, self.free_turns());
        let starts = turns.iter().map(|turn| model.after(&self.start, turn)).collect();
        let is_done = |state: &Pieces| turns.iter().any(|it| self.is_goal(&model.after(state, it)));
        let ends = self.distances_from(starts).into_iter().filter(|(state, _)| is_done(state));
        ends.map(|(_, distance)| distance).min()
    }

    /// Returns each state on the way, where a run of one name is one stage.
    fn stages(&self, word: &[(usize, Pieces)]) -> Vec<(usize, Pieces)> {
        let mut state = self.start.clone();
        let stage = |run: &[(usize, Pieces)]| {
            run.iter().for_each(|(_, step)| state = self.model.after(&state, step));
            (run[0].0, state.clone())
        };
        word.chunk_by(|a, b| a.0 == b.0).map(stage).collect()
    }

    /// Returns the least moves that a solution as written can be made in.
    fn cost(&self, solution: &[(usize, i64)]) -> usize {
        let (model, steps) = (&self.model, self.steps());
        let cost = |run: &[(usize, i64)]| {
            let name = run[0].0;
            let own = || steps.iter().filter(|it| it.0 == name).map(|it| &it.1);
            let neighbors = |power: &Pieces| own().map(|step| model.after(power, step)).collect();
            let costs = distances(vec![model.power(name, 0)], usize::MAX, neighbors);
            costs[&model.power(name, run.iter().map(|it| it.1).sum())]
        };
        let mut runs: Vec<_> = solution.chunk_by(|a, b| a.0 == b.0).collect();
        if self.auf {
            let last = runs.len().saturating_sub(1);
            let is_counted =
                |&(at, run): &(usize, &[(usize, i64)])| run[0].0 != 0 || (at > 0 && at < last);
            runs = runs.into_iter().enumerate().filter(is_counted).map(|it| it.1).collect();
        }
        runs.into_iter().map(cost).sum()
    }

    fn builder(&self, puzzle: &Puzzle) -> SolverBuilder {
        let builder = small_solver(puzzle).threads(1).metric(self.metric);
        let name = |&(name, amount): &(usize, i64)| {
            format!("{}{}{}", NAMES[name], amount.abs(), if amount < 0 { "'" } else { "" })
        };
        match &self.list {
            Some(list) => builder.moves(list.iter().map(name)),
            None => builder,
        }
    }

    fn solve(&self, limits: &Limits) -> Outcome {
        let puzzle = self.model.puzzle();
        let builder = self.builder(&puzzle).auf(self.auf);
        let start = text(self.start.iter().map(|&(class, twist)| (Some(class), Some(twist))));
        let (start, goal) =
            (puzzle.parse_state(&start).unwrap(), text(self.wanted.iter().copied()));
        if goal.contains('?') {
            let builder = builder.goal(Goal::mask(&puzzle, &goal, &Reader::new()).unwrap());
            return builder.build().unwrap().solve(&start, limits).unwrap();
        }
        let target = puzzle.parse_state(&goal).unwrap();
        builder.build().unwrap().solve_to(&start, &target, limits).unwrap()
    }
}

fn job() -> impl Strategy<Value = Job> {
    let shape = select(vec![
        (vec![0, 1, 2, 3, 4], 1),
        (vec![0, 1, 2, 3, 4, 5], 1),
        (vec![0, 0, 1, 1, 2, 3], 1),
        (vec![0, 1, 2, 3], 2),
        (vec![0, 0, 1, 2], 3),
        (vec![0, 1, 1, 0, 0], 2),
        (vec![0, 1, 2], 4_u8),
    ]);
    shape.prop_flat_map(|(classes, orientations)| {
        let places = classes.len();
        let pieces = move || {
            let twists = prop::collection::vec(0..orientations, places);
            (Just(Vec::from_iter(0..places)).prop_shuffle(), twists)
                .prop_map(|(pieces, twists)| pieces.into_iter().zip(twists).collect::<Pieces>())
        };
        let moves = prop::collection::vec((pieces(), prop::bool::weighted(0.3)), 1..=3);
        let list =
            prop::option::weighted(0.8, prop::collection::vec((0..6_usize, -4..=6_i64), 1..=5));
        let metric = select(vec![Metric::Htm, Metric::Qtm, Metric::Qtm, Metric::Stm]);
        let mask = prop::option::of(prop::collection::vec(any::<(bool, bool)>(), places));
        let scramble = prop::option::weighted(0.6, prop::collection::vec(0..60_usize, 0..8));
        (moves, list, metric, pieces(), scramble, pieces(), mask, prop::bool::weighted(0.25))
            .prop_map(move |(moves, mut list, metric, start, scramble, end, mask, auf)| {
                list.iter_mut().flatten().for_each(|(name, _)| *name %= moves.len());
                let model = Model { classes: classes.clone(), orientations, moves };
                let state = |pieces: Pieces| -> Pieces {
                    pieces.into_iter().map(|(piece, twist)| (classes[piece], twist)).collect()
                };
                let (start, mut end) = (state(start), state(end));
                let mut job = Job { model, list, metric, start, wanted: Vec::new(), auf };
                let steps = job.steps();
                if let Some(scramble) = scramble.filter(|_| !steps.is_empty()) {
                    let step =
                        |state, pick: &usize| job.model.after(&state, &steps[pick % steps.len()].1);
                    end = scramble.iter().fold(job.start.clone(), step);
                }
                let mask = mask.unwrap_or(vec![(true, true); places]);
                let wanted = |((class, twist), shown): ((usize, u8), (bool, bool))| {
                    (shown.0.then_some(class), shown.1.then_some(twist))
                };
                job.wanted = end.into_iter().zip(mask).map(wanted).collect();
                job
            })
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn lengths_and_proofs_agree(job in job(), max_length in prop::option::weighted(0.3, 0..5_usize)) {
        let limits = max_length.map_or(Limits::default(), |it| Limits::default().max_length(it));
        match (job.solve(&limits), job.shortest()) {
            (Outcome::Solved(solution), Some(shortest)) => {
                let moves = Model::read(&solution.to_string());
                let word: Vec<_> = moves.iter().map(|it| (it.0, job.model.power(it.0, it.1))).collect();
                prop_assert!(job.is_goal(job.stages(&word).last().map_or(&job.start, |it| &it.1)));
                prop_assert_eq!((solution.length(), job.cost(&moves)), (shortest, shortest));
                prop_assert!(solution.is_optimal() && max_length.is_none_or(|most| shortest <= most));
            }
            (Outcome::NoneWithinLength { lower_bound, .. }, Some(shortest)) => {
                prop_assert!(max_length.is_some_and(|most| most < lower_bound) && lower_bound <= shortest);
            }
            (Outcome::Unreachable, None) => {}
            (outcome, shortest) => prop_assert!(false, "{outcome:?}, but the distance is {shortest:?}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Sequences count as one solution if they differ only in the order of commuting moves, or in
    /// how a run of one move is split.
    #[test]
    fn a_list_has_each_optimal_solution_once(job in job()) {
        let job = Job { auf: false, ..job };
        let (model, steps) = (&job.model, job.steps());
        let Some(shortest) = job.shortest().filter(|&it| steps.len().pow(it.min(9) as u32) < 50_000 && it < 9)
        else {
            return Ok(());
        };
        let commute = |a: usize, b: usize| {
            let of = |name| steps.iter().filter(move |it| it.0 == name).map(|it| &it.1);
            of(a).all(|x| of(b).all(|y| model.after(x, y) == model.after(y, x)))
        };
        // Two words are equal up to commutation if they are so on each pair that does not commute.
        let class = |word: &[(usize, Pieces)]| {
            let mut merged = Vec::<(usize, Pieces)>::new();
            for (name, step) in word {
                let met = merged.iter_mut().rev().find(|it| it.0 == *name || !commute(it.0, *name));
                match met {
                    Some(met) if met.0 == *name => met.1 = model.after(&met.1, step),
                    _ => merged.push((*name, step.clone())),
                }
            }
            let pairs = (0..3).flat_map(|a| (a..3).map(move |b| (a, b)));
            let on_pair = |(a, b)| merged.iter().filter(|it| it.0 == a || it.0 == b).cloned().collect();
            pairs.filter(|&(a, b)| a == b || !commute(a, b)).map(on_pair).collect::<Vec<Vec<_>>>()
        };
        let mut words = vec![Vec::new()];
        for _ in 0..shortest {
            let longer = |word: &Vec<_>| steps.iter().map(|it| [&word[..], std::slice::from_ref(it)].concat()).collect::<Vec<_>>();
            words = words.iter().flat_map(longer).collect();
        }
        words.retain(|word| job.is_goal(job.stages(word).last().map_or(&job.start, |it| &it.1)));
        let expected: HashSet<_> = words.iter().map(|word| class(word)).collect();

        let solution = job.solve(&Limits::default().all()).solution().unwrap();
        let mut found = HashSet::new();
        for alg in solution.list() {
            let moves = Model::read(&alg.to_string());
            let word: Vec<_> = moves.iter().map(|it| (it.0, model.power(it.0, it.1))).collect();
            prop_assert_eq!(job.cost(&moves), shortest, "{}", alg);
            prop_assert!(found.insert(class(&word)), "{} is listed twice", alg);
        }
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_list_with_slack_and_auf_starts_at_the_distance_and_has_no_repeats(job in job()) {
        let Some(shortest) = job.shortest() else { return Ok(()) };
        let solution = job.solve(&Limits::default().slack(1).max_solutions(200)).solution().unwrap();
        let texts: Vec<_> = solution.list().iter().map(ToString::to_string).collect();
        let costs: Vec<_> = texts.iter().map(|text| job.cost(&Model::read(text))).collect();
        prop_assert_eq!((solution.length(), costs[0]), (shortest, shortest));
        prop_assert!(costs.is_sorted() && costs[costs.len() - 1] <= shortest + 1, "{:?}", texts);
        prop_assert_eq!(texts.iter().collect::<HashSet<_>>().len(), texts.len(), "{:?}", texts);
    }

    #[test]
    fn tables_of_distances_agree(job in job()) {
        let solved = job.model.classes.iter().map(|&class| (class, 0)).collect();
        let table = job.builder(&job.model.puzzle()).distances(&Limits::default())?;
        prop_assert_eq!(table.counts(), histogram(job.distances_from(vec![solved]).into_values()));
        prop_assert!(table.is_complete());
    }
}

fn histogram(distances: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut counts = Vec::new();
    for distance in distances {
        counts.resize(counts.len().max(distance + 1), 0);
        counts[distance] += 1;
    }
    counts
}

/// Returns what counts as one move on a cube, given some moves such as `Rw` or `U2`.
fn cube_steps(size: usize, moves: &[&str], metric: Metric) -> Vec<String> {
    let solved = Cube::solved(size);
    let powers = |name: &str| match (name.ends_with('2'), metric) {
        (true, _) => vec![name.to_owned()],
        (false, Metric::Qtm | Metric::AxialQtm) => vec![name.into(), format!("{name}'")],
        (false, _) => ["", "2", "'"].map(|amount| format!("{name}{amount}")).into(),
    };
    let mut steps: Vec<Vec<String>> = Vec::new();
    for power in moves.iter().flat_map(|name| powers(name)) {
        let mut partners = vec![Vec::new()];
        if matches!(metric, Metric::Axial | Metric::AxialQtm) {
            let is_apart = |other: &String| solved.turns_other_pieces(other, &power);
            partners.extend(steps.iter().filter(|step| step.iter().all(is_apart)).cloned());
        }
        steps.extend(partners.into_iter().map(|step| [step, vec![power.clone()]].concat()));
    }
    steps.iter().map(|step| step.join(" ")).collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    /// The states are those of the library, but the moves are put together here.
    #[test]
    fn cubes_agree_with_any_list_metric_and_goal(
        size in 2..=4_usize,
        moves in subsequence(&["R", "R2", "L", "Rw", "2R", "x", "U", "U2", "D2", "Uw", "F"], 1..=4).prop_shuffle(),
        metric in select(crate::cube_metrics()),
        picks in prop::collection::vec(0..1000_usize, 1..=5),
        rotation in select(&["", "y", "z x"][..]),
        goal in prop::option::of(select(&["corners", "oll", "f2l"][..])),
        auf: bool,
    ) {
        const LAST: usize = 3;
        prop_assume!(size > 2 || moves.iter().all(|it| !it.contains('w')));
        let puzzle = cube(size);
        let transform = |text: &str| puzzle.transform(&puzzle.parse_alg(text).unwrap()).unwrap();
        let steps = cube_steps(size, &moves, metric);
        prop_assume!(steps.len() <= 20);
        let scramble: Vec<_> = picks.iter().map(|pick| &*steps[pick % steps.len()]).collect();
        let start = puzzle.solved().apply(&transform(&format!("{rotation} {}", scramble.join(" "))));
        let steps: Vec<_> = steps.iter().map(|step| transform(step)).collect();
        let turns = ["", "U", "U2", "U'"].map(transform);
        let turned = |state: &State| turns[..if auf { 4 } else { 1 }].iter().map(|it| state.apply(it)).collect::<Vec<_>>();
        let goal = goal.map(|name| Goal::named(&puzzle, name).unwrap());
        let is_goal = |state: &State| goal.as_ref().map_or_else(|| state.is_solved(), |it| it.is_met_by(state));
        let near = distances(turned(&start), LAST, |state| steps.iter().map(|it| state.apply(it)).collect());
        let mut near: Vec<_> = near.into_iter().collect();
        near.sort_by_cached_key(|it| it.1);
        let shortest = near.iter().find(|it| turned(&it.0).iter().any(is_goal)).map(|it| it.1);

        let builder = small_solver(&puzzle).threads(1).metric(metric).moves(moves.iter().copied()).auf(auf);
        let solver = goal.iter().fold(builder, |it, goal| it.goal(goal.clone())).build()?;
        for limits in [Limits::default(), Limits::default().all()] {
            let outcome = solver.solve(&start, &limits.max_length(LAST))?;
            prop_assert!(!matches!(outcome, Outcome::Unreachable));
            let solution = outcome.solution();
            prop_assert_eq!(solution.as_ref().map(twistle::Solution::length), shortest);
            let texts: Vec<_> = solution.iter().flat_map(|it| it.list()).map(ToString::to_string).collect();
            prop_assert_eq!(texts.iter().collect::<HashSet<_>>().len(), texts.len(), "{:?}", texts);
        }
    }
}
