//! What the page's controls hold, as the libraries' options.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use shallownet::Setting::{self, *};
use shallownet::{Mention, Message, ModelKind, Settings, TrainerName, message};
use shallownet_io::ReadOptions;

use crate::Failure;

/// By each setting's name: text, a list of texts, or a switch.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Given(Map<String, Value>);

/// What the page's menus offer.
pub fn choices() -> Value {
    let trainers = TrainerName::NAMES.iter().flat_map(|name| name.parse::<TrainerName>());
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "models": ModelKind::NAMES,
        "trainers": Vec::from_iter(trainers.map(|own| json!({"name": own, "model": own.model()}))),
    })
}

pub fn parsed<T: FromStr>(setting: Setting, text: &str, wanted: &str) -> Result<T, Message> {
    let plain = text.trim().replace('−', "-");
    plain.parse().map_err(|_| message!("{} is {text:?}, but must be {wanted}", setting))
}

fn explained<T: FromStr<Err: Display>>(setting: Setting, text: &str) -> Result<T, Message> {
    text.parse().map_err(|why| message!("{} is {text:?}; {why}", setting))
}

pub fn whole(setting: Setting, text: &str) -> Result<usize, Message> {
    parsed(setting, text, "a whole number of 0 or more")
}

pub fn number(setting: Setting, text: &str) -> Result<f64, Message> {
    let number = parsed::<f64>(setting, text, "a number")?;
    number.is_finite().then_some(number).ok_or_else(|| message!("{} must be finite", setting))
}

/// A setting's text as its field of [`Settings`], and as the command would take it.
fn field(setting: Setting, text: &str) -> Result<(Value, String), Message> {
    let plain = |value: Value| (value.clone(), value.to_string());
    let listed = |value: Value| (value.clone(), value.to_string().replace(['[', ']', '"'], ""));
    Ok(match setting {
        Epochs | MaxWeights | Folds | Delays | Horizon | Season | Feedback | States => {
            plain(whole(setting, text)?.into())
        }
        Seed => plain(parsed::<u64>(setting, text, "a whole number of 0 or more")?.into()),
        Rate | Momentum | Goal | Decay | Spread | Recall => plain(number(setting, text)?.into()),
        Hidden => {
            let units = text.split([',', '，', ' ']).filter(|own| !own.is_empty());
            listed(units.map(|own| whole(setting, own)).collect::<Result<_, _>>()?)
        }
        Init => listed(json!(explained::<shallownet::Start>(setting, text.trim())?)),
        Batch if text.trim() == "all" => (json!(shallownet::Batch::All), "all".into()),
        Batch => {
            let rows: std::num::NonZeroUsize = parsed(setting, text, "a number of rows, or all")?;
            (json!(shallownet::Batch::Rows(rows.get())), rows.to_string())
        }
        Bounds => {
            (json!(explained::<shallownet::Bounds>(setting, text.trim())?), text.trim().into())
        }
        _ => (text.into(), text.into()),
    })
}

impl Given {
    /// In the library's order, without those that are empty.
    fn entries(&self) -> impl Iterator<Item = (Setting, &Value)> {
        let all = Setting::ALL.iter().filter_map(|&own| Some((own, self.0.get(own.name())?)));
        all.filter(|own| own.1 != "")
    }

    /// The settings that the chosen method has no use for. Their controls are hidden.
    pub fn foreign(&self) -> Result<Vec<Setting>, Failure> {
        let chosen = self.entries().filter(|own| matches!(own.0, Model | Trainer | Dynamic));
        let chosen = chosen.map(|(setting, value)| (setting.name(), value.clone())).collect();
        Ok(serde_json::from_value::<Settings>(chosen)?.foreign())
    }

    /// A fit's settings, and the same as mentions. What hidden controls hold is passed over.
    pub fn settings(&self) -> Result<(Settings, Vec<Mention>), Failure> {
        let (foreign, mut fields, mut mentions) = (self.foreign()?, Map::new(), Vec::new());
        for (setting, given) in self.entries().filter(|own| !foreign.contains(&own.0)) {
            let (value, typed) = match given.as_str() {
                Some(text) => field(setting, text).map(|(value, typed)| (value, typed.into()))?,
                None => (given.clone(), given.clone()),
            };
            fields.insert(setting.name().into(), value);
            mentions.extend(mentions_of(setting, &typed));
        }
        Ok((serde_json::from_value(fields.into())?, mentions))
    }

    /// The reader's options, and the same as mentions.
    pub fn reading(&self) -> Result<(ReadOptions, Vec<Mention>), Failure> {
        let (mut to, mut mentions) = (ReadOptions::default(), Vec::new());
        for (setting, given) in self.entries() {
            let text = given.as_str().unwrap_or_default();
            let list = || Vec::<String>::deserialize(given);
            match setting {
                Delimiter => to.delimiter = Some(explained(setting, text)?),
                Decimal => to.decimal = Some(explained(setting, text)?),
                Encoding => to.encoding = Some(explained(setting, text)?),
                Percent => to.percent = Some(explained(setting, text)?),
                DateOrder => to.date_order = Some(explained(setting, text)?),
                Sheet => to.sheet = Some(text.to_owned()),
                Header => to.header = given.as_bool(),
                Transpose => to.transpose = given.as_bool(),
                KeepCase => to.keep_case = given == true,
                Variables => to.variables = list()?,
                Categorical => to.categorical = list()?,
                Missing => to.missing = list()?,
                NotMissing => to.not_missing = list()?,
                _ => return Err(message!("{} has no part in reading", setting).into()),
            }
            mentions.extend(mentions_of(setting, given));
        }
        Ok((to, mentions))
    }
}

fn mentions_of(setting: Setting, given: &Value) -> Vec<Mention> {
    match given {
        Value::Bool(on) => vec![setting.turned(*on)],
        Value::Array(items) => items.iter().flat_map(|own| mentions_of(setting, own)).collect(),
        text => Vec::from_iter(text.as_str().map(|own| setting.is(own))),
    }
}
