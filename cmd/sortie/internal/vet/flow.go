package vet

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// flow works out which functions each call may reach, and under what circumstances.
//
// It is a points-to analysis of functions and interfaces only. All values of one
// struct type share their fields. A function is analysed once for each context, so
// that a helper which both ticks and drawing call does not mix up their callbacks.
type flow struct {
	program *program

	// functions holds every function reached, in the order in which they were.
	functions []*ssa.Function
	// systemOf names, for each function that runs in a tick, a system that leads to it.
	systemOf map[*ssa.Function]string
	// immediate holds the functions that may run outside any query's loop, where changes to the world apply at once.
	immediate map[*ssa.Function]bool
	callsTo   map[*ssa.Function][]*call
	callsAt   map[ssa.CallInstruction][]*call

	entered map[instance]bool
	reached map[*ssa.Function]bool
	nodes   map[nodeKey]*node
	types   typeutil.Map
	// reflected holds the types that reflection may make, as when a prefab is read.
	reflected node
	queue     []func()
}

// context is the circumstances in which a function runs.
type context struct {
	tick bool
	// deferring is true inside a query's loop or an observer, where changes to the world wait.
	deferring bool
	// site tells apart the calls of a function that returns a function, such as a decorator.
	site ssa.CallInstruction
}

type instance struct {
	fn *ssa.Function
	context
}

// fact is one thing that a value may be. One of fn, concrete, target and library is set.
type fact struct {
	// fn is a function, and made the context in which its closure was made.
	fn   *ssa.Function
	made context
	// concrete is the type inside an interface.
	concrete types.Type
	// target is what a pointer, slice, map or channel holds.
	target *node
	// library is a function whose body is not read, and which returned this function value.
	library *ssa.Function
}

// node is the set of facts of one value or place.
type node struct {
	facts    []fact
	known    map[fact]bool
	watchers []func(fact)
}

type nodeKind uint8

const (
	valueNode  nodeKind = iota // an SSA value, or one element of a tuple
	resultNode                 // a function's result
	targetNode                 // the memory that a value allocates
	fieldNode                  // a field of every struct of a type
	poolNode                   // all values of a type that have passed through an interface or an unread function
)

type nodeKey struct {
	kind  nodeKind
	value ssa.Value
	typ   types.Type
	index int
	context
}

func solveFlow(p *program) *flow {
	f := &flow{
		program:  p,
		systemOf: map[*ssa.Function]string{}, immediate: map[*ssa.Function]bool{},
		callsTo: map[*ssa.Function][]*call{}, callsAt: map[ssa.CallInstruction][]*call{},
		entered: map[instance]bool{}, reached: map[*ssa.Function]bool{}, nodes: map[nodeKey]*node{},
	}
	f.enterRoots()
	return f
}

func (f *flow) drain() {
	for len(f.queue) > 0 {
		next := f.queue[0]
		f.queue = f.queue[1:]
		next()
	}
}

func (f *flow) add(n *node, x fact) {
	if n.known[x] {
		return
	}
	if n.known == nil {
		n.known = map[fact]bool{}
	}
	n.known[x] = true
	n.facts = append(n.facts, x)
	for _, watcher := range n.watchers {
		f.queue = append(f.queue, func() { watcher(x) })
	}
}

// watch has watcher called with each fact that n has or will have.
func (f *flow) watch(n *node, watcher func(fact)) {
	n.watchers = append(n.watchers, watcher)
	for _, x := range n.facts {
		f.queue = append(f.queue, func() { watcher(x) })
	}
}

func (f *flow) copy(to, from *node) { f.watch(from, func(x fact) { f.add(to, x) }) }

func (f *flow) load(to, pointer *node) {
	f.watch(pointer, func(x fact) {
		if x.target != nil {
			f.copy(to, x.target)
		}
	})
}

func (f *flow) store(pointer, from *node) {
	f.watch(pointer, func(x fact) {
		if x.target != nil {
			f.copy(x.target, from)
		}
	})
}

