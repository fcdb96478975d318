//! Algorithm sets, against their published sizes and the optimal solver.

use std::collections::HashSet;

use twistle::{CaseSet, CaseSolver, ErrorCode, Goal, Limits, MemoScheme, Puzzle, SetDefinition};

use crate::{cube, small_solver};

fn defined(puzzle: &Puzzle, text: &str) -> Result<CaseSet, twistle::Error> {
    SetDefinition::from_toml(text)?.open(Some(puzzle), None, &Limits::default())
}

fn name_of(set: &CaseSet, algorithm: &str) -> String {
    let state = set.puzzle().parse_state(&format!("({algorithm})'")).unwrap();
    set.identify(&state).unwrap().map_or("solved", |case| case.name()).into()
}

#[test]
fn sets_have_their_published_sizes_and_the_chance_of_a_skip() {
    let facts = [
        ("f2l", 41, 1.0 / 150.0),
        ("oll", 57, 1.0 / 216.0),
        ("pll", 21, 1.0 / 72.0),
        ("coll", 42, 1.0 / 162.0),
        ("cmll", 42, 1.0 / 162.0),
        ("zbll", 493, 1.0 / 1944.0),
        ("1lll", 3915, 1.0 / 15_552.0),
        ("cll", 42, 1.0 / 162.0),
        ("eg1", 43, 0.0),
        ("eg2", 43, 0.0),
        ("corner-cycles", 378, 0.0),
        ("edge-cycles", 440, 0.0),
        ("wing-cycles", 506, 0.0),
        ("x-center-cycles", 500, 0.0),
        ("t-center-cycles", 500, 0.0),
    ];
    assert_eq!(facts.map(|fact| fact.0), CaseSet::NAMES);
    for (name, size, skip) in facts {
        let set = CaseSet::named(name).unwrap();
        let names: HashSet<_> = set.cases().iter().map(|case| case.name()).collect();
        assert_eq!((set.cases().len(), names.len()), (size, size), "{name}");
        let total: f64 = set.cases().iter().map(|case| case.probability()).sum();
        assert!((total + skip - 1.0).abs() < 1e-9, "{name}: {total}");
        for case in set.cases().iter().step_by(size / 20) {
            let setup = set.setup(case, &Limits::default()).unwrap();
            let state = set.puzzle().parse_state(&setup.to_string()).unwrap();
            assert_eq!(state, *case.state(), "{name} {}", case.name());
            let named = set.identify(&state).unwrap().unwrap();
            let looks_alike = name.contains("center") && *named.state() == state;
            assert!(named.name() == case.name() || looks_alike, "{name} {}", case.name());
        }
    }
}

#[test]
fn well_known_algorithms_solve_the_cases_of_their_names() {
    let facts = [
        ("pll", "M2 U M2 U2 M2 U M2", "H"),
        ("pll", "M2 U M U2 M' U M2", "Ua"),
        ("pll", "x R' U R' D2 R U' R' D2 R2", "Aa"),
        ("pll", "U2", "solved"),
        ("oll", "R U R' U R U2 R'", "27"),
        ("oll", "F R U R' U' F' x2", "45"),
        ("f2l", "R U R'", "4"),
        ("cmll", "r U R' U R U2 r' M", "Sune Left Bar"),
        ("cll", "R U R' U R U2 R'", "Sune Left Bar"),
        ("eg2", "R2 F2 R2", "O Diagonal"),
        ("zbll", "R U R' U' R' F R2 U' R' U' R U R' F'", "T"),
    ];
    for (set, algorithm, name) in facts {
        assert_eq!(name_of(&CaseSet::named(set).unwrap(), algorithm), name, "{algorithm}");
    }
    let pll = CaseSet::named("PLL").unwrap();
    let outside = pll.identify(&cube(3).parse_state("R").unwrap()).unwrap_err();
    assert_eq!(outside.code(), ErrorCode::Unreachable);
    assert_eq!(CaseSet::named("zbll").unwrap().select("as1").unwrap().len(), 12);
}

