//! Switches for the tests, which show that no answer depends on a technique being on.

#[derive(Clone, Copy, Debug)]
pub struct Techniques {
    pub captures: bool,
    /// Wins are kept as patterns or lemmas, and applied to other positions.
    pub patterns: bool,
    pub small_carriers: bool,
    // The hitting-set search alone has these two.
    pub table: bool,
    pub ordering: bool,
    // The proof-number search alone has the rest.
    pub dead: bool,
    pub dominated: bool,
    pub connections: bool,
}

impl Techniques {
    pub const fn all(is_on: bool) -> Techniques {
        let [captures, patterns, small_carriers, table, ordering, dead, dominated, connections] = [is_on; 8];
        Techniques { captures, patterns, small_carriers, table, ordering, dead, dominated, connections }
    }
}
