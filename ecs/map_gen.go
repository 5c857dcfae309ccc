// Code generated from internal/generate/map.tmpl. DO NOT EDIT.

package ecs

// Map1 spawns, reads and changes entities by 1 component. Make it once
// and keep it.
type Map1[A any] struct {
	direct direct
	componentSet
	components [1]*component
	places     [1]int // of the components among the columns of table
}

// NewMap1 returns a map for the components, which must differ.
func NewMap1[A any](w *World) *Map1[A] {
	c := componentOf[A](w)
	if m, ok := c.map1.(*Map1[A]); ok {
		return m
	}
	m := &Map1[A]{components: [...]*component{componentOf[A](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	c.map1, c.direct = m, &m.direct
	w.updateDirect(c)
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map1[A]) Get(entity Entity) (a *A) {
	inline(func() { a = lookup[A](&m.direct, entity) })
	return a
}

// Spawn makes an entity with the components.
func (m *Map1[A]) Spawn(a A) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map1[A]) SpawnBatch(n int, fill func(int, Entity, *A)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map1[A]) Add(entity Entity, a A) { m.alter(entity, m.add, a) }

// Exchange is old.Remove and Add in one move.
func (m *Map1[A]) Exchange(entity Entity, old ComponentSet, a A) {
	m.alter(entity, m.replacing(old), a)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map1[A]) AddBatch(s Selection, a A) { m.alterBatch(s, m.add, a) }

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map1[A]) ExchangeBatch(s Selection, old ComponentSet, a A) {
	m.alterBatch(s, m.replacing(old), a)
}

func (m *Map1[A]) alter(entity Entity, how *change, a A) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		m.world.commit()
	}
}

func (m *Map1[A]) alterBatch(s Selection, how *change, a A) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	m.world.alterBatch(tables, how, t, row)
}

// Map2 spawns, reads and changes entities by 2 components. Make it once
// and keep it.
type Map2[A, B any] struct {
	componentSet
	components [2]*component
	places     [2]int // of the components among the columns of table
}

// NewMap2 returns a map for the components, which must differ.
func NewMap2[A, B any](w *World) *Map2[A, B] {
	m := &Map2[A, B]{components: [...]*component{componentOf[A](w), componentOf[B](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map2[A, B]) Get(entity Entity) (a *A, b *B) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
		}
	})
	return a, b
}

// Spawn makes an entity with the components.
func (m *Map2[A, B]) Spawn(a A, b B) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map2[A, B]) SpawnBatch(n int, fill func(int, Entity, *A, *B)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map2[A, B]) Add(entity Entity, a A, b B) { m.alter(entity, m.add, a, b) }

// Exchange is old.Remove and Add in one move.
func (m *Map2[A, B]) Exchange(entity Entity, old ComponentSet, a A, b B) {
	m.alter(entity, m.replacing(old), a, b)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map2[A, B]) AddBatch(s Selection, a A, b B) { m.alterBatch(s, m.add, a, b) }

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map2[A, B]) ExchangeBatch(s Selection, old ComponentSet, a A, b B) {
	m.alterBatch(s, m.replacing(old), a, b)
}

func (m *Map2[A, B]) alter(entity Entity, how *change, a A, b B) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		m.world.commit()
	}
}

func (m *Map2[A, B]) alterBatch(s Selection, how *change, a A, b B) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	m.world.alterBatch(tables, how, t, row)
}

// Map3 spawns, reads and changes entities by 3 components. Make it once
// and keep it.
type Map3[A, B, C any] struct {
	componentSet
	components [3]*component
	places     [3]int // of the components among the columns of table
}

// NewMap3 returns a map for the components, which must differ.
func NewMap3[A, B, C any](w *World) *Map3[A, B, C] {
	m := &Map3[A, B, C]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map3[A, B, C]) Get(entity Entity) (a *A, b *B, c *C) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
		}
	})
	return a, b, c
}

// Spawn makes an entity with the components.
func (m *Map3[A, B, C]) Spawn(a A, b B, c C) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map3[A, B, C]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map3[A, B, C]) Add(entity Entity, a A, b B, c C) { m.alter(entity, m.add, a, b, c) }

