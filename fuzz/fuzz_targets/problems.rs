#![no_main]

banrye_fuzz::target!(None);
