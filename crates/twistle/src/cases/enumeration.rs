//! Listing the cases of a start and a goal by breadth-first search, and naming them.

use std::collections::{HashMap, HashSet};

use super::pattern::{Equivalence, moved, state_of};
use super::start::{Allowance, Start};
use super::{Case, CaseSet, Set, Source};
use crate::group::{Coloring, Points, inverse};
use crate::search::Auf;
use crate::{Alg, ByteSize, Error, ErrorCode, Goal, Puzzle, State};

/// A set before its cases are listed.
pub(super) struct Plan {
    pub name: String,
    pub puzzle: Puzzle,
    pub start: Start,
    /// For each color of the puzzle, the one that the goal sees.
    pub palette: Vec<u32>,
    /// With `None`, a turn of U is free if it keeps to the start and the goal.
    pub auf: Option<bool>,
    /// A case takes its name from the first of these that has it.
    pub namings: Vec<Naming>,
    /// Each name must be that of one case of the set.
    pub is_strict: bool,
    /// The goal, as a solver takes it.
    pub goal: Option<Goal>,
}

/// Names, each with an algorithm that solves what it names.
pub(super) struct Naming {
    /// What of a state the names tell apart.
    pub palette: Vec<u32>,
    pub names: Vec<(String, Alg)>,
}

/// A case that has no name yet.
struct Found {
    colors: Coloring,
    setup: Option<Alg>,
    states: usize,
}

impl Plan {
    pub fn list(self, memory: Option<ByteSize>, allowance: Allowance) -> Result<CaseSet, Error> {
        let (aufs, points) = (self.aufs()?, Points::new(&self.puzzle));
        let equivalence = Equivalence::new(&self.puzzle, &points, self.palette.clone(), &aufs);
        let mut found = self.search(&equivalence, &aufs, allowance)?;
        let total: usize = found.iter().map(|case| case.states).sum();
        let solved = equivalence.key(&points.colors(&self.puzzle.solved()));
        found.retain(|case| equivalence.key(&case.colors) != solved);
        if found.is_empty() {
            let message = "the set has no cases: every state of its start meets its goal";
            return Err(Error::new(ErrorCode::Definition, message));
        }
        if self.start.algs.is_none() {
            found.sort_by_cached_key(|case| equivalence.key(&case.colors));
        }
        let mut cases = self.named(found, total, &equivalence, &aufs)?;
        let key = |case: &Case| equivalence.key(&points.colors(&case.state));
        let numbers: HashMap<_, _> = cases.iter().map(key).zip(0..).collect();
        self.combine_setups(&mut cases, &aufs, |state| {
            numbers.get(&equivalence.key(&points.colors(state))).copied()
        })?;
        let Self { name, puzzle, start, goal, .. } = self;
        let (source, setup_solver) = (Source::Start(Box::new(start)), Default::default());
        let set = Set {
            name,
            puzzle,
            points,
            equivalence,
            goal,
            source,
            cases,
            numbers,
            setup_solver,
            memory,
        };
        Ok(CaseSet(set.into()))
    }

    fn aufs(&self) -> Result<Vec<Auf>, Error> {
        let points = &self.start.action.points;
        let keeps_set = |aufs: &[Auf]| {
            let renamings =
                Equivalence::new(&self.puzzle, points, self.palette.clone(), aufs).renamings;
            renamings.len() == aufs.len()
                && aufs.iter().all(|auf| self.start.contains(&points.images(&auf.transform)))
        };
        match (self.auf, Auf::all(&self.puzzle, true)) {
            (None | Some(true), Ok(aufs)) if keeps_set(&aufs) => Ok(aufs),
            (Some(true), Ok(_)) => {
                let message = "there is no AUF: U leaves the start, or mixes what the goal asks for with the rest";
                Err(Error::new(ErrorCode::Unsupported, message))
            }
            (Some(true), error) => error,
            _ => Auf::all(&self.puzzle, false),
        }
    }

    /// A last AUF commutes with the search, so only the first one is tried before each generator.
    fn search(
        &self,
        equivalence: &Equivalence,
        aufs: &[Auf],
        allowance: Allowance,
    ) -> Result<Vec<Found>, Error> {
        const TOO_MANY: &str = "the set has too many cases to list";
        let Start { base, action, algs, .. } = &self.start;
        let bytes_a_case = 16 * base.len() as u64 + 500;
        let least = self.start.least_patterns(&equivalence.seen(base)) / aufs.len().pow(2) as f64;
        allowance.check((least * bytes_a_case as f64) as u64, TOO_MANY)?;
        let generators: Vec<_> = action.generators.iter().map(|images| inverse(images)).collect();
        let case = |colors: Coloring, setup| {
            let states = equivalence.variants(&colors).collect::<HashSet<_>>().len();
            Found { colors, setup, states }
        };
        let mut found = vec![case(base.clone(), algs.as_ref().map(|_| Alg::default()))];
        let (mut keys, mut bytes) = (HashSet::from([equivalence.key(base)]), 0);
        for at in 0.. {
            let Some(parent) = found.get(at) else { break };
            allowance.check(bytes, TOO_MANY)?;
            let mut children = Vec::new();
            for (auf, sources) in aufs.iter().zip(&equivalence.aufs) {
                let turned = moved(&parent.colors, sources);
                for (number, generator) in generators.iter().enumerate() {
                    let colors = moved(&turned, generator);
                    if !keys.insert(equivalence.key(&colors)) {
                        continue;
                    }
                    let setup = parent.setup.as_ref().zip(algs.as_ref()).map(|(setup, algs)| {
                        let auf = Alg::from_moves(auf.moves.clone());
                        let nodes = [&setup.nodes[..], &auf.nodes, &algs[number].nodes].concat();
                        self.puzzle.simplify(&Alg { nodes })
                    });
                    let setup = setup.transpose()?;
                    let moves = setup.as_ref().map_or(0, Alg::length);
                    bytes += bytes_a_case + 128 * moves;
                    children.push(case(colors, setup));
                }
            }
            found.append(&mut children);
        }
        Ok(found)
    }

