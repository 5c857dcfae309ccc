package deep

import (
	"fmt"
	"reflect"
	"sync"
	"time"
)

// Type is what copying, hashing and measuring need to know about a Go type.
// Get one from [Of], and do not change it.
type Type struct {
	Go   reflect.Type
	Name string
	Size uintptr
	// Plain means that the type holds no pointer of any kind, so its values can be moved as bytes.
	Plain bool
	// Deep means that its state includes a pointer, slice, map or interface that is followed.
	Deep bool

	kind   kind
	index  int32  // counts the types that have been described, from 0
	digest uint64 // of Name
	holds  [scopes]contents

	key, elem *Type
	length    int     // of an array
	fields    []field // of a struct

	// leaves are the parts of a value, with structs and short arrays opened up.
	leaves []field
	// watched are the leaves that a Recorder must look at.
	watched []field
	// hashed are the leaves that are state, with pairs of float32 joined.
	hashed []field
	// pointers are the offsets of the words that the garbage collector reads.
	pointers []uintptr

	// label names a value of kindOpaque, alike in every process.
	label func(value pointer) string
}

// A field is a part of a value.
type field struct {
	*Type
	name   string
	offset uintptr
	scope  scope
}

type kind uint8

const (
	kindIgnored  kind = iota // an address, which is never state
	kindSigned               // hashed as 64 bits, whatever the size of int
	kindUnsigned             // and bool
	kindFloat
	kindFloatPair // two float32 that are hashed as one word
	kindString
	kindEntity
	kindID // an assets.ID
	kindTime
	kindOpaque // assigned as it is, and hashed by its label
	kindStruct
	kindArray // and complex numbers
	kindSlice
	kindMap
	kindPointer
	kindInterface
)

// A scope says which fields a walk enters. Each includes those before it.
type scope uint8

const (
	scopeState   scope = iota // the simulation's state
	scopeExposed              // and what files and editors show
	scopeAll
	scopes
)

// contents says what a value holds in itself, without following any reference.
type contents uint8

const (
	holdsReference contents = 1 << iota
	holdsEntity
	holdsLock
	holdsHidden  // a function, channel or unsafe pointer
	holdsService // a pointer to a part of the engine or the system
)

// maxOpened is the length of the longest array whose items count as leaves.
const maxOpened = 4

var known struct {
	types      sync.Map // of reflect.Type to *Type
	describing sync.Mutex
	count      int32
}

// Of returns the description of t. It panics if a field has an ecs tag other than "-".
func Of(t reflect.Type) *Type {
	if found, ok := known.types.Load(t); ok {
		return found.(*Type)
	}
	known.describing.Lock()
	defer known.describing.Unlock()
	d := describer{made: map[reflect.Type]*Type{}}
	described := d.describe(t)
	for i := 0; i < len(d.references); i++ { //nolint:intrange // the list grows meanwhile
		d.resolve(d.references[i])
	}
	for goType, made := range d.made {
		known.types.Store(goType, made)
	}
	return described
}

// Flat reports whether an assignment does all that [CopyRemap] does.
func (t *Type) Flat() bool { return t.holds[scopeExposed]&(holdsReference|holdsEntity) == 0 }

// A describer describes a type and those that it leads to. What a reference
// leads to is left for last, as only there can a type lead back to itself.
type describer struct {
	made       map[reflect.Type]*Type
	references []*Type
}

func (d *describer) describe(goType reflect.Type) *Type {
	if found, ok := known.types.Load(goType); ok {
		return found.(*Type)
	}
	if t := d.made[goType]; t != nil {
		return t
	}
	t := &Type{Go: goType, Name: goType.String(), Size: goType.Size(), index: known.count}
	known.count++
	d.made[goType] = t
	t.digest = mixText(0, t.Name)
	t.pointers = appendPointers(nil, goType, 0)
	t.Plain = len(t.pointers) == 0
	d.classify(t)
	if t.kind != kindID && isTransient(goType) {
		t.holds[scopeState] = 0
		t.listLeaves(scopeExposed)
	} else {
		t.listLeaves(scopeState)
	}
	t.Deep = t.holds[scopeState]&holdsReference != 0
	return t
}

