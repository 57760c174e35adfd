//! Counts instructions for `cargo xtask budget`.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    let systick = cortex_m::Peripherals::take().unwrap().SYST;
    rankbeat_runtime::budget::run(microbit::start().0, systick)
}
