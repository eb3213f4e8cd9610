use serde_json::Value;
use shallownet_export::{Format, Precision};

use crate::cases::{self, case};
use crate::check::check_printed;
use crate::programs::Folder;

fn octave(folder: &Folder, script: &str) -> String {
    folder.write("script.m", script);
    folder.run("octave-cli", &["--norc", "--no-history", "--quiet", "script.m"])
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => "[]".to_owned(),
        Value::String(text) => format!("char({:?})", text.as_bytes()),
        Value::Object(date) => date["days"].to_string(),
        number => number.to_string(),
    }
}

#[test]
fn run_in_octave_they_agree_with_predict() {
    let (folder, cases) = (Folder::new(), cases::all());
    let mut script = "warning('off', 'shallownet:unknown');\n".to_owned();
    for case in &cases {
        let (file, name) = (folder.save(case, Format::Matlab, Precision::F64), case.name);
        let rows =
            case.rows().into_iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(", "));
        // Syntax that only Octave knows would fail in MATLAB, so it is made an error.
        script += &format!(
            "warning('error', 'Octave:language-extension'); __parse_file__('{file}');
            warning('off', 'Octave:language-extension');
            results = cell(1, nargout('{name}') - {});
            [results{{:}}] = {name}({{{}}});
            results{{end + 1}} = cell(rows(results{{1}}), 0);
            for row = 1:rows(results{{1}})
                printf('%.17g ', results{{1}}(row, :));
                for label = results{{2}}(row, :)
                    printf('|%s', sprintf('%d ', label{{1}}));
                end
                printf('\\n');
            end\n",
            usize::from(case.has_state()),
            rows.collect::<Vec<_>>().join("\n")
        );
    }
    check_printed(&cases, "matlab", Precision::F64, &octave(&folder, &script));
}

#[test]
fn matrices_and_structs_mean_what_cells_do_and_mistakes_are_named() {
    let folder = Folder::new();
    folder.save(case("relu_classes"), Format::Matlab, Precision::F64);
    let script = "
        cells = {200, 'tin', 19400.5, '8', 'no', 1.7e9; [], '', 19001, '4', ' YES', 1.7e9};
        [wanted, labels] = relu_classes(cells);
        assert(size(labels), [2, 1]);
        assert(relu_classes([200, 3, 19400.5, 8, 1, 1.7e9; NaN, NaN, 19001, 4, 2, 1.7e9]), wanted);
        names = {'heat', 'alloy', 'cast on', 'cylinders', 'coated', 'counter'};
        assert(relu_classes(cell2struct(cells, names, 2)), wanted);
        [one, label] = relu_classes(cell2struct(fliplr(cells(1, :)), fliplr(names), 2));
        assert(one, wanted(1, :), 1e-12);
        assert(label, labels(1));
        assert(size(relu_classes(zeros(0, 6))), [0, 3]);
        fail('relu_classes([1, 2])', 'there are 2 columns; give a row of 6');
        fail('relu_classes(struct(\"heat\", 1))', 'there is no input \"alloy\"');
        fail('relu_classes(repmat({\"tin\"}, 1, 6))', '\"heat\" holds something other than numbers');
        fail('relu_classes([200, 9, 19400, 8, 1, 0])', 'warning', 'row 1: \"alloy\" has a category');
        disp(get_help_text('relu_classes'))";
    assert!(octave(&folder, script).contains(r#""brass" or 1, "steel" or 2, "tin" or 3"#));
}

#[test]
fn a_sequence_goes_on_from_the_state_that_its_first_part_left() {
    let folder = Folder::new();
    folder.save(case("feedback"), Format::Matlab, Precision::F64);
    let script = "
        x = [1, 5000, -2; 0.5, 5100, -1; -1, 4900, -3; 0, 4950, -2; 2, 5020, -1.5];
        [first, state] = feedback(x(1:2, :));
        assert([first; feedback(x(3:5, :), state)], feedback(x));
        assert(~isequal(feedback(x(3:5, :)), feedback(x(3:5, :), state)))";
    octave(&folder, script);
}
