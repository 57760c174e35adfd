//! The application loop: commands and beats in, reports out.

use embedded_storage::nor_flash::NorFlash;
use rankbeat_core::link::{Batch, Command, Decoder, Message, Refusal, Status};
use rankbeat_core::monitor::Storage;
use rankbeat_core::{Beat, Monitor, Settings, Tick};

use crate::Serial;
use crate::continuity::Continuity;
use crate::outbox::Outbox;
use crate::store::{Store, StoreError};

/// Serves a [`Monitor`] on a serial line, and keeps its state in flash.
pub struct App<'a, S: Storage, L, F> {
    monitor: &'a mut Monitor<S>,
    outbox: Outbox<L>,
    store: Store<F>,
    decoder: Decoder,
    continuity: Continuity,
    sensor_tick: Option<Tick>,
    damaged_frames: u32,
    lost_beats: u32,
    flash_errors: u32,
}

impl<'a, S: Storage<Counter = u16>, L: Serial, F: NorFlash> App<'a, S, L, F> {
    /// Restores what the flash holds. The monitor is borrowed, being too large for a small stack.
    pub fn new(monitor: &'a mut Monitor<S>, serial: L, flash: F) -> Self {
        let mut app = Self {
            monitor,
            outbox: Outbox::new(serial),
            store: Store::new(flash),
            decoder: Decoder::new(),
            continuity: Continuity::default(),
            sensor_tick: None,
            damaged_frames: 0,
            lost_beats: 0,
            flash_errors: 0,
        };
        app.use_flash(|store, monitor| store.load(monitor).map(drop));
        log!(
            info,
            "ready for windows of up to {=usize}",
            app.monitor.topology().window().capacity()
        );
        app
    }

    /// For a device with a sensor of its own: counts in `tick`, and refuses any other.
    pub fn set_sensor_tick(&mut self, tick: Tick) {
        self.sensor_tick = Some(tick);
        // The other settings fit already.
        let _ = self.monitor.configure(Settings { tick, ..*self.monitor.settings() });
    }

    /// Serves for ever. `sleep` must return at once if a byte is waiting.
    pub fn run(&mut self, mut sleep: impl FnMut()) -> ! {
        loop {
            self.poll();
            sleep();
        }
    }

    /// Deals with all that has arrived, and returns.
    pub fn poll(&mut self) {
        self.poll_through(&mut Some);
    }

    /// As [`poll`](Self::poll), with the host's beats sent through `sensor` on their way in.
    pub fn poll_through(&mut self, sensor: &mut impl FnMut(Beat) -> Option<Beat>) {
        while let Some(byte) = self.outbox.serial.read() {
            match self.decoder.push(byte) {
                Some(Ok(frame)) => {
                    let outcome = self.obey(&frame.body, sensor);
                    self.outbox.send(&Message::Done { sequence: frame.sequence, outcome });
                }
                Some(Err(error)) => {
                    self.damaged_frames = self.damaged_frames.saturating_add(1);
                    log!(warn, "frame dropped: {}", error);
                }
                None => {}
            }
        }
    }

    /// Takes an event from the device's own sensor, and sends the report if one is due.
    pub fn take_beat(&mut self, beat: Beat) {
        if let Some(report) = self.monitor.push(beat) {
            self.outbox.publish(&report, self.monitor.topology());
            self.use_flash(|store, monitor| store.save_if_due(monitor, &report));
        }
    }

    fn obey(
        &mut self,
        command: &Command,
        sensor: &mut impl FnMut(Beat) -> Option<Beat>,
    ) -> Result<(), Refusal> {
        match command {
            Command::Hello => self.outbox.send(&Message::Status(self.status())),
            Command::Configure(settings) => self.configure(settings)?,
            Command::Subscribe(details) => self.outbox.details = *details,
            Command::Beats(batch) => self.take_batch(batch, sensor),
            Command::Finish => self.finish(),
            Command::ForgetBaseline => {
                self.monitor.baseline_mut().forget();
                self.use_flash(|store, monitor| store.save_if_learned(monitor));
            }
        }
        Ok(())
    }

    fn configure(&mut self, settings: &Settings) -> Result<(), Refusal> {
        if let Some(tick) = self.sensor_tick.filter(|&tick| tick != settings.tick) {
            return Err(Refusal::Tick(tick));
        }
        let is_new = settings != self.monitor.settings();
        self.monitor.configure(*settings)?;
        self.continuity = Continuity::default();
        if is_new {
            self.use_flash(|store, monitor| store.save(monitor));
        }
        log!(info, "window {=u32}, hop {=u32}", settings.window.get(), settings.hop.get());
        Ok(())
    }

    fn take_batch(&mut self, batch: &Batch, sensor: &mut impl FnMut(Beat) -> Option<Beat>) {
        let news = self.continuity.admit(batch);
        if news.lost > 0 {
            self.lost_beats = self.lost_beats.saturating_add(news.lost);
            log!(warn, "{=u32} beats lost", news.lost);
        }
        for beat in news.gap.iter().chain(news.beats).copied().filter_map(sensor) {
            self.take_beat(beat);
        }
    }

    #[inline(never)]
    fn finish(&mut self) {
        while let Some(report) = self.monitor.finish() {
            self.outbox.publish(&report, self.monitor.topology());
        }
        self.use_flash(|store, monitor| store.save_if_learned(monitor));
        log!(info, "end of input");
    }

    /// A failing flash is counted, and stops nothing.
    fn use_flash(
        &mut self,
        action: impl FnOnce(&mut Store<F>, &mut Monitor<S>) -> Result<(), StoreError<F::Error>>,
    ) {
        if action(&mut self.store, self.monitor).is_err() {
            self.flash_errors = self.flash_errors.saturating_add(1);
            log!(error, "the flash failed");
        }
    }

    fn status(&self) -> Status {
        Status {
            settings: *self.monitor.settings(),
            capacity: self.monitor.topology().window().capacity() as u32,
            baseline_windows: self.monitor.baseline().saved().0.windows,
            lost_bytes: self.outbox.serial.lost_bytes(),
            damaged_frames: self.damaged_frames,
            lost_beats: self.lost_beats,
            flash_errors: self.flash_errors,
        }
    }
}
