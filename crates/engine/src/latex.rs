//! Text for LaTeX documents.

use itertools::Itertools;

/// Text that LaTeX shows as it is. Each two spaces at its start become an indent.
pub fn latex(text: &str) -> String {
    let rest = text.trim_start_matches(' ');
    let mut escaped = "\\quad ".repeat((text.len() - rest.len()) / 2);
    for (c, next) in rest.chars().chain([' ']).tuple_windows() {
        escaped += &match c {
            '\\' => "\\textbackslash{}".into(),
            '~' => "\\textasciitilde{}".into(),
            '^' => "\\textasciicircum{}".into(),
            '<' => "\\textless{}".into(),
            '>' => "\\textgreater{}".into(),
            '|' => "\\textbar{}".into(),
            '\'' => "\\textquotesingle{}".into(),
            '`' => "\\textasciigrave{}".into(),
            '"' => "\\texttt{\"}".into(),
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
            // After the end of a row, these would be its options.
            '[' | ']' | '*' => format!("{{{c}}}"),
            '-' if next == '-' => "-{}".into(),
            _ => c.to_string(),
        };
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_latex() {
        assert_eq!(
            latex("  [a]_b --c 5% \\input{x}"),
            "\\quad {[}a{]}\\_b -{}-c 5\\% \\textbackslash{}input\\{x\\}"
        );
    }
}
