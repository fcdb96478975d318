//! Any text is refused, or is moves or a state of the Square-1, the Clock or the Bicube. Legal moves
//! stay legal when they are printed, simplified or undone, and states read back.
//!
//! The first byte chooses the puzzle.
#![no_main]

use std::sync::LazyLock;

use twistle::draw::Scene;
use twistle::{Alg, Format, Puzzle};

static PUZZLES: LazyLock<[Puzzle; 3]> = LazyLock::new(|| {
    ["square-1", "clock", include_str!("../../puzzles/bicube.toml")]
        .map(|definition| Puzzle::from_definition(definition).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, text @ ..] = bytes else { return };
    let (puzzle, text) = (&PUZZLES[usize::from(*choice) % 3], String::from_utf8_lossy(text));
    let Ok(state) = puzzle.parse_state(&text) else { return };
    let colors = state.write(Format::Stickers).unwrap();
    assert_eq!(puzzle.parse_state_as(colors.value(), Format::Stickers).unwrap(), state);
    assert!(!Scene::new(&state).to_svg().contains("NaN"));

    let Ok(alg) = puzzle.parse_alg(&text) else { return };
    if alg.length() < 1000
        && text.matches(['[', '(', ':']).count() < 100
        && let Ok(state) = puzzle.solved().play(&alg)
    {
        let reread = |alg: &Alg| puzzle.parse_alg(&alg.to_string()).unwrap();
        for same in [reread(&alg), reread(&puzzle.simplify(&alg).unwrap())] {
            assert_eq!(puzzle.solved().play(&same).unwrap(), state);
        }
        assert_eq!(state.play(&reread(&puzzle.invert(&alg).unwrap())).unwrap(), puzzle.solved());
    }
});
