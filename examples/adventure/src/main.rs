//! Fetch three glowcaps for Maren. The arrows walk, Space talks, Tab opens the bag, and Alt+Q quits.

use mode13::gfx::{Camera, Flip, NinePatch, Pose};
use mode13::physics::{Body, Path, Tiles};
use mode13::tween::{Ease, Shake, Timer, Tween};
use mode13::ui::{Dialogue, Event, Icon, Page, Speech, Theme};
use mode13::{Name, math::Vec2, prelude::*};
use res::{map::VILLAGE as MAP, sprite::*};

mode13::assets!();

#[cfg(test)]
mod tests;

/// A thing is known by its picture, and has a text for the bag.
type Thing = (Name<Sprite>, &'static str);

const CAP: Thing = (GLOWCAP, "A glowcap, cool and bright");
const FRUIT: Thing = (APPLE, "An apple: Enter eats it");
const PRIZE: Thing = (LANTERN, "Maren's own lantern");
const DROP: Tween<i32> = Tween::new(-32, 8, 700, Ease::Bounce);
const PLEA: &str = "Oh, there you are! Our lanterns have gone dark, and the feast is tonight.\n\n\
    Three glowcaps from the eastern wood would light them all. Will you fetch them?";
const ADVICE: &str = "Bless you. Mind the slime, and take some apples from the orchard. \
    Tab opens your bag.";
const THANKS: &str = "All three! Now we shall dance until dawn. The first lantern is yours.";

struct Village {
    camera: Camera,
    shake: Shake,
    hero: Body,
    facing: Point,
    hearts: i32,
    slime: Body,
    path: Path,
    think: Timer,
    /// The slime rests after a bite.
    rest: Timer,
    lying: Vec<(Thing, Point)>,
    carried: Vec<Thing>,
    talk: Dialogue<bool>,
    bag: Option<Page<()>>,
    /// The hearts drop in from above at the start, and after an apple.
    drop: Tween<i32>,
}

impl Village {
    fn new() -> Self {
        let mut lying = Vec::new();
        for (name, thing) in [("glowcap", CAP), ("apple", FRUIT)] {
            let places = MAP.objects().filter(|it| it.is(name));
            lying.extend(places.map(|it| (thing, it.position())));
        }
        Self {
            camera: Camera::new(Mode::Vesa640x480.bounds()),
            shake: Shake::default(),
            hero: walker("hero"),
            facing: Point::new(0, 1),
            hearts: 3,
            slime: walker("slime"),
            path: Path::default(),
            think: Timer::every(400),
            rest: Timer::default(),
            lying,
            carried: Vec::new(),
            talk: Dialogue::new().themed(theme()).framed(panel()),
            bag: None,
            drop: DROP,
        }
    }

    fn walk(&mut self, ctx: &mut Context) {
        let axis = |less, more| i32::from(ctx.keys.down(more)) - i32::from(ctx.keys.down(less));
        let way = Point::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down));
        if way != Point::default() {
            self.facing = way;
        }
        self.hero.velocity = Vec2::from(way).normalized() * 3;
        self.hero.step(Vec2::ZERO, &MAP);
        let reach = self.hero.rect().inset(-12);
        for (thing, _) in self.lying.extract_if(.., |it| reach.contains(it.1)) {
            self.carried.push(thing);
            ctx.audio.tone(1320, 80);
        }
        let to_maren = self.hero.center() - place("elder").into();
        if ctx.keys.pressed(Key::Space) && to_maren.length() < 64.into() {
            self.greet();
        } else if ctx.keys.pressed(Key::Tab) {
            let page = Page::new("Your bag").grid((), (6, 2), 32, self.icons());
            self.bag = Some(page.themed(theme()).framed(panel()));
        }
    }

    fn hunt(&mut self, ctx: &mut Context) {
        let (from, to) = (self.slime.center(), self.hero.center());
        let (distance, ms) = ((to - from).length().round(), ctx.time.delta_ms);
        self.rest.advance(ms);
        if !self.rest.is_done() {
            return;
        }
        // It gives chase on sight, and keeps it up round corners while the hero is near.
        if self.think.advance(ms) && distance < 240 {
            let walls = Tiles::from(&MAP);
            if !self.path.is_done() || walls.sees(from, to) {
                self.path = Path::find(walls, &self.slime, to).unwrap_or_default();
            }
        }
        self.slime.velocity = self.path.steer(&self.slime, 2);
        self.slime.step(Vec2::ZERO, &MAP);
        if distance < 20 {
            (self.hearts, self.rest) = (self.hearts - 1, Timer::new(2000));
            self.shake.start(10, 400);
            ctx.audio.tone(110, 200);
        }
        if self.hearts == 0 {
            (self.hero, self.hearts) = (walker("hero"), 3);
            (self.slime, self.path) = (walker("slime"), Path::default());
            self.talk.say("You wake at your own door, rather sticky.");
        }
    }

    fn greet(&mut self) {
        if self.carried.contains(&PRIZE) {
            self.talk.say(maren("See you at the feast, dear."));
        } else if self.carried.iter().filter(|&&it| it == CAP).count() == 3 {
            self.carried.retain(|&it| it != CAP);
            self.carried.push(PRIZE);
            self.talk.say(maren(THANKS));
        } else {
            let answers = [(true, "I will!"), (false, "Not just now.")];
            self.talk.say(maren(PLEA).choices(answers));
        }
    }

    fn icons(&self) -> Vec<Icon> {
        let icon = |(sprite, text): &Thing| Icon::new(sprite, *text);
        self.carried.iter().map(icon).collect()
    }
}

