//! Scrambles and large puzzles under `--memory` and `ulimit`.

use std::process::{Command, Stdio};

use crate::group_limits::measure;
use crate::{Desk, Ran};

/// Runs the command after `ulimit`. With `-d` the kernel caps its heap without its knowledge.
fn under_ulimit(desk: &Desk, flag: &str, megabytes: u64, args: &[&str]) -> Ran {
    let script = format!("ulimit {flag} {} && exec \"$@\"", megabytes * 1_000_000 / 1024);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_twistle")]).args(args);
    shell.current_dir(desk.0.path()).env("TWISTLE_CACHE", desk.0.path().join("cache"));
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell.spawn().unwrap().into()
}

/// Checks that a cap of 24 MB is refused within itself, and that the amount named is enough.
#[track_caller]
fn needs_what_it_says(desk: &Desk, args: &[&str]) -> u64 {
    let capped = |megabytes: u64| {
        let cap = format!("--memory={megabytes}MB");
        under_ulimit(desk, "-d", megabytes, &[args, &[&cap]].concat())
    };
    let refusal = capped(24);
    refusal.refuses(2, "MB of memory, and the memory cap is 24 MB");
    let amount = refusal.err.split(" needs ").nth(1).unwrap().split(' ').next().unwrap();
    let needed = amount.parse().unwrap();
    let ran = capped(needed);
    assert_eq!(ran.code, 0, "{}", ran.err);
    needed
}

#[test]
fn the_largest_cube_is_scrambled_in_little_memory() {
    let needed = needs_what_it_says(&Desk::new(), &["scramble", "-p", "100x100x100"]);
    assert!(needed < 64, "{needed} MB");
}

#[test]
fn a_large_cube_is_made_within_the_cap_in_any_command() {
    let desk = Desk::new();
    needs_what_it_says(&desk, &["order", "--explain", "-p", "100x100x100", "R 30Uw"]);
    needs_what_it_says(&desk, &["convert", "--to", "kpuzzle", "-p", "100x100x100", "R"]);
}

#[test]
fn a_large_definition_is_read_within_the_cap() {
    let desk = Desk::new();
    let swaps: String = (1..=200).map(|n| format!("S{n}x = \"({n} {})\"\n", n + 1)).collect();
    desk.write("swaps.toml", format!("pieces = 15000\n[moves]\n{swaps}"));
    needs_what_it_says(&desk, &["order", "-p", "swaps.toml", "S1x S2x"]);
}

#[test]
fn nothing_aborts_under_a_limit_on_the_address_space() {
    let desk = Desk::new();
    for megabytes in [40, 70, 150, 300] {
        for args in [
            &["scramble", "-p", "100x100x100"][..],
            &["scramble", "-n", "4", "--threads", "4"],
            &["solve", "--optimal", "--threads", "4", "R U2 F' D B2 L' U F2 R' D2"],
        ] {
            let ran = under_ulimit(&desk, "-v", megabytes, args);
            let is_refused = megabytes < 100 && ran.code == 2 && ran.err.contains("needs");
            assert!(ran.code == 0 || is_refused, "{args:?} in {megabytes} MB: {ran:?}");
        }
    }
}

/// The thread that waits for Ctrl-C starts first, so a limit that came later would race with it.
#[test]
fn no_malloc_arena_takes_from_a_small_address_space() {
    let desk = Desk::new();
    let swaps: String = (1..500).map(|n| format!("S{n}x = \"({n} {})\"\n", n + 1)).collect();
    desk.write("swaps.toml", format!("pieces = 50000\n[moves]\n{swaps}"));
    for _ in 0..20 {
        let ran = under_ulimit(&desk, "-v", 300, &["order", "-p", "swaps.toml", "S1x"]);
        ran.refuses(2, "the system leaves");
        let left: u64 = ran.err.split_whitespace().nth_back(1).unwrap().parse().unwrap();
        assert!(left > 205, "{}", ran.err);
    }
}

#[test]
fn a_cached_table_is_taken_up_under_the_cap() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["tables", "build", "--memory", "64MB"]).code, 0);
    let scramble = "U D' B2 L' F B D2 U B2 F R2 U' F U2 F2 B2";
    let (code, peak) = measure(&desk, &["solve", "--optimal", "--memory", "64MB", scramble]);
    assert!(code == 0 && peak < 64_000_000, "{code}, {peak} bytes");
}
