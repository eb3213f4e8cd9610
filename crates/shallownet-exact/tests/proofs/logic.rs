use ndarray::Array2;
use shallownet_exact::logic::{Circuit, ExpressionFault as Fault, LogicError, TruthTable};
use shallownet_exact::{Verdict, decide};

use crate::Dice;

fn names(count: usize) -> Vec<String> {
    (1..=count).map(|i| format!("x{i}")).collect()
}

fn bits(row: usize, count: usize) -> Vec<bool> {
    (0..count).map(|i| (row >> i) & 1 == 1).collect()
}

/// Builds the circuit, and runs its weights on every stated row without the library's help.
fn circuit(inputs: usize, mut function: impl FnMut(usize) -> Option<bool>) -> Circuit {
    let rows: Vec<_> = (0..1 << inputs).map(|row| (bits(row, inputs), function(row))).collect();
    let circuit = Circuit::build(&TruthTable::from_rows(names(inputs), rows.clone()).unwrap());
    let circuit = circuit.unwrap();
    for (mut values, expected) in rows {
        for layer in circuit.layers() {
            let net = |weights: &[i32]| -> i32 {
                weights.iter().zip(&values).map(|(w, &on)| w * i32::from(on)).sum()
            };
            values = layer.iter().map(|unit| net(&unit.weights) + unit.bias >= 0).collect();
        }
        assert!(expected.is_none_or(|expected| values == [expected]));
    }
    circuit
}

fn built(expression: &str) -> Circuit {
    Circuit::build(&TruthTable::parse(expression).unwrap()).unwrap()
}

fn hidden_units(circuit: &Circuit) -> usize {
    if circuit.is_single_neuron() { 0 } else { circuit.layers()[0].len() }
}

#[test]
fn the_counts_of_threshold_functions_are_the_published_ones() {
    // Muroga's counts, and the largest weight that a function of so many inputs needs.
    for (inputs, expected, weight) in [(1, 4, 1), (2, 14, 1), (3, 104, 2), (4, 1882, 3)] {
        let corners =
            Array2::from_shape_fn((1 << inputs, inputs), |(row, i)| (row >> i & 1) as f64);
        let (mut count, mut largest) = (0, 0);
        for function in 0..1usize << (1 << inputs) {
            let outputs = bits(function, 1 << inputs);
            let verdict = decide(corners.view(), &outputs);
            assert_ne!(verdict, Ok(Verdict::Undecided));
            let single = !matches!(verdict, Ok(Verdict::Inseparable(_)));
            count += usize::from(single);
            // A sample of the two-layer networks is enough, and much quicker.
            if single || function < 256 || function % 23 == 0 {
                let circuit = circuit(inputs, |row| Some(outputs[row]));
                assert_eq!(circuit.is_single_neuron(), single);
                let weights = circuit.layers()[0][0].weights.iter().filter(|_| single);
                largest = weights.fold(largest, |most, weight| weight.abs().max(most));
            }
        }
        assert_eq!((count, largest), (expected, weight));
    }
}

#[test]
fn the_gates_have_their_textbook_weights() {
    for (expression, weights, bias) in [
        ("a and b", vec![1, 1], -2),
        ("a or b", vec![1, 1], -1),
        ("a nand b", vec![-1, -1], 1),
        ("a nor b", vec![-1, -1], 0),
        ("not a", vec![-1], 0),
        ("a and (b or c)", vec![2, 1, 1], -3),
        ("a or b and not b", vec![1, 0], -1),
    ] {
        let circuit = built(expression);
        let neuron = &circuit.layers()[0][0];
        assert!(circuit.is_single_neuron());
        assert_eq!((&neuron.weights, neuron.bias), (&weights, bias), "{expression}");
    }
}

#[test]
fn parity_takes_one_hidden_unit_per_input_that_counts() {
    for inputs in 2..=12 {
        assert!(hidden_units(&built(&names(inputs).join(" xor "))) <= inputs);
    }
    assert_eq!(hidden_units(&built("a xor b")), 2);
    let mut dice = Dice::new(1);
    let odd = |row: usize| (row & 0b1011_0110).count_ones() % 2 == 1;
    assert!(hidden_units(&circuit(9, |row| (dice.below(4) > 0).then(|| !odd(row)))) <= 5);
}

