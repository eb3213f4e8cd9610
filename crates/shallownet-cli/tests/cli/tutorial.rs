//! Runs the `console` blocks of the docs, and checks the output that they show.

use crate::folder::{Folder, repository};

/// Shown lines must appear in order and next to each other, except across a line of `...`.
fn shows(shown: &[&str], printed: &str) -> bool {
    let printed: Vec<&str> = printed.lines().collect();
    let mut rest = &printed[..];
    shown.split(|&line| line == "...").filter(|run| !run.is_empty()).all(|run| {
        let found = rest.windows(run.len()).position(|lines| lines == run);
        found.map(|at| rest = &rest[at + run.len()..]).is_some()
    })
}

#[test]
fn the_docs_show_what_the_commands_print() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("examples")).unwrap();
    for file in std::fs::read_dir(repository("examples")).unwrap().map(Result::unwrap) {
        if file.path().is_file() {
            folder.copy(&file.path(), &format!("examples/{}", file.file_name().display()));
        }
    }
    for page in ["tutorial", "tutorial.zh-CN", "proofs", "memory", "pictures"] {
        let text = std::fs::read_to_string(repository(&format!("docs/{page}.md"))).unwrap();
        let blocks = text.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
        let runs: Vec<&str> =
            blocks.flat_map(|block| block.split("$ shallownet ").skip(1)).collect();
        assert!(!runs.is_empty());
        for run in runs {
            let lines: Vec<&str> = run.lines().collect();
            let mut command = folder.command("");
            for (part, quoted) in lines[0].split('\'').zip([false, true].into_iter().cycle()) {
                if quoted {
                    command.arg(part)
                } else {
                    command.args(part.split_whitespace())
                };
            }
            let output = command.output().unwrap();
            let fails = lines.get(1).is_some_and(|line| line.starts_with("error: "));
            let [printed, complaints] =
                [output.stdout, output.stderr].map(|own| String::from_utf8(own).unwrap());
            assert_eq!(output.status.code(), Some(if fails { 2 } else { 0 }), "{run}{complaints}");
            let printed = if fails { complaints } else { printed };
            assert!(shows(&lines[1..], &printed), "{run}but it printed\n{printed}");
        }
    }
}

#[test]
fn the_translation_has_the_tutorials_commands() {
    let [english, chinese] = ["tutorial", "tutorial.zh-CN"].map(|page| {
        let text = std::fs::read_to_string(repository(&format!("docs/{page}.md"))).unwrap();
        Vec::from_iter(text.split("```").skip(1).step_by(2).map(str::to_owned))
    });
    assert_eq!(english, chinese);
}
