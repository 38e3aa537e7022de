//! Exits, traps and keys.

/// What lies on a cell, in a chase with a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The player wins here.
    Exit,
    /// The player may not enter.
    Trap,
    /// Whoever steps here switches every gate.
    Key,
}

impl Mark {
    pub(crate) const ALL: [Mark; 3] = [Mark::Exit, Mark::Trap, Mark::Key];

    /// Its letter on a map.
    pub fn letter(self) -> char {
        ['E', 'X', 'K'][self as usize]
    }

    /// "exit", "trap" or "key".
    pub fn word(self) -> &'static str {
        ["exit", "trap", "key"][self as usize]
    }

    /// The mark that a capital letter stands for.
    pub(crate) fn of(letter: char) -> Option<Mark> {
        Mark::ALL.into_iter().find(|mark| mark.letter() == letter)
    }
}

/// The marks of a board by the indices of its cells: two bits a cell, up to the last mark.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks(Vec<u8>);

impl Marks {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Mark> {
        let bits = self.0.get(index / 4)? >> (index % 4 * 2) & 3;
        [None, Some(Mark::Exit), Some(Mark::Trap), Some(Mark::Key)][usize::from(bits)]
    }

    pub fn put(&mut self, index: usize, mark: Option<Mark>) {
        self.0.resize(self.0.len().max(index / 4 + 1), 0);
        let (byte, shift) = (&mut self.0[index / 4], index % 4 * 2);
        *byte = *byte & !(3 << shift) | mark.map_or(0, |mark| mark as u8 + 1) << shift;
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Mark)> {
        let marked = self.0.iter().enumerate().filter(|&(_, &byte)| byte != 0);
        marked
            .flat_map(|(at, _)| 4 * at..4 * at + 4)
            .filter_map(|index| Some((index, self.get(index)?)))
    }
}