// Exchange is old.Remove and Add in one move.
func (m *Map3[A, B, C]) Exchange(entity Entity, old ComponentSet, a A, b B, c C) {
	m.alter(entity, m.replacing(old), a, b, c)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map3[A, B, C]) AddBatch(s Selection, a A, b B, c C) { m.alterBatch(s, m.add, a, b, c) }

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map3[A, B, C]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C) {
	m.alterBatch(s, m.replacing(old), a, b, c)
}

func (m *Map3[A, B, C]) alter(entity Entity, how *change, a A, b B, c C) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		m.world.commit()
	}
}

func (m *Map3[A, B, C]) alterBatch(s Selection, how *change, a A, b B, c C) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	m.world.alterBatch(tables, how, t, row)
}

// Map4 spawns, reads and changes entities by 4 components. Make it once
// and keep it.
type Map4[A, B, C, D any] struct {
	componentSet
	components [4]*component
	places     [4]int // of the components among the columns of table
}

// NewMap4 returns a map for the components, which must differ.
func NewMap4[A, B, C, D any](w *World) *Map4[A, B, C, D] {
	m := &Map4[A, B, C, D]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map4[A, B, C, D]) Get(entity Entity) (a *A, b *B, c *C, d *D) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
		}
	})
	return a, b, c, d
}

// Spawn makes an entity with the components.
func (m *Map4[A, B, C, D]) Spawn(a A, b B, c C, d D) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map4[A, B, C, D]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map4[A, B, C, D]) Add(entity Entity, a A, b B, c C, d D) { m.alter(entity, m.add, a, b, c, d) }

// Exchange is old.Remove and Add in one move.
func (m *Map4[A, B, C, D]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D) {
	m.alter(entity, m.replacing(old), a, b, c, d)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map4[A, B, C, D]) AddBatch(s Selection, a A, b B, c C, d D) {
	m.alterBatch(s, m.add, a, b, c, d)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map4[A, B, C, D]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D) {
	m.alterBatch(s, m.replacing(old), a, b, c, d)
}

func (m *Map4[A, B, C, D]) alter(entity Entity, how *change, a A, b B, c C, d D) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		m.world.commit()
	}
}

func (m *Map4[A, B, C, D]) alterBatch(s Selection, how *change, a A, b B, c C, d D) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	m.world.alterBatch(tables, how, t, row)
}

// Map5 spawns, reads and changes entities by 5 components. Make it once
// and keep it.
type Map5[A, B, C, D, E any] struct {
	componentSet
	components [5]*component
	places     [5]int // of the components among the columns of table
}

// NewMap5 returns a map for the components, which must differ.
func NewMap5[A, B, C, D, E any](w *World) *Map5[A, B, C, D, E] {
	m := &Map5[A, B, C, D, E]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map5[A, B, C, D, E]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
		}
	})
	return a, b, c, d, e
}

// Spawn makes an entity with the components.
func (m *Map5[A, B, C, D, E]) Spawn(a A, b B, c C, d D, e E) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map5[A, B, C, D, E]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map5[A, B, C, D, E]) Add(entity Entity, a A, b B, c C, d D, e E) {
	m.alter(entity, m.add, a, b, c, d, e)
}

// Exchange is old.Remove and Add in one move.
func (m *Map5[A, B, C, D, E]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E) {
	m.alter(entity, m.replacing(old), a, b, c, d, e)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map5[A, B, C, D, E]) AddBatch(s Selection, a A, b B, c C, d D, e E) {
	m.alterBatch(s, m.add, a, b, c, d, e)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map5[A, B, C, D, E]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e)
}

func (m *Map5[A, B, C, D, E]) alter(entity Entity, how *change, a A, b B, c C, d D, e E) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		m.world.commit()
	}
}

func (m *Map5[A, B, C, D, E]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	m.world.alterBatch(tables, how, t, row)
}

// Map6 spawns, reads and changes entities by 6 components. Make it once
// and keep it.
type Map6[A, B, C, D, E, F any] struct {
	componentSet
	components [6]*component
	places     [6]int // of the components among the columns of table
}

