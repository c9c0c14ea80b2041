//! Sleator and Tarjan's link-cut trees. A forest is split into paths, each held in a splay tree, so that a
//! link, a cut or a search along a path takes O(log n) amortised time.

use crate::base::NONE;

type Edge = [u32; 2];

/// A vertex in the splay tree of its path. The parent of a splay tree's root is the vertex above the path.
#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    children: [u32; 2],
    /// Whether the order of this subtree is yet to be reversed.
    flipped: bool,
}

/// A forest on fixed vertices.
#[derive(Clone, Debug)]
pub struct LinkCut {
    nodes: Vec<Node>,
}

impl LinkCut {
    /// The forest in which each vertex has the given parent, or `NONE`.
    pub fn new(parents: impl Iterator<Item = u32>) -> LinkCut {
        let node = |parent| Node { parent, children: [NONE; 2], flipped: false };
        LinkCut { nodes: parents.map(node).collect() }
    }

    /// Adds an edge between two trees.
    pub fn link(&mut self, [u, v]: Edge) {
        self.make_root(u);
        self.node(u).parent = v;
    }

    /// Removes an edge of the forest. Afterwards `u` and `v` are the roots of their trees.
    pub fn cut(&mut self, [u, v]: Edge) {
        self.make_root(u);
        self.expose(v);
        debug_assert_eq!((self.node(v).children[0], self.node(u).children), (u, [NONE; 2]), "uv is an edge");
        self.node(v).children[0] = NONE;
        self.node(u).parent = NONE;
    }

    pub fn root(&mut self, vertex: u32) -> u32 {
        self.expose(vertex);
        let [_, first] = self.descend(vertex, |_| false);
        first
    }

    /// An edge of the path from `from` to `to` that leads out of a set, or `None` if there is no path.
    /// The set holds `from` and not `to`.
    pub fn leaving_edge(&mut self, [from, to]: Edge, is_inside: impl FnMut(u32) -> bool) -> Option<Edge> {
        self.make_root(from);
        self.expose(to);
        // `from` was the root of everything until now, so it has a parent only if `to` is in its tree.
        (self.node(from).parent != NONE).then(|| self.descend(to, is_inside))
    }

    /// Binary search in a path's splay tree, for two neighbours of which only the first is inside.
    fn descend(&mut self, mut vertex: u32, mut is_inside: impl FnMut(u32) -> bool) -> Edge {
        let mut bounds = [NONE; 2];
        loop {
            self.push_flip(vertex);
            let inside = is_inside(vertex);
            bounds[usize::from(!inside)] = vertex;
            match self.node(vertex).children[usize::from(inside)] {
                NONE => break,
                child => vertex = child,
            }
        }
        self.splay(vertex);
        bounds
    }

    fn node(&mut self, vertex: u32) -> &mut Node {
        &mut self.nodes[vertex as usize]
    }

    fn make_root(&mut self, vertex: u32) {
        self.expose(vertex);
        self.node(vertex).flipped ^= true;
    }

    /// Makes the path from the root to `vertex` one splay tree, with `vertex` at its top and no flip pending.
    fn expose(&mut self, vertex: u32) {
        let (mut below, mut at) = (NONE, vertex);
        while at != NONE {
            self.splay(at);
            self.node(at).children[1] = below;
            (below, at) = (at, self.node(at).parent);
        }
        self.splay(vertex);
    }

    fn push_flip(&mut self, vertex: u32) {
        let node = self.node(vertex);
        if std::mem::take(&mut node.flipped) {
            node.children.reverse();
            for child in node.children.into_iter().filter(|&child| child != NONE) {
                self.node(child).flipped ^= true;
            }
        }
    }

    /// The vertex's parent in its splay tree, and which child of it the vertex is.
    fn place(&self, vertex: u32) -> Option<(u32, usize)> {
        let parent = self.nodes[vertex as usize].parent;
        let side = self.nodes.get(parent as usize)?.children.iter().position(|&child| child == vertex)?;
        Some((parent, side))
    }

    /// A flip pending higher up applies to a whole subtree, so rotations within it need not wait for it.
    fn splay(&mut self, vertex: u32) {
        while let Some((parent, _)) = self.place(vertex) {
            let grandparent = self.place(parent).map(|(grandparent, _)| grandparent);
            grandparent.into_iter().chain([parent, vertex]).for_each(|node| self.push_flip(node));
            if grandparent.is_some() {
                let [upper, lower] = [parent, vertex].map(|node| self.place(node).map(|(_, side)| side));
                self.rotate(if upper == lower { parent } else { vertex });
            }
            self.rotate(vertex);
        }
        self.push_flip(vertex);
    }

    fn rotate(&mut self, vertex: u32) {
        let Some((parent, side)) = self.place(vertex) else { return };
        if let Some((grandparent, upper)) = self.place(parent) {
            self.node(grandparent).children[upper] = vertex;
        }
        let moved = std::mem::replace(&mut self.node(vertex).children[1 - side], parent);
        self.node(parent).children[side] = moved;
        if moved != NONE {
            self.node(moved).parent = parent;
        }
        self.node(vertex).parent = std::mem::replace(&mut self.node(parent).parent, vertex);
    }
}
