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
        let class = cosets.class(&coset);
        (cube, class.row(), cosets.column(simd, &cosets.in_row(simd, &coset, class)))
    }
}

/// Adds up the points of a coset's pieces.
pub(crate) fn score(coset: &Coset) -> u8 {
    let scorer = &Cosets::get().scorer;
    let colors = |at: usize| scorer.colors(at, coset.labels()[at]);
    let of_edge = |at: usize| {
        let (axis, edge) = (scorer.axis(at), colors(at));
        let [a, b] = scorer.corners_beside(at).map(|it| Scorer::of_pair(axis, edge, colors(it)));
        Scorer::of_edge(axis, edge) + a + b
    };
    (LANE..LANE + EDGES).map(of_edge).sum()
}

fn score_of(cube: &Cube3) -> u8 {
    score(&Cosets::get().of(Portable, cube))
}

#[test]
fn known_cubes_have_their_scores_and_pairs() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    // A quarter turn parts four pairs, and takes four edges out of their slices.
    for (moves, score, pairs) in [("", 84, 24), ("R2", 84, 20), ("R", 76, 20), (superflip, 24, 0)] {
        let cube = Cube3::of_transform(&MODEL.transform(&moves.parse().unwrap()).unwrap());
        assert_eq!((score_of(&cube), Pairs::get().count(&cube)), (score, pairs));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_image_has_the_same_score(turns in face_turns(0..30), symmetry in 0..48_usize) {
        let cube = cube_of(Portable, &turns);
        let image = Symmetry::all()[symmetry].apply(&cube);
        prop_assert_eq!(score_of(&image), score_of(&cube));
        prop_assert_eq!(Pairs::get().count(&image.inverse()), Pairs::get().count(&cube));
    }

    #[test]
    fn every_backend_agrees_with_the_general_model(turns in face_turns(0..40)) {
        let moves: Vec<_> = turns.iter().map(|turn| turn.to_move()).collect();
        let transform = MODEL.transform_of(&moves);
        let expected = Backend::Portable.run(Number(&turns));
        prop_assert_eq!(expected.0, Cube3::from_slots(&transform.slots));
        prop_assert_eq!(expected.0.inverse(), Cube3::from_slots(&transform.inverse().slots));
        prop_assert_eq!(flip_and_slice(Portable, &expected.0), [Flip.of(&expected.0), Slice.of(&expected.0)]);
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
