use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::simd::{Backend, Kernel};

pub(crate) fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn face_turns(length: std::ops::Range<usize>) -> impl Strategy<Value = Vec<FaceTurn>> {
    prop::collection::vec((0..18_u8).prop_map(FaceTurn), length)
}

pub(crate) fn cube_of<S: Simd>(simd: S, turns: &[FaceTurn]) -> Cube3 {
    turns.iter().fold(Cube3::SOLVED, |cube, turn| cube.then(simd, &turn.cube()))
}

/// Makes the turns, and numbers the result.
struct Number<'a>(&'a [FaceTurn]);

impl Kernel for Number<'_> {
    type Output = (Cube3, usize, u32);

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let (cosets, cube) = (Cosets::get(), cube_of(simd, self.0));
        let coset = cosets.of(simd, &cube);
        let class = cosets.class(simd, &coset);
        let (twists, bits) = cosets.digits(simd, &cosets.in_row(simd, &coset, class));
        (cube, class.row(), cosets.column(twists, bits))
    }
}

struct Score(Cube3);

impl Kernel for Score {
    type Output = u8;

    fn run<S: Simd>(self, simd: S) -> u8 {
        let cosets = Cosets::get();
        cosets.scorer.load(simd).score(&cosets.of(simd, &self.0))
    }
}

#[test]
fn known_cubes_have_their_scores_and_pairs() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    // A quarter turn parts four pairs, and takes four edges out of their slices.
    for (moves, score, pairs) in [("", 84, 24), ("R2", 84, 20), ("R", 76, 20), (superflip, 24, 0)] {
        let cube = Cube3::of_transform(&MODEL.transform(&moves.parse().unwrap()).unwrap());
        assert_eq!((Backend::chosen().run(Score(cube)), Pairs::get().count(&cube)), (score, pairs));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_score_is_that_of_the_pieces_in_every_image(turns in face_turns(0..30), symmetry in 0..48_usize) {
        let (cosets, cube) = (Cosets::get(), cube_of(Portable, &turns));
        let (scorer, labels) = (&cosets.scorer, cosets.of(Portable, &cube).labels());
        let of_edge = |at: usize| {
            let pairs = scorer.corners_beside(at).map(|it| scorer.of_pair((at, labels[at]), (it, labels[it])));
            scorer.of_edge((at, labels[at])) + pairs[0] + pairs[1]
        };
        let expected: u8 = (LANE..LANE + EDGES).map(of_edge).sum();
        let image = Symmetry::all()[symmetry].apply(&cube);
        for backend in Backend::available() {
            prop_assert_eq!(backend.run(Score(image)), expected, "on {:?}", backend);
        }
        prop_assert_eq!(Pairs::get().count(&image.inverse()), Pairs::get().count(&cube));
    }

    #[test]
    fn every_backend_agrees_with_the_general_model(turns in face_turns(0..40)) {
        let moves: Vec<_> = turns.iter().map(|turn| turn.to_move()).collect();
        let transform = MODEL.transform_of(&moves);
        let expected = Backend::Portable.run(Number(&turns));
        prop_assert_eq!(expected.0, Cube3::from_slots(&transform.slots));
        prop_assert_eq!(expected.0.inverse(), Cube3::from_slots(&transform.inverse().slots));
        prop_assert!(expected.1 < Cosets::ROWS && expected.2 < Cosets::COLUMNS);
        for backend in Backend::available() {
            prop_assert_eq!(backend.run(Number(&turns)), expected, "on {:?}", backend);
        }
    }

    #[test]
    fn a_leading_half_turn_keeps_the_number(face in 0..6_u8, turns in face_turns(0..30)) {
        let longer = [&[FaceTurn(3 * face + 1)], &turns[..]].concat();
        let [a, b] = [&turns, &longer].map(|turns| Backend::Portable.run(Number(turns)));
        prop_assert_eq!((a.1, a.2), (b.1, b.2));
    }

    #[test]
    fn a_mirror_image_is_in_the_same_row(turns in face_turns(0..30)) {
        let mirror = |turn: &FaceTurn| FaceTurn(3 * [0, 4, 2, 3, 1, 5][turn.face() as usize] + 2 - turn.0 % 3);
        let image: Vec<_> = turns.iter().map(mirror).collect();
        prop_assert_eq!(Backend::Portable.run(Number(&turns)).1, Backend::Portable.run(Number(&image)).1);
    }
}
