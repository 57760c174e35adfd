//! The monitor, fed over the UART.

#![no_std]
#![no_main]

use rankbeat_firmware::App;
use rankbeat_runtime::{Monitor, sleep};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MONITOR: Monitor = Monitor::new();
    let (serial, flash) = microbit::start();
    App::new(MONITOR, serial, flash).run(sleep)
}
