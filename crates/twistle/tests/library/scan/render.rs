//! Seeded pictures of cubes, by ray casting. It shares no code with the scanner.

use std::array;
use std::f32::consts::PI;

type Vector = [f32; 3];

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count as u64) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// Returns a color of a room, in linear light. Few are vivid.
    fn dull_color(&mut self) -> Vector {
        let (grey, spread) = (self.between(0.02, 0.6), self.between(0.0, 1.0).powi(2));
        [(); 3].map(|()| grey * (1.0 + spread * self.within(0.9)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    BlackBody,
    WhiteBody,
    Stickerless,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Camera {
    /// Sharp, from above a table, with the cube near or far.
    Phone,
    /// Blurred and noisy, with the cube held in front of a room.
    Webcam,
}

/// The colors URFDLB of some makes: classic, bright, fluorescent, and one with purple for orange.
const PALETTES: [[u32; 6]; 4] = [
    [0xF0F0F0, 0xB01828, 0x109050, 0xF0D020, 0xF06010, 0x1040A0],
    [0xF5F5F0, 0xE02828, 0x30C848, 0xF0F030, 0xFF8820, 0x2080E8],
    [0xECECEC, 0xA81420, 0x20C060, 0xD8F040, 0xFF6048, 0x1868C8],
    [0xF0F0F0, 0xD02020, 0x20B050, 0xF0E030, 0x8030B0, 0x2070D8],
];

/// What stays the same in all six pictures.
#[derive(Clone, Debug)]
pub struct Scene {
    pub size: usize,
    pub style: Style,
    pub camera: Camera,
    pub palette: usize,
    pub dimensions: [usize; 2],
    /// The width of an outer layer, where an inner one has 1.
    outer_width: f32,
    /// The body around a sticker, or the bevel of a stickerless piece.
    rim: f32,
    rounding: f32,
    /// How much darker the line between two stickerless pieces is.
    seam: f32,
    has_logo: bool,
    background: usize,
    exposure: f32,
    cast: Vector,
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<u8>,
    /// The middle of each sticker of the face.
    pub centers: Vec<[f32; 2]>,
}

impl Scene {
    pub fn new(size: usize, style: Style, camera: Camera, random: &mut Random) -> Self {
        let warmth = random.within(0.35);
        Self {
            size,
            style,
            camera,
            palette: random.below(3),
            dimensions: [[640, 480], [640, 360], [480, 640]][random.below(3)],
            outer_width: if size > 4 { random.between(1.0, 1.4) } else { 1.0 },
            rim: random.between(0.05, 0.11),
            rounding: random.between(0.08, 0.25),
            seam: random.between(0.45, 0.9),
            has_logo: random.chance(0.7),
            background: random.below(5),
            exposure: random.between(0.25, 1.15),
            cast: [1.0 + warmth, 1.0, 1.0 - warmth],
        }
    }

    /// Takes a picture of one face, given as letters. With none, there is only the background.
    pub fn picture(&self, face: Option<&[u8]>, random: &mut Random) -> Picture {
        let [width, height] = self.dimensions;
        let (backdrop, pose) = (Backdrop::new(self, random), Pose::new(self, random));
        let light = Light::new(self, &pose, random);
        let fingers = if self.camera == Camera::Webcam { pose.fingers(random) } else { Vec::new() };
        let sides: Vec<u8> =
            (0..self.size * self.size).map(|_| b"URFDLB"[random.below(6)]).collect();
        let colors = PALETTES[self.palette].map(|it| [16, 8, 0].map(|by| linear((it >> by) as u8)));
        let mut pixels: Vec<Vector> = Vec::with_capacity(width * height);
        for at in
            (0..height).flat_map(|y| (0..width).map(move |x| [x as f32 + 0.5, y as f32 + 0.5]))
        {
            let hit = face.and_then(|face| Some((face, pose.hit(at)?)));
            let (mut color, glare) = match hit {
                Some((face, (true, on))) => {
                    (self.surface(face, &colors, on, &pose), light.glare(at))
                }
                Some((_, (false, on))) => {
                    (self.surface(&sides, &colors, on, &pose).map(|it| 0.5 * it), 0.0)
                }
                None => (backdrop.color(at), 0.0),
            };
            for &(center, radius) in &fingers {
                let depth = 1.0 - squared_distance(at, center) / (radius * radius);
                if depth > 0.0 {
                    color = [0.55, 0.3, 0.2].map(|it| it * (0.6 + 0.5 * depth));
                }
            }
            let shade = light.shade(at);
            pixels.push(array::from_fn(|k| (color[k] * shade + glare) * light.gain[k]));
        }
        let middles: Vec<f32> = (0..self.size).map(|layer| self.middle(layer)).collect();
        let centers = middles.iter().flat_map(|&y| middles.iter().map(move |&x| [x, y]));
        let centers = centers.map(|[x, y]| pose.project([x, y, -0.5])).collect();
        Picture { width, height, rgb: self.develop(pixels, random), centers }
    }

    /// Returns the width of the face, where an inner layer has 1.
    fn extent(&self) -> f32 {
        self.size as f32 + 2.0 * (self.outer_width - 1.0)
    }

    fn middle(&self, layer: usize) -> f32 {
        let extra = (self.outer_width - 1.0) / 2.0;
        let outward = if layer == 0 {
            -extra
        } else if layer == self.size - 1 {
            extra
        } else {
            0.0
        };
        (layer as f32 - (self.size - 1) as f32 / 2.0 + outward) / self.extent()
    }

    /// Returns the color at a point of a face, whose coordinates run from -0.5 to 0.5.
    fn surface(&self, face: &[u8], colors: &[Vector; 6], on: [f32; 2], pose: &Pose) -> Vector {
        let last = self.size - 1;
        let layers =
            on.map(|it| ((it * self.extent() + self.size as f32 / 2.0) as usize).min(last));
        let local: [f32; 2] = array::from_fn(|k| (on[k] - self.middle(layers[k])) * self.extent());
        let halves = layers.map(|it| if it % last == 0 { self.outer_width / 2.0 } else { 0.5 });
        // How far the point lies inside a rounded rectangle that is smaller than its cell.
        let depth = |margin: f32, radius: f32| {
            let [x, y] = array::from_fn(|k| local[k].abs() - halves[k] + margin + radius);
            radius - squared_distance([x.max(0.0), y.max(0.0)], [0.0; 2]).sqrt() - x.max(y).min(0.0)
        };
        let cover = |depth: f32| (0.5 + depth * pose.side / self.extent()).clamp(0.0, 1.0);
        let letter = face[layers[1] * self.size + layers[0]];
        let mut color = colors[b"URFDLB".iter().position(|&it| it == letter).unwrap()];
        let is_inked = squared_distance(local, [0.0; 2]) < 0.09
            && (24.0 * local[0] + 9.0 * local[1]).sin() * (17.0 * local[1]).cos() > -0.1;
        if self.has_logo && letter == b'U' && layers == [self.size / 2; 2] && is_inked {
            color = if local[1] < 0.1 { [0.02, 0.08, 0.5] } else { [0.6, 0.03, 0.03] };
        }
        let piece = cover(depth(0.008, self.rounding));
        match self.style {
            Style::BlackBody => mix([0.008; 3], color, cover(depth(self.rim, self.rounding))),
            Style::WhiteBody => {
                let body = mix([0.75; 3], color, cover(depth(self.rim, self.rounding)));
                body.map(|it| it * (1.0 - self.seam * (1.0 - piece)))
            }
            Style::Stickerless => {
                let bevel = (1.0 - depth(0.0, self.rounding) / (0.5 * self.rim)).clamp(0.0, 1.0);
                color.map(|it| it * (1.0 - 0.25 * bevel) * (1.0 - self.seam * (1.0 - piece)))
            }
        }
    }

    /// Blurs, encodes and adds noise.
    fn develop(&self, mut pixels: Vec<Vector>, random: &mut Random) -> Vec<u8> {
        let (passes, noise) = match self.camera {
            Camera::Phone => (1, random.between(1.0, 5.0)),
            Camera::Webcam => (2 + random.below(3), random.between(4.0, 11.0)),
        };
        for step in [1, self.dimensions[0]].repeat(passes) {
            let before = pixels.clone();
            for at in step..pixels.len() - step {
                let around = mix(before[at - step], before[at + step], 0.5);
                pixels[at] = mix(before[at], around, 0.5);
            }
        }
        let curve: Vec<f32> =
            (0..=1024).map(|k| 255.0 * (k as f32 / 1024.0).powf(2.0 / 2.2)).collect();
        let encode = |&light: &f32| curve[(1024.0 * light.clamp(0.0, 1.0).sqrt()) as usize];
        pixels.as_flattened().iter().map(|it| (encode(it) + random.within(noise)) as u8).collect()
    }
}

/// Where the cube of side 1 is. The camera looks along z at the face where z is -0.5.
struct Pose {
    /// The cube's axes, as the camera has them.
    axes: [Vector; 3],
    distance: f32,
    center: [f32; 2],
    /// The side of the face in pixels.
    side: f32,
}

impl Pose {
    fn new(scene: &Scene, random: &mut Random) -> Self {
        let short = scene.dimensions[0].min(scene.dimensions[1]) as f32;
        let least = (0.25 * short).max(20.0 * scene.extent());
        let side = random.between(least, 0.66 * short);
        let mut axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        for (a, b, degrees) in [(1, 2, 22.0), (0, 2, 22.0), (0, 1, 25.0)] {
            let (sin, cos) = (random.within(degrees) * PI / 180.0).sin_cos();
            for axis in &mut axes {
                (axis[a], axis[b]) = (cos * axis[a] - sin * axis[b], sin * axis[a] + cos * axis[b]);
            }
        }
        let center = scene
            .dimensions
            .map(|it| it as f32 / 2.0)
            .map(|it| it + random.within((it - 0.8 * side).max(0.0)));
        Self { axes, distance: random.between(2.5, 6.0), center, side }
    }

    fn project(&self, on: Vector) -> [f32; 2] {
        let from_face = [on[0], on[1], on[2] + 0.5];
        let seen: Vector =
            array::from_fn(|k| (0..3).map(|axis| self.axes[axis][k] * from_face[axis]).sum());
        array::from_fn(|k| {
            self.center[k] + seen[k] * self.side * self.distance / (self.distance + seen[2])
        })
    }

    /// Returns whether the ray through a pixel meets the front or a side, and where on it.
    fn hit(&self, at: [f32; 2]) -> Option<(bool, [f32; 2])> {
        let [x, y] = array::from_fn(|k| (at[k] - self.center[k]) / self.side);
        if x * x + y * y > 1.5 {
            return None;
        }
        let ray = self.axes.map(|axis| axis[0] * x + axis[1] * y + axis[2] * self.distance);
        let mut eye = self.axes.map(|axis| -axis[2] * self.distance);
        eye[2] -= 0.5;
        (0..3).rev().filter(|&axis| eye[axis].abs() > 0.5).find_map(|axis| {
            let along = (0.5_f32.copysign(eye[axis]) - eye[axis]) / ray[axis];
            let on = [1, 2].map(|k| eye[(axis + k) % 3] + along * ray[(axis + k) % 3]);
            on.iter().all(|it| it.abs() < 0.5).then_some((axis == 2, on))
        })
    }

    /// Returns fingertips that reach a little over two sides of the face.
    fn fingers(&self, random: &mut Random) -> Vec<([f32; 2], f32)> {
        let places = [[-1.0, 0.2], [1.0, -0.25], [1.0, 0.05], [1.0, 0.33]];
        let finger = |[x, y]: [f32; 2]| {
            (self.project([x * random.between(0.61, 0.67), y, -0.5]), 0.15 * self.side)
        };
        places.map(finger).into()
    }
}

struct Light {
    gain: Vector,
    slope: [f32; 2],
    center: [f32; 2],
    /// The middle, the radius and the strength of a reflection.
    highlight: ([f32; 2], f32, f32),
}

impl Light {
    fn new(scene: &Scene, pose: &Pose, random: &mut Random) -> Self {
        let exposure = scene.exposure * random.within(0.5).exp();
        let spot = pose.project([random.within(0.5), random.within(0.5), -0.5]);
        let strength = if random.chance(0.35) { random.between(0.2, 1.5) } else { 0.0 };
        Self {
            gain: scene.cast.map(|it| it * exposure * random.within(0.15).exp()),
            slope: [(); 2].map(|()| random.within(0.4) / pose.side),
            center: pose.center,
            highlight: (spot, random.between(0.04, 0.13) * pose.side, strength),
        }
    }

    fn shade(&self, at: [f32; 2]) -> f32 {
        (1.0 + (0..2).map(|k| self.slope[k] * (at[k] - self.center[k])).sum::<f32>())
            .clamp(0.5, 1.5)
    }

    fn glare(&self, at: [f32; 2]) -> f32 {
        let (spot, radius, strength) = self.highlight;
        0.004
            + strength
                * (1.0 - squared_distance(at, spot) / (3.0 * radius * radius)).max(0.0).powi(3)
    }
}

/// A plain wall, wood, tiles, a keyboard, or the clutter of a room.
struct Backdrop {
    kind: usize,
    colors: [Vector; 2],
    period: f32,
    turn: (f32, f32),
    /// The middle, the half sides and the color of each thing.
    things: Vec<([f32; 2], [f32; 2], Vector)>,
}

impl Backdrop {
    fn new(scene: &Scene, random: &mut Random) -> Self {
        let thing = |_| {
            let center = scene.dimensions.map(|it| random.between(0.0, it as f32));
            (center, [(); 2].map(|()| random.between(6.0, 70.0)), random.dull_color())
        };
        Self {
            kind: scene.background,
            things: (0..if scene.background == 4 { 25 } else { 0 }).map(thing).collect(),
            colors: [random.dull_color(), random.dull_color()],
            period: random.between(22.0, 70.0),
            turn: random.within(0.5).sin_cos(),
        }
    }

    fn color(&self, at: [f32; 2]) -> Vector {
        let (sin, cos) = self.turn;
        let [x, y] = [cos * at[0] - sin * at[1], sin * at[0] + cos * at[1]]
            .map(|it| 50.0 + it / self.period);
        let fraction = |value: f32| value - value as u32 as f32;
        let wave = |value: f32| (2.0 * fraction(value) - 1.0).abs();
        let is_joint = |x: f32, width: f32| fraction(x) < width || fraction(y) < width;
        match self.kind {
            1 => [0.45, 0.25, 0.1].map(|it| it * (0.7 + 0.4 * wave(3.0 * y + wave(0.2 * x)))),
            2 => self.colors[usize::from(is_joint(x, 0.08))],
            3 => [if is_joint(x + 0.3 * y as u32 as f32, 0.15) { 0.3 } else { 0.02 }; 3],
            _ => {
                let covers = |it: &&([f32; 2], [f32; 2], _)| {
                    (0..2).all(|k| (at[k] - it.0[k]).abs() < it.1[k])
                };
                self.things.iter().find(covers).map_or(self.colors[0], |it| it.2)
            }
        }
    }
}

fn linear(byte: u8) -> f32 {
    (f32::from(byte) / 255.0).powf(2.2)
}

fn mix(from: Vector, to: Vector, share: f32) -> Vector {
    array::from_fn(|k| from[k] + (to[k] - from[k]) * share)
}

fn squared_distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}
