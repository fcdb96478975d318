//! Any readings are refused, or give a legal cube. They come as JSON, and as bare bytes.
#![no_main]

use twistle::scan::{Scanner, fit_faces, parse_readings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    _ = fit_faces(&text);
    let bare = || bytes.as_chunks().0.iter().take(54).map(|it| it.map(f64::from)).collect();
    let readings = parse_readings(&text).unwrap_or_else(|_| bare());
    if let Ok(scan) = Scanner::new().readings(&readings) {
        assert_eq!(scan.state.puzzle().parse_state(&scan.facelets()).unwrap(), scan.state);
        assert!(scan.doubts.iter().all(|&sticker| sticker < readings.len()));
    }
});