// NewMap6 returns a map for the components, which must differ.
func NewMap6[A, B, C, D, E, F any](w *World) *Map6[A, B, C, D, E, F] {
	m := &Map6[A, B, C, D, E, F]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map6[A, B, C, D, E, F]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
		}
	})
	return a, b, c, d, e, f
}

// Spawn makes an entity with the components.
func (m *Map6[A, B, C, D, E, F]) Spawn(a A, b B, c C, d D, e E, f F) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map6[A, B, C, D, E, F]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map6[A, B, C, D, E, F]) Add(entity Entity, a A, b B, c C, d D, e E, f F) {
	m.alter(entity, m.add, a, b, c, d, e, f)
}

// Exchange is old.Remove and Add in one move.
func (m *Map6[A, B, C, D, E, F]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map6[A, B, C, D, E, F]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F) {
	m.alterBatch(s, m.add, a, b, c, d, e, f)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map6[A, B, C, D, E, F]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f)
}

func (m *Map6[A, B, C, D, E, F]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		m.world.commit()
	}
}

func (m *Map6[A, B, C, D, E, F]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	m.world.alterBatch(tables, how, t, row)
}

// Map7 spawns, reads and changes entities by 7 components. Make it once
// and keep it.
type Map7[A, B, C, D, E, F, G any] struct {
	componentSet
	components [7]*component
	places     [7]int // of the components among the columns of table
}

// NewMap7 returns a map for the components, which must differ.
func NewMap7[A, B, C, D, E, F, G any](w *World) *Map7[A, B, C, D, E, F, G] {
	m := &Map7[A, B, C, D, E, F, G]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map7[A, B, C, D, E, F, G]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F, g *G) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
			g = optionalItem[G](m.components[6].columns[table], row)
		}
	})
	return a, b, c, d, e, f, g
}

// Spawn makes an entity with the components.
func (m *Map7[A, B, C, D, E, F, G]) Spawn(a A, b B, c C, d D, e E, f F, g G) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	*item[G](columns[m.places[6]], row) = g
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map7[A, B, C, D, E, F, G]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F, *G)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		g := t.columns[m.places[6]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset), item[G](g, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map7[A, B, C, D, E, F, G]) Add(entity Entity, a A, b B, c C, d D, e E, f F, g G) {
	m.alter(entity, m.add, a, b, c, d, e, f, g)
}

// Exchange is old.Remove and Add in one move.
func (m *Map7[A, B, C, D, E, F, G]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F, g G) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f, g)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map7[A, B, C, D, E, F, G]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F, g G) {
	m.alterBatch(s, m.add, a, b, c, d, e, f, g)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map7[A, B, C, D, E, F, G]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F, g G) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f, g)
}

func (m *Map7[A, B, C, D, E, F, G]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F, g G) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		*item[G](m.components[6].columns[t.id], row) = g
		m.world.commit()
	}
}

func (m *Map7[A, B, C, D, E, F, G]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F, g G) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	*item[G](m.components[6].columns[t.id], row) = g
	m.world.alterBatch(tables, how, t, row)
}

// Map8 spawns, reads and changes entities by 8 components. Make it once
// and keep it.
type Map8[A, B, C, D, E, F, G, H any] struct {
	componentSet
	components [8]*component
	places     [8]int // of the components among the columns of table
}

// NewMap8 returns a map for the components, which must differ.
func NewMap8[A, B, C, D, E, F, G, H any](w *World) *Map8[A, B, C, D, E, F, G, H] {
	m := &Map8[A, B, C, D, E, F, G, H]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w), componentOf[H](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map8[A, B, C, D, E, F, G, H]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
			g = optionalItem[G](m.components[6].columns[table], row)
			h = optionalItem[H](m.components[7].columns[table], row)
		}
	})
	return a, b, c, d, e, f, g, h
}

