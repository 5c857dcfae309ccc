package ecs_test

import "github.com/sortie/sortie/ecs"

// Components of assorted sizes, two of which hold pointers.
type (
	Name   struct{ Text string }
	Path   struct{ Points []Position }
	Health struct{ Now, Most, Shield int32 }
	Team   uint8
	Bones  [10]float32
)

func tens(w *ecs.World) *ecs.Map10[C1, C2, C3, C4, C5, C6, C7, C8, C9, C10] {
	return ecs.NewMap10[C1, C2, C3, C4, C5, C6, C7, C8, C9, C10](w)
}

// A population is the ways to fill and empty a world of n entities.
type population struct {
	world                                    *ecs.World
	entities                                 []ecs.Entity
	spawn, spawnBatch, despawn, despawnBatch func()
}

func newPopulation(n int) *population {
	w, entities := ecs.NewWorld(), make([]ecs.Entity, n)
	all := ecs.NewQuery(w)
	return &population{
		world: w, entities: entities,
		despawnBatch: func() { w.DespawnBatch(all) },
		despawn: func() {
			for _, e := range entities {
				w.Despawn(e)
			}
		},
	}
}

func ofTwo(n int) *population {
	p := newPopulation(n)
	movers, entities := ecs.NewMap2[Position, Velocity](p.world), p.entities
	p.spawnBatch = func() { movers.SpawnBatch(n, nil) }
	p.spawn = func() {
		for i := range entities {
			entities[i] = movers.Spawn(Position{1, 2}, Velocity{3, 4})
		}
	}
	return p
}

func ofTen(n int) *population {
	p := newPopulation(n)
	m, entities := tens(p.world), p.entities
	p.spawnBatch = func() { m.SpawnBatch(n, nil) }
	p.spawn = func() {
		for i := range entities {
			entities[i] = m.Spawn(C1{}, C2{}, C3{}, C4{}, C5{}, C6{}, C7{}, C8{}, C9{}, C10{})
		}
	}
	return p
}

func (p *population) cycle() {
	p.spawn()
	p.despawn()
}

func spawnDespawn(n int) (work, between func()) { return ofTwo(n).cycle, nil }

func spawnDespawnObserved(n int) (work, between func()) {
	p := ofTwo(n)
	p.world.OnSpawn(func(ecs.Entity) { sink++ })
	p.world.OnDespawn(func(ecs.Entity) { sink-- })
	return p.cycle, nil
}

func spawn(n int) (work, between func())          { p := ofTwo(n); return p.spawn, p.despawnBatch }
func spawn10(n int) (work, between func())        { p := ofTen(n); return p.spawn, p.despawnBatch }
func despawn(n int) (work, between func())        { p := ofTwo(n); return p.despawn, p.spawn }
func despawn10(n int) (work, between func())      { p := ofTen(n); return p.despawn, p.spawn }
func batchSpawn(n int) (work, between func())     { p := ofTwo(n); return p.spawnBatch, p.despawnBatch }
func batchSpawn10(n int) (work, between func())   { p := ofTen(n); return p.spawnBatch, p.despawnBatch }
func batchDespawn(n int) (work, between func())   { p := ofTwo(n); return p.despawnBatch, p.spawnBatch }
func batchDespawn10(n int) (work, between func()) { p := ofTen(n); return p.despawnBatch, p.spawnBatch }

func batchSpawnFilled(n int) (work, between func()) {
	p := newPopulation(n)
	movers := ecs.NewMap2[Position, Velocity](p.world)
	return func() {
		movers.SpawnBatch(n, func(_ int, _ ecs.Entity, pos *Position, vel *Velocity) { pos.X, vel.X = 1, 2 })
	}, p.despawnBatch
}

func spawnGrowing(n int) (work, between func()) {
	p := ofTwo(n)
	return func() { p.spawn() }, func() { p = ofTwo(n) }
}

func batchSpawnGrowing(n int) (work, between func()) {
	p := ofTwo(n)
	return func() { p.spawnBatch() }, func() { p = ofTwo(n) }
}

var latestWorld *ecs.World

