package autopilot

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	// stepTicks is the time between two decisions, and between two layers of a chart.
	stepTicks = 4
	steps     = 30
	// nearSteps is how far ahead the ship keeps a wide clearance. Beyond it, any way through will do.
	nearSteps = 10
	// A cell is half of what the ship flies in a step, within limits that let the field's height fit in a word.
	smallestCell, largestCell = 3.8, 5.4
	maxColumns                = 128
)

// layer has a word for each column of cells on the screen, and a bit for each row.
type layer [maxColumns + 2]uint64

// caution is a set of safety margins. The pilot plans with the first of cautions that leaves it a move.
type caution struct {
	shots, bodies, terrain float32 // the clearance that it gives each, in pixels
	strides                int     // cells a step, after the first: 1 keeps half of its speed in hand
	steps                  int
}

var cautions = [...]caution{
	{8, 18, 4, 1, steps}, {6, 12, 3, 2, steps}, {3, 5, 2, 2, steps}, {1, 1, 1, 2, steps},
	{3, 5, 2, 2, 12}, {1, 1, 1, 2, 6}, {0, 0, 0, 2, 2},
}

// chart is a grid over the screen, with the ship exactly on a cell. Working
// back from the far future, it finds the cells from which there is a way on.
type chart struct {
	origin        geom.Vec // of cell (0, 0); column 0 and the last lie outside the field
	cell          float32
	column, row   int // the ship's
	columns, rows int
	hull          geom.Rect // about the ship's position
	delay         int       // ticks until the first step, in which the terrain moves on

	walls        []uint64 // for each column of the terrain, the rows that it blocks
	open, viable layer
}

// centerOn places the grid so that the ship is exactly on a cell.
func (c *chart) centerOn(ship geom.Vec, hull collide.Collider, speed float32) {
	c.cell = geom.Clamp(speed*stepTicks/2, smallestCell, largestCell)
	c.hull = hull.Shape.Bounds(hull.Offset)
	cells := func(distance float32) int { return int(geom.Clamp((distance-rules.ShipMargin)/c.cell, 0, maxColumns)) }
	c.column = min(cells(ship.X), maxColumns-1) + 1
	c.row = min(cells(ship.Y), 63)
	c.columns = min(c.column+cells(rules.ScreenWidth-ship.X), maxColumns)
	c.rows = min(c.row+1+cells(rules.FieldHeight-ship.Y), 64)
	c.origin = ship.Sub(geom.V(float32(c.column), float32(c.row)).Scale(c.cell))
}

// steer returns the velocity for the next step that comes nearest to goal and leaves a way on.
func (c *chart) steer(game *rules.Game, threats []threat, goal geom.Vec) geom.Vec {
	for _, care := range cautions {
		c.solve(game, threats, care)
		if c.open[c.column]>>c.row&1 == 0 && care.shots > 1 {
			continue
		}
		var best geom.Vec
		least := float32(-1)
		for dx := max(-2, -c.column); dx <= min(2, c.columns-c.column); dx++ {
			for dy := max(dx, -dx) - 2; dy <= 2-max(dx, -dx); dy++ {
				if c.row+dy < 0 || c.viable[c.column+dx]>>(c.row+dy)&1 == 0 {
					continue
				}
				way := goal.Sub(c.origin.Add(geom.V(float32(c.column+dx), float32(c.row+dy)).Scale(c.cell)))
				if cost := way.Mul(geom.V(1, 1.5)).Len(); least < 0 || cost < least {
					best = geom.V(float32(dx), float32(dy))
					least = cost
				}
			}
		}
		if least >= 0 {
			return best.Scale(c.cell / stepTicks)
		}
	}
	return goal.Sub(c.origin.Add(geom.V(float32(c.column), float32(c.row)).Scale(c.cell))).Unit().Scale(c.cell / 2)
}

// solve leaves in viable the cells in which the first step can end, and in open those that are safe during it.
func (c *chart) solve(game *rules.Game, threats []threat, care caution) {
	first := c.traceWalls(game, care)
	c.viable = layer{}
	for x := 1; x <= c.columns; x++ {
		c.viable[x] = ^uint64(0)
	}
	for step := care.steps - 1; ; step-- {
		c.clear(game, first, step, care.terrain)
		for i := range threats {
			c.block(&threats[i], step, care)
		}
		// A move is safe if both of its ends are clear of all that passes during the step.
		c.keepOpen()
		if step == 0 {
			return
		}
		for range care.strides {
			c.spread()
		}
		c.keepOpen()
	}
}

