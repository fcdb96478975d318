//! `twistle scramble` with events, subsets and sheets, and the puzzles that came with them.

use super::Desk;

#[test]
fn an_event_is_named_and_a_seed_does_not_depend_on_the_threads() {
    let desk = Desk::new();
    let run = |threads| {
        desk.run(&["scramble", "--event", "SQ1", "-n", "6", "--seed", "1", "--threads", threads])
            .out
    };
    assert_eq!((run("1"), run("1").lines().count()), (run("3"), 6));
    let made = desk.run(&["scramble", "--event", "minx", "--json"]).json();
    assert_eq!((&made["event"], &made["uniform"]), (&"minx".into(), &false.into()));
    desk.run(&["scramble", "--event", "222", "-p", "skewb"]).refuses(2, "222 is for the 2x2x2");
    desk.run(&["scramble", "--event", "222", "--subset", "ll"]).refuses(2, "cannot be used with");
    desk.run(&["scramble", "--subset", "lll"]).refuses(2, "there are ll, lsll");
}

#[test]
fn a_sheet_has_the_scrambles_that_are_printed() {
    let desk = Desk::new();
    for choice in [["--event", "pyram"], ["-p", "5x5x5"], ["--moves", "R2,U2"]] {
        let ran = desk.run(
            &[&["scramble", "-n", "3", "--seed", "1", "--sheet", "a.html"], &choice[..]].concat(),
        );
        let sheet = desk.read("a.html").replace("<span>", "").replace("</span>", "");
        let rows =
            sheet.split("<td class=\"moves\">").skip(1).map(|it| it.split('<').next().unwrap());
        assert_eq!(Vec::from_iter(rows), Vec::from_iter(ran.out.lines()));
        assert_eq!(sheet.matches("<svg").count(), 3);
    }
    desk.run(&["scramble", "--sheet", "a.pdf"]).refuses(2, "--sheet writes HTML");
}

#[test]
fn the_square_1_has_blocked_moves_and_its_own_metric() {
    let desk = Desk::new();
    desk.run(&["solve", "-p", "square-1", "(2,0) /"]).refuses(2, "move 2, /, is blocked");
    let solved =
        desk.run(&["solve", "-p", "sq1", "--metric", "slash", "--json", "(1,0) / (3,3) /"]).json();
    assert_eq!((&solved["length"], &solved["metric"]), (&2.into(), &"slash".into()));
    desk.run(&["alg", "count", "-p", "sq1", "--metric", "slash", "(1,0) / (3,3) /"]).is(0, "2\n");
    desk.run(&["solve", "--metric", "slash", "R"]).refuses(2, "for the Square-1");
}