#[test]
fn a_start_and_a_goal_define_a_set_on_any_puzzle() {
    let size = |puzzle: &Puzzle, text| defined(puzzle, text).unwrap().cases().len();
    assert_eq!(size(&cube(3), "start = 'f2l'\ngoal = 'oll'"), 57);
    assert_eq!(size(&cube(3), "start = 'oll'\nauf = false"), 287);
    // Sune and a U permutation generate 2GLL.
    assert_eq!(
        size(&cube(3), "start = \"<U, R U R' U R U2 R', R2 U R U R' U' R' U' R' U R'>\""),
        84
    );
    assert_eq!(size(&cube(3), "start = 'any'\ngoal = 'eo'\nauf = false"), 2047);
    assert_eq!(size(&Puzzle::magic_squares(), "start = '<A, B>'"), 7);
}

#[test]
fn a_wrong_definition_says_what_is_wrong() {
    let facts = [
        ("start = 'f2l'\ngaol = 'oll'", "line 2"),
        ("start = '<R, Q>'", "the start"),
        ("start = 'oll'\ngoal = 'f2l'", "no cases"),
        ("start = '<R>'\nauf = true", "U leaves"),
        ("start = 'oll'\nnames.Sexy = \"R U R' U'\"", "\"Sexy\" solves no case"),
        ("name = 'pl'", "there is no set"),
        ("name = 'cll'", "2x2x2"),
    ];
    for (text, words) in facts {
        let message = defined(&cube(3), text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let whole = SetDefinition::from_toml("start = 'any'").unwrap();
    let error = whole.open(None, Some(twistle::ByteSize::mb(8)), &Limits::default()).unwrap_err();
    assert_eq!(error.code(), ErrorCode::TooLarge);
}

fn set_solver(set: &CaseSet, moves: Option<&str>) -> CaseSolver {
    let builder = small_solver(set.puzzle());
    CaseSolver::new(set, moves.into_iter().fold(builder, |it, list| it.moves(list.split(' '))))
        .unwrap()
}

/// Returns algorithms without their AUFs, in order.
fn cores(algorithms: impl IntoIterator<Item = String>) -> Vec<String> {
    let core = |moves: String| {
        let words: Vec<_> = moves.split(' ').collect();
        let [first, last] =
            [words[0], words[words.len() - 1]].map(|it| usize::from(it.starts_with('U')));
        words[first..words.len() - last].join(" ")
    };
    let mut cores: Vec<_> = algorithms.into_iter().map(core).collect();
    cores.sort();
    cores
}

#[test]
fn the_shared_search_lists_what_the_optimal_solver_does() {
    let limits = Limits::default().slack(1);
    for (name, moves, goal, every) in [
        ("oll", "R U F", Some("oll"), 9),
        ("f2l", "R U F", Some("f2l"), 7),
        ("eg1", "U R F", None, 9),
    ] {
        let set = CaseSet::named(name).unwrap();
        let builder = small_solver(set.puzzle()).moves(moves.split(' ')).auf(true);
        let goal = goal.map(|goal| Goal::named(set.puzzle(), goal).unwrap());
        let alone = goal.into_iter().fold(builder, |it, goal| it.goal(goal)).build().unwrap();
        let solver = set_solver(&set, Some(moves));
        for case in set.cases().iter().step_by(every) {
            let listed = solver.solve(case, &limits).unwrap().algorithms.unwrap();
            let expected = alone.solve(case.state(), &limits).unwrap().solution().unwrap();
            assert_eq!(listed[0].length, expected.length());
            let expected = expected.list().iter().map(ToString::to_string);
            assert_eq!(
                cores(listed.into_iter().map(|it| it.moves)),
                cores(expected),
                "{name} {}",
                case.name()
            );
        }
    }
}

/// The sum is that of the 288 states, with both AUFs free.
#[test]
fn the_optimal_lengths_of_pll_sum_to_3228() {
    let set = CaseSet::named("pll").unwrap();
    let (solver, mut sum) = (set_solver(&set, None), 0.0);
    for case in set.cases() {
        let record = solver.solve(case, &Limits::default()).unwrap();
        let algorithms = record.algorithms.unwrap();
        sum += 288.0 * record.probability * algorithms[0].length as f64;
        // Each algorithm is listed from all four sides.
        assert_eq!(algorithms.len() % 4, 0, "{}", case.name());
        for algorithm in algorithms {
            let end = cube(3).parse_state(&format!("{} {}", record.setup, algorithm.moves));
            assert!(end.unwrap().is_solved());
        }
    }
    assert_eq!(sum.round(), 3228.0);
}

#[test]
fn a_case_with_no_algorithm_says_why() {
    let set = CaseSet::named("pll").unwrap();
    let solver = set_solver(&set, Some("R U"));
    let solve = |name, limits: Limits| solver.solve(set.select(name).unwrap()[0], &limits);
    assert_eq!(solve("T", Limits::default()).unwrap_err().code(), ErrorCode::Unreachable);
    assert_eq!(
        solve("Ua", Limits::default().max_length(10)).unwrap_err().code(),
        ErrorCode::NoneWithinLength
    );
    assert_eq!(solve("Ua", Limits::default()).unwrap().algorithms.unwrap()[0].length, 11);
    let other = CaseSet::named("oll").unwrap();
    assert!(solver.solve(&other.cases()[0], &Limits::default()).is_err());
}

#[test]
fn a_state_gets_the_rotation_and_the_aufs_that_it_needs() {
    let set = CaseSet::named("pll").unwrap();
    let scramble = "U R2 U R U R' U' R' U' R' U R' U2 z";
    let record = set_solver(&set, Some("R U"))
        .solve_state(&cube(3).parse_state(scramble).unwrap(), &Limits::default());
    for algorithm in record.unwrap().unwrap().algorithms.unwrap() {
        assert!(
            cube(3).parse_state(&format!("{scramble} {}", algorithm.moves)).unwrap().is_solved()
        );
    }
}

#[test]
fn every_3_cycle_is_a_commutator_and_has_its_name_as_its_memo() {
    let (cube, limits) = (cube(3), Limits::default());
    let scheme = MemoScheme::new(&cube, Some("UBL,DF"), None).unwrap();
    for (name, orbit) in [("corner-cycles", "corners"), ("edge-cycles", "edges")] {
        let mut definition = SetDefinition::named(name);
        definition.buffers = Some("UBL,DF".into());
        let set = definition.open(None, None, &limits).unwrap();
        let solver = set_solver(&set, None);
        for case in set.cases().iter().step_by(11) {
            assert_eq!(scheme.trace(case.state()).unwrap().letters(orbit), Some(case.name()));
            let algorithm = &solver.solve(case, &limits).unwrap().algorithms.unwrap()[0];
            let written = algorithm.commutator.as_ref().unwrap().parse().unwrap();
            assert_eq!(case.state().apply(&cube.transform(&written).unwrap()), cube.solved());
            assert!(algorithm.length <= 12, "{algorithm:?}");
        }
    }
}

#[test]
fn a_big_cube_has_commutators_for_its_wings_and_centers() {
    let sets = [
        ("wing-cycles", "wings", "BQ"),
        ("x-center-cycles", "x-centers", "EI"),
        ("t-center-cycles", "t-centers", "EI"),
    ];
    for (name, orbit, letters) in sets {
        let set = CaseSet::named(name).unwrap();
        let (cube, case) = (set.puzzle(), set.select(letters).unwrap()[0]);
        let memo = MemoScheme::new(cube, None, None).unwrap().trace(case.state()).unwrap();
        assert_eq!(memo.letters(orbit), Some(letters));
        let record = set_solver(&set, None).solve(case, &Limits::default()).unwrap();
        for algorithm in record.algorithms.unwrap() {
            let effect = cube.transform(&algorithm.commutator.unwrap().parse().unwrap()).unwrap();
            assert_eq!(case.state().apply(&effect), cube.solved());
        }
    }
}

#[test]
fn names_stay_text_in_a_sheet() {
    let text = "name = '<b>'\nstart = 'f2l'\ngoal = 'oll'\n[names]\n'=1+<script>,\"' = \"R U R' U R U2 R'\"";
    let set = defined(&cube(3), text).unwrap();
    let records = [set.record(&set.cases()[0], &Limits::default()).unwrap()];
    let html = set.sheet_html(&records, 5).unwrap();
    assert!(
        html.contains("=1+&lt;script&gt;") && !html.contains("<script") && !html.contains("<b>")
    );
    assert_eq!(html.matches("<svg").count(), 1);
    assert!(set.sheet_csv(&records).contains("\r\n\"'=1+<script>,\"\"\",R U2 R' U' R U' R',"));
}
