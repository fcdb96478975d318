//! Splits a reconstruction into the stages of CFOP, ZZ, Roux or fewest moves.
//!
//! After each move the cube is seen in all 24 choices of colors. A method is followed in the colors
//! in which its main stage comes first: the first two layers, the two blocks, or DR.

use super::{CheckedStage, Job};
use crate::cube3::{Cube3, MODEL};
use crate::notation::Move;
use crate::simd::Portable;
use crate::{Alg, CountMetric, Error, Goal, Method, Metric, State, Transform};

/// A longer sequence is no reconstruction.
const MOST_MOVES: u64 = 1000;
/// A stage that is reached only so few moves before another may be there by chance.
const MARGIN: usize = 3;

const CROSS: &str = "DR+DF+DL+DB";
const SLOTS: [&str; 4] = ["FR+DFR", "FL+DLF", "BL+DBL", "BR+DRB"];
const LEFT_BLOCK: &str = "DL+FL+DLF+BL+DBL";
const RIGHT_BLOCK: &str = "DR+FR+DFR+BR+DRB";

/// The cube before the first move and after each, by its centers, in one choice of colors.
struct View {
    rotation: &'static Transform,
    cubes: Vec<Cube3>,
}

/// The end of a stage.
struct Milestone {
    name: &'static str,
    /// The moves up to it.
    end: usize,
    goal: Option<String>,
    moves: Option<&'static str>,
}

/// The stages of one method in one view.
struct Reading<'a> {
    view: &'a View,
    method: Method,
    milestones: Vec<Milestone>,
    /// When the main stage is reached.
    main: Option<usize>,
}

pub(super) fn split(
    scramble: &State,
    solution: &Alg,
) -> Result<(Option<Method>, Vec<CheckedStage>), Error> {
    if solution.length() > MOST_MOVES {
        return Ok((None, Vec::new()));
    }
    let (moves, mut states) = (MODEL.flat_moves(solution)?, vec![with_centers_home(scramble)]);
    let mut state = scramble.clone();
    for step in moves.chunks(1) {
        state = state.apply(&MODEL.transform_of(step));
        states.push(with_centers_home(&state));
    }
    let view = |rotation: &'static Transform| {
        let turned = Cube3::of_transform(rotation);
        View {
            rotation,
            cubes: states
                .iter()
                .map(|it| Cube3::from_slots(it.slots()).seen_after(&turned))
                .collect(),
        }
    };
    let views: Vec<_> = MODEL.rotations().iter().map(|it| view(&it.transform)).collect();
    let htr = Goal::named(&MODEL, "htr")?;
    let layers = earliest(views.iter().map(View::by_layers));
    let blocks = earliest(views.iter().map(View::by_blocks));
    let reductions =
        earliest(views.iter().map(|view| view.by_reductions(|at| htr.is_met_by(&states[at]))));
    let time = |reading: &Reading| reading.main.unwrap_or(usize::MAX);
    let leads = |one: &Reading, other: &Reading| time(one).saturating_add(MARGIN) < time(other);
    let mut reading = match leads(&blocks, &layers) {
        true if !leads(&reductions, &blocks) => blocks,
        _ if leads(&reductions, &layers) && leads(&reductions, &blocks) => reductions,
        _ => layers,
    };
    let solved = reading.view.first(0, |cube| *cube == Cube3::SOLVED);
    let first = reading.milestones.first().map_or(usize::MAX, |it| it.end);
    let method =
        (first.saturating_add(MARGIN) < solved.unwrap_or(usize::MAX)).then_some(reading.method);
    if method.is_none() {
        reading.milestones = Vec::from_iter(solved.map(|end| Milestone {
            name: "solve",
            end,
            goal: None,
            moves: None,
        }));
    }
    Ok((method, reading.stages(&moves, &states, method == Some(Method::Roux))?))
}

fn with_centers_home(state: &State) -> State {
    let solved = MODEL.solved();
    let mut rotated = MODEL.rotations().iter().map(|it| state.apply(&it.transform));
    rotated.find(|it| it.slots()[20..] == solved.slots()[20..]).expect("some rotation does that")
}

/// Returns the reading whose main stage comes first, or else the one that gets furthest soonest.
fn earliest<'a>(readings: impl Iterator<Item = Reading<'a>>) -> Reading<'a> {
    let rank = |it: &Reading| {
        let progress = if it.main.is_some() { 0 } else { usize::MAX - it.milestones.len() };
        // The last turn of any solve is an AUF in some view, so that is no lead.
        let auf = it.milestones.last().filter(|last| last.name == "auf").map(|last| last.end);
        // EO holds in only half of the views of a ZZ solve.
        (
            auf.or(it.main).unwrap_or(usize::MAX),
            progress,
            it.method != Method::Zz,
            it.milestones.first().map(|it| it.end),
            auf > it.main,
        )
    };
    readings.min_by_key(rank).expect("there are 24 views")
}

