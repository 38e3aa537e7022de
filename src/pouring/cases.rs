//! Contest cases as numbers, and the `[input]` table that says what each of them sets.

use itertools::Itertools;

use super::file::{self, ColumnEntry};
use super::rules::position_of;
use super::validate::unknown_jug;
use super::{Jug, Pattern, Puzzle, Rules, Target, check};
use crate::contest::{Case, CaseFile, Form, Input, Locator, Sample};
use crate::read::field::{Either, Field};
use crate::read::report::{Report, nearest};
use crate::read::table::Table;
use crate::read::{Flaw, Invalid, ensure};
use crate::text::{Decimal, Quote, count, list, quoted};

const SETTINGS_HINT: &str = "use `JUG.capacity`, `JUG.start` or `JUG.goal` with a jug's name, \
                             or `measure`, `total` or `max_moves`";

/// Something that a number of a case can set. Jugs go by their positions.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    Capacity(usize),
    Start(usize),
    Level(usize),
    /// Of `measure` or `total`.
    Amount,
    MaxMoves,
}

/// What the cases of a puzzle consist of. Without columns it has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// For each number.
    settings: Vec<Vec<Setting>>,
    /// The case that ends the input, or nothing.
    end: Vec<Decimal>,
}

impl Setting {
    /// `None` for one that cannot be judged, as the file has another mistake. `is_clear` says
    /// whether the puzzle has the jugs and the goal that its author meant.
    fn named(name: &str, puzzle: &Puzzle, is_clear: bool) -> Result<Option<Setting>, Flaw> {
        let (jug, key) = name.rsplit_once('.').map_or((None, name), |(jug, key)| (Some(jug), key));
        let (key, target) = (key.trim().to_lowercase(), &puzzle.goal().target);
        let jugs = &puzzle.rules().jugs;
        let position = |name: &str| {
            position_of(jugs, name.trim()).ok_or_else(|| unknown_jug(jugs, name.trim()))
        };
        let misfit = |hint| (format!("{} is no part of the goal", Quote(name)), hint);
        let setting = match (jug, &key[..]) {
            (Some(jug), "capacity") => position(jug).map(Setting::Capacity),
            (Some(jug), "start") => position(jug).map(Setting::Start),
            (Some(jug), "goal") => position(jug).and_then(|jug| {
                let is_named =
                    matches!(target, Target::Levels(levels) if levels.level_of(jug).is_some());
                ensure(is_named, || {
                    misfit("give this jug an entry in `levels` under `[goal]`".to_owned())
                })
                .map(|()| Setting::Level(jug))
            }),
            (None, "measure" | "total") => {
                let hint = || {
                    format!(
                        "the goal is `{}`, and a column can only change what it has",
                        target.key()
                    )
                };
                ensure(target.key() == key, || misfit(hint())).map(|()| Setting::Amount)
            }
            (None, "max_moves") => {
                check::max_moves(puzzle.goal().minimize).map(|()| Setting::MaxMoves)
            }
            _ => {
                let keys = if jug.is_some() {
                    ["capacity", "start", "goal"]
                } else {
                    ["measure", "total", "max_moves"]
                };
                let meant =
                    nearest(&key, keys.into_iter()).map(|key| format!("did you mean `{key}`?"));
                let message = format!("a column cannot set {}", Quote(name));
                return Err(Flaw::new(message, meant.unwrap_or(SETTINGS_HINT.into())));
            }
        };
        if is_clear { setting.map(Some) } else { Ok(None) }
    }

    fn name(self, puzzle: &Puzzle) -> String {
        let of = |jug: usize, key| format!("{}.{key}", puzzle.rules().jugs[jug].name);
        match self {
            Setting::Capacity(jug) => of(jug, "capacity"),
            Setting::Start(jug) => of(jug, "start"),
            Setting::Level(jug) => of(jug, "goal"),
            Setting::Amount => puzzle.goal().target.key().into(),
            Setting::MaxMoves => "max_moves".into(),
        }
    }

