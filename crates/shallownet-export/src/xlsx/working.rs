//! The sheet that holds the weights and every step of a prediction, from top to bottom.

use std::iter::zip;

use rust_xlsxwriter::{
    Formula, IntoExcelData, Worksheet, cell_range_absolute, row_col_to_cell as address,
};
use shallownet::engine::{Embedding, Waveform};
use shallownet::operations::{Operation, Operator, PeriodicEmbedding};
use shallownet::{Activation, Domain, Feature, Scaling};

use super::{Written, bold};
use crate::program::{Input, Labels, Outputs, Program, held, rows, scales};
use crate::text::number;

/// The columns before it hold a name and an incoming value.
const FIRST_UNIT: u16 = 2;

pub struct Working {
    sheet: Worksheet,
    /// The next row to be written.
    row: u32,
}

/// A cell, and what to call it where it is used.
#[derive(Clone)]
pub struct Named {
    name: String,
    cell: String,
}

/// Where a category is looked up.
pub struct Lookup {
    /// The range of the known labels.
    pub labels: String,
    /// The cell with the typed label's place among them, from 1; 0 if it is not there.
    pub place: String,
    /// The range of each list of their effects.
    effects: Vec<String>,
}

/// The cells with the predictions.
pub struct Results {
    pub labels: Vec<String>,
    pub values: Vec<String>,
}

/// The number in `cell`, as the model counts it.
pub fn value_of(input: &Input, cell: &str) -> String {
    // DATE follows the workbook's own first day, which a user can change.
    if matches!(input.kind, Domain::Date { .. }) {
        format!("({cell}-DATE(1970,1,1))")
    } else {
        cell.to_owned()
    }
}

impl Working {
    pub fn new(mut sheet: Worksheet) -> Written<Self> {
        sheet.set_column_width(0, 32)?.set_column_range_width(1, 16, 13)?;
        sheet.write(
            0,
            0,
            "The model's weights, and each step from the inputs to the prediction.",
        )?;
        Ok(Self { sheet, row: 1 })
    }

    pub fn into_sheet(self) -> Worksheet {
        self.sheet
    }

    /// Leaves a row empty, and writes the headings of a block.
    pub fn block<S: IntoExcelData>(
        &mut self,
        title: &str,
        headings: impl IntoIterator<Item = S>,
    ) -> Written {
        self.sheet.write_with_format(self.row + 1, 0, title, &bold())?;
        self.sheet.write_row_with_format(self.row + 1, 1, headings, &bold())?;
        self.row += 2;
        Ok(())
    }

    /// Writes cells into the present row, and gives their addresses.
    fn put<T: IntoExcelData>(
        &mut self,
        first: u16,
        cells: impl IntoIterator<Item = T>,
    ) -> Written<Vec<String>> {
        let write = |(cell, column)| {
            self.sheet.write(self.row, column, cell)?;
            Ok(address(self.row, column))
        };
        cells.into_iter().zip(first..).map(write).collect()
    }

    fn formula(&mut self, column: u16, formula: String) -> Written<String> {
        self.sheet.write(self.row, column, Formula::new(formula))?;
        Ok(address(self.row, column))
    }

    /// Names the present row, and moves to the next.
    fn end_row(&mut self, name: &str) -> Written {
        self.sheet.write(self.row, 0, name)?;
        self.row += 1;
        Ok(())
    }

    /// The range of one column from `top` to the last finished row.
    fn column(&self, top: u32, column: u16) -> String {
        cell_range_absolute(top, column, self.row - 1, column)
    }

