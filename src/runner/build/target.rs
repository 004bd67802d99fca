//! The machine that a compiler builds for, and how to make it behave as a judge's x86-64 Linux
//! does.

use std::env::consts::{ARCH, OS};

use crate::engine::text::pattern;
use crate::runner::process::STACK;

#[derive(Clone, Debug)]
pub(super) struct Target {
    /// Such as `arm64-apple-darwin23.1.0`.
    triple: String,
    pub is_clang: bool,
}

impl Target {
    /// From what GCC, Clang or `rustc` says of itself. One that does not say builds for this
    /// machine.
    pub fn of(identity: &str) -> Self {
        let found = pattern(r"(?m)^(?:Target|host): (\S+)").captures(identity);
        let triple = found.map_or_else(|| format!("{ARCH}-{OS}"), |it| it[1].to_owned());
        Self { triple, is_clang: identity.contains("clang version") }
    }

    fn is(&self, triple_pattern: &str) -> bool {
        pattern(triple_pattern).is_match(&self.triple)
    }

    fn is_arm(&self) -> bool {
        self.is("^(?:arm|aarch64)")
    }

    /// The oldest MinGW calls itself just `mingw32`.
    pub fn is_32_bit_x86(&self) -> bool {
        self.is(r"^(?:i\d86|mingw32)")
    }

    pub fn is_apple(&self) -> bool {
        self.is("apple|macos")
    }

    pub fn is_msvc(&self) -> bool {
        self.is("msvc")
    }

    pub fn has_narrow_long(&self) -> bool {
        self.is("mingw|windows")
    }

    pub fn has_narrow_long_double(&self) -> bool {
        self.is_msvc() || (self.is_apple() && self.is_arm())
    }

    /// Flags for a judge's arithmetic.
    pub fn arithmetic_flags(&self) -> &'static [&'static str] {
        if self.is_arm() {
            // `a * b - c * d` would be rounded once less, and Linux would have no negative `char`.
            &["-ffp-contract=off", "-fsigned-char"]
        } else if self.is_32_bit_x86() {
            // A `double` would have 80 bits for as long as it is in a register.
            &["-msse2", "-mfpmath=sse"]
        } else {
            &[]
        }
    }

    /// Flags that make an integer division by zero a crash, where the processor would answer 0.
    pub fn division_flags(&self) -> &'static [&'static str] {
        const CHECK: &str = "-fsanitize=integer-divide-by-zero";
        match (self.is_arm(), self.is_clang) {
            (true, true) => &[CHECK, "-fsanitize-trap=integer-divide-by-zero"],
            (true, false) => &[CHECK, "-fsanitize-undefined-trap-on-error"],
            (false, _) => &[],
        }
    }

    /// The linker's option for a judge's stack, where an executable has its stack built in.
    pub fn stack_option(&self) -> Option<String> {
        if self.is_apple() {
            // It reads any number as hexadecimal.
            Some(format!("-stack_size,{STACK:#x}"))
        } else if self.is_msvc() {
            Some(format!("/STACK:{STACK}"))
        } else {
            self.is("mingw|windows|cygwin|msys").then(|| format!("--stack={STACK}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_is_linked_in_where_no_limit_sets_it() {
        for (identity, option) in [
            ("Target: arm64-apple-darwin23.1.0", Some("-stack_size,0x10000000")),
            ("rustc 1.95.0\nhost: x86_64-apple-darwin", Some("-stack_size,0x10000000")),
            ("host: x86_64-pc-windows-msvc", Some("/STACK:268435456")),
            ("Target: mingw32", Some("--stack=268435456")),
            ("Target: aarch64-linux-gnu", None),
        ] {
            assert_eq!(Target::of(identity).stack_option().as_deref(), option, "{identity}");
        }
    }
}
