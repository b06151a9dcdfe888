//! A game that asks for more sound than the machine can mix, and then for little.

use super::wave;
use ia32_dos_rt::println;
use mode13::{Channels, Samples, prelude::*};

const HEAVY_MS: u32 = 2000;
const LIGHT_MS: u32 = 1000;

/// Prints how often it drew before the load fell, and where the tune had got to.
struct Play {
    /// The voices that stop when the load falls.
    crowd: Vec<Voice>,
    elapsed_ms: u32,
    frames: u32,
}

pub fn run(what: &str) -> Result<ExitCode> {
    let mut game = BaseGame::start(Setup::new(), ())?;
    let ctx = &mut game.context();
    let tune = what.contains('.').then(|| ctx.resources.music_file(what));
    let crowd = match (what, tune.transpose()?) {
        (_, Some(tune)) => {
            ctx.audio.play_music(&tune);
            Vec::new()
        }
        ("none", _) => Vec::new(),
        _ => start_voices(ctx, what),
    };
    let play = Play {
        crowd,
        elapsed_ms: 0,
        frames: 0,
    };
    game.add_screen("play", play)?;
    game.run("play")
}

/// Soft 440 Hz of a high priority on the left, loud 660 Hz of a low one on the right, and between
/// those in priority a crowd of voices that cost time and make no sound.
fn start_voices(ctx: &mut Context, what: &str) -> Vec<Voice> {
    let (frames, pitch) = match what {
        "smooth" | "plain" => (4000, 1000),
        "short" => (1, 1000),
        "high" => (300, u16::MAX),
        _ => panic!("unknown load"),
    };
    let (left, right) = (wave(440), wave(660));
    let silence = Sound::new(Samples::U8(vec![128; frames]), Channels::Mono, 44_100);
    let silence = Rc::new(silence.unwrap());
    ctx.audio.set_smooth(what == "smooth");
    let looping = PlayOptions::default().looping();
    let crowd = [looping.pitch(pitch); 14].map(|options| ctx.audio.play_with(&silence, options));
    ctx.audio
        .play_with(&left, looping.priority(200).volume(128).pan(-127));
    ctx.audio.play_with(&right, looping.priority(10).pan(127));
    crowd.into()
}

impl Screen for Play {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let before = self.elapsed_ms;
        self.elapsed_ms += ctx.time.delta_ms;
        if before < HEAVY_MS && self.elapsed_ms >= HEAVY_MS {
            let tune_ms = ctx.audio.music_position_ms();
            println!(
                "frames: {}\ngame ms: {}\ntune ms: {}",
                self.frames, self.elapsed_ms, tune_ms
            );
            self.crowd.drain(..).for_each(|voice| ctx.audio.stop(voice));
        }
        if self.elapsed_ms >= HEAVY_MS + LIGHT_MS {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
        self.frames += 1;
        canvas.fill_rect(Rect::new(self.frames as i32, 96, 8, 8), 14);
        Ok(())
    }
}
