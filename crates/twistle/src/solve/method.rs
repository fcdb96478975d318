//! The methods that a [`Solver`](crate::Solver) offers.

use crate::names::named;

/// A way to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Finds a shortest solution and proves it so.
    Optimal,
    /// Finds a short solution at once, by Kociemba's two-phase search on the 3x3x3, by
    /// reduction on larger cubes, and by insertions on any other puzzle or with any other moves.
    ///
    /// On the 3x3x3 it has at most 20 moves by default, and is optimal if the cube is within 8. On the picture
    /// cube, moves that turn the centers upright follow.
    Fast,
    /// Solves the 3x3x3 in Thistlethwaite's four [steps](crate::Solution::steps), at most 45 moves.
    Thistlethwaite,
    /// Solves the 3x3x3 layer by layer, in [steps](crate::Solution::steps) that a learner can follow.
    Beginner,
    /// Solves the 3x3x3 by a cross, four pairs, OLL and PLL.
    ///
    /// Like the next three, it gives [steps](crate::Solution::steps), and uses any
    /// [time](crate::Limits::time) to find a shorter solve.
    Cfop,
    /// Solves the 3x3x3 by two blocks, CMLL and the last six edges. It counts slice turns.
    Roux,
    /// Solves the 3x3x3 by EOLine, two blocks, OCLL and PLL.
    Zz,
    /// Solves the 3x3x3 as in fewest moves: EO, DR, HTR and a finish. Round brackets in a step hold
    /// moves on the inverse; the solution has none, and has what cancels taken out.
    Fmc,
}

named!(Method, "method", {
    Fast = "fast": "A short solution at once, for any puzzle; at most 20 moves on the 3x3x3",
    Optimal = "optimal": "A shortest solution, proved",
    Thistlethwaite = "thistlethwaite": "Four phases through nested subgroups, at most 45 moves",
    Beginner = "beginner": "Layer by layer, in steps that a learner can follow",
    Cfop = "cfop": "Cross, four pairs, OLL and PLL",
    Roux = "roux": "Two blocks, CMLL and the last six edges",
    Zz = "zz": "EOLine, two blocks, OCLL and PLL",
    Fmc = "fmc": "Fewest moves: EO, DR, HTR and a finish, with NISS",
});
