//! The fuzzer's entry point.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rankbeat_tests::parsers::try_all(bytes));
