//! The sheet that holds the weights and every step of a prediction, from top to bottom.

use rust_xlsxwriter::{
    Formula, IntoExcelData, Worksheet, cell_range_absolute, row_col_to_cell as address,
};
use shallownet::{Activation, Feature};

use super::{Written, bold};
use crate::program::{Input, Kind, Labels, Layer, Network, Outputs, Program, Scale, Waves};
use crate::text::number;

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
}

/// The cells with the predictions.
pub struct Results {
    pub labels: Vec<String>,
    pub values: Vec<String>,
}

/// The number in `cell`, as the model counts it.
pub fn value_of(input: &Input, cell: &str) -> String {
    // DATE follows the workbook's own first day, which a user can change.
    if matches!(input.kind, Kind::Date { .. }) {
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
        if input.categories().is_empty() {
            return Ok(None);
        }
        self.block(&input.name, ["place", "in lower case"])?;
        let top = self.row;
        for (category, place) in input.categories().iter().zip(1..) {
            self.put(1, [f64::from(place)])?;
            self.put(2, category.loose.as_ref().filter(|loose| !loose.is_empty()))?;
            self.end_row(&category.label)?;
        }
        // MATCH would ignore case, and take * and ? for wildcards.
        let [labels, places, loose] = [0, 1, 2].map(|column| self.column(top, column));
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
        Ok(Some(Lookup { labels, place }))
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
                (Feature::Gap, Kind::Category(_)) => {
                    (" is missing".into(), format!("IF(LEN(TRIM({cell}))=0,1,0)"))
                }
                (Feature::Gap, _) => (" is missing".into(), format!("IF(ISNUMBER({cell}),0,1)")),
                (Feature::Is(category), _) => (
                    format!(" is {}", input.categories()[category].label),
                    format!(r#"IF({place}=0,"",IF({place}={},1,0))"#, category + 1),
                ),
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
        let mut parts = Vec::new();
        for (network, number) in program.networks.iter().zip(1..) {
            let mut values = self.scale(number, network, features)?;
            if let Some(waves) = &network.waves {
                values.extend(self.waves(waves, &values)?);
            }
            for (layer, depth) in network.layers.iter().zip(1..) {
                values = self.layer(&format!("Network {number}, layer {depth}"), layer, &values)?;
            }
            if network.exponential {
                values
                    .iter_mut()
                    .for_each(|own| own.cell = format!("EXP(MAX(MIN({},0),-700))", own.cell));
            }
            parts.push(values);
        }

        let outputs = &program.outputs;
        self.block("Sums", &outputs.names[usize::from(outputs.labels == Labels::Pair)..])?;
        let top = self.row;
        for ((network, values), index) in program.networks.iter().zip(parts).zip(1..) {
            let part = |(value, &gain): (Named, _)| {
                Formula::new(format!("{}*{}", number(gain), value.cell))
            };
            self.put(1, values.into_iter().zip(&network.gains).map(part))?;
            self.end_row(&format!("network {index}"))?;
        }
        self.put(1, outputs.offsets.iter().copied())?;
        self.end_row("offset")?;
        let columns = 1..=outputs.offsets.len() as u16;
        let sum = |(at, column)| {
            outputs.held(at, format!("SUM({})", self.column(top, column)), ["MAX", "MIN"])
        };
        let sums = columns.enumerate().map(sum).collect();
        let values = self.activate(1, sums, outputs.decision)?;
        self.labels(outputs, values)
    }

    fn scale(
        &mut self,
        number: usize,
        network: &Network,
        features: &[Named],
    ) -> Written<Vec<Named>> {
        let headings = ["in a gap", "centre", "spread", "scaled", "clipped"];
        self.block(
            &format!("Network {number}"),
            headings[..4 + usize::from(network.soft_clip)].iter().copied(),
        )?;
        let scaled = |(Named { name, cell: x }, scale): (&Named, &Scale)| {
            let at = self.put(1, [scale.fill, scale.centre, scale.spread])?;
            let mut z =
                self.formula(4, format!("(IF(ISNUMBER({x}),{x},{})-{})/{}", at[0], at[1], at[2]))?;
            if network.soft_clip {
                z = self.formula(5, format!("{z}/SQRT(1+{z}*{z}/9)"))?;
            }
            self.end_row(name).map(|()| Named { name: name.clone(), cell: z })
        };
        features.iter().zip(&network.scales).map(scaled).collect()
    }

    fn waves(&mut self, waves: &Waves, scaled: &[Named]) -> Written<Vec<Named>> {
        let mut channels = Vec::new();
        for (place, table) in waves.by_feature() {
            let Named { name, cell: z } = &scaled[place];
            self.block(
                name,
                ["frequency", "phase", "amplitude 1", "amplitude 2", "amplitude 3", "height"],
            )?;
            let top = self.row;
            for (wave, number) in table.iter().zip(1..) {
                let at = self.put(1, *wave)?;
                self.formula(6, cosine_of_turns(&format!("({}*{z}+{})", at[0], at[1])))?;
                self.end_row(&format!("wave {number}"))?;
            }
            for channel in 1..=Waves::CHANNELS as u16 {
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
    fn layer(&mut self, title: &str, layer: &Layer, inputs: &[Named]) -> Written<Vec<Named>> {
        let units = || (1..=layer.units()).map(|unit| format!("unit {unit}"));
        self.block(title, ["value".to_owned()].into_iter().chain(units()))?;
        let top = self.row;
        for (at, input) in inputs.iter().enumerate() {
            self.formula(1, input.cell.clone())?;
            self.put(2, layer.neurons().map(|(weights, _)| weights[at]))?;
            self.end_row(&input.name)?;
        }
        self.put(1, [1.0].into_iter().chain(layer.neurons().map(|(_, bias)| bias)))?;
        self.end_row("bias")?;
        let net =
            |column| format!("SUMPRODUCT({},{})", self.column(top, 1), self.column(top, column));
        let nets = (2..).take(layer.units()).map(net).collect();
        let outputs = self.activate(2, nets, layer.activation)?;
        Ok(units().zip(outputs).map(|(name, cell)| Named { name, cell }).collect())
    }

    /// Writes a row of net inputs from the column `first`, and a row of outputs below it.
    fn activate(
        &mut self,
        first: u16,
        nets: Vec<String>,
        activation: Activation,
    ) -> Written<Vec<String>> {
        let all = cell_range_absolute(self.row, first, self.row, first + nets.len() as u16 - 1);
        let nets = self.put(first, nets.into_iter().map(Formula::new))?;
        self.end_row("total")?;
        // A spreadsheet's EXP fails where others give infinity.
        let output = |(n, unit): (&String, usize)| match activation {
            Activation::Linear => n.clone(),
            Activation::Logistic => format!("1/(1+EXP(MIN(-{n},700)))"),
            Activation::Tanh => format!("TANH({n})"),
            Activation::Relu => format!("MAX({n},0)"),
            Activation::Silu => format!("{n}/(1+EXP(MIN(-{n},700)))"),
            Activation::Saturating => format!("MIN(MAX({n},0),1)"),
            Activation::SymmetricSaturating => format!("MIN(MAX({n},-1),1)"),
            Activation::Gaussian => format!("EXP(-MIN({n}*{n},700))"),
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
        let outputs = self.put(first, nets.iter().zip(1..).map(output).map(Formula::new))?;
        self.end_row(&format!("output ({})", activation.name()))?;
        Ok(outputs)
    }

    fn labels(&mut self, outputs: &Outputs, mut values: Vec<String>) -> Written<Results> {
        let mut choose = |value: &String, pair: &[String]| {
            let words = self.put(1, pair)?;
            let threshold = number(outputs.threshold);
            let label =
                self.formula(3, format!("IF({value}>={threshold},{},{})", words[1], words[0]))?;
            self.end_row("labels, and the choice").map(|()| label)
        };
        let labels = match &outputs.labels {
            Labels::None => Vec::new(),
            Labels::Flags(pairs) => values
                .iter()
                .zip(pairs)
                .map(|(value, pair)| choose(value, pair))
                .collect::<Written<_>>()?,
            Labels::Pair => {
                let label = choose(&values[0], &outputs.names)?;
                values.insert(0, self.formula(1, format!("1-{}", values[0]))?);
                self.end_row("output for the first class")?;
                vec![label]
            }
            Labels::Greatest => {
                let span = |cells: &[String]| format!("{}:{}", cells[0], cells[cells.len() - 1]);
                let (classes, all) = (span(&self.put(1, &outputs.names)?), span(&values));
                self.end_row("class")?;
                let label =
                    self.formula(1, format!("INDEX({classes},1,MATCH(MAX({all}),{all},0))"))?;
                self.end_row("the choice")?;
                vec![label]
            }
        };
        Ok(Results { labels, values })
    }
}

/// Excel's COS refuses large angles, so whole turns go first.
fn cosine_of_turns(turns: &str) -> String {
    format!("COS(2*PI()*({turns}-INT({turns})))")
}
