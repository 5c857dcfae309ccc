// Code generated from internal/generate/query.tmpl. DO NOT EDIT.

package ecs

import "iter"

// Query1 is a [Query] with typed access to 1 component.
type Query1[A any] struct {
	Query
	components [1]*component
	job        func(*Chunk, Columns1[A])
}

// Row1 is one entity's components.
type Row1[A any] struct {
	a *A
}

// Get returns the components in place. An absent optional one is nil.
func (r Row1[A]) Get() *A { return r.a }

// Columns1 is the components of a run of entities.
type Columns1[A any] struct {
	a []A
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns1[A]) Get() []A { return r.a }

// NewQuery1 returns a query for the entities that have the components and
// pass the filters.
func NewQuery1[A any](w *World, filters ...Filter) *Query1[A] {
	q := &Query1[A]{components: [...]*component{componentOf[A](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query1[A]) All() iter.Seq2[Entity, Row1[A]] {
	return func(yield func(Entity, Row1[A]) bool) {
	tables:
		for _, t := range q.begin() {
			a := (*A)(q.components[0].columns[t.id])
			for _, entity := range t.entities {
				if !yield(entity, Row1[A]{a}) {
					break tables
				}
				a = next(a)
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query1[A]) Tables() iter.Seq2[[]Entity, Columns1[A]] {
	return func(yield func([]Entity, Columns1[A]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query1[A]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row1[A]] {
	return func(yield func(Entity, Row1[A]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row1[A]{componentAt[A](q.components[0], s)}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query1[A]) First() (Entity, *A) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query1[A]) Parallel(f func(*Chunk, Columns1[A])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query1[A]) run(c *Chunk) { q.job(c, q.columns(c.table, c.first, len(c.Entities))) }

func (q *Query1[A]) columns(t *table, first, n int) Columns1[A] {
	return Columns1[A]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n)}
}

// Query2 is a [Query] with typed access to 2 components.
type Query2[A, B any] struct {
	Query
	components [2]*component
	job        func(*Chunk, Columns2[A, B])
}

// Row2 is one entity's components.
type Row2[A, B any] struct {
	a *A
	b *B
}

// Get returns the components in place. An absent optional one is nil.
func (r Row2[A, B]) Get() (*A, *B) { return r.a, r.b }

// Columns2 is the components of a run of entities.
type Columns2[A, B any] struct {
	a []A
	b []B
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns2[A, B]) Get() ([]A, []B) { return r.a, r.b }

// NewQuery2 returns a query for the entities that have the components and
// pass the filters.
func NewQuery2[A, B any](w *World, filters ...Filter) *Query2[A, B] {
	q := &Query2[A, B]{components: [...]*component{componentOf[A](w), componentOf[B](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query2[A, B]) All() iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
	tables:
		for _, t := range q.begin() {
			a := (*A)(q.components[0].columns[t.id])
			b := (*B)(q.components[1].columns[t.id])
			for _, entity := range t.entities {
				if !yield(entity, Row2[A, B]{a, b}) {
					break tables
				}
				a, b = next(a), next(b)
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query2[A, B]) Tables() iter.Seq2[[]Entity, Columns2[A, B]] {
	return func(yield func([]Entity, Columns2[A, B]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query2[A, B]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row2[A, B]{componentAt[A](q.components[0], s), componentAt[B](q.components[1], s)}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query2[A, B]) First() (Entity, *A, *B) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query2[A, B]) Parallel(f func(*Chunk, Columns2[A, B])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query2[A, B]) run(c *Chunk) { q.job(c, q.columns(c.table, c.first, len(c.Entities))) }

func (q *Query2[A, B]) columns(t *table, first, n int) Columns2[A, B] {
	return Columns2[A, B]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n)}
}

// Query3 is a [Query] with typed access to 3 components.
type Query3[A, B, C any] struct {
	Query
	components [3]*component
	job        func(*Chunk, Columns3[A, B, C])
}

// Row3 is one entity's components.
type Row3[A, B, C any] struct {
	a *A
	b *B
	c *C
}

// Get returns the components in place. An absent optional one is nil.
func (r Row3[A, B, C]) Get() (*A, *B, *C) { return r.a, r.b, r.c }

// Columns3 is the components of a run of entities.
type Columns3[A, B, C any] struct {
	a []A
	b []B
	c []C
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns3[A, B, C]) Get() ([]A, []B, []C) { return r.a, r.b, r.c }

// NewQuery3 returns a query for the entities that have the components and
// pass the filters.
func NewQuery3[A, B, C any](w *World, filters ...Filter) *Query3[A, B, C] {
	q := &Query3[A, B, C]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query3[A, B, C]) All() iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
	tables:
		for _, t := range q.begin() {
			a := (*A)(q.components[0].columns[t.id])
			b := (*B)(q.components[1].columns[t.id])
			c := (*C)(q.components[2].columns[t.id])
			for _, entity := range t.entities {
				if !yield(entity, Row3[A, B, C]{a, b, c}) {
					break tables
				}
				a, b, c = next(a), next(b), next(c)
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query3[A, B, C]) Tables() iter.Seq2[[]Entity, Columns3[A, B, C]] {
	return func(yield func([]Entity, Columns3[A, B, C]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query3[A, B, C]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row3[A, B, C]{componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s)}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query3[A, B, C]) First() (Entity, *A, *B, *C) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query3[A, B, C]) Parallel(f func(*Chunk, Columns3[A, B, C])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query3[A, B, C]) run(c *Chunk) { q.job(c, q.columns(c.table, c.first, len(c.Entities))) }

func (q *Query3[A, B, C]) columns(t *table, first, n int) Columns3[A, B, C] {
	return Columns3[A, B, C]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n), sliceAt(optionalItem[C](q.components[2].columns[t.id], first), n)}
}

// Query4 is a [Query] with typed access to 4 components.
type Query4[A, B, C, D any] struct {
	Query
	components [4]*component
	job        func(*Chunk, Columns4[A, B, C, D])
}

// Row4 is one entity's components.
type Row4[A, B, C, D any] struct {
	a *A
	b *B
	c *C
	d *D
}

// Get returns the components in place. An absent optional one is nil.
func (r Row4[A, B, C, D]) Get() (*A, *B, *C, *D) { return r.a, r.b, r.c, r.d }

// Columns4 is the components of a run of entities.
type Columns4[A, B, C, D any] struct {
	a []A
	b []B
	c []C
	d []D
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns4[A, B, C, D]) Get() ([]A, []B, []C, []D) { return r.a, r.b, r.c, r.d }

// NewQuery4 returns a query for the entities that have the components and
// pass the filters.
func NewQuery4[A, B, C, D any](w *World, filters ...Filter) *Query4[A, B, C, D] {
	q := &Query4[A, B, C, D]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query4[A, B, C, D]) All() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
	tables:
		for _, t := range q.begin() {
			a := (*A)(q.components[0].columns[t.id])
			b := (*B)(q.components[1].columns[t.id])
			c := (*C)(q.components[2].columns[t.id])
			d := (*D)(q.components[3].columns[t.id])
			for _, entity := range t.entities {
				if !yield(entity, Row4[A, B, C, D]{a, b, c, d}) {
					break tables
				}
				a, b, c, d = next(a), next(b), next(c), next(d)
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query4[A, B, C, D]) Tables() iter.Seq2[[]Entity, Columns4[A, B, C, D]] {
	return func(yield func([]Entity, Columns4[A, B, C, D]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query4[A, B, C, D]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row4[A, B, C, D]{componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s), componentAt[D](q.components[3], s)}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query4[A, B, C, D]) First() (Entity, *A, *B, *C, *D) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s), componentAt[D](q.components[3], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query4[A, B, C, D]) Parallel(f func(*Chunk, Columns4[A, B, C, D])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query4[A, B, C, D]) run(c *Chunk) { q.job(c, q.columns(c.table, c.first, len(c.Entities))) }

func (q *Query4[A, B, C, D]) columns(t *table, first, n int) Columns4[A, B, C, D] {
	return Columns4[A, B, C, D]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n), sliceAt(optionalItem[C](q.components[2].columns[t.id], first), n), sliceAt(optionalItem[D](q.components[3].columns[t.id], first), n)}
}

// Query5 is a [Query] with typed access to 5 components.
type Query5[A, B, C, D, E any] struct {
	Query
	components [5]*component
	job        func(*Chunk, Columns5[A, B, C, D, E])
}

// Row5 is one entity's components.
type Row5[A, B, C, D, E any] struct {
	// The compiler keeps only structs of up to four words in registers.
	columns *[5]pointer
	row     int
}

// Get returns the components in place. An absent optional one is nil.
func (r Row5[A, B, C, D, E]) Get() (a *A, b *B, c *C, d *D, e *E) {
	inline(func() {
		a = optionalItem[A](r.columns[0], r.row)
		b = optionalItem[B](r.columns[1], r.row)
		c = optionalItem[C](r.columns[2], r.row)
		d = optionalItem[D](r.columns[3], r.row)
		e = optionalItem[E](r.columns[4], r.row)
	})
	return a, b, c, d, e
}

// Columns5 is the components of a run of entities.
type Columns5[A, B, C, D, E any] struct {
	a []A
	b []B
	c []C
	d []D
	e []E
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns5[A, B, C, D, E]) Get() ([]A, []B, []C, []D, []E) { return r.a, r.b, r.c, r.d, r.e }

// NewQuery5 returns a query for the entities that have the components and
// pass the filters.
func NewQuery5[A, B, C, D, E any](w *World, filters ...Filter) *Query5[A, B, C, D, E] {
	q := &Query5[A, B, C, D, E]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query5[A, B, C, D, E]) All() iter.Seq2[Entity, Row5[A, B, C, D, E]] {
	return func(yield func(Entity, Row5[A, B, C, D, E]) bool) {
	tables:
		for _, t := range q.begin() {
			columns := [...]pointer{q.components[0].columns[t.id], q.components[1].columns[t.id], q.components[2].columns[t.id], q.components[3].columns[t.id], q.components[4].columns[t.id]}
			for i, entity := range t.entities {
				if !yield(entity, Row5[A, B, C, D, E]{&columns, i}) {
					break tables
				}
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query5[A, B, C, D, E]) Tables() iter.Seq2[[]Entity, Columns5[A, B, C, D, E]] {
	return func(yield func([]Entity, Columns5[A, B, C, D, E]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query5[A, B, C, D, E]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row5[A, B, C, D, E]] {
	return func(yield func(Entity, Row5[A, B, C, D, E]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row5[A, B, C, D, E]{columns: &[...]pointer{q.components[0].of(s), q.components[1].of(s), q.components[2].of(s), q.components[3].of(s), q.components[4].of(s)}}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query5[A, B, C, D, E]) First() (Entity, *A, *B, *C, *D, *E) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s), componentAt[D](q.components[3], s), componentAt[E](q.components[4], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query5[A, B, C, D, E]) Parallel(f func(*Chunk, Columns5[A, B, C, D, E])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query5[A, B, C, D, E]) run(c *Chunk) { q.job(c, q.columns(c.table, c.first, len(c.Entities))) }

func (q *Query5[A, B, C, D, E]) columns(t *table, first, n int) Columns5[A, B, C, D, E] {
	return Columns5[A, B, C, D, E]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n), sliceAt(optionalItem[C](q.components[2].columns[t.id], first), n), sliceAt(optionalItem[D](q.components[3].columns[t.id], first), n), sliceAt(optionalItem[E](q.components[4].columns[t.id], first), n)}
}

// Query6 is a [Query] with typed access to 6 components.
type Query6[A, B, C, D, E, F any] struct {
	Query
	components [6]*component
	job        func(*Chunk, Columns6[A, B, C, D, E, F])
}

// Row6 is one entity's components.
type Row6[A, B, C, D, E, F any] struct {
	// The compiler keeps only structs of up to four words in registers.
	columns *[6]pointer
	row     int
}

// Get returns the components in place. An absent optional one is nil.
func (r Row6[A, B, C, D, E, F]) Get() (a *A, b *B, c *C, d *D, e *E, f *F) {
	inline(func() {
		a = optionalItem[A](r.columns[0], r.row)
		b = optionalItem[B](r.columns[1], r.row)
		c = optionalItem[C](r.columns[2], r.row)
		d = optionalItem[D](r.columns[3], r.row)
		e = optionalItem[E](r.columns[4], r.row)
		f = optionalItem[F](r.columns[5], r.row)
	})
	return a, b, c, d, e, f
}

// Columns6 is the components of a run of entities.
type Columns6[A, B, C, D, E, F any] struct {
	a []A
	b []B
	c []C
	d []D
	e []E
	f []F
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns6[A, B, C, D, E, F]) Get() ([]A, []B, []C, []D, []E, []F) {
	return r.a, r.b, r.c, r.d, r.e, r.f
}

// NewQuery6 returns a query for the entities that have the components and
// pass the filters.
func NewQuery6[A, B, C, D, E, F any](w *World, filters ...Filter) *Query6[A, B, C, D, E, F] {
	q := &Query6[A, B, C, D, E, F]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query6[A, B, C, D, E, F]) All() iter.Seq2[Entity, Row6[A, B, C, D, E, F]] {
	return func(yield func(Entity, Row6[A, B, C, D, E, F]) bool) {
	tables:
		for _, t := range q.begin() {
			columns := [...]pointer{q.components[0].columns[t.id], q.components[1].columns[t.id], q.components[2].columns[t.id], q.components[3].columns[t.id], q.components[4].columns[t.id], q.components[5].columns[t.id]}
			for i, entity := range t.entities {
				if !yield(entity, Row6[A, B, C, D, E, F]{&columns, i}) {
					break tables
				}
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query6[A, B, C, D, E, F]) Tables() iter.Seq2[[]Entity, Columns6[A, B, C, D, E, F]] {
	return func(yield func([]Entity, Columns6[A, B, C, D, E, F]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query6[A, B, C, D, E, F]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row6[A, B, C, D, E, F]] {
	return func(yield func(Entity, Row6[A, B, C, D, E, F]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row6[A, B, C, D, E, F]{columns: &[...]pointer{q.components[0].of(s), q.components[1].of(s), q.components[2].of(s), q.components[3].of(s), q.components[4].of(s), q.components[5].of(s)}}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query6[A, B, C, D, E, F]) First() (Entity, *A, *B, *C, *D, *E, *F) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s), componentAt[D](q.components[3], s), componentAt[E](q.components[4], s), componentAt[F](q.components[5], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query6[A, B, C, D, E, F]) Parallel(f func(*Chunk, Columns6[A, B, C, D, E, F])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query6[A, B, C, D, E, F]) run(c *Chunk) {
	q.job(c, q.columns(c.table, c.first, len(c.Entities)))
}

func (q *Query6[A, B, C, D, E, F]) columns(t *table, first, n int) Columns6[A, B, C, D, E, F] {
	return Columns6[A, B, C, D, E, F]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n), sliceAt(optionalItem[C](q.components[2].columns[t.id], first), n), sliceAt(optionalItem[D](q.components[3].columns[t.id], first), n), sliceAt(optionalItem[E](q.components[4].columns[t.id], first), n), sliceAt(optionalItem[F](q.components[5].columns[t.id], first), n)}
}

// Query7 is a [Query] with typed access to 7 components.
type Query7[A, B, C, D, E, F, G any] struct {
	Query
	components [7]*component
	job        func(*Chunk, Columns7[A, B, C, D, E, F, G])
}

// Row7 is one entity's components.
type Row7[A, B, C, D, E, F, G any] struct {
	// The compiler keeps only structs of up to four words in registers.
	columns *[7]pointer
	row     int
}

// Get returns the components in place. An absent optional one is nil.
func (r Row7[A, B, C, D, E, F, G]) Get() (a *A, b *B, c *C, d *D, e *E, f *F, g *G) {
	inline(func() {
		a = optionalItem[A](r.columns[0], r.row)
		b = optionalItem[B](r.columns[1], r.row)
		c = optionalItem[C](r.columns[2], r.row)
		d = optionalItem[D](r.columns[3], r.row)
		e = optionalItem[E](r.columns[4], r.row)
		f = optionalItem[F](r.columns[5], r.row)
		g = optionalItem[G](r.columns[6], r.row)
	})
	return a, b, c, d, e, f, g
}

// Columns7 is the components of a run of entities.
type Columns7[A, B, C, D, E, F, G any] struct {
	a []A
	b []B
	c []C
	d []D
	e []E
	f []F
	g []G
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns7[A, B, C, D, E, F, G]) Get() ([]A, []B, []C, []D, []E, []F, []G) {
	return r.a, r.b, r.c, r.d, r.e, r.f, r.g
}

// NewQuery7 returns a query for the entities that have the components and
// pass the filters.
func NewQuery7[A, B, C, D, E, F, G any](w *World, filters ...Filter) *Query7[A, B, C, D, E, F, G] {
	q := &Query7[A, B, C, D, E, F, G]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query7[A, B, C, D, E, F, G]) All() iter.Seq2[Entity, Row7[A, B, C, D, E, F, G]] {
	return func(yield func(Entity, Row7[A, B, C, D, E, F, G]) bool) {
	tables:
		for _, t := range q.begin() {
			columns := [...]pointer{q.components[0].columns[t.id], q.components[1].columns[t.id], q.components[2].columns[t.id], q.components[3].columns[t.id], q.components[4].columns[t.id], q.components[5].columns[t.id], q.components[6].columns[t.id]}
			for i, entity := range t.entities {
				if !yield(entity, Row7[A, B, C, D, E, F, G]{&columns, i}) {
					break tables
				}
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query7[A, B, C, D, E, F, G]) Tables() iter.Seq2[[]Entity, Columns7[A, B, C, D, E, F, G]] {
	return func(yield func([]Entity, Columns7[A, B, C, D, E, F, G]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query7[A, B, C, D, E, F, G]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row7[A, B, C, D, E, F, G]] {
	return func(yield func(Entity, Row7[A, B, C, D, E, F, G]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row7[A, B, C, D, E, F, G]{columns: &[...]pointer{q.components[0].of(s), q.components[1].of(s), q.components[2].of(s), q.components[3].of(s), q.components[4].of(s), q.components[5].of(s), q.components[6].of(s)}}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query7[A, B, C, D, E, F, G]) First() (Entity, *A, *B, *C, *D, *E, *F, *G) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s), componentAt[D](q.components[3], s), componentAt[E](q.components[4], s), componentAt[F](q.components[5], s), componentAt[G](q.components[6], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query7[A, B, C, D, E, F, G]) Parallel(f func(*Chunk, Columns7[A, B, C, D, E, F, G])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query7[A, B, C, D, E, F, G]) run(c *Chunk) {
	q.job(c, q.columns(c.table, c.first, len(c.Entities)))
}

func (q *Query7[A, B, C, D, E, F, G]) columns(t *table, first, n int) Columns7[A, B, C, D, E, F, G] {
	return Columns7[A, B, C, D, E, F, G]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n), sliceAt(optionalItem[C](q.components[2].columns[t.id], first), n), sliceAt(optionalItem[D](q.components[3].columns[t.id], first), n), sliceAt(optionalItem[E](q.components[4].columns[t.id], first), n), sliceAt(optionalItem[F](q.components[5].columns[t.id], first), n), sliceAt(optionalItem[G](q.components[6].columns[t.id], first), n)}
}

// Query8 is a [Query] with typed access to 8 components.
type Query8[A, B, C, D, E, F, G, H any] struct {
	Query
	components [8]*component
	job        func(*Chunk, Columns8[A, B, C, D, E, F, G, H])
}

// Row8 is one entity's components.
type Row8[A, B, C, D, E, F, G, H any] struct {
	// The compiler keeps only structs of up to four words in registers.
	columns *[8]pointer
	row     int
}

// Get returns the components in place. An absent optional one is nil.
func (r Row8[A, B, C, D, E, F, G, H]) Get() (a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H) {
	inline(func() {
		a = optionalItem[A](r.columns[0], r.row)
		b = optionalItem[B](r.columns[1], r.row)
		c = optionalItem[C](r.columns[2], r.row)
		d = optionalItem[D](r.columns[3], r.row)
		e = optionalItem[E](r.columns[4], r.row)
		f = optionalItem[F](r.columns[5], r.row)
		g = optionalItem[G](r.columns[6], r.row)
		h = optionalItem[H](r.columns[7], r.row)
	})
	return a, b, c, d, e, f, g, h
}

// Columns8 is the components of a run of entities.
type Columns8[A, B, C, D, E, F, G, H any] struct {
	a []A
	b []B
	c []C
	d []D
	e []E
	f []F
	g []G
	h []H
}

// Get returns the columns in place. An absent optional one is nil.
func (r Columns8[A, B, C, D, E, F, G, H]) Get() ([]A, []B, []C, []D, []E, []F, []G, []H) {
	return r.a, r.b, r.c, r.d, r.e, r.f, r.g, r.h
}

// NewQuery8 returns a query for the entities that have the components and
// pass the filters.
func NewQuery8[A, B, C, D, E, F, G, H any](w *World, filters ...Filter) *Query8[A, B, C, D, E, F, G, H] {
	q := &Query8[A, B, C, D, E, F, G, H]{components: [...]*component{componentOf[A](w), componentOf[B](w), componentOf[C](w), componentOf[D](w), componentOf[E](w), componentOf[F](w), componentOf[G](w), componentOf[H](w)}}
	q.world, q.pattern = w, w.pattern(q.components[:], filters)
	return q
}

// All loops over the entities and their components.
func (q *Query8[A, B, C, D, E, F, G, H]) All() iter.Seq2[Entity, Row8[A, B, C, D, E, F, G, H]] {
	return func(yield func(Entity, Row8[A, B, C, D, E, F, G, H]) bool) {
	tables:
		for _, t := range q.begin() {
			columns := [...]pointer{q.components[0].columns[t.id], q.components[1].columns[t.id], q.components[2].columns[t.id], q.components[3].columns[t.id], q.components[4].columns[t.id], q.components[5].columns[t.id], q.components[6].columns[t.id], q.components[7].columns[t.id]}
			for i, entity := range t.entities {
				if !yield(entity, Row8[A, B, C, D, E, F, G, H]{&columns, i}) {
					break tables
				}
			}
		}
		q.world.release()
	}
}

// Tables loops over the tables that are not empty, giving the entities, which
// must not be changed, and a column of the same length for each component.
func (q *Query8[A, B, C, D, E, F, G, H]) Tables() iter.Seq2[[]Entity, Columns8[A, B, C, D, E, F, G, H]] {
	return func(yield func([]Entity, Columns8[A, B, C, D, E, F, G, H]) bool) {
		for _, t := range q.begin() {
			if n := len(t.entities); n > 0 && !yield(t.entities[:n:n], q.columns(t, 0, n)) {
				break
			}
		}
		q.world.release()
	}
}

// Related is All for the entities that point at target, in the order of
// [Relation.Sources].
func (q *Query8[A, B, C, D, E, F, G, H]) Related(r *Relation, target Entity) iter.Seq2[Entity, Row8[A, B, C, D, E, F, G, H]] {
	return func(yield func(Entity, Row8[A, B, C, D, E, F, G, H]) bool) {
		for entity := range q.related(r).Sources(target) {
			s := q.world.find(entity)
			if !q.accepts(q.world.tables[s.table]) {
				continue
			}
			row := Row8[A, B, C, D, E, F, G, H]{columns: &[...]pointer{q.components[0].of(s), q.components[1].of(s), q.components[2].of(s), q.components[3].of(s), q.components[4].of(s), q.components[5].of(s), q.components[6].of(s), q.components[7].of(s)}}
			if !yield(entity, row) {
				return
			}
		}
	}
}

// First returns the first entity that All would visit, or zero and nil.
func (q *Query8[A, B, C, D, E, F, G, H]) First() (Entity, *A, *B, *C, *D, *E, *F, *G, *H) {
	e, s := q.first()
	return e, componentAt[A](q.components[0], s), componentAt[B](q.components[1], s), componentAt[C](q.components[2], s), componentAt[D](q.components[3], s), componentAt[E](q.components[4], s), componentAt[F](q.components[5], s), componentAt[G](q.components[6], s), componentAt[H](q.components[7], s)
}

// Parallel calls f for each chunk of entities, on all processors, and waits.
// f may write to its own chunk's components, and read what no chunk writes,
// with maps and loops too. Any other change goes through [Chunk.Later]. A panic
// in f is raised again here, as an error that holds its stack.
func (q *Query8[A, B, C, D, E, F, G, H]) Parallel(f func(*Chunk, Columns8[A, B, C, D, E, F, G, H])) {
	q.world.refuseParallel()
	q.job = f
	q.parallel(q)
}

func (q *Query8[A, B, C, D, E, F, G, H]) run(c *Chunk) {
	q.job(c, q.columns(c.table, c.first, len(c.Entities)))
}

func (q *Query8[A, B, C, D, E, F, G, H]) columns(t *table, first, n int) Columns8[A, B, C, D, E, F, G, H] {
	return Columns8[A, B, C, D, E, F, G, H]{sliceAt(optionalItem[A](q.components[0].columns[t.id], first), n), sliceAt(optionalItem[B](q.components[1].columns[t.id], first), n), sliceAt(optionalItem[C](q.components[2].columns[t.id], first), n), sliceAt(optionalItem[D](q.components[3].columns[t.id], first), n), sliceAt(optionalItem[E](q.components[4].columns[t.id], first), n), sliceAt(optionalItem[F](q.components[5].columns[t.id], first), n), sliceAt(optionalItem[G](q.components[6].columns[t.id], first), n), sliceAt(optionalItem[H](q.components[7].columns[t.id], first), n)}
}
