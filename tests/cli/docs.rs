//! The commands that the README and the docs show must run as typed, and their links must hold.

use crate::*;

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain([in_project("README.md")])
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches(['#', ' ']).replace(' ', "-").to_lowercase();
        kept.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            let is_there = target.exists()
                && (wanted.is_empty() || fs::read_to_string(target).is_ok_and(has_heading));
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

#[cfg(unix)]
#[test]
fn the_documented_commands_succeed() {
    let mut ran = 0;
    for page in pages() {
        let desk = Desk::new();
        std::os::unix::fs::symlink(in_project("examples"), desk.path("examples")).unwrap();
        // A block marked `sh` needs nothing but the program; one marked `console` may need more.
        for block in fs::read_to_string(&page).unwrap().split("```sh\n").skip(1) {
            let script =
                block.split("```").next().unwrap().replace("cargo run --release --", "pencilsat");
            let script: Vec<_> =
                script.lines().filter(|line| !line.starts_with("cargo ")).collect();
            let path =
                format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env!("PATH"));
            let output = Command::new("sh")
                .args(["-ec", &script.join("\n")])
                .env("PATH", path)
                .current_dir(desk.path("."))
                .output()
                .unwrap();
            assert!(output.status.success(), "{}: {script:?}: {output:?}", page.display());
            ran += script.len();
        }
    }
    assert!(ran >= 10, "only {ran} commands were found");
}

#[test]
fn the_readmes_picture_is_current() {
    let command = "render --solved examples/rules/norinori.txt";
    let drawn = Desk::new().command(command).current_dir(in_project("")).output().unwrap();
    let path = "docs/examples/norinori.solved.svg";
    assert!(drawn.stdout == fs::read(in_project(path)).unwrap(), "run {command} -o {path}");
}