#[test]
fn a_short_formula_gives_a_small_network() {
    assert!(hidden_units(&built("a&b | c&d | e&f | g&h | i&j | k&l")) <= 6);
    assert!(hidden_units(&built("(a|b|c) & (d|!e|f) & (g|h|i) & (j|k|!l)")) <= 4);
    assert_eq!(hidden_units(&built("s and a or not s and b")), 2);
}

#[test]
fn comparing_two_six_bit_numbers_takes_one_neuron() {
    let circuit = circuit(12, |row| Some(row >> 6 > row & 63));
    assert!(circuit.is_single_neuron());
    assert!(circuit.layers()[0][0].weights.iter().all(|weight| weight.abs() <= 32));
}

#[test]
fn a_random_function_of_twelve_inputs_is_built() {
    let mut dice = Dice::new(2);
    // One unit per true row would take about 2,048, and a sum of products about 700.
    let units = hidden_units(&circuit(12, |_| Some(dice.toss())));
    assert!(units < 420, "{units}");
}

#[test]
fn a_row_left_open_can_save_the_hidden_layer() {
    assert!(circuit(2, |row| (row != 3).then_some(row != 0)).is_single_neuron());
}

#[test]
fn symbols_and_precedence_are_the_usual_ones() {
    for (typed, meant) in [
        ("a & b | !c", "(a and b) or (not c)"),
        ("a || b && ~c", "a or (b and (not c))"),
        ("¬a ∧ b ∨ c ⊕ d", "((not a) and b) or (c xor d)"),
        ("a'·b + a*b'", "a xor b"),
        ("a ^ b AND c", "a xor (b and c)"),
        ("a ↑ b ↓ c", "not (not (a and b) or c)"),
        ("a xnor b xnor c", "a xor b xor c"),
        ("not not größe and 1 or false", "größe"),
    ] {
        assert_eq!(TruthTable::parse(typed).unwrap(), TruthTable::parse(meant).unwrap(), "{typed}");
    }
    assert_eq!(TruthTable::parse("b or a and b").unwrap().inputs(), ["b", "a"]);
}

#[test]
fn a_fault_is_placed_at_its_character() {
    let thirteen = "a|b|c|d|e|f|g|h|i|j|k|l|a|m";
    for (expression, at, fault) in [
        ("", 0, Fault::EndsEarly),
        ("a and ", 6, Fault::EndsEarly),
        ("a and or b", 6, Fault::MissingOperand("or".into())),
        ("ä ∧ b c", 6, Fault::MissingOperator("c".into())),
        ("(a b)", 3, Fault::MissingOperator("b".into())),
        ("a and (b or c", 6, Fault::Unclosed),
        ("a or b)", 6, Fault::Unopened),
        ("a $ b", 2, Fault::UnknownSymbol("$".into())),
        ("a or 2", 5, Fault::UnknownSymbol("2".into())),
        ("a nand b nand c", 9, Fault::AmbiguousChain),
        (thirteen, 26, Fault::TooManyInputs("m".into())),
        (&"(".repeat(100_000), 100, Fault::TooDeep),
    ] {
        assert_eq!(TruthTable::parse(expression), Err(LogicError::Expression { at, fault }));
    }
    assert!(TruthTable::parse(&format!("{}a", "!".repeat(100_000))).is_ok());
    assert_eq!(TruthTable::parse("1 or 0"), Err(LogicError::InputCount(0)));
}

#[test]
fn a_faulty_truth_table_is_refused() {
    let rows = [(1, true), (2, true), (1, true), (2, false)];
    let error = TruthTable::from_rows(names(2), rows.map(|(row, out)| (bits(row, 2), Some(out))));
    assert!(error.unwrap_err().to_string().starts_with("rows 2 and 4 have the same inputs"));
    assert_eq!(TruthTable::from_rows(names(2), []), Err(LogicError::NoRows));
    assert_eq!(TruthTable::from_rows(names(13), []), Err(LogicError::InputCount(13)));
    let short = TruthTable::from_rows(names(2), [(vec![true], Some(true))]);
    assert_eq!(short, Err(LogicError::RowWidth { row: 0, found: 1, expected: 2 }));
}
