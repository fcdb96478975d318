//! What a scan finds.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::puzzle::Face;
use crate::puzzle::color::Color;
use crate::{Format, State};

/// The likeliest legal cube for six photographs or for a set of readings.
///
/// It serializes as the command's JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scan {
    /// The cube. Without a face order, a cube with fixed centers has white up and green in front,
    /// and any other has the first face that was given in front, upright.
    pub state: State,
    /// The names of the colors that the letters URFDLB stand for, such as `white`.
    pub colors: [&'static str; 6],
    /// The same colors as they were seen, in the average light of the photographs.
    pub palette: [Color; 6],
    /// The stickers that could well be another color, as indexes of facelets from 0.
    pub doubts: Vec<usize>,
    /// The other cubes that the faces fit together as, likeliest first.
    pub alternatives: Vec<State>,
    /// Where each face went, in the order in which they were given.
    pub faces: [Placement; 6],
}

/// Where one of the given faces lies on the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// One of the letters URFDLB.
    pub face: &'static str,
    /// The clockwise quarter turns that make it upright as in the net.
    pub turns: usize,
}

impl Placement {
    pub(super) fn new((face, turns): (Face, usize)) -> Self {
        Self { face: face.name(), turns }
    }
}

impl Scan {
    /// Returns the state as facelets.
    pub fn facelets(&self) -> String {
        facelets(&self.state)
    }
}

fn facelets(state: &State) -> String {
    state.write(Format::Facelets).expect("a cube has facelets").into_value()
}

/// Serializes as an object with a key for each face.
struct ByFace<T>([T; 6]);

impl<T: Serialize> Serialize for ByFace<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Face::ALL.map(Face::name).iter().zip(&self.0))
    }
}

impl Serialize for Scan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Scan", 7)?;
        record.serialize_field("state", &self.facelets())?;
        record.serialize_field("puzzle", self.state.puzzle().name())?;
        record.serialize_field("colors", &ByFace(self.colors))?;
        record.serialize_field("palette", &ByFace(self.palette.map(|color| color.to_string())))?;
        record.serialize_field("doubts", &self.doubts)?;
        record.serialize_field(
            "alternatives",
            &Vec::from_iter(self.alternatives.iter().map(facelets)),
        )?;
        record.serialize_field("faces", &self.faces)?;
        record.end()
    }
}
