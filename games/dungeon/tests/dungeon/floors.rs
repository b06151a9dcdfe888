//! The reader of floors.

use dungeon::Floor;

const CLEAN: &str = "name: Den\nstone: #102030\n #######\n #@aA.>#\n #######\n";

fn read(text: &str) -> mode13::Result<Floor> {
    Floor::read("den.txt", text.as_bytes())
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = read(CLEAN).unwrap();
    assert_eq!((&*clean.name, clean.stone), ("Den", [16, 32, 48]));
    for variant in [
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', " \t\n\n"),
        CLEAN.replace("name:", " ; mine\n NAME :  "),
        CLEAN.trim_end().replace("#102030", "102030"),
    ] {
        assert_eq!(read(&variant).unwrap(), clean, "{variant:?}");
    }
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (from, to, message) in [
        (".", "?", "line 4, column 6: '?' is not a map symbol"),
        (".", "@", "line 4, column 6: this is a second @"),
        (
            ".",
            "\t",
            "line 4, column 6: a tab has no certain width; use spaces",
        ),
        (
            ".",
            &".".repeat(60),
            "line 4, column 61: a map may have 60 columns and 23 rows",
        ),
        ("@", ".", "there is no @ for the hero to start at"),
        (
            "aA",
            "Aa",
            "no stairs (>) or Lich (L) can be reached from the @",
        ),
        (
            ".",
            "~",
            "no stairs (>) or Lich (L) can be reached from the @",
        ),
        (
            "name",
            "nmae",
            "line 1: \"nmae\" is not name, hint or stone",
        ),
        (
            "Den",
            &"n".repeat(19),
            "line 1: a name may have 18 characters",
        ),
        (
            "#102030",
            "red",
            "line 2: \"red\" is not a colour such as #D09454",
        ),
    ] {
        let error = read(&CLEAN.replace(from, to)).unwrap_err();
        assert_eq!(error.message(), format!("den.txt: {message}"));
    }
}
