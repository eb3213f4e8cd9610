//! Dynamic models, on systems whose equations are known.

use shallownet::{Column, Model, ModelKind, Score, Settings, Table};

use crate::{drawn, quick, values, with};

const NOISE: f64 = 0.02;

/// A resonant system behind a dead time of 4 rows, whose input passes through `valve`.
fn plant(rows: usize, seed: u64, valve: fn(f64) -> f64) -> Table {
    let (mut inputs, mut past) = ([0.0; 5], [0.5, 0.5]);
    drawn(["u", "y"], rows, seed, |random| {
        inputs.rotate_right(1);
        inputs[0] = if random.unit() < 0.25 { random.within(2.0) } else { inputs[1] };
        past = [1.5 * past[0] - 0.7 * past[1] + 0.2 * valve(inputs[4]), past[0]];
        [inputs[0], past[0] + NOISE * random.normal()]
    })
}

fn dynamic() -> Settings {
    Settings { dynamic: true, ..quick() }
}

fn linear() -> Settings {
    Settings { states: Some(2), hidden: Some(vec![0]), ..Settings::default() }
}

/// With the target changed by a function of the row and its cell.
fn edited(table: &Table, edit: impl Fn(usize, f64) -> f64) -> Table {
    let y = values(table, "y").iter().enumerate().map(|(row, &cell)| edit(row, cell));
    let others = table.columns().iter().filter(|own| own.name != "y").cloned();
    Table::new(others.chain([Column::numbers("y", y)]).collect()).unwrap()
}

fn said(model: &Model, table: &Table) -> Vec<f64> {
    model.predict(table).unwrap().all_outputs().to_vec()
}

fn free_run(model: &Model, table: &Table) -> f64 {
    model.evaluate_after(table, Some(20)).unwrap().score.headline()
}

fn months(rows: usize, seed: u64) -> Table {
    let mut month = 0.0_f64;
    drawn(["y"], rows, seed, |random| {
        month += 1.0;
        [100.0 + 0.5 * month + 10.0 * f64::from(month % 12.0 == 0.0) + random.normal()]
    })
}

#[test]
fn a_saturating_system_is_simulated_to_near_its_noise() {
    let fit = dynamic().fit(&plant(800, 1, f64::tanh)).unwrap();
    let (runs, error) = (fit.runs.unwrap(), free_run(&fit.model, &plant(500, 2, f64::tanh)));
    assert!(error < 2.0 * NOISE, "{error}");
    assert!(runs.linear.unwrap() > 3.0 * runs.free_run.headline(), "{:?}", runs.linear);
    let (_, rise, response) = &fit.model.step_responses(200).unwrap()[0];
    assert!(response[..3].iter().all(|own| own.abs() < 0.03) && response[199] > 0.5 * rise);
}

#[test]
fn gaps_and_several_records_and_outputs_are_learnt_from() {
    let records = |seeds: [u64; 3]| {
        let parts = seeds.map(|seed| plant(150, seed, |u| u));
        let joined = |name| Vec::from_iter(parts.iter().flat_map(|own| values(own, name)).copied());
        let run = Column::numbers("run", (0..450).map(|row| f64::from(row / 150)));
        let other = Column::numbers("z", joined("y").into_iter().map(|own| 3.0 - own));
        Table::new(vec![
            run,
            Column::numbers("u", joined("u")),
            other,
            Column::numbers("y", joined("y")),
        ])
        .unwrap()
    };
    let holed = edited(&records([1, 2, 3]), |row, cell| if row % 7 == 3 { f64::NAN } else { cell });
    let targets = vec!["y".into(), "z".into()];
    let model =
        Settings { record: Some("run".into()), targets, ..linear() }.fit(&holed).unwrap().model;
    let new = records([4, 5, 6]);
    assert!(free_run(&model, &new) < 1.5 * NOISE, "{}", free_run(&model, &new));
    assert_eq!(said(&model, &new)[600..], said(&model, &new.take(&Vec::from_iter(300..450))));
}

