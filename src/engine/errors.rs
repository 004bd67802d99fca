//! Errors as people read them.

use std::io::{self, ErrorKind};

use anyhow::Error;

use crate::i18n::{Message, say};

/// The error and its causes, as `{error:#}` gives them, but with the system's usual errors in the
/// reader's language.
pub(crate) fn with_causes(error: &Error) -> String {
    let causes = error.chain().map(|cause| {
        let ours = cause.downcast_ref().and_then(of_system);
        ours.map_or_else(|| cause.to_string(), |message| message.to_string())
    });
    causes.collect::<Vec<_>>().join(": ")
}

fn of_system(error: &io::Error) -> Option<Message> {
    Some(match error.kind() {
        ErrorKind::NotFound => say!("no such file or folder"),
        ErrorKind::PermissionDenied => say!("permission denied"),
        ErrorKind::AlreadyExists => say!("a file of that name exists"),
        ErrorKind::IsADirectory => say!("this is a folder, not a file"),
        ErrorKind::NotADirectory => say!("a part of the path is not a folder"),
        ErrorKind::InvalidFilename => say!("the name is too long, or not allowed"),
        ErrorKind::ReadOnlyFilesystem => say!("the disk is read-only"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => say!("the disk is full"),
        ErrorKind::OutOfMemory => say!("the system is out of memory"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_usual_errors_of_the_system_are_reworded() {
        let told = |error: io::Error| with_causes(&Error::new(error).context("a.in"));
        assert_eq!(told(ErrorKind::NotFound.into()), "a.in: no such file or folder");
        assert_eq!(told(io::Error::other("odd")), "a.in: odd");
    }
}