// Spawn makes an entity with the components.
func (m *Map8[A, B, C, D, E, F, G, H]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	*item[G](columns[m.places[6]], row) = g
	*item[H](columns[m.places[7]], row) = h
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map8[A, B, C, D, E, F, G, H]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F, *G, *H)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		g := t.columns[m.places[6]]
		h := t.columns[m.places[7]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset), item[G](g, first+offset), item[H](h, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map8[A, B, C, D, E, F, G, H]) Add(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H) {
	m.alter(entity, m.add, a, b, c, d, e, f, g, h)
}

// Exchange is old.Remove and Add in one move.
func (m *Map8[A, B, C, D, E, F, G, H]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f, g, h)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map8[A, B, C, D, E, F, G, H]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F, g G, h H) {
	m.alterBatch(s, m.add, a, b, c, d, e, f, g, h)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map8[A, B, C, D, E, F, G, H]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f, g, h)
}

func (m *Map8[A, B, C, D, E, F, G, H]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F, g G, h H) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		*item[G](m.components[6].columns[t.id], row) = g
		*item[H](m.components[7].columns[t.id], row) = h
		m.world.commit()
	}
}

func (m *Map8[A, B, C, D, E, F, G, H]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F, g G, h H) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	*item[G](m.components[6].columns[t.id], row) = g
	*item[H](m.components[7].columns[t.id], row) = h
	m.world.alterBatch(tables, how, t, row)
}

// Map9 spawns, reads and changes entities by 9 components. Make it once
// and keep it.
type Map9[A, B, C, D, E, F, G, H, I any] struct {
	componentSet
	components [9]*component
	places     [9]int // of the components among the columns of table
}

// NewMap9 returns a map for the components, which must differ.
func NewMap9[A, B, C, D, E, F, G, H, I any](w *World) *Map9[A, B, C, D, E, F, G, H, I] {
	m := &Map9[A, B, C, D, E, F, G, H, I]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w), componentOf[H](w), componentOf[I](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map9[A, B, C, D, E, F, G, H, I]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H, i *I) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
			g = optionalItem[G](m.components[6].columns[table], row)
			h = optionalItem[H](m.components[7].columns[table], row)
			i = optionalItem[I](m.components[8].columns[table], row)
		}
	})
	return a, b, c, d, e, f, g, h, i
}

// Spawn makes an entity with the components.
func (m *Map9[A, B, C, D, E, F, G, H, I]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	*item[G](columns[m.places[6]], row) = g
	*item[H](columns[m.places[7]], row) = h
	*item[I](columns[m.places[8]], row) = i
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map9[A, B, C, D, E, F, G, H, I]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F, *G, *H, *I)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		g := t.columns[m.places[6]]
		h := t.columns[m.places[7]]
		i := t.columns[m.places[8]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset), item[G](g, first+offset), item[H](h, first+offset), item[I](i, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map9[A, B, C, D, E, F, G, H, I]) Add(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	m.alter(entity, m.add, a, b, c, d, e, f, g, h, i)
}

// Exchange is old.Remove and Add in one move.
func (m *Map9[A, B, C, D, E, F, G, H, I]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f, g, h, i)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map9[A, B, C, D, E, F, G, H, I]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	m.alterBatch(s, m.add, a, b, c, d, e, f, g, h, i)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map9[A, B, C, D, E, F, G, H, I]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f, g, h, i)
}

func (m *Map9[A, B, C, D, E, F, G, H, I]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		*item[G](m.components[6].columns[t.id], row) = g
		*item[H](m.components[7].columns[t.id], row) = h
		*item[I](m.components[8].columns[t.id], row) = i
		m.world.commit()
	}
}

func (m *Map9[A, B, C, D, E, F, G, H, I]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	*item[G](m.components[6].columns[t.id], row) = g
	*item[H](m.components[7].columns[t.id], row) = h
	*item[I](m.components[8].columns[t.id], row) = i
	m.world.alterBatch(tables, how, t, row)
}

// Map10 spawns, reads and changes entities by 10 components. Make it once
// and keep it.
type Map10[A, B, C, D, E, F, G, H, I, J any] struct {
	componentSet
	components [10]*component
	places     [10]int // of the components among the columns of table
}