#[test]
fn an_integrator_starts_from_wherever_a_new_record_does() {
    let tank = |seed, mut level: f64| {
        drawn(["u", "y"], 400, seed, |random| {
            let (flow, before) = (random.normal(), level);
            level += 0.1 * flow;
            [flow, before + NOISE * random.normal()]
        })
    };
    let model = dynamic().fit(&tank(1, 0.0)).unwrap().model;
    assert!(free_run(&model, &tank(2, 3.0)) < 0.15, "{}", free_run(&model, &tank(2, 3.0)));
}

#[test]
fn no_row_uses_its_own_or_a_later_measurement() {
    let narx =
        Settings { feedback: Some(2), delays: 5, hidden: Some(vec![2]), ..Settings::default() };
    let seasonal = Settings { season: Some(12), ..dynamic() };
    for (settings, table) in
        [(linear(), plant(120, 1, |u| u)), (narx, plant(120, 1, |u| u)), (seasonal, months(72, 1))]
    {
        let model = settings.fit(&table).unwrap().model;
        let before = said(&model, &table);
        for row in [0, 1, 30, 70] {
            for change in [1.0, f64::NAN] {
                let after = said(
                    &model,
                    &edited(&table, |at, cell| if at < row { cell } else { cell + change }),
                );
                assert_eq!(before[..=row], after[..=row]);
                assert!(row < 30 || before[row + 1..] != after[row + 1..]);
            }
        }
    }
}

#[test]
fn a_free_run_is_the_same_in_predict_in_pieces_and_in_evaluate() {
    let table = plant(200, 1, |u| u);
    let model = Model::from_json(linear().fit(&table).unwrap().model.to_json()).unwrap();
    let blind = edited(&table, |row, cell| if row < 20 { cell } else { f64::NAN });
    let (whole, mut predictor) = (said(&model, &blind), model.predictor());
    assert_eq!(whole[20..], model.evaluate_after(&table, Some(20)).unwrap().outputs);
    let piece = |rows: std::ops::Range<usize>| {
        predictor.predict(&blind.take(&Vec::from_iter(rows))).unwrap().all_outputs().to_vec()
    };
    assert_eq!([0..7, 7..90, 90..200].map(piece).concat(), whole);
}

#[test]
fn a_season_and_a_trend_are_found_and_carried_on() {
    let (past, truth) = (months(120, 1), months(144, 2));
    let fit = dynamic().fit(&past).unwrap();
    let runs = fit.runs.unwrap();
    assert!(runs.free_run.headline() < 0.5 * runs.last_season.unwrap());
    let rows = fit.model.ahead(&past, 24).unwrap();
    let forecast = fit.model.predictor().with_interval(0.9).unwrap().predict(&rows).unwrap();
    let errors = (120..144).map(|row| (forecast.outputs(row)[0] - values(&truth, "y")[row]).abs());
    assert!(errors.fold(0.0, f64::max) < 4.5);
    let width = |row| forecast.interval(row, 0).map(|(low, high)| high - low).unwrap();
    // With a noise of 1, the right width is 3.3.
    assert!((2.8..5.0).contains(&width(120)) && width(143) > width(120), "{}", width(120));
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let table = plant(100, 1, f64::tanh);
    let [one, three] =
        [1, 3].map(|own| Settings { threads: Some(own), ..dynamic() }.fit(&table).unwrap());
    assert_eq!(one.model.to_json(), three.model.to_json());
    assert!(matches!(one.train, Score::Regression(_)));
}

#[test]
fn a_run_that_blows_up_is_an_error() {
    let model = linear().fit(&plant(200, 1, |u| u)).unwrap().model;
    let wild = Table::new(vec![Column::numbers("u", [1e6; 30])]).unwrap();
    assert!(model.predict(&wild).unwrap_err().to_string().contains("blows up by row"));
}

