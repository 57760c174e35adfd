//! The steps that a page of the docs asks of its reader.

use std::fs;

use rankbeat_tests::project;

#[derive(Clone)]
pub enum Step {
    /// A block that follows a name, as in "`src/main.rs`:".
    Write { file: String, text: String },
    /// A line of a `console` block, and the output below it. `...` stands for any lines.
    Run { line: String, output: Vec<String> },
}

impl Step {
    pub fn runs(&self, start: &str) -> bool {
        matches!(self, Self::Run { line, .. } if line.starts_with(start))
    }

    pub fn replacing(&self, old: &str, new: &str) -> Self {
        match self {
            Self::Write { file, text } => {
                Self::Write { file: file.clone(), text: text.replace(old, new) }
            }
            Self::Run { line, output } => {
                Self::Run { line: line.replace(old, new), output: output.clone() }
            }
        }
    }
}

pub fn text(page: &str) -> String {
    fs::read_to_string(project(page)).unwrap()
}

pub fn steps(page: &str) -> Vec<Step> {
    let (text, mut steps) = (text(page), Vec::new());
    for [prose, block] in text.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap();
        if language == "console" {
            steps.extend(format!("\n{body}").split("\n$ ").skip(1).map(command));
        } else if let Some((_, file)) =
            prose.trim_end().strip_suffix("`:").and_then(|prose| prose.rsplit_once('`'))
        {
            steps.push(Step::Write { file: file.to_owned(), text: body.to_owned() });
        }
    }
    assert!(!steps.is_empty(), "{page} has no steps");
    steps
}

fn command(text: &str) -> Step {
    let mut lines = text.lines().map(String::from);
    Step::Run { line: lines.next().unwrap(), output: lines.collect() }
}

/// Whether `found` is what a page shows.
pub fn matches(shown: &[String], found: &[&str]) -> bool {
    match shown.split_first() {
        None => found.is_empty(),
        Some((line, rest)) if line == "..." => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        Some((line, rest)) => found.first() == Some(&line.as_str()) && matches(rest, &found[1..]),
    }
}
