//! Which options a chosen method has, so that an interface can offer just those.

use serde_json::json;

use super::{Setting, Settings};
use crate::Error;

impl Settings {
    /// The settings that cannot go with their `model`, `trainer` and `dynamic`, whatever value
    /// they have. Unlike [`Settings::unused`], it looks at no other.
    ///
    /// ```
    /// use shallownet::{Setting, Settings, TrainerName};
    ///
    /// let foreign = Settings { trainer: Some(TrainerName::Lm), ..Default::default() }.foreign();
    /// assert!(foreign.contains(&Setting::Rate) && !foreign.contains(&Setting::Hidden));
    /// ```
    pub fn foreign(&self) -> Vec<Setting> {
        let Self { model, trainer, dynamic, .. } = *self;
        let mut chosen = Self { model, trainer, dynamic, ..Self::default() };
        chosen.model = Some(chosen.model_kind());
        let is_dynamic = |own: &Self| own.resolve().is_ok_and(|recipe| recipe.settings().dynamic);
        // Each setting is tried at the first of these that is of its type.
        let samples = json!([
            true, 0.2, 2, [2], ["a"], "normal", "tanh", "squared", "random", "range",
            "classify", {"Rows": 1}, {"lower": 0, "upper": null}, "Adaptive"
        ]);
        let is_foreign = |&setting: &Setting| {
            let mut trials = samples.as_array().into_iter().flatten().filter_map(|sample| {
                let mut all = json!(chosen);
                all[setting.name()] = sample.clone();
                serde_json::from_value::<Self>(all).ok()
            });
            trials.next().is_some_and(|trial| match trial.resolve() {
                Err(Error::Unused { setting: own, .. }) => own == setting,
                Err(_) => false,
                Ok(_) => is_dynamic(&trial) != is_dynamic(&chosen),
            })
        };
        let is_option =
            |own: &Setting| ![Setting::Model, Setting::Trainer, Setting::Dynamic].contains(own);
        Setting::ALL.iter().copied().filter(is_option).filter(is_foreign).collect()
    }
}