#[test]
fn bad_times_records_and_settings_are_refused_by_name() {
    let refusal = |settings: Settings, column: Column| {
        settings.fit(&with(months(40, 1), column)).unwrap_err().to_string()
    };
    let timed = |time: fn(f64) -> f64| {
        refusal(
            Settings { time: Some("t".into()), ..dynamic() },
            Column::numbers("t", (0..40).map(f64::from).map(time)),
        )
    };
    assert!(
        timed(|row| row + f64::from(row > 9.0)).contains("row 11, column \"t\": 11 comes 2 after")
    );
    assert!(timed(|row| row % 20.0).contains("sort the rows by time"));
    let runs = || Column::numbers("run", (0..40).map(|row| f64::from(row / 15 % 2)));
    assert!(
        refusal(Settings { record: Some("run".into()), ..dynamic() }, runs())
            .contains("already ended")
    );
    for settings in [
        Settings { balance: true, ..dynamic() },
        Settings { model: Some(ModelKind::Narx), ..linear() },
        Settings { model: Some(ModelKind::Mlp), horizon: Some(3), ..Settings::default() },
    ] {
        assert!(refusal(settings, runs()).contains("does not apply"));
    }
}

#[test]
fn a_plain_fit_of_a_log_says_what_earlier_rows_would_gain() {
    let notes = Settings { ordered: true, ..quick() }.fit(&plant(200, 1, |u| u)).unwrap().notes;
    assert!(notes.iter().any(|own| own.settings().eq([shallownet::Setting::Dynamic])), "{notes:?}");
}

/// Days since 1970, from a Monday on.
fn dated(table: Table, day: impl Fn(usize) -> f64) -> Table {
    let days = (0..table.rows()).map(|row| 19_723.0 + day(row)).collect();
    with(table, Column::new("when", shallownet::Values::Dates(days)))
}

fn level(rows: usize, seed: u64, mean: impl Fn(usize) -> f64) -> Table {
    edited(&drawn(["y"], rows, seed, |random| [random.normal()]), |row, noise| mean(row) + noise)
}

fn forecast<'a>(model: &'a Model, table: &Table, rows: usize) -> shallownet::Predictions<'a> {
    let mut predictor = model.predictor().with_interval(0.9).unwrap();
    predictor.predict(&model.ahead(table, rows).unwrap()).unwrap()
}

#[test]
fn a_ramp_test_beside_a_clock_is_an_input() {
    let mut volts = 0.0;
    let table = drawn(["t", "volts", "y"], 200, 0, |random| {
        volts += 0.05;
        [20.0 * volts, volts, 2.0 * volts + NOISE * random.normal()]
    });
    for time in [None, Some("t".into())] {
        let model = Settings { time, ..linear() }.fit(&table).unwrap().model;
        assert_eq!(Vec::from_iter(model.drivers().iter().map(|own| &own.name)), ["volts"]);
    }
}

#[test]
fn a_slip_is_a_gap_in_training_and_in_the_history_of_a_forecast() {
    let clean = level(120, 0, |_| 100.0);
    for (rows, slip) in [(114..115, 9999.0), (60..63, -999.0), (119..120, 10.0)] {
        let table = edited(&clean, |row, own| if rows.contains(&row) { slip } else { own });
        let fit = dynamic().fit(&table).unwrap();
        assert!(fit.notes.iter().any(|own| own.contains(&(rows.start + 1).to_string())));
        let said = forecast(&fit.model, &table, 1);
        let (lower, upper) = said.interval(120, 0).unwrap();
        assert!(
            (96.0..100.0).contains(&lower) && (100.0..104.0).contains(&upper),
            "{lower} {upper}"
        );
        assert!(said.notes().any(|(row, note)| row == rows.start && note.contains("slip")));
    }
}

