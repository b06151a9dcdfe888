//! The rules, without the engine.

use gems::rules::*;
use mode13::math::Random;

const DROP: Input = Input {
    shift: 0,
    cycle: 0,
    hurry: false,
    drop: true,
};

fn play_out(game: &mut Game, mut input: impl FnMut(&Game) -> Input) {
    while !game.is_over() {
        game.tick(input(game));
    }
}

fn column(board: &Board, column: usize) -> Vec<Gem> {
    (0..16).map_while(|row| board.get(column, row)).collect()
}

#[test]
fn lines_and_falls_agree_with_a_search_of_every_cell() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let mut board = Board::default();
        for x in 0..COLUMNS {
            for _ in 0..random.below(6) {
                board.land(x, [(); 3].map(|()| random.below(4) as Gem));
            }
        }
        let mut expected = CellSet::default();
        for (x, y) in board.filled().iter() {
            for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let line =
                    [0, 1, 2].map(|n| (x + right * n, y.wrapping_add_signed(up * n as isize)));
                let is_alike = |&(a, b): &(usize, usize)| {
                    a < COLUMNS && b < 16 && board.get(a, b) == board.get(x, y)
                };
                if line.iter().all(is_alike) {
                    line.iter().for_each(|&(a, b)| expected.0[a] |= 1 << b);
                }
            }
        }
        assert_eq!(board.lines(), expected);

        let before = board;
        board.remove(&expected);
        for x in 0..COLUMNS {
            let rows = column(&before, x).into_iter().enumerate();
            let kept = rows.filter(|(y, _)| expected.0[x] >> y & 1 == 0);
            assert_eq!(column(&board, x), kept.map(|it| it.1).collect::<Vec<_>>());
            assert_eq!(board.height(x), column(&board, x).len());
        }
    }
}

#[test]
fn stars_clear_the_kind_beneath_them() {
    let mut board = Board::default();
    board.land(0, [1, 2, 1]);
    board.land(4, [3, 1, 2]);
    let cells = board.land(0, [STAR; 3]);
    board.remove(&cells);
    assert_eq!(
        (column(&board, 0), column(&board, 4)),
        (vec![2], vec![3, 2])
    );
}

#[test]
fn the_second_link_of_a_chain_pays_double() {
    let mut game = Game::new(0, 1);
    game.board.land(ENTRY_COLUMN, [1, 1, 0]);
    game.next = [0, 0, 1];
    let mut paid = Vec::new();
    while paid.len() < 2 {
        game.tick(DROP);
        paid.extend(game.events.iter().filter_map(|event| match event {
            Event::Matched(_, points) => Some(*points),
            _ => None,
        }));
    }
    assert_eq!((paid, game.summary.best_chain), (vec![30, 60], 2));
}

#[test]
fn a_player_who_only_drops_loses_and_the_bot_mostly_wins() {
    let mut wins = 0;
    for seed in 0..10 {
        let mut careless = Game::new(seed, 1);
        play_out(&mut careless, |_| DROP);
        assert!(matches!(careless.phase, Phase::Lost));

        let (mut game, mut bot) = (Game::new(seed, 1), Bot::default());
        play_out(&mut game, |game| bot.input(game));
        assert!(game.summary.level >= 5, "{:?}", game.summary);
        wins += u32::from(matches!(game.phase, Phase::Won));
    }
    assert!(wins > 5, "{wins}");
}
