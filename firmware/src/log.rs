//! Logging that compiles to nothing without the `defmt` feature, or on a host.

macro_rules! log {
    ($level:ident, $text:literal $(, $value:expr)* $(,)?) => {{
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::$level!($text $(, $value)*);
        #[cfg(not(all(feature = "defmt", target_os = "none")))]
        let _ = ($(&$value,)*);
    }};
}
