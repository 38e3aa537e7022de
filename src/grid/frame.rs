//! A board in a picture: where its cells are, and its blocks, lines and thin walls.

use itertools::Itertools;

use super::{Board, Cell, Facing, Pose, Side};
use crate::render::svg::{Canvas, FAINT, Font, INK, Pen, Point, RULE, Shape, WIDTH, round_step};

const LARGEST_CELL: f64 = 46.0;
const MOST_HEIGHT: f64 = 660.0;
const LEAST_SIDE: f64 = 46.0;
/// The room for row numbers.
const GUTTER: f64 = 44.0;
/// A board with more rows or columns has its walls drawn in blocks of several cells.
const MOST_BLOCKS: u32 = 220;
/// A board with more cells has its thin walls left out.
const MOST_FENCED: usize = 25_000;
/// For a block with few, some, many and only walls.
const SHADES: [&str; 4] = ["#d9dee3", "#b4bcc5", "#848e99", "#4b545e"];

/// Where the cells of a board are in the picture.
pub(crate) struct Frame<'a> {
    pub board: &'a Board,
    corner: Point,
    /// The width and the height of a cell.
    cell: (f64, f64),
}

impl<'a> Frame<'a> {
    /// A board by itself, in the middle of the picture.
    pub fn new(board: &'a Board, y: f64) -> Self {
        let (columns, rows) = (f64::from(board.columns), f64::from(board.rows));
        let size = LARGEST_CELL.min((WIDTH - 2.0 * GUTTER) / columns).min(MOST_HEIGHT / rows);
        // A board that would be a sliver is stretched.
        let side = |cells: f64| if size < 4.0 { size.max(LEAST_SIDE / cells) } else { size };
        let cell = (side(columns), side(rows));
        Frame { board, corner: Point((WIDTH - cell.0 * columns) / 2.0, y), cell }
    }

    /// A board with square cells of a size, such as one of several panels.
    pub fn panel(board: &'a Board, corner: Point, size: f64) -> Self {
        Frame { board, corner, cell: (size, size) }
    }

    pub fn at(&self, column: f64, row: f64) -> Point {
        self.corner.plus(column * self.cell.0, row * self.cell.1)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let [row, column] = cell.numbers().map(f64::from);
        self.at(column - 0.5, row - 0.5)
    }

    /// `cells` ahead of the middle of a pose's cell.
    pub fn ahead(&self, pose: Pose, cells: f64) -> Point {
        let (down, across) = pose.facing.offset();
        self.centre(pose.cell)
            .plus(f64::from(across) * cells * self.cell.0, f64::from(down) * cells * self.cell.1)
    }

    /// The nearest point on the board.
    pub fn within(&self, Point(x, y): Point) -> Point {
        let far = self.at(self.board.columns.into(), self.board.rows.into());
        Point(x.clamp(self.corner.0, far.0), y.clamp(self.corner.1, far.1))
    }

    pub fn bottom(&self) -> f64 {
        self.at(0.0, self.board.rows.into()).1
    }

    pub fn size(&self) -> f64 {
        self.cell.0.min(self.cell.1)
    }

    /// The two ends of the side that a pose looks at.
    pub fn side(&self, pose: Pose) -> [Point; 2] {
        let (middle, (down, across)) = (self.ahead(pose, 0.5), pose.facing.offset());
        let (x, y) = (f64::from(down.abs()) * self.cell.0, f64::from(across.abs()) * self.cell.1);
        [middle.plus(-x / 2.0, -y / 2.0), middle.plus(x / 2.0, y / 2.0)]
    }

    /// How thick a thin wall is drawn.
    pub fn thickness(&self) -> f64 {
        (0.09 * self.size()).clamp(0.5, 3.6)
    }

    /// Draws the board without its gates and marks, and says in sentences what it left out.
    pub fn draw(&self, canvas: &mut Canvas) -> Vec<String> {
        let blocks = self.blocks(canvas).map(|(rows, columns)| {
            format!("Single walls are left out: each block of {rows} by {columns} cells is shaded by how many it has.")
        });
        let (rows, columns) = (f64::from(self.board.rows), f64::from(self.board.columns));
        if self.size() >= 8.0 {
            let mut lines = Shape::default();
            for row in (1..self.board.rows).map(f64::from) {
                lines.line(&[self.at(0.0, row), self.at(columns, row)]);
            }
            for column in (1..self.board.columns).map(f64::from) {
                lines.line(&[self.at(column, 0.0), self.at(column, rows)]);
            }
            canvas.stroke(&lines, Pen::Solid(RULE, 0.8));
        }
        let is_crowded = self.board.has_thin_walls() && self.board.cells() > MOST_FENCED;
        if self.board.has_thin_walls() && !is_crowded {
            canvas.stroke(&self.thin_walls(), Pen::Solid(INK, self.thickness()));
        } else {
            let (width, height) = (columns * self.cell.0, rows * self.cell.1);
            let pen = Pen::Solid(FAINT, 1.5);
            canvas.stroke(Shape::default().rectangle(self.corner, width, height), pen);
        }
        let thin = is_crowded.then(|| "The thin walls are too many to show.".into());
        blocks.into_iter().chain(thin).collect()
    }

