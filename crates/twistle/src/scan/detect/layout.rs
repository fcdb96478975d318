//! Where the cells of a face lie in an image.

use super::lattice::Site;
use super::plane::{CORNERS, Homography, Parallelogram, Point, point};
use super::raster::Raster;

/// The inner cell in column `x` and row `y` is centered at `(x, y)`.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: usize,
    pub outer_width: f32,
    pub map: Homography,
}

impl Layout {
    /// Returns the layout of a face that has these corners, clockwise from the top left.
    pub fn within(size: usize, outer_width: f32, corners: [Point; 4]) -> Self {
        let side = size as f32 + 2.0 * (outer_width - 1.0);
        Self { size, outer_width, map: Homography::square(0.5 - outer_width, side, corners) }
    }

    /// Returns where the layers begin and end.
    fn lines(&self) -> Vec<f32> {
        let ends = (0..self.size as i32)
            .map(|it| self.layer(it))
            .map(|(middle, width)| middle + width / 2.0);
        [0.5 - self.outer_width].into_iter().chain(ends).collect()
    }

    pub fn corners(&self) -> [Point; 4] {
        let (middle, side) =
            ((self.size - 1) as f32 / 2.0, self.size as f32 + 2.0 * (self.outer_width - 1.0));
        CORNERS.map(|corner| self.map.apply(point(middle, middle) + corner * side))
    }

    /// Moves the corners by coordinate descent until the lines lie on edges. `reach` is the first
    /// step, in pixels.
    pub fn aligned(self, raster: &Raster, reach: f32) -> Self {
        const SAMPLES: usize = 18;
        let lines = self.lines();
        let (start, side) = (lines[0], lines[self.size] - lines[0]);
        let along = (0..SAMPLES).map(|k| start + side * (k as f32 + 0.5) / SAMPLES as f32);
        let places: Vec<Point> = along
            .flat_map(|a| lines.iter().flat_map(move |&b| [point(a, b), point(b, a)]))
            .collect();
        let support = |corners| {
            let map = Homography::square(start, side, corners);
            places.iter().map(|&place| raster.edge(map.apply(place))).sum::<f32>()
        };
        let mut best = (support(self.corners()), self.corners());
        let steps = std::iter::successors(Some(reach), |step| Some(0.7 * step));
        for step in steps.take_while(|&step| step > 0.7).take(10) {
            // A corner moves alone, or with the next one.
            for (first, count) in (0..4).flat_map(|first| [(first, 2), (first, 1)]) {
                for shift in
                    [point(step, 0.0), point(-step, 0.0), point(0.0, step), point(0.0, -step)]
                {
                    let mut corners = best.1;
                    for at in first..first + count {
                        corners[at % 4] = corners[at % 4] + shift;
                    }
                    let moved = (support(corners), corners);
                    if moved.0 > best.0 {
                        best = moved;
                    }
                }
            }
        }
        Self::within(self.size, self.outer_width, best.1)
    }

    /// Returns the middle and the width of a layer, which may lie just outside the face.
    fn layer(&self, index: i32) -> (f32, f32) {
        let (extra, last) = (self.outer_width - 1.0, self.size as i32 - 1);
        let at = index as f32;
        match index {
            ..0 => (at - extra, 1.0),
            0 => (at - extra / 2.0, self.outer_width),
            _ if index < last => (at, 1.0),
            _ if index == last => (at + extra / 2.0, self.outer_width),
            _ => (at + extra, 1.0),
        }
    }

    pub fn place(&self, site: Site) -> Point {
        point(self.layer(site[0]).0, self.layer(site[1]).0)
    }

    pub fn cell(&self, site: Site) -> Parallelogram {
        self.map.rectangle(self.place(site), self.layer(site[0]).1, self.layer(site[1]).1)
    }

    pub fn outline(&self, site: Site) -> [Point; 4] {
        let [width, height] = site.map(|index| self.layer(index).1);
        CORNERS.map(|it| self.map.apply(self.place(site) + point(it.x * width, it.y * height)))
    }
}
