//! Copies that count their loops and write down where they are.

pub(crate) mod c;
mod c_tokens;
pub(crate) mod java;
pub(crate) mod loops;

pub(crate) const PYTHON: &[(&str, &str)] =
    &[("banrye_tracer.py", include_str!("shims/banrye_tracer.py"))];
