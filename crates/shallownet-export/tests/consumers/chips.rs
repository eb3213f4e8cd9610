//! Running a header on the host under sanitisers, and on simulated chips.

use shallownet_export::Export;

use crate::c::compile;
use crate::programs::Folder;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Chip {
    Host,
    /// Its ticks are instructions.
    CortexM0,
    /// Its ticks are cycles.
    Atmega328p,
}

const MEMORY_MAP: &str = "SECTIONS {
    .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    .data 0x20000000 : { *(.data*) *(.bss*) }
}";

pub struct Run {
    /// The bits of each row's outputs.
    pub outputs: Vec<Vec<i32>>,
    /// The mean for a row.
    pub ticks: usize,
    /// Those of the whole program, with its rows.
    pub flash: usize,
    pub ram: usize,
}

/// The bytes of code, of data and of zeros in an ELF file.
pub fn sizes(folder: &Folder, file: &str) -> [usize; 3] {
    let printed = folder.run("size", &[file]);
    let mut numbers = printed.split_whitespace().filter_map(|word| word.parse().ok());
    [(); 3].map(|()| numbers.next().unwrap())
}

impl Chip {
    /// Calls the integers of a header called `name`, or else its floats.
    pub fn run(self, name: &str, export: &Export, rows: &[Vec<impl ToString>]) -> Run {
        let (folder, prefix) = (Folder::new(), name.to_uppercase());
        let (number, suffix) =
            if export.fixed.is_some() { ("int32_t", "_fixed") } else { ("float", "f") };
        let row = |row: &Vec<_>| {
            let cells = row.iter().map(|cell| format!("(number){},", ToString::to_string(cell)));
            format!("{{{}}},\n", cells.collect::<String>())
        };
        let rows: String = rows.iter().map(row).collect();
        let job = format!(
            "#include \"model.h\"
            #define PREDICT {name}_predict{suffix}
            #define OUTPUTS {prefix}_OUTPUTS
            typedef {number} number;
            static const number rows[][{prefix}_INPUTS] {prefix}_FLASH = {{{rows}}};\n"
        );
        folder.write("job.h", job);
        folder.write("model.h", &export.bytes);
        folder.write("chip.c", include_str!("chip.c"));
        folder.write("chip.ld", MEMORY_MAP);
        let (compiler, flags, command) = match self {
            Self::Host => {
                ("gcc", "-fsanitize=undefined,address -fno-sanitize-recover=all", "./chip")
            }
            Self::CortexM0 => (
                "arm-none-eabi-gcc",
                "-Os -mcpu=cortex-m0 -mthumb -nostartfiles -Wl,--gc-sections -Tchip.ld",
                "qemu-system-arm -M microbit -nodefaults -display none -semihosting -icount 6 -kernel chip",
            ),
            // Its double is a float, so no promotion loses anything.
            Self::Atmega328p => (
                "avr-gcc",
                "-Os -mmcu=atmega328p -Wno-double-promotion",
                "simavr -m atmega328p -f 16000000 chip",
            ),
        };
        compile(&folder, compiler, &format!("-std=c99 {flags} chip.c -lm -o chip"));
        let printed = folder.run(
            "sh",
            &["-c", &format!("timeout 100 {command} >log 2>&1 && cat log || ! cat log >&2")],
        );
        let word = |text: &str| u32::from_str_radix(text.get(..8)?, 16).ok();
        let words = Vec::from_iter(printed.split('=').filter_map(word).map(|bits| bits as i32));
        let mut outputs = Vec::from_iter(words.chunks(export.outputs.len() + 1).map(<[_]>::to_vec));
        let ticks = outputs.iter_mut().map(|row| row.pop().unwrap() as usize).sum::<usize>()
            / outputs.len();
        // An instruction takes 64 ns there, and the clock ticks every 62.5.
        let ticks = if self == Self::CortexM0 { ticks * 125 / 128 } else { ticks };
        let [code, data, zeros] = sizes(&folder, "chip");
        Run { outputs, ticks, flash: code + data, ram: data + zeros }
    }
}
