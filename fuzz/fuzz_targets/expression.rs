//! Any text either parses as a logic expression or is refused.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = shallownet_exact::logic::TruthTable::parse(text) {
        assert!(!error.to_string().is_empty());
    }
});
