//! Saves one short recording in every format that is read, to a folder. The fuzzer starts from those.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder")?);
    fs::create_dir_all(&folder)?;
    for (name, bytes) in rankbeat_tests::exports::all() {
        fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
