//! Replays routes on the general model, and spells them as indexes of moves.

use std::sync::LazyLock;

use crate::cube3::MODEL;
use crate::notation::Move;
use crate::puzzle::Face;
use crate::solve::list::{INVERSE, SolutionList};
use crate::steps::{Route, TURNS, Turn, to_move};
use crate::{Alg, State, Transform};

/// The index of the model's first center.
const FIRST_CENTER: usize = 20;

/// The turns of steps, and then the rotations.
static MOVES: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let rotations =
        ["x", "y", "z"].into_iter().flat_map(|axis| [1, 2, -1].map(|it| Move::new(axis, it)));
    (0..TURNS as Turn).map(to_move).chain(rotations).collect()
});

static TRANSFORMS: LazyLock<Vec<Transform>> =
    LazyLock::new(|| MOVES.chunks(1).map(|step| MODEL.transform_of(step)).collect());

/// The routes from one state.
pub(super) struct Replay<'a> {
    state: &'a State,
    /// For each face as the cube is held, the face that its center belongs on.
    homes: [u8; 6],
    sides: [Products; 2],
}

/// The last sequence, and the product of each of its beginnings. The next often begins the same.
struct Products(Vec<u16>, Vec<Transform>);

impl Products {
    fn of(&mut self, moves: &[u16]) -> &Transform {
        let Self(last, products) = self;
        let shared = std::iter::zip(&*last, moves).take_while(|(a, b)| a == b).count();
        last.truncate(shared);
        products.truncate(shared + 1);
        for &step in &moves[shared..] {
            products.push(products[last.len()].then(&TRANSFORMS[usize::from(step)]));
            last.push(step);
        }
        &products[moves.len()]
    }
}

impl<'a> Replay<'a> {
    pub fn new(state: &'a State) -> Self {
        let labels = &MODEL.layout().labels;
        let homes = Face::ALL.map(|face| {
            let place = (FIRST_CENTER..labels.len()).find(|&at| labels[at] == face.name());
            let center = state.slots()[place.expect("each face has a center")].piece;
            Face::in_label(&labels[usize::from(center)])[0] as u8
        });
        let sides = [(); 2].map(|()| Products(Vec::new(), vec![MODEL.transform_of(&[])]));
        Self { state, homes, sides }
    }

    /// Spells turns after a rotation. Those on the inverse come before the scramble, and so before
    /// any rotation in it: each turns the face that its center belongs on.
    pub fn spell(&self, rotation: usize, [normal, inverse]: [&[Turn]; 2]) -> Box<[u16]> {
        let index = |step: &Move| {
            let index =
                MOVES.iter().position(|it| (&it.family, it.amount) == (&step.family, step.amount));
            index.expect("it is a rotation") as u16
        };
        let at_home = |turn: &Turn| u16::from(3 * self.homes[usize::from(turn / 3)] + turn % 3);
        let rotation = MODEL.rotations()[rotation].moves.iter().map(index);
        let inverse =
            (!inverse.is_empty()).then_some(INVERSE).into_iter().chain(inverse.iter().map(at_home));
        rotation.chain(normal.iter().map(|&turn| turn.into())).chain(inverse).collect()
    }

    /// Returns a route as it is spelled, and the state that it leads to.
    pub fn run(&mut self, route: &Route) -> (Box<[u16]>, State) {
        let [normal, inverse] = route.sides();
        let moves = self.spell(route.rotation, [&normal, &inverse]);
        let mut sides = moves.split(|&it| it == INVERSE);
        let mut end = self.state.apply(self.sides[0].of(sides.next().unwrap_or_default()));
        if let Some(inverse) = sides.next() {
            end = end.recolored(&self.sides[1].of(inverse).inverse());
        }
        (moves, end)
    }
}

pub(super) fn list(spelled: Vec<Box<[u16]>>) -> SolutionList {
    SolutionList::new(MOVES.clone(), spelled)
}

pub(super) fn alg(spelled: Box<[u16]>) -> Alg {
    list(vec![spelled]).iter().next().unwrap_or_default()
}
