//! A player that looks at the village and works the keys.

use super::*;
use mode13::headless::{self, Headless};
use std::cell::RefCell;

/// The game's screen, which the player can see too.
struct Watched(Rc<RefCell<Village>>);

impl Screen for Watched {
    fn show(&mut self, ctx: &mut Context) -> Result {
        self.0.borrow_mut().show(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.borrow_mut().update(ctx)
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        match ctx.time.frame % 20 {
            0 => self.0.borrow_mut().draw(ctx, canvas),
            _ => Ok(()),
        }
    }
}

#[derive(Default)]
struct Player {
    has_talked: bool,
    was_bitten: bool,
    has_eaten: bool,
}

impl Player {
    /// Talks to Maren, takes an apple, waits for a bite, eats, and brings back the glowcaps.
    fn keys(&mut self, game: &Village, frame: u32) -> Vec<Key> {
        let tap = |key| Vec::from_iter(frame.is_multiple_of(40).then_some(key));
        let lying = |thing| game.lying.iter().find(|it| it.0 == thing).map(|it| it.1);
        self.was_bitten |= game.hearts < 3;
        self.has_eaten |= self.was_bitten && !game.carried.contains(&FRUIT);
        if game.talk.is_open() {
            return tap(Key::Enter);
        } else if game.bag.is_some() {
            return tap(if self.has_eaten {
                Key::Escape
            } else {
                Key::Enter
            });
        }
        let maren = place("elder") + Point::new(40, 10);
        let goal = match () {
            _ if !self.has_talked => maren,
            _ if self.has_eaten => lying(CAP).unwrap_or(maren),
            _ if self.was_bitten => return tap(Key::Tab),
            // A tree is between this place and the slime.
            _ if game.carried.contains(&FRUIT) => Point::new(850, 470),
            _ => lying(FRUIT).unwrap(),
        };
        if goal == maren && game.hero.rect().contains(goal) {
            self.has_talked |= !tap(Key::Space).is_empty();
            return tap(Key::Space);
        }
        let path = Path::find(&MAP, &game.hero, goal).unwrap();
        let Point { x, y } = (path.points().next().unwrap() - game.hero.center()).round();
        let ways = [
            (Key::Left, -x),
            (Key::Right, x),
            (Key::Up, -y),
            (Key::Down, y),
        ];
        ways.iter().filter(|it| it.1 > 1).map(|it| it.0).collect()
    }
}

#[test]
fn the_errand_can_be_run() {
    let (mut player, mut held, mut has_won) = (Player::default(), Vec::new(), false);
    let outcome = Headless::new().without_sound_card().wait(3000).run(|| {
        let game = BaseGame::start(setup(), ())?;
        let village = Rc::new(RefCell::new(Village::new()));
        game.run_with(Watched(village.clone()), |game| {
            let keys = player.keys(&village.borrow(), game.context().time.frame);
            for &key in held.iter().chain(&keys) {
                if held.contains(&key) != keys.contains(&key) {
                    headless::set_key(key, keys.contains(&key));
                }
            }
            held = keys;
            has_won = village.borrow().carried.contains(&PRIZE);
            if has_won && !village.borrow().talk.is_open() {
                game.context().quit();
            }
            game.update()
        })
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert!(player.has_eaten && has_won);
}