#[test]
fn a_level_that_moves_and_spikes_that_have_a_cause_are_no_slips() {
    let model = dynamic().fit(&level(120, 0, |_| 100.0)).unwrap().model;
    let moved = level(120, 1, |row| if row < 60 { 100.0 } else { 200.0 });
    let said_of_it = forecast(&model, &moved, 1);
    let skipped = said_of_it.notes().filter(|own| own.1.contains("slip"));
    assert_eq!(Vec::from_iter(skipped.map(|own| own.0)), [60]);

    let weeks = level(120, 0, |row| 100.0 + 80.0 * f64::from(row % 52 == 26));
    let notes = dynamic().fit(&dated(weeks, |row| 7.0 * row as f64)).unwrap().notes;
    assert!(!notes.iter().any(|own| own.contains("slip")));

    let is_sale = |row| f64::from([50, 110, 180].contains(&row));
    let sales = level(200, 0, |row| 100.0 + 80.0 * is_sale(row));
    let table = with(sales, Column::numbers("sale", (0..200).map(is_sale)));
    let model = dynamic().fit(&table).unwrap().model;
    assert!((said(&model, &table)[180] - 180.0).abs() < 10.0);
}

#[test]
fn records_of_unlike_sizes_get_intervals_of_their_own_size() {
    let size = |row: usize| [10.0, 100.0, 1000.0][row / 80];
    let sales = edited(&level(240, 0, |_| 0.0), |row, noise| size(row) * (1.0 + 0.03 * noise));
    let table = with(sales, Column::numbers("shop", (0..240).map(size)));
    let model = Settings { record: Some("shop".into()), ..quick() }.fit(&table).unwrap().model;
    let said = forecast(&model, &table, 1);
    for (row, size) in [(80, 10.0), (242, 1000.0)] {
        let (lower, upper) = said.interval(row, 0).unwrap();
        assert!((0.07..0.2).contains(&((upper - lower) / size)), "{lower} {upper}");
    }
}

#[test]
fn times_of_day_make_a_forecast_only_if_the_target_keeps_to_them() {
    let hourly = dated(plant(400, 1, |u| u), |row| row as f64 / 24.0);
    assert_eq!(linear().fit(&hourly).unwrap().model.horizon(), None);
    let shifts = edited(&hourly, |row, own| own + f64::from(row % 24 < 8));
    assert_eq!(linear().fit(&shifts).unwrap().model.horizon(), Some(24));
}

#[test]
fn a_smooth_season_is_found_to_the_row() {
    for seed in 0..6 {
        let wave = |row| 6.0 * (std::f64::consts::TAU * row as f64 / 24.0).sin();
        let settings = Settings { feedback: Some(1), hidden: Some(vec![0]), ..Settings::default() };
        assert_eq!(settings.fit(&level(700, seed, wave)).unwrap().model.horizon(), Some(24));
    }
    let busy = |row: usize| {
        9.0 * f64::from(row % 24 > 8) + 4.0 * f64::from(row % 168 < 30 && row.is_multiple_of(3))
    };
    let model = dynamic().fit(&level(1400, 0, busy)).unwrap().model;
    assert_eq!(model.horizon(), Some(24));
}

#[test]
fn working_days_are_even_steps_and_counts_stay_above_zero() {
    let counts = level(100, 0, |row| 8.0 * f64::from(row % 5 == 0));
    let counts = edited(&counts, |_, own| own.round().max(0.0));
    let table = dated(counts, |row| (row + 2 * (row / 5)) as f64);
    let model = dynamic().fit(&table).unwrap().model;
    let (ahead, said) = (model.ahead(&table, 6).unwrap(), forecast(&model, &table, 6));
    let shallownet::Values::Dates(days) = &ahead.column("when").unwrap().values else { panic!() };
    assert_eq!([100, 104, 105].map(|row| days[row] - 19_723.0), [140.0, 144.0, 147.0]);
    assert!(said.outputs(100)[0] > 6.0 && said.interval(101, 0).unwrap().0 == 0.0);
}

