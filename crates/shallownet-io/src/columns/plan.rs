//! Decides each column's kind and how to read its cells, and says what was guessed.

use std::collections::HashMap;

use shallownet::table::{Notation, find_column};
use shallownet::{Kind, Message, Setting, message};

use super::convention::{Convention, Evidence};
use super::guesses::Guesses;
use super::kind::guess_kind;
use super::known::Known;
use super::percent::Hundredths;
use super::survey::Survey;
use super::values::{Dates, Numbers};
use super::vocabulary::Vocabulary;
use crate::cell::Mark;
use crate::layout::Body;
use crate::source::{Field, Role};
use crate::wording::{named, quote};
use crate::{DateOrder, Decimal, Problem, ReadOptions};

pub struct Plan {
    /// The column's place in the file, from 0.
    pub column: usize,
    pub name: String,
    pub rule: Rule,
    /// Whether the column is worth a note, which one that the model does not use is not.
    pub matters: bool,
    /// The last batch's values, if the survey took all of the column's rightly.
    pub values: Option<Vec<f64>>,
}

pub enum Rule {
    Numbers(Numbers),
    Dates(Dates),
    /// With the label for each spelling, which is empty for a gap.
    Categories {
        labels: HashMap<String, String>,
    },
    Known(Known),
    Text {
        labels: HashMap<String, String>,
    },
}

pub struct Plans {
    /// For the columns that are not empty.
    pub columns: Vec<Plan>,
    /// For each column to keep: as text, and as values if that loses nothing.
    pub kept: Vec<[Plan; 2]>,
    pub notation: Notation,
}

/// Plans the columns, and adds its guesses to `notes`.
pub fn plan(
    body: &Body,
    surveys: Vec<Survey>,
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<Plans, Problem> {
    let mut drafts = drafts(&body.fields, surveys, options, notes)?;
    let names: Vec<_> = drafts.iter().map(|draft| draft.name).collect();
    for wanted in &options.categorical {
        let draft = &mut drafts[find_column(&names, wanted)?];
        (draft.kind, draft.fixed) = (Kind::Category, true);
    }

    let of_kind = |kind| drafts.iter().filter(move |draft| draft.kind == kind);
    let mut planner = Planner {
        options,
        semicolons: body.semicolons,
        decimal: Evidence::pooled(of_kind(Kind::Number).map(|draft| &draft.survey.decimal)),
        date_order: Evidence::pooled(of_kind(Kind::Date).map(|draft| &draft.survey.date_order)),
        guesses: Guesses::default(),
        notation: Notation { gap_marks: options.missing.clone(), ..Notation::default() },
    };
    let keep = |name: &String| find_column(&names, name).map(|found| planner.keep(&drafts[found]));
    let kept = options.keep.iter().map(keep).collect::<Result<_, _>>()?;
    let columns = drafts.into_iter().map(|draft| planner.plan(draft)).collect::<Result<_, _>>()?;
    notes.extend(planner.guesses.notes());
    // The mark of most numbers, or else that of the doubtful ones.
    let usual = planner.decimal.verdict().filter(|&mark| mark == Decimal::Comma || body.semicolons);
    let decimal = options.decimal.or(usual).or(planner.notation.decimal);
    let encoding = body.encoding.map(str::to_owned);
    Ok(Plans { columns, kept, notation: Notation { decimal, encoding, ..planner.notation } })
}

/// The columns that are read, each with its kind.
fn drafts<'a>(
    fields: &'a [Field],
    surveys: Vec<Survey>,
    options: &'a ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<Vec<Draft<'a>>, Problem> {
    let known = options.known_among(fields);
    let (mut drafts, mut empty) = (Vec::new(), Vec::new());
    for (column, (survey, field)) in surveys.into_iter().zip(fields).enumerate() {
        let (name, known) = (&field.name[..], known[column]);
        let known_as = known.map_or(name, |(name, _)| name);
        let labels = options.labels.get(known_as).or(field.labels.as_ref()).map(Vec::as_slice);
        let fixed = match known {
            // Classes that were typed with a unit are named by their numbers.
            Some(_) if options.trained.units.contains_key(known_as) => Some(Kind::Number),
            Some(&(_, kind)) => Some(kind),
            None => labels.filter(|_| options.known.is_empty()).map(|_| Kind::Category),
        };
        let wanted = options.keep.iter().chain(&options.categorical).any(|wanted| wanted == name);
        match fixed.or(guess_kind(name, &survey)).or(wanted.then_some(Kind::Text)) {
            Some(_) if field.role == Role::Index && !field.named && known.is_none() && !wanted => {
                notes.extend(
                    options
                        .known
                        .is_empty()
                        .then(|| message!("left out the frame's index, {}", quote(name))),
                );
            }
            Some(kind) => {
                let fixed = fixed.is_some();
                drafts.push(Draft { column, name, known_as, labels, survey, kind, fixed })
            }
            None => empty.extend(field.named.then_some(name)),
        }
    }
    if !empty.is_empty() && options.known.is_empty() {
        notes.push(message!("left out {}, with no values", named("column", empty)));
    }
    if drafts.is_empty() { Err(Problem::NoValues) } else { Ok(drafts) }
}

pub struct Draft<'a> {
    column: usize,
    pub name: &'a str,
    /// Its name in the training table.
    pub known_as: &'a str,
    /// Those that the model or the format lists.
    labels: Option<&'a [String]>,
    pub survey: Survey,
    pub kind: Kind,
    /// Whether the kind was given rather than guessed.
    pub fixed: bool,
}