impl Screen for Village {
    fn show(&mut self, ctx: &mut Context) -> Result {
        (self.talk).say("Maren waits at the well. Walk with the arrows, and talk with Space.");
        ctx.audio.play_music(&res::music::VILLAGE);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.hero.velocity = Vec2::ZERO;
        if self.talk.is_open() {
            match self.talk.poll(ctx) {
                Some(Event::Pressed(true)) => self.talk.say(maren(ADVICE)),
                Some(Event::Pressed(false)) => self.talk.say(maren("Then I shall wait.")),
                _ => {}
            }
        } else if let Some(mut bag) = self.bag.take() {
            let event = bag.poll(ctx);
            if let (Some(Event::Pressed(())), Some(index)) = (event, bag.selected(()))
                && self.carried[index] == FRUIT
            {
                self.carried.remove(index);
                (self.hearts, self.drop) = (self.hearts + 1, DROP);
                bag.set_icons((), self.icons());
            }
            let closes = event == Some(Event::Cancelled) || ctx.keys.pressed(Key::Tab);
            self.bag = (!closes).then_some(bag);
        } else {
            self.walk(ctx);
            self.hunt(ctx);
        }
        self.shake.advance(ctx.time.delta_ms);
        self.drop.advance(ctx.time.delta_ms);
        self.camera.glide(self.hero.center().round(), (40, 30), 8);
        self.camera.keep_within(MAP.bounds().inset(10));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let now = ctx.time.now_ms;
        let look = match self.facing {
            Point { x: 0, y: -1 } => &UP,
            Point { x: 0, .. } => &DOWN,
            _ => &SIDE,
        };
        let stride = now * u32::from(self.hero.velocity != Vec2::ZERO);
        let flip = Flip::X.when(self.facing.x < 0);
        let mut actors = vec![
            stand(look, self.hero.center().round(), stride, flip),
            stand(&SLIME, self.slime.center().round(), now, Flip::NONE),
            stand(&ELDER, place("elder"), now, Flip::NONE),
        ];
        actors.extend((self.lying.iter()).map(|(it, at)| stand(&it.0, *at, now, Flip::NONE)));
        let view = self.camera.shaken(&self.shake);
        MAP.draw_sorted(canvas, "standing", &view, now, &actors);

        for heart in 0..self.hearts {
            canvas.draw_sprite(&HEART, (8 + 28 * heart, self.drop.value()), now);
        }
        self.talk.draw(ctx, canvas);
        if let Some(bag) = &mut self.bag {
            bag.draw(ctx, canvas);
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}

fn place(name: &str) -> Point {
    MAP.object(name).expect("the map marks it").position()
}

fn walker(name: &str) -> Body {
    Body::new(place(name), (20, 12)).following_slopes()
}

/// An actor with its feet at a place.
fn stand(sprite: &Sprite, at: Point, ms: u32, flip: Flip) -> (i32, Pose<'_>) {
    let Rect { width, height, .. } = sprite.bounds();
    let corner = at - Point::new(width / 2, height - 6);
    (at.y, sprite.pose(corner, ms, flip))
}

fn maren(text: &str) -> Speech<bool> {
    Speech::new(text).by("Maren").portrait(&FACE)
}

fn theme() -> Theme {
    let (font, colors) = (res::font::TEXT.load(), None);
    Theme { font, colors }
}

fn panel() -> NinePatch {
    NinePatch::new(&PANEL)
}

fn setup() -> Setup {
    let setup = Setup::new().assets(res::PACK).fixed_timestep(60);
    setup.mode(Mode::Vesa640x480)
}

fn main() -> Result<ExitCode> {
    BaseGame::start(setup(), ())?.run(Village::new())
}
