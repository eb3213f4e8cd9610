//! The library's settings, spelt as flags.

use shallownet::{Mention, Setting, Spelling};

use crate::Run;

/// As the command spells settings.
pub const FLAGS: Spelling = Spelling(|mention| {
    let flag = match mention.setting() {
        Setting::Targets => "target".to_owned(),
        Setting::Keep => "use".to_owned(),
        Setting::Variables => "variable".to_owned(),
        setting => setting.name().replace('_', "-"),
    };
    match mention {
        Mention::Name(_) | Mention::Switch(_, true) => format!("--{flag}"),
        Mention::Switch(_, false) => format!("--no-{flag}"),
        Mention::Value(_, value) => format!("--{flag} {value}"),
    }
});

/// The command with these arguments, as it would be typed into a POSIX shell.
pub fn command_line(arguments: impl Iterator<Item = impl AsRef<str>>) -> String {
    let words = arguments.map(|word| {
        let word = word.as_ref();
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,:=+@%".contains(letter);
        match !word.is_empty() && word.chars().all(is_plain) {
            true => word.to_owned(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        }
    });
    std::iter::once("shallownet".to_owned()).chain(words).collect::<Vec<_>>().join(" ")
}

impl Run<'_> {
    /// The command that repeats it.
    pub fn command(&self) -> String {
        // Neither a file's name nor a value may pass for a flag.
        let path = |name: &str| format!("{}{name}", if name.starts_with('-') { "./" } else { "" });
        let mut words = vec!["train".to_owned(), path(self.table)];
        words.extend(self.targets.into_iter().flat_map(|own| ["--targets".into(), path(own)]));
        for mention in self.settings.iter().chain(self.reading) {
            let flag = FLAGS.0(&Mention::Name(mention.setting()));
            match mention {
                Mention::Value(_, value) if value.starts_with('-') => {
                    words.push(format!("{flag}={value}"));
                }
                Mention::Value(_, value) => words.extend([flag, value.clone()]),
                switch => words.push(FLAGS.0(switch)),
            }
        }
        command_line(words.iter())
    }
}
