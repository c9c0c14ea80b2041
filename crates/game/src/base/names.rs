//! A string interner: distinct names, numbered in order of first appearance.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::DefaultHashBuilder;

/// Distinct strings with their numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: String,
    ends: Vec<usize>,
    /// Most large graphs name vertices by small numbers, which need no hashing: index + 1, or 0.
    by_number: Vec<u32>,
    /// The other names, by linear probing. The table is our own so that a batch can be prefetched.
    by_hash: Vec<Bucket>,
    hashed: usize,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    hash: u32,
    /// Index + 1, or 0 in a free slot.
    entry: u32,
}

/// Where to look for a name.
#[derive(Clone, Copy)]
enum Lookup {
    Number(u32),
    Hash(u32),
}

/// The value of a name that is a small number in its one usual spelling. "07" is not "7".
fn small_number(name: &str) -> Option<u32> {
    leading_number(name.as_bytes()).filter(|&(_, length)| length == name.len()).map(|(number, _)| number)
}

/// The small number that `text` starts with, and its length.
#[inline]
pub(crate) fn leading_number(text: &[u8]) -> Option<(u32, usize)> {
    const MOST_DIGITS: usize = 7;
    let (mut number, mut length) = (0, 0);
    for digit in text.iter().take(MOST_DIGITS).take_while(|byte| byte.is_ascii_digit()) {
        (number, length) = (number * 10 + u32::from(digit - b'0'), length + 1);
    }
    (length == 1 || (length > 1 && text[0] != b'0')).then_some((number, length))
}

impl Names {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: u32) -> &str {
        &self.text[self.start(index)..self.ends[index as usize]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    /// Whether every name is a small number in its usual spelling.
    pub fn are_numbers(&self) -> bool {
        self.hashed == 0
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.find_by(self.key(name), name)
    }

    /// The number of `name`, which is the next unused one if the name is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        self.intern_by(self.key(name), name)
    }

    /// Interns each of a few hundred names. In a large table this is much faster than one at a time, because
    /// the passes that only load memory let their cache misses overlap.
    pub fn intern_all(&mut self, names: &[impl AsRef<str>], numbers: &mut [u32]) {
        let keys: Vec<Lookup> = names.iter().map(|name| self.key(name.as_ref())).collect();
        for (entry, &key) in numbers.iter_mut().zip(&keys) {
            *entry = match key {
                Lookup::Number(number) => self.by_number.get(number as usize).copied().unwrap_or(0),
                Lookup::Hash(hash) => self.by_hash.get(self.home(hash)).map_or(0, |slot| slot.entry),
            };
        }
        if self.hashed > 0 {
            for (entry, &key) in numbers.iter_mut().zip(&keys) {
                if let Lookup::Hash(hash) = key {
                    *entry = self.candidates(hash).next().map_or(0, |index| index + 1);
                }
            }
            let known = numbers.iter().filter_map(|entry| entry.checked_sub(1));
            let bounds: Vec<[usize; 2]> =
                known.map(|index| [self.start(index), self.ends[index as usize]]).collect();
            let bytes = bounds.as_flattened().iter().filter_map(|&at| self.text.as_bytes().get(at));
            black_box(bytes.fold(0, |sum, byte| sum ^ byte));
        }
        for ((number, key), name) in numbers.iter_mut().zip(keys).zip(names) {
            *number = match key {
                Lookup::Number(_) if *number > 0 => *number - 1,
                _ => self.intern_by(key, name.as_ref()),
            };
        }
    }

    /// The same for names that are given by their [`leading_number`], each of which becomes its index.
    pub fn intern_numbers(&mut self, numbers: &mut [u32]) {
        let entry = |&number: &u32| self.by_number.get(number as usize).copied().unwrap_or(0);
        let entries: Vec<u32> = numbers.iter().map(entry).collect();
        for (number, entry) in numbers.iter_mut().zip(entries) {
            let intern = || self.intern_by(Lookup::Number(*number), itoa::Buffer::new().format(*number));
            *number = entry.checked_sub(1).unwrap_or_else(intern);
        }
    }

    fn start(&self, index: u32) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before as usize])
    }

    fn key(&self, name: &str) -> Lookup {
        small_number(name).map_or_else(|| Lookup::Hash(self.hasher.hash_one(name) as u32), Lookup::Number)
    }

    /// The slot at which a search starts. The table's size is a power of two.
    fn home(&self, hash: u32) -> usize {
        hash as usize & self.by_hash.len().saturating_sub(1)
    }

    fn find_by(&self, key: Lookup, name: &str) -> Option<u32> {
        match key {
            Lookup::Number(number) => self.by_number.get(number as usize)?.checked_sub(1),
            Lookup::Hash(hash) => self.candidates(hash).find(|&index| self.get(index) == name),
        }
    }

    /// The names that have this hash.
    fn candidates(&self, hash: u32) -> impl Iterator<Item = u32> {
        let slots = (0..).map_while(move |step| self.by_hash.get(self.home(hash.wrapping_add(step))));
        slots
            .take_while(|slot| slot.entry > 0)
            .filter(move |slot| slot.hash == hash)
            .map(|slot| slot.entry - 1)
    }

    fn intern_by(&mut self, key: Lookup, name: &str) -> u32 {
        if let Some(index) = self.find_by(key, name) {
            return index;
        }
        self.text.push_str(name);
        self.ends.push(self.text.len());
        let entry = self.len() as u32;
        match key {
            Lookup::Number(number) => {
                if number as usize >= self.by_number.len() {
                    self.by_number.resize(number as usize + 1, 0);
                }
                self.by_number[number as usize] = entry;
            }
            Lookup::Hash(hash) => {
                self.hashed += 1;
                if 5 * self.hashed > 3 * self.by_hash.len() {
                    let larger = vec![Bucket::default(); (2 * self.by_hash.len()).max(16)];
                    let old = std::mem::replace(&mut self.by_hash, larger);
                    old.into_iter().filter(|slot| slot.entry > 0).for_each(|slot| self.place(slot));
                }
                self.place(Bucket { hash, entry });
            }
        }
        entry - 1
    }

    fn place(&mut self, slot: Bucket) {
        let mut at = self.home(slot.hash);
        while self.by_hash[at].entry > 0 {
            at = self.home(at as u32 + 1);
        }
        self.by_hash[at] = slot;
    }
}

impl<'a> FromIterator<&'a str> for Names {
    fn from_iter<I: IntoIterator<Item = &'a str>>(all: I) -> Names {
        let mut names = Names::default();
        for name in all {
            names.intern(name);
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_number_stay_apart() {
        let spellings = ["7", "07", "7.0", "+7", "0", "00", "", "123456789012", "seven"];
        let mut names = Names::default();
        for (index, name) in spellings.iter().chain(&spellings).enumerate() {
            assert_eq!(names.intern(name) as usize, index % spellings.len());
        }
        assert_eq!(names.get(1), "07");
        assert_eq!(names.find("seven"), Some(8));
        assert_eq!(names.find("6"), None);
    }
}
