//! `steps`, `check`, `alg insert` and `--keep-columns`.

use crate::Desk;

#[test]
fn steps_are_listed_and_gone_on_from() {
    let desk = Desk::new();
    desk.run(&["steps", "eo-fb", "F R U", "--switch", "start"]).is(0, "(F)\n");
    desk.run(&["steps", "eo-fb", "F R U", "--after", "(F)"]).is(0, "\n");
    assert_eq!(
        desk.run(&["steps", "eo-fb", "F R U", "--max-solutions", "9"]).out.lines().count(),
        9
    );
    desk.run(&["steps", "eo-fb", "F R U", "--max-length", "1"])
        .refuses(1, "no solution is that short");
    desk.run(&["steps", "htr > dr", "R"]).refuses(2, "the step dr undoes the step htr");
    assert!(desk.run(&["solve", "--goal", "eo", "R ^(U)"]).err.contains("--after"));
}

#[test]
fn a_check_exits_with_its_verdict() {
    let desk = Desk::new();
    let check = |more: &[&str]| desk.run(&[&["check", "--time", "0s", "R U F"], more].concat());
    assert_eq!([check(&["(F' U') R'"]).code, check(&["F' (R U)"]).code], [0, 1]);
    assert_eq!(check(&["F' (R U)", "--niss"]).code, 0);
    assert!(check(&["F' U'"]).out.contains("Left: 4 corners"));
    check(&["F Q"]).refuses(2, "the solution");
    assert_eq!(desk.pipe(&["check", "-p", "2x2x2", "R U"], "U' // first\nL'\n").code, 0);
}

#[test]
fn an_insertion_is_marked() {
    let ran = Desk::new().run(&["alg", "insert", "[R U R', D] R", "R'", "--json"]).json();
    let insertion = &ran["insertions"][0];
    assert!(
        ran["length"].as_u64().unwrap() <= 9 && insertion["marked"].as_str().unwrap().contains('[')
    );
}

#[test]
fn a_table_keeps_its_columns_and_its_text_stays_text() {
    let desk = Desk::new();
    let table = "Note;Scramble;Time\n=1+1;R;-2.5\n\"a;\"\"b\"\"\";F2\n@x;R Q;3\n";
    let ran = desk.pipe(&["solve", "--goal", "cross", "--keep-columns"], table);
    let rows: Vec<_> = ran.out.lines().collect();
    assert_eq!(
        rows[..3],
        [
            "Note;Scramble;Time;solution;length;error",
            "'=1+1;R;-2.5;R';1;",
            "\"a;\"\"b\"\"\";F2;;F2;1;"
        ]
    );
    assert!(
        ran.code == 2 && rows[3].starts_with("'@x;R Q;3;;;") && rows[3].contains("character 3"),
        "{ran:?}"
    );
    let first = desk.pipe(&["order", "--keep-columns", "--json"], "Note,Scramble\nx,R\n").json();
    assert_eq!(first["columns"]["Note"], "x");
    desk.pipe(&["order", "--keep-columns"], "R U\n").is(0, "input,answer,error\nR U,105,\n");
}
