const EDITOR: &str = "node_modules/codemirror";
/// The name of each beside the page, and its path in the package.
const EDITOR_FILES: [(&str, &str); 3] = [
    ("codemirror.js", "lib/codemirror.js"),
    ("codemirror.css", "lib/codemirror.css"),
    ("codemirror-python.js", "mode/python/python.js"),
];
