//! Colour for terminals.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

/// What a piece of text means, for colouring it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tone {
    /// A title, or what changed.
    Strong,
    /// Headings and asides.
    Faint,
    /// A success, or a line added.
    Good,
    /// A failure, or a line removed.
    Bad,
    /// Something to look at.
    Notable,
}

/// Whether text is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Paint(bool);

impl Paint {
    /// Plain text.
    pub const OFF: Paint = Paint(false);
    /// ANSI colours.
    pub const ON: Paint = Paint(true);

    pub(crate) fn is_on(self) -> bool {
        self.0
    }

    /// Displays `text` in a tone.
    pub(crate) fn with(self, tone: Tone, text: impl Display) -> impl Display {
        struct Painted<T>(Option<Style>, T);
        impl<T: Display> Display for Painted<T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    Painted(Some(style), text) => write!(f, "{style}{text}{style:#}"),
                    Painted(None, text) => text.fmt(f),
                }
            }
        }
        let style = || match tone {
            Tone::Strong => Style::new().bold(),
            Tone::Faint => Style::new().dimmed(),
            Tone::Good => AnsiColor::Green.on_default(),
            Tone::Bad => AnsiColor::Red.on_default(),
            Tone::Notable => AnsiColor::Yellow.on_default(),
        };
        Painted(self.0.then(style), text)
    }
}
