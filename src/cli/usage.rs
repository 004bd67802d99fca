//! The parser's errors in the reader's language, worded from their kind and their context.

use std::error::Error as _;
use std::num::{IntErrorKind, ParseIntError};

use clap::Error;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::console;
use crate::i18n::{Lang, Message, say};

/// Prints the error, or the help or the version that it stands for, and ends the process.
pub(super) fn exit(error: &Error) -> ! {
    let Some(reworded) = reworded(error).filter(|_| Lang::adopted() != Lang::En) else {
        error.exit()
    };
    let mut paragraphs = vec![reworded];
    let similar =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let similar = similar.map(|kind| quoted(error, kind)).concat();
    if !similar.is_empty() {
        paragraphs.push(say!("Did you mean {similar}?", similar = similar.join(", ")));
    }
    if let Some(usage) = error.get(ContextKind::Usage) {
        // It comes with its heading.
        let usage = usage.to_string();
        let usage = usage.split_once(' ').map_or(&*usage, |(_, usage)| usage);
        paragraphs.push(say!("{heading} {usage}", heading = say!("Usage:"), usage));
    }
    paragraphs.push(say!("For more information, try '--help'."));
    console::error(Message::joined("\n\n", paragraphs));
    std::process::exit(error.exit_code())
}

/// Nothing for a help text or a version.
fn reworded(error: &Error) -> Option<Message> {
    let [argument, value, prior, command, values] = [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::PriorArg,
        ContextKind::InvalidSubcommand,
        ContextKind::ValidValue,
    ]
    .map(|kind| quoted(error, kind).join(", "));
    Some(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        | ErrorKind::DisplayVersion => return None,
        ErrorKind::UnknownArgument => say!("unexpected argument {argument}", argument),
        ErrorKind::InvalidSubcommand => say!("there is no command {command}", command),
        ErrorKind::MissingSubcommand => say!("name a command"),
        ErrorKind::MissingRequiredArgument => say!("missing arguments: {argument}", argument),
        ErrorKind::ArgumentConflict if argument == prior => {
            say!("{argument} can be given only once", argument)
        }
        ErrorKind::ArgumentConflict => {
            say!("{argument} cannot be used with {prior}", argument, prior)
        }
        ErrorKind::InvalidValue if value == "''" => say!("{argument} needs a value", argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            let why = error.source().map_or(say!("give one of {values}", values), reason);
            say!("invalid value {value} for {argument}: {why}", value, argument, why)
        }
        ErrorKind::TooManyValues => say!("{argument} does not take {value}", argument, value),
        ErrorKind::InvalidUtf8 => say!("an argument is not valid UTF-8"),
        _ => say!("the arguments cannot be understood"),
    })
}

/// Our own parsers of values speak the reader's language already.
fn reason(source: &(dyn std::error::Error + 'static)) -> Message {
    match source.downcast_ref().map(ParseIntError::kind) {
        Some(IntErrorKind::PosOverflow) => say!("the number is too large"),
        Some(IntErrorKind::Zero) => say!("give a number above 0"),
        Some(_) => say!("give a whole number that is not negative"),
        None => say!("{why}", why = source.to_string()),
    }
}

fn quoted(error: &Error, kind: ContextKind) -> Vec<String> {
    let words = match error.get(kind) {
        Some(ContextValue::String(word)) => std::slice::from_ref(word),
        Some(ContextValue::Strings(words)) => words,
        _ => &[],
    };
    words.iter().map(|word| format!("'{word}'")).collect()
}
