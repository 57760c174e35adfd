//! The application loop: commands in, reports out.

use rankbeat_core::link::{Batch, Command, Decoder, Message, Refusal, Status};
use rankbeat_core::monitor::Storage;
use rankbeat_core::{Beat, Monitor};

use crate::Serial;
use crate::continuity::Continuity;
use crate::outbox::Outbox;

/// Serves a [`Monitor`] on a serial line.
pub struct App<'a, S: Storage, L> {
    monitor: &'a mut Monitor<S>,
    outbox: Outbox<L>,
    decoder: Decoder,
    continuity: Continuity,
    damaged_frames: u32,
    lost_beats: u32,
}

impl<'a, S: Storage<Counter = u16>, L: Serial> App<'a, S, L> {
    /// Borrows the monitor, which is too large to move around on a small stack.
    pub fn new(monitor: &'a mut Monitor<S>, serial: L) -> Self {
        Self {
            monitor,
            outbox: Outbox::new(serial),
            decoder: Decoder::new(),
            continuity: Continuity::default(),
            damaged_frames: 0,
            lost_beats: 0,
        }
    }

    /// Serves for ever. `sleep` must return at once if a byte is waiting.
    pub fn run(&mut self, mut sleep: impl FnMut()) -> ! {
        log!(
            info,
            "ready for windows of up to {=usize}",
            self.monitor.topology().window().capacity()
        );
        loop {
            self.poll();
            sleep();
        }
    }

    /// Deals with all that has arrived, and returns.
    pub fn poll(&mut self) {
        while let Some(byte) = self.outbox.serial.read() {
            match self.decoder.push(byte) {
                Some(Ok(frame)) => {
                    let outcome = self.obey(&frame.body);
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

    fn obey(&mut self, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::Hello => self.outbox.send(&Message::Status(self.status())),
            Command::Configure(settings) => {
                self.monitor.configure(*settings)?;
                self.continuity = Continuity::default();
                log!(info, "configured: hop {=u32}, tick {}", settings.hop.get(), settings.tick);
            }
            Command::Subscribe(details) => self.outbox.details = *details,
            Command::Beats(batch) => self.take_batch(batch),
            Command::Finish => {
                while let Some(report) = self.monitor.finish() {
                    self.outbox.publish(&report, self.monitor.topology());
                }
                log!(info, "end of input");
            }
        }
        Ok(())
    }

    fn take_batch(&mut self, batch: &Batch) {
        let news = self.continuity.admit(batch);
        if news.lost > 0 {
            self.lost_beats = self.lost_beats.saturating_add(news.lost);
            log!(warn, "{=u32} beats lost", news.lost);
        }
        news.gap.iter().chain(news.beats).for_each(|&beat| self.take_beat(beat));
    }

    fn take_beat(&mut self, beat: Beat) {
        if let Some(report) = self.monitor.push(beat) {
            self.outbox.publish(&report, self.monitor.topology());
        }
    }

    fn status(&self) -> Status {
        Status {
            settings: *self.monitor.settings(),
            lost_bytes: self.outbox.serial.lost_bytes(),
            damaged_frames: self.damaged_frames,
            lost_beats: self.lost_beats,
        }
    }
}
