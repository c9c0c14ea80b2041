//! A minor of an edge game or a vertex game, in one form: a graph whose nodes are the free items, and what Maker has
//! joined. An edge is a node with two neighbours. Each operation takes near-linear time.

use crate::base::{Adjacency, Graph, NONE, UnionFind, distances};
use crate::methods::search::live::number_live_vertices;
use crate::model::{Claim, Item, Minor, Position, SOURCE, Side, TARGET};

/// Every node lies on a path between the terminals, which are the nodes 0 and 1.
#[derive(Clone)]
pub struct Network {
    graph: Graph,
    adjacency: Adjacency,
    /// The item of each node. A node without one is Maker's.
    items: Vec<Option<Item>>,
}

impl Network {
    /// The network of a game that is not over.
    pub fn of(position: &Position) -> Network {
        let board = position.board();
        if board.claim() == Claim::Vertices {
            let items: Vec<_> =
                (0..board.vertex_count() as u32).map(|vertex| Some(Item::at(vertex))).collect();
            let poles = board.terminals().each_ref().map(|side| side[0]);
            return Network::reduced(
                board.graph(),
                &items,
                position.owners(),
                position.maker_components(),
                poles,
            );
        }
        let Minor { graph, items, .. } = Minor::of(position);
        let halves = (graph.vertex_count as u32..)
            .zip(&graph.ends)
            .flat_map(|(node, ends)| ends.map(|end| [end, node]));
        let nodes: Vec<_> =
            std::iter::repeat_n(None, graph.vertex_count).chain(items.into_iter().map(Some)).collect();
        Network::live(Graph { vertex_count: nodes.len(), ends: halves.collect() }, &nodes)
    }

    /// Deletes Breaker's nodes, and merges Maker's as they are `joined`.
    fn reduced(
        graph: &Graph,
        items: &[Option<Item>],
        owners: &[Option<Side>],
        mut joined: UnionFind,
        poles: [u32; 2],
    ) -> Network {
        let (mut numbers, mut nodes) = (vec![NONE; items.len()], vec![None; 2]);
        for (pole, number) in poles.into_iter().zip([SOURCE, TARGET]) {
            numbers[joined.find(pole) as usize] = number;
        }
        let mut number = |node: u32| {
            let root = joined.find(node) as usize;
            if numbers[root] == NONE {
                numbers[root] = nodes.len() as u32;
                nodes.push(items[root].filter(|_| owners[root].is_none()));
            }
            numbers[root]
        };
        let open = graph
            .ends
            .iter()
            .filter(|ends| ends.iter().all(|&end| owners[end as usize] != Some(Side::Breaker)));
        let ends = open.map(|ends| ends.map(&mut number)).filter(|[u, v]| u != v).collect();
        Network::live(Graph { vertex_count: nodes.len(), ends }, &nodes)
    }

    fn live(mut graph: Graph, nodes: &[Option<Item>]) -> Network {
        let numbers = number_live_vertices(&graph);
        let mut items = vec![None; numbers.iter().filter(|&&number| number != NONE).count()];
        for (&number, &item) in numbers.iter().zip(nodes).filter(|(number, _)| **number != NONE) {
            items[number as usize] = item;
        }
        graph.ends.retain_mut(|ends| {
            *ends = ends.map(|end| numbers[end as usize]);
            !ends.contains(&NONE)
        });
        graph.vertex_count = items.len();
        Network { adjacency: Adjacency::new(&graph), graph, items }
    }

    pub fn node_count(&self) -> usize {
        self.items.len()
    }

    /// The free nodes, with their items.
    pub fn free(&self) -> impl Iterator<Item = (u32, Item)> {
        (0..).zip(&self.items).filter_map(|(node, &item)| Some((node, item?)))
    }

    pub fn items(&self) -> Vec<Item> {
        self.free().map(|(_, item)| item).collect()
    }

