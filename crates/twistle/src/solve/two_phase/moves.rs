//! The moves of a metric, and the six views from which a cube is searched.

use crate::Metric;
use crate::cube3::{self, Coordinate, Cube3, FaceTurn, Flip, MoveTable, Slice, Twist};
use crate::math::ones;
use crate::notation::Move;
use crate::puzzle::Face;
use crate::search::Automaton;
use crate::simd::{Portable, Simd};

/// One face turn, or two of opposite faces that are made together.
type Step = Vec<FaceTurn>;

/// A metric's steps. Sets of them are bit masks. Those of phase 2 come first.
pub(super) struct Moves {
    steps: Vec<Step>,
    pub is_axial: bool,
    pub cubes: Vec<Cube3>,
    pub costs: Vec<u8>,
    /// How many steps keep the subgroup `<U, D, R2, L2, F2, B2>`, where phase 2 runs.
    pub phase2_steps: usize,
    /// For each step, those worth making after it. The last entry is for the start.
    pub follows: [u64; 64],
    /// For each step, those worth making before it. The last entry is for the end of phase 1, which
    /// never ends with a step that phase 2 could have made.
    pub precedes: [u64; 64],
    pub inverses: Vec<usize>,
    /// The steps that cost at most 0, 1 and 2.
    pub affordable: [u64; 3],
    /// The steps that leave the subgroup, one of each set of twins.
    pub leaving: u64,
    /// For each of those its twins, itself first: the steps of its cost that lead into the same
    /// coset, as `R` and `R'` do. With each is the cube that turns the first into it from the left.
    pub twins: Vec<Vec<(u8, Cube3)>>,
}

/// What the steps do to the coordinates of phase 1.
pub(super) struct CoordinateMoves {
    pub twist: MoveTable,
    pub flip: MoveTable,
    pub slice: MoveTable,
}

impl CoordinateMoves {
    pub fn new(Moves { cubes, .. }: &Moves) -> Self {
        Self {
            twist: MoveTable::new(&Twist, cubes),
            flip: MoveTable::new(&Flip, cubes),
            slice: MoveTable::new(&Slice, cubes),
        }
    }

    /// Returns the coordinates after each step.
    #[inline(always)]
    pub fn after(&self, [twist, flip, slice]: [u16; 3]) -> impl Fn(usize) -> [u16; 3] {
        let twists = self.twist.row(twist);
        let (flips, slices) =
            (&self.flip.row(flip)[..twists.len()], &self.slice.row(slice)[..twists.len()]);
        move |step| [twists[step], flips[step], slices[step]]
    }
}

/// The cube rotated to have one axis upright, and perhaps inverted.
pub(super) struct View {
    pub rotation: Cube3,
    pub is_inverse: bool,
    /// The steps that turn only allowed faces.
    pub allowed: u64,
    /// For each face turn in this view, the real one.
    real_turns: Vec<FaceTurn>,
}

impl Moves {
    pub const START: u8 = 63;

    pub fn new(metric: Metric) -> Self {
        let is_axial = matches!(metric, Metric::Axial | Metric::AxialQtm);
        let half_turn = if matches!(metric, Metric::Qtm | Metric::AxialQtm) { 2 } else { 1 };
        let mut steps: Vec<Step> = FaceTurn::all().map(|turn| vec![turn]).collect();
        for first in FaceTurn::all().filter(|turn| is_axial && turn.face() < Face::D) {
            let seconds = FaceTurn::all().filter(|turn| turn.face() == first.face().opposite());
            steps.extend(seconds.map(|second| vec![first, second]));
        }
        let cube = |turns: &[FaceTurn]| {
            turns.iter().fold(Cube3::SOLVED, |cube, turn| cube.then(Portable, &turn.cube()))
        };
        let leaves_subgroup =
            |turns: &[FaceTurn]| Self::coordinates(Portable, &cube(turns)) != [0; 3];
        steps.sort_by_cached_key(|turns| leaves_subgroup(turns));
        let cost = |turns: &[FaceTurn]| {
            if turns.iter().any(|turn| turn.is_half()) { half_turn } else { 1 }
        };

        let cubes: Vec<_> = steps.iter().map(|step| cube(step)).collect();
        let follows = follows(&cubes, if is_axial { Metric::Axial } else { Metric::Htm });
        let mut precedes = [mask(&steps, |step| leaves_subgroup(step)); 64];
        for (step, precedes) in precedes[..steps.len()].iter_mut().enumerate() {
            let earlier = follows[..steps.len()].iter().rev();
            *precedes = earlier.fold(0, |mask, follows| mask << 1 | follows >> step & 1);
        }
        let inverse = |cube: &Cube3| {
            let inverse = cube.inverse();
            cubes.iter().position(|it| *it == inverse).expect("a step's inverse is a step")
        };
        let phase2_steps = steps.iter().filter(|step| !leaves_subgroup(step)).count();
        let (mut leaving, mut twins) = (0, vec![Vec::new(); steps.len()]);
        for step in phase2_steps..steps.len() {
            let kind = |it: usize| {
                (Self::coordinates(Portable, &cubes[it]), cost(&steps[it]), follows[it])
            };
            let first = (phase2_steps..step).find(|&it| kind(it) == kind(step)).unwrap_or(step);
            leaving |= 1 << first;
            twins[first].push((step as u8, cubes[step].then(Portable, &cubes[first].inverse())));
        }
        Self {
            inverses: cubes.iter().map(inverse).collect(),
            cubes,
            costs: steps.iter().map(|step| cost(step)).collect(),
            phase2_steps,
            affordable: [0, 1, 2].map(|most| mask(&steps, |step| cost(step) <= most)),
            leaving,
            twins,
            steps,
            is_axial,
            follows,
            precedes,
        }
    }