    pub fn lookup(&mut self, input: &Input, cell: &str) -> Written<Option<Lookup>> {
        if input.categories.is_empty() {
            return Ok(None);
        }
        let effects = input.effects.iter().map(|_| "effect");
        self.block(&input.name, ["place", "in lower case"].into_iter().chain(effects))?;
        let top = self.row;
        for (category, place) in input.categories.iter().zip(1..) {
            self.put(1, [f64::from(place)])?;
            self.put(2, category.loose.as_ref().filter(|loose| !loose.is_empty()))?;
            self.put(3, input.effects.iter().map(|own| own[place as usize - 1]))?;
            self.end_row(&category.label)?;
        }
        // MATCH would ignore case, and take * and ? for wildcards.
        let [labels, places, loose] = [0, 1, 2].map(|column| self.column(top, column));
        let effects = (3..).take(input.effects.len()).map(|own| self.column(top, own)).collect();
        let exact = format!("SUMPRODUCT(EXACT({labels},{cell})*{places})");
        let one_line = format!(r#"SUBSTITUTE(SUBSTITUTE({cell},CHAR(10)," "),CHAR(13)," ")"#);
        let tidy = format!(r#"TRIM(SUBSTITUTE({one_line},"{}"," "))"#, '\u{a0}');
        // The case of a symbol such as mW means something.
        let cases =
            ["LOWER", "UPPER", "PROPER"].map(|case| format!("EXACT({tidy},{case}({tidy}))"));
        let is_word = format!("OR(LEN({tidy})>3,{})", cases.join(","));
        let alike = format!("SUMPRODUCT(EXACT({loose},LOWER({tidy}))*{places})*{is_word}");
        let place =
            self.formula(1, format!("IF({exact}>0,{exact},IF(LEN(TRIM({cell}))=0,0,{alike}))"))?;
        self.end_row("place of the input")?;
        Ok(Some(Lookup { labels, place, effects }))
    }

    /// The features of one input. Those that are unknown hold empty text.
    pub fn encode(
        &mut self,
        input: &Input,
        cell: &str,
        lookup: Option<&Lookup>,
    ) -> Written<Vec<Named>> {
        let (x, place) = (value_of(input, cell), lookup.map_or("0", |lookup| &lookup.place));
        let feature = |&(_, feature): &(usize, Feature)| {
            let (about, formula) = match (feature, &input.kind) {
                (Feature::Value, _) => (String::new(), format!(r#"IF(ISNUMBER({cell}),{x},"")"#)),
                (Feature::Gap, Domain::Category { .. }) => {
                    (" is missing".into(), format!("IF(LEN(TRIM({cell}))=0,1,0)"))
                }
                (Feature::Gap, _) => (" is missing".into(), format!("IF(ISNUMBER({cell}),0,1)")),
                (Feature::Is(category), _) => (
                    format!(" is {}", input.categories[category].label),
                    format!(r#"IF({place}=0,"",IF({place}={},1,0))"#, category + 1),
                ),
                (Feature::Effect(list), _) => {
                    let effects = lookup.map_or("0", |lookup| &lookup.effects[list]);
                    let formula = format!(r#"IF({place}=0,"",INDEX({effects},{place}))"#);
                    (format!(": effect {}", list + 1), formula)
                }
                (Feature::Logarithm { floor }, _) => {
                    let formula =
                        format!(r#"IF(ISNUMBER({cell}),LN(MAX({cell},{})),"")"#, number(floor));
                    (": logarithm".to_owned(), formula)
                }
                (Feature::Cycle { period, phase }, _) => {
                    let (period, phase) = (number(period), number(phase));
                    let height = cosine_of_turns(&format!("({x}/{period}-{phase})"));
                    (
                        format!(" in a cycle of {period}"),
                        format!(r#"IF(ISNUMBER({cell}),{height},"")"#),
                    )
                }
            };
            let named =
                Named { name: input.name.clone() + &about, cell: self.formula(1, formula)? };
            self.end_row(&named.name).map(|()| named)
        };
        input.features.iter().map(feature).collect()
    }

    pub fn predict(&mut self, program: &Program, features: &[Named]) -> Written<Results> {
        let (outputs, mut parts) = (&program.outputs, Vec::new());
        for (network, number) in program.networks.iter().zip(1..) {
            parts.push(self.run(
                &format!("Network {number}"),
                &network.operations,
                features.to_vec(),
            )?);
        }
        self.block(
            "Sums",
            [""].into_iter().chain(outputs.of_sums(&outputs.names).iter().map(String::as_str)),
        )?;
        let top = self.row;
        for (values, number) in parts.into_iter().zip(1..) {
            self.units(&format!("network {number}"), values.into_iter().map(|value| value.cell))?;
        }
        let sums = self.down_columns(top, outputs.sums(), |column| format!("SUM({column})"))?;
        let values = self.run("Sums", &outputs.finish, sums)?;
        self.labels(outputs, values.into_iter().map(|value| value.cell).collect())
    }

    fn run(
        &mut self,
        title: &str,
        operations: &[Operation],
        mut values: Vec<Named>,
    ) -> Written<Vec<Named>> {
        let mut layers = (1..).map(|depth| format!("{title}, layer {depth}"));
        let mut kept = Vec::new();
        for operation in operations {
            let cells = values.iter().map(|value| &value.cell);
            values = match operation {
                Operation::Scale(scaling) => self.scale(title, scaling, &values)?,
                Operation::Embed(embedding) => {
                    [&values[..], &self.channels(embedding, &values)?].concat()
                }
                Operation::Affine(layer) => {
                    values.push(Named { name: "bias".into(), cell: "1".into() });
                    let product = |values: &str, weights| format!("SUMPRODUCT({values},{weights})");
                    self.layer(
                        &layers.next().unwrap_or_default(),
                        &Vec::from_iter(rows(layer)),
                        &values,
                        product,
                    )?
                }
                Operation::Distance(points) => {
                    let distance = |values: &str, point| format!("SQRT(SUMXMY2({values},{point}))");
                    self.layer(&layers.next().unwrap_or_default(), points, &values, distance)?
                }
                Operation::Normalise => {
                    let sum = format!("SUM({})", side_by_side(&values));
                    self.units("share", cells.map(|x| format!("{x}/IF({sum}=0,1,{sum})")))?
                }
                Operation::Keep => {
                    kept.extend(cells.cloned());
                    values
                }
                Operation::Recall(places) => {
                    self.units("recalled", places.iter().map(|&at| kept[at].clone()))?
                }
                Operation::Join(operator, places) => {
                    let sign = if *operator == Operator::Add { '+' } else { '*' };
                    self.units(
                        "joined",
                        zip(cells, &kept[places.clone()]).map(|(x, y)| format!("{x}{sign}{y}")),
                    )?
                }
                Operation::Delay => unreachable!("a workbook holds no state"),
                Operation::Activate(activation) => self.activate(*activation, &values)?,
                Operation::Elementwise(operator, numbers) => {
                    let (name, sign) =
                        if *operator == Operator::Add { ("shifted", '+') } else { ("scaled", '*') };
                    self.units(
                        name,
                        zip(numbers, cells).map(|(by, x)| format!("{}{sign}{x}", number(*by))),
                    )?
                }
                Operation::Clamp(all) => self
                    .units("held", zip(cells, all).map(|(x, own)| held(x, own, ["MAX", "MIN"])))?,
                Operation::Exponential => {
                    self.units("exponential", cells.map(|x| format!("EXP(MAX({x},-700))")))?
                }
            };
        }
        Ok(values)
    }

    /// Writes a row with a formula for each unit.
    fn units(&mut self, name: &str, formulas: impl Iterator<Item = String>) -> Written<Vec<Named>> {
        let cells = self.put(FIRST_UNIT, formulas.map(Formula::new))?;
        self.end_row(name)?;
        Ok(zip(cells, 1..)
            .map(|(cell, unit)| Named { name: format!("unit {unit}"), cell })
            .collect())
    }

    /// Writes the `total` of each unit's column from the row `top`.
    fn down_columns(
        &mut self,
        top: u32,
        units: usize,
        total: impl Fn(String) -> String,
    ) -> Written<Vec<Named>> {
        let columns: Vec<_> = (FIRST_UNIT..).take(units).map(|at| self.column(top, at)).collect();
        self.units("total", columns.into_iter().map(total))
    }

    fn scale(&mut self, title: &str, scaling: &Scaling, features: &[Named]) -> Written<Vec<Named>> {
        let headings = ["in a gap", "centre", "spread", "scaled", "clipped"];
        self.block(title, headings[..4 + usize::from(scaling.soft_clip)].iter().copied())?;
        let scaled = |(Named { name, cell: x }, scale): (&Named, [f64; 3])| {
            let at = self.put(1, scale)?;
            let mut z =
                self.formula(4, format!("(IF(ISNUMBER({x}),{x},{})-{})/{}", at[0], at[1], at[2]))?;
            if scaling.soft_clip {
                z = self.formula(5, format!("{z}/SQRT(1+{z}*{z}/9)"))?;
            }
            self.end_row(name).map(|()| Named { name: name.clone(), cell: z })
        };
        features.iter().zip(scales(scaling)).map(scaled).collect()
    }

    fn channels(&mut self, embedding: &PeriodicEmbedding, scaled: &[Named]) -> Written<Vec<Named>> {
        let mut channels = Vec::new();
        for (&place, table) in zip(&embedding.places, &embedding.waves) {
            let Named { name, cell: z } = &scaled[place];
            self.block(
                name,
                ["frequency", "phase", "amplitude 1", "amplitude 2", "amplitude 3", "height"],
            )?;
            let top = self.row;
            for (wave, number) in table.iter().zip(1..) {
                let at = self.put(1, *wave)?;
                let turns = format!("({}*{z}+{})", at[0], at[1]);
                self.formula(
                    6,
                    match embedding.form {
                        Waveform::Cosine => cosine_of_turns(&turns),
                        Waveform::Ramp => format!("MIN(MAX({turns},0),1)"),
                    },
                )?;
                self.end_row(&format!("wave {number}"))?;
            }
            for channel in 1..=Embedding::CHANNELS as u16 {
                let sum = format!(
                    "SUMPRODUCT({},{})",
                    self.column(top, 6),
                    self.column(top, 2 + channel)
                );
                let cell = self.formula(2 + channel, sum)?;
                channels.push(Named { name: format!("{name}, sum {channel}"), cell });
            }
            self.end_row("sum of the waves")?;
        }
        Ok(channels)
    }

    /// A row for each input and a column for each unit.
    fn layer(
        &mut self,
        title: &str,
        units: &[Vec<f64>],
        inputs: &[Named],
        total: fn(&str, String) -> String,
    ) -> Written<Vec<Named>> {
        let headings = (1..=units.len()).map(|unit| format!("unit {unit}"));
        self.block(title, ["value".to_owned()].into_iter().chain(headings))?;
        let top = self.row;
        for (at, input) in inputs.iter().enumerate() {
            self.formula(1, input.cell.clone())?;
            self.put(FIRST_UNIT, units.iter().map(|weights| weights[at]))?;
            self.end_row(&input.name)?;
        }
        let values = self.column(top, 1);
        self.down_columns(top, units.len(), |weights| total(&values, weights))
    }

    fn activate(&mut self, activation: Activation, nets: &[Named]) -> Written<Vec<Named>> {
        let all = side_by_side(nets);
        // A spreadsheet's EXP fails where others give infinity.
        let output = |(Named { cell: n, .. }, unit): (&Named, usize)| match activation {
            Activation::Linear => n.clone(),
            Activation::Logistic => format!("1/(1+EXP(MIN(-{n},700)))"),
            Activation::Tanh => format!("TANH({n})"),
            Activation::Relu => format!("MAX({n},0)"),
            Activation::Silu => format!("{n}/(1+EXP(MIN(-{n},700)))"),
            Activation::Saturating => format!("MIN(MAX({n},0),1)"),
            Activation::SymmetricSaturating => format!("MIN(MAX({n},-1),1)"),
            Activation::Gaussian => format!("IF({n}*{n}>700,0,EXP(-({n}*{n})))"),
            Activation::Softmax => format!("EXP({n}-MAX({all}))/SUMPRODUCT(EXP({all}-MAX({all})))"),
            Activation::Triangle => format!("MAX(1-ABS({n}),0)"),
            Activation::Elliott => format!("{n}/(1+ABS({n}))"),
            Activation::Reciprocal => format!("1/{n}"),
            Activation::GaussianSoftmax => {
                let least = format!("SUMPRODUCT(MIN({all}*{all}))");
                format!("EXP({least}-{n}*{n})/SUMPRODUCT(EXP({least}-{all}*{all}))")
            }
            Activation::HardLimit => format!("IF({n}<0,0,1)"),
            Activation::Sign => format!("IF({n}<0,-1,1)"),
            Activation::Compete => format!("IF(MATCH(MAX({all}),{all},0)={unit},1,0)"),
        };
        self.units(&format!("output ({})", activation.name()), nets.iter().zip(1..).map(output))
    }

    fn labels(&mut self, outputs: &Outputs, mut values: Vec<String>) -> Written<Results> {
        let (mut labels, threshold) = (Vec::new(), number(outputs.threshold));
        for (value, pair) in zip(&values, outputs.pairs()) {
            let words = self.put(1, pair)?;
            labels.push(
                self.formula(3, format!("IF({value}>={threshold},{},{})", words[1], words[0]))?,
            );
            self.end_row("labels, and the choice")?;
        }
        if outputs.labels == Labels::Pair {
            values.insert(0, self.formula(1, format!("1-{}", values[0]))?);
            self.end_row("output for the first class")?;
        } else if outputs.labels == Labels::Greatest {
            let span = |cells: &[String]| format!("{}:{}", cells[0], cells[cells.len() - 1]);
            let (classes, all) = (span(&self.put(1, &outputs.names)?), span(&values));
            self.end_row("class")?;
            labels.push(self.formula(1, format!("INDEX({classes},1,MATCH(MAX({all}),{all},0))"))?);
            self.end_row("the choice")?;
        }
        Ok(Results { labels, values })
    }
}

/// The range of a row of units.
fn side_by_side(units: &[Named]) -> String {
    format!("{}:{}", units[0].cell, units[units.len() - 1].cell)
}

/// Excel's COS refuses large angles, so whole turns go first.
fn cosine_of_turns(turns: &str) -> String {
    format!("COS(2*PI()*({turns}-INT({turns})))")
}
