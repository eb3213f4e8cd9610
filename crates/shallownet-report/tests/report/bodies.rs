//! Reports on networks that are no dense chain.

use shallownet::engine::graph::{self, GraphLayer, LayerGraph, Link, Measure};
use shallownet::engine::{Prototypes, RadialNetwork, RadialOutput};
use shallownet::{Activation, Body, Encoder, Input, Model, Origin, Table, Target};
use shallownet_report::{Figure, Report, Source};

use crate::table;

fn report(body: impl Into<Body>, target: Target, table: &Table) -> Report {
    let inputs = ["a", "b"].map(|name| Input::number(name, -3.0, 3.0)).into();
    let (model, trainer, description) = Default::default();
    let origin = Origin { model, trainer, description, rows: 0, stop: None };
    let model = Model::from_network(Encoder { inputs, delays: 0 }, target, body, origin).unwrap();
    Report::of_evaluation(&model, &model.evaluate(table).unwrap(), table, &Source::named("t"))
        .unwrap()
}

fn figure<'a>(report: &'a Report, name: &str) -> Option<&'a Figure> {
    report.figures().find(|figure| figure.name() == name)
}

fn quantity() -> Target {
    Target::Numbers { columns: vec!["y".into()] }
}

#[test]
fn centres_and_prototypes_are_marked_in_the_plane() {
    let pair = || Target::Class { column: "y".into(), classes: vec!["0".into(), "1".into()] };
    let rows = table(80, 2, |row| f64::from(row[0].hypot(row[1]) < 1.0));
    let bump =
        RadialNetwork::new(2, 1, 1, RadialOutput::Linear, vec![0.0, 0.0, 0.83, 1.0, 0.0]).unwrap();
    let points = vec![0.0, 0.0, 0.0, 1.8, 0.9, 0.0, -1.8, 0.9, 0.0, 0.0, -2.0, 0.0];
    let prototypes = Prototypes::new(2, points).unwrap().with_classes(vec![1, 0, 0, 0], 2).unwrap();
    for (report, name, key) in [
        (report(bump.clone(), quantity(), &rows), "map", ">centre<"),
        (report(bump, pair(), &rows), "decision", ">centre<"),
        (report(prototypes, pair(), &rows), "decision", ">prototype<"),
    ] {
        let svg = figure(&report, name).unwrap().svg();
        assert!(svg.contains(key) && !svg.contains("hidden unit"), "{name} {key}");
    }
}

#[test]
fn a_network_that_remembers_is_drawn_as_a_signal() {
    let link = |source, delay| Link { source, delays: vec![delay], measure: Measure::Product };
    let links = vec![link(graph::Source::Inputs(0..2), 0), link(graph::Source::Layer(0), 1)];
    let activation = Activation::Linear;
    let layer = GraphLayer {
        units: 1,
        activation,
        biased: false,
        multiplies: false,
        is_output: true,
        links,
    };
    let graph = LayerGraph::new(2, vec![layer], vec![1.0, 0.0, 0.5]).unwrap();
    let report = report(graph, quantity(), &table(400, 2, |row| row[0]));
    assert!(figure(&report, "sequence").is_some() && figure(&report, "map").is_none());
}
