//! What the walkers of a chase do, as text and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::text::{group_label, write_orbits, write_rules};
use crate::chase::{Orbit, Survey};
use crate::kind::About;
use crate::kind::text::heading;
use crate::render::json::{Object, Pairs};
use crate::text::Paint;

#[derive(Serialize)]
struct JsonOrbit {
    lead_in: u32,
    period: u32,
    visited: usize,
}

#[derive(Serialize)]
struct JsonPair {
    walkers: [char; 2],
    ticks: Option<u128>,
}

/// Writes a survey as one line of JSON.
pub fn survey_json(out: &mut dyn Write, file: &str, survey: &Survey) -> io::Result<()> {
    let walkers = &survey.rules.walkers;
    let orbit = |orbit: &Orbit| JsonOrbit {
        lead_in: orbit.lead_in,
        period: orbit.period,
        visited: orbit.visited(),
    };
    let mut object = Object::about(out, file, Some("chase"))?;
    object.field(
        "walkers",
        Pairs(walkers.iter().map(|walker| walker.letter).zip(survey.orbits.iter().map(orbit))),
    )?;
    object.list("pairs", |list| {
        survey.pairs.iter().try_for_each(|(pair, meeting)| {
            list.item(JsonPair {
                walkers: pair.map(|walker| walkers[walker].letter),
                ticks: meeting.ok(),
            })
        })
    })?;
    object.end()
}

/// Writes a survey for people.
pub fn survey_text(
    out: &mut dyn Write,
    about: &About,
    survey: &Survey,
    paint: Paint,
) -> io::Result<()> {
    heading(out, about, paint)?;
    write_rules(out, survey.rules, paint)?;
    write_orbits(out, survey.rules, &survey.orbits, paint)?;
    writeln!(out)?;
    survey.pairs.iter().try_for_each(|(pair, meeting)| match meeting {
        Ok(tick) => writeln!(out, "{} first meet at tick {tick}.", group_label(survey.rules, pair)),
        Err(obstacle) => {
            writeln!(out, "{} never meet: {obstacle}.", group_label(survey.rules, pair))
        }
    })
}
