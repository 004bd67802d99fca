//! An input as the arguments of a function: one JSON value a line.
//!
//! In `n:1..5; k:1..n; nums[n]:0..9` for `f(nums, k)`, the table `[2], [1], [2], [7, 4]` is written as
//! `[7,4]` and `1`. `bind` gives each parameter a [`JsonShape`] over the format's nodes. The other
//! values, here `n`, are *helpers*. They are not written, and `read` works them out from the lengths.

mod bind;
mod read;
mod tree;
mod write;

pub(super) use self::bind::depths_of_trees;
pub(super) use self::read::read;
pub(super) use self::write::to_case;
use super::schema::Id;

pub(super) struct Arguments {
    /// One for each parameter, with its name.
    parameters: Vec<(String, JsonShape)>,
    /// Of a design problem, whose parameters are the constructor's: its class, and the list of
    /// calls, each of which is a list of a name and arguments.
    calls: Option<(String, JsonShape)>,
    helpers: Vec<Id>,
    /// Whether a text that was built may be read as something else.
    pub is_ambiguous: bool,
}

enum JsonShape {
    Value(Id, JsonSpelling),
    /// A repeat of characters.
    Text(Id),
    List(Id, Box<JsonShape>),
    /// A list of several fields.
    Record(Vec<JsonShape>),
    /// The same as one string, with a space between the fields.
    Words(Vec<JsonShape>),
    Choice(Id, Vec<JsonShape>),
    /// Two repeats of one length, with a [`tree`]'s values and their depths.
    Tree {
        values: Id,
        depths: Id,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum JsonSpelling {
    Bare,
    Quoted,
    /// `false` for 0, and `true` for 1.
    Truth,
}
