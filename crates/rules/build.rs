fn main() {
    // `include_dir` does not notice a new file.
    for folder in ["genres", "variants", "../../examples/puzzles", "../../examples/variants"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
