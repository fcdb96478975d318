//! The exact distance of every element of a small group, numbered through its stabilizer chain.

use super::bfs::{Edge, Frontier, Graph, bfs_bytes};
use super::{Cell, ExactTable, Resources, SECONDS_A_NODE};
use crate::group::{Chain, Coloring, Images, Numbering};
use crate::math::permutation::inverse;
use crate::runtime::{Job, Reservation, Stopped, share};
use crate::storage::TableCost;

/// The Cayley graph of a group, as move tables.
pub(crate) struct GroupGraph {
    pub numbering: Numbering,
    moves: usize,
    /// For each row and each move, where the row's first cell goes.
    links: Vec<Cell>,
    /// See [`Numbering::products`].
    products: Vec<u16>,
    /// For each column, that of its inverse.
    inverses: Vec<u16>,
}

pub(crate) struct GroupTable {
    graph: GroupGraph,
    distances: Vec<u16>,
    _memory: Reservation,
}

impl GroupGraph {
    /// Returns the memory that a graph and its search take.
    pub fn bytes(numbering: &Numbering, moves: usize) -> u64 {
        let Numbering { rows, columns, .. } = *numbering;
        let links = rows as u64 * (size_of::<Cell>() * moves) as u64;
        links + 2 * columns.pow(2) as u64 + bfs_bytes(rows, columns)
    }

    pub fn new(
        chain: &Chain,
        numbering: Numbering,
        moves: &[Images],
        job: &Job,
    ) -> Result<Self, Stopped> {
        /// The rows that a thread takes at a time.
        const STRIP: usize = 1024;
        let mut links = vec![Cell::default(); numbering.rows * moves.len()];
        let strips = links.chunks_mut(STRIP * moves.len().max(1)).enumerate();
        share(job.threads, strips, |(strip, links)| {
            numbering.link(chain, moves, STRIP * strip, links);
            job.check()
        })?;
        let products = numbering.products(chain);
        let inverse = |row: &[u16]| row.iter().position(|&product| product == 0);
        let inverses = products.chunks(numbering.columns).filter_map(inverse);
        let inverses = inverses.map(|column| column as u16).collect();
        Ok(Self { numbering, moves: moves.len(), links, products, inverses })
    }

    /// Returns the cell of a coloring in which no color repeats, if the group has it.
    pub fn cell(&self, chain: &Chain, colors: &[u32]) -> Option<Cell> {
        let element = inverse(colors);
        chain.contains(&element).then(|| self.numbering.cell(chain, &element))
    }

    /// Returns the column of each column followed by `column`.
    fn times(&self, column: u16) -> &[u16] {
        &self.products[usize::from(column) * self.numbering.columns..][..self.numbering.columns]
    }

    /// Runs [`Graph::search`] on the elements.
    pub fn search<T: Send>(
        &self,
        goals: &[Cell],
        entries: &mut [T],
        encode: impl Fn(usize) -> T + Sync,
        job: &Job,
        on_level: impl FnMut(usize, u64, &Frontier) -> bool,
    ) -> Result<(), Stopped> {
        let edge = |row: usize, step: usize| {
            let link = self.links[row * self.moves + step];
            let forward = self.times(link.column);
            let backward = self.times(self.inverses[usize::from(link.column)]);
            Edge {
                row: link.row as usize,
                forward: move |column: usize| forward[column].into(),
                backward: move |column: usize| backward[column].into(),
            }
        };
        let Numbering { rows, columns, .. } = self.numbering;
        let graph = Graph { rows, columns, costs: &vec![1; self.moves], edge };
        graph.search::<false, T>(goals, entries, |distance, _| encode(distance), job, on_level)
    }
}

impl GroupTable {
    pub fn cost(chain: &Chain) -> TableCost {
        /// Larger groups are served as well by a perimeter, in far less memory.
        const MOST_ELEMENTS: f64 = 1e8;
        /// What an element costs, in nodes of a search.
        const NODES_AN_ELEMENT: f64 = 0.25;
        if chain.magnitude() > MOST_ELEMENTS {
            return TableCost::NEVER;
        }
        TableCost::saving_all(NODES_AN_ELEMENT * chain.magnitude() * SECONDS_A_NODE)
    }

    /// Returns `None` if the table does not fit, if a distance does not fit 16 bits, or if the moves
    /// do not join the goals.
    pub fn new(
        chain: &Chain,
        goals: &[Coloring],
        resources: Resources,
    ) -> Result<Option<Self>, Stopped> {
        let Resources { moves, context, deadline, free_bytes, .. } = resources;
        let Some(numbering) = Numbering::new(chain, moves.len()) else { return Ok(None) };
        let elements = numbering.rows * numbering.columns;
        let bytes = GroupGraph::bytes(&numbering, moves.len()) + 2 * elements as u64;
        if !goals.iter().all(|goal| chain.contains(goal)) || free_bytes(bytes) < bytes {
            return Ok(None);
        }
        let (_memory, job) =
            (context.memory.reserve(bytes), Job::silent(context.threads.size, deadline));
        let graph = GroupGraph::new(chain, numbering, &Vec::from_iter(moves.images()), &job)?;
        let goals: Vec<_> = goals.iter().filter_map(|goal| graph.cell(chain, goal)).collect();
        let (mut distances, mut fits) = (vec![0; elements], true);
        graph.search(
            &goals,
            &mut distances,
            |distance| distance as u16,
            &job,
            |distance, _, _| {
                fits = distance <= u16::MAX.into();
                fits
            },
        )?;
        Ok(fits.then_some(Self { graph, distances, _memory }))
    }

    pub fn cell(&self, chain: &Chain, colors: &[u32]) -> Option<Cell> {
        self.graph.cell(chain, colors)
    }
}

impl ExactTable for GroupTable {
    fn after(&self, cell: Cell, step: usize) -> Cell {
        let link = self.graph.links[cell.row as usize * self.graph.moves + step];
        Cell { column: self.graph.times(link.column)[usize::from(cell.column)], ..link }
    }

    fn distance(&self, cell: Cell) -> Option<usize> {
        let index = cell.row as usize * self.graph.numbering.columns + usize::from(cell.column);
        Some(self.distances[index].into())
    }

    fn counts(&self) -> Vec<u64> {
        super::exact::count_cells(self, self.graph.numbering.rows, self.graph.numbering.columns)
    }
}
