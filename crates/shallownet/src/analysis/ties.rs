//! Finding inputs that a category confines, as a car's model does its maker and its engine.

use shallownet_core::Seed;

use crate::model::Tie;
use crate::{Domain, Input};

const MOST_INPUTS: usize = 40;
const MOST_CATEGORIES: usize = 100;
const FEWEST_ROWS: usize = 30;

/// Each input's closest tie, if it has one. It is sought in the `sample` of each column, and then
/// filled in from the `whole`. An input is tied only to one of more categories, so there is no circle.
pub(super) fn ties(
    inputs: &[Input],
    sample: &[Vec<f64>],
    whole: impl Fn(usize) -> Vec<f64>,
) -> Vec<Tie> {
    let rows = sample.first().map_or(0, Vec::len);
    let categories = |at: usize| match &inputs[at].values {
        Domain::Category { categories } => categories.len(),
        _ => 0,
    };
    let is_few = |at: usize| (2..=MOST_CATEGORIES.min(rows / 3)).contains(&categories(at));
    let leaders = Vec::from_iter((0..inputs.len()).filter(|&at| is_few(at)));
    if leaders.is_empty() || inputs.len() > MOST_INPUTS || rows < FEWEST_ROWS {
        return Vec::new();
    }
    let bins = |at: usize, cells: &[f64]| -> Vec<Option<usize>> {
        cells.iter().map(|&cell| Tie::bin(&inputs[at], cell)).collect()
    };
    let sampled = Vec::from_iter(sample.iter().enumerate().map(|(at, own)| bins(at, own)));
    let tie = |of: usize| {
        let is_number = categories(of) == 0;
        let mut shuffled = sampled[of].clone();
        Seed(0).random().shuffle(&mut shuffled);
        // How much less of the column a category allows than it would by chance.
        let confinement = |by: usize| {
            let [own, chance] = [&sampled[of], &shuffled].map(|bins| {
                room(&allowed((&sampled[by], categories(by)), bins, is_number), &sampled[by], bins)
            });
            let is_real = own < 0.8 * chance && chance - own > 2.0 / (rows as f64).sqrt();
            is_real.then_some((by, chance - own))
        };
        let above = leaders.iter().filter(|&&by| (categories(by), of) > (categories(of), by));
        let (by, _) = above.filter_map(|&by| confinement(by)).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (leads, follows) = (bins(by, &whole(by)), bins(of, &whole(of)));
        Some(Tie { by, of, allowed: allowed((&leads, categories(by)), &follows, is_number) })
    };
    (0..inputs.len()).filter(|&of| categories(of) <= MOST_CATEGORIES).filter_map(tie).collect()
}

/// For each category, the bins that were seen with it, and for a number those between.
fn allowed(
    (leads, categories): (&[Option<usize>], usize),
    follows: &[Option<usize>],
    is_number: bool,
) -> Vec<Vec<usize>> {
    let mut seen = vec![[false; MOST_CATEGORIES]; categories];
    for (lead, bin) in leads.iter().zip(follows).filter_map(|(lead, bin)| lead.zip(*bin)) {
        seen[lead][bin] = true;
    }
    let listed = |seen: &[bool; MOST_CATEGORIES]| {
        let bins = Vec::from_iter((0..MOST_CATEGORIES).filter(|&bin| seen[bin]));
        match bins[..] {
            [first, .., last] if is_number => (first..=last).collect(),
            _ => bins,
        }
    };
    seen.iter().map(listed).collect()
}

/// The chance that one row's category allows another row's bin.
fn room(allowed: &[Vec<usize>], leads: &[Option<usize>], follows: &[Option<usize>]) -> f64 {
    let shares = |bins: &[Option<usize>]| {
        let (mut shares, rows) = ([0.0; MOST_CATEGORIES], bins.iter().flatten().count());
        bins.iter().flatten().for_each(|&bin| shares[bin] += 1.0 / rows as f64);
        shares
    };
    let (leads, follows) = (shares(leads), shares(follows));
    let within = |bins: &[usize]| bins.iter().map(|&bin| follows[bin]).sum::<f64>();
    allowed.iter().zip(leads).map(|(bins, share)| share * within(bins)).sum()
}