    /// Each straight run of thin walls as one line, those of the border too.
    fn thin_walls(&self) -> Shape {
        let (Board { rows, columns, .. }, mut shape) = (self.board, Shape::default());
        let mut trace = |poses: &mut dyn Iterator<Item = Pose>| {
            let runs = poses.chunk_by(|pose| self.board.side(pose.cell, pose.facing) == Side::Wall);
            for (_, mut run) in runs.into_iter().filter(|&(is_wall, _)| is_wall) {
                let Some(first) = run.next() else { continue };
                shape.line(&[self.side(first)[0], self.side(run.last().unwrap_or(first))[1]]);
            }
        };
        let pose = |row, column, facing| Pose { cell: Cell { row, column }, facing };
        for (row, facing) in (0..*rows).map(|row| (row, Facing::South)).chain([(0, Facing::North)])
        {
            trace(&mut (0..*columns).map(|column| pose(row, column, facing)));
        }
        for (column, facing) in
            (0..*columns).map(|at| (at, Facing::East)).chain([(0, Facing::West)])
        {
            trace(&mut (0..*rows).map(|row| pose(row, column, facing)));
        }
        shape
    }

    /// Returns the rows and columns of a block, if it is more than one cell.
    fn blocks(&self, canvas: &mut Canvas) -> Option<(u32, u32)> {
        let board = self.board;
        let (tall, wide) = (board.rows.div_ceil(MOST_BLOCKS), board.columns.div_ceil(MOST_BLOCKS));
        let across = board.columns.div_ceil(wide) as usize;
        let mut counts = vec![0u32; board.rows.div_ceil(tall) as usize * across];
        for Cell { row, column } in board.walls.ones().map(|index| board.cell(index)) {
            counts[(row / tall) as usize * across + (column / wide) as usize] += 1;
        }
        let mut shapes = <[Shape; SHADES.len()]>::default();
        let shade = |walls: u32| (walls * SHADES.len() as u32).div_ceil(tall * wide) as usize;
        for (top, counts) in (0..).step_by(tall as usize).zip(counts.chunks(across)) {
            let mut left = 0;
            for run in counts.chunk_by(|&a, &b| shade(a) == shade(b)) {
                let (right, bottom) =
                    (board.columns.min(left + run.len() as u32 * wide), board.rows.min(top + tall));
                if let Some(shade) = shade(run[0]).checked_sub(1) {
                    let (width, height) = (
                        f64::from(right - left) * self.cell.0,
                        f64::from(bottom - top) * self.cell.1,
                    );
                    shapes[shade].rectangle(self.at(left.into(), top.into()), width, height);
                }
                left = right;
            }
        }
        shapes.iter().zip(SHADES).for_each(|(shape, colour)| canvas.fill(shape, colour));
        (tall * wide > 1).then_some((tall, wide))
    }

    /// Numbers the rows and the columns, `gap` away from the board.
    pub fn number(&self, canvas: &mut Canvas, gap: f64) {
        let (rows, columns) = (f64::from(self.board.rows), f64::from(self.board.columns));
        let numbers = |cells: u32, pixels: f64, each: f64| {
            let step = round_step(cells.into(), f64::from(cells) * pixels / each) as u32;
            (step..=cells)
                .step_by(step as usize)
                .map(|number| (number.to_string(), f64::from(number) - 0.5))
        };
        for (number, row) in
            numbers(self.board.rows, self.cell.1, if rows < 100.0 { 16.0 } else { 48.0 })
        {
            canvas.text(
                self.at(0.0, row).plus(-gap, 0.0),
                &number,
                Font { anchor: "end", ..Font::new(11.0, FAINT) },
            );
        }
        for (number, column) in
            numbers(self.board.columns, self.cell.0, if columns < 100.0 { 20.0 } else { 64.0 })
        {
            canvas.text(
                self.at(column, 0.0).plus(0.0, -gap - 4.0),
                &number,
                Font::centred(11.0, FAINT),
            );
        }
    }
}
