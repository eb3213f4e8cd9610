//! Real untidy files, which are checked where the shared data lies beside the repository.

use std::path::Path;

use shallownet::Values;
use shallownet_io::ReadOptions;

use crate::support::*;

#[test]
fn wild_files_read_to_their_expected_size() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/wild");
    let Ok(expected) = std::fs::read_to_string(folder.join("expected.csv")) else { return };
    for line in expected.lines().skip(1) {
        let [name, rows, columns, target, ..] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let table = read_both_ways(&folder.join(name), &ReadOptions::default()).unwrap().table;
        let size = (table.rows().to_string(), table.columns().len().to_string());
        assert_eq!(size, (rows.to_owned(), columns.to_owned()), "{name}");
        let found = |name| table.column(name).is_ok();
        assert!(found(target) || target.split(' ').all(found), "{name}");
        assert!(table.columns().iter().all(|column| column.strays.is_empty()), "{name}");
        if name.starts_with("beer") {
            let litres = &table.column(target).unwrap().values;
            assert!(matches!(litres, Values::Numbers(litres) if litres[0] == 25_461.0));
        }
    }
}
