//! The header's inner functions. In their text, `$` stands for the header's name, `@` for its
//! prefix, `real` for the type, and `#` for the ending of that type's literals and functions.

use shallownet::Activation;
use shallownet::engine::Waveform;
use shallownet::operations::Operator;

use crate::program::CLIP_BOUND;

pub const SCALE: &str = "\
static inline void $_scale(const real *from, long count, const real *scales, real *to)
{
    for (long i = 0; i < count; i++, scales += 3) {
        const real x = isnan(from[i]) ? @_READ(float, scales) : from[i];
        to[i] = (x - @_READ(float, scales + 1)) / @_READ(float, scales + 2);
    }
}";

pub fn waves(form: Waveform) -> String {
    let (name, height) = match form {
        Waveform::Cosine => ("waves", "cos#(6.283185307179586# * (turns - floor#(turns)))"),
        Waveform::Ramp => ("ramps", "turns < 0.0# ? 0.0# : turns > 1.0# ? 1.0# : turns"),
    };
    WAVES.replace("NAME", name).replace("HEIGHT", height)
}

const WAVES: &str = "\
/* Makes three sums of NAME from each of the values that `waved` lists. */
static inline void $_NAME(const real *from, const long *waved, long count,
    const real *wave, long waves, real *to)
{
    for (long i = 0; i < count; i++, to += 3) {
        const real x = from[@_READ(dword, waved + i)];
        to[0] = to[1] = to[2] = 0.0#;
        for (long j = 0; j < waves; j++, wave += 5) {
            const real turns = @_READ(float, wave) * x + @_READ(float, wave + 1);
            const real height = HEIGHT;
            to[0] += @_READ(float, wave + 2) * height;
            to[1] += @_READ(float, wave + 3) * height;
            to[2] += @_READ(float, wave + 4) * height;
        }
    }
}";

pub const LAYER: &str = "\
static inline void $_layer(const real *from, long inputs, const real *weights,
    real *to, long units)
{
    for (long unit = 0; unit < units; unit++, weights += inputs + 1) {
        real net = @_READ(float, weights + inputs);
        for (long i = 0; i < inputs; i++)
            net += @_READ(float, weights + i) * from[i];
        to[unit] = net;
    }
}";

pub const DISTANCES: &str = "\
static inline void $_distances(const real *from, long inputs, const real *point,
    real *to, long units)
{
    for (long unit = 0; unit < units; unit++, point += inputs) {
        real squares = 0.0#;
        for (long i = 0; i < inputs; i++) {
            const real apart = from[i] - @_READ(float, point + i);
            squares += apart * apart;
        }
        to[unit] = sqrt#(squares);
    }
}";

pub const NORMALISE: &str = "\
static inline void $_normalise(real *x, long count)
{
    real total = 0.0#;
    for (long i = 0; i < count; i++)
        total += x[i];
    for (long i = 0; i < count && total != 0.0#; i++)
        x[i] /= total;
}";

pub const COPY: &str = "\
static inline void $_copy(const real *from, long count, real *to)
{
    for (long i = 0; i < count; i++)
        to[i] = from[i];
}";

pub const RECALL: &str = "\
static inline void $_recall(const real *from, const long *places, long count, real *to)
{
    for (long i = 0; i < count; i++)
        to[i] = from[@_READ(dword, places + i)];
}";

const SOFTMAX: &str = "    real top = x[0], total = 0.0#;
    for (long i = 1; i < count; i++)
        top = x[i] > top ? x[i] : top;
    for (long i = 0; i < count; i++) {
        x[i] = exp#(x[i] - top);
        total += x[i];
    }
    for (long i = 0; i < count; i++)
        x[i] /= total;";

const COMPETE: &str = "    long best = 0;
    for (long i = 1; i < count; i++)
        best = x[i] > x[best] ? i : best;
    for (long i = 0; i < count; i++)
        x[i] = i == best ? 1.0# : 0.0#;";

/// Combines each value with its own number, which is in a table or else in RAM.
pub fn elementwise(operator: Operator, is_table: bool) -> String {
    let (ending, by) = if is_table { ("_table", "@_READ(float, by + i)") } else { ("", "by[i]") };
    let (name, sign) = if operator == Operator::Add { ("add", '+') } else { ("multiply", '*') };
    format!(
        "static inline void $_{name}{ending}(real *x, long count, const real *by)
{{
    for (long i = 0; i < count; i++)
        x[i] {sign}= {by};
}}"
    )
}

pub fn exponential() -> String {
    in_place("exponential", &each("exp#(x[i])"))
}

pub fn soft_clip() -> String {
    let bound = format!("{CLIP_BOUND:e}#");
    let body = format!(
        "    for (long i = 0; i < count; i++) {{
        const real z = x[i] < -{bound} ? -{bound} : x[i] > {bound} ? {bound} : x[i];
        x[i] = z / sqrt#(1.0# + z * z / 9.0#);
    }}"
    );
    in_place("soft_clip", &body)
}

pub fn activation(activation: Activation) -> String {
    let body = match activation {
        Activation::Linear => each("x[i]"),
        Activation::Logistic => each("1.0# / (1.0# + exp#(-x[i]))"),
        Activation::Tanh => each("tanh#(x[i])"),
        Activation::Relu => each("x[i] < 0.0# ? 0.0# : x[i]"),
        Activation::Silu => each("x[i] / (1.0# + exp#(-x[i]))"),
        Activation::Saturating => each("x[i] < 0.0# ? 0.0# : x[i] > 1.0# ? 1.0# : x[i]"),
        Activation::SymmetricSaturating => each("x[i] < -1.0# ? -1.0# : x[i] > 1.0# ? 1.0# : x[i]"),
        Activation::Gaussian => each("exp#(-x[i] * x[i])"),
        Activation::HardLimit => each("x[i] < 0.0# ? 0.0# : 1.0#"),
        Activation::Sign => each("x[i] < 0.0# ? -1.0# : 1.0#"),
        Activation::Triangle => each("fabs#(x[i]) > 1.0# ? 0.0# : 1.0# - fabs#(x[i])"),
        Activation::Elliott => each("x[i] / (1.0# + fabs#(x[i]))"),
        Activation::Reciprocal => each("1.0# / x[i]"),
        Activation::Softmax => SOFTMAX.to_owned(),
        Activation::GaussianSoftmax => each("-x[i] * x[i]") + "\n" + SOFTMAX,
        Activation::Compete => COMPETE.to_owned(),
    };
    in_place(&activation.name().replace('-', "_"), &body)
}

fn each(value: &str) -> String {
    format!("    for (long i = 0; i < count; i++)\n        x[i] = {value};")
}

fn in_place(name: &str, body: &str) -> String {
    format!("static inline void $_{name}(real *x, long count)\n{{\n{body}\n}}")
}
