//! Union-find on any keys, for boards that have no end. It takes memory only for the keys that were joined.

use std::hash::Hash;

use hashbrown::HashMap;

/// Disjoint sets by size and without path compression, so that the last join can be undone.
#[derive(Clone, Debug)]
pub(crate) struct SparseSets<K> {
    /// Each key's parent, which for a root is itself, and the size of its tree.
    links: HashMap<K, (K, u32)>,
}

impl<K> Default for SparseSets<K> {
    fn default() -> Self {
        SparseSets { links: HashMap::new() }
    }
}

impl<K: Copy + Eq + Hash> SparseSets<K> {
    pub fn find(&self, mut key: K) -> K {
        while let Some(&(parent, _)) = self.links.get(&key).filter(|link| link.0 != key) {
            key = parent;
        }
        key
    }

    pub fn joined(&self, a: K, b: K) -> bool {
        self.find(a) == self.find(b)
    }

    /// Merges two sets. If they were apart, it returns the root that it has hung below the other.
    pub fn join(&mut self, a: K, b: K) -> Option<K> {
        let size = |root: K| self.links.get(&root).map_or(1, |link| link.1);
        let mut roots = [a, b].map(|key| self.find(key)).map(|root| (root, size(root)));
        roots.sort_by_key(|&(_, size)| size);
        let [(small, small_size), (large, large_size)] = roots;
        (small != large).then(|| {
            self.links.extend([(small, (large, small_size)), (large, (large, small_size + large_size))]);
            small
        })
    }

    /// Takes back the last join, which returned `hung`.
    pub fn split(&mut self, hung: K) {
        let (parent, size) = self.links[&hung];
        self.links.insert(hung, (hung, size));
        self.links.entry(parent).and_modify(|link| link.1 -= size);
    }
}
