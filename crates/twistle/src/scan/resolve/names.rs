//! Names for the colors that a scan has learned.

use std::array;

use super::assignment;
use crate::scan::rgb::Rgb;

/// Colors as cameras typically see them. The first six are those of the faces URFDLB.
const KNOWN: [(&str, [u8; 3]); 8] = [
    ("white", [235, 235, 235]),
    ("red", [185, 30, 40]),
    ("green", [30, 170, 90]),
    ("yellow", [225, 225, 70]),
    ("orange", [245, 110, 50]),
    ("blue", [25, 85, 200]),
    ("purple", [125, 55, 175]),
    ("black", [35, 35, 35]),
];
/// The cost of a name that most cubes lack.
const RARE: f32 = 0.12;

pub(super) fn usual_colors() -> [Rgb; 6] {
    array::from_fn(|at| Rgb::from_bytes(KNOWN[at].1))
}

/// A different name for each of six colors.
#[derive(Clone, Copy)]
pub(super) struct Names([usize; 6]);

impl Names {
    /// Tries each color as the white that the others are balanced by, and keeps the best match.
    pub fn of(colors: [Rgb; 6]) -> Self {
        let total: f32 = colors.iter().map(|color| color.norm()).sum();
        let exposure =
            usual_colors().iter().map(|color| color.norm()).sum::<f32>() / (total + 1e-4);
        let casts =
            colors.map(|white| white.map(|it| ((it + 0.05) / (white.value() + 0.05)).max(0.4)));
        let attempts = casts.into_iter().chain([Rgb::WHITE]).map(|cast| {
            let gain = Rgb::WHITE / cast * (cast.norm() / Rgb::WHITE.norm() * exposure);
            let row = |&color: &Rgb| (0..KNOWN.len()).map(move |name| mismatch(color * gain, name));
            let costs: Vec<f32> = colors.iter().flat_map(row).collect();
            let names = assignment::cheapest(&costs, KNOWN.len());
            let cost: f32 = (0..6).map(|color| costs[color * KNOWN.len() + names[color]]).sum();
            (cost + 0.1 * (Rgb::WHITE - cast).squared(), Self(array::from_fn(|color| names[color])))
        });
        attempts.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are attempts").1
    }

    pub fn name(self, color: u8) -> &'static str {
        KNOWN[self.rank(color)].0
    }

    /// Returns the face that has this color in the usual scheme, or a higher number if none has.
    pub fn rank(self, color: u8) -> usize {
        self.0[usize::from(color)]
    }
}

fn mismatch(color: Rgb, name: usize) -> f32 {
    let known = Rgb::from_bytes(KNOWN[name].1);
    let direction = |color: Rgb| color * (1.0 / (color.norm() + 0.05));
    let brightness = ((color.norm() + 0.1) / (known.norm() + 0.1)).ln();
    (direction(color) - direction(known)).squared()
        + 0.2 * brightness * brightness
        + if name < 6 { 0.0 } else { RARE }
}