    /// Names the cases. Those that share a name are numbered after it, and those with none are
    /// numbered alone. A named algorithm that solves a case gives its setup.
    fn named(
        &self,
        mut found: Vec<Found>,
        total: usize,
        own: &Equivalence,
        aufs: &[Auf],
    ) -> Result<Vec<Case>, Error> {
        let (puzzle, points) = (&self.puzzle, &self.start.action.points);
        let mut subsets: Vec<(&str, Vec<Found>)> = Vec::new();
        for Naming { palette, names } in &self.namings {
            let equivalence = Equivalence::new(puzzle, points, palette.clone(), aufs);
            let mut by_key = HashMap::<_, Vec<_>>::new();
            for (at, case) in found.drain(..).enumerate() {
                by_key.entry(equivalence.key(&case.colors)).or_default().push((at, case));
            }
            for (name, alg) in names {
                let setups =
                    self.setups(alg).map_err(|e| e.within(format_args!("case {name:?}")))?;
                let claimed = setups.into_iter().find_map(|(setup, colors)| {
                    Some((by_key.remove(&equivalence.key(&colors))?, setup, colors))
                });
                let Some((cases, setup, colors)) = claimed else {
                    if !self.is_strict {
                        continue;
                    }
                    let message = format!(
                        "the algorithm of {name:?} solves no case of the set, or one that an \
                         earlier name has"
                    );
                    return Err(Error::new(ErrorCode::Definition, message));
                };
                let mut cases: Vec<_> = cases.into_iter().map(|(_, case)| case).collect();
                let key = own.key(&colors);
                if let Some(case) = cases.iter_mut().find(|case| own.key(&case.colors) == key) {
                    (case.colors, case.setup) = (colors, Some(setup));
                }
                subsets.push((name, cases));
            }
            let mut rest: Vec<_> = by_key.into_values().flatten().collect();
            rest.sort_by_cached_key(|&(at, _)| at);
            found = rest.into_iter().map(|(_, case)| case).collect();
        }
        let case = |name: String, subset: &str, found: Found| Case {
            name,
            subset: subset.into(),
            state: state_of(puzzle, points, &found.colors),
            setup: found.setup,
            probability: found.states as f64 / total as f64,
        };
        let taken: HashSet<_> = subsets.iter().map(|&(name, _)| name).collect();
        let mut cases = Vec::new();
        for (subset, members) in subsets {
            let is_alone = members.len() == 1;
            let name = |at| if is_alone { subset.into() } else { format!("{subset}-{at}") };
            cases.extend(members.into_iter().zip(1..).map(|(it, at)| case(name(at), subset, it)));
        }
        let numbers = (1_u64..).map(|it| it.to_string()).filter(|it| !taken.contains(it.as_str()));
        cases
            .extend(found.into_iter().zip(numbers).map(|(it, name)| case(name.clone(), &name, it)));
        Ok(cases)
    }

    /// Gives the cases with no setup the shortest that two others make, as OLL and PLL do for 1LLL.
    /// That takes far less time than a search for each.
    fn combine_setups(
        &self,
        cases: &mut [Case],
        aufs: &[Auf],
        number_of: impl Fn(&State) -> Option<usize>,
    ) -> Result<(), Error> {
        const MOST_COMBINED: usize = 100;
        if cases.iter().all(|case| case.setup.is_some()) {
            return Ok(());
        }
        let mut known = Vec::new();
        for setup in cases.iter().filter_map(|case| case.setup.clone()).take(MOST_COMBINED) {
            known.push((self.puzzle.transform(&setup)?, setup));
        }
        let mut pairs: Vec<_> = known
            .iter()
            .flat_map(|first| known.iter().map(move |second| (first, second)))
            .collect();
        pairs.sort_by_cached_key(|(first, second)| first.1.length() + second.1.length());
        let solved = self.puzzle.solved();
        for ((first, before), (second, after)) in pairs {
            for auf in aufs {
                let state = solved.apply(first).apply(&auf.transform).apply(second);
                let case = number_of(&state).map(|number| &mut cases[number]);
                if let Some(case) = case.filter(|case| case.setup.is_none()) {
                    let auf = Alg::from_moves(auf.moves.clone());
                    let nodes = [&before.nodes[..], &auf.nodes, &after.nodes].concat();
                    (case.state, case.setup) = (state, Some(self.puzzle.simplify(&Alg { nodes })?));
                }
            }
        }
        Ok(())
    }

    /// Returns the inverse of an algorithm after each rotation, with the colors that it makes. One
    /// of them is in the set even if the algorithm leaves the puzzle rotated.
    fn setups(&self, alg: &Alg) -> Result<Vec<(Alg, Coloring)>, Error> {
        let Self { puzzle, start, .. } = self;
        let undoing = puzzle.expand(&puzzle.invert(alg)?)?;
        let (transform, solved) = (puzzle.transform(&undoing)?, puzzle.solved());
        let setups = puzzle.rotations().iter().map(|rotation| {
            let mut setup = Alg::from_moves(rotation.moves.clone());
            setup.nodes.extend(undoing.nodes.iter().cloned());
            (setup, start.action.points.colors(&solved.apply(&rotation.transform.then(&transform))))
        });
        Ok(setups.collect())
    }
}
