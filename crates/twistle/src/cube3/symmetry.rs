//! The 48 symmetries of the cube, mirrors included, as they act on places.

use super::{Cube3, LANE, MODEL, bytes_of_places};
use crate::puzzle::Face;

/// Where one symmetry sends each byte of a cube.
pub(crate) struct Symmetry {
    /// The place's image, numbered within its lane.
    pub image: [u8; 32],
    /// Which sticker of the image the place's first sticker becomes.
    pub offset: [u8; 32],
    /// The image of each face.
    pub faces: [Face; 6],
    /// A mirror reverses the direction of twists.
    pub is_mirror: bool,
}

impl Symmetry {
    /// Returns the symmetries, the identity first.
    pub fn all() -> Vec<Self> {
        let places: Vec<(usize, Vec<Face>)> = bytes_of_places()
            .zip(MODEL.layout().labels.iter().map(|label| Face::in_label(label)))
            .collect();
        let mut symmetries = Vec::new();
        for up in Face::ALL {
            for right in Face::ALL.into_iter().filter(|face| face.axis() != up.axis()) {
                let is_across =
                    |face: &Face| face.axis() != up.axis() && face.axis() != right.axis();
                for front in Face::ALL.into_iter().filter(is_across) {
                    let images =
                        [up, right, front, up.opposite(), right.opposite(), front.opposite()];
                    symmetries.push(from_faces(images, &places));
                }
            }
        }
        symmetries
    }

    /// Returns the 16 symmetries that keep the axis through U and D, the identity first.
    pub fn keeping_up_and_down() -> Vec<Self> {
        Self::all().into_iter().filter(|symmetry| symmetry.offset[0] == 0).collect()
    }

    /// Returns the image of a cube.
    pub fn apply(&self, cube: &Cube3) -> Cube3 {
        let mut image = Cube3::SOLVED;
        for at in bytes_of_places() {
            let (lane, byte) = (at & LANE, cube.0.0[at]);
            let (home, orientations) =
                (lane | usize::from(byte & 15), if lane == 0 { 3 } else { 2 });
            let twist = if self.is_mirror { orientations - (byte >> 4) } else { byte >> 4 };
            let twist = (twist + self.offset[at] + orientations - self.offset[home]) % orientations;
            image.0.0[lane | usize::from(self.image[at])] = twist << 4 | self.image[home];
        }
        image
    }

    pub fn undoes(&self, other: &Self) -> bool {
        bytes_of_places()
            .all(|at| self.image[at & LANE | usize::from(other.image[at])] == (at % LANE) as u8)
    }
}

fn from_faces(images: [Face; 6], places: &[(usize, Vec<Face>)]) -> Symmetry {
    let mut symmetry =
        Symmetry { image: [0; 32], offset: [0; 32], faces: images, is_mirror: false };
    for (from, faces) in places {
        let image = |k: usize| images[faces[k] as usize];
        let is_image = |other: &[Face]| {
            other.len() == faces.len() && (0..faces.len()).all(|k| other.contains(&image(k)))
        };
        let (to, other) =
            places.iter().find(|(_, other)| is_image(other)).expect("a place's image");
        let offset = other.iter().take_while(|&&face| face != image(0)).count();
        symmetry.image[*from] = (to % LANE) as u8;
        symmetry.offset[*from] = offset as u8;
        symmetry.is_mirror |= other[(offset + 1) % other.len()] != image(1);
    }
    symmetry
}
