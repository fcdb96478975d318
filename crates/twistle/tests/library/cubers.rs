//! Cubers' goals, steps, methods, checks and insertions.

use std::collections::BTreeSet;

use twistle::{
    Alg, Check, ErrorCode, Goal, Insertions, Limits, Method, Options, Outcome, Reader, Solution,
    Solver, State, Switch,
};

use crate::{FACES, cube, random_states, small_solver};

const SCRAMBLE: &str =
    "R' U' F R2 U2 L2 F2 D2 R2 B' U2 L2 B F' R B' F' R' U2 B' R2 U' L' D R' U' F";

fn state(moves: &str) -> State {
    cube(3).parse_state(moves).unwrap()
}

fn meets(goal: &str, state: &State) -> bool {
    Goal::named(&cube(3), goal).unwrap().is_met_by(state)
}

/// Returns I' S N for a solution `N (I)`.
fn with_premoves(scramble: &str, solution: &str) -> State {
    let (mut normal, mut inverse) = (String::new(), String::new());
    for (at, part) in solution.split(['(', ')']).enumerate() {
        *(if at % 2 == 0 { &mut normal } else { &mut inverse }) += &format!(" {part}");
    }
    state(&format!("({inverse} U U')' {scramble} {normal}"))
}

fn solved_by(chain: &str, switch: Switch, scramble: &str, limits: &Limits) -> Solution {
    let solver = Solver::builder(&cube(3)).steps(chain).switch(switch).build().unwrap();
    solver.solve(&state(scramble), limits).unwrap().solution().unwrap()
}

fn listed(chain: &str, switch: Switch, scramble: &str, most: usize) -> Vec<String> {
    let solution = solved_by(chain, switch, scramble, &Limits::default().all().max_length(most));
    solution.list().iter().map(Alg::to_string).collect()
}

#[test]
fn a_goal_is_kept_by_just_the_turns_that_should_keep_it() {
    for (goal, kept) in [
        ("eo-fb", "U U2 R R2 F2 D D2 L L2 B2"),
        ("eo-rl", "U U2 R2 F F2 D D2 L2 B B2"),
        ("eo-ud", "U2 R R2 F F2 D2 L L2 B B2"),
        ("dr-ud", "U U2 R2 F2 D D2 L2 B2"),
        ("DRLR", "U2 R R2 F2 D2 L L2 B2"),
        ("dr-fb", "U2 R2 F F2 D2 L2 B B2"),
        ("htr", "U2 R2 F2 D2 L2 B2"),
        ("<R,U2>", "U2 R R2"),
        ("eoline", "U U2 R R2 L L2"),
        ("block-2x2x2", "U U2 R R2 F F2"),
        ("block-2x2x3", "U U2 R R2"),
        ("first-block", "U U2 R R2"),
        ("cmll", "M M2"),
        ("UF+fru", "D D2 L L2 B B2"),
    ] {
        let turns =
            FACES.iter().chain(&["M"]).flat_map(|face| [face.to_string(), format!("{face}2")]);
        let keeping =
            turns.filter(|it| (kept.contains('M') || !it.contains('M')) && meets(goal, &state(it)));
        let keeping = keeping.collect::<Vec<_>>().join(" ");
        assert_eq!(keeping, kept, "{goal}");
    }
}

#[test]
fn goals_have_their_published_distances() {
    let counts = |goal: &str, moves: &str, limits: Limits| {
        let builder = small_solver(&cube(3)).goal(Goal::named(&cube(3), goal).unwrap());
        builder.moves(moves.split(' ')).distances(&limits).unwrap().counts().to_vec()
    };
    let (all, whole) = ("U D R L F B", Limits::default);
    assert_eq!(counts("eo-ud", all, whole()), [1, 2, 25, 202, 620, 900, 285, 13]);
    assert_eq!(
        counts("block-2x2x2", all, whole()),
        [1, 9, 90, 852, 7169, 44_182, 131_636, 68_940, 561]
    );
    assert_eq!(counts("xcross", all, whole().max_length(4)), [1, 15, 172, 1950, 21_535]);
    assert_eq!(counts("eocross", all, whole())[7..], [8_477_633, 12_917_628, 1_061_851, 140]);
    assert_eq!(
        counts("dr", all, whole().max_length(2)),
        counts("dr-ud", all, whole().max_length(2))
    );
    assert_eq!(counts("htr", "U D R2 L2 F2 B2", whole()).iter().sum::<u64>(), 29_400);
}

