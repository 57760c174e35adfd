//! What the Cortex-M images share: the receive queue, sleep, flash, the log and the fault handlers.

#![no_std]

pub mod budget;
mod flash;
mod serial;
pub mod wearer;

use cortex_m::peripheral::SCB;
use cortex_m_rt::{ExceptionFrame, exception};
use rankbeat_core::FixedMonitor;
use rtt_target::ChannelMode;

pub use flash::{Controller, MappedFlash};
pub use serial::{QueuedSerial, Transmit, received, sleep, sleep_unless};

/// The largest window of the images.
pub const WINDOW: usize = 512;

/// The monitor of the images.
pub type Monitor = FixedMonitor<WINDOW>;

/// Starts the log. A line that finds the buffer full is dropped, so a missing probe stops nothing.
pub fn start_log() {
    rtt_target::rtt_init_defmt!(ChannelMode::NoBlockSkip, 256);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panic; resetting");
    SCB::sys_reset()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#x}; resetting", frame.pc());
    SCB::sys_reset()
}
