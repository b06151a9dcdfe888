//! The BLASTER variable.

use ia32_dos_hal::sound_blaster::{Error, Settings};

#[test]
fn reads_as_typed() {
    let expected = Settings {
        port: Some(0x240),
        irq: Some(10),
        dma: Some(0),
        high_dma: Some(5),
    };
    for text in [
        "A240 I10 D0 H5 P330 E620 T6",
        "  t6 h5 d0\ti10 a240 ",
        "A240h I10 D0 H5 P330h",
        "I10A240D0H5",
        "I10D0A240H5",
        "A:240, I=10, D 0, H5",
    ] {
        assert_eq!(Settings::parse(text), Ok(expected), "{text}");
    }
    assert_eq!(Settings::parse(""), Ok(Settings::default()));
}

#[test]
fn a_bad_number_names_its_letter() {
    assert_eq!(Settings::parse("A220 I D1"), Err(Error::Blaster('I')));
    assert_eq!(Settings::parse("A220 I5 d999"), Err(Error::Blaster('D')));
}

#[test]
fn settings_override_one_by_one() {
    let chosen = Settings::parse("I7").unwrap();
    let merged = chosen.or(Settings::parse("A220 I5 D1").unwrap());
    assert_eq!(Ok(merged), Settings::parse("A220 I7 D1"));
}
