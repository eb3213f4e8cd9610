use serde_json::Value;
use shallownet::Domain;
use shallownet_export::{Format, Precision};

use crate::bodies;
use crate::cases::{self, Case, case};
use crate::check::check_printed;
use crate::chips::sizes;
use crate::integers::has_integers;
use crate::programs::Folder;

const STRICT: &str = "-Wall -Wextra -pedantic -Werror -Wshadow -Wconversion -Wdouble-promotion";

pub fn compile(folder: &Folder, compiler: &str, arguments: &str) {
    folder.run(compiler, &STRICT.split(' ').chain(arguments.split(' ')).collect::<Vec<_>>());
}

/// A cell as a C caller passes it: a category is its place, or itself if it is a number.
pub fn literal(cell: &Value, domain: &Domain) -> String {
    match (cell, domain) {
        (Value::Null, _) => "(double)NAN".to_owned(),
        (Value::String(label), Domain::Category { categories }) => {
            if categories.iter().all(|category| category.parse::<f64>().is_ok()) {
                return label.clone();
            }
            let place = categories.iter().position(|known| known.eq_ignore_ascii_case(label));
            place.unwrap_or(9999).to_string()
        }
        (Value::Object(date), _) => date["days"].to_string(),
        (number, _) => number.to_string(),
    }
}

/// A block that prints each row's outputs and its class, calling the functions of one type.
fn block(case: &Case, (real, suffix): (&str, &str)) -> String {
    let (name, prefix) = (case.name, case.name.to_uppercase());
    let domains = || case.model.encoder().inputs.iter().map(|input| &input.values).cycle();
    let row = |row: Vec<Value>| {
        let cells = row
            .iter()
            .zip(domains())
            .map(|(cell, domain)| format!("({real}){}", literal(cell, domain)));
        format!("{{{}}},\n", cells.collect::<Vec<_>>().join(", "))
    };
    let class = case.model.target().classes().map(|_| {
        format!(
            r#"printf("|");
            for (const char *c = {name}_class_name({name}_class{suffix}(outputs)); *c; c++) {{
                printf("%d ", (unsigned char)*c);
            }}"#
        )
    });
    let (start, state) = if case.has_state() {
        (format!("{name}_state state; {name}_reset(&state);"), ", &state")
    } else {
        Default::default()
    };
    format!(
        r#"{{
            {start}
            const {real} rows[][{prefix}_INPUTS] = {{{}}};
            {real} outputs[{prefix}_OUTPUTS];
            for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {{
                {name}_predict{suffix}(rows[row], outputs{state});
                for (int i = 0; i < {prefix}_OUTPUTS; i++)
                    printf("%.17g ", (double)outputs[i]);
                {}
                printf("\n");
            }}
        }}"#,
        case.rows().into_iter().map(row).collect::<String>(),
        class.unwrap_or_default()
    )
}

/// Builds one program from the headers of all the cases, as C and as C++.
fn agree(cases: &[&Case], precision: Precision, interface: (&str, &str)) {
    let folder = Folder::new();
    let include =
        |case: &&Case| format!("#include \"{}\"\n", folder.save(case, Format::C, precision));
    let includes: String = cases.iter().map(include).collect();
    let blocks: String = cases.iter().map(|case| block(case, interface)).collect();
    folder.write("main.c", format!("#include <stdio.h>\n{includes}int main(void) {{{blocks}}}\n"));
    for (compiler, language) in [("gcc", "-std=c99 -O2"), ("g++", "-std=c++20 -xc++")] {
        compile(&folder, compiler, &format!("{language} main.c -o main -lm"));
        check_printed(cases, compiler, precision, &folder.run(folder.path("main"), &[]));
    }
}

#[test]
fn doubles_agree_with_predict() {
    agree(&cases::all(), Precision::F64, ("double", ""));
}

#[test]
fn floats_agree_with_predict() {
    agree(&cases::all(), Precision::F32, ("double", ""));
}

#[test]
fn the_float_interface_agrees_unless_a_note_says_to_avoid_it() {
    let is_safe = |case: &&Case| {
        !case
            .export(Format::C, Precision::F32)
            .notes
            .iter()
            .any(|note| note.contains("too few digits"))
    };
    let safe: Vec<_> = cases::CASES.iter().filter(is_safe).collect();
    let names: Vec<_> = safe.iter().map(|case| case.name).collect();
    let expected = [
        "branches",
        "awkward",
        "delay_line",
        "logic",
        "tie",
        "strict",
        "draw",
        "activations",
        "rare_activations",
    ];
    assert_eq!(
        names,
        [
            &expected[..],
            &Vec::from_iter(bodies::cases().iter().map(|own| own.name)),
            &["state_space", "narx", "seasonal"]
        ]
        .concat()
    );
    agree(&safe, Precision::F32, ("float", "f"));
}