#[test]
fn a_neutral_goal_is_the_best_of_every_orientation() {
    let cube = cube(3);
    for goal in ["cross", "eoline", "DL+FL+DFL"] {
        let builder = || small_solver(&cube).goal(Goal::named(&cube, goal).unwrap());
        let (fixed, neutral) =
            (builder().build().unwrap(), builder().neutral(true).build().unwrap());
        let steps = Solver::builder(&cube).steps(goal).neutral(true).build().unwrap();
        for start in random_states(3) {
            let solve = |solver: &Solver, start: &State| {
                solver.solve(start, &Limits::default()).unwrap().solution().unwrap()
            };
            let rotations = ["", "x", "x2", "x'", "z", "z'"]
                .map(|first| (0..4).map(move |times| format!("{first} {}", "y ".repeat(times))));
            let held =
                rotations.into_iter().flatten().map(|it| start.play(&it.parse().unwrap()).unwrap());
            let best = held.map(|it| solve(&fixed, &it).length()).min();
            for found in [solve(&neutral, &start), solve(&steps, &start)] {
                assert_eq!(Some(found.length()), best, "{goal}");
                assert!(meets(goal, &start.play(found.alg()).unwrap()));
                assert!(found.to_string().starts_with(&found.orientation().unwrap().rotation));
            }
        }
    }
}

#[test]
fn moves_on_the_inverse_act_as_premoves() {
    let mut options = Options::default();
    (options.after, options.optimal, options.memory) =
        (Some("F' (R) (U2)".into()), true, Some(40_000_000));
    let solver = options.builder(&cube(3), &Reader::new()).unwrap().build().unwrap();
    assert_eq!(solver.solve(&state("R U2 D F"), &Limits::default()).unwrap().to_string(), "D'");
    let error = options.builder(&cube(4), &Reader::new()).unwrap().build().unwrap_err();
    assert!(error.to_string().contains("identical pieces"), "{error}");
}

/// The counts are nissy's.
#[test]
fn eo_is_listed_as_nissy_lists_it() {
    for (step, counts) in [("eo-rl", [112, 171, 197]), ("eo-ud", [10, 28, 48])] {
        for (&switch, count) in Switch::ALL.iter().zip(counts) {
            let list = listed(step, switch, SCRAMBLE, 5);
            assert_eq!(
                (list.len(), BTreeSet::from_iter(&list).len()),
                (count, count),
                "{step} {switch}"
            );
            assert!(list.iter().all(|it| meets(step, &with_premoves(SCRAMBLE, it))));
        }
    }
    let solver = Solver::builder(&cube(3)).steps("eo-fb").build().unwrap();
    let outcome = solver.solve(&state(SCRAMBLE), &Limits::default().max_length(5)).unwrap();
    assert!(matches!(outcome, Outcome::NoneWithinLength { lower_bound: 6, .. }), "{outcome:?}");
}

#[test]
fn every_step_of_a_chain_may_switch_within_itself() {
    let scramble = "R' U' F D2 L2 F R2 U2 R2 B D2 L B2 D' B2 L' R' B D2 B U2 L U2 R' U' F";
    let list = |chain, switch| BTreeSet::from_iter(listed(chain, switch, scramble, 14));
    let any = list("eo[max=4] > dr[max=6] > htr", Switch::Any);
    let first = list("eo[max=4; switch=any] > dr[max=6] > htr", Switch::Start);
    assert!(any.len() > first.len() && any.is_superset(&first));
    assert!(any.iter().all(|it| meets("htr", &with_premoves(scramble, it))));
}

#[test]
fn a_step_of_pieces_lists_what_the_general_search_does() {
    let (cube, limits) = (cube(3), Limits::default().slack(1));
    let general = small_solver(&cube).goal(Goal::named(&cube, "cross").unwrap()).build().unwrap();
    let texts =
        |solution: Solution| BTreeSet::from_iter(solution.list().iter().map(Alg::to_string));
    let expected = texts(general.solve(&state(SCRAMBLE), &limits).unwrap().solution().unwrap());
    assert_eq!(texts(solved_by("cross", Switch::None, SCRAMBLE, &limits)), expected);
}

