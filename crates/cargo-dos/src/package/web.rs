//! The web page that plays a game.

use super::{archive, game::Game, js_dos, texts};
use crate::files::{Files, fingerprint};
use anyhow::Result;
use serde_json::json;

const PAGE: &str = include_str!("page/index.html");
const PARTS: [(&str, &str); 5] = [
    ("page.css", include_str!("page/page.css")),
    ("player.js", include_str!("page/player.js")),
    ("input.js", include_str!("page/input.js")),
    ("sound.js", include_str!("page/sound.js")),
    ("saves.js", include_str!("page/saves.js")),
];

pub(super) fn site(game: &Game) -> Result<Files> {
    let emulator = js_dos::files()?.into_iter();
    let mut site: Files = emulator
        .map(|(name, contents)| (format!("js-dos/{name}"), contents))
        .collect();
    site.extend(PARTS.map(|(name, text)| (name.into(), text.into())));
    let bundle = archive::zip(&texts::with_readme(game))?;
    site.insert("index.html".into(), page(game, &bundle).into());
    site.insert("game.zip".into(), bundle);
    Ok(site)
}

fn page(game: &Game, bundle: &[u8]) -> String {
    let settings = &game.settings;
    let launch = json!({
        // Jam sites put every game on one origin, and each upload at a new path.
        "id": format!("{}/{}", settings.name, settings.title),
        "bundle": format!("game.zip?{}", fingerprint(bundle)),
        "programs": game.programs,
        "hasSetup": game.has_setup(),
        "config": texts::web_config(game),
        "captureMouse": settings.capture_mouse,
    });
    // One pass, so that a title may itself hold `@@`.
    let part = |(at, text): (usize, &str)| match text {
        _ if at % 2 == 0 => text.into(),
        "title" => escaped(&settings.title),
        "description" => escaped(&settings.description),
        "instructions" => escaped(&settings.instructions),
        _ => escaped(&launch.to_string()),
    };
    PAGE.split("@@").enumerate().map(part).collect()
}

/// Text for an element, or for an attribute in double quotes.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
