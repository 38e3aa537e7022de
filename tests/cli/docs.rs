//! Runs the README and the docs. In each page's own folder, a block marked `toml NAME` or
//! `text NAME` is written to that file, and the commands of a `console` block must print what
//! it shows, where a line of `...` stands for any lines.

use std::path::Path;

use crate::Desk;

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        ([line, rest @ ..], [first, others @ ..]) => line == first && matches(rest, others),
        _ => expected.is_empty() && found.is_empty(),
    }
}

/// Returns how many commands the page has.
fn follow(page: &Path) -> usize {
    let desk = Desk::with(&[]);
    desk.run("cp -R \"$REPO/puzzles\" .").exits(0);
    let (text, mut commands) = (std::fs::read_to_string(page).unwrap(), 0);
    for (info, block) in
        text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
    {
        if let Some((_, name)) = info.split_once(' ') {
            desk.write(name, format!("{block}\n"));
        }
        for example in format!("\n{block}").split("\n$ ").skip(1).filter(|_| info == "console") {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = desk.run(&format!("exec 2>&1; {command}")).out;
            let [shown, lines] =
                [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            assert!(matches(&shown, &lines), "{}: `{command}` prints\n{printed}", page.display());
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_docs_are_true() {
    let pages = Path::new("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    assert!(follow("README.md".as_ref()) > 0);
    assert!(pages.map(|page| follow(&page)).sum::<usize>() > 10);
}
