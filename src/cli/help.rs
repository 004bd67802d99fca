//! The parser, with its help in the reader's language. The English is the arguments' doc comments.

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, Command, CommandFactory};

use super::args::Cli;
use crate::i18n::{Lang, Message, say};

pub(super) fn command() -> Command {
    if Lang::adopted() == Lang::En {
        return Cli::command();
    }
    let mut command = Cli::command().mut_subcommands(options_last);
    // This adds `--help`, `--version` and `help`.
    command.build();
    translated(command)
}

/// The title of a group of options, which clap keeps for good.
pub(super) fn heading(title: Message) -> &'static str {
    title.to_string().leak()
}

/// Groups with titles of our own come in the order of their first members.
fn options_last(command: Command) -> Command {
    let options = command.get_arguments().filter(|arg| !arg.is_positional());
    let options: Vec<_> = options.map(|arg| arg.get_id().clone()).collect();
    options.iter().fold(command, |command, option| command.mut_arg(option, |arg| arg))
}

fn translated(command: Command) -> Command {
    let about = match command.get_name() {
        "help" => say!("Print this message or the help of the given subcommand(s)"),
        _ => message(command.get_about()),
    };
    let (style, usage) = (*command.get_styles().get_usage(), say!("Usage:"));
    let template = "{about-with-newline}\n".to_owned()
        + &format!("{style}{usage}{style:#}")
        + " {usage}\n\n{all-args}{after-help}";
    command
        .about(about.to_string())
        .help_template(template)
        .subcommand_help_heading(heading(say!("Commands")))
        .mut_args(translated_argument)
        .mut_subcommands(translated)
}

fn translated_argument(mut arg: Arg) -> Arg {
    let mut help = vec![match arg.get_action() {
        ArgAction::Help => say!("Print help"),
        ArgAction::Version => say!("Print version"),
        _ => message(arg.get_help()),
    }];
    if arg.get_action().takes_values() {
        let defaults = arg.get_default_values().iter().map(|value| value.to_string_lossy());
        help.extend(defaults.map(|value| say!("[default: {value}]", value)));
        let values = arg.get_possible_values();
        let values = Vec::from_iter(values.iter().map(|value| value.get_name())).join(", ");
        help.extend((!values.is_empty()).then(|| say!("[possible values: {values}]", values)));
        arg = arg.hide_default_value(true).hide_possible_values(true);
    }
    // Under a title of ours they would be sorted by name.
    if let Some(index) = arg.get_index() {
        arg = arg.display_order(index);
    }
    if arg.get_help_heading().is_none() {
        let title = if arg.is_positional() { say!("Arguments") } else { say!("Options") };
        arg = arg.help_heading(heading(title));
    }
    arg.help(Message::joined(" ", help).to_string()).long_help(None)
}

fn message(english: Option<&StyledStr>) -> Message {
    Message::plain(english.map(StyledStr::to_string).unwrap_or_default().leak())
}
