//! The toolbox's trainers and their parameters, as the engine's.

use shallownet::engine::{
    self, AdaptiveRate, Algorithm, Batch, BatchSomOptions, Convention, DescentOptions,
    KohonenOptions, LayerRuleOptions, LineSearch, LmOptions, Loss, LvqOptions, OnlineOptions,
    RpropOptions, ScgOptions, SearchOptions, Seed, Signal, SomOptions, Stopping, Trainable,
    Trainer, Training,
};

use crate::{Error, Value, mex};

/// The request's `method` and `loss`, for `network`. The performance is `factor` times the engine's
/// loss with its `decay`.
pub fn trainer<N: Trainable>(request: &Value, network: N) -> Result<Trainer<N>, Error> {
    let method = request.field("method")?;
    let algorithm = match method.text("name")? {
        "rule" => rule(method, request.number("factor")?)?,
        _ => full_batch(method, request.number("factor")?)?,
    };
    let (loss, decay, seed) = (loss(request)?, request.number("decay")?, seed(request)?);
    let training = Training { algorithm, loss, decay, seed };
    Ok(Trainer::holding(network, training, held(request))?.decaying_biases())
}

/// The indices of the weights that do not learn, if the method says of each whether it `learns`.
pub fn held(request: &Value) -> Vec<usize> {
    let learns = request.field("method").and_then(|method| method.numbers("learns")).unwrap_or(&[]);
    (0..learns.len()).filter(|&index| learns[index] == 0.0).collect()
}

/// A network that has no performance, and so a `factor` of NaN, has no goal.
pub fn stopping(request: &Value) -> Result<Stopping, Error> {
    Ok(Stopping {
        goal: Some(request.number("goal")? / request.number("factor")?).filter(|own| !own.is_nan()),
        patience: Some(request.count("max_fail")?),
        convention: Convention::Toolbox,
        ..Stopping::after(request.count("epochs")?)
    })
}

/// The answer of the last of `adapt`'s `passes`.
pub fn last_pass<T>(
    request: &Value,
    mut pass: impl FnMut() -> Result<T, engine::Error>,
) -> Result<T, Error> {
    let mut answer = pass()?;
    for _ in (1..request.count("passes")?).take_while(|_| !mex::interrupted()) {
        answer = pass()?;
    }
    Ok(answer)
}

fn loss(request: &Value) -> Result<Loss, Error> {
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

/// A trainer that runs the weights' learning functions.
fn rule(method: &Value, factor: f64) -> Result<Algorithm, Error> {
    let (get, list) =
        (|name| method.number(name), |name| method.numbers(name).map(<[f64]>::to_vec));
    let (batch, shuffle) = (Batch::Rows(method.count("batch")?.max(1)), method.flag("shuffle")?);
    let layer = |signal| -> Result<_, Error> {
        let (rate, bias_rate) = (get("lr")?, get("bias_lr")?);
        let min_gradient = Some(get("min_grad")? / factor).filter(|&least| least > 0.0);
        Ok(LayerRuleOptions { signal, rate, bias_rate, batch, shuffle, min_gradient })
    };
    let lvq =
        |window| get("lr").map(|rate| LvqOptions { rate, window, shuffle, decline_epochs: None });
    Ok(match method.text("learnFcn")? {
        "learnp" | "learnwh" => Algorithm::LayerRule(layer(Signal::Error)?),
        "learnpn" => Algorithm::LayerRule(layer(Signal::NormalizedError)?),
        "learnh" => Algorithm::LayerRule(layer(Signal::Output)?),
        "learngdm" => {
            let (rates, momenta, sums) = (list("lr")?, list("mc")?, method.flag("sums")?);
            Algorithm::Online(OnlineOptions { rates, momenta, batch, sums, shuffle })
        }
        "learnk" => Algorithm::Kohonen(KohonenOptions {
            rate: get("lr")?,
            conscience: get("bias_lr")?,
            shuffle,
        }),
        "learnsom" => Algorithm::Som(SomOptions {
            distances: list("distances")?,
            ordering_rate: get("order_lr")?,
            ordering_steps: method.count("order_steps")?,
            tuning_rate: get("tune_lr")?,
            tuning_radius: get("tune_nd")?,
            shuffle,
        }),
        "learnsomb" => Algorithm::BatchSom(BatchSomOptions {
            distances: list("distances")?,
            radius: get("init_neighborhood")?,
            ordering_epochs: method.count("steps")?,
        }),
        "learnlv1" => Algorithm::Lvq(lvq(None)?),
        "learnlv2" => Algorithm::Lvq(lvq(Some(get("window")?))?),
        name => return Err(Error::Lacking("learnFcn", name.into())),
    })
}

/// `mu` over the engine's damping. `trainlm` adds it to the performance's own curvature.
pub fn damping_unit(method: &Value, factor: f64) -> f64 {
    if method.text("name").is_ok_and(|name| name == "trainlm") { factor } else { 1.0 }
}

fn full_batch(method: &Value, factor: f64) -> Result<Algorithm, Error> {
    let (name, get) = (method.text("name")?, |name| method.number(name));
    let min_gradient = get("min_grad")? / factor;
    let (convention, unit) = (Convention::Toolbox, damping_unit(method, factor));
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
            damping: get("mu")? / unit,
            decrease: get("mu_dec")?,
            increase: get("mu_inc")?,
            max_damping: (get("mu_max")? / unit).min(f64::MAX),
            convention,
            min_gradient,
        })
    };
    Ok(match name {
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
            convention,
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
            convention,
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
