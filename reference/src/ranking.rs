//! Tie-breaks as data, so that a note can say which level decided, in a mistaken game too.

use banrye_message::{Message, ToArgument, say};

/// One level of a tie-break.
pub(crate) struct Criterion<T> {
    /// A function, because a constant cannot drop a message.
    name: fn() -> Message,
    figure: fn(&T) -> usize,
    largest_wins: bool,
}

pub(crate) const fn largest<T>(name: fn() -> Message, figure: fn(&T) -> usize) -> Criterion<T> {
    Criterion { name, figure, largest_wins: true }
}

pub(crate) const fn smallest<T>(name: fn() -> Message, figure: fn(&T) -> usize) -> Criterion<T> {
    Criterion { name, figure, largest_wins: false }
}

impl<T> Criterion<T> {
    pub(crate) const fn reversed(self) -> Self {
        Self { largest_wins: !self.largest_wins, ..self }
    }
}

/// Criteria, the weightiest first.
pub(crate) struct Ranking<T: 'static> {
    criteria: &'static [Criterion<T>],
    last_wins: bool,
}

impl<T> Ranking<T> {
    /// Among items that tie on all `criteria`, the first wins.
    pub(crate) const fn by(criteria: &'static [Criterion<T>]) -> Self {
        Self { criteria, last_wins: false }
    }

    /// Lets the last win instead, as `>=` does in place of `>`.
    pub(crate) const fn then_last(self) -> Self {
        Self { last_wins: true, ..self }
    }

    pub(crate) fn best<'a>(&self, items: impl IntoIterator<Item = &'a T>) -> Option<&'a T> {
        items.into_iter().reduce(|best, next| if self.ousts(next, best) { next } else { best })
    }

    /// The best of `items` but for `winner`, which is one of them.
    pub(crate) fn runner_up<'a>(&self, items: &'a [T], winner: &T) -> Option<&'a T> {
        self.best(items.iter().filter(|&item| !std::ptr::eq(item, winner)))
    }

    /// The index of the first criterion that tells `a` from `b`.
    pub(crate) fn deciding_level(&self, a: &T, b: &T) -> Option<usize> {
        self.criteria.iter().position(|it| (it.figure)(a) != (it.figure)(b))
    }

    /// Why `winner` beats `loser`, whose name is `rival`.
    pub(crate) fn reason(&self, winner: &T, loser: &T, rival: impl ToArgument) -> Message {
        let Some(level) = self.deciding_level(winner, loser) else {
            return match self.last_wins {
                true => say!("That beats {rival} by being found later.", rival),
                false => say!("That beats {rival} by being found earlier.", rival),
            };
        };
        let Criterion { name, figure, largest_wins } = self.criteria[level];
        let (name, won, lost) = (name(), figure(winner), figure(loser));
        match largest_wins {
            true => say!(
                "That beats {rival} on the larger {name}, {won} to {lost}.",
                rival,
                name,
                won,
                lost
            ),
            false => say!(
                "That beats {rival} on the smaller {name}, {won} to {lost}.",
                rival,
                name,
                won,
                lost
            ),
        }
    }

    fn ousts(&self, later: &T, earlier: &T) -> bool {
        let Some(level) = self.deciding_level(later, earlier) else { return self.last_wins };
        let Criterion { figure, largest_wins, .. } = self.criteria[level];
        (figure(later) > figure(earlier)) == largest_wins
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Pair = (usize, usize, char);
    const PAIRS: Ranking<Pair> =
        Ranking::by(&[largest(|| say!("size"), |it| it.0), smallest(|| say!("row"), |it| it.1)]);

    #[test]
    fn a_later_level_decides_only_a_tie() {
        let items = [(1, 0, 'a'), (2, 5, 'b'), (2, 3, 'c')];
        let winner = PAIRS.best(&items).unwrap();
        let loser = PAIRS.runner_up(&items, winner).unwrap();
        assert_eq!((winner.2, loser.2), ('c', 'b'));
        assert_eq!(
            PAIRS.reason(winner, loser, 'b').english(),
            "That beats b on the smaller row, 3 to 5."
        );
    }

    #[test]
    fn a_full_tie_goes_by_the_order_of_the_items() {
        let items = [(1, 1, 'a'), (1, 1, 'b')];
        assert_eq!(PAIRS.best(&items).unwrap().2, 'a');
        assert_eq!(PAIRS.then_last().best(&items).unwrap().2, 'b');
    }
}