#[test]
fn each_step_of_a_chain_reaches_its_goal_and_keeps_its_limits() {
    let chain = "eo[max=4] > dr[triggers=R U2 R, R U' R; subsets=4a1,4b2,2c3] > htr > fr > finish";
    // A rotation in the scramble changes which faces the moves on the inverse turn.
    for scramble in [SCRAMBLE.into(), format!("{SCRAMBLE} x y")] {
        let solution = solved_by(chain, Switch::Start, &scramble, &Limits::default());
        assert!(state(&format!("{scramble} {solution}")).is_solved());
        let (steps, mut so_far) = (solution.steps(), String::new());
        for step in &steps[..3] {
            so_far += &format!(" {}", step.alg());
            assert!(meets(step.name(), &with_premoves(&scramble, &so_far)), "{so_far}");
        }
        assert!(steps[0].alg().length() <= 4);
        assert!(["4a1", "4b2", "2c3"].iter().any(|it| steps[1].description().contains(it)));
    }
}

#[test]
fn a_trigger_ends_each_dr() {
    let list = listed("dr-ud[triggers=R U2 R, rzp=0]", Switch::None, "R U2 R' F2 U", 7);
    assert!(list.contains(&"U' F2 R U2 R".into()), "{list:?}");
    for solution in list {
        let sides = solution.split(' ').filter(|it| matches!(*it, "R" | "R'" | "L" | "L'"));
        assert_eq!(sides.count(), 2, "{solution}");
    }
}

#[test]
fn a_finish_may_leave_a_slice() {
    for chain in ["eo > dr-ud > leave-slice", "eo > dr > htr > frls-ud > leave-slice"] {
        let solution = solved_by(chain, Switch::None, SCRAMBLE, &Limits::default());
        let end = state(&format!("{SCRAMBLE} {solution}"));
        assert!(meets("corners+cross+UF+UR+UB+UL", &end), "{chain}");
    }
}

#[test]
fn a_wrong_chain_is_refused_by_name() {
    for (chain, words) in [
        ("eo > htrr", "did you mean htr"),
        ("cross+FRR", "did you mean FR"),
        ("dr > eo", "the step eo undoes the step dr"),
        ("eo-fb > dr-fb", "the step dr-fb undoes the step eo-fb"),
        ("dr-ud > htr-rl", "another axis"),
        ("cross > eo", "cross+eo keeps it"),
        ("eo > htr", "comes after dr"),
        ("eo >", "a step is missing"),
        ("eo[mx=4]", "did you mean max"),
        ("eo[max=21]", "from 0 to 20"),
        ("dr[triggers=F]", "no trigger"),
        ("dr[subsets=4a7]", "no HTR subset"),
    ] {
        let error = Solver::builder(&cube(3)).steps(chain).build().unwrap_err();
        assert!(error.to_string().contains(words), "{chain}: {error}");
    }
    let solver = Solver::builder(&cube(3)).steps("htr").build().unwrap();
    assert!(
        solver
            .solve(&state("R U F"), &Limits::default())
            .unwrap_err()
            .to_string()
            .contains("needs DR")
    );
}

#[test]
fn a_method_goes_through_its_stages_on_any_number_of_threads() {
    for (method, stages) in [
        (Method::Cfop, [(1, "cross"), (5, "f2l"), (6, "oll")]),
        (Method::Zz, [(1, "eoline"), (5, "f2l+eo"), (6, "oll")]),
        (Method::Roux, [(3, "second-block"), (4, "second-block"), (6, "cmll")]),
    ] {
        let [one, two] = [1, 2].map(|threads| {
            Solver::builder(&cube(3)).method(method).threads(threads).build().unwrap()
        });
        for start in random_states(2) {
            let solve = |solver: &Solver| {
                solver.solve(&start, &Limits::default()).unwrap().solution().unwrap()
            };
            let solution = solve(&one);
            assert_eq!(solution.to_string(), solve(&two).to_string());
            let after = |count: usize| {
                solution.steps()[..count]
                    .iter()
                    .fold(start.clone(), |it, step| it.play(step.alg()).unwrap())
            };
            assert!(stages.iter().all(|&(count, goal)| meets(goal, &after(count))), "{solution}");
            assert!(after(solution.steps().len()).is_solved() && solution.length() < 56);
        }
    }
}

