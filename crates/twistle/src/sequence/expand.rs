//! Expands repeats and commutators, and inverts a sequence.

use crate::notation::{Group, Layers, MAX_MOVES, Move, Node, Operator, Special, in_order};
use crate::{Alg, Error, ErrorCode, Puzzle};

impl Alg {
    /// Returns the moves one by one, with repeats and commutators written out.
    ///
    /// More than 4,000,000 are refused as [`ErrorCode::TooLarge`].
    ///
    /// ```
    /// let alg: twistle::Alg = "[R, U2]".parse()?;
    /// let moves: Vec<String> = alg.moves()?.map(|step| step.to_string()).collect();
    /// assert_eq!(moves, ["R", "U2", "R'", "U2'"]);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn moves(&self) -> Result<impl ExactSizeIterator<Item = Self> + use<>, Error> {
        Ok(self.flatten(Undo::Literally)?.into_iter().map(|step| Self::from_moves([step])))
    }

    fn flatten(&self, undo: Undo) -> Result<Vec<Move>, Error> {
        if self.length() > MAX_MOVES as u64 {
            let message = format!("written out, this has more than {MAX_MOVES} moves");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let mut moves = Vec::with_capacity(self.length() as usize);
        undo.write_out(self, 1, &mut moves);
        Ok(moves)
    }
}

impl Puzzle {
    /// Returns `alg` with its repeats and commutators written out. No moves are merged.
    ///
    /// The errors are a move that this puzzle lacks, and a result of more than 4,000,000 moves.
    ///
    /// ```
    /// let cube = twistle::Puzzle::cube(3)?;
    /// assert_eq!(cube.expand(&"[F: [R, U2]]".parse()?)?.to_string(), "F R U2 R' U2 F'");
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn expand(&self, alg: &Alg) -> Result<Alg, Error> {
        Ok(Alg::from_moves(self.flat_moves(alg)?))
    }

    /// Returns the moves of [`Puzzle::expand`].
    pub(crate) fn flat_moves(&self, alg: &Alg) -> Result<Vec<Move>, Error> {
        self.check(alg)?;
        alg.flatten(self.undo())
    }

    /// Returns the sequence that undoes `alg`, with its brackets kept.
    ///
    /// ```
    /// let cube = twistle::Puzzle::cube(3)?;
    /// assert_eq!(cube.invert(&"F2 (R U)3 [R, D]".parse()?)?.to_string(), "[D, R] (U' R')3 F2");
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn invert(&self, alg: &Alg) -> Result<Alg, Error> {
        self.check(alg)?;
        Ok(self.undo().alg(alg))
    }

    pub(super) fn undo(&self) -> Undo {
        match self.special() {
            Some(Special::Clock) => Undo::OnClock,
            _ if self.cube_shape().is_some() => Undo::OnCube,
            _ => Undo::Literally,
        }
    }
}

/// How the inverse of a move is spelled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Undo {
    Literally,
    /// `R2` undoes itself, and needs no prime.
    OnCube,
    /// The WCA's notation has no `y2'`.
    OnClock,
}

impl Undo {
    pub fn amount(self, amount: i64) -> i64 {
        if self == Self::OnCube && amount == 2 { 2 } else { -amount }
    }

    fn repeated(self, step: &Move, times: i64) -> Move {
        // Out of its place, a move has no neighbor to share a number with.
        let layers = if step.layers.is_unstated() { Layers::Unstated } else { step.layers };
        let amount = step.amount * times.abs();
        let is_own_inverse = self == Self::OnClock && step.family == "y2";
        Move {
            layers,
            amount: if times < 0 && !is_own_inverse { self.amount(amount) } else { amount },
            ..step.clone()
        }
    }

    fn alg(self, alg: &Alg) -> Alg {
        let nodes = alg.nodes.iter().rev().map(|node| match node {
            Node::Move(step) => Node::Move(self.repeated(step, -1)),
            Node::Group(group) => self.group(group).into(),
        });
        Alg { nodes: nodes.collect() }
    }

    fn group(self, group: &Group) -> Group {
        let (first, amount) = (&group.first, group.amount);
        match &group.second {
            _ if amount < 0 => Group { amount: -amount, ..group.clone() },
            None => Group::new(self.alg(first), None, amount),
            Some((Operator::Commutator, second)) => {
                Group::new(second.clone(), Some((Operator::Commutator, first.clone())), amount)
            }
            Some((Operator::Conjugate, second)) => {
                Group::new(first.clone(), Some((Operator::Conjugate, self.alg(second))), amount)
            }
            Some((Operator::Slash, second)) => {
                Group::new(self.alg(first), Some((Operator::Slash, second.clone())), amount)
            }
        }
    }

    /// Appends `alg` once, undone if `sign` is -1.
    fn write_out(self, alg: &Alg, sign: i64, moves: &mut Vec<Move>) {
        for node in in_order(alg.nodes.iter(), sign) {
            match node {
                Node::Move(step) => moves.push(self.repeated(step, sign)),
                Node::Group(group) if group.length > 0 => self.write_group(group, sign, moves),
                Node::Group(_) => {}
            }
        }
    }

    /// Each operand is walked once and copied after that, so the time is that of the output.
    fn write_group(self, group: &Group, sign: i64, moves: &mut Vec<Move>) {
        let (start, amount) = (moves.len(), sign * group.amount);
        let operands: Vec<&Alg> = group.operands().collect();
        let mut written = [None, None];
        for &(at, times) in in_order(group.pattern().iter(), amount) {
            let times = times * amount.signum();
            if let [Node::Move(step)] = &operands[at].nodes[..] {
                moves.push(self.repeated(step, times));
                continue;
            }
            for _ in 0..times.abs() {
                let Some((range, first_sign)) = written[at].clone() else {
                    let from = moves.len();
                    self.write_out(operands[at], times.signum(), moves);
                    written[at] = Some((from..moves.len(), times.signum()));
                    continue;
                };
                let sign = times.signum() * first_sign;
                for index in in_order(range, sign) {
                    moves.push(self.repeated(&moves[index], sign));
                }
            }
        }
        let once = start..moves.len();
        (1..amount.abs()).for_each(|_| moves.extend_from_within(once.clone()));
    }
}
