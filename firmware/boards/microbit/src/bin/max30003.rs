//! The monitor behind the MAX30003's driver and a model of the chip.

#![no_std]
#![no_main]

use rankbeat_runtime::{Monitor, wearer};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MONITOR: Monitor = Monitor::new();
    let (serial, flash) = microbit::start();
    wearer::run(MONITOR, serial, flash)
}
