package ecs_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/internal/deep"
)

// Vertex leads back to itself in every way, which a type made by reflection cannot.
type Vertex struct {
	ID     int
	Next   *Vertex
	Near   []*Vertex
	ByName map[string]*Vertex
	Any    any
}

// A grower makes random types, and values of them with sharing and cycles.
type grower struct {
	*rand.Rand
	// made holds the pointers, slices and maps that later values may share.
	made        map[reflect.Type][]reflect.Value
	pointerKeys bool
}

func newGrower(seed uint64) *grower {
	return &grower{Rand: rand.New(rand.NewPCG(seed, 1)), made: map[reflect.Type][]reflect.Value{}, pointerKeys: seed%3 == 0}
}

func (g *grower) anyOf(values ...any) reflect.Type {
	return reflect.TypeOf(values[g.IntN(len(values))])
}

func (g *grower) newType(depth int) reflect.Type {
	if depth == 0 {
		return g.anyOf(false, int8(0), uint16(0), int32(0), 0, uint64(0), float32(0), 0.0, 0i, "", Vertex{}, &Vertex{})
	}
	switch g.IntN(8) {
	case 0:
		return reflect.PointerTo(g.newType(depth - 1))
	case 1:
		return reflect.SliceOf(g.newType(depth - 1))
	case 2:
		return reflect.ArrayOf(1+g.IntN(6), g.newType(depth-1))
	case 3:
		if g.pointerKeys {
			return reflect.MapOf(reflect.TypeFor[*Vertex](), g.newType(depth-1))
		}
		return reflect.MapOf(g.anyOf(0, "", [2]int8{}), g.newType(depth-1))
	case 4:
		return reflect.TypeFor[any]()
	default:
		return g.newStruct(depth)
	}
}

func (g *grower) newStruct(depth int) reflect.Type {
	fields := make([]reflect.StructField, 1+g.IntN(4))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: g.newType(g.IntN(depth))}
	}
	return reflect.StructOf(fields)
}

func (g *grower) newValue(t reflect.Type, depth int) reflect.Value {
	v := reflect.New(t).Elem()
	g.fill(v, depth)
	return v
}

func (g *grower) fill(v reflect.Value, depth int) {
	switch {
	case v.CanInt():
		v.SetInt(g.Int64())
	case v.CanUint():
		v.SetUint(g.Uint64())
	case v.CanFloat():
		v.SetFloat(g.NormFloat64())
	case v.CanComplex():
		v.SetComplex(complex(g.Float64(), g.Float64()))
	case v.Kind() == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint(g.Uint64() >> g.IntN(64)))
	case v.Kind() == reflect.Struct:
		for _, f := range v.Fields() {
			g.fill(f, depth)
		}
	case v.Kind() == reflect.Array:
		for _, item := range v.Seq2() {
			g.fill(item, depth)
		}
	default:
		g.fillReference(v, depth)
	}
}

func (g *grower) fillReference(v reflect.Value, depth int) {
	t := v.Type()
	if made := g.made[t]; len(made) > 0 && g.IntN(3) == 0 {
		v.Set(made[g.IntN(len(made))])
		return
	}
	if depth == 0 || g.IntN(6) == 0 {
		v.SetZero()
		return
	}
	remember := func(fresh reflect.Value) {
		v.Set(fresh)
		g.made[t] = append(g.made[t], fresh)
	}
	n := 1 + g.IntN(3)
	switch v.Kind() {
	case reflect.Interface:
		v.Set(g.newValue(g.newType(1), depth-1))
	case reflect.Pointer:
		remember(reflect.New(t.Elem()))
		g.fill(v.Elem(), depth-1)
	case reflect.Slice:
		remember(reflect.MakeSlice(t, n, n+g.IntN(3)))
		for _, item := range v.Seq2() {
			g.fill(item, depth-1)
		}
	default:
		remember(reflect.MakeMap(t))
		for range n {
			v.SetMapIndex(g.newValue(t.Key(), 1), g.newValue(t.Elem(), depth-1))
		}
	}
}

// spots lists the parts of some values that can be changed, and the targets of their pointers.
type spots struct {
	settable []reflect.Value
	targets  []uintptr
	seen     map[string]bool
}

func (s *spots) walk(v reflect.Value) {
	if v.CanSet() || v.Kind() == reflect.Map && !v.IsNil() {
		s.settable = append(s.settable, v)
	}
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
		id := fmt.Sprint(v.Type(), v.Pointer())
		if kind == reflect.Pointer {
			s.targets = append(s.targets, v.Pointer())
		}
		if v.IsNil() || s.seen[id] {
			return
		}
		s.seen[id] = true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		s.walk(v.Elem())
	case reflect.Struct:
		for _, f := range v.Fields() {
			s.walk(f)
		}
	case reflect.Slice, reflect.Array:
		for _, item := range v.Seq2() {
			s.walk(item)
		}
	case reflect.Map:
		for _, key := range sortedKeys(v) {
			s.walk(v.MapIndex(key))
		}
	default:
	}
}

