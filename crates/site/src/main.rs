//! `cargo run -p pencilsat-site -- FOLDER` writes the page, with the library as WebAssembly.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use serde_json::Value as Json;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The searches recurse, and get as much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// Where `index.html` has room for a link to the notices, which only the static page has.
const NOTICES_PLACE: &str = "<!-- notices -->";
const NOTICES_LINK: &str = r#"<p><a href="NOTICES.txt">Licences</a></p>"#;

include!("../../play/editor_files.rs");

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let result = match &arguments[..] {
        [folder] if !folder.to_string_lossy().starts_with('-') => build(folder),
        _ => Err("usage: cargo run -p pencilsat-site -- FOLDER".into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn build(folder: &Path) -> Result<(), Box<dyn Error>> {
    let in_folder = |error: std::io::Error| format!("{}: {error}", folder.display());
    let module = folder.join("pencilsat_bg.wasm");
    if folder.join("index.html").exists() && !module.exists() {
        return Err(
            format!("{} holds another page: choose an empty folder", folder.display()).into()
        );
    }
    let compiled = compile()?;
    fs::create_dir_all(folder).map_err(in_folder)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("pencilsat").web(true)?.typescript(false);
    bindgen.remove_name_section(true).generate(folder)?;

    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    // The second has the `transport.js` that takes the place of the server's.
    for part in ["page", "serverless"] {
        for entry in fs::read_dir(own.join("../play").join(part))? {
            let entry = entry?;
            if entry.path().extension().is_some_and(|extension| extension != "ts") {
                fs::copy(entry.path(), folder.join(entry.file_name())).map_err(in_folder)?;
            }
        }
    }
    let editor = own.join("../play").join(EDITOR);
    for (name, path) in EDITOR_FILES.iter().filter(|_| editor.exists()) {
        fs::copy(editor.join(path), folder.join(name)).map_err(in_folder)?;
    }
    if !editor.exists() {
        println!(
            "Rules are edited in a plain box. For colours, run `npm --prefix crates/play ci` first."
        );
    }
    for file in ["NOTICES.txt", "../../LICENSE-APACHE", "../../LICENSE-MIT"] {
        fs::copy(own.join(file), folder.join(file.trim_start_matches("../"))).map_err(in_folder)?;
    }
    let index = folder.join("index.html");
    let linked = fs::read_to_string(&index)?.replace(NOTICES_PLACE, NOTICES_LINK);
    fs::write(index, linked).map_err(in_folder)?;
    println!("The page is in {}. Any web server can serve that folder.", folder.display());
    Ok(())
}

/// Builds this crate's library for the browser, and returns its file.
fn compile() -> Result<PathBuf, Box<dyn Error>> {
    let output = Command::new(env!("CARGO"))
        .args([
            "rustc",
            "--locked",
            "--profile=page",
            "--lib",
            "--crate-type",
            "cdylib",
            "--target",
            TARGET,
        ])
        .args(["--manifest-path", env!("CARGO_MANIFEST_PATH")])
        .args(["--message-format", "json-render-diagnostics", "--"])
        .arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}"))
        .stderr(Stdio::inherit())
        .output()?;
    let is_module = |file: &&str| file.ends_with(".wasm");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Json>();
    let mut modules = messages.flatten().filter_map(|message| {
        message["filenames"]
            .as_array()?
            .iter()
            .filter_map(Json::as_str)
            .find(is_module)
            .map(PathBuf::from)
    });
    let module = modules.next().filter(|_| output.status.success());
    Ok(module
        .ok_or(format!("the library did not compile. It needs `rustup target add {TARGET}`"))?)
}
