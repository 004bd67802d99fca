//! What keeps a failure from being held against a subject: its input may not be allowed.

use crate::lang::Message;

/// The one thing that only the user can say of an input. A failure on it is `unconfirmed`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{question}")]
pub(crate) struct Doubt {
    pub question: Message,
    /// Why banrye cannot answer it.
    pub reason: Message,
    /// How to settle it for good.
    pub advice: Message,
}