#[test]
fn categories_and_classes_are_named_constants() {
    let folder = Folder::new();
    folder.save(case("relu_classes"), Format::C, Precision::F64);
    let wanted = [
        ("IN_CAST_ON", 2),
        ("ALLOY_STEEL", 1),
        ("CYLINDERS_8", 8),
        ("CYLINDERS_MINUS_0_1 * 10", -1),
        ("CLASS_A_PLUS", 0),
        ("CLASS_A_MINUS", 1),
    ];
    let tests =
        wanted.map(|(name, value)| format!("static_assert(RELU_CLASSES_{name} == {value});\n"));
    folder.write("names.cpp", format!("#include \"relu_classes.h\"\n{}", tests.concat()));
    compile(&folder, "g++", "-std=c++17 -fsyntax-only names.cpp");
}

#[test]
fn a_cortex_m_needs_no_more_memory_than_is_stated() {
    let folder = Folder::new();
    let chips = [
        (Precision::F64, "", "-mcpu=cortex-m0"),
        (Precision::F32, "", "-mcpu=cortex-m0"),
        (Precision::F32, "f", "-mcpu=cortex-m0"),
        (Precision::F32, "f", "-mcpu=cortex-m4 -mfloat-abi=hard"),
        (Precision::I16, "_fixed", "-mcpu=cortex-m0"),
    ];
    for (case, (precision, suffix, chip)) in
        cases::all().into_iter().flat_map(|case| chips.map(|chip| (case, chip)))
    {
        let (name, real) = match suffix {
            "_fixed" if !has_integers(case) => continue,
            "_fixed" => (case.name, "int32_t"),
            "f" => (case.name, "float"),
            _ => (case.name, "double"),
        };
        let exported = case.export(Format::C, precision);
        let class = format!("{name}_class_name({name}_class{suffix}(y))");
        let class = if case.model.target().classes().is_some() { &class } else { "0" };
        let (parameter, state) = if case.has_state() {
            (format!(", {name}_state *s"), ", s")
        } else {
            Default::default()
        };
        folder.write("model.h", exported.bytes);
        folder.write(
            "chip.c",
            format!(
                "#include \"model.h\"
                const char *run(const {real} *x, {real} *y{parameter}) {{ {name}_predict{suffix}(x, y{state}); return {class}; }}\n"
            ),
        );
        compile(
            &folder,
            "arm-none-eabi-gcc",
            &format!("-std=c99 -Os -mthumb {chip} -fstack-usage -c chip.c"),
        );

        let link =
            format!("-mthumb {chip} -nostartfiles -Wl,--gc-sections,-e,run chip.o -lm -o chip");
        compile(&folder, "arm-none-eabi-gcc", &link);

        let [code, data, _] = sizes(&folder, "chip");
        // No function calls itself, so all the frames together bound the deepest chain of calls.
        let frames = std::fs::read_to_string(folder.path("chip.su")).unwrap();
        let frame = |line: &str| line.split('\t').nth(1).unwrap().parse::<usize>().unwrap();
        let (flash, stack) = (code + data, frames.lines().map(frame).sum::<usize>());
        let stated = exported.footprint.unwrap();
        let report = format!("{name} {precision:?} {chip}: {flash} and {stack} against {stated:?}");
        println!("{report}");
        assert_eq!(sizes(&folder, "chip.o")[1..], [0, 0], "{report}");
        let most = stated.float_flash.filter(|_| suffix == "f").unwrap_or(stated.flash);
        // A Cortex-M4 has floating point of its own, so it needs far less.
        let is_close = most <= flash + flash / 10 + 4000 || chip.contains("m4");
        assert!(flash <= most && is_close, "{report}");
        assert!(stack <= stated.stack && stated.stack <= stack + 600, "{report}");
        let needed = folder.run("arm-none-eabi-nm", &["--undefined-only", "chip.o"]);
        if suffix == "f" {
            assert!(!needed.contains("__aeabi_d") && !needed.contains("2d"), "{name}: {needed}");
        } else if suffix == "_fixed" {
            let is_plain = |line: &str| line.contains("idiv") || line.contains("memset");
            assert!(needed.lines().all(is_plain), "{name}: {needed}");
        }
    }
}