    /// A rank for each node, from those of the items.
    pub fn ranks(&self, rank: impl Fn(Item) -> f64) -> Vec<f64> {
        self.items.iter().map(|item| item.map_or(0.0, &rank)).collect()
    }

    /// Gives the items of each path without branches the mean of their ranks, as none differs from the others.
    pub fn even_out(&self, ranks: &mut [f64]) {
        let (mut series, mut sums) = (UnionFind::new(ranks.len()), vec![(0.0, 0.0); ranks.len()]);
        let is_in_series = |&node: &u32| node > TARGET && self.adjacency.at(node).len() == 2;
        for &[u, v] in self.graph.ends.iter().filter(|ends| ends.iter().all(is_in_series)) {
            series.join(u, v);
        }
        for (node, _) in self.free() {
            let (sum, count) = &mut sums[series.find(node) as usize];
            (*sum, *count) = (*sum + ranks[node as usize], *count + 1.0);
        }
        for (node, _) in self.free() {
            let (sum, count) = sums[series.find(node) as usize];
            ranks[node as usize] = sum / count;
        }
    }

    /// The minor for `side` in which the opponent has all but the `kept` nodes. They must hold a winning set.
    pub fn keeping(&self, side: Side, kept: impl Iterator<Item = u32>) -> Network {
        let owner = |item: &Option<Item>| Some(if item.is_some() { side.opponent() } else { Side::Maker });
        let mut owners: Vec<_> = self.items.iter().map(owner).collect();
        kept.for_each(|node| owners[node as usize] = None);
        let mut joined = UnionFind::new(owners.len());
        for &[u, v] in &self.graph.ends {
            if [u, v].map(|end| owners[end as usize]) == [Some(Side::Maker); 2] {
                joined.join(u, v);
            }
        }
        Network::reduced(&self.graph, &self.items, &owners, joined, [SOURCE, TARGET])
    }

    /// A path for Maker or a cut for Breaker, from as early in an order of all free nodes as can be.
    pub fn winning_set(&self, side: Side, order: &[u32]) -> Vec<u32> {
        let mut is_makers: Vec<bool> = self.items.iter().map(Option::is_none).collect();
        let (mut joined, mut roots, mut cut) = (UnionFind::new(is_makers.len()), Vec::new(), Vec::new());
        // Maker takes nodes from the front until she has a path, or is given them from the back unless that makes one.
        for index in 0..order.len() {
            let node = order[if side == Side::Maker { index } else { order.len() - 1 - index }];
            roots.clear();
            roots
                .extend(self.neighbours(node).filter(|&to| is_makers[to as usize]).map(|to| joined.find(to)));
            let joins = roots.contains(&joined.find(SOURCE)) && roots.contains(&joined.find(TARGET));
            if joins && side == Side::Breaker {
                cut.push(node);
                continue;
            }
            is_makers[node as usize] = true;
            if joins {
                return self.shortest_path(&is_makers);
            }
            roots.iter().for_each(|&root| _ = joined.join(node, root));
        }
        cut
    }

    fn shortest_path(&self, is_open: &[bool]) -> Vec<u32> {
        let steps = self.distances(&[SOURCE], |node| is_open[node as usize]);
        let nearer =
            |&node: &u32| self.neighbours(node).find(|&to| steps[to as usize] < steps[node as usize]);
        std::iter::successors(Some(TARGET), nearer)
            .filter(|&node| self.items[node as usize].is_some())
            .collect()
    }

    /// How many steps along open nodes each node is from the `starts`, or `NONE`. No way leads through a terminal.
    pub fn distances(&self, starts: &[u32], is_open: impl Fn(u32) -> bool) -> Vec<u32> {
        distances(self.items.len(), starts.iter().copied(), |from| {
            let leads_on = from > TARGET || starts.contains(&from);
            self.neighbours(from).take_while(move |_| leads_on).filter(|&to| is_open(to))
        })
    }

    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.adjacency.at(node).iter().map(|arc| arc.to)
    }
}