// NewMap10 returns a map for the components, which must differ.
func NewMap10[A, B, C, D, E, F, G, H, I, J any](w *World) *Map10[A, B, C, D, E, F, G, H, I, J] {
	m := &Map10[A, B, C, D, E, F, G, H, I, J]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w), componentOf[H](w), componentOf[I](w), componentOf[J](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H, i *I, j *J) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
			g = optionalItem[G](m.components[6].columns[table], row)
			h = optionalItem[H](m.components[7].columns[table], row)
			i = optionalItem[I](m.components[8].columns[table], row)
			j = optionalItem[J](m.components[9].columns[table], row)
		}
	})
	return a, b, c, d, e, f, g, h, i, j
}

// Spawn makes an entity with the components.
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	*item[G](columns[m.places[6]], row) = g
	*item[H](columns[m.places[7]], row) = h
	*item[I](columns[m.places[8]], row) = i
	*item[J](columns[m.places[9]], row) = j
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F, *G, *H, *I, *J)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		g := t.columns[m.places[6]]
		h := t.columns[m.places[7]]
		i := t.columns[m.places[8]]
		j := t.columns[m.places[9]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset), item[G](g, first+offset), item[H](h, first+offset), item[I](i, first+offset), item[J](j, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) Add(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	m.alter(entity, m.add, a, b, c, d, e, f, g, h, i, j)
}

// Exchange is old.Remove and Add in one move.
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f, g, h, i, j)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	m.alterBatch(s, m.add, a, b, c, d, e, f, g, h, i, j)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map10[A, B, C, D, E, F, G, H, I, J]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f, g, h, i, j)
}

func (m *Map10[A, B, C, D, E, F, G, H, I, J]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		*item[G](m.components[6].columns[t.id], row) = g
		*item[H](m.components[7].columns[t.id], row) = h
		*item[I](m.components[8].columns[t.id], row) = i
		*item[J](m.components[9].columns[t.id], row) = j
		m.world.commit()
	}
}

func (m *Map10[A, B, C, D, E, F, G, H, I, J]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	*item[G](m.components[6].columns[t.id], row) = g
	*item[H](m.components[7].columns[t.id], row) = h
	*item[I](m.components[8].columns[t.id], row) = i
	*item[J](m.components[9].columns[t.id], row) = j
	m.world.alterBatch(tables, how, t, row)
}

// Map11 spawns, reads and changes entities by 11 components. Make it once
// and keep it.
type Map11[A, B, C, D, E, F, G, H, I, J, K any] struct {
	componentSet
	components [11]*component
	places     [11]int // of the components among the columns of table
}

// NewMap11 returns a map for the components, which must differ.
func NewMap11[A, B, C, D, E, F, G, H, I, J, K any](w *World) *Map11[A, B, C, D, E, F, G, H, I, J, K] {
	m := &Map11[A, B, C, D, E, F, G, H, I, J, K]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w), componentOf[H](w), componentOf[I](w), componentOf[J](w), componentOf[K](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H, i *I, j *J, k *K) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
			g = optionalItem[G](m.components[6].columns[table], row)
			h = optionalItem[H](m.components[7].columns[table], row)
			i = optionalItem[I](m.components[8].columns[table], row)
			j = optionalItem[J](m.components[9].columns[table], row)
			k = optionalItem[K](m.components[10].columns[table], row)
		}
	})
	return a, b, c, d, e, f, g, h, i, j, k
}

// Spawn makes an entity with the components.
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	*item[G](columns[m.places[6]], row) = g
	*item[H](columns[m.places[7]], row) = h
	*item[I](columns[m.places[8]], row) = i
	*item[J](columns[m.places[9]], row) = j
	*item[K](columns[m.places[10]], row) = k
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F, *G, *H, *I, *J, *K)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		g := t.columns[m.places[6]]
		h := t.columns[m.places[7]]
		i := t.columns[m.places[8]]
		j := t.columns[m.places[9]]
		k := t.columns[m.places[10]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset), item[G](g, first+offset), item[H](h, first+offset), item[I](i, first+offset), item[J](j, first+offset), item[K](k, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) Add(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	m.alter(entity, m.add, a, b, c, d, e, f, g, h, i, j, k)
}

