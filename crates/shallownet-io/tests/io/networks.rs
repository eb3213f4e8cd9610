//! Networks in MAT-files, written here in the layout in which MATLAB saves them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shallownet::toolbox::Value;
use shallownet::{Column, Model, Table};
use shallownet_io::{ReadOptions, read_from, read_model_from};

fn element(kind: u32, data: &[u8]) -> Vec<u8> {
    let mut bytes = [&kind.to_le_bytes(), &(data.len() as u32).to_le_bytes(), data].concat();
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    bytes
}

fn words(kind: u32, words: &[usize]) -> Vec<u8> {
    element(kind, &Vec::from_iter(words.iter().flat_map(|&own| (own as u32).to_le_bytes())))
}

/// A record with weights is an object of class `network`, and what cannot be read an opaque one.
fn array(name: &str, value: &Value) -> Vec<u8> {
    let text = |own: &str| element(1, own.as_bytes());
    let head = |class, height: usize, size: usize| {
        [words(6, &[class, 0]), words(5, &[height, size / height.max(1)]), text(name)].concat()
    };
    let parts = match value {
        Value::Matrix { height, numbers } => {
            vec![head(6, *height, numbers.len()), element(9, bytemuck::cast_slice(numbers))]
        }
        Value::Text(own) => vec![head(4, 1, own.len()), element(16, own.as_bytes())],
        Value::List { height, items } => {
            let cells = items.iter().map(|own| array("", own));
            [head(1, *height, items.len())].into_iter().chain(cells).collect()
        }
        Value::Record(fields) => {
            let is_object = value.field("layers").is_ok();
            let names: String = fields.iter().map(|own| format!("{:\0<32}", own.0)).collect();
            let mut parts = vec![head(2 + usize::from(is_object), 1, 1)];
            parts.extend(is_object.then(|| text("network")));
            parts.extend([words(5, &[32]), text(&names)]);
            parts.extend(fields.iter().map(|own| array("", &own.1)));
            parts
        }
        Value::Other(class) => vec![words(6, &[17, 0]), text(name), text("MCOS"), text(class)],
    };
    element(14, &parts.concat())
}

fn file(variables: &[(&str, Value)]) -> Vec<u8> {
    let header = format!("{:124}\0\x01IM", "MATLAB 5.0 MAT-file").into_bytes();
    header.into_iter().chain(variables.iter().flat_map(|own| array(own.0, &own.1))).collect()
}

fn list<const N: usize>(height: usize, items: [Value; N]) -> Value {
    Value::List { height, items: items.into() }
}

fn row<const N: usize>(numbers: [f64; N]) -> Value {
    Value::row(numbers)
}

fn text(own: &str) -> Value {
    Value::Text(own.into())
}

fn port<const N: usize>(size: f64, steps: [(&str, Value); N], mode: &str) -> Value {
    Value::record([
        ("size", row([size])),
        ("processFcns", list(1, steps.each_ref().map(|own| text(own.0)))),
        ("processSettings", list(1, steps.map(|own| own.1))),
        ("feedbackMode", text(mode)),
        ("feedbackDelay", row([0.0])),
    ])
}

/// One `logsig` neuron with a bias of 0.5. If its output's `mode` is closed, it also sees half of
/// what it gave the row before.
fn neuron(input: Value, weights: Value, mode: &str) -> Value {
    let link = |delay| {
        list(1, [Value::record([("delays", row([delay])), ("weightFcn", text("dotprod"))])])
    };
    let layer =
        [("size", row([1.0])), ("transferFcn", text("logsig")), ("netInputFcn", text("netsum"))];
    let scale =
        [("xmin", row([10.0])), ("xmax", row([30.0])), ("ymin", row([0.0])), ("ymax", row([1.0]))];
    Value::record([
        ("inputs", list(1, [input])),
        ("layers", list(1, [Value::record(layer)])),
        ("outputs", list(1, [port(1.0, [("mapminmax", Value::record(scale))], mode)])),
        ("biasConnect", row([1.0])),
        ("inputConnect", row([1.0])),
        ("layerConnect", row([f64::from(mode == "closed")])),
        ("outputConnect", row([1.0])),
        ("inputWeights", link(0.0)),
        ("layerWeights", link(1.0)),
        ("trainParam", Value::Other("nnetParam".into())),
        ("IW", list(1, [weights])),
        ("LW", list(1, [row([0.5])])),
        ("b", list(1, [row([0.5])])),
    ])
}

/// That neuron's output for a sum of weighted inputs.
fn output(sum: f64) -> f64 {
    10.0 + 20.0 / (1.0 + (-0.5 - sum).exp())
}

fn plain(weight: f64, mode: &str) -> Value {
    neuron(port(1.0, [], "none"), row([weight]), mode)
}

/// Marks the gaps of the first of two inputs, standardises all three rows, and keeps two components.
fn processed(mode: &str) -> Value {
    let gaps = Value::record([("unknown", row([1.0])), ("xmeans", row([4.0, 0.0]))]);
    let standard = Value::record([
        ("xmean", row([4.0, 0.5, 1.0])),
        ("xstd", row([2.0, 0.5, 10.0])),
        ("ymean", row([0.0])),
        ("ystd", row([1.0])),
    ]);
    let axes = Value::record([("transform", Value::matrix(2, vec![0.6, 0.0, 0.8, 0.0, 0.0, 1.0]))]);
    let steps = [("fixunknowns", gaps), ("mapstd", standard), ("processpca", axes)];
    neuron(port(2.0, steps, "none"), row([1.0, -2.0]), mode)
}