    /// The rules must have as many decimal places as the number.
    #[inline(always)]
    fn apply(self, number: Decimal, rules: &mut Rules, target: &mut Target) -> Result<(), Flaw> {
        if self == Setting::MaxMoves {
            ensure(number.places() == 0, || ("`max_moves` must be a whole number", "round it"))?;
            return check::units(number, 0).map(|moves| rules.max_moves = Some(moves));
        }
        let units = check::units(number, rules.places)?;
        match (self, target) {
            (Setting::Capacity(jug), _) => rules.jugs[jug].capacity = units,
            (Setting::Start(jug), _) => rules.jugs[jug].start = units,
            (Setting::Level(jug), Target::Levels(levels)) => levels.set(jug, units),
            (_, Target::Measure(amount) | Target::Total(amount)) => *amount = units,
            _ => {}
        }
        Ok(())
    }
}

/// Counts every amount in the last of more decimal places.
#[cold]
fn refine(
    rules: &mut Rules,
    target: &mut Target,
    places: u8,
    unread: &[Vec<Setting>],
) -> Result<(), Flaw> {
    // What an earlier case has left there must not overflow.
    unread.iter().flatten().try_for_each(|setting| setting.apply(0.into(), rules, target))?;
    let coarse = std::mem::replace(&mut rules.places, places);
    let finer = |units: u64| check::units(Decimal::new(units, coarse), places);
    let finer_pattern = |pattern: &Pattern| -> Result<Pattern, Flaw> {
        pattern.entries().iter().map(|&(jug, level)| Ok((jug, finer(level)?))).collect()
    };
    for Jug { capacity, start, .. } in &mut rules.jugs {
        (*capacity, *start) = (finer(*capacity)?, finer(*start)?);
    }
    rules.forbid = rules.forbidden().iter().map(finer_pattern).try_collect()?;
    match target {
        // Its water is added up once the case is read.
        Target::Split { .. } => {}
        Target::Measure(amount) | Target::Total(amount) => *amount = finer(*amount)?,
        Target::Levels(levels) => *levels = finer_pattern(levels)?,
        Target::Amounts(all) => *all = all.iter().map(|&amount| finer(amount)).try_collect()?,
    }
    Ok(())
}

impl Puzzle {
    /// Takes in the `[input]` table of its file.
    pub(super) fn read_input(
        &mut self,
        field: &Field<Table<file::Input>>,
        report: &mut Report,
    ) -> Input {
        let is_clear = report.is_clean();
        let table = report.table("input", field);
        if let Some(file::Input { columns, end, .. }) = table {
            let entries = report.get("columns", columns);
            if entries.map_or(!columns.is_given() && !report.was_meant(&["columns"]), Vec::is_empty)
            {
                let hint = "list what each number sets, as in `columns = [\"A.capacity\", \"B.capacity\", \"measure\"]`";
                report.error(
                    columns.span.clone().unwrap_or(field.at()),
                    "`[input]` has no `columns`",
                    hint,
                );
            }
            entries
                .into_iter()
                .flatten()
                .for_each(|entry| self.add_column(entry, is_clear, report));
            let (numbers, width) = (report.get("end", end), self.columns.settings.len());
            if numbers.is_some_and(|numbers| numbers.len() != width) && width > 0 {
                let message =
                    format!("`end` is a case, so it has {}", count(width as u64, "number"));
                report.error(end.at(), message, "give one for each of the `columns`");
            }
            let numbers = numbers.into_iter().flatten();
            self.columns.end =
                numbers.filter_map(|each| report.number("an entry of `end`", each)).collect();
        }
        Input::new(table.map(|table| &table.unsolvable), report)
    }

