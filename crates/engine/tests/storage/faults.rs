use crate::{KINDS, common, on};
use mode13::headless::{DiskFault, Headless};
use mode13::storage::{ErrorKind, HighScores, SafeFile, SaveSlots, Settings};
use mode13::{Key, Setup};

#[test]
fn a_fault_at_any_step_or_byte_leaves_the_last_good_copy() {
    for (kind, old) in KINDS.iter().flat_map(|it| [(it, None), (it, Some("old"))]) {
        let start = old.map_or(Headless::new(), |old| {
            kind.saved(Headless::new(), old).restart()
        });
        let whole = kind.saved(start.clone(), "new");
        let (steps, size) = (whole.disk_steps(), whole.file(kind.path).unwrap().len());
        let faults =
            (0..steps).flat_map(|it| [DiskFault::PowerCutAfter(it), DiskFault::ErrorAfter(it)]);
        let faults = faults.chain((0..size).map(DiskFault::FullAfter));
        let mut survived = 0;
        for fault in faults.chain([DiskFault::ReadOnly]) {
            let (result, cut) = on(start.clone().disk_fault(fault), || (kind.save)("new"));
            survived += usize::from(result.is_ok());
            let expected = if result.is_ok() { Some("new") } else { old };
            for next in [cut.restart(), cut.restart().disk_fault(DiskFault::ReadOnly)] {
                assert_eq!(kind.loaded(next).as_deref(), expected, "{fault:?}");
            }
            let mended = kind.saved(cut.restart(), "newer");
            assert_eq!(mended.file_names(), [kind.path]);
            assert_eq!(kind.loaded(mended.restart()).unwrap(), "newer");
        }
        // Only deleting the old copy may fail unreported.
        assert_eq!(survived, if old.is_some() { 2 } else { 0 });
    }
}

#[test]
fn a_second_power_cut_loses_nothing_either() {
    let cut = |machine: Headless, steps, text: &'static str| {
        let machine = machine.disk_fault(DiskFault::PowerCutAfter(steps));
        let (result, outcome) = on(machine, || SafeFile::new("A").save(text.as_bytes()));
        (result.ok().map(|()| text), outcome.restart())
    };
    for (first, second) in (0..9).flat_map(|first| (0..10).map(move |it| (first, it))) {
        let (one, machine) = cut(Headless::new().file("A", "0"), first, "1");
        let (two, machine) = cut(machine, second, "2");
        let found = on(machine.clone(), || SafeFile::new("A").load()).0.unwrap();
        assert_eq!(found.unwrap(), two.or(one).unwrap_or("0").as_bytes());
        let (deleted, outcome) = on(machine, || SafeFile::new("A").delete());
        assert_eq!(
            deleted.and(on(outcome.restart(), || SafeFile::new("A").load()).0),
            Ok(None)
        );
    }
}

#[test]
fn files_with_one_stem_do_not_share_a_spare_copy() {
    let machine = Headless::new().file("GAME.INI", "a=1");
    let machine = machine.disk_fault(DiskFault::PowerCutAfter(3));
    let (_, cut) = on(machine, || SafeFile::new("GAME.INI").save(b""));
    assert_eq!(cut.file("GAME.INI"), None);
    assert_eq!(KINDS[1].loaded(cut.restart()), None);
    let next = KINDS[1].saved(cut.restart(), "best").restart();
    assert_eq!(
        on(next, || SafeFile::new("game.ini").load()).0,
        Ok(Some("a=1".into()))
    );
}

#[test]
fn a_damaged_file_is_reported_and_kept_wherever_the_power_fails() {
    for kind in &KINDS {
        let stem = kind.path.split_once('.').unwrap().0;
        let (first, second) = (format!("{stem}.BAD"), format!("{stem}.B01"));
        let start = Headless::new()
            .file(kind.path, "rubbish")
            .file(&first, "earlier");
        let error = on(start.clone(), kind.load).0.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Damaged);
        assert!(error.to_string().starts_with(kind.path));

        let whole = kind.saved(start.clone(), "new");
        assert_eq!(
            whole.log,
            [format!(
                "{} was damaged, and is kept as {second}",
                kind.path
            )]
        );
        assert_eq!(kind.loaded(whole.restart()).unwrap(), "new");
        for steps in 0..=whole.disk_steps() {
            let machine = start.clone().disk_fault(DiskFault::PowerCutAfter(steps));
            let (_, cut) = on(machine, || (kind.save)("new"));
            assert_eq!(
                cut.file(&second).or(cut.file(kind.path)).unwrap(),
                b"rubbish"
            );
            assert_eq!(cut.file(&first).unwrap(), b"earlier");
        }
    }
}

