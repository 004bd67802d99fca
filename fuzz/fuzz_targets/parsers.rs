#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    banrye::fuzz::parsers(data, &*banrye_fuzz::CORPUS);
});
