//! The input settings of CONFIG.INI, and writing settings into a file.

use mode13_formats::config::{self, Config, KEYBOARDS, SoundCard};
use mode13_formats::ini;
use proptest::{option, prelude::*, sample::select, test_runner::RngSeed};

/// `file` with IRQ 7 and the mouse off.
fn rewritten(file: &[u8]) -> Vec<u8> {
    let config = Config {
        sb_irq: Some(7),
        use_mouse: Some(false),
        ..config::decode(file).unwrap()
    };
    config.write_into(file).unwrap()
}

#[test]
fn input_settings_read_as_typed() {
    let config = config::decode(b"keyboard = DE ;\njoystickx=30, 570 1100").unwrap();
    assert_eq!(
        (config.keyboard, config.joystick_x),
        (Some("gr"), Some([30, 570, 1100]))
    );
    for line in [
        "Keyboard=xx",
        "JoystickX=1,2",
        "JoystickY=3,2,1",
        "JoystickX=1,2,3,4",
        "MusicVolume=101",
    ] {
        let error = config::decode(line.as_bytes()).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("line 1: {}", &line[..8])),
            "{error}"
        );
    }
}

#[test]
fn only_the_values_change() {
    let cases: [(&[u8], &[u8]); 7] = [
        (b"", b"[Sound]\r\nSBIRQ=7\r\n\r\n[Input]\r\nUseMouse=0\r\n"),
        (
            b" sbirq = \"5\"\t; f\x81r mich\nusemouse=off\nSBPort=220h",
            b" sbirq = 7\t; f\x81r mich\nusemouse=off\nSBPort=220h",
        ),
        (
            b"SBIRQ=3\r[Input]\rSBIRQ= ; none\r[Game]\rSBIRQ=x\r",
            b"SBIRQ=3\r[Input]\rSBIRQ=7 ; none\rUseMouse=0\r[Game]\rSBIRQ=x\r",
        ),
        (
            b"[sound]\nEcho=1\n\n; Mine\n[Game]\nName=a=b",
            b"[sound]\nEcho=1\nSBIRQ=7\n\n; Mine\n[Game]\nName=a=b\n\n[Input]\nUseMouse=0\n",
        ),
        (
            b"\xEF\xBB\xBF[Sound]\r\n\x1A",
            b"\xEF\xBB\xBF[Sound]\r\nSBIRQ=7\r\n\r\n[Input]\r\nUseMouse=0\r\n\x1A",
        ),
        (
            b";SBIRQ=5\nUseMouse=1\n\n",
            b";SBIRQ=5\nUseMouse=0\n\n[Sound]\nSBIRQ=7\n",
        ),
        (
            b"SBIRQ=\xC2\xA05\nUseMouse=",
            b"SBIRQ=\xC2\xA07\nUseMouse=0",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(
            rewritten(before).escape_ascii().to_string(),
            after.escape_ascii().to_string()
        );
    }
}

#[test]
fn a_damaged_file_or_an_illegal_setting_is_not_written() {
    assert!(Config::default().write_into(b"[Sound").is_err());
    for config in [
        Config {
            sb_port: Some(2),
            ..Config::default()
        },
        Config {
            keyboard: Some("us\r\n[Game]"),
            ..Config::default()
        },
    ] {
        assert!(config.write_into(b"").is_err(), "{config:?}");
    }
}

prop_compose! {
    fn any_config()(
        sound_card in option::of(select(&[SoundCard::None, SoundCard::AdLib, SoundCard::SoundBlaster])),
        sb_port in option::of((0x21..=0x28u16).prop_map(|it| it * 16)),
        sb_irq in option::of(2..=15u8),
        [sb_dma, sb_high_dma] in prop::array::uniform2(option::of(0..=7u8)),
        [sound_volume, music_volume, joystick_dead_zone] in prop::array::uniform3(option::of(0..=90u8)),
        [use_mouse, use_joystick]: [Option<bool>; 2],
        keyboard in option::of(select(&KEYBOARDS)),
        [joystick_x, joystick_y] in prop::array::uniform2(option::of([0..9u16, 9..99u16, 99..9999u16])),
    ) -> Config {
        Config {
midi_port: None,
            sound_card, sb_port, sb_irq, sb_dma, sb_high_dma, use_mouse, sound_volume, music_volume,
            keyboard, use_joystick, joystick_x, joystick_y, joystick_dead_zone,
        }
    }
}

const LINES: &[&str] = &[
    "",
    " ",
    "; note",
    "[Sound]",
    "[ INPUT ] ; x",
    "[Game]",
    "Own=1",
    "Own = \"a ; b\"",
    "SBIRQ=5",
    "sbirq = '7' ; y",
    "UseMouse=",
    "Keyboard=DE # z",
    "JoystickX = 1, 2, 3",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn settings_come_back_and_the_rest_stays(
        config in any_config(),
        lines in prop::collection::vec(select(LINES), 0..12),
        newline in select(&["\n", "\r\n", "\r"]),
    ) {
        let before = lines.join(newline).into_bytes();
        let after = config.write_into(&before).unwrap();
        prop_assert_eq!(config::decode(&after).unwrap(), config);
        prop_assert_eq!(&config.write_into(&after).unwrap(), &after);
        for section in ["", "Sound", "Input", "Game"] {
            let own = |file| ini::decode(file).unwrap().get(section, "Own").map(|it| it.value.clone());
            prop_assert_eq!(own(&before), own(&after));
        }
        let comments = |file: &[u8]| file.iter().filter(|it| b";#".contains(it)).count();
        prop_assert_eq!(comments(&before), comments(&after));
    }
}
