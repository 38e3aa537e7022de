//! The words of a plan, by the part that they play in its grammar.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::text::Decimal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verb {
    Fill,
    Empty,
    Pour,
}

/// The part that a word or a mark plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Verb(Verb),
    /// A verb as in "by filling", which anywhere else opens a remark.
    Gerund(Verb),
    /// A verb as in "I filled", which counts only at the start of a clause.
    Past(Verb),
    Number(Decimal),
    /// A position in words, from 0.
    Ordinal(u8),
    Biggest,
    Smallest,
    /// These compare two, so they need a puzzle of two jugs.
    Bigger,
    Smaller,
    Middle,
    Other,
    It,
    The,
    /// A word for a jug.
    Noun,
    Unit,
    /// Where water comes from or goes to that is no jug.
    Outside,
    To,
    From,
    With,
    In,
    /// "Out", which makes a pour with no target an emptying.
    Away,
    /// It may stand anywhere among the jugs of a step.
    Padding,
    /// It may stand before a step.
    Filler,
    /// "Step", before a number.
    Label,
    /// It heads the row of the start.
    Start,
    /// It heads the column of amounts.
    Amount,
    /// It opens a remark.
    Opener,
    /// It gives a jug's level.
    Holds,
    Full,
    /// It says that a level is the one after the step.
    Left,
    /// The rest of its clause speaks of something other than the present levels.
    Aside,
    /// It would change what a step means, in a way that the grammar has no place for.
    Hazard,
    /// A word or a mark that ends a clause.
    Break,
    Comma,
    Colon,
    Arrow,
    /// A dash or the bar of a table.
    Gap,
    Open,
    Close,
    Unknown,
}

const WORDS: &[(Part, &str)] = &[
    (Part::Verb(Verb::Fill), "fill refill top"),
    (Part::Verb(Verb::Empty), "empty drain drop dump discard throw spill"),
    (Part::Verb(Verb::Pour), "pour tip transfer decant put"),
    (Part::Gerund(Verb::Fill), "filling refilling"),
    (Part::Gerund(Verb::Empty), "emptying draining dumping discarding"),
    (Part::Gerund(Verb::Pour), "pouring tipping transferring"),
    (Part::Past(Verb::Fill), "filled refilled topped"),
    (Part::Past(Verb::Empty), "emptied drained dumped discarded threw"),
    (Part::Past(Verb::Pour), "poured tipped transferred"),
    (Part::Biggest, "big large biggest largest"),
    (Part::Smallest, "small little smallest"),
    (Part::Bigger, "bigger larger"),
    (Part::Smaller, "smaller"),
    (Part::Middle, "middle medium"),
    (Part::Other, "other"),
    (Part::It, "it"),
    (Part::The, "the your my our its this that these those an"),
    (
        Part::Noun,
        "jug bucket pail can jar cup glass bottle container vessel pot pitcher barrel tank flask beaker one",
    ),
    (
        Part::Unit,
        "l litre litres liter liters ltr ml cl dl g gal gallon gallons pint pints pt quart quarts qt ounce ounces oz cups unit units",
    ),
    (Part::Outside, "tap faucet well river lake pump fountain hose sink ground floor brim"),
    (Part::To, "to into onto on down"),
    (Part::From, "from"),
    (Part::With, "with using"),
    (Part::In, "in inside of"),
    (Part::Away, "out away off"),
    (
        Part::Padding,
        "up back all water milk wine oil liquid contents content rest what whatever everything whole entire over way fully completely entirely carefully slowly",
    ),
    (
        Part::Filler,
        "next now finally lastly last again afterwards i we you will should just simply please let's i'll we'll so by once more plan solution answer steps moves action result state levels final",
    ),
    (Part::Label, "step move"),
    (Part::Start, "start starting initial initially begin"),
    (Part::Amount, "amount volume"),
    (
        Part::Opener,
        "which there there's it's that's gives makes yields get got obtain see exactly thus hence therefore are note",
    ),
    (Part::Holds, "has have holds hold contains contain is"),
    (Part::Full, "full"),
    (Part::Left, "left leaving leaves leave remaining remain remains remainder"),
    (
        Part::Aside,
        "until till as because since room space need needs fit fits had already was were capacity",
    ),
    (
        Part::Hazard,
        "twice thrice times repeat repeatedly not don't never if unless or half halfway partly partially before both each except instead",
    ),
    (Part::Break, "and then"),
];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const ORDINALS: &str = "first second third fourth fifth sixth";

/// The part of a word in lower case.
pub(super) fn part_of(word: &str) -> Part {
    static PARTS: LazyLock<HashMap<&str, Part>> = LazyLock::new(|| {
        let numbers = NUMBERS.split(' ').zip((0..).map(|number| Part::Number(number.into())));
        let ordinals = ORDINALS.split(' ').zip((0..).map(Part::Ordinal));
        let words =
            WORDS.iter().flat_map(|&(part, words)| words.split(' ').map(move |word| (word, part)));
        numbers.chain(ordinals).chain(words).collect()
    });
    PARTS.get(word).copied().unwrap_or(Part::Unknown)
}
