//! Plays through the engine as its argument says, with no frame loop to help.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod overload;

use ia32_dos_hal::pit::Pit;
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::{fs, idle, memory::DosBuffer, println};
use mode13::{Channels, Samples, gfx::Angle, prelude::*};

mode13::entry!(main);

fn main() -> Result<ExitCode> {
    // Wrong page registers go unnoticed in the first 128 KB.
    let _low_memory = [(); 4].map(|()| DosBuffer::new(50_000).unwrap());
    let what = mode13::args().concat();
    if let Some(what) = what.strip_prefix("overload-") {
        return overload::run(what);
    }
    let clock = Pit::start(1000);
    let mut game = BaseGame::start(Setup::new().manifest("RES.XML"), ())?;
    let ctx = &mut game.context();
    println!("{}", ctx.audio.description());
    match what.as_str() {
        "sides" => sides(ctx, &clock),
        "latency" => latency(ctx, &clock),
        "unload" => unload(ctx, &clock)?,
        "beeps" => beeps(ctx, &clock)?,
        "music" => music(ctx, &clock)?,
        _ => panic!("unknown argument"),
    }
    Ok(ExitCode::SUCCESS)
}

fn stall(clock: &Pit, ms: u32) {
    let start = clock.ticks();
    while clock.ticks() - start < ms {
        idle();
    }
}

/// One period, which starts at its peak.
fn wave(hertz: u32) -> Rc<Sound> {
    let sample = |step| (Angle::from_degrees(3 * step).cos() / 4) as i16;
    let samples = Samples::I16((0..120).map(sample).collect());
    Rc::new(Sound::new(samples, Channels::Mono, 120 * hertz).unwrap())
}

fn hold(ctx: &mut Context, sound: &Rc<Sound>, pan: i8) -> Voice {
    let options = PlayOptions::default().looping().pan(pan);
    ctx.audio.play_with(sound, options)
}

/// 440 Hz on the left, across a stall and a read, and then 660 Hz on the right.
fn sides(ctx: &mut Context, clock: &Pit) {
    let start = clock.ticks();
    let voice = hold(ctx, &wave(440), -127);
    stall(clock, 500);
    fs::read("BIG.DAT").unwrap();
    ctx.audio.stop(voice);
    println!("ms: {}", clock.ticks() - start);
    stall(clock, 100);
    hold(ctx, &wave(660), 127);
    stall(clock, 200);
    // SAFETY: reading the page registers of the six channels changes nothing.
    let pages = [0x87, 0x83, 0x82, 0x8B, 0x89, 0x8A].map(|port| unsafe { inb(port) });
    println!("page: {}", pages.into_iter().max().unwrap());
}

/// Starts sounds at every point of a block, each with a chirp of the PC speaker to time it by.
fn latency(ctx: &mut Context, clock: &Pit) {
    let sound = wave(1000);
    for _ in 0..8 {
        stall(clock, 67);
        let voice = hold(ctx, &sound, 0);
        // SAFETY: these ports reach only the speaker, which the engine leaves alone with a card.
        unsafe {
            for (port, value) in [(0x43, 0xB6), (0x42, 0), (0x42, 2), (0x61, 3)] {
                outb(port, value);
            }
            stall(clock, 3);
            outb(0x61, 0);
        }
        stall(clock, 52);
        ctx.audio.stop(voice);
    }
    stall(clock, 60);
}

/// Lets go of a sound of 440 Hz as it plays, and fills the free memory with noise.
fn unload(ctx: &mut Context, clock: &Pit) -> Result {
    let sound = ctx.resources.sound("tone")?;
    ctx.audio.play(&sound);
    drop(sound);
    stall(clock, 100);
    ctx.resources.unload_all();
    let noise = |_| (0..4000).map(|it| (it * it) as u8).collect::<Vec<_>>();
    let litter: Vec<_> = (0..20).map(noise).collect();
    stall(clock, 400);
    core::hint::black_box(litter);
    Ok(())
}

/// 440 Hz on a card, or else 880 Hz for 200 ms; and then a tone that only the exit ends.
fn beeps(ctx: &mut Context, clock: &Pit) -> Result {
    let sound = ctx.resources.sound("tone")?;
    ctx.audio.play_or_tone(&sound, 880, 200);
    stall(clock, 500);
    ctx.audio.tone(1200, 60_000);
    stall(clock, 150);
    Ok(())
}

fn music(ctx: &mut Context, clock: &Pit) -> Result {
    let tune = ctx.resources.music("note")?;
    ctx.audio.play_music(&tune);
    stall(clock, 300);
    println!("playing: {}", ctx.audio.is_music_playing());
    Ok(())
}
