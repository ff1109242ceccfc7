//! Takes the editor's files from npm's folder, if `npm ci` has filled that. Without them, rules are edited in a plain box.

use std::path::Path;
use std::{env, fs, io};

include!("editor_files.rs");

fn main() -> io::Result<()> {
    let folder = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("editor");
    fs::create_dir_all(&folder)?;
    let is_installed = EDITOR_FILES.iter().all(|(_, path)| Path::new(EDITOR).join(path).exists());
    println!("cargo::rerun-if-changed={}", if is_installed { EDITOR } else { "." });
    for (name, path) in EDITOR_FILES.iter().filter(|_| is_installed) {
        fs::copy(Path::new(EDITOR).join(path), folder.join(name))?;
    }
    Ok(())
}
