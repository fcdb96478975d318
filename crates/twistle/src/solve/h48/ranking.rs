//! How promising a root looks for the next length, from its tree at this one.
//!
//! The best order is by the chance of a solution over the reads that a root takes. The factors here
//! are fitted to solutions of 18 moves that were planted below random roots.

/// What was seen below one root.
#[derive(Clone, Copy, Default)]
pub(super) struct RootScore {
    /// The root's children whose pairs were counted, and the sum of their odds.
    children: u32,
    odds: f32,
    /// The nodes with one move more left than the table knows, and those that passed each of its
    /// three top levels.
    nodes: [u32; 4],
}

impl RootScore {
    pub const LAYERS: usize = 4;

    /// Takes a child with so many joined pairs. Each makes a solution below it 2.5 times as likely.
    #[inline(always)]
    pub fn add_child(&mut self, pairs: usize) {
        const ODDS: [f32; 8] = [0.2, 0.5, 1.25, 3.1, 7.8, 19.5, 49.0, 122.0];
        self.children += 1;
        self.odds += ODDS[pairs.min(ODDS.len() - 1)];
    }

    #[inline(always)]
    pub fn add_node(&mut self, layer: usize) {
        self.nodes[layer] = self.nodes[layer].saturating_add(1);
    }

    /// Returns a number that is greater for a better root.
    pub fn rank(&self) -> u32 {
        let [unpruned, top, second, third] = self.nodes.map(|count| count as f32);
        let by_pairs = unpruned * self.odds / self.children.max(1) as f32;
        // A third of all nodes pass the top level. Those that pass the next two are often truly
        // near, and a solution one move longer tends to start the same way.
        let chance = by_pairs + 1.3 * second + 13.0 * third;
        (chance / (1.0 + unpruned + 0.4 * top)).to_bits()
    }
}
