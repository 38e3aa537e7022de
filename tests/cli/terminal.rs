//! What needs a terminal: `review`, `play`, `--watch`, colour and progress.

use rexpect::session::{PtySession, spawn_command};

use crate::snapshots::{changed_collection, jugs};
use crate::{CUPS, Desk, ENDLESS};

struct Session(PtySession);

impl Session {
    fn start(desk: &Desk, line: &str) -> Session {
        Session(
            spawn_command(
                desk.command(&format!("stty rows 20 cols 80; {line}; echo \"exit $?\"")),
                Some(20_000),
            )
            .unwrap(),
        )
    }

    /// Waits for `text`, and returns what came before it.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    #[track_caller]
    fn answer(&mut self, about: &str, key: &str) {
        self.sees(about);
        self.sees(" > ");
        self.press(key);
    }
}

#[test]
fn review_accepts_rejects_skips_and_quits() {
    let desk = changed_collection();
    let mut review =
        Session::start(&desk, "pourchase test . > /dev/null; NO_COLOR=1 pourchase review .");
    review.sees("[1/5] ./c.toml: answer changed");
    // Its diff is taller than the window, so the headline comes again.
    review.answer("./c.toml: answer changed", "a");
    review.answer("[2/5] ./d.toml: now unsolvable", "r");
    review.answer("[3/5] ./b.toml: the puzzle changed", "xs");
    review.answer("[4/5] ./a.toml: only the wording", "q");
    review.sees("1 accepted, 1 rejected, 3 still pending");
    review.sees("exit 0");
    desk.run("ls snapshots/*.new")
        .prints("snapshots/a.snap.new\nsnapshots/b.snap.new\nsnapshots/e.snap.new\n");
    desk.run("pourchase test c.toml").exits(0);
    desk.run("pourchase test d.toml").exits(1);
}

#[test]
fn review_accepts_a_whole_sort_and_nothing_blind() {
    let desk = changed_collection();
    desk.run("pourchase test .").exits(1);
    desk.write("c.toml", jugs("3, 5", 2));
    desk.write("a.toml", desk.read("same.toml"));
    desk.write("e.toml", desk.read("e.toml") + "expect.ticks = 1");
    let mut review = Session::start(&desk, "NO_COLOR=1 pourchase review .");
    review.sees("a.toml: it matches its snapshot again");
    review.sees("c.toml: its pending snapshot was out of date");
    review.sees("answer changed: 6 ");
    review.answer("accept all 2 changed answers", "A");
    review.answer("[3/3] ./b.toml", "s");
    review.sees("2 accepted, 1 still pending");
    review.sees("exit 1");
    desk.run("pourchase test a.toml c.toml d.toml").exits(0);
    assert!(!desk.has("snapshots/e.snap"));
}

#[test]
fn review_offers_to_remove_and_knows_a_renamed_puzzle() {
    let desk = crate::accounts::locked();
    desk.run("mv d/x.toml d/y.toml; rm other.toml");
    for (key, tally) in [("s", "2 still pending"), ("a", "1 accepted, 1 removed")] {
        assert!(desk.has("snapshots/other.snap") && desk.has("d/snapshots/x.snap"));
        let mut review = Session::start(&desk, "NO_COLOR=1 pourchase review");
        review.sees("[1/2] ./snapshots/other.snap: its puzzle is gone");
        review.answer("a remove", key);
        review.answer("[2/2] ./d/y.toml: renamed from ./d/x.toml", key);
        review.sees(tally);
        review.sees("exit 0");
    }
    desk.run("find . -name '*.snap*'").prints("./d/snapshots/y.snap\n");
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let desk = changed_collection();
    desk.write("big", ENDLESS);
    let line = "export TERM=dumb CI=0; pourchase test; pourchase solve big --timeout 1.3; \
                pourchase review; pourchase solve a.toml --watch";
    let mut session = Session::start(&desk, line);
    let mut shown = session.sees(" > ");
    session.press("q");
    shown += &session.sees("Watching");
    session.press("\u{3}");
    assert!(shown.contains("budget ran out") && !shown.contains('\u{1b}'), "{shown:?}");
}

