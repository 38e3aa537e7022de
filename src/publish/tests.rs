//! The table of moves against each kind's own search.

use crate::budget::{Budget, Meter};
use crate::game::MoveTable;
use crate::puzzle::load;

const MAZE: &str = "kind = 'chase'
map = '''
+-+-+-+-+
|. K|H .|
+ + + +=+
|P . . .E
+ +-+ + +
|. .|. X|
+-+-+-+-+
'''
walkers = { P = { role = 'player' }, H = { role = 'hunter', prefer = 'vertical' } }";

#[test]
fn every_position_has_the_way_on_that_a_search_finds() {
    let pouring = [
        "jugs = [{ capacity = 10, start = 10 }, 7, 3]\ngoal.split = 2",
        "jugs = [3, 5, 7]\nrules.tap = true\ngoal = { measure = 1, minimize = 'volume' }",
        "jugs = [{ capacity = 9, start = 9 }, 5, 3]\nrules.drain = true\ngoal.levels = { A = 4, C = 2 }",
        "jugs = [4, 10]\nrules.tap = true\ngoal = { measure = 7, closest = 'below' }",
    ];
    let (budget, mut ways, mut dead_ends) = (Budget::default(), 0, 0);
    for text in
        pouring.map(|keys| format!("kind = 'pouring'\n{keys}")).into_iter().chain([MAZE.into()])
    {
        let puzzle = load(&text).unwrap();
        let game = puzzle.abilities().game().unwrap();
        let table = MoveTable::of(game, &Meter::new(&budget)).unwrap().unwrap();
        assert_eq!(table.entries[table.start].position, game.start());
        assert!(table.entries.is_sorted_by(|a, b| a.position < b.position));
        let miss = game.best(&game.start(), 0, &budget).unwrap().map_or(0, |best| best.miss);
        for (entry, way) in table.entries.iter().zip(table.ways_on(miss)) {
            let best = game.best(&entry.position, 0, &budget).unwrap();
            assert_eq!(way, best.filter(|best| best.miss == miss), "{text}\n{:?}", entry.position);
            *if way.is_some() { &mut ways } else { &mut dead_ends } += 1;
        }
    }
    assert!(ways > 100 && dead_ends > 10, "{ways} and {dead_ends}");
}
