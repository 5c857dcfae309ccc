package ecs_test

import (
	"math"
	"math/rand/v2"

	"github.com/sortie/sortie/ecs"
)

type (
	C1  Position
	C2  Position
	C3  Position
	C4  Position
	C5  Position
	C6  Position
	C7  Position
	C8  Position
	C9  Position
	C10 Position
)

var sink float64

func sliceLoop(n int) (work, between func()) {
	positions, velocities := make([]Position, n), make([]Velocity, n)
	for i := range velocities {
		velocities[i] = Velocity{1, 1}
	}
	return func() { advance(positions, velocities) }, nil
}

func advance(positions []Position, velocities []Velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		pos, vel := &positions[i], &velocities[i]
		pos.X += vel.X
		pos.Y += vel.Y
	}
}

func movingWorld(n int) (*ecs.World, []ecs.Entity) {
	w, entities := ecs.NewWorld(), make([]ecs.Entity, n)
	ecs.NewMap2[Position, Velocity](w).SpawnBatch(n, func(i int, e ecs.Entity, _ *Position, vel *Velocity) {
		entities[i], *vel = e, Velocity{1, 1}
	})
	return w, entities
}

// scatter spawns n entities with the given components, spread evenly over every
// combination of the first `extras` of C1 to C8.
func scatter(w *ecs.World, n, extras int, ids ...ecs.ID) {
	all := []ecs.ID{
		ecs.IDOf[C1](w), ecs.IDOf[C2](w), ecs.IDOf[C3](w), ecs.IDOf[C4](w),
		ecs.IDOf[C5](w), ecs.IDOf[C6](w), ecs.IDOf[C7](w), ecs.IDOf[C8](w),
	}
	for i := range n {
		these := ids[:len(ids):len(ids)]
		for bit, id := range all[:extras] {
			if i>>bit&1 != 0 {
				these = append(these, id)
			}
		}
		w.SpawnIDs(these...)
	}
}

type movement struct {
	movers *ecs.Query2[Position, Velocity]
}

func (m *movement) update() {
	for _, row := range m.movers.All() {
		pos, vel := row.Get()
		pos.X += vel.X
		pos.Y += vel.Y
	}
}

func moveAll(w *ecs.World) func() { return (&movement{ecs.NewQuery2[Position, Velocity](w)}).update }

func query(n int) (work, between func()) {
	w, _ := movingWorld(n)
	return moveAll(w), nil
}

func queryTables(n int) (work, between func()) {
	w, _ := movingWorld(n)
	movers := ecs.NewQuery2[Position, Velocity](w)
	return func() {
		for _, columns := range movers.Tables() {
			advance(columns.Get())
		}
	}, nil
}

func query32Archetypes(n int) (work, between func()) {
	w := ecs.NewWorld()
	scatter(w, n, 5, ecs.IDOf[Position](w), ecs.IDOf[Velocity](w))
	return moveAll(w), nil
}

func queryAmong256(n int) (work, between func()) {
	w, _ := movingWorld(n)
	scatter(w, 4*n, 8, ecs.IDOf[Position](w))
	return moveAll(w), nil
}

func query4(n int) (work, between func()) {
	w := ecs.NewWorld()
	ecs.NewMap4[C1, C2, C3, C4](w).SpawnBatch(n, nil)
	q := ecs.NewQuery4[C1, C2, C3, C4](w)
	return func() {
		for _, row := range q.All() {
			a, b, c, d := row.Get()
			a.X += b.X + c.X + d.X
		}
	}, nil
}

func query8(n int) (work, between func()) {
	w := ecs.NewWorld()
	ecs.NewMap8[C1, C2, C3, C4, C5, C6, C7, C8](w).SpawnBatch(n, nil)
	q := ecs.NewQuery8[C1, C2, C3, C4, C5, C6, C7, C8](w)
	return func() {
		for _, row := range q.All() {
			a, b, c, d, e, f, g, h := row.Get()
			a.X += b.X + c.X + d.X + e.X + f.X + g.X + h.X
		}
	}, nil
}

// The next two have the same body written out, as its size is what they test.