    /// Returns the twist, flip and slice, which phase 1 brings to zero.
    #[inline(always)]
    pub fn coordinates<S: Simd>(simd: S, cube: &Cube3) -> [u16; 3] {
        let [flip, slice] = cube3::flip_and_slice(simd, cube);
        [Twist.of(cube), flip, slice]
    }

    /// Returns the three coordinates as one number.
    #[inline(always)]
    pub fn coset([twist, flip, slice]: [u16; 3]) -> u32 {
        u32::from(twist) << 20 | u32::from(flip) << 9 | u32::from(slice)
    }

    /// Counts the sequences that end with one of `lasts`. Returns the greatest length up to which
    /// there are at most so many, and their number.
    pub fn longest_within(&self, lasts: u64, most: usize) -> (u8, usize) {
        // For each length, the sequences by their first step.
        let (mut counts, mut total, mut precedes) = (vec![[0; 64]], 0, self.precedes);
        (counts[0][usize::from(Self::START)], precedes[usize::from(Self::START)]) = (1, lasts);
        loop {
            let mut longer = [0; 64];
            for (cost, shorter) in (1..=2).zip(counts.iter().rev()) {
                for (&count, steps) in shorter.iter().zip(precedes) {
                    ones(steps)
                        .filter(|&it| self.costs[it] == cost)
                        .for_each(|it| longer[it] += count);
                }
            }
            if total + longer.iter().sum::<usize>() > most {
                return (counts.len() as u8 - 1, total);
            }
            total += longer.iter().sum::<usize>();
            counts.push(longer);
        }
    }

    pub fn views(&self, faces: &[Face]) -> Vec<View> {
        let diagonal = Cube3::of_moves(&[Move::new("x", 1), Move::new("y", 1)]);
        let mut views = Vec::new();
        for rotation in [Cube3::SOLVED, diagonal, diagonal.inverse()] {
            let real = |seen: FaceTurn| {
                FaceTurn::all().find(|turn| turn.cube().seen_after(&rotation) == seen.cube())
            };
            let real_turns: Vec<FaceTurn> = FaceTurn::all().filter_map(real).collect();
            let is_allowed =
                |turn: &FaceTurn| faces.contains(&real_turns[usize::from(turn.0)].face());
            let allowed = mask(&self.steps, |step| step.iter().all(is_allowed));
            let view =
                |is_inverse| View { rotation, is_inverse, allowed, real_turns: real_turns.clone() };
            views.extend([false, true].map(view));
        }
        views
    }
}

/// Returns for each step, and then for the start, the steps that may follow it in a canonical
/// sequence. `metric` must count each of them as one move.
fn follows(cubes: &[Cube3], metric: Metric) -> [u64; 64] {
    let move_set = cube3::face_turns(metric);
    let automaton = Automaton::of_all(move_set);
    let number = |edge_step: u16| {
        let cube = Cube3::of_transform(&move_set.steps[usize::from(edge_step)].transform);
        cubes.iter().position(|other| *other == cube).expect("the metric has the same steps")
    };
    let numbers: Vec<_> = (0..cubes.len() as u16).map(number).collect();
    let allowed = |state| {
        let edges = automaton.after(state).iter();
        edges.fold(0, |mask, edge| mask | 1 << numbers[usize::from(edge.step)])
    };
    let mut follows = [allowed(0); 64];
    for edge in automaton.after(0) {
        follows[numbers[usize::from(edge.step)]] = allowed(edge.state);
    }
    follows
}

fn mask(steps: &[Step], is_in: impl Fn(&Step) -> bool) -> u64 {
    steps.iter().rev().fold(0, |mask, step| mask << 1 | u64::from(is_in(step)))
}

impl View {
    pub fn see(&self, cube: &Cube3) -> Cube3 {
        if self.is_inverse { cube.inverse() } else { *cube }.seen_after(&self.rotation)
    }

    /// Returns the steps that really turn about `axis`.
    pub fn steps_about(&self, moves: &Moves, axis: usize) -> u64 {
        mask(&moves.steps, |step| self.real_turns[usize::from(step[0].0)].face().axis() == axis)
    }

    /// Returns the real turns for steps that solve this view, grouped by step.
    pub fn translate(&self, moves: &Moves, steps: &[u8]) -> Vec<Vec<Move>> {
        let real = |turn: &FaceTurn| {
            let turn = self.real_turns[usize::from(turn.0)];
            if self.is_inverse { turn.inverse() } else { turn }.to_move()
        };
        let group = |&step: &u8| moves.steps[usize::from(step)].iter().map(real).collect();
        match self.is_inverse {
            true => steps.iter().rev().map(group).collect(),
            false => steps.iter().map(group).collect(),
        }
    }
}
