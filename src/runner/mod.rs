//! Other people's programs: toolchains, limits and warm execution.
