#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    banrye::fuzz::differential("21608", data, banrye_fuzz::CORPUS);
});