#[test]
fn fewest_moves_gets_shorter_to_meet_a_bound() {
    let solver = Solver::builder(&cube(3)).method(Method::Fmc).build().unwrap();
    let solution = solver
        .solve(&state(SCRAMBLE), &Limits::default().max_length(21))
        .unwrap()
        .solution()
        .unwrap();
    let written: Vec<_> = solution.steps().iter().map(|step| step.alg().to_string()).collect();
    assert!(with_premoves(SCRAMBLE, &written.join(" ")).is_solved());
    assert_eq!(solution.alg().length(), solution.length() as u64);
    assert!(state(&format!("{SCRAMBLE} {solution}")).is_solved() && solution.length() <= 21);
}

#[test]
fn a_reconstruction_is_split_in_any_orientation() {
    let stages = [
        ("cross", "z2 F2 R' D2 L B'"),
        ("pair", "L' U L"),
        ("pair", "U2 L U' L'"),
        ("pair", "U R' U R"),
        ("pair", "U R U' R'"),
        ("oll", "F R U R' U' F'"),
        ("pll", "R2 U R U R' U' R' U' R' U R' U"),
    ];
    let moves = stages.map(|it| it.1).join(" ");
    let mut check = Check::new(&state(&format!("({moves})'")), &moves.parse().unwrap()).unwrap();
    assert_eq!((check.solved, check.method), (true, Some(Method::Cfop)));
    assert_eq!(Vec::from_iter(check.stages.iter().map(|it| (it.name, &*it.moves))), stages);
    check.stages.pop();
    check.find_optimal(|| small_solver(&cube(3)), &Limits::default()).unwrap();
    assert!(
        check
            .stages
            .iter()
            .all(|it| it.optimal.is_some_and(|best| (1..=it.length).contains(&(best as u64))))
    );
    assert_eq!([1, 5].map(|at| check.stages[at].optimal), [Some(3), Some(6)]);
}

#[test]
fn a_last_turn_is_an_auf_only_after_the_last_pair() {
    let names = |moves: &str| {
        let check = Check::new(&state(&format!("({moves})'")), &moves.parse().unwrap()).unwrap();
        Vec::from_iter(check.stages.iter().map(|it| it.name))
    };
    assert_eq!(names("U R U' R'"), ["pair"]);
    assert_eq!(names("R U' R' U'"), ["pair", "auf"]);
}

#[test]
fn a_check_names_what_is_left() {
    let check =
        Check::new(&state("(R' D' R D)2 U (D' R' D R)2 U' F"), &"F' y".parse().unwrap()).unwrap();
    let [left] = &check.unsolved[..] else { panic!("{check:?}") };
    assert_eq!(
        (check.solved, &*left.kind, left.misplaced.len(), left.twisted.len()),
        (false, "corner", 0, 2)
    );
}

#[test]
fn insertions_solve_each_kind_of_remainder() {
    let skeleton: Alg = "D2 B L' F2 U R' D B2 L U' F".parse().unwrap();
    for (left, most) in [
        ("", 0),
        ("[R U R', D]", 8),
        ("R2 U R U R' U' R' U' R' U R'", 9),
        ("(R2 U2)3", 6),
        ("R U R' U' R' F R2 U' R' U' R U R' F'", 11),
        ("(R' D' R D)2 U (D' R' D R)2 U'", 14),
        ("(M' U)3 U (M U)3 U", 14),
        ("[R U R', D] [L' U2 L, D']", 14),
    ] {
        let scramble = state(&format!("{left} ({skeleton})'"));
        let found = Insertions::find(&scramble, &skeleton, &Limits::default()).unwrap();
        assert!(scramble.play(&found.solution.parse().unwrap()).unwrap().is_solved());
        let added = found
            .insertions
            .iter()
            .map(|it| it.moves.split(' ').count() as i64 - it.cancelled as i64);
        assert_eq!(11 + added.sum::<i64>(), found.length as i64);
        assert!(found.length <= 11 + most, "{left}: {found:?}");
        assert!(found.insertions.iter().all(|it| it.marked.contains('*') == (it.cancelled > 0)));
    }
    let error = Insertions::find(&state(SCRAMBLE), &skeleton, &Limits::default()).unwrap_err();
    assert_eq!(error.code(), ErrorCode::TooLarge);
}
