//! How strong a network is: its clumps and blocks, its critical edges, and the links to add.

use super::Painter;
use crate::model::{Item, Side};
use crate::picture::geometry::Frame;
use crate::picture::scene::{Colour, Pen, Scene};

/// The widths of the bands around the edges of a clump, and of a block.
const CLUMP: f64 = 24.0;
const BLOCK: f64 = 10.0;
const CRITICAL: f64 = 4.5;
const LINK: Pen = Pen::line(Colour::ONE, 3.0).dashed(7.0, 6.0);

impl Painter<'_> {
    pub(super) fn network(&self, scene: &mut Scene) {
        let groups = &self.facts.groups;
        let layers = groups
            .blocks
            .iter()
            .map(|edges| (edges, BLOCK))
            .chain(groups.clumps.iter().map(|edges| (edges, CLUMP)));
        let mut nearby = vec![0; self.board.vertex_count()];
        for (index, (edges, width)) in layers.enumerate() {
            let routes = || edges.iter().map(|edge| self.chart.routes[edge.index()]);
            scene.ground.add(Pen::line(Colour::FREE, width + 2.0).draw(routes()));
            scene.ground.add(Pen::line(self.tint(edges, index, &mut nearby), width).draw(routes()));
        }
        let critical = self.facts.critical.iter().flat_map(|critical| critical.items());
        let routes = critical.map(|edge| self.chart.routes[edge.index()]);
        scene.overlay.add(Pen::line(Colour::of(Side::Breaker), CRITICAL).draw(routes));

        let links = self.facts.reinforcement.iter().filter_map(|it| it.links()).flatten();
        let links: Vec<_> = links.map(|link| link.ends.map(|end| end.0)).collect();
        if !links.is_empty() {
            let routes = self.chart.routes_of(self.board, &links);
            scene.frame = scene
                .frame
                .joined(Frame::around(routes.iter().flat_map(|route| route.outline())).padded(8.0));
            scene.overlay.add(LINK.draw(routes));
        }
    }

    /// The next tint that no group beside these edges has, if there is one. `nearby` has the tints at or next to
    /// each vertex, as bits.
    fn tint(&self, edges: &[Item], index: usize, nearby: &mut [u8]) -> Colour {
        let mut vertices: Vec<u32> =
            edges.iter().flat_map(|&edge| self.board.ends(edge)).map(|end| end.0).collect();
        vertices.sort_unstable();
        vertices.dedup();
        let taken = vertices.iter().fold(0, |taken, &vertex| taken | nearby[vertex as usize]);
        let mut tints = (index..index + Colour::TINTS.len()).map(|tint| tint % Colour::TINTS.len());
        let tint = tints.find(|tint| taken >> tint & 1 == 0).unwrap_or(index % Colour::TINTS.len());
        for vertex in vertices {
            let arcs = self.board.adjacency().at(vertex);
            // A hub would have all its many groups look at all its edges.
            let around = arcs.iter().take(Colour::TINTS.len()).map(|arc| arc.to);
            around.chain([vertex]).for_each(|near| nearby[near as usize] |= 1 << tint);
        }
        Colour::TINTS[tint]
    }
}
