//! What the walkers of a chase do, as text and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::text::{group_label, write_orbits};
use crate::chase::{Orbit, Survey};
use crate::kind::{Head, Shown};
use crate::render::Style;
use crate::render::json::Pairs;

#[derive(Serialize)]
struct Fields<W> {
    walkers: W,
    pairs: Vec<JsonPair>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonOrbit {
    Loops { lead_in: u32, period: u32, visited: usize },
    Leaves { leaves: u32, visited: usize },
}

#[derive(Serialize)]
struct JsonPair {
    walkers: [char; 2],
    ticks: Option<u128>,
}

impl Shown for Survey<'_> {
    fn text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        write_orbits(out, self.rules, &self.orbits, style.paint)?;
        if !self.pairs.is_empty() {
            writeln!(out)?;
        }
        self.pairs.iter().try_for_each(|(pair, meeting)| match meeting {
            Ok(tick) => {
                writeln!(out, "{} first meet at tick {tick}.", group_label(self.rules, pair))
            }
            Err(obstacle) => {
                writeln!(out, "{} never meet: {obstacle}.", group_label(self.rules, pair))
            }
        })
    }

    fn json(&self, out: &mut dyn Write, head: &Head, _: &Style) -> io::Result<()> {
        let letters = self.rules.walkers.iter().map(|walker| walker.letter);
        let orbit = |orbit: &Orbit| {
            let (&Orbit { lead_in, period, .. }, visited) = (orbit, orbit.visited());
            match orbit.leaves() {
                Some(leaves) => JsonOrbit::Leaves { leaves, visited },
                None => JsonOrbit::Loops { lead_in, period, visited },
            }
        };
        let pairs = self.pairs.iter().map(|(pair, meeting)| JsonPair {
            walkers: pair.map(|walker| self.rules.walkers[walker].letter),
            ticks: meeting.ok(),
        });
        let walkers = Pairs(letters.zip(self.orbits.iter().map(orbit)));
        head.write(out, Fields { walkers, pairs: pairs.collect() })
    }
}
