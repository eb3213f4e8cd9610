//! The toolbox's trainers and their parameters, as the engine's.

use shallownet::engine::{
    AdaptiveRate, Algorithm, Batch, DescentOptions, LayerRuleOptions, LineSearch, LmOptions, Loss,
    RpropOptions, ScgOptions, SearchOptions, Seed, Signal, Training,
};

use crate::{Error, Value};

/// The request's `method` and `loss`. The performance is `factor` times the engine's loss with its
/// `decay`.
pub fn training(request: &Value) -> Result<Training, Error> {
    let algorithm = algorithm(request.field("method")?, request.number("factor")?)?;
    let (loss, decay, seed) = (loss(request)?, request.number("decay")?, seed(request)?);
    Ok(Training { algorithm, loss, decay, seed })
}

pub fn loss(request: &Value) -> Result<Loss, Error> {
    match request.text("loss")? {
        "squared" => Ok(Loss::SquaredError),
        "absolute" => Ok(Loss::AbsoluteError),
        "crossentropy" => Ok(Loss::CrossEntropy),
        name => Err(Error::Lacking("loss", name.into())),
    }
}

/// The seed is a draw of Octave's `rand`, so that seeding that repeats a run.
pub fn seed(request: &Value) -> Result<Seed, Error> {
    Ok(Seed(request.number("seed")?.to_bits()))
}

/// The seed of an epoch's order of samples, if the method shuffles them.
pub fn shuffle(request: &Value, epoch: usize) -> Result<Option<Seed>, Error> {
    Ok(request.field("method")?.flag("shuffle")?.then_some(seed(request)?.child(epoch)))
}

fn algorithm(method: &Value, factor: f64) -> Result<Algorithm, Error> {
    let (name, get) = (method.text("name")?, |name| method.number(name));
    let min_gradient = get("min_grad")? / factor;
    let search = || -> Result<_, Error> {
        let search = match method.text("searchFcn")? {
            "srchbac" => LineSearch::Backtracking,
            "srchcha" => LineSearch::Cubic,
            name => return Err(Error::Lacking("line search", name.into())),
        };
        Ok(SearchOptions { search, sufficient_decrease: get("alpha")?, min_gradient })
    };
    let damped = || -> Result<_, Error> {
        Ok(LmOptions {
            damping: get("mu")?,
            decrease: get("mu_dec")?,
            increase: get("mu_inc")?,
            max_damping: get("mu_max")?.min(f64::MAX),
            min_gradient,
        })
    };
    Ok(match name {
        "rule" => Algorithm::LayerRule(LayerRuleOptions {
            signal: match method.text("learnFcn")? {
                "learnp" | "learnwh" => Signal::Error,
                "learnpn" => Signal::NormalizedError,
                "learnh" => Signal::Output,
                name => return Err(Error::Lacking("learnFcn", name.into())),
            },
            rate: get("lr")?,
            bias_rate: get("bias_lr")?,
            batch: Batch::Rows(method.count("batch")?),
            shuffle: method.flag("shuffle")?,
            min_gradient: (min_gradient > 0.0).then_some(min_gradient),
        }),
        "traingd" | "traingdm" | "traingda" | "traingdx" => Algorithm::Descent(DescentOptions {
            rate: get("lr")? * factor,
            momentum: if matches!(name, "traingdm" | "traingdx") { get("mc")? } else { 0.0 },
            adaptive: match name {
                "traingda" | "traingdx" => Some(AdaptiveRate {
                    increase: get("lr_inc")?,
                    decrease: get("lr_dec")?,
                    tolerated_rise: get("max_perf_inc")?,
                }),
                _ => None,
            },
            min_gradient,
        }),
        "trainrp" => Algorithm::Rprop(RpropOptions {
            first_step: get("delta0")?,
            increase: get("delt_inc")?,
            decrease: get("delt_dec")?,
            max_step: get("deltamax")?,
            min_gradient,
        }),
        "trainscg" => Algorithm::Scg(ScgOptions {
            sigma: get("sigma")?,
            lambda: get("lambda")? / factor,
            min_gradient,
        }),
        "traincgf" => Algorithm::FletcherReeves(search()?),
        "traincgp" => Algorithm::PolakRibiere(search()?),
        "traincgb" => Algorithm::PowellBeale(search()?),
        "trainoss" => Algorithm::OneStepSecant(search()?),
        "trainbfg" => Algorithm::Bfgs(search()?),
        "trainlm" => Algorithm::LevenbergMarquardt(damped()?),
        "trainbr" => Algorithm::Bayes(damped()?),
        _ => return Err(Error::Lacking("training function", name.into())),
    })
}
