//! Files as people really save them: the clean file's result, or a message that names the cause.

use crate::{CHASE, CUPS, Desk, pouring, solve};

/// The same text as other programs and other habits would save it.
fn forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let each_line =
        |form: &dyn Fn(&str) -> String| text.lines().map(form).collect::<String>().into_bytes();
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        text.trim_end().into(),
        each_line(&|line| format!("\t  {line}  \n")),
        each_line(&|line| format!("\n{line}\n\n")),
    ]
}

#[test]
fn puzzle_files_in_any_form_give_the_same_output() {
    for puzzle in [CUPS, CHASE] {
        let clean = solve(puzzle, "").exits(0).out;
        for form in forms(puzzle) {
            solve(form, "").exits(0).prints(&clean);
        }
    }
    let described = format!("description = '''\none\ntwo\n'''\n{CUPS}");
    solve(described.replace('\n', "\r\n"), "").prints(&solve(&described, "").out);
    solve(CHASE.replace(".C.*.", "\u{a0}.c.#.\u{3000}").replace("chase", "CHASE"), "")
        .prints(&solve(CHASE, "").out);
}

#[test]
fn names_match_in_any_case_and_composition() {
    let jugs = "jugs = [{ capacity = 3, name = 'Straße' }, { capacity = 5, name = 'café' }]; rules.tap = true";
    solve(
        pouring(&format!("{jugs}; goal.levels = {{ STRASSE = 3, 'CAFE\u{301}' = 4 }}")),
        "-f answer",
    )
    .prints("6\n");
}

#[test]
fn plans_and_contest_input_in_any_form_give_the_same_output() {
    let desk = Desk::with(&[("p.toml", CUPS)]);
    let plan = desk.run("pourchase solve p.toml -f plan").out;
    for (text, command) in [
        (&plan[..], "verify p.toml"),
        ("8 5 3\n", "import pouring"),
        ("*....\n..C.*\nM....\n", "import chase"),
    ] {
        desk.write("input", text);
        let clean = desk.run(&format!("pourchase {command} input")).exits(0).out;
        let typed = [text.to_lowercase(), text.to_uppercase(), text.replace('\n', "\r")];
        for form in forms(text).into_iter().chain(typed.map(String::into_bytes)) {
            desk.write("input", form);
            desk.run(&format!("pourchase {command} input")).exits(0).prints(&clean);
        }
    }
}

#[test]
fn what_cannot_be_read_has_its_cause_named() {
    for text in [CUPS.into(), format!("# A comment comes first.\n{CUPS}")] {
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        solve(utf16, "").exits(2).complains("UTF-16");
        solve(text.replace('\n', "\r"), "").exits(2).complains("LF or CRLF");
    }
    solve([b"title = 'caf\xe9'\n", CUPS.as_bytes()].concat(), "")
        .exits(2)
        .complains("not valid UTF-8")
        .complains("p.toml:1:13");
    solve(CUPS.replace(" = 2", "\u{a0}= 2"), "").exits(2).complains("no-break space");
    solve(CUPS.replace("split", "Split"), "").exits(2).complains("did you mean `split`?");
    solve("", "").exits(2).complains("`kind`");
}

#[test]
fn contest_input_that_is_not_one_case_is_refused() {
    let desk = Desk::with(&[]);
    for (kind, input, cause) in [
        ("chase", "C.\n.M\n\nD.\n.N\n", "has 2 cases"),
        ("chase", "C.\n.M\nC.\n.M\n", "--input"),
        ("chase", "2 3\nC.\n.M\n", "2 rows by 2 columns"),
        ("chase", "2\nC.\n.M\n", "a count of 2 cases"),
        ("chase", "C M\n", "white space is no free cell"),
        ("chase", "", "no case"),
        ("pouring", "8 5 3\n4 1 3\n", "--input"),
        ("pouring", "8 5\n", "found 2 numbers"),
        ("pouring", "8 ５ 3\n", "full-width"),
        ("pouring", "0 0 0\n", "no case"),
        ("pouring", "0 5 3\n", "no jug starts with water"),
    ] {
        desk.write("input", input);
        desk.run(&format!("pourchase import {kind} input")).exits(2).prints("").complains(cause);
    }
}
