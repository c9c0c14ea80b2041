//! How a caller gives up on a picture that is being drawn.

use std::fmt;

use crate::base::{Result, error};

#[derive(Clone, Copy)]
pub struct Stop<'a>(pub &'a (dyn Fn() -> bool + Sync));

impl Stop<'_> {
    pub const NEVER: Self = Stop(&|| false);

    pub fn check(self) -> Result<()> {
        if self.0() { Err(error!(Stopped, "the drawing was stopped")) } else { Ok(()) }
    }
}

impl fmt::Debug for Stop<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stop").finish_non_exhaustive()
    }
}
