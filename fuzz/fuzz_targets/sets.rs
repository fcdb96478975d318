//! Any text is costs, a letter scheme or a set's definition, or else an error.
#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use twistle::{ByteSize, Costs, Limits, MemoScheme, Puzzle, SetDefinition};

fuzz_target!(|text: &str| {
    let cube = Puzzle::cube(3).expect("3 is a valid size");
    if let Ok(costs) = text.parse::<Costs>() {
        _ = cube.cost(&"R L2 x U'".parse().expect("they are moves"), &costs);
    }
    _ = MemoScheme::new(&cube, Some(text), None);
    _ = MemoScheme::new(&cube, None, Some(text));
    if let Ok(definition) = SetDefinition::from_toml(text) {
        let limits = Limits::default().time(Duration::from_millis(100));
        _ = definition.open(None, Some(ByteSize::mb(32)), &limits);
    }
});
