//! Finding the vertices that have a label.

use crate::base::{NONE, Names};

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    names: Names,
    /// The first vertex with each label.
    first: Vec<u32>,
    /// For each vertex, the next one with its label.
    next: Vec<u32>,
}

impl Labels {
    pub fn of(by_vertex: &[Option<String>]) -> Labels {
        let mut labels = Labels { next: vec![NONE; by_vertex.len()], ..Labels::default() };
        for (vertex, label) in by_vertex.iter().enumerate().rev() {
            let Some(label) = label else { continue };
            let index = labels.names.intern(label) as usize;
            labels.first.resize(labels.names.len(), NONE);
            labels.next[vertex] = std::mem::replace(&mut labels.first[index], vertex as u32);
        }
        labels
    }

    /// How many different labels there are.
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The vertices with this label, in file order.
    pub fn bearers(&self, label: &str) -> impl Iterator<Item = u32> {
        let first = self.names.find(label).map(|index| self.first[index as usize]);
        std::iter::successors(first, |&vertex| Some(self.next[vertex as usize]).filter(|&next| next != NONE))
    }
}
