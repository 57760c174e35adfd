//! Two places in flash for a model. An upload goes to the one that is not in use.
//!
//! A slot starts with a block of 32 bytes, which is written last: a generation as a `u32`, and its
//! complement. The model follows. Of the slots with such a seal, the newer is in force, so
//! whatever ends an upload early leaves the old model working.
//!
//! ```
//! use rankbeat_core::link::{ModelPart, Refusal};
//! use rankbeat_core::model::ModelError;
//! use rankbeat_firmware::{RamFlash, shelf::Shelf};
//!
//! let mut bytes = [0; RamFlash::BYTES];
//! let mut flash = RamFlash::new(&mut bytes);
//! let mut shelf = Shelf::open(&flash);
//! let upload = ModelPart::all_of(b"no model").try_for_each(|part| shelf.receive(&mut flash, &part, |_| Ok(())));
//! assert_eq!(upload, Err(Refusal::Model(ModelError::NoModel)));
//! assert!(shelf.model(&flash).is_none());
//! ```

use embedded_storage::nor_flash::NorFlash;
use rankbeat_core::link::{ModelPart, Refusal};
use rankbeat_core::model::Model;

const SEAL: usize = 32;

/// Flash that can be read as memory, so that a model needs no RAM.
pub trait Memory: NorFlash {
    /// How many bytes at its end are for models: an even number of pages.
    const MODEL_BYTES: usize;

    /// All of its content.
    fn bytes(&self) -> &[u8];
}

/// Which model is in force, and how far an upload has come.
#[derive(Debug)]
pub struct Shelf {
    slot: usize,
    generation: u32,
    has_model: bool,
    received: usize,
    /// How the last part fared, for a host that missed the answer and sends it again.
    outcome: Result<(), Refusal>,
}

impl Shelf {
    /// Finds the model in force.
    pub fn open<F: Memory>(flash: &F) -> Self {
        let generation = |slot| match *slot_of(flash, slot).as_chunks().0 {
            [word, complement, ..] if word == complement.map(|byte| !byte) && word != [0xff; 4] => {
                u32::from_le_bytes(word)
            }
            _ => 0,
        };
        let slot = usize::from(generation(1) > generation(0));
        let has_model = generation(slot) > 0 && Model::open(model_in(flash, slot)).is_ok();
        Self { slot, generation: generation(slot), has_model, received: 0, outcome: Ok(()) }
    }

    /// The model in force.
    pub fn model<'a, F: Memory>(&self, flash: &'a F) -> Option<Model<'a>> {
        self.has_model.then(|| Model::reopen(model_in(flash, self.slot)).ok())?
    }

    /// Takes a part of an upload. After the last, the model comes into force if `check` allows.
    pub fn receive<F: Memory>(
        &mut self,
        flash: &mut F,
        part: &ModelPart,
        check: impl FnOnce(&Model) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (offset, most) = (part.offset as usize, (F::MODEL_BYTES / 2).saturating_sub(SEAL));
        if part.length as usize > most {
            return Err(Refusal::ModelTooLarge { most: most as u32 });
        } else if offset > 0 && offset.saturating_add(ModelPart::BYTES) == self.received {
            return self.outcome;
        } else if offset > 0 && offset != self.received || offset >= part.length as usize {
            return Err(Refusal::UploadBroken);
        }
        self.received = offset + ModelPart::BYTES;
        self.outcome =
            self.outcome.or_else(|refusal| if offset == 0 { Ok(()) } else { Err(refusal) });
        self.outcome = self.outcome.and_then(|()| {
            self.write(flash, offset, part.bytes.as_flattened()).map_err(|_| Refusal::Flash)?;
            if self.received < part.length as usize {
                return Ok(());
            }
            check(&Model::open(model_in(flash, 1 - self.slot))?)?;
            self.seal(flash)
        });
        self.outcome
    }

    /// Puts no model in force.
    pub fn clear<F: Memory>(&mut self, flash: &mut F) -> Result<(), Refusal> {
        if !self.has_model {
            return Ok(());
        }
        self.write(flash, 0, &[0; SEAL]).map_err(|_| Refusal::Flash)?;
        self.seal(flash)?;
        self.received = 0;
        Ok(())
    }

    /// Writes to the spare slot, erasing each page as it is reached.
    fn write<F: Memory>(&self, flash: &mut F, offset: usize, bytes: &[u8]) -> Result<(), F::Error> {
        let start = start_of(flash, 1 - self.slot);
        let from = start + SEAL + offset;
        let to = (from + bytes.len()).min(start + F::MODEL_BYTES / 2);
        let erased = if offset == 0 { start } else { from.next_multiple_of(F::ERASE_SIZE) };
        if erased < to {
            flash.erase(erased as u32, to.next_multiple_of(F::ERASE_SIZE) as u32)?;
        }
        flash.write(from as u32, bytes.get(..to - from).unwrap_or_default())
    }

    fn seal<F: Memory>(&mut self, flash: &mut F) -> Result<(), Refusal> {
        let (spare, generation, mut seal) =
            (1 - self.slot, self.generation + 1, [[0; 4]; SEAL / 4]);
        [seal[0], seal[1]] = [generation, !generation].map(u32::to_le_bytes);
        // The flash itself says whether the seal holds.
        let _ = flash.write(start_of(flash, spare) as u32, seal.as_flattened());
        *self = Self { received: self.received, ..Self::open(flash) };
        if self.generation == generation { Ok(()) } else { Err(Refusal::Flash) }
    }
}

fn start_of<F: Memory>(flash: &F, slot: usize) -> usize {
    flash.capacity().saturating_sub(F::MODEL_BYTES) + slot * F::MODEL_BYTES / 2
}

fn slot_of<F: Memory>(flash: &F, slot: usize) -> &[u8] {
    let start = start_of(flash, slot);
    flash.bytes().get(start..start + F::MODEL_BYTES / 2).unwrap_or_default()
}

fn model_in<F: Memory>(flash: &F, slot: usize) -> &[u8] {
    slot_of(flash, slot).get(SEAL..).unwrap_or_default()
}
