//! Fly with the arrows, and catch the fireflies. Esc quits.

use mode13::{color, gfx::Align, math::Random, prelude::*};

mode13::assets!();

/// Where the owl's top left corner can be.
const SKY: Rect = Rect::new(0, 8, WIDTH - 30, 150);

struct Play {
    owl: Point,
    fireflies: [Point; 3],
    caught: u32,
    random: Random,
    font: Font,
}

impl Screen for Play {
    fn show(&mut self, ctx: &mut Context) -> Result {
        ctx.background.draw_opaque(&res::image::NIGHT, (0, 0));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let speed = |key| 2 * i32::from(ctx.keys.down(key));
        let x = self.owl.x + speed(Key::Right) - speed(Key::Left);
        let y = self.owl.y + speed(Key::Down) - speed(Key::Up);
        self.owl = Point::new(x.clamp(SKY.x, SKY.right()), y.clamp(SKY.y, SKY.bottom()));

        let reach = Rect::new(self.owl.x, self.owl.y - 4, 24, 22);
        for firefly in &mut self.fireflies {
            if reach.contains(*firefly) {
                self.caught += 1;
                ctx.audio.play(&res::sound::CHIME);
                firefly.x = self.random.range(SKY.x..SKY.right());
                firefly.y = self.random.range(SKY.y..SKY.bottom());
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let now = ctx.time.now_ms;
        for (&at, head_start) in self.fireflies.iter().zip([0, 170, 340]) {
            canvas.draw_sprite(&res::sprite::FIREFLY, at, now + head_start);
        }
        canvas.draw_sprite(&res::sprite::OWL, self.owl, now);

        let text = match self.caught {
            0 => "Catch the fireflies with the arrow keys".into(),
            count => format!("Fireflies: {count}"),
        };
        let area = canvas.bounds().inset(4);
        canvas.draw_text_in(&self.font, &text, area, Align::Bottom, color::WHITE);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let setup = Setup::new()
        .assets(res::PACK)
        .fixed_timestep(70)
        .controller(EngineController::Escape);
    let mut game = BaseGame::start(setup, ())?;
    let play = Play {
        owl: Point::new(90, 80),
        fireflies: [(170, 88), (50, 130), (260, 120)].map(Point::from),
        caught: 0,
        random: Random::new(game.context().seed),
        font: Font::built_in_proportional(),
    };
    game.run(play)
}

#[cfg(test)]
mod tests {
    use super::*;
    use mode13::headless::Headless;

    /// After changing how the game looks, accept the new picture with `cargo dos test --bless`.
    #[test]
    fn the_owl_catches_a_firefly() {
        let outcome = Headless::new().press(Key::Right).wait(40).run(main);
        assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
        assert!(outcome.audio.iter().any(|&frame| frame != [0, 0]));
        outcome.screen.assert_matches("tests/golden/caught.png");
    }
}
