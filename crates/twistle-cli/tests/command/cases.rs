//! `cases`, `memo`, `--costs`, and the actions of `alg` that go with them.

use crate::Desk;

#[test]
fn a_set_has_a_line_for_each_case_and_names_a_state() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["cases", "PLL"]).out.lines().count(), 21);
    let named = desk.run(&["cases", "oll", "R U2 R' U' R U' R'", "--json"]).json();
    assert_eq!((&named["name"], &named["probability"]), (&"27".into(), &(1.0 / 54.0).into()));
    desk.run(&["cases", "pll", "U"]).is(0, "solved\n");
    desk.run(&["cases", "pll", "R"]).refuses(1, "not a case of pll");
    desk.run(&["cases", "pl"]).refuses(2, "there is no set");
    desk.run(&["cases", "pll", "--moves", "R,U"]).refuses(2, "--solve");
    assert_eq!(desk.run(&["cases", "--start", "f2l+eo", "--goal", "oll"]).out.lines().count(), 7);
    desk.run(&["cases", "--start", "any"]).refuses(2, "too many cases");
    let ran = desk.run(&["cases", "pll", "--sheet", "no/folder.html"]);
    assert_eq!((ran.code, &*ran.out), (3, ""));
    let table = desk.pipe(&["cases", "pll", "--keep-columns", "--input", "-"], "U\n");
    table.is(0, "input,name,setup,probability,algorithm,error\nU,solved,,,,\n");
}

#[test]
fn a_resumed_set_gets_its_whole_sheet() {
    let desk = Desk::new();
    desk.write("mine.toml", "start = 'f2l+eo'\ngoal = 'oll'\nnames.'@Sune' = \"R U R' U R U2 R'\"");
    let args = ["cases", "mine.toml", "--solve", "--moves", "R,U", "--json", "-o", "out"];
    desk.run(&args).is(0, "");
    let whole = desk.read("out");
    desk.run(&[&args[..], &["--resume", "--sheet", "sheet.csv"]].concat()).is(0, "");
    assert_eq!(desk.read("out"), whole);
    assert_eq!(desk.read("sheet.csv").lines().count(), 1 + whole.matches("\"moves\"").count());
    assert!(desk.read("sheet.csv").contains("\n'@Sune,"));
    desk.run(&["cases", "mine.toml", "--sheet", "mine.toml"]).refuses(2, "both");
}

#[test]
fn a_memo_is_letters_in_pairs() {
    let desk = Desk::new();
    desk.run(&["memo", "U"]).is(0, "corners: BA D\tedges: BA D\tparity: yes\n");
    desk.run(&["memo", "U", "--buffers", "UDF"]).refuses(2, "names no sticker");
    let table = desk.pipe(&["memo", "--keep-columns"], "U\n");
    table.is(0, "input,rotation,corners,edges,others,parity,error\nU,,BA D,BA D,,yes,\n");
}

#[test]
fn costs_come_from_a_list_or_a_file() {
    let desk = Desk::new();
    desk.write("arm.txt", "# seconds\nU2 = 7\nR' > U = 0.5\n");
    let solved = desk.run(&["solve", "--optimal", "--costs", "arm.txt", "--json", "U2 R"]).json();
    assert_eq!((&solved["solution"], &solved["cost"]), (&"R' U U".into(), &2.5.into()));
    desk.run(&["solve", "--costs", "R=0", "R"]).refuses(2, "only a rotation");
    desk.run(&["solve", "--costs", "missing.txt", "R"]).refuses(3, "missing.txt");
    desk.run(&["alg", "cost", "--costs", "R2=1.5", "R2 U"]).is(0, "2.5\n");
    desk.pipe(&["alg", "rank", "--costs", "B=3"], "B U\nR U\n").is(0, "R U\t2\nB U\t4\n");
    desk.run(&["alg", "commutator", "F R U R' U' F'"]).is(0, "[F: [R, U]]\n");
    desk.run(&["alg", "commutator", "R U"]).refuses(1, "no commutator");
}