func sortedKeys(m reflect.Value) []reflect.Value {
	name := func(key reflect.Value) string {
		if vertex, ok := key.Interface().(*Vertex); ok && vertex != nil {
			return fmt.Sprint(vertex.ID)
		}
		return fmt.Sprint(key)
	}
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(name(a), name(b)) })
	return keys
}

// A garden is a world of a few entities and a resource of a random type.
type garden struct {
	*ecs.World
	*grower
}

func newGarden(seed uint64) garden {
	g := garden{ecs.NewWorld(), newGrower(seed)}
	component := g.newStruct(4)
	for range 3 {
		g.Spawn(g.newValue(component, 4).Interface())
	}
	g.SetResourceValue(g.newValue(g.newStruct(3), 4))
	return g
}

func (g garden) values() []reflect.Value {
	values := slices.Collect(g.Resources())
	for e := range g.All() {
		values = append(values, g.Value(e, 0))
	}
	return values
}

func (g garden) contents() (all []any) {
	for _, v := range g.values() {
		all = append(all, v.Interface())
	}
	return all
}

func spotsOf(values ...reflect.Value) spots {
	s := spots{seen: map[string]bool{}}
	for _, v := range values {
		s.walk(v)
	}
	return s
}

func (g *grower) change(spot reflect.Value) {
	switch {
	case spot.Kind() != reflect.Map || spot.IsNil() || spot.CanSet() && g.IntN(3) == 0:
		g.fill(spot, 2)
	case spot.Len() > 1 && g.IntN(2) == 0:
		spot.SetMapIndex(sortedKeys(spot)[0], reflect.Value{})
	default:
		spot.SetMapIndex(g.newValue(spot.Type().Key(), 1), g.newValue(spot.Type().Elem(), 2))
	}
}

func (g garden) changeSomething() {
	all := spotsOf(g.values()...).settable
	g.change(all[g.IntN(len(all))])
}

const gardens = 300

func TestRandomGraphsHashAlikeExactlyWhenTheyCompareAlike(t *testing.T) {
	changed := 0
	for seed := range uint64(gardens) {
		a, b := newGarden(seed), newGarden(seed)
		if d := a.Diff(b.World); d != nil || a.Checksum() != b.Checksum() {
			t.Fatalf("seed %d: twins differ: %v", seed, d)
		}
		b.changeSomething()
		d, sameSum := a.Diff(b.World), a.Checksum() == b.Checksum()
		if sameSum != (d == nil) || d != nil && d.A == d.B {
			t.Fatalf("seed %d: the checksums agree: %v; the difference: %v", seed, sameSum, d)
		}
		if sameSum && !a.pointerKeys && !reflect.DeepEqual(a.contents(), b.contents()) {
			t.Fatalf("seed %d: a change went unnoticed", seed)
		}
		if d != nil {
			changed++
		}
	}
	if changed < gardens*3/4 {
		t.Errorf("only %d of %d changes made a difference", changed, gardens)
	}
}

func TestRandomGraphsComeBackFromASnapshot(t *testing.T) {
	for seed := range uint64(gardens) {
		g, twin := newGarden(seed), newGarden(seed)
		targets := spotsOf(g.values()...).targets
		var s ecs.Snapshot
		for range 2 {
			g.Snapshot(&s)
			for range 2 {
				for range 5 {
					g.changeSomething()
				}
				if d := twin.DiffSnapshot(&s); d != nil || s.Checksum() != twin.Checksum() {
					t.Fatalf("seed %d: the snapshot changed with the world: %v", seed, d)
				}
				g.Restore(&s)
				if d := twin.Diff(g.World); d != nil || !g.pointerKeys && !reflect.DeepEqual(g.contents(), twin.contents()) {
					t.Fatalf("seed %d: after a restore: %v", seed, d)
				}
				if !slices.Equal(spotsOf(g.values()...).targets, targets) {
					t.Fatalf("seed %d: a pointer is not what it was", seed)
				}
			}
		}
	}
}

func TestRandomGraphsAreCopiedWholeAndApart(t *testing.T) {
	holding := func(v reflect.Value) *ecs.World {
		w := ecs.NewWorld()
		w.SetResourceValue(v)
		return w
	}
	for seed := range uint64(gardens) {
		g := newGrower(seed)
		original := g.newValue(g.newStruct(4), 4)
		before, clone := holding(original).Checksum(), deep.Clone(original)
		if d := holding(original).Diff(holding(clone)); d != nil || !g.pointerKeys && !reflect.DeepEqual(original.Interface(), clone.Interface()) {
			t.Fatalf("seed %d: the copy differs: %v", seed, d)
		}
		for _, spot := range slices.Backward(spotsOf(clone).settable) {
			if spot.Kind() == reflect.Map {
				spot.Clear()
			} else {
				spot.SetZero()
			}
		}
		if holding(original).Checksum() != before {
			t.Fatalf("seed %d: emptying the copy changed the original", seed)
		}
	}
}
