//! The algorithms that people use, and their rivals: all the others of the same case.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use twistle::{Alg, CaseSet, CaseSolver, Limits, Puzzle, Solver, TableCache};

use crate::harness::Result;

/// A set, with what people use for it.
pub struct People {
    pub set: CaseSet,
    /// By the name of each case, its algorithms without their AUFs, the shortest first.
    pub algorithms: BTreeMap<String, Vec<Used>>,
    solver: CaseSolver,
}

pub struct Used {
    pub alg: Alg,
    /// In the half-turn metric, where a slice turn is two.
    pub length: usize,
}

impl People {
    pub fn read(name: &str, folder: &Path, cache: &TableCache) -> Result<Self> {
        let (set, file) = (CaseSet::named(name)?, folder.join(format!("{name}.tsv")));
        let text =
            fs::read_to_string(&file).map_err(|error| format!("{}: {error}", file.display()))?;
        let (cube, mut algorithms) = (set.puzzle(), BTreeMap::<_, Vec<_>>::new());
        for line in text.lines().skip(1) {
            let whole: Alg = line.rsplit('\t').next().unwrap_or_default().parse()?;
            let state = cube.solved().apply(&cube.transform(&whole)?.inverse());
            let Ok(Some(case)) = set.identify(&state) else {
                eprintln!("{name}: left out, since it solves no case: {line}");
                continue;
            };
            let alg = without_aufs(cube, &whole)?;
            let length = cube.count(&alg)?.htm() as usize;
            algorithms.entry(case.name().into()).or_default().push(Used { alg, length });
        }
        algorithms.values_mut().for_each(|list| list.sort_by_cached_key(|it| it.length));
        let solver = CaseSolver::new(&set, Solver::builder(cube).cache(cache.clone()))?;
        Ok(Self { set, algorithms, solver })
    }

    /// Returns every algorithm of a case with at most `length` face turns, without its AUFs.
    pub fn rivals(&self, case: &str, length: usize) -> Result<Vec<Alg>> {
        /// It is the same for every case, so that they share one search.
        const SLACK: usize = 20;
        let limits = Limits::default().max_length(length).slack(SLACK).max_solutions(usize::MAX);
        let record = self.solver.solve(self.set.select(case)?[0], &limits)?;
        if record.complete != Some(true) {
            return Err(format!("the algorithms of {case} do not fit in memory").into());
        }
        let algorithms = record.algorithms.iter().flatten();
        algorithms.map(|it| without_aufs(self.set.puzzle(), &it.moves.parse()?)).collect()
    }
}

/// A rotation about U, like an AUF, is made while the case is recognized.
fn without_aufs(cube: &Puzzle, alg: &Alg) -> Result<Alg> {
    let text = cube.expand(alg)?.to_string();
    let is_free = |step: &&str| step.starts_with(['U', 'y']) && !step.contains('w');
    let mut moves: Vec<_> = text.split(' ').skip_while(is_free).collect();
    while moves.last().is_some_and(is_free) {
        moves.pop();
    }
    Ok(moves.join(" ").parse()?)
}
