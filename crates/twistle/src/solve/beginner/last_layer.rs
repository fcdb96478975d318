//! The top layer in four looks, with one algorithm for each.

use super::{Lesson, Place, Sequence, Stage, UF, URF};
use crate::cube3::Cube3;

struct Look {
    stage: Stage,
    /// One of the four places that this look is about.
    ring: Place,
    /// It puts pieces in their places, and does not just turn them top color up.
    places_pieces: bool,
    algorithm: &'static str,
    effect: &'static str,
}

const LOOKS: [Look; 4] = [
    Look {
        stage: Stage {
            name: "top cross",
            goal: "The top has a cross in {U}; the sides need not match yet.",
            mask: ["?x?xxx?x?", "???xxxxxx", "xxxxxxxxx"],
        },
        ring: UF,
        places_pieces: false,
        algorithm: "F R U R' U' F'",
        effect: "Flip the edges now at top-front and top-back",
    },
    Look {
        stage: Stage {
            name: "top face",
            goal: "The whole top face is {U}.",
            mask: ["xxxxxxxxx", "???xxxxxx", "xxxxxxxxx"],
        },
        ring: URF,
        places_pieces: false,
        algorithm: "R U R' U R U2 R'",
        effect: "Twist all the top corners but the top-front-left one",
    },
    Look {
        stage: Stage {
            name: "top corners",
            goal: "The top corners match the centers beside them.",
            mask: ["xxxxxxxxx", "x?xxxxxxx", "xxxxxxxxx"],
        },
        ring: URF,
        places_pieces: true,
        algorithm: "R' F R' B2 R F' R' B2 R2",
        effect: "Cycle all the top corners but the top-front-left one",
    },
    Look {
        stage: Stage { name: "top edges", goal: "The cube is solved.", mask: ["xxxxxxxxx"; 3] },
        ring: UF,
        places_pieces: true,
        algorithm: "F2 U L R' F2 L' R U F2",
        effect: "Cycle the top-front, top-left and top-right edges",
    },
];

pub(super) fn stages() -> impl Iterator<Item = Stage> {
    LOOKS.iter().map(|look| look.stage)
}

pub(super) fn solve(lesson: &mut Lesson) {
    for look in &LOOKS {
        // Once the corners are home the top may not turn, so the whole cube does.
        let is_last = look.places_pieces && look.ring == UF;
        let (setups, turned) = match is_last {
            true => (lesson.rotations.clone(), "the whole cube"),
            false => (lesson.top_turns.clone(), "the top"),
        };
        let algorithm = Sequence::new(look.algorithm);
        let plan =
            (0..=4).find_map(|repeats| look.plan(&lesson.cube, &setups, &algorithm, repeats));
        let plan = plan.expect("four repeats are enough for any look");
        for (index, &setup) in plan.iter().enumerate() {
            let sentence =
                format!("Turn {turned} so that {}.", look.describe(&setup.apply(&lesson.cube)));
            lesson.step(look.stage, sentence, &[setup]);
            let outlook = match plan.len() - index {
                1 => continue,
                2 => "",
                _ => ", which brings the goal nearer",
            };
            lesson.step(look.stage, format!("{}{outlook}.", look.effect), &[&algorithm]);
        }
    }
}

impl Look {
    fn is_done(&self, place: Place, cube: &Cube3) -> bool {
        if self.places_pieces { place.is_solved(cube) } else { place.content(cube).1 == 0 }
    }

    /// Returns the turns before, between and after so many `repeats` that complete the look.
    fn plan<'a>(
        &self,
        cube: &Cube3,
        setups: &'a [Sequence],
        algorithm: &Sequence,
        repeats: usize,
    ) -> Option<Vec<&'a Sequence>> {
        setups.iter().find_map(|setup| {
            let ready = setup.apply(cube);
            let rest = match repeats.checked_sub(1) {
                None => self
                    .ring
                    .ring()
                    .iter()
                    .all(|&place| self.is_done(place, &ready))
                    .then(Vec::new)?,
                Some(fewer) => self.plan(&algorithm.apply(&ready), setups, algorithm, fewer)?,
            };
            Some([vec![setup], rest].concat())
        })
    }

    /// Says what a learner should see on top.
    fn describe(&self, cube: &Cube3) -> String {
        let noun = if self.ring == UF { "edge" } else { "corner" };
        let (done, wrong): (Vec<Place>, Vec<Place>) =
            self.ring.ring().into_iter().partition(|&place| self.is_done(place, cube));
        let names = done.iter().map(|place| place.name()).collect::<Vec<_>>().join(" and ");
        let (one, several) = match self.places_pieces {
            true => ("is in its place", "are in their places"),
            false => ("shows {U} on top", "show {U} on top"),
        };
        match done.len() {
            4 => format!("all four top {noun}s {several}"),
            1 => format!("the {names} {noun} {one}"),
            2 => format!("the {names} {noun}s {several}"),
            _ if self.places_pieces => {
                format!(
                    "the {noun} at {} is the one that belongs at {}",
                    wrong[0].name(),
                    wrong[0].content(cube).0.name()
                )
            }
            _ => {
                let side = |twist| if twist == 1 { "right" } else { "front" };
                format!(
                    "the top-front-right corner shows {{U}} on the {}",
                    side(URF.content(cube).1)
                )
            }
        }
    }
}
