//! Opening a model's file, or a network that MATLAB or the Octave package saved in a MAT-file.

use std::path::Path;

use shallownet::Setting::Variable;
use shallownet::toolbox::{self, Network, Value, network_in};
use shallownet::wording::{listed, printable};
use shallownet::{FileError, Model, explained_error};

use crate::Problem;
use crate::source::mat::{is_mat, variables};

explained_error! {
    /// Why a file gives no model.
    #[derive(Debug)]
    pub enum ModelError {
        Mat(problem: Problem) => "{}", problem.message();
        NoNetwork => "this MAT-file holds no network of the shallow network toolbox; give one that does, \
            or a model that was saved after training";
        SeveralNetworks(held: String) => "it holds the networks {held}; pick one with {}", Variable;
        NoSuchNetwork { name: String, held: String } => "there is no network {name:?}; it holds {held}";
        NoVariables => "only a MAT-file has variables; leave out {}", Variable;
        Network { name: String, cause: Box<toolbox::Error> } => "in the network {name:?}, {cause}";
    }
    wraps {
        File(FileError) => "";
    }
}

/// Reads a model's file, or the network in a MAT-file, whose columns then go by position.
///
/// Of several networks, it takes the one that is among `variables`, such as `net`, `results.net` or
/// `nets{2}`. That name is taken out, and the others are left for a table.
pub fn read_model(
    path: impl AsRef<Path>,
    variables: &mut Vec<String>,
) -> Result<Model, ModelError> {
    parse(&shallownet::read_limited(path.as_ref())?, variables, false)
}

/// As [`read_model`], from a file's bytes. Any `variables` must name the network.
pub fn read_model_from(bytes: &[u8], variables: &[String]) -> Result<Model, ModelError> {
    parse(bytes, &mut variables.to_vec(), true)
}

fn parse(bytes: &[u8], wanted: &mut Vec<String>, is_strict: bool) -> Result<Model, ModelError> {
    if !is_mat(bytes).map_err(ModelError::Mat)? {
        let model = Model::from_json(bytes)?;
        return if is_strict && !wanted.is_empty() {
            Err(ModelError::NoVariables)
        } else {
            Ok(model)
        };
    }
    let (all, mut networks) = (variables(bytes).map_err(ModelError::Mat)?, Vec::new());
    for (name, value) in &all {
        find_networks(&mut name.clone(), value, &mut networks);
    }
    let held = || listed(networks.iter().map(|own| own.0.clone()), 40);
    let named = networks.iter().find(|own| wanted.contains(&own.0));
    if let Some(place) = named.and_then(|own| wanted.iter().position(|name| *name == own.0)) {
        wanted.remove(place);
    }
    let (name, fields) = match (named, &networks[..], wanted.first().filter(|_| is_strict)) {
        (_, [], _) => return Err(ModelError::NoNetwork),
        (_, _, Some(name)) => {
            return Err(ModelError::NoSuchNetwork { name: name.clone(), held: held() });
        }
        (Some(one), ..) | (_, [one], _) => one,
        _ => return Err(ModelError::SeveralNetworks(held())),
    };
    let model = Network::read(fields, &format!("the variable {name}")).and_then(|network| {
        let names = network.positions();
        network.model(names, true)
    });
    model.map_err(|cause| ModelError::Network { name: name.clone(), cause: Box::new(cause) })
}

/// `path` is how MATLAB spells `value`, and is left as it was.
fn find_networks<'a>(path: &mut String, value: &'a Value, found: &mut Vec<(String, &'a Value)>) {
    if let Some(fields) = network_in(value) {
        return found.push((printable(&format!("{path:.200}")).into_owned(), fields));
    }
    let length = path.len();
    let mut enter = |step: String, inner| {
        path.push_str(&step);
        find_networks(path, inner, found);
        path.truncate(length);
    };
    match value {
        Value::Record(fields) => {
            fields.iter().for_each(|(name, own)| enter(format!(".{name}"), own))
        }
        Value::List { items, .. } => {
            items.iter().zip(1..).for_each(|(own, place)| enter(format!("{{{place}}}"), own));
        }
        _ => {}
    }
}
