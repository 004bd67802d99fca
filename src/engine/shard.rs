//! One of several equal parts of a run.

use std::fmt;
use std::str::FromStr;

use crate::i18n::{Message, say};

/// Written `I/N`, with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };
    /// A shard passes over the others' cases, so with more it would do little else.
    const MOST: u64 = 100_000;

    /// From 0.
    pub(crate) fn index(self) -> u64 {
        self.index
    }

    /// Whether the item at `position` is dealt to this shard.
    pub(crate) fn owns(self, position: u64) -> bool {
        position % self.count == self.index
    }

    /// How many of `total` items are dealt to this shard.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        total / self.count + u64::from(self.index < total % self.count)
    }
}

impl FromStr for Shard {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(i, n)| (i.parse::<u64>(), n.parse())) {
            Some((_, Ok(count))) if count > Self::MOST => {
                Err(say!("a run has at most {most} shards", most = Self::MOST))
            }
            Some((Ok(i), Ok(count))) if (1..=count).contains(&i) => {
                Ok(Self { index: i - 1, count })
            }
            _ => Err(say!("write it as I/N with I from 1 to N, for example 2/4")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}