func newWorld(int) (work, between func()) { return func() { latestWorld = ecs.NewWorld() }, nil }

// toggleVelocity adds a velocity to each of the world's entities, then removes it.
func toggleVelocity(w *ecs.World) func() {
	var entities []ecs.Entity
	for e := range w.All() {
		entities = append(entities, e)
	}
	velocities := ecs.NewMap1[Velocity](w)
	return func() {
		for _, e := range entities {
			velocities.Add(e, Velocity{1, 1})
		}
		for _, e := range entities {
			velocities.Remove(e)
		}
	}
}

func toggleVelocityInBatches(w *ecs.World) func() {
	velocities, all := ecs.NewMap1[Velocity](w), ecs.NewQuery1[Position](w)
	return func() {
		velocities.AddBatch(all, Velocity{1, 1})
		velocities.RemoveBatch(all)
	}
}

func stillWorld(n int) *ecs.World {
	w := ecs.NewWorld()
	ecs.NewMap1[Position](w).SpawnBatch(n, nil)
	return w
}

func wideWorld(n int) *ecs.World {
	w := ecs.NewWorld()
	ecs.NewMap11[Position, C1, C2, C3, C4, C5, C6, C7, C8, C9, C10](w).SpawnBatch(n, nil)
	return w
}

func addRemove(n int) (work, between func())      { return toggleVelocity(stillWorld(n)), nil }
func addRemove10(n int) (work, between func())    { return toggleVelocity(wideWorld(n)), nil }
func batchAddRemove(n int) (work, between func()) { return toggleVelocityInBatches(stillWorld(n)), nil }
func batchAddRemove10(n int) (work, between func()) {
	return toggleVelocityInBatches(wideWorld(n)), nil
}

func addRemoveMixed(n int) (work, between func()) {
	w := ecs.NewWorld()
	ecs.NewMap6[Name, Path, Health, Team, Bones, Frozen](w).SpawnBatch(n, nil)
	return toggleVelocity(w), nil
}

func spawnDespawnInLoop(n int) (work, between func()) {
	w, _ := movingWorld(n)
	movers, all := ecs.NewMap2[Position, Velocity](w), ecs.NewQuery2[Position, Velocity](w)
	return func() {
		for e, row := range all.All() {
			pos, vel := row.Get()
			w.Despawn(e)
			movers.Spawn(*pos, *vel)
		}
	}, nil
}

func addRemoveInLoop(n int) (work, between func()) {
	w := stillWorld(n)
	velocities, all := ecs.NewMap1[Velocity](w), ecs.NewQuery1[Position](w)
	return func() {
		for e := range all.All() {
			velocities.Add(e, Velocity{1, 1})
		}
		for e := range all.All() {
			velocities.Remove(e)
		}
	}, nil
}

// families makes parents of three children each, visits the children by parent,
// and despawns everything through the parents.
func families(n int) (work, between func()) {
	w, parents := ecs.NewWorld(), make([]ecs.Entity, n/4)
	roots, children := ecs.NewMap1[Position](w), ecs.NewMap2[Position, ecs.ChildOf](w)
	childOf, placed := ecs.NewRelation[ecs.ChildOf](w), ecs.NewQuery1[Position](w)
	return func() {
		for i := range parents {
			parents[i] = roots.Spawn(Position{})
			for range 3 {
				childOf.Set(children.Spawn(Position{}, ecs.ChildOf{}), parents[i])
			}
		}
		for _, parent := range parents {
			for _, row := range placed.Related(childOf, parent) {
				row.Get().X++
			}
			w.Despawn(parent)
		}
	}, nil
}

// uncached spawns, adds, reads, removes and despawns without a map.
func uncached(n int) (work, between func()) {
	w := ecs.NewWorld()
	position, entities := ecs.IDOf[Position](w), make([]ecs.Entity, n)
	return func() {
		for i := range entities {
			entities[i] = w.SpawnIDs(position)
			ecs.Add(w, entities[i], Velocity{1, 1})
		}
		for _, e := range entities {
			sink += ecs.Get[Velocity](w, e).X
			ecs.Remove[Velocity](w, e)
			w.Despawn(e)
		}
	}, nil
}
