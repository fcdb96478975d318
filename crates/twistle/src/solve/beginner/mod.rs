//! The layer-by-layer method as it is taught: the bottom layer, the middle, then the top.
//!
//! The cube is turned as a whole, with `y`, so that each algorithm is always the same moves.

mod first_layers;
mod last_layer;

use super::{Solution, Step};
use crate::cube3::{Cube3, MODEL};
use crate::format::sticker_colors;
use crate::notation::{Move, Node};
use crate::puzzle::Face;
use crate::puzzle::color::TypedScheme;
use crate::simd::Portable;
use crate::{Alg, State};

/// The steps that serve one goal.
#[derive(Clone, Copy)]
struct Stage {
    name: &'static str,
    /// Like every sentence here, it has `{U}` for the color of the top center, and so on.
    goal: &'static str,
    /// The stickers that the stage leaves solved: those of the top face, of each side and of the
    /// bottom, with `x` for each that matters.
    mask: [&'static str; 3],
}

/// A corner or an edge place, in the order of [`Cube3`]. A piece is named by the place it belongs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Corner(usize),
    Edge(usize),
}

use Place::{Corner, Edge};

const URF: Place = Corner(0);
const DFR: Place = Corner(4);
const UF: Place = Edge(1);
const DF: Place = Edge(5);
const FR: Place = Edge(8);
const FL: Place = Edge(9);

impl Place {
    fn label(self) -> &'static str {
        &MODEL.layout().labels[match self {
            Corner(index) => index,
            Edge(index) => 8 + index,
        }]
    }

    /// Returns the place in words, such as `top-front-right`.
    fn name(self) -> String {
        let label = self.label();
        let faces = [
            ('U', "top"),
            ('D', "bottom"),
            ('F', "front"),
            ('B', "back"),
            ('R', "right"),
            ('L', "left"),
        ];
        let words =
            faces.into_iter().filter(|(letter, _)| label.contains(*letter)).map(|(_, word)| word);
        words.collect::<Vec<_>>().join("-")
    }

    /// Returns the colors of the piece that belongs here, such as `{U}-{R}-{F}`.
    fn colors(self) -> String {
        self.label().chars().map(|face| format!("{{{face}}}")).collect::<Vec<_>>().join("-")
    }

    /// Returns the piece that is here, and its twist.
    fn content(self, cube: &Cube3) -> (Self, u8) {
        match self {
            Corner(index) => (Corner(cube.corners()[index].0.into()), cube.corners()[index].1),
            Edge(index) => (Edge(cube.edges()[index].0.into()), cube.edges()[index].1),
        }
    }

    fn is_solved(self, cube: &Cube3) -> bool {
        self.content(cube) == (self, 0)
    }

    /// Returns the four places of the same kind in this place's layer.
    fn ring(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|k| match self {
            Corner(index) => Corner(index / 4 * 4 + k),
            Edge(index) => Edge(index / 4 * 4 + k),
        })
    }
}

/// Moves, and what they do to the cube as it is seen afterward.
#[derive(Clone)]
struct Sequence {
    moves: Vec<Move>,
    before: Cube3,
    after: Cube3,
}

impl Sequence {
    /// Reads face turns and `y` rotations.
    fn new(text: &str) -> Self {
        let alg: Alg = text.parse().expect("the algorithms are well written");
        let moves = alg.nodes.into_iter().filter_map(|node| match node {
            Node::Move(step) => Some(step),
            Node::Group(_) => None,
        });
        let moves: Vec<Move> = moves.collect();
        let rotations: Vec<Move> =
            moves.iter().filter(|step| step.family == "y").cloned().collect();
        Self {
            before: Cube3::of_moves(&rotations).inverse(),
            after: Cube3::of_moves(&moves),
            moves,
        }
    }

    /// Returns no turn, then a quarter turn each way, then a half turn.
    fn turns_of(family: &str) -> [Self; 4] {
        [String::new(), family.into(), format!("{family}'"), format!("{family}2")]
            .map(|text| Self::new(&text))
    }

    fn apply(&self, cube: &Cube3) -> Cube3 {
        self.before.then(Portable, cube).then(Portable, &self.after)
    }
}

/// A solve in progress.
struct Lesson {
    cube: Cube3,
    /// The name of each center's color, as the cube is held now.
    colors: [String; 6],
    steps: Vec<(Step, Vec<Move>)>,
    rotations: [Sequence; 4],
    top_turns: [Sequence; 4],
}

impl Lesson {
    /// Makes the moves as one step, unless there are none.
    fn step(&mut self, stage: Stage, description: String, parts: &[&Sequence]) {
        let moves: Vec<Move> = parts.iter().flat_map(|part| part.moves.clone()).collect();
        if moves.is_empty() {
            return;
        }
        let step = Step {
            name: stage.name.into(),
            goal: self.with_colors(stage.goal),
            description: self.with_colors(&description),
            alg: Alg::from_moves(moves.clone()),
        };
        self.cube = parts.iter().fold(self.cube, |cube, part| part.apply(&cube));
        let rotations = moves.iter().filter(|step| step.family == "y");
        for _ in 0..rotations.map(|step| step.amount).sum::<i64>().rem_euclid(4) {
            for pair in [Face::F, Face::R, Face::B, Face::L].windows(2) {
                self.colors.swap(pair[0] as usize, pair[1] as usize);
            }
        }
        self.steps.push((step, moves));
    }

    fn with_colors(&self, sentence: &str) -> String {
        let faces = Face::ALL.iter().zip(&self.colors);
        faces.fold(sentence.into(), |it, (face, color)| {
            it.replace(&format!("{{{}}}", face.name()), color)
        })
    }
}

/// Returns the name of each center's color. Symbols that stand for no colors are their own names.
pub(super) fn center_colors(state: &State) -> [String; 6] {
    let shape = state.puzzle().cube_shape().expect("it is the 3x3x3");
    let stickers = sticker_colors(shape, state);
    let is_letters = |it: &[char; 6]| it.iter().all(|c| "URFDLBurfdlb".contains(*c));
    let names = match (state.scheme(), state.symbols().filter(|it| !is_letters(it))) {
        (None, Some(symbols)) => symbols.map(|symbol| symbol.escape_debug().to_string()),
        (scheme, _) => scheme.unwrap_or(TypedScheme::USUAL).names().map(String::from),
    };
    std::array::from_fn(|face| names[stickers[9 * face + 4] as usize].clone())
}

/// Returns the goal of the stage with this name as a mask: a sticker string with `?` for what does
/// not matter.
pub(super) fn mask(name: &str) -> Option<String> {
    let mut stages = first_layers::stages().chain(last_layer::stages());
    let [top, side, bottom] = stages.find(|stage| stage.name == name)?.mask;
    let faces = Face::ALL.into_iter().zip([top, side, side, bottom, side, side]);
    Some(faces.map(|(face, stickers)| stickers.replace('x', face.name())).collect())
}

pub(super) fn solve(state: &State, target: &State) -> Solution {
    let [rotations, top_turns] = ["y", "U"].map(Sequence::turns_of);
    let (cube, colors) = (Cube3::between(state, target), center_colors(state));
    let mut lesson = Lesson { cube, colors, steps: Vec::new(), rotations, top_turns };
    first_layers::solve(&mut lesson);
    last_layer::solve(&mut lesson);
    let (steps, moves): (Vec<Step>, Vec<Vec<Move>>) = lesson.steps.into_iter().unzip();
    Solution { steps, ..Solution::new(moves.concat()) }
}
