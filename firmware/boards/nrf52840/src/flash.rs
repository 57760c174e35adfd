//! The last 96 KiB of flash, which `memory.x` keeps free. The HAL's driver cannot lend its bytes.

use nrf52840_hal::pac::NVMC;
use rankbeat_runtime::Controller;

pub struct Nvmc(pub NVMC);

impl Nvmc {
    fn change(&self, mode: u32, change: impl FnOnce()) {
        // SAFETY: the modes are 0 to read, 1 to write and 2 to erase.
        let enter = |mode| self.0.config.write(|w| unsafe { w.bits(mode) });
        enter(mode);
        cortex_m::asm::dsb();
        change();
        cortex_m::asm::dsb();
        while self.0.ready.read().ready().is_busy() {}
        enter(0);
    }
}

// SAFETY: the region is flash that the linker does not use.
unsafe impl Controller for Nvmc {
    const START: usize = 928 * 1024;
    const BYTES: usize = 96 * 1024;
    const PAGE: usize = 4096;

    fn erase_page(&mut self, offset: usize) {
        let page = Self::START + offset % Self::BYTES;
        // SAFETY: the page lies in the region.
        self.change(2, || self.0.erasepage().write(|w| unsafe { w.bits(page as u32) }));
    }

    fn write_word(&mut self, offset: usize, word: u32) {
        let address = Self::START + offset % Self::BYTES / 4 * 4;
        // SAFETY: the word is aligned and lies in the region.
        self.change(1, || unsafe { (address as *mut u32).write_volatile(word) });
    }
}