/// Returns whether the pieces with these labels are solved.
fn has(cube: &Cube3, labels: &str) -> bool {
    labels.split('+').all(|label| {
        let place = MODEL.layout().labels.iter().position(|it| it == label).expect("a label");
        match place.checked_sub(8) {
            None => cube.corners()[place] == (place as u8, 0),
            Some(edge) => cube.edges()[edge] == (edge as u8, 0),
        }
    })
}

fn has_eo(cube: &Cube3) -> bool {
    cube.edges().iter().all(|&(_, flip)| flip == 0)
}

fn is_oriented(cube: &Cube3) -> bool {
    *cube == cube.untwisted()
}

/// Returns the cube after each power of some moves.
fn powers(cube: &Cube3, moves: &[Move]) -> impl Iterator<Item = Cube3> + use<> {
    let step = Cube3::of_moves(moves);
    std::iter::successors(Some(*cube), move |it| Some(it.then(Portable, &step))).take(4)
}

/// Returns the cube with the M slice in each of its positions, as its centers see that.
fn slice_offsets(cube: &Cube3) -> impl Iterator<Item = Cube3> + use<> {
    powers(cube, &[Move::new("L", 1), Move::new("R", -1)])
}

impl View {
    fn first(&self, from: usize, holds: impl Fn(&Cube3) -> bool) -> Option<usize> {
        (from..self.cubes.len()).find(|&at| holds(&self.cubes[at]))
    }

    fn reading(&self, method: Method) -> Reading<'_> {
        Reading { view: self, method, milestones: Vec::new(), main: None }
    }

    fn by_layers(&self) -> Reading<'_> {
        let slots = |cube: &Cube3| Vec::from_iter(SLOTS.into_iter().filter(|slot| has(cube, slot)));
        let has_f2l = |cube: &Cube3| has(cube, CROSS) && slots(cube).len() == 4;
        let mut reading = Reading { main: self.first(0, has_f2l), ..self.reading(Method::Cfop) };
        let cross = self.first(0, |cube| has(cube, CROSS));
        // ZZ turns neither F nor B from its first stage to the end of the first two layers.
        let keeps_eo = |&from: &usize| {
            let end = reading.main.unwrap_or(self.cubes.len() - 1);
            from + 2 * MARGIN < end && self.cubes[from..=end].iter().all(has_eo)
        };
        let line = self.first(0, |cube| has_eo(cube) && has(cube, "DF+DB")).filter(keeps_eo);
        let is_line = line.is_some_and(|line| cross.is_none_or(|cross| line + 2 * MARGIN < cross));
        let is_zz = is_line || cross.filter(keeps_eo).is_some();
        if is_zz {
            reading.method = Method::Zz;
        }
        if is_line {
            reading.add("eoline", line, Some("eoline".into()), None);
            let blocks = [LEFT_BLOCK, RIGHT_BLOCK].into_iter().filter_map(|block| {
                Some((self.first(reading.now(), |cube| has(cube, block))?, block))
            });
            if let Some((end, block)) = blocks.min() {
                reading.add("block", Some(end), Some(format!("eoline+{block}")), None);
            }
            reading.add("block", reading.main, Some("f2l+eo".into()), None);
        } else {
            let mut end = cross;
            while let Some(at) = end {
                let (filled, base) =
                    (slots(&self.cubes[at]), if is_zz { "eocross" } else { "cross" });
                let name = match filled.len() {
                    _ if !reading.milestones.is_empty() => "pair",
                    1.. if !is_zz => "xcross",
                    _ => base,
                };
                reading.add(name, end, Some([&[base], &filled[..]].concat().join("+")), None);
                end = self.first(at, |cube| has(cube, CROSS) && slots(cube).len() > filled.len());
            }
        }
        let Some(f2l) = reading.main else { return reading };
        let oriented = self.first(f2l, |cube| has_f2l(cube) && is_oriented(cube));
        let is_skip = |&at: &usize| {
            powers(&self.cubes[at], &[Move::new("U", 1)]).any(|it| it == Cube3::SOLVED)
        };
        let name = match oriented.filter(is_skip) {
            Some(at) if at == f2l => "auf",
            Some(_) if has_eo(&self.cubes[f2l]) && !is_oriented(&self.cubes[f2l]) => "zbll",
            Some(_) => "ll",
            None => {
                reading.add("oll", oriented, Some("oll".into()), None);
                "pll"
            }
        };
        reading.finish(name, None)
    }

    fn by_blocks(&self) -> Reading<'_> {
        let has_blocks = |cube: &Cube3| has(cube, LEFT_BLOCK) && has(cube, RIGHT_BLOCK);
        let mut reading = self.reading(Method::Roux);
        let left = self.first(0, |cube| slice_offsets(cube).any(|it| has(&it, LEFT_BLOCK)));
        reading.add("first-block", left, Some("first-block".into()), Some("U D R L F B M r"));
        reading.main = self.first(0, |cube| slice_offsets(cube).any(|it| has_blocks(&it)));
        reading.add("second-block", reading.main, Some("second-block".into()), Some("U R M r"));
        let Some(blocks) = reading.main else { return reading };
        let corners = self.first(blocks, |cube| {
            let mut turned = slice_offsets(cube)
                .filter(has_blocks)
                .flat_map(|it| powers(&it, &[Move::new("U", 1)]));
            turned.any(|it| it.corners() == Cube3::SOLVED.corners())
        });
        reading.add("cmll", corners, Some("cmll".into()), Some("U D R L F B M r"));
        reading.finish("lse", Some("U M"))
    }

    fn by_reductions(&self, has_htr: impl Fn(usize) -> bool) -> Reading<'_> {
        let has_dr =
            |cube: &Cube3| is_oriented(cube) && cube.edges()[8..].iter().all(|it| it.0 >= 8);
        let mut reading = Reading { main: self.first(0, has_dr), ..self.reading(Method::Fmc) };
        let Some(dr) = reading.main else { return reading };
        // EO is that which lasts until DR.
        let eo = (0..=dr).rev().take_while(|&at| has_eo(&self.cubes[at])).last();
        reading.add("eo", eo, Some("eo-fb".into()), None);
        reading.add("dr", Some(dr), Some("dr-ud".into()), Some("U D R L F2 B2"));
        let htr = (dr..self.cubes.len()).find(|&at| has_dr(&self.cubes[at]) && has_htr(at));
        reading.add("htr", htr, Some("htr".into()), Some("U D R2 L2 F2 B2"));
        reading.finish("finish", Some("U2 D2 R2 L2 F2 B2"))
    }
}

