//! Any file is refused or searched for a face, and so is any pattern of colored squares.
#![no_main]

use twistle::scan::Photo;

const SIDE: usize = 96;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&scale, colors)) = bytes.split_first().filter(|it| !it.1.is_empty()) else { return };
    let scale = 1 + usize::from(scale % 16);
    let pixel = |at: usize| {
        let color = colors[(at / SIDE / scale * (SIDE / scale) + at % SIDE / scale) % colors.len()];
        [color, color << 3, color << 6]
    };
    let pixels: Vec<u8> = (0..SIDE * SIDE).flat_map(pixel).collect();
    let photo = Photo::decode(bytes).or_else(|_| Photo::from_pixels(SIDE, SIDE, &pixels)).unwrap();
    if let Some(face) = photo.find_face(None) {
        assert_eq!(face.readings.len(), face.size * face.size);
        assert!(face.outlines.as_flattened().as_flattened().iter().all(|it| it.is_finite()));
    }
});