func longBody(n int) (work, between func()) {
	w, _ := movingWorld(n)
	movers := ecs.NewQuery2[Position, Velocity](w)
	return func() {
		bounces := 0
		for e, row := range movers.All() {
			pos, vel := row.Get()
			dx, dy := 320-pos.X, 180-pos.Y
			if distance := math.Sqrt(dx*dx + dy*dy); distance > 40 {
				vel.X += dx / distance * 0.3
				vel.Y += dy / distance * 0.3
			}
			vel.X *= 0.999
			vel.Y = vel.Y*0.999 + 0.05
			if speed := vel.X*vel.X + vel.Y*vel.Y; speed > 64 {
				scale := 8 / math.Sqrt(speed)
				vel.X *= scale
				vel.Y *= scale
			}
			pos.X += vel.X
			pos.Y += vel.Y
			if pos.X < 0 {
				pos.X, vel.X = -pos.X, -vel.X
				bounces++
			} else if pos.X > 640 {
				pos.X, vel.X = 1280-pos.X, -vel.X
				bounces++
			}
			if pos.Y < 0 {
				pos.Y, vel.Y = -pos.Y, -vel.Y
				bounces++
			} else if pos.Y > 360 {
				pos.Y, vel.Y = 720-pos.Y, -vel.Y
				bounces++
			}
			if math.IsNaN(pos.X) {
				w.Despawn(e)
			}
		}
		sink += float64(bounces)
	}, nil
}

func longBodySlices(n int) (work, between func()) {
	positions, velocities := make([]Position, n), make([]Velocity, n)
	for i := range velocities {
		velocities[i] = Velocity{1, 1}
	}
	return func() {
		bounces := 0
		for i := range positions {
			pos, vel := &positions[i], &velocities[i]
			dx, dy := 320-pos.X, 180-pos.Y
			if distance := math.Sqrt(dx*dx + dy*dy); distance > 40 {
				vel.X += dx / distance * 0.3
				vel.Y += dy / distance * 0.3
			}
			vel.X *= 0.999
			vel.Y = vel.Y*0.999 + 0.05
			if speed := vel.X*vel.X + vel.Y*vel.Y; speed > 64 {
				scale := 8 / math.Sqrt(speed)
				vel.X *= scale
				vel.Y *= scale
			}
			pos.X += vel.X
			pos.Y += vel.Y
			if pos.X < 0 {
				pos.X, vel.X = -pos.X, -vel.X
				bounces++
			} else if pos.X > 640 {
				pos.X, vel.X = 1280-pos.X, -vel.X
				bounces++
			}
			if pos.Y < 0 {
				pos.Y, vel.Y = -pos.Y, -vel.Y
				bounces++
			} else if pos.Y > 360 {
				pos.Y, vel.Y = 720-pos.Y, -vel.Y
				bounces++
			}
			if math.IsNaN(pos.X) {
				*pos = Position{}
			}
		}
		sink += float64(bounces)
	}, nil
}

// orbit is limited by arithmetic, not by memory, so more processors can help.
func orbit(positions []Position, velocities []Velocity) {
	for i := range positions {
		sin, cos := math.Sincos(positions[i].X)
		positions[i].X += cos * velocities[i].X
		positions[i].Y += sin * velocities[i].Y
	}
}

func serial(n int) (work, between func()) {
	w, _ := movingWorld(n)
	movers := ecs.NewQuery2[Position, Velocity](w)
	return func() {
		for _, columns := range movers.Tables() {
			orbit(columns.Get())
		}
	}, nil
}

func parallel(n int) (work, between func()) {
	w, _ := movingWorld(n)
	movers := ecs.NewQuery2[Position, Velocity](w)
	step := func(_ *ecs.Chunk, columns ecs.Columns2[Position, Velocity]) { orbit(columns.Get()) }
	return func() { movers.Parallel(step) }, nil
}

func shuffledWorld(n int) (*ecs.World, []ecs.Entity) {
	w, entities := movingWorld(n)
	rand.New(rand.NewPCG(1, 2)).Shuffle(n, func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
	return w, entities
}

func randomAccess(n int) (work, between func()) {
	w, entities := shuffledWorld(n)
	positions := ecs.NewMap1[Position](w)
	return func() {
		sum := 0.0
		for _, e := range entities {
			sum += positions.Get(e).X
		}
		sink += sum
	}, nil
}

func randomAccess2(n int) (work, between func()) {
	w, entities := shuffledWorld(n)
	movers := ecs.NewMap2[Position, Velocity](w)
	return func() {
		for _, e := range entities {
			pos, vel := movers.Get(e)
			pos.X += vel.X
		}
	}, nil
}

func fourComponentWorld(n int) *ecs.World {
	w := ecs.NewWorld()
	ecs.NewMap4[C1, C2, C3, C4](w).SpawnBatch(n, nil)
	return w
}

func checksum(n int) (work, between func()) {
	w := fourComponentWorld(n)
	return func() { sink += float64(w.Checksum()) }, nil
}

func copyTwice(n int) (work, between func()) {
	state, saved := make([][4]Position, n), make([][4]Position, n)
	return func() {
		copy(saved, state)
		copy(state, saved)
	}, nil
}

func snapshotRestore(n int) (work, between func()) {
	w, saved := fourComponentWorld(n), new(ecs.Snapshot)
	return func() {
		w.Snapshot(saved)
		w.Restore(saved)
	}, nil
}