// Exchange is old.Remove and Add in one move.
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f, g, h, i, j, k)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	m.alterBatch(s, m.add, a, b, c, d, e, f, g, h, i, j, k)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f, g, h, i, j, k)
}

func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		*item[G](m.components[6].columns[t.id], row) = g
		*item[H](m.components[7].columns[t.id], row) = h
		*item[I](m.components[8].columns[t.id], row) = i
		*item[J](m.components[9].columns[t.id], row) = j
		*item[K](m.components[10].columns[t.id], row) = k
		m.world.commit()
	}
}

func (m *Map11[A, B, C, D, E, F, G, H, I, J, K]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	*item[G](m.components[6].columns[t.id], row) = g
	*item[H](m.components[7].columns[t.id], row) = h
	*item[I](m.components[8].columns[t.id], row) = i
	*item[J](m.components[9].columns[t.id], row) = j
	*item[K](m.components[10].columns[t.id], row) = k
	m.world.alterBatch(tables, how, t, row)
}

// Map12 spawns, reads and changes entities by 12 components. Make it once
// and keep it.
type Map12[A, B, C, D, E, F, G, H, I, J, K, L any] struct {
	componentSet
	components [12]*component
	places     [12]int // of the components among the columns of table
}

// NewMap12 returns a map for the components, which must differ.
func NewMap12[A, B, C, D, E, F, G, H, I, J, K, L any](w *World) *Map12[A, B, C, D, E, F, G, H, I, J, K, L] {
	m := &Map12[A, B, C, D, E, F, G, H, I, J, K, L]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w), componentOf[H](w), componentOf[I](w), componentOf[J](w), componentOf[K](w), componentOf[L](w)}}
	m.componentSet = newComponentSet(w, m.components[:], m.places[:])
	return m
}

// Get returns the entity's components in place: nil for each that it lacks,
// and for all if it is dead.
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) Get(entity Entity) (a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H, i *I, j *J, k *K, l *L) {
	inline(func() {
		if s := m.world.find(entity); s != nil {
			table, row := s.table, int(s.row)
			a = optionalItem[A](m.components[0].columns[table], row)
			b = optionalItem[B](m.components[1].columns[table], row)
			c = optionalItem[C](m.components[2].columns[table], row)
			d = optionalItem[D](m.components[3].columns[table], row)
			e = optionalItem[E](m.components[4].columns[table], row)
			f = optionalItem[F](m.components[5].columns[table], row)
			g = optionalItem[G](m.components[6].columns[table], row)
			h = optionalItem[H](m.components[7].columns[table], row)
			i = optionalItem[I](m.components[8].columns[table], row)
			j = optionalItem[J](m.components[9].columns[table], row)
			k = optionalItem[K](m.components[10].columns[table], row)
			l = optionalItem[L](m.components[11].columns[table], row)
		}
	})
	return a, b, c, d, e, f, g, h, i, j, k, l
}

// Spawn makes an entity with the components.
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) Spawn(a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) Entity {
	entity, t, row := m.world.spawn(m.table)
	columns := t.columns
	*item[A](columns[m.places[0]], row) = a
	*item[B](columns[m.places[1]], row) = b
	*item[C](columns[m.places[2]], row) = c
	*item[D](columns[m.places[3]], row) = d
	*item[E](columns[m.places[4]], row) = e
	*item[F](columns[m.places[5]], row) = f
	*item[G](columns[m.places[6]], row) = g
	*item[H](columns[m.places[7]], row) = h
	*item[I](columns[m.places[8]], row) = i
	*item[J](columns[m.places[9]], row) = j
	*item[K](columns[m.places[10]], row) = k
	*item[L](columns[m.places[11]], row) = l
	m.world.spawned(t, entity)
	return entity
}

