//! Chains of nested minors on which a side may win. Each comes from giving the opponent the items that rank last,
//! again and again. These are guesses, and no answer rests on them.

use fastrand::Rng;
use hashbrown::HashSet;

use super::network::Network;
use crate::methods::paths::fewest_to_win;
use crate::methods::search::MOST_ITEMS;
use crate::model::{Item, Position, SOURCE, Side, TARGET};

/// Random chains start from the union of regions of this size, so that their cost does not grow with the board.
const REGION: usize = 2048;
/// A large minor gets fewer samples, which hold so many items in all.
const MOST_STEPS: usize = 300_000;
/// A chain ends with a minor that is no larger.
const SMALLEST: usize = 12;

/// Minors for one side, by their items, from the largest to the smallest.
#[derive(Clone)]
pub struct Chain {
    pub side: Side,
    pub minors: Vec<Vec<Item>>,
}

/// Where one side's win is looked for.
pub struct Regions {
    side: Side,
    /// On a named board the smaller boards. Then the layers round a smallest winning set, and round the terminals.
    pub chains: Vec<Chain>,
    union: Network,
}

impl Regions {
    /// There are none if even a path, or a cut, is too large to search.
    pub fn of<'a>(position: &Position, side: Side, network: impl FnOnce() -> &'a Network) -> Option<Regions> {
        let least: HashSet<Item> = fewest_to_win(position, side, MOST_ITEMS as u32)?.into_iter().collect();
        let (board, whole) = (position.board(), network());
        let least: Vec<u32> =
            whole.free().filter(|(_, item)| least.contains(item)).map(|(node, _)| node).collect();
        let [near_least, near_source, near_target] =
            [&least[..], &[SOURCE], &[TARGET]].map(|starts| whole.distances(starts, |_| true));
        let mut layers = vec![0; board.item_slots()];
        let (mut chains, mut union) = (Vec::new(), HashSet::new());
        let mut add = |layer: &dyn Fn(usize, Item) -> u32| {
            whole.free().for_each(|(node, item)| layers[item.index()] = layer(node as usize, item));
            let ranks = |network: &Network| network.ranks(|item| layers[item.index()].into());
            let region = shrunk(whole, side, &ranks(whole), REGION);
            union.extend(region.items());
            chains.push(Chain::new(region, side, ranks));
        };
        if board.items().next().and_then(|item| board.cell(item)).is_some() {
            add(&|_, item| board.cell(item).map_or(0, |cell| cell.row));
            add(&|_, item| board.cell(item).map_or(0, |cell| cell.column));
        }
        add(&|node, _| near_least[node]);
        match side {
            Side::Maker => add(&|node, _| near_source[node].saturating_add(near_target[node])),
            Side::Breaker => [near_source, near_target].iter().for_each(|near| add(&|node, _| near[node])),
        }
        let union =
            whole.keeping(side, whole.free().filter(|(_, item)| union.contains(item)).map(|(node, _)| node));
        Some(Regions { side, chains, union })
    }

    /// Keeps the items that are most often in a random winning set: for Breaker, a cut by Karger's contractions.
    /// A set counts for less by the factor `discount` with each of its items.
    pub fn random_chain(
        &self,
        rng: &mut Rng,
        samples: usize,
        discount: f64,
        should_stop: impl Fn() -> bool,
    ) -> Chain {
        Chain::new(self.union.clone(), self.side, |network| {
            let mut order: Vec<u32> = network.free().map(|(node, _)| node).collect();
            // Ties are broken at random.
            let mut ranks: Vec<f64> =
                (0..network.node_count()).map(|_| rng.f64() * f64::MIN_POSITIVE).collect();
            for _ in (0..samples.min(MOST_STEPS / order.len())).take_while(|_| !should_stop()) {
                rng.shuffle(&mut order);
                let set = network.winning_set(self.side, &order);
                set.iter().for_each(|&node| ranks[node as usize] -= discount.powi(set.len() as i32));
            }
            network.even_out(&mut ranks);
            ranks
        })
    }
}

impl Chain {
    fn new(mut network: Network, side: Side, mut ranks: impl FnMut(&Network) -> Vec<f64>) -> Chain {
        let (mut minors, mut size) = (Vec::new(), network.free().count());
        while size > SMALLEST {
            let most = if size > MOST_ITEMS / 2 { size * 3 / 5 } else { size * 5 / 6 };
            network = shrunk(&network, side, &ranks(&network), most);
            let items = network.items();
            if std::mem::replace(&mut size, items.len()) == size {
                break;
            }
            minors.extend((size <= MOST_ITEMS).then_some(items));
        }
        Chain { side, minors }
    }
}

/// Keeps up to `most` items of the lowest ranks, in whole ranks, and what else `side` needs for a winning set.
fn shrunk(network: &Network, side: Side, ranks: &[f64], most: usize) -> Network {
    let rank = |node: u32| ranks[node as usize];
    let mut order: Vec<u32> = network.free().map(|(node, _)| node).collect();
    order.sort_by(|&a, &b| rank(a).total_cmp(&rank(b)));
    let limit = order.get(most).map_or(f64::INFINITY, |&node| rank(node));
    let best = order.iter().copied().take_while(|&node| rank(node) < limit);
    network.keeping(side, best.chain(network.winning_set(side, &order)))
}