func (c *chart) keepOpen() {
	for x := 1; x <= c.columns; x++ {
		c.viable[x] &= c.open[x]
	}
}

// spread adds to viable the cells that are next to it.
func (c *chart) spread() {
	var left uint64
	for x := 1; x <= c.columns; x++ {
		here := c.viable[x]
		c.viable[x] = here | here<<1 | here>>1 | left | c.viable[x+1]
		left = here
	}
}

// span returns the rows in which the ship would reach between two heights.
func (c *chart) span(top, bottom float32) uint64 {
	from := int(geom.Clamp((top-c.hull.Max.Y-c.origin.Y)/c.cell+1, 0, 64))
	to := int(geom.Clamp((bottom-c.hull.Min.Y-c.origin.Y)/c.cell+1, 0, 64))
	return (1<<to - 1) &^ (1<<from - 1)
}

// traceWalls fills in walls for the terrain that will pass, and returns the first of its columns.
func (c *chart) traceWalls(game *rules.Game, care caution) (first int) {
	terrain, s := game.Stage().Terrain, game.Session
	from := terrain.Cell(geom.V(s.Scroll, 0))
	to := terrain.Cell(geom.V(s.Scroll+rules.ScreenWidth+geom.Mul(s.Pace, float32(c.delay+care.steps*stepTicks)), rules.FieldHeight-1))
	height := terrain.CellSize().Y
	c.walls = c.walls[:0]
	for x := from.X; x <= to.X; x++ {
		var rows uint64
		for y := 0; y <= to.Y; y++ {
			top := y
			for y <= to.Y && terrain.Solid(x, y) {
				y++
			}
			if y > top {
				rows |= c.span(geom.Mul(float32(top), height)-care.terrain, geom.Mul(float32(y), height)+care.terrain)
			}
		}
		c.walls = append(c.walls, rows)
	}
	return from.X
}

// clear sets open to the cells that the terrain leaves free during a step.
func (c *chart) clear(game *rules.Game, first, step int, clearance float32) {
	s, width := game.Session, game.Stage().Terrain.CellSize().X
	stride := geom.Mul(s.Pace, stepTicks)
	start := s.Scroll + geom.Mul(s.Pace, float32(c.delay)) + geom.Mul(stride, float32(step)) + c.origin.X - geom.Mul(float32(first), width)
	// Fixed point, in 65,536ths of the terrain's columns.
	fixed := func(x float32) int { return int(x / width * (1 << 16)) }
	left := fixed(start + c.hull.Min.X - clearance)
	right := fixed(start + c.hull.Max.X + clearance + stride)
	cell := fixed(c.cell)
	for x := 1; x <= c.columns; x++ {
		left, right = left+cell, right+cell
		open := uint64(1)<<c.rows - 1
		for i := max(left>>16, 0); i <= right>>16 && i < len(c.walls); i++ {
			open &^= c.walls[i]
		}
		c.open[x] = open
	}
}

// block takes out of open the cells that a threat passes through during a step.
func (c *chart) block(t *threat, step int, care caution) {
	from, early := t.predict(step * stepTicks)
	to, late := t.predict((step + 1) * stepTicks)
	if !early && !late {
		return
	}
	clearance := care.shots
	if t.steers {
		clearance = care.bodies
	}
	// The first steps ask for less clearance, so that a ship that is already too close can still move away.
	if step < 2 {
		clearance = geom.Mul(clearance, float32(step+2)/4)
	} else if step >= nearSteps {
		clearance = min(clearance, 3)
	}
	area := t.shape.Bounds(from).Union(t.shape.Bounds(to)).Grow(clearance)
	left := area.Min.X - c.hull.Max.X - c.origin.X
	right := area.Max.X - c.hull.Min.X - c.origin.X
	corner := geom.Mul(t.shape.Radius+clearance, 0.58)
	rows := c.span(area.Min.Y, area.Max.Y)
	for x := int(geom.Clamp(left/c.cell+1, 1, maxColumns+1)); x <= int(geom.Clamp(right/c.cell, 0, float32(c.columns))); x++ {
		// A rounded shape is taken as an octagon.
		along := geom.Mul(float32(x), c.cell)
		if cut := corner - min(along-left, right-along); cut > 0 {
			c.open[x] &^= c.span(area.Min.Y+cut, area.Max.Y-cut)
		} else {
			c.open[x] &^= rows
		}
	}
}
