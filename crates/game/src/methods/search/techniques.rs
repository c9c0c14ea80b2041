//! Switches for the tests, which show that no answer depends on a technique being on.

#[derive(Clone, Copy, Debug)]
pub struct Techniques {
    pub captures: bool,
    /// Wins are kept as patterns or lemmas, and applied to other positions.
    pub patterns: bool,
    pub small_carriers: bool,
    /// The learned models order the moves.
    pub ordering: bool,
    // The hitting-set search alone has this one.
    pub table: bool,
    // The proof-number search alone has the rest.
    pub dead: bool,
    pub dominated: bool,
    pub connections: bool,
    pub templates: bool,
}

impl Techniques {
    pub const fn all(is_on: bool) -> Techniques {
        let [captures, patterns, small_carriers, table, ordering, dead, dominated, connections, templates] =
            [is_on; 9];
        Techniques {
            captures,
            patterns,
            small_carriers,
            table,
            ordering,
            dead,
            dominated,
            connections,
            templates,
        }
    }
}