// SpawnBatch makes n entities with zero components. Unless fill is nil, it is
// called as the body of a loop over them, with a count from 0.
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) SpawnBatch(n int, fill func(int, Entity, *A, *B, *C, *D, *E, *F, *G, *H, *I, *J, *K, *L)) {
	entities := m.world.spawnBatch(m.table, n)
	for done := 0; fill != nil && done < n; {
		t, first, count := m.world.firstRun(entities[done:])
		a := t.columns[m.places[0]]
		b := t.columns[m.places[1]]
		c := t.columns[m.places[2]]
		d := t.columns[m.places[3]]
		e := t.columns[m.places[4]]
		f := t.columns[m.places[5]]
		g := t.columns[m.places[6]]
		h := t.columns[m.places[7]]
		i := t.columns[m.places[8]]
		j := t.columns[m.places[9]]
		k := t.columns[m.places[10]]
		l := t.columns[m.places[11]]
		for offset, entity := range entities[done : done+count] {
			fill(done+offset, entity, item[A](a, first+offset), item[B](b, first+offset), item[C](c, first+offset), item[D](d, first+offset), item[E](e, first+offset), item[F](f, first+offset), item[G](g, first+offset), item[H](h, first+offset), item[I](i, first+offset), item[J](j, first+offset), item[K](k, first+offset), item[L](l, first+offset))
		}
		done += count
	}
	m.world.endSpawnBatch(m.table, entities)
}

// Add gives the entity the components in one move, replacing any that it has
// of those types.
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) Add(entity Entity, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	m.alter(entity, m.add, a, b, c, d, e, f, g, h, i, j, k, l)
}

// Exchange is old.Remove and Add in one move.
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) Exchange(entity Entity, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	m.alter(entity, m.replacing(old), a, b, c, d, e, f, g, h, i, j, k, l)
}

// AddBatch is Add for every entity that the query matches now. Each gets its own
// copy of the slices, maps and pointers in the values, as from [World.Clone].
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) AddBatch(s Selection, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	m.alterBatch(s, m.add, a, b, c, d, e, f, g, h, i, j, k, l)
}

// ExchangeBatch is Exchange for every entity that the query matches now. It
// copies the values as AddBatch does.
func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) ExchangeBatch(s Selection, old ComponentSet, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	m.alterBatch(s, m.replacing(old), a, b, c, d, e, f, g, h, i, j, k, l)
}

func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) alter(entity Entity, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	if t, row := m.world.alter(entity, how); t != nil {
		*item[A](m.components[0].columns[t.id], row) = a
		*item[B](m.components[1].columns[t.id], row) = b
		*item[C](m.components[2].columns[t.id], row) = c
		*item[D](m.components[3].columns[t.id], row) = d
		*item[E](m.components[4].columns[t.id], row) = e
		*item[F](m.components[5].columns[t.id], row) = f
		*item[G](m.components[6].columns[t.id], row) = g
		*item[H](m.components[7].columns[t.id], row) = h
		*item[I](m.components[8].columns[t.id], row) = i
		*item[J](m.components[9].columns[t.id], row) = j
		*item[K](m.components[10].columns[t.id], row) = k
		*item[L](m.components[11].columns[t.id], row) = l
		m.world.commit()
	}
}

func (m *Map12[A, B, C, D, E, F, G, H, I, J, K, L]) alterBatch(s Selection, how *change, a A, b B, c C, d D, e E, f F, g G, h H, i I, j J, k K, l L) {
	tables := m.world.selected(s)
	t := m.world.stage(how.table)
	row := t.push()
	*item[A](m.components[0].columns[t.id], row) = a
	*item[B](m.components[1].columns[t.id], row) = b
	*item[C](m.components[2].columns[t.id], row) = c
	*item[D](m.components[3].columns[t.id], row) = d
	*item[E](m.components[4].columns[t.id], row) = e
	*item[F](m.components[5].columns[t.id], row) = f
	*item[G](m.components[6].columns[t.id], row) = g
	*item[H](m.components[7].columns[t.id], row) = h
	*item[I](m.components[8].columns[t.id], row) = i
	*item[J](m.components[9].columns[t.id], row) = j
	*item[K](m.components[10].columns[t.id], row) = k
	*item[L](m.components[11].columns[t.id], row) = l
	m.world.alterBatch(tables, how, t, row)
}
