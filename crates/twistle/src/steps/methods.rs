//! CFOP, ZZ and Roux as lists of steps. In the first two layers, a candidate's tag is its set of
//! solved slots.

use super::coordinate::{Aspect, CENTERS, CORNERS, EDGES, pieces};
use super::heuristic::Subgoal;
use super::last_layer::CaseSet;
use super::stage::{Kind, Stage, Tag, Variant, Way};
use super::turn::powers;

/// Each slot's edge and corner, and the colors of its edge.
const SLOTS: [(&str, &str); 4] =
    [("FR DFR", "{F}-{R}"), ("BR DRB", "{B}-{R}"), ("FL DLF", "{F}-{L}"), ("BL DBL", "{B}-{L}")];
const RIGHT: Tag = 0b0011;
const LEFT: Tag = 0b1100;

fn search(moves: &str, aspects: impl IntoIterator<Item = Aspect>) -> Way {
    let aspects = aspects.into_iter().filter(|&aspect| aspect != Aspect::NONE).collect();
    Way::Search(Subgoal { turns: powers(moves), aspects })
}

fn solved(labels: &str) -> Aspect {
    Aspect::solved(pieces(labels))
}

fn stage(name: &str, description: &str, goal: &str, way: Way) -> Stage {
    Stage::new(Kind::Pieces, vec![Variant { to: 0, ..Variant::new(name, description, goal, way) }])
}

/// Returns the edges and the corners of some slots on one side, with its bottom edge if there are any.
fn block(slots: Tag, side: Tag) -> [Aspect; 2] {
    let pairs = (0..4).filter(|slot| (slots & side) >> slot & 1 == 1).map(|it| pieces(SLOTS[it].0));
    let bottom = pieces(if side == RIGHT { "DR" } else { "DL" });
    let all = pairs.fold(0, |all, pair| all | pair | bottom);
    [all & EDGES, all & CORNERS].map(Aspect::solved)
}

/// Returns a stage for each of some slots, which fills any one that is left. The variant comes from
/// the slots that are filled before, and the new one.
fn slot_stages(slots: Tag, variant: impl Fn(Tag, usize) -> Variant) -> Vec<Stage> {
    let stage = |filled: u32| {
        let mut variants = Vec::new();
        for from in (0..16).filter(|from: &Tag| from & !slots == 0 && from.count_ones() == filled) {
            for slot in (0..4).filter(|slot| (slots & !from) >> slot & 1 == 1) {
                variants.push(Variant { from, to: from | 1 << slot, ..variant(from, slot) });
            }
        }
        Stage::new(Kind::Pieces, variants)
    };
    (0..slots.count_ones()).map(stage).collect()
}

/// Says what a step of block building does: it begins its side's block, or completes it.
fn block_description(from: Tag, slot: usize) -> String {
    let (side, center) = if slot < 2 { (RIGHT, "{R}") } else { (LEFT, "{L}") };
    match from & side {
        0 => format!("Build the square of the {} pair and the {{D}}-{center} edge.", SLOTS[slot].1),
        _ => format!("Add the {} pair to its square.", SLOTS[slot].1),
    }
}

fn last_layer(orienting: &str, description: &str) -> [Stage; 2] {
    let [orient, permute] = [CaseSet::Oll, CaseSet::Pll].map(Way::Algorithm);
    [
        stage(orienting, description, "The top is {U}.", orient),
        stage(
            "pll",
            "Put the pieces of the last layer in their places.",
            "The cube is solved.",
            permute,
        ),
    ]
}

pub(super) fn cfop() -> Vec<Stage> {
    let cross = [solved("DR DF"), solved("DL DB")];
    let mut stages = vec![stage(
        "cross",
        "Solve the four {D} edges.",
        "The bottom has a cross in {D} that matches the centers around it.",
        search("U D R L F B", cross),
    )];
    stages.extend(slot_stages(RIGHT | LEFT, |from, slot| {
        let filled = (0..4).filter(|it| from >> it & 1 == 1).chain([slot]);
        let aspects = cross.into_iter().chain(filled.map(|it| solved(SLOTS[it].0)));
        let description =
            format!("Pair the {} edge with its corner, and insert them.", SLOTS[slot].1);
        Variant::new(
            "f2l",
            &description,
            "The first two layers are solved.",
            search("U R L F B", aspects),
        )
    }));
    stages.extend(last_layer("oll", "Orient the last layer."));
    stages
}

pub(super) fn zz() -> Vec<Stage> {
    let mut stages = vec![stage(
        "eoline",
        "Orient all edges, and solve the {D}-{F} and {D}-{B} edges.",
        "Turns of R, U and L alone can solve the cube.",
        search("U D R L F B", [solved("DF DB"), Aspect::oriented(EDGES)]),
    )];
    stages.extend(slot_stages(RIGHT | LEFT, |from, slot| {
        let sides = if slot < 2 { [LEFT, RIGHT] } else { [RIGHT, LEFT] };
        let way = search("U R L", sides.into_iter().flat_map(|side| block(from | 1 << slot, side)));
        Variant::new("f2l", &block_description(from, slot), "The first two layers are solved.", way)
    }));
    stages.extend(last_layer("ocll", "Orient the corners of the last layer."));
    stages
}

pub(super) fn roux() -> Vec<Stage> {
    let mut stages = vec![stage(
        "first-block",
        "Build the {L} block, with {D} on the bottom.",
        "A 1x2x3 block is solved on the left.",
        search("U D R L F B M r", block(LEFT, LEFT)),
    )];
    stages.extend(slot_stages(RIGHT, |from, slot| {
        let way = search("U R M r", block(from | 1 << slot, RIGHT));
        Variant::new("second-block", &block_description(from, slot), "Both blocks are solved.", way)
    }));
    stages.push(stage(
        "cmll",
        "Solve the top corners among themselves.",
        "A turn of U at most solves the corners.",
        Way::Algorithm(CaseSet::Cmll),
    ));
    let (flip, centers) = (Aspect::oriented(EDGES), Aspect::gathered(pieces("U D"), 0));
    let last_six = [
        ("Orient the last six edges.", [flip, centers]),
        (
            "Solve the {U}-{L} and {U}-{R} edges.",
            [Aspect { solved: pieces("UL UR"), ..flip }, Aspect { solved: CORNERS, ..centers }],
        ),
        ("Solve the M slice.", [EDGES, CORNERS | CENTERS].map(Aspect::solved)),
    ];
    stages.extend(last_six.map(|(description, aspects)| {
        stage("lse", description, "The cube is solved.", search("U M", aspects))
    }));
    stages
}