fn opened(variables: &[(&str, Value)], wanted: &[&str]) -> Result<Model, String> {
    let wanted: Vec<_> = wanted.iter().map(|&own| own.to_owned()).collect();
    read_model_from(&file(variables), &wanted).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_predicts(model: &Model, csv: &str, expected: &[f64]) {
    let model = Model::from_json(model.to_json()).unwrap();
    let options = ReadOptions::default().for_model(&model);
    let table =
        read_from(std::io::Cursor::new(csv.to_owned()), "rows.csv", &options).unwrap().table;
    let said = model.predict(&table).unwrap();
    assert_eq!(said.rows(), expected.len());
    for (found, expected) in said.all_outputs().iter().zip(expected) {
        assert!((found - expected).abs() < 1e-12, "{found} for {expected}");
    }
}

#[test]
fn processing_is_done_step_by_step_and_columns_go_by_position() {
    let model = opened(&[("net", processed("none"))], &[]).unwrap();
    let expected = [output(0.6 + 0.8 - 2.0), output(-0.8 + 0.2)];
    for header in ["", "heat,time\n"] {
        assert_predicts(&model, &format!("{header}6,11\nNaN,0\n"), &expected);
    }
}

#[test]
fn a_closed_loop_takes_a_measurement_where_there_is_one() {
    let model = opened(&[("net", plain(2.0, "closed"))], &[]).unwrap();
    let second = output(-2.0 + 0.5 * (25.0 - 10.0) / 20.0);
    let third = output(0.5 * (second - 10.0) / 20.0);
    assert_predicts(&model, "u,y\n1,25\n-1,\n0,\n", &[output(2.0), second, third]);
    // A free run sees no measurement after its warm-up.
    let columns = [
        Column::numbers("1", [1.0, -1.0, 0.0]),
        Column::numbers("2", [25.0, second + 3.0, third - 3.0]),
    ];
    let score = model.evaluate_after(&Table::new(columns.into()).unwrap(), Some(1)).unwrap().score;
    assert!((score.headline() - 3.0).abs() < 1e-12);
}

#[test]
fn one_of_several_networks_is_picked_by_its_path() {
    let results = Value::record([("best", list(1, [row([0.0]), plain(3.0, "none")]))]);
    let variables = [("net", plain(1.0, "none")), ("results", results)];
    assert!(
        opened(&variables, &[]).unwrap_err().contains("networks net, results.best{2}; pick one")
    );
    assert!(opened(&variables, &["nett"]).unwrap_err().contains("no network \"nett\""));
    assert_predicts(
        &opened(&variables, &["results.best{2}"]).unwrap(),
        "1\n2\n",
        &[output(3.0), output(6.0)],
    );
    assert!(opened(&[("x", row([1.0]))], &[]).unwrap_err().contains("holds no network"));
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let own = neuron(port(1.0, [("smoothen", row([]))], "none"), row([1.0]), "none");
    assert!(opened(&[("net", own)], &[]).unwrap_err().contains("processing function 'smoothen'"));
    let short = neuron(port(2.0, [], "none"), row([1.0]), "none");
    assert!(opened(&[("net", short)], &[]).unwrap_err().contains("IW must be"));
}

#[test]
fn cells_nested_without_end_are_left_unread() {
    let mut bytes = array("", &row([1.0]));
    for _ in 0..20_000 {
        let head = [words(6, &[1, 0]), words(5, &[1, 1]), element(1, b"c")].concat();
        bytes = element(14, &[head, bytes].concat());
    }
    let bytes = [file(&[("net", plain(1.0, "none"))]), bytes].concat();
    assert!(read_model_from(&bytes, &[]).is_ok());
}

/// Every list of numbers in a value.
fn numbers(value: &mut Value) -> Vec<&mut Vec<f64>> {
    match value {
        Value::Matrix { numbers, .. } => vec![numbers],
        Value::List { items, .. } => items.iter_mut().flat_map(numbers).collect(),
        Value::Record(fields) => fields.iter_mut().flat_map(|own| numbers(&mut own.1)).collect(),
        _ => Vec::new(),
    }
}

/// Whatever opens can be saved, and predicts or says why not.
fn try_out(bytes: &[u8]) {
    let Ok(model) = read_model_from(bytes, &[]) else { return };
    let model = Model::from_json(model.to_json()).unwrap();
    let column = |input: &shallownet::Input| Column::numbers(&input.name, [1.0, f64::NAN, 3.0]);
    let table = Table::new(model.encoder().inputs.iter().map(column).collect()).unwrap();
    assert!(model.predict(&table).map_or(true, |said| said.rows() == 3));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_bytes_never_panic(
        is_closed: bool,
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
        kept in prop::option::weighted(0.1, any::<prop::sample::Index>()),
    ) {
        let mut bytes = file(&[("net", processed(if is_closed { "closed" } else { "none" }))]);
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        bytes.truncate(kept.map_or(usize::MAX, |own| own.index(bytes.len())));
        try_out(&bytes);
    }

    #[test]
    fn absurd_numbers_never_panic(
        is_closed: bool,
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::collection::vec(
            prop::sample::select(&[0.0, 1.0, 2.0, -1.0, 1e-320, 1e5, 1e18, 1e300, f64::INFINITY, f64::NAN][..]), 0..4)), 1..3),
    ) {
        let mut net = processed(if is_closed { "closed" } else { "none" });
        for (place, own) in changes {
            **place.get_mut(&mut numbers(&mut net)) = own;
        }
        try_out(&file(&[("net", net)]));
    }
}