func (f *flow) node(key nodeKey) (n *node, isNew bool) {
	n = f.nodes[key]
	if n != nil {
		return n, false
	}
	n = &node{}
	f.nodes[key] = n
	return n, true
}

// value returns the node of v, or of the given element of it if it is a tuple.
func (f *flow) value(v ssa.Value, index int, c context) *node {
	switch v.(type) {
	case *ssa.Function, *ssa.Global:
		c = context{}
	}
	n, isNew := f.node(nodeKey{kind: valueNode, value: v, index: index, context: c})
	if isNew {
		switch v := v.(type) {
		case *ssa.Function:
			f.add(n, fact{fn: v})
		case *ssa.Global:
			f.add(n, fact{target: f.target(v, c)})
		}
	}
	return n
}

func (f *flow) target(v ssa.Value, c context) *node {
	n, _ := f.node(nodeKey{kind: targetNode, value: v, context: c})
	return n
}

func (f *flow) result(of instance, index int) *node {
	n, _ := f.node(nodeKey{kind: resultNode, value: of.fn, index: index, context: of.context})
	return n
}

func (f *flow) field(of types.Type, index int) *node {
	fields := of.Underlying().(*types.Struct)
	field := fields.Field(index)
	// The declaration tells apart two struct types that look alike.
	n, isNew := f.node(nodeKey{kind: fieldNode, typ: f.canonical(fields), index: int(field.Pos()) + index})
	if isNew && field.Exported() {
		f.fillByReflection(n, field.Type())
	}
	return n
}

// fillByReflection adds to n what a decoder may put in a value of type t.
func (f *flow) fillByReflection(n *node, t types.Type) {
	wanted, isInterface := t.Underlying().(*types.Interface)
	if isInterface && !wanted.Empty() {
		f.watch(&f.reflected, func(x fact) {
			if types.Implements(x.concrete, wanted) {
				f.add(n, x)
			}
		})
	}
	if element := elementOf(t); element != nil && types.IsInterface(element) {
		target := &node{}
		f.add(n, fact{target: target})
		f.fillByReflection(target, element)
	}
}

func (f *flow) pool(t types.Type) *node {
	n, isNew := f.node(nodeKey{kind: poolNode, typ: f.canonical(t)})
	if element := elementOf(t); isNew && element != nil {
		f.add(n, fact{target: f.pool(element)})
	}
	return n
}

func (f *flow) canonical(t types.Type) types.Type {
	if known, ok := f.types.At(t).(types.Type); ok {
		return known
	}
	f.types.Set(t, t)
	return t
}

// elementOf returns what a pointer, slice, map or channel type refers to, or nil.
func elementOf(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return t.Elem()
	case *types.Slice:
		return t.Elem()
	case *types.Map:
		return t.Elem()
	case *types.Chan:
		return t.Elem()
	}
	return nil
}

// carries reports whether a value of type t leads to a function or an interface, other than through a struct.
func carries(t types.Type) bool {
	const deepest = 8 // a type may be a slice of itself
	for range deepest {
		switch underlying := t.Underlying().(type) {
		case *types.Signature, *types.Interface:
			return true
		case *types.Array:
			t = underlying.Elem()
		case *types.Map:
			if types.IsInterface(underlying.Key()) {
				return true
			}
			t = underlying.Elem()
		default:
			t = elementOf(t)
		}
		if t == nil {
			return false
		}
	}
	return false
}

// enter notes that a function runs in a context, and analyses it there if that is new.
func (f *flow) enter(in instance, system string) {
	if f.entered[in] {
		return
	}
	f.entered[in] = true
	if !f.reached[in.fn] {
		f.reached[in.fn] = true
		f.functions = append(f.functions, in.fn)
	}
	if in.tick && f.systemOf[in.fn] == "" {
		f.systemOf[in.fn] = system
	}
	if !in.deferring {
		f.immediate[in.fn] = true
	}
	f.queue = append(f.queue, func() {
		for instruction := range instructions(in.fn) {
			f.statement(in, instruction)
			if v, ok := instruction.(ssa.Value); ok {
				f.expression(in.context, v)
			}
		}
	})
}
