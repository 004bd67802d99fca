//! Shows libFuzzer the edges of the code under test, and no others.
//!
//! The compiler gives each edge of the whole program a counter, and libFuzzer would clear and read
//! all hundred thousand for every run, which takes longer than a small game. So `build.rs` diverts
//! the calls that announce them, and [`show`] passes on a few functions' worth.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// An entry of the compiler's table, which is in the order of the counters.
#[repr(C)]
pub struct Edge {
    address: usize,
    flags: usize,
}

impl Edge {
    fn starts_function(&self) -> bool {
        self.flags & 1 == 1
    }
}

pub static COUNTERS: OnceLock<&[AtomicU8]> = OnceLock::new();
pub static EDGES: OnceLock<&[Edge]> = OnceLock::new();

unsafe extern "C" {
    fn __real___sanitizer_cov_8bit_counters_init(start: *const AtomicU8, end: *const AtomicU8);
    fn __real___sanitizer_cov_pcs_init(start: *const Edge, end: *const Edge);
}

/// Announces every edge, taken or not, of each function that `exercise` enters.
#[inline]
pub fn show(exercise: impl FnOnce()) {
    let (Some(mut counters), Some(edges)) = (COUNTERS.get().copied(), EDGES.get()) else { return };
    counters.iter().for_each(|counter| counter.store(0, Relaxed));
    exercise();
    let counts: Vec<u8> = counters.iter().map(|counter| counter.load(Relaxed)).collect();
    let mut counts = counts.iter();
    for function in edges.chunk_by(|_, next| !next.starts_function()) {
        let own = counters.split_off(..function.len()).expect("each edge has a counter");
        if counts.by_ref().take(function.len()).max() > Some(&0) {
            let (own, function) = (own.as_ptr_range(), function.as_ptr_range());
            // SAFETY: these are matching parts of the two static tables that libFuzzer expects.
            unsafe {
                __real___sanitizer_cov_8bit_counters_init(own.start, own.end);
                __real___sanitizer_cov_pcs_init(function.start, function.end);
            }
        }
    }
}

/// Defines the functions that `build.rs` names to the linker.
#[macro_export]
macro_rules! hooks {
    () => {
        $crate::hooks!(
            __wrap___sanitizer_cov_8bit_counters_init,
            COUNTERS,
            std::sync::atomic::AtomicU8
        );
        $crate::hooks!(__wrap___sanitizer_cov_pcs_init, EDGES, $crate::edges::Edge);

        /// The compiler instruments no function whose name starts like this.
        #[unsafe(no_mangle)]
        extern "C" fn __sanitizer_do_nothing() {}
    };
    ($hook:ident, $table:ident, $item:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $hook(start: *const $item, end: *const $item) {
            // SAFETY: the compiler passes the two ends of a static table.
            let table =
                unsafe { std::slice::from_raw_parts(start, end.offset_from_unsigned(start)) };
            $crate::edges::$table.get_or_init(|| table);
        }
    };
}
