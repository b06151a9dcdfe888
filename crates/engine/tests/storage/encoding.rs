use crate::{KINDS, on};
use mode13::headless::Headless;
use mode13::storage::Settings;

fn name_in(file: &[u8]) -> Result<String, String> {
    let (name, _) = on(Headless::new().file("GAME.INI", file), KINDS[0].load);
    name.map(Option::unwrap).map_err(|error| error.to_string())
}

fn saved_again(file: &[u8]) -> Vec<u8> {
    let save = || Settings::load("GAME.INI")?.save();
    let (result, outcome) = on(Headless::new().file("GAME.INI", file), save);
    result.unwrap();
    outcome.file("GAME.INI").unwrap()
}

#[test]
fn the_version_says_how_text_is_encoded() {
    for file in [
        &b"[Player]\r\nName=Zo\x89\r\n\x1a"[..],
        b"[Player]\nName=Zo\x89\n[Format]\nVersion=2",
        b"[Player]\nName=Zo\xC3\xAB\n[Format]\nVersion=1",
        b"\xEF\xBB\xBF[Player]\nName=Zo\xC3\xAB\n[Format]\nVersion=2",
        b"\xEF\xBB\xBF[Player]\nName=Zo\xC3\xAB",
        b"[Player]\nName=Zo&#235;",
    ] {
        assert_eq!(name_in(file).unwrap(), "Zoë");
        assert_eq!(name_in(&saved_again(file)).unwrap(), "Zoë");
    }
}

#[test]
fn text_in_the_other_encoding_is_refused_with_the_cure() {
    let file = b"[Format]\nVersion=1\n[Player]\nName=Zo\x89\n";
    let cure = "the file is UTF-8; for DOS text, put Version=2 under [Format]";
    assert_eq!(
        name_in(file),
        Err(format!("GAME.INI: line 4: NAME is \"Zo\u{fffd}\": {cure}"))
    );
    assert_eq!(name_in(&saved_again(file)).unwrap(), "Zoë");

    let cure = "the file is DOS text; for UTF-8, put Version=1 under [Format]";
    let refusal = Err(format!("GAME.INI: line 2: NAME is \"Zo├½\": {cure}"));
    assert_eq!(name_in("[Player]\nName=Zoë".as_bytes()), refusal);
}

#[test]
fn a_save_turns_version_1_into_dos_text() {
    let file = "; ═╗ é\n[Format]\nVersion=1\n[Player]\nName=é遊 ; mine\nOdd=├½\n";
    let expected = b"; \xCD\xBB \x82\n[Format]\nVersion=2\n[Player]\nName=\x82&#36938; ; mine\nOdd=&#9500;&#189;\n";
    assert_eq!(saved_again(file.as_bytes()), expected);
    assert_eq!(saved_again(expected), expected);
    assert_eq!(name_in(expected).unwrap(), "é遊");
}