    fn add_column(&mut self, entry: &Field<ColumnEntry>, is_clear: bool, report: &mut Report) {
        let names = match report.get("a column", entry) {
            Some(Either::Short(name)) => vec![(name, entry.at())],
            Some(Either::Long(names)) => {
                let named = |name| {
                    Some((report.get::<String>("an entry of a column", name)?, Field::at(name)))
                };
                names.iter().filter_map(named).collect()
            }
            None => Vec::new(),
        };
        let mut column = Vec::new();
        for (name, span) in names {
            let setting =
                report.check(span.clone(), Setting::named(name, self, is_clear)).flatten();
            let earlier = self.columns.settings.iter().flatten().chain(&column);
            match setting {
                Some(setting) if earlier.into_iter().contains(&setting) => {
                    report.error(span, format!("{} is set twice", Quote(name)), "keep one");
                }
                setting => column.extend(setting),
            }
        }
        self.columns.settings.push(column);
    }

    /// Whether the numbers of a case leave a puzzle that a file could state.
    #[inline]
    fn check_case(&mut self) -> Result<(), Flaw> {
        self.rules.check_amounts()?;
        if let Target::Split { water, .. } = &mut self.goal.target {
            *water = self.rules.water();
        }
        self.check_goal()
    }
}

impl Sample for Puzzle {
    fn form(&self) -> Option<Form<'_>> {
        let Columns { settings, end } = &self.columns;
        (!settings.is_empty()).then(|| Form::Numbers { width: settings.len(), end })
    }

    fn input_keys(&self) -> Vec<String> {
        let Columns { settings, end } = &self.columns;
        let column = |settings: &Vec<Setting>| {
            let names = settings.iter().map(|setting| quoted(&setting.name(self))).join(", ");
            if settings.len() == 1 { names } else { format!("[{names}]") }
        };
        let keys =
            [("columns", settings.iter().map(column).join(", ")), ("end", end.iter().join(", "))];
        keys.iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(key, list)| format!("{key} = [{list}]"))
            .collect()
    }

    fn vary(&mut self, case: Case, _: &Input, report: &mut Report) {
        let Puzzle { rules, goal, columns } = self;
        let set = |index: usize, number: Decimal, word: &str, report: &mut Report| {
            let (unread, target) = (&columns.settings[index..], &mut goal.target);
            let mut apply = || {
                if number.places() > rules.places {
                    refine(rules, target, number.places(), unread)?;
                }
                unread[0].iter().try_for_each(|setting| setting.apply(number, rules, target))
            };
            if let Err(Flaw { message, hint }) = apply() {
                report.error(report.span_of(word), message, hint);
            }
        };
        if !case.numbers(report, set) {
            let name = |column: &Vec<Setting>| match column.first() {
                Some(setting) => format!("`{}`", setting.name(self)),
                None => "one that is not used".into(),
            };
            case.blame_numbers(&list(self.columns.settings.iter().map(name), "and"), report);
        } else if report.is_clean()
            && let Err(Flaw { message, hint }) = self.check_case()
        {
            report.error(case.span(), message, hint);
        }
    }
}

/// Turns the contest input `n x y` into a puzzle: three cups, the first one full, and the water
/// to be split in two. With it comes that reading in a clause.
pub(crate) fn import(text: &str, advice: Option<&str>) -> Result<(Puzzle, String), Invalid> {
    use Setting::{Capacity, Start};
    let mut puzzle =
        Puzzle::new(Rules::classic(&[0; 3], false), Target::Split { jugs: 2, water: 0 }.into());
    let end = [Decimal::default(); 3];
    let settings = vec![vec![Capacity(0), Start(0)], vec![Capacity(1)], vec![Capacity(2)]];
    puzzle.columns = Columns { settings, end: end.into() };
    let case = CaseFile::new(text, Form::Numbers { width: 3, end: &end }).only_case(advice)?;
    let mut report = Report::new(case.text);
    puzzle.vary(case, &Input::default(), &mut report);
    if !report.is_clean() {
        return Err(Locator::new(text).locate(report));
    }
    let [full, first, second] =
        [0, 1, 2].map(|jug| puzzle.rules.decimal(puzzle.rules.jugs[jug].capacity));
    let reading = format!(
        "read as three cups: a full one of {full} to be halved with empty ones of {first} and {second}, \
         and not as two jugs and a target"
    );
    Ok((puzzle, reading))
}