func (d *describer) resolve(t *Type) {
	t.elem = d.describe(t.Go.Elem())
	if t.kind == kindMap {
		t.key = d.describe(t.Go.Key())
	}
}

func (d *describer) classify(t *Type) {
	switch t.Go.Kind() {
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		t.kind = kindSigned
	case reflect.Bool, reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		t.kind = kindUnsigned
		if isID(t.Go) {
			t.kind = kindID
		}
	case reflect.Float32, reflect.Float64:
		t.kind = kindFloat
	case reflect.String:
		t.kind = kindString
	case reflect.Complex64:
		d.classifyArray(t, reflect.TypeFor[float32](), 2)
	case reflect.Complex128:
		d.classifyArray(t, reflect.TypeFor[float64](), 2)
	case reflect.Array:
		d.classifyArray(t, t.Go.Elem(), t.Go.Len())
	case reflect.Struct:
		d.classifyStruct(t)
	case reflect.Slice:
		d.classifyReference(t, kindSlice)
	case reflect.Map:
		d.classifyReference(t, kindMap)
	case reflect.Pointer:
		if HasIdentity(t.Go) {
			t.makeOpaque()
		} else {
			d.classifyReference(t, kindPointer)
		}
	case reflect.Interface:
		if t.Go == reflect.TypeFor[error]() {
			t.makeOpaque()
		} else {
			t.kind = kindInterface
			t.hold(scopeState, holdsReference)
		}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		t.makeOpaque()
		t.hold(scopeState, holdsHidden)
	case reflect.Uintptr, reflect.Invalid:
	}
}

// hold notes that walks of a scope, and of all wider ones, find something in t.
func (t *Type) hold(from scope, what contents) {
	for s := from; s < scopes; s++ {
		t.holds[s] |= what
	}
}

func (d *describer) classifyReference(t *Type, k kind) {
	t.kind = k
	t.hold(scopeState, holdsReference)
	d.references = append(d.references, t)
}

func (d *describer) classifyArray(t *Type, elem reflect.Type, length int) {
	t.kind = kindArray
	t.elem, t.length = d.describe(elem), length
	if length > 0 {
		t.holds = t.elem.holds
	}
}

func (d *describer) classifyStruct(t *Type) {
	switch pkg := t.Go.PkgPath(); {
	case isEntity(t.Go):
		t.kind = kindEntity
		t.hold(scopeState, holdsEntity)
	case t.Go.ConvertibleTo(reflect.TypeFor[time.Time]()):
		t.kind = kindTime
	case pkg == "unique":
		// Handles are equal by address, so a copy of the value would match no other.
		t.makeOpaque()
	case pkg == "weak":
	case pkg == "sync" && t.Go.Name() == "Map":
		t.hold(scopeState, holdsLock|holdsReference)
	case pkg == "sync" && t.Go.Name() != "Once": // Whether a Once has run is state.
		t.hold(scopeState, holdsLock)
	default:
		t.kind = kindStruct
		for f := range t.Go.Fields() {
			if f.Type.Size() > 0 {
				t.addField(field{d.describe(f.Type), f.Name, f.Offset, scopeOf(t, f)})
			}
		}
	}
}

func (t *Type) addField(f field) {
	t.fields = append(t.fields, f)
	for s := f.scope; s < scopes; s++ {
		t.holds[s] |= f.holds[s]
	}
}

// scopeOf returns the narrowest scope that includes a field of t.
func scopeOf(t *Type, f reflect.StructField) scope {
	switch tag := f.Tag.Get("ecs"); {
	case f.Name == "_":
		return scopeAll
	case tag == "":
		return scopeState
	case tag != "-":
		panic(fmt.Sprintf(`ecs: field %s.%s has the tag ecs:%q; the only one is ecs:"-"`, t.Name, f.Name, tag))
	}
	if tag, tagged := f.Tag.Lookup("obj"); tag == "-" || !tagged && !f.IsExported() {
		return scopeAll
	}
	return scopeExposed
}