#[test]
fn months_that_are_written_as_numbers_are_even_steps() {
    let codes = (0..60).map(|row| f64::from((1949 + row / 12) * 100 + row % 12 + 1));
    let table = with(months(60, 1), Column::numbers("month", codes));
    let settings = Settings { targets: vec!["y".into()], ..dynamic() };
    let model = settings.fit(&table).unwrap().model;
    assert_eq!(model.horizon(), Some(12));
    let ahead = model.ahead(&table, 13).unwrap();
    assert_eq!(
        [60, 71, 72].map(|row| values(&ahead, "month")[row]),
        [195401.0, 195412.0, 195501.0]
    );
    let holed = table.take(&Vec::from_iter((0..60).filter(|&row| row != 24)));
    let refusal = settings.fit(&holed).err().unwrap().to_string();
    assert!(refusal.contains("195102 comes 2 months after"), "{refusal}");
}

#[test]
fn a_warm_up_calls_for_a_warning_only_if_it_is_not_measured() {
    let table = plant(120, 1, |u| u);
    let model = linear().fit(&table).unwrap().model;
    let said = model.predict(&table).unwrap();
    assert!(said.note(0).is_some() && said.warnings().summary().is_none());
    let blind = model.predict(&edited(&table, |_, _| f64::NAN)).unwrap().warnings().summary();
    assert!(blind.unwrap().starts_with("row 1, column y: the row lacks a history"));
}

/// A slow lag that is driven by a sum of slow waves.
fn smoothly_driven(rows: usize, period: f64) -> Table {
    let (mut time, mut level) = (0.0_f64, 0.0);
    drawn(["u", "y"], rows, 1, |random| {
        time += std::f64::consts::TAU / period;
        let input = time.sin() + 0.5 * (3.0 * time).cos();
        level += 0.01 * (input - level);
        [input, level + 0.01 * random.normal()]
    })
}

#[test]
fn a_smooth_input_is_given_no_dead_time() {
    let settings = Settings { feedback: Some(2), hidden: Some(vec![0]), ..Settings::default() };
    let model = settings.fit(&smoothly_driven(3000, 700.0)).unwrap().model;
    assert!(!model.origin().description.contains("dead time"), "{}", model.origin().description);
}

#[test]
fn a_long_test_of_four_cycles_is_scored_in_every_phase() {
    let settings = Settings { states: Some(1), ..linear() };
    let rows = settings.fit(&smoothly_driven(28_000, 7000.0)).unwrap().runs.unwrap().rows;
    assert!((0..10).all(|phase| rows.iter().any(|row| row % 7000 / 700 == phase)));
}

#[test]
fn a_quarter_that_has_most_of_the_error_is_named() {
    let notes = |table: &Table| {
        Vec::from_iter(linear().fit(table).unwrap().notes.iter().map(ToString::to_string)).concat()
    };
    let table = plant(400, 1, |u| u);
    assert!(!notes(&table).contains("quarter"), "{}", notes(&table));
    let shaken =
        |row: usize| if (230..290).contains(&row) { (2.0 * row as f64).sin() } else { 0.0 };
    let said = notes(&edited(&table, |row, cell| cell + shaken(row)));
    assert!(said.contains("in the quarter with rows 201 to 300"), "{said}");
}

#[test]
fn a_dead_time_that_is_too_long_is_named() {
    let notes = |dead: usize| {
        let (mut inputs, mut level) = (vec![0.0; dead + 1], 0.0);
        let table = drawn(["u", "y"], 4000, 1, |random| {
            inputs.rotate_right(1);
            inputs[0] = if random.unit() < 0.03 { random.normal() } else { inputs[1] };
            level += 0.05 * (inputs[dead] - level);
            [inputs[0], level + 0.2 * random.normal()]
        });
        let fit = Settings { states: Some(1), ..linear() }.fit(&table).unwrap();
        Vec::from_iter(fit.notes.iter().map(ToString::to_string)).concat()
    };
    let said = notes(320);
    let rows =
        said.split("\"u\" seems to act after about ").nth(1).expect(&said)[..3].parse::<i32>();
    assert!((rows.unwrap() - 320).abs() <= 16, "{said}");
    assert!(!notes(20).contains("seems to act"), "{}", notes(20));
}