#[test]
fn watch_hears_every_way_to_change_a_puzzle() {
    let desk = Desk::with(&[("d/a.toml", CUPS), ("d/s/b.toml", CUPS), ("far/c.toml", CUPS)]);
    desk.write("d/.gitignore", "busy*");
    let line = "ln -s ../far/c.toml d/; (while sleep 0.01 && date > busy; do cp busy d/busy.toml; done 2> busy &); \
                pourchase solve d d/a.toml --watch";
    let mut watch = Session::start(&desk, line);
    watch.sees("Watching");
    for (round, file) in ["d/s/b.toml", "far/c.toml", "d/a.toml", "d/a.toml"].iter().enumerate() {
        if round == 2 {
            desk.run("until rm -r d; do :; done");
            watch.sees("cannot read it");
        }
        desk.write(file, format!("title = 'Round {round}'\n{CUPS}"));
        watch.sees(&format!("Round {round}"));
    }
    watch.press("\u{3}");
}

#[test]
fn watch_is_not_set_off_by_its_own_output() {
    for out in ["out", "out.toml"] {
        let desk = Desk::with(&[("p.toml", CUPS)]);
        let line = format!(
            "pourchase solve --watch . > {out} & until grep -qs Solved {out}; do sleep 0.05; done; \
             sleep 0.6; kill $!; grep -c Solved {out}"
        );
        desk.run(&line).prints("1\n");
    }
}

#[test]
fn colour_and_progress_are_for_terminals() {
    let desk = Desk::with(&[("p.toml", CUPS), ("big.toml", ENDLESS)]);
    assert!(
        Session::start(&desk, "pourchase solve p.toml").sees("exit 0").contains("\u{1b}[32mSolved")
    );
    assert!(
        !Session::start(&desk, "NO_COLOR=1 pourchase solve p.toml")
            .sees("exit 0")
            .contains('\u{1b}')
    );
    let mut slow = Session::start(&desk, "pourchase solve big.toml");
    slow.sees(" s  big.toml: no solution within");
    slow.press("\u{3}");
}

#[test]
fn watch_survives_renames_and_mistakes() {
    let desk = Desk::with(&[("p.toml", CUPS)]);
    let mut watch = Session::start(&desk, "pourchase solve p.toml --watch");
    for (shown, next) in [
        ("in 7 moves", "kind = 'pouring'".into()),
        ("no `jugs`", jugs("3, 5", 4)),
        ("in 6 moves", jugs("3, 5", 1)),
    ] {
        watch.sees(shown);
        watch.sees("Watching");
        desk.write("p.tmp", next);
        std::fs::rename(desk.path("p.tmp"), desk.path("p.toml")).unwrap();
    }
    watch.sees("in 4 moves");
    watch.press("\u{3}");
}

#[test]
fn play_restores_the_terminal_however_it_ends() {
    let desk = Desk::with(&[("p.toml", CUPS)]);
    desk.run("pourchase play p.toml").exits(2).complains("needs a terminal");
    for ending in ["q", "\u{3}", "kill"] {
        let line = "before=$(stty -g); sh -c 'echo $$ > pid; exec pourchase play p.toml'; test \"$(stty -g)\" = \"$before\"";
        let mut play = Session::start(&desk, line);
        play.sees("quit");
        match ending {
            "kill" => drop(desk.run("kill $(cat pid)").exits(0)),
            keys => play.press(keys),
        }
        play.sees("\u{1b}[?1049l");
        play.sees("exit 0");
    }
}

/// `script` holds the terminal here, since other tests' children could inherit one of ours.
#[cfg(target_os = "linux")]
#[test]
fn play_ends_when_its_terminal_is_gone() {
    let play = "trap '' HUP; stty rows 20 cols 80; pourchase play p.toml; echo over > ended";
    let line = format!(
        "mkfifo ended; script -qfc \"{play}\" /dev/null > screen 2>&1 &
         timeout 60 sh -c 'until grep -q quit screen; do sleep 0.05; done' && kill -9 $! && timeout 60 cat ended"
    );
    Desk::with(&[("p.toml", CUPS)]).run(&line).exits(0).prints("over\n");
}
