//! Shows a packed picture and saves a screenshot of it. `PACKED LARGE` also loads 2 MB of data.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use ia32_dos_rt::println;
use mode13::{Kind, prelude::*};

mode13::entry!(main);
mode13::assets!();

struct Show;

impl Screen for Show {
    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        canvas.draw_opaque(&*ctx.resources.image(res::image::BARS)?, (0, 0));
        canvas.draw_sprite(&*ctx.resources.sprite("BARS")?, (300, 0), 0);
        if ctx.time.frame == 5 {
            ctx.take_screenshot();
            ctx.quit();
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let mut game = BaseGame::start(Setup::new().assets(res::PACK), ())?;
    let ctx = game.context();
    println!("volume {}", ctx.config.sound_volume.unwrap_or(100));
    println!("{} KB", ctx.resources.total_memory_use() / 1024);
    if mode13::args().contains(&"LARGE".into()) {
        let data = ctx.resources.data(res::data::_2_MB)?;
        let mut words = data.as_chunks().0.iter().zip(0..);
        assert!(words.all(|(&word, count)| u32::from_le_bytes(word) == count));
        let bytes = ctx.resources.memory_use(Kind::Data, res::data::_2_MB)?;
        println!("{} KB", bytes / 1024);
    }
    game.add_screen("show", Show)?;
    game.run("show")
}