#[test]
fn every_flipped_bit_and_every_cut_is_noticed() {
    for kind in &KINDS[1..] {
        let good = kind.saved(Headless::new(), "name").file(kind.path).unwrap();
        let flipped = (0..good.len() * 8).map(|bit| {
            let mut file = good.clone();
            file[bit / 8] ^= 1 << (bit % 8);
            file
        });
        for file in flipped.chain((0..good.len()).map(|end| good[..end].to_vec())) {
            let (result, _) = on(Headless::new().file(kind.path, file), kind.load);
            assert_eq!(result.unwrap_err().kind(), ErrorKind::Damaged);
        }
    }
    let machine = KINDS[1].saved(Headless::new(), "name").restart();
    let error = on(machine, || HighScores::load("GAME.TOP", "other"))
        .0
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "GAME.TOP: altered or cut short since it was saved"
    );
}

#[test]
fn a_failed_save_can_be_tried_again() {
    let machine = || Headless::new().disk_fault(DiskFault::ErrorAfter(5));
    on(machine(), || {
        let mut table = HighScores::new("TOP", "");
        table.insert("once", 1).unwrap();
        assert_eq!(table.save().unwrap_err().kind(), ErrorKind::Disk);
        table.save().and(table.save()).unwrap();
        assert_eq!(HighScores::load("TOP", "").unwrap().entries().len(), 1);
    });
    on(machine(), || {
        let mut settings = Settings::new("INI");
        settings.set("A", "B", 7).unwrap();
        settings.save().unwrap_err();
        settings.save().unwrap();
        assert_eq!(Settings::load("INI").unwrap().get("A", "B"), Ok(Some(7)));
    });
}

#[test]
fn a_replay_sees_its_own_saves_and_leaves_the_disk_alone() {
    let setup = || Setup::new().fixed_timestep(70);
    let machine = Headless::new()
        .args(["/RECORD=A.REC"])
        .wait(2)
        .tap(Key::S)
        .wait(2);
    let recorded = common::play_with(setup(), machine, |_| Ok(())).restart();
    let start = KINDS
        .iter()
        .fold(recorded, |it, kind| kind.saved(it, "old").restart());
    let start = start.args(["/replay=A.REC"]);
    let replay = common::play_with(setup(), start.clone(), |ctx| {
        if ctx.keys.pressed(Key::S) && ctx.is_replaying {
            for kind in &KINDS {
                (kind.save)("new")?;
                mode13::log::info!("> {:?}", (kind.load)()?.unwrap());
            }
            SaveSlots::new("GAME", 3).delete(7)?;
            assert_eq!((KINDS[2].load)()?, None);
        }
        Ok(())
    });
    assert_eq!(common::said(&replay), ["\"new\""; 3]);
    assert_eq!(replay.disk_steps(), 0);
    for kind in &KINDS {
        assert_eq!(kind.loaded(replay.restart()).unwrap(), "old");
        assert_eq!(
            kind.saved(start.clone(), "outside the loop").disk_steps(),
            0
        );
    }
}

#[test]
fn the_engine_finds_a_config_whose_save_was_cut_short() {
    let machine = Headless::new().file("1038A29F.$$2", "UseMouse=0");
    let outcome = common::play(machine.disk_fault(DiskFault::ReadOnly), |ctx| {
        mode13::log::info!("> {}", ctx.has_mouse);
        Ok(())
    });
    assert_eq!(common::said(&outcome), ["false"]);
}

#[test]
fn the_spare_copies_of_the_first_release_are_set_aside_and_never_deleted() {
    let files = [
        ("CONFIG.INI", "now"),
        ("1038A29F.$$1", "new"),
        ("1038A29F.$$2", "old"),
    ];
    let machine = files.iter().fold(Headless::new(), |machine, (name, text)| {
        machine.file(name, *text)
    });
    let (found, outcome) = on(machine, || {
        let mut file = SafeFile::new("CONFIG.INI");
        file.save(b"").and(file.delete()).and(file.load())
    });
    assert_eq!(found, Ok(None));
    assert_eq!(outcome.file_names(), ["1038A29F.B01", "1038A29F.BAD"]);
}
