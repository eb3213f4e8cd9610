//! A fit to the table that is open.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};
use shallownet::engine::Observer;
use shallownet::{Fit, Mention, Message, Recipe, Stop, Watcher};
use shallownet_report::{Report, Source};
use shallownet_spelling::Run;

use crate::sentence::{WORDS, sentence, sentences};
use crate::tables::Opened;
use crate::{Answer, Failure, Given, host};

#[derive(Default)]
struct Watch {
    share: AtomicU64,
    is_stopped: AtomicBool,
}

impl Observer for Watch {
    fn cancelled(&self) -> bool {
        let stops = host::should_stop(f64::from_bits(self.share.load(Relaxed)));
        self.is_stopped.fetch_or(stops, Relaxed) || stops
    }
}

impl Watcher for Watch {
    fn progress(&self, share: f64) {
        self.share.store(share.to_bits(), Relaxed);
    }
}

/// The recipe, aimed at any targets that the files declare, and the notes on that.
fn recipe(opened: &Opened, given: &Given) -> Result<(Recipe, Vec<Mention>, Vec<Message>), Failure> {
    let (settings, mentions) = given.settings()?;
    let mut recipe = settings.resolve()?;
    let notes = opened.reading.aimed(&mut recipe.roles);
    Ok((recipe, mentions, notes))
}

/// What would become of each column. Which controls apply is told even if the settings are at fault.
pub fn cast(opened: &Opened, given: &Given) -> Result<Value, Failure> {
    let casting = recipe(opened, given).and_then(|(recipe, _, notes)| {
        let casting = recipe.cast(&opened.reading.table)?;
        let ignored = casting.ignored.iter().map(|(name, why)| json!([name, sentence(why)]));
        Ok(json!({
            "targets": casting.target.columns(),
            "classes": casting.target.classes(),
            "task": casting.target.task(),
            "ignored": Vec::from_iter(ignored),
            "notes": sentences(notes.iter().chain(&casting.notes)),
        }))
    });
    let foreign = Vec::from_iter(given.foreign()?.into_iter().map(|own| own.name()));
    Ok(
        json!({"foreign": foreign, "casting": casting.as_ref().ok(), "failure": casting.as_ref().err()}),
    )
}

/// A fit whose report is yet to be drawn, which takes long enough for the model to go first.
pub struct Unreported(Fit, Source);

/// Its file is the model.
pub fn train(opened: &Opened, given: &Given) -> Result<(Answer, Unreported), Failure> {
    let Opened { source, mentions: reading, reading: read } = opened;
    let (recipe, settings, aimed) = recipe(opened, given)?;
    let fit = recipe.fit_watched(&read.table, &Watch::default())?;
    let (table, targets, model) = (&source.name, source.targets.as_deref(), &fit.model);
    let run = Run { table, targets, reading, settings: &settings, recipe: &recipe, model };
    let (command, notes) = (run.command(), WORDS.spell_all(&[&read.notes[..], &aimed].concat()));
    let value = json!({
        "interrupted": fit.run.stop == Stop::Interrupted,
        "command": command,
        "python": run.python(),
    });
    let source = Source { name: table.clone(), command: Some(command), notes, spelling: WORDS };
    Ok((Answer { value, files: vec![model.to_json().into()] }, Unreported(fit, source)))
}

impl Unreported {
    pub fn report(&self, opened: &Opened) -> Result<Value, Failure> {
        Ok(Report::of_fit(&self.0, &opened.reading.table, &self.1)?.html().into())
    }
}
