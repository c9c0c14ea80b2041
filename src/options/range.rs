//! A range of whole numbers, which includes both ends.

use std::ops::RangeInclusive;

pub fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (start, end) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let range = start.trim().parse().and_then(|start| Ok(start..=end.trim().parse()?));
    range.map_err(|_| "write a range such as 3..8, or one number, in whole numbers below 4 billion")
}
