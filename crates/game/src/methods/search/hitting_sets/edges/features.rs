//! The model's features of an edge game: its currents, its shortest paths and a least cut. They cost about as much
//! as a position of the search.

use super::EdgeGame;
use super::multigraph::SOURCE;
use crate::base::Set;
use crate::methods::neural::rough_log2;
use crate::methods::resistors::refill;
use crate::methods::search::hitting_sets::features::Features;
use crate::methods::search::hitting_sets::subgame::TurnOrder;
use crate::model::{BySide, Side};

impl<const W: usize> EdgeGame<W> {
    #[inline(always)]
    pub(super) fn write_features(&mut self, order: TurnOrder, features: &mut Features) {
        let (distances, potentials) = (&mut features.distances, &mut features.potentials);
        let (graph, count) = (&self.graph, self.graph.stars.len());
        self.currents.solve_if_freed(graph);
        refill(potentials, count);
        for (distances, root) in distances.iter_mut().zip([SOURCE, graph.target]) {
            refill(distances, count);
            graph.breadth_first(root, [graph.edges(), Set::EMPTY], usize::MAX, |from, edge, to| {
                distances[to] = distances[from] + 1.0;
                if root == SOURCE {
                    let [_, voltage] = self.currents.measurement(edge);
                    potentials[to] = potentials[from] + if to > from { voltage } else { -voltage };
                }
                true
            });
        }
        let cut = self.flow.small_cut(graph, Set::EMPTY, graph.ends.len()).unwrap_or(Set::EMPTY);
        self.flow.reset();
        let [from_source, from_target] = &*distances;
        let (resistance, length) = (potentials[graph.target].max(1e-3), from_source[graph.target]);
        let (conductance, BySide([p, q])) =
            (1.0 / resistance, BySide(order.bias.0.map(|moves| moves as f32)));

        features.vertices.clear();
        features.vertices.extend((0..count).map(|vertex| {
            let (near, far, degree) =
                (from_source[vertex], from_target[vertex], graph.stars[vertex].len() as f32);
            let side = (2.0 * potentials[vertex] * conductance - 1.0).abs();
            let [is_terminal, is_small] = [near * far == 0.0, degree <= q + 1.0].map(f32::from);
            let (depth, detour) = (near.min(far).min(6.0), near + far - length);
            [
                0.0,
                3.0 / degree,
                is_terminal,
                is_small,
                side,
                degree.min(12.0) / 4.0 - 1.0,
                depth / 2.0,
                1.0 / (1.0 + detour),
            ]
        }));
        features.ends.clear();
        features.edges.clear();
        for edge in 0..graph.ends.len() {
            let ([u, v], [own, voltage]) = (graph.ends(edge), self.currents.measurement(edge));
            let (current, is_forward) = (voltage.abs(), potentials[u] <= potentials[v]);
            features.ends.push(if is_forward { [u as u16, v as u16] } else { [v as u16, u as u16] });
            features.vertices[u][0] += current;
            features.vertices[v][0] += current;
            let (a, b, power) =
                (&features.vertices[u], &features.vertices[v], current * current * conductance);
            let detour =
                (from_source[u] + from_target[v]).min(from_source[v] + from_target[u]) + 1.0 - length;
            features.edges.push([
                power,
                4.0 * (own - 0.45),
                3.0 * current,
                3.0 * current * conductance,
                3.0 * (power / (own + 0.02)).sqrt(),
                3.0 * (power / (1.05 - own).max(0.02)).sqrt(),
                0.25 * rough_log2(power + 1e-3) + 1.5,
                a[2] + b[2],
                1.0 / (graph.stars[u] & graph.stars[v]).len() as f32,
                a[1].max(b[1]),
                a[1].min(b[1]),
                ((potentials[u] + potentials[v]) * conductance - 1.0).abs(),
                f32::from(detour == 0.0),
                f32::from(detour == 1.0),
                f32::from(cut.has(edge)),
                f32::from(length + detour <= 2.0 * p),
            ]);
        }
        let sign = if order.mover == Side::Maker { 1.0 } else { -1.0 };
        let (is, cut) = (|a: f32, b: f32| f32::from(a == b), cut.len() as f32);
        features.game = [
            1.0,
            sign,
            sign * rough_log2(order.moves as f32) / 2.0,
            1.5 * rough_log2(resistance),
            1.5 * rough_log2(p / q),
            rough_log2(p) - 1.0,
            rough_log2(q) - 1.0,
            2.0 * rough_log2(resistance * q / p),
            is(p, 1.0),
            is(p, 2.0),
            is(p, 3.0),
            is(q, 1.0),
            is(q, 2.0),
            is(q, 3.0),
            rough_log2(length / p) - 1.0,
            rough_log2(cut / q) - 1.0,
            f32::from(length <= p + 1.0),
            f32::from(cut <= q + 1.0),
            rough_log2(graph.ends.len() as f32) - 5.0,
            rough_log2(count as f32) - 4.0,
        ];
    }
}
