#![no_main]

banrye_fuzz::target!(Some("21609"));