impl Reading<'_> {
    fn now(&self) -> usize {
        self.milestones.last().map_or(0, |it| it.end)
    }

    /// Adds a stage, if it is reached.
    fn add(
        &mut self,
        name: &'static str,
        end: Option<usize>,
        goal: Option<String>,
        moves: Option<&'static str>,
    ) {
        let now = self.now();
        self.milestones.extend(end.map(|end| Milestone { name, end: end.max(now), goal, moves }));
    }

    fn finish(mut self, name: &'static str, moves: Option<&'static str>) -> Self {
        self.add(name, self.view.first(self.now(), |cube| *cube == Cube3::SOLVED), None, moves);
        self
    }

    /// Returns the stages that have moves. `states` are the cubes with their centers at home.
    fn stages(
        self,
        moves: &[Move],
        states: &[State],
        is_roux: bool,
    ) -> Result<Vec<CheckedStage>, Error> {
        let (metric, counted) =
            if is_roux { (Metric::Stm, CountMetric::Stm) } else { (Metric::Htm, CountMetric::Htm) };
        let stage = |name, moves: &[Move], job| {
            let alg = Alg::from_moves(moves.to_vec());
            let length = MODEL.count(&alg)?.get(counted);
            Ok::<_, Error>(CheckedStage {
                name,
                moves: alg.to_string(),
                length,
                metric,
                optimal: None,
                lower_bound: None,
                job,
            })
        };
        let (mut stages, mut start) = (Vec::new(), 0);
        for Milestone { name, end, goal, moves: allowed } in self.milestones {
            let mut held = states[start].apply(self.view.rotation);
            if is_roux && name != "first-block" {
                // The blocks must be down, wherever the centers are.
                let offset =
                    slice_offsets(&self.view.cubes[start]).position(|it| has(&it, LEFT_BLOCK));
                held = held
                    .apply(&MODEL.transform_of(&[Move::new("x", -(offset.unwrap_or(0) as i64))]));
            }
            if end > start {
                stages.push(stage(
                    name,
                    &moves[start..end],
                    Some(Job { start: held, goal, moves: allowed }),
                )?);
            }
            start = end;
        }
        if start < moves.len() {
            stages.push(stage("rest", &moves[start..], None)?);
        }
        Ok(stages)
    }
}
