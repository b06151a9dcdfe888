//! How widgets look.

use alloc::rc::Rc;
use mode13_gfx::{Font, Palette, Rgb, color};

/// The font and colours of a [`Page`](crate::Page). Clones share the font.
#[derive(Clone)]
pub struct Theme {
    /// The font, from which all sizes follow.
    pub font: Rc<Font>,
    /// With `None`, they are fitted to the palette each time that the page appears, or in a
    /// text mode are [`Colors::TEXT`].
    pub colors: Option<Colors>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            font: Rc::new(Font::built_in_proportional().with_height(9)),
            colors: None,
        }
    }
}

/// The palette indices, or text colours, that widgets are drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colors {
    /// Behind the widgets.
    pub panel: u8,
    /// Buttons, handles and the title bar.
    pub face: u8,
    /// Lit edges. In cells, titles and headings.
    pub light: u8,
    /// Shadows, and the inside of lists and fields.
    pub dark: u8,
    /// Text.
    pub text: u8,
    /// The text of a disabled widget, and in pixels that of a list's headings.
    pub disabled: u8,
    /// What has the focus.
    pub accent: u8,
    /// Text on that.
    pub on_accent: u8,
}

/// The least difference in brightness, out of 255, at which text is easy to read.
const LEGIBLE: u32 = 64;

impl Colors {
    /// For a text mode: white on blue, with a grey bar.
    pub const TEXT: Self = Self {
        panel: color::BLUE,
        face: color::CYAN,
        light: color::YELLOW,
        dark: color::BLACK,
        text: color::WHITE,
        disabled: color::DARK_GREY,
        accent: color::LIGHT_GREY,
        on_accent: color::BLACK,
    };

    /// The palette's nearest to white and gold on slate blue. If text would be hard to read in
    /// those, its darkest and brightest colours are used.
    pub fn fitted(palette: &Palette) -> Self {
        let dark = palette.nearest([14, 14, 28]);
        let wanted = Self {
            panel: palette.nearest([44, 48, 90]),
            face: palette.nearest([60, 90, 150]),
            light: palette.nearest([110, 145, 205]),
            dark,
            text: palette.nearest([250; 3]),
            disabled: palette.nearest([140, 145, 160]),
            accent: palette.nearest([255, 204, 70]),
            on_accent: dark,
        };
        let level = |pixel: &u8| brightness(palette[*pixel]);
        let reads = |ink, paper| level(&ink).abs_diff(level(&paper)) >= LEGIBLE;
        let papers = [wanted.panel, wanted.face, dark];
        if papers
            .into_iter()
            .all(|paper| reads(wanted.text, paper) && reads(wanted.accent, paper))
        {
            return wanted;
        }
        let dark = (0..=u8::MAX).min_by_key(level).unwrap_or_default();
        let bright = (0..=u8::MAX).max_by_key(level).unwrap_or_default();
        Self {
            panel: dark,
            face: dark,
            light: bright,
            dark,
            text: bright,
            accent: bright,
            on_accent: dark,
            ..wanted
        }
    }
}

fn brightness(color: Rgb) -> u32 {
    let [red, green, blue] = color.map(u32::from);
    (red * 77 + green * 150 + blue * 29) >> 8
}
