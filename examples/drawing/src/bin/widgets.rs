//! Every widget, and a dialog, for keyboard, mouse or joystick. Esc quits.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::art::{DUSK, gradient};
use mode13::prelude::*;
use mode13::ui::{Event, Page};

mode13::entry!(main);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Widget {
    Name,
    Skill,
    Music,
    Volume,
    Place,
    Start,
    Quit,
    Leave,
    Stay,
}
use Widget::*;

struct Voyage(Page<Widget>);

fn page() -> Page<Widget> {
    let kinds = ["Amber", "Coral", "Misty", "Silent", "Windy"];
    let places = ["Bay", "Caves", "Harbour", "Reef"];
    let places = kinds.map(|kind| places.map(|place| format!("{kind} {place}")));
    Page::new("New voyage")
        .line_edit(Name, "Captain", "Zoë", 24)
        .choice(Skill, "Seas", ["Calm", "Choppy", "Stormy"], 1)
        .checkbox(Music, "Music", true)
        .slider(Volume, "Volume", 0..=20, 14)
        .label("Where to?")
        .list(Place, 5, places.into_iter().flatten())
        .buttons([(Start, "Set sail"), (Quit, "Quit")])
        .width(200)
}

impl Screen for Voyage {
    fn show(&mut self, ctx: &mut Context) -> Result {
        gradient(ctx.background, &DUSK);
        ctx.set_pointer(Pointer::Arrow);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let page = &mut self.0;
        while let Some(event) = page.poll(ctx) {
            match event {
                Event::Changed(Music) => page.set_enabled(Volume, page.is_checked(Music)),
                Event::Pressed(Name) => page.focus(Skill),
                Event::Pressed(Start | Place) => {
                    let (name, place) = (page.text(Name), page.text(Place));
                    let news = format!("Captain {name} sails for\n{place}.");
                    page.open(Page::new("Anchors up").label(news).button(Stay, "OK"));
                }
                Event::Pressed(Quit) => {
                    let question = Page::new("Quit").label("Go back to DOS?");
                    page.open(question.buttons([(Leave, "Yes"), (Stay, "No")]));
                }
                Event::Pressed(Leave) | Event::Cancelled => ctx.quit(),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        self.0.draw(ctx, canvas);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("voyage", Voyage(page()))?;
    game.run("voyage")
}
