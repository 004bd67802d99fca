//! Rule events and extremes: the vocabulary in which a run says what it covered.

use banrye_message::Message;

/// The name of an event or a quantity.
#[derive(Debug)]
pub struct Fact {
    /// A stable name in kebab case.
    pub name: &'static str,
    /// One sentence for people.
    pub summary: Message,
}

/// A point on which the statement is vague, and which its samples do not settle.
#[derive(Debug)]
pub struct Ambiguity {
    /// The number of the event that happens when a game's answer rests on this point.
    pub event: usize,
    /// One sentence on what is vague, and on what the reference does.
    pub note: Message,
}

/// What happened in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    /// Bit `i` is set if event `i` happened, in a game whose answer can show it: a -1 in 19237
    /// hides most events.
    pub events: u64,
    /// The largest value of each quantity.
    pub peaks: [u32; Facts::MAX_QUANTITIES],
}

impl Facts {
    /// The most quantities that one problem may name.
    pub const MAX_QUANTITIES: usize = 16;

    /// Whether event number `event` happened.
    pub fn happened(&self, event: usize) -> bool {
        self.events >> event & 1 == 1
    }
}

/// Marks the enum of a problem's events, so that it cannot be mistaken for its quantities.
pub(crate) trait IsEvent {
    fn index(self) -> usize;
}

/// Marks the enum of a problem's quantities.
pub(crate) trait IsQuantity {
    fn index(self) -> usize;
}

/// Declares a problem's `Event` and `Quantity` enums, and the tables `EVENTS`, `QUANTITIES` and
/// `AMBIGUITIES`.
///
/// An entry reads `Variant = "name": "Summary.",`, and an ambiguity `Event | Event: "Note.",`.
macro_rules! facts {
    (
        events { $($events:tt)* }
        quantities { $($quantities:tt)* }
        $(ambiguities { $($($event:ident)|+: $note:literal,)+ })?
    ) => {
        pub(super) const AMBIGUITIES: &[$crate::Ambiguity] = &[$($($($crate::Ambiguity {
                event: Event::$event as usize,
                note: banrye_message::Message::plain($note),
            },)+)+)?];
        $crate::facts::facts!(@table Event IsEvent EVENTS $($events)*);
        $crate::facts::facts!(@table Quantity IsQuantity QUANTITIES $($quantities)*);
    };
    (@table $kind:ident $marker:ident $table:ident
        $($variant:ident = $name:literal: $summary:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum $kind { $($variant),* }

        impl $crate::facts::$marker for $kind {
            fn index(self) -> usize {
                self as usize
            }
        }

        pub(super) const $table: &[$crate::Fact] = &[$($crate::Fact {
            name: $name,
            summary: banrye_message::Message::plain($summary),
        }),*];
    };
}
pub(crate) use facts;
