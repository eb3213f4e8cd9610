use serde_json::json;

use crate::folder::Folder;

fn with_model() -> Folder {
    let folder = Folder::new();
    let rows: String = (0..20).map(|c| format!("{c},{}\n", 1.8 * f64::from(c) + 32.0)).collect();
    folder.write("t.csv", format!("celsius,fahrenheit\n{rows}"));
    folder.text("train t.csv --model adaline --out m.json");
    folder
}

#[test]
fn text_goes_to_standard_output_or_into_the_json() {
    let folder = with_model();
    let text = folder.text("export m.json --format equation");
    assert!(text.contains("\nfahrenheit = 1.8*celsius + 32\n"), "{text}");
    assert_eq!(folder.json("export m.json --format equation")["text"], text);
}

#[test]
fn the_ending_chooses_the_format_and_names_a_matlab_function() {
    let folder = with_model();
    for (file, format) in
        [("a.h", "c"), ("a.onnx", "onnx"), ("a.XLSX", "xlsx"), ("warm.m", "matlab")]
    {
        let summary = folder.json(&format!("export m.json --out {file}"));
        assert_eq!([&summary["format"], &summary["notes"]], [&json!(format), &json!([])]);
        assert_eq!(summary["bytes"], folder.path(file).metadata().unwrap().len());
    }
    assert!(
        folder.read("a.h").contains("void model_predict(const double *inputs, double *outputs)")
    );
    assert!(folder.read("warm.m").starts_with("function outputs = warm(inputs)\n"));
    let notes = &folder.json("export m.json --out my-model.m")["notes"];
    assert!(notes[0].as_str().unwrap().ends_with("rename the file to model.m"));
}

#[test]
fn c_states_the_memory_that_it_needs() {
    let folder = with_model();
    let summary = folder.json("export m.json --format c --out a.h --name oven --precision f32");
    let header = folder.read("a.h");
    assert!(header.contains("void oven_predictf(const float *inputs, float *outputs)"));
    assert!(header.contains(&format!("at most {} bytes of flash", summary["flash"])));
    assert!(folder.text("export m.json --out a.h").contains("of stack"));
}

#[test]
fn integer_c_states_its_scales_and_its_error() {
    let folder = with_model();
    let summary = folder.json("export m.json --out a.h --precision i16");
    assert!(
        folder.read("a.h").contains("model_predict_fixed(const int32_t *inputs, int32_t *outputs)")
    );
    let [input, output] =
        ["input_scales", "output_scales"].map(|key| summary[key][0].as_f64().unwrap());
    assert!(folder.read("a.h").contains(&format!("INT32_C({input})")) && output >= 100.0);
    assert!((1e-6..0.01).contains(&summary["rounding"]["errors"][0].as_f64().unwrap()));
    assert!(folder.text("export m.json --out a.h --precision i16").contains("moved fahrenheit by"));
    folder.refuses("export m.json --out a.onnx --precision i16", &["--precision", "use c"]);
}

#[test]
fn a_wrong_call_is_refused_and_nothing_is_lost() {
    let folder = with_model();
    folder.write("old.h", "kept");
    folder.refuses("export m.json", &["--format"]);
    folder.refuses("export m.json --format java", &["onnx"]);
    folder.refuses("export m.json --format xlsx", &["--out"]);
    folder.refuses("export m.json --format c --out m.json", &["would replace the input"]);
    folder.refuses("export t.csv --out old.h", &["not a model"]);
    folder.refuses("export m.json --out old.h --name my-model", &["--name"]);
    folder.refuses("export m.json --out a.m --precision f32", &["c or onnx"]);
    assert_eq!(folder.read("old.h"), "kept");
}
