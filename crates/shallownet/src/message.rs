//! Sentences that name settings, which each interface spells in its own way.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};
use std::ops::Deref;

use crate::Setting;

/// A note or an error's sentence. As text, it names settings as Rust does.
///
/// ```
/// use shallownet::{Setting, Spelling, message};
///
/// let note = message!("lower {}", Setting::Rate);
/// assert_eq!(note.to_string(), "lower `rate`");
/// assert_eq!(Spelling(|own| own.setting().name().to_uppercase()).spell(&note), "lower RATE");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message {
    text: String,
    mentions: Vec<(usize, usize, Mention)>,
}

/// A setting, as a sentence names it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// The setting itself.
    Name(Setting),
    /// The setting, turned on or off.
    Switch(Setting, bool),
    /// The setting at a value.
    Value(Setting, String),
}

/// How an interface names settings. The default is Rust's way.
#[derive(Debug, Clone, Copy)]
pub struct Spelling(pub fn(&Mention) -> String);

/// As `format!`, for a [`Message`]. Each `{}` takes a [`Setting`], a [`Mention`], text or a message.
#[macro_export]
macro_rules! message {
    ($text:literal $(, $part:expr)* $(,)?) => {{
        let composer = $crate::Composer::default();
        composer.finish(format_args!($text $(, composer.slot($part.into()))*))
    }};
}

/// Declares an error whose variants each have a [`message!`]. Those under `wraps` hold other errors.
#[doc(hidden)]
#[macro_export]
macro_rules! explained_error {
    (
        $(#[$meta:meta])* pub enum $name:ident {
            $($variant:ident $(($one:ident: $one_type:ty))? $({ $($field:ident: $type:ty),* })?
                => $text:literal $(, $part:expr)*;)*
        }
        $(wraps { $($wrapper:ident($inner:ty) => $lead:literal;)* })?
    ) => {
        $(#[$meta])*
        #[allow(missing_docs, reason = "the messages describe the variants")]
        #[non_exhaustive]
        pub enum $name {
            $($variant $(($one_type))? $({ $($field: $type),* })?,)*
            $($($wrapper($inner),)*)?
        }

        impl $name {
            /// What is wrong and how to mend it, for an interface to spell.
            pub fn message(&self) -> $crate::Message {
                match self {
                    $(Self::$variant $(($one))? $({ $($field),* })? => $crate::message!($text $(, $part)*),)*
                    $($(Self::$wrapper(inner) => format!("{}{inner}", $lead).into(),)*)?
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.message(), formatter)
            }
        }

        impl std::error::Error for $name {}

        $($(impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                Self::$wrapper(inner)
            }
        })*)?
    };
}

impl Message {
    /// The settings that it names, in order.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.mentions.iter().map(|(.., mention)| mention.setting())
    }

    /// Its text in pieces, each with the mention that follows it. Only the last has none.
    pub fn parts(&self) -> impl Iterator<Item = (&str, Option<&Mention>)> {
        let starts = [0].into_iter().chain(self.mentions.iter().map(|own| own.1));
        starts.enumerate().map(|(at, start)| match self.mentions.get(at) {
            Some((end, _, mention)) => (&self.text[start..*end], Some(mention)),
            None => (&self.text[start..], None),
        })
    }

    fn append(&mut self, other: &Self) {
        let by = self.text.len();
        let moved = other.mentions.iter().map(|(from, to, own)| (from + by, to + by, own.clone()));
        self.mentions.extend(moved);
        self.text.push_str(&other.text);
    }
}

impl Mention {
    /// The setting.
    pub fn setting(&self) -> Setting {
        let (Self::Name(setting) | Self::Switch(setting, _) | Self::Value(setting, _)) = self;
        *setting
    }
}

impl Setting {
    /// This setting at a value.
    pub fn is(self, value: impl Display) -> Mention {
        Mention::Value(self, value.to_string())
    }

    /// This setting, turned on or off.
    pub fn turned(self, on: bool) -> Mention {
        Mention::Switch(self, on)
    }
}

impl Spelling {
    /// The message's text. Only true mentions are respelt, never a user's text that looks like one.
    pub fn spell(self, message: &Message) -> String {
        let mut text = message.text.clone();
        for (from, to, mention) in message.mentions.iter().rev() {
            text.replace_range(from..to, &self.0(mention));
        }
        text
    }

    /// Each message's text.
    pub fn spell_all(self, messages: &[Message]) -> Vec<String> {
        messages.iter().map(|message| self.spell(message)).collect()
    }
}

impl Default for Spelling {
    fn default() -> Self {
        Self(|mention| match mention {
            Mention::Name(setting) => format!("`{}`", setting.name()),
            Mention::Switch(setting, on) => format!("`{} = {on}`", setting.name()),
            Mention::Value(setting, value) => format!("`{} = {value}`", setting.name()),
        })
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.into(), mentions: Vec::new() }
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        let text = Spelling::default().0(&mention);
        Self { mentions: vec![(0, text.len(), mention)], text }
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Mention::Name(setting).into()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

/// The message that [`message!`] is writing. Its slots add themselves whole, so mentions survive.
#[doc(hidden)]
#[derive(Default)]
pub struct Composer(RefCell<Message>);

impl Composer {
    pub fn slot(&self, part: Message) -> impl Display {
        fmt::from_fn(move |_| {
            self.0.borrow_mut().append(&part);
            Ok(())
        })
    }

    pub fn finish(mut self: &Self, sentence: fmt::Arguments) -> Message {
        // Writing to a string cannot fail.
        let _ = self.write_fmt(sentence);
        self.0.take()
    }
}

impl Write for &Composer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().text.push_str(text);
        Ok(())
    }
}
