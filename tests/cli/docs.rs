//! The commands that the README and the docs show must run as typed.

use crate::*;

#[cfg(unix)]
#[test]
fn the_documented_commands_succeed() {
    let pages = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut ran = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|e| e == "md"))
        .chain([in_project("README.md")])
    {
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
