//! Switches for the tests, which show that no answer depends on a technique being on.

#[derive(Clone, Copy, Debug)]
pub struct Techniques {
    pub table: bool,
    pub patterns: bool,
    pub captures: bool,
    pub ordering: bool,
    pub small_carriers: bool,
}

impl Techniques {
    pub const ALL: Techniques =
        Techniques { table: true, patterns: true, captures: true, ordering: true, small_carriers: true };
}
