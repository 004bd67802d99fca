//! The `banrye` command.

fn main() -> std::process::ExitCode {
    banrye::main()
}
