//! Groups blobs into square lattices.
//!
//! A lattice grows from one blob, whose shape gives the axes. Each round takes in the blobs that lie
//! where a neighbor should, and refits the homography.

use std::collections::BTreeMap;

use super::blobs::Blob;
use super::plane::{CORNERS, Correspondence, Homography, Parallelogram, Point, point};
use crate::scan::SIZES;

const MOST_SEEDS: usize = 100;
const MOST_LATTICES: usize = 12;
/// How far from its place a blob may lie, in pitches. The outer layers of big cubes are wider.
const TOLERANCE: f32 = 0.3;

/// A column and a row.
pub(super) type Site = [i32; 2];

pub(super) struct Lattice {
    /// From sites to the image.
    pub map: Homography,
    /// The index of the blob at each site that has one.
    pub members: BTreeMap<Site, usize>,
    /// The cell of site `[0, 0]`, as the first blob suggests it.
    seed: Parallelogram,
}

pub(super) fn center(site: Site) -> Point {
    point(site[0] as f32, site[1] as f32)
}

/// Returns the most promising lattices. A lattice may be one blob alone.
pub(super) fn find(blobs: &[Blob]) -> Vec<Lattice> {
    let promise = |at: usize| {
        let blob = &blobs[at];
        let shape =
            (0.3 + blob.squareness) * blob.stability.min(4) as f32 * blob.shape.side().sqrt();
        shape * (0.3 + blob.color.saturation()) * blob.color.value().sqrt()
    };
    let mut seeds: Vec<usize> = (0..blobs.len()).filter(|&at| blobs[at].squareness > 0.2).collect();
    seeds.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
    let (mut lattices, mut uses) = (Vec::new(), vec![0; blobs.len()]);
    for seed in seeds {
        if uses[seed] < 3 && lattices.len() < MOST_SEEDS {
            let lattice = Lattice::grow(blobs, seed);
            let mut members: Vec<usize> = lattice.members.values().copied().collect();
            members.sort_unstable();
            // A blob of another size, slant or color may have been taken in by chance, and gets its own turn.
            for &member in members.iter().filter(|&&at| are_alike(&blobs[at], &blobs[seed])) {
                uses[member] += 1;
            }
            let total: f32 = members.iter().map(|&at| promise(at)).sum();
            lattices.push((total / (members.len() as f32).sqrt(), members, lattice));
        }
    }
    lattices.sort_by(|a, b| b.0.total_cmp(&a.0));
    lattices.dedup_by(|a, b| a.1 == b.1);
    // Many lattices on one tiled floor must not crowd out the cube's.
    uses.fill(0);
    let is_new = |(_, members, _): &(f32, Vec<usize>, Lattice)| {
        let known = members.iter().filter(|&&at| uses[at] >= 2).count();
        for &member in members {
            uses[member] += 1;
        }
        3 * known < 2 * members.len()
    };
    lattices.into_iter().filter(is_new).take(MOST_LATTICES).map(|(_, _, it)| it).collect()
}

fn are_alike(a: &Blob, b: &Blob) -> bool {
    (a.shape.right - b.shape.right).length() < 0.2 * b.shape.side()
        && a.color.contrast(b.color) < 0.3
}

impl Lattice {
    fn grow(blobs: &[Blob], first: usize) -> Self {
        let shape = blobs[first].shape;
        let is_near = |other: &Parallelogram| {
            (0.55..1.8).contains(&(other.side() / shape.side()))
                && (other.center - shape.center).length() < 14.0 * shape.side()
        };
        let near: Vec<usize> = (0..blobs.len()).filter(|&at| is_near(&blobs[at].shape)).collect();
        let seed = shape.scaled(pitch_ratio(&shape, near.iter().map(|&at| &blobs[at].shape)));
        let map = Homography::affine(Point::default(), &seed);
        let mut lattice = Self { map, members: [([0, 0], first)].into(), seed };
        // A gap is crossed only when no neighbor is left.
        while lattice.extend(blobs, &near, 1) || lattice.extend(blobs, &near, 2) {
            lattice.map = lattice.fit(blobs, |site| Some(center(site))).unwrap_or(lattice.map);
        }
        lattice
    }

    /// Adds the blobs that lie within `reach` sites of a member, and returns whether there are any.
    fn extend(&mut self, blobs: &[Blob], candidates: &[usize], reach: i32) -> bool {
        let inverse = self.map.inverse();
        let mut found = BTreeMap::<Site, (f32, usize)>::new();
        for &at in candidates {
            let shape = &blobs[at].shape;
            let place = inverse.apply(shape.center);
            let site = [place.x, place.y].map(|it| it.round() as i32);
            let offset = (place - center(site)).length();
            let is_in_range = site.iter().all(|it| it.unsigned_abs() as usize <= *SIZES.end());
            if !(offset < TOLERANCE && is_in_range) || self.members.contains_key(&site) {
                continue;
            }
            let [right, down] =
                [shape.right, shape.down].map(|it| inverse.apply(shape.center + it) - place);
            let extents = [point(right.x, down.x).length(), point(right.y, down.y).length()];
            let is_reached = |member: &Site| (0..2).all(|k| (member[k] - site[k]).abs() <= reach);
            if extents.iter().all(|it| (0.55..1.45).contains(it))
                && self.members.keys().any(is_reached)
            {
                let misfit = offset + extents.iter().map(|it| (it - 0.85).abs()).sum::<f32>();
                let best = found.entry(site).or_insert((misfit, at));
                if misfit < best.0 {
                    *best = (misfit, at);
                }
            }
        }
        self.members.extend(found.iter().map(|(&site, &(_, at))| (site, at)));
        !found.is_empty()
    }

    /// Fits the map to the members' centers, where `place` gives each a point of the face.
    pub fn fit(&self, blobs: &[Blob], place: impl Fn(Site) -> Option<Point>) -> Option<Homography> {
        let mut pairs: Vec<Correspondence> = Vec::new();
        for (&site, &at) in &self.members {
            pairs.extend(place(site).map(|place| (place, blobs[at].shape.center, 1.0)));
        }
        // The first blob's axes settle what the centers leave open, as when they are in one row.
        let (place, seen, _) = *pairs.first()?;
        let cell = Parallelogram { center: seen, ..self.seed };
        pairs.extend(CORNERS.map(|corner| (place + corner, cell.at(corner), 0.05)));
        Homography::fit(&pairs, self.seed.side())
    }
}

/// Estimates how much larger a cell is than its sticker, from the blobs around it.
fn pitch_ratio<'a>(shape: &Parallelogram, others: impl Iterator<Item = &'a Parallelogram>) -> f32 {
    let ratio = |other: &Parallelogram| {
        let place = shape.locate(other.center);
        let (far, near) = (place.x.abs().max(place.y.abs()), place.x.abs().min(place.y.abs()));
        let is_aligned = near < 0.2 * far || near > 0.8 * far;
        let is_alike = (0.75..1.33).contains(&(other.side() / shape.side()));
        (is_aligned && is_alike && (0.9..1.8).contains(&far)).then_some(far)
    };
    let mut ratios: Vec<f32> = others.filter_map(ratio).collect();
    ratios.sort_by(f32::total_cmp);
    ratios.get(ratios.len() / 2).copied().unwrap_or(1.0 + 1.5 / shape.side())
}
