use ndarray::{array, s};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;

fn random_patterns(random: &mut ChaCha8Rng, count: usize, cells: usize) -> Array2<bool> {
    Array2::from_shape_simple_fn((count, cells), || random.next_u32() & 1 == 1)
}

fn whole(pattern: ArrayView1<bool>) -> Vec<Option<bool>> {
    pattern.iter().copied().map(Some).collect()
}

fn damaged(
    random: &mut ChaCha8Rng,
    pattern: ArrayView1<bool>,
    count: usize,
    damage: fn(bool) -> Option<bool>,
) -> Vec<Option<bool>> {
    let mut cells: Vec<usize> = (0..pattern.len()).collect();
    cells.sort_by_cached_key(|_| random.next_u32());
    let mut cue = whole(pattern);
    cells[..count].iter().for_each(|&cell| cue[cell] = damage(pattern[cell]));
    cue
}

/// The share of 1,200 cues, over 40 memories of 30 patterns of 100 cells, that come back exactly.
fn share_recalled(count: usize, damage: fn(bool) -> Option<bool>) -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut recalled = 0.0;
    for _ in 0..40 {
        let patterns = random_patterns(&mut random, 30, 100);
        let memory = Hopfield::store(patterns.view(), Rule::Projection).unwrap();
        for pattern in patterns.rows() {
            let recall = memory.recall(&damaged(&mut random, pattern, count, damage)).unwrap();
            recalled += f64::from(recall.state == pattern.to_vec());
        }
    }
    recalled / 1200.0
}

#[test]
fn thirty_patterns_survive_ten_flips_or_half_their_cells_unknown() {
    assert!(share_recalled(10, |on| Some(!on)) >= 0.99);
    assert!(share_recalled(50, |_| None) >= 0.99);
}

#[test]
fn the_weights_are_those_worked_by_hand() {
    let patterns = array![[true, true, true], [true, true, false], [false, false, false]];
    let weights = |rule| Hopfield::store(patterns.view(), rule).unwrap().weights();
    let hebb = array![[0.0, 3.0, 1.0], [3.0, 0.0, 1.0], [1.0, 1.0, 0.0]] / 3.0;
    // The patterns span (1, 1, 0) and (0, 0, 1).
    let projection = array![[0.0, 0.5, 0.0], [0.5, 0.0, 0.0], [0.0, 0.0, 0.0]];
    assert!((weights(Rule::Hebb) - hebb).abs().sum() < 1e-14);
    assert!((weights(Rule::Projection) - projection).abs().sum() < 1e-14);
}

#[test]
fn energy_never_rises_and_ends_in_a_local_minimum() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for case in 0..200 {
        let patterns = random_patterns(&mut random, 1 + case % 23, 24);
        let memory = Hopfield::store(patterns.view(), [Rule::Hebb, Rule::Projection][case % 2]);
        let memory = memory.unwrap();
        let start = random_patterns(&mut random, 1, 24);
        let recall = memory.recall(&damaged(&mut random, start.row(0), case % 25, |_| None));
        let recall = recall.unwrap();
        for (step, energy) in recall.energy.iter().enumerate() {
            let cells: Array1<f64> =
                recall.after(step).iter().map(|on| on.map_or(0.0, sign)).collect();
            assert!((energy + cells.dot(&memory.weights().dot(&cells)) / 2.0).abs() < 1e-7);
        }
        let Recall { state, energy, .. } = recall;
        assert!(energy.is_sorted_by(|before, after| after <= before));

        let state: Array1<f64> = state.into_iter().map(sign).collect();
        let support = memory.weights().dot(&state) * &state;
        assert!(support.iter().all(|&cell| cell > -1e-8));
        assert!((energy[energy.len() - 1] + support.sum() / 2.0).abs() < 1e-7);
    }
}

#[test]
fn patterns_that_cannot_be_held_are_named() {
    let patterns = random_patterns(&mut ChaCha8Rng::seed_from_u64(3), 110, 100);
    let store =
        |count: usize, rule| Hopfield::store(patterns.slice(s![..count, ..]), rule).unwrap();
    assert!(store(30, Rule::Projection).unstored().is_empty());
    assert_eq!(store(110, Rule::Projection).unstored().len(), 110);
    for count in [20, 110] {
        let hebb = store(count, Rule::Hebb);
        let moves = |&row: &usize| hebb.recall(&whole(patterns.row(row))).unwrap().energy.len() > 1;
        let moving: Vec<usize> = (0..count).filter(moves).collect();
        assert!(!moving.is_empty());
        assert_eq!(hebb.unstored(), moving);
    }
}

#[test]
fn a_state_that_was_never_stored_is_reported() {
    let patterns = random_patterns(&mut ChaCha8Rng::seed_from_u64(4), 3, 200);
    let memory = Hopfield::store(patterns.view(), Rule::Hebb).unwrap();
    let recall = |cue: Array1<bool>| memory.recall(&whole(cue.view())).unwrap();
    assert_eq!(recall(!&patterns.row(1)).outcome, Outcome::Inverse(1));
    // The majority of three patterns is the classic false memory.
    let mixture = patterns.map_axis(Axis(0), |votes| votes.mapv(sign).sum() > 0.0);
    assert!(matches!(recall(mixture).outcome, Outcome::Spurious { distance: 30..70, .. }));
    assert!(!recall(patterns.row(2).to_owned()).ambiguous);

    let blank = memory.recall(&[None; 200]).unwrap();
    assert!(blank.ambiguous || !matches!(blank.outcome, Outcome::Stored(_)));
}

#[test]
fn unusable_input_is_refused() {
    let store = |shape| Hopfield::store(Array2::from_elem(shape, true).view(), Rule::Hebb);
    assert_eq!(store((0, 5)), Err(MemoryError::Empty));
    assert!(matches!(store((1, MAX_CELLS + 1)), Err(MemoryError::TooLarge { .. })));
    let narrow = store((1, 5)).unwrap().recall(&[None; 4]);
    assert_eq!(narrow, Err(MemoryError::CueWidth { found: 4, expected: 5 }));
}
