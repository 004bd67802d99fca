//! Big steps first, as in delta debugging: all of a list, then its halves, its quarters and so on.

use std::iter::successors;
use std::ops::Range;

use num_integer::Integer;

/// `n`, `n / 2`, and so on down to 1.
pub(crate) fn halvings<N: Integer + Copy>(n: N) -> impl Iterator<Item = N> {
    successors(Some(n), |&n| Some(n / (N::one() + N::one()))).take_while(|&n| n > N::zero())
}

/// A list of `len` items cut into chunks of `longest`, then of half that, and so on. The last chunk
/// of each length takes what is left.
pub(crate) fn halving_chunks(len: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(longest).flat_map(move |chunk| {
        (0..len).step_by(chunk).map(move |start| start..len.min(start + chunk))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_of_each_length_cover_the_list() {
        let chunks: Vec<_> = halving_chunks(3, 2).collect();
        assert_eq!(chunks, [0..2, 2..3, 0..1, 1..2, 2..3]);
        assert_eq!(halving_chunks(1, 0).count(), 0);
    }
}