impl Draft<'_> {
    fn plan(&self, rule: Rule, matters: bool) -> Plan {
        Plan { column: self.column, name: self.name.to_owned(), rule, matters, values: None }
    }
}

pub struct Planner<'a> {
    pub options: &'a ReadOptions,
    pub semicolons: bool,
    pub decimal: Evidence<Decimal>,
    pub date_order: Evidence<DateOrder>,
    pub guesses: Guesses,
    pub notation: Notation,
}

fn as_typed() -> Rule {
    Rule::Text { labels: HashMap::new() }
}

impl Planner<'_> {
    fn plan(&mut self, mut draft: Draft) -> Result<Plan, Problem> {
        let matters = self.options.known.is_empty() || draft.fixed;
        let rule = match matters {
            true => self.rule(&draft, draft.kind)?,
            false => self.quiet_rule(&draft, draft.kind),
        };
        let survey = &draft.survey;
        let is_face_value = |rule: &Numbers| {
            let is_regrouped = survey.decimal.overruled_by(rule.decimal) > 0;
            !is_regrouped
                && !rule.hundredths.bare
                && survey.units.is_empty()
                && self.options.decimal.is_none()
        };
        let is_finished = matches!(&rule, Rule::Numbers(rule) if is_face_value(rule));
        let values = draft.survey.values.take().filter(|_| is_finished);
        Ok(Plan { values, ..draft.plan(rule, matters) })
    }

    fn keep(&mut self, draft: &Draft) -> [Plan; 2] {
        let Survey { sums, dates, words, closer, units, spellings, decimal, date_order, .. } =
            &draft.survey;
        let only_values = *words == 0
            && spellings.values().all(|seen| seen.mark != Some(Mark::Declared))
            && self.options.decimal.is_none_or(|given| decimal.votes(given.rival()) == 0)
            && self.options.date_order.is_none_or(|given| date_order.votes(given.rival()) == 0)
            && !closer.padded
            && closer.long_codes.len() + closer.limits + units.len() == 0;
        let rule = match guess_kind("", &draft.survey).filter(|_| only_values) {
            Some(Kind::Number) if *dates == 0 => self.quiet_rule(draft, Kind::Number),
            Some(Kind::Date) if sums.count == 0 => self.quiet_rule(draft, Kind::Date),
            _ => as_typed(),
        };
        // A copy holds the number that was typed, whatever the model makes of it.
        let rule = match rule {
            Rule::Numbers(rule) => {
                Rule::Numbers(Numbers { hundredths: Hundredths::default(), ..rule })
            }
            other => other,
        };
        [as_typed(), rule].map(|rule| draft.plan(rule, false))
    }

    fn rule(&mut self, draft: &Draft, kind: Kind) -> Result<Rule, Problem> {
        match kind {
            Kind::Number => self.numbers(draft).map(Rule::Numbers),
            Kind::Date => self.dates(draft, self.training(draft).range).map(Rule::Dates),
            Kind::Category | Kind::Text => Ok(self.labels(draft)),
        }
    }

    /// For a column that is worth neither a note nor a refusal.
    fn quiet_rule(&mut self, draft: &Draft, kind: Kind) -> Rule {
        let heard = std::mem::take(&mut self.guesses);
        let rule = self.rule(draft, kind).unwrap_or_else(|_| as_typed());
        self.guesses = heard;
        rule
    }

    fn labels(&mut self, draft: &Draft) -> Rule {
        let options = self.options;
        if draft.survey.spellings.contains_key("\"") {
            let how = " as a label of its own; if it is a ditto mark, write the label out";
            self.guesses.say("kept a lone \" in", draft.name, how);
        }
        let is_known = draft.labels.is_some() || !options.known.is_empty();
        if is_known && draft.fixed && draft.kind == Kind::Category {
            let decimal = options.decimal.or(options.trained.decimal);
            return Rule::Known(Known::new(draft.labels.unwrap_or_default(), decimal));
        }
        let Vocabulary { labels, merged, gaps, keeps_na, is_text } =
            Vocabulary::new(&draft.survey, options.keep_case);
        if draft.kind == Kind::Text || is_text && !draft.fixed {
            let gaps = labels.into_iter().filter(|(_, label)| label.is_empty());
            return Rule::Text { labels: gaps.collect() };
        }
        let column = quote(draft.name);
        for (spelling, label) in merged {
            self.guesses
                .merged
                .add(|| format!("{} as {} in column {column}", quote(&spelling), quote(&label)));
        }
        for gap in gaps {
            self.guesses.gaps.entry(gap).or_default().push(draft.name.to_owned());
        }
        if keeps_na {
            let how = message!("; {} makes it a gap", Setting::Missing.is("NA"));
            self.guesses.say("kept \"NA\" as a label in", draft.name, how);
        }
        Rule::Categories { labels }
    }
}
