package objectio

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/sortie/sortie/engine/internal/shallow"
)

// A value that several others refer to is written once, in a table under SharedKey, and
// as {"$ref": id} wherever it is used. So is one that would lie too deep, as in a long list.
const (
	// SharedKey names the table of shared values, a child of a file's root.
	SharedKey = "$shared"
	// RefKey names the id in a reference to a shared value.
	RefKey = "$ref"

	indexKey  = "index" // in a reference to an element or a part of a shared slice
	lengthKey = "len"

	resourceID  = "resource" // the world's resource of the type that is pointed to
	namedPrefix = "name:"    // before a name given to RegisterPointer
)

// maxInlineDepth is how deep a pointer's target or a map may lie before it moves to the table.
const maxInlineDepth = 32

// reference identifies what a pointer, slice or map refers to.
type reference struct {
	address uintptr
	kind    reflect.Kind
	length  int
	elem    *Type
}

func referenceOf(t *Type, v reflect.Value) reference {
	ref := reference{address: v.Pointer(), kind: v.Kind(), elem: t.Elem}
	if ref.kind == reflect.Slice {
		ref.length = v.Len()
	}
	return ref
}

// referent is what a survey knows of the target of a pointer, of a slice's elements or of a map.
type referent struct {
	of      *Type
	value   reflect.Value // the pointer, slice or map
	field   fieldName     // through which it was first reached
	private bool          // it lies within an opaque struct
	id      int           // in the table, from 1; or 0 if it is written where it is used
}

// fieldName names a field in messages.
type fieldName struct {
	owner *Type
	name  string
}

func (f fieldName) String() string {
	if f.owner == nil {
		return "a value"
	}
	return f.owner.String() + "." + f.name
}

// sharing is the outcome of [Encoder.Survey].
type sharing struct {
	surveying bool
	referents map[reference]*referent
	met       []*referent // in the order of the survey
	table     []*referent
	// What is in the table and has yet to be surveyed. Maps with pointers in their keys
	// come last: they have no order, so their keys should get their ids elsewhere.
	waiting, unordered []*referent
	// arrays holds a slice for each run of elements that several different pointers and slices refer into.
	arrays  []region
	regions []region // all that pointers and slices refer to, sorted and apart
	used    bool     // some value is written as a reference
	global  error
}

// Survey finds what is shared among some values, so that it is still shared after a load, and so that
// cycles and long chains can be saved. encodeAll must encode every one of them, into nodes that it then
// drops; it may be called twice. Afterwards call [Encoder.EncodeShared], and encode them in earnest.
//
// Pointers and maps are followed. With Private, so are slices, parts of slices and pointers to their
// elements, and any other pointer into the middle of a value is an error.
func (e *Encoder) Survey(encodeAll func() error) error {
	if err := e.survey(encodeAll, nil); err != nil || !e.Private {
		return err
	}
	arrays, err := e.findArrays()
	if err != nil || len(arrays) == 0 {
		return err
	}
	// The first survey saw an element both in its slice and through each pointer to it.
	regions := e.sharing.regions
	err = e.survey(encodeAll, arrays)
	e.sharing.regions = regions
	return err
}

func (e *Encoder) survey(encodeAll func() error, arrays []*referent) error {
	s := &sharing{surveying: true, referents: map[reference]*referent{}}
	e.sharing = s
	defer func() { s.surveying = false }()
	for _, array := range arrays {
		s.postpone(array)
		s.arrays = append(s.arrays, regionOf(array))
	}
	sortRegions(s.arrays)
	if err := encodeAll(); err != nil {
		return err
	}
	var scratch Node
	for len(s.waiting)+len(s.unordered) > 0 {
		queue := &s.waiting
		if len(s.waiting) == 0 {
			queue = &s.unordered
		}
		next := (*queue)[0]
		*queue = (*queue)[1:]
		scratch.Reset()
		if err := e.entry(&scratch, next); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) surveying() bool { return e.sharing != nil && e.sharing.surveying }

// Unnamed returns an error if the survey, with Private, met a pointer to a package-level
// variable that has no name. Its target is saved, but a load gives a copy, not the variable.
func (e *Encoder) Unnamed() error { return e.sharing.global }

// EncodeShared adds the table of shared values to the root of a file, if the survey found any.
func (e *Encoder) EncodeShared(root *Node) error {
	if e.sharing == nil || !e.sharing.used {
		return nil
	}
	table := root.Add(SharedKey)
	for _, r := range e.sharing.table {
		if err := e.entry(table.Add(strconv.Itoa(r.id)), r); err != nil {
			return err
		}
	}
	return nil
}

func (e *Encoder) entry(n *Node, r *referent) error {
	e.field, e.inOpaque = r.field, r.private
	defer func() { e.inOpaque = false }()
	if err := e.target(n, r.of, r.value); err != nil {
		return fmt.Errorf("through %v: %w", r.field, err)
	}
	return nil
}

func (s *sharing) list(r *referent) {
	if r.id == 0 {
		s.table = append(s.table, r)
		r.id = len(s.table)
		s.used = true
	}
}

func (s *sharing) postpone(r *referent) {
	s.list(r)
	if r.of.Kind == KindMap && r.of.Key.refers() {
		s.unordered = append(s.unordered, r)
	} else {
		s.waiting = append(s.waiting, r)
	}
}

// shareable reports whether a value of t may be written as a reference. A hook expects the value itself.
func (t *Type) shareable() bool {
	return t.Kind >= KindSlice && t.Kind <= KindPointer && !t.saver && !t.loader
}

// shared encodes a pointer, slice or map that is not nil, after or during a survey.
func (e *Encoder) shared(n *Node, t *Type, v reflect.Value) error {
	s := e.sharing
	if t.Kind == KindPointer && e.World != nil && e.World.IsResource(v) {
		s.refer(n, String, resourceID)
		return nil
	}
	empty := t.Kind == KindSlice && v.Len() == 0 || t.Kind != KindMap && t.Elem.Go.Size() == 0
	if empty || t.Kind == KindSlice && !e.Private {
		return e.acyclic(n, t, v)
	}
	if s.referToArray(n, t, v) {
		return nil
	}
	ref := referenceOf(t, v)
	r := s.referents[ref]
	switch {
	case s.surveying && r == nil:
		return e.meet(n, ref, &referent{of: t, value: shallow.Copy(v), field: e.field, private: e.inOpaque})
	case s.surveying:
		s.list(r)
	case r == nil || r.id == 0: // A hook may encode what it has only just made.
		return e.acyclic(n, t, v)
	}
	s.refer(n, Number, strconv.Itoa(r.id))
	return nil
}

// meet surveys a referent for the first time.
func (e *Encoder) meet(n *Node, ref reference, r *referent) error {
	s, t := e.sharing, r.of
	s.referents[ref] = r
	s.met = append(s.met, r)
	if e.Private && t.Kind == KindPointer && s.global == nil && isPackageLevel(r.value) {
		s.global = fmt.Errorf("%v points to a package-level variable, and a load would give it a copy; name the pointer with objectio.RegisterPointer", r.field)
	}
	if e.depth > maxInlineDepth && t.Kind != KindSlice || t.Kind == KindMap && t.Key.refers() || e.inKey && t.Kind == KindPointer {
		s.postpone(r)
	} else if err := e.target(n, t, r.value); err != nil {
		return err
	}
	// In its place, a pointer to nil would read as nil, and a pointer to a reference as that reference.
	if n.Form == Null || isReference(n) {
		s.list(r)
	}
	if r.id != 0 {
		s.refer(n, Number, strconv.Itoa(r.id))
	}
	return nil
}

// named writes v as a reference if it is a pointer that has a name, and reports whether it did.
func (e *Encoder) named(n *Node, v reflect.Value) bool {
	name := e.Types.nameOfPointer(v)
	if name == "" || e.sharing == nil {
		return false
	}
	e.sharing.refer(n, String, namedPrefix+name)
	return true
}

func (s *sharing) refer(n *Node, form Form, id string) {
	s.used = true
	n.Reset()
	n.Add(RefKey).Set(form, id)
}

func isReference(n *Node) bool {
	return n.Form == Object && len(n.Children) > 0 && n.Children[0].Name == RefKey
}

// Reference returns the node that holds the id, if n is a reference to a shared value, and otherwise nil.
func (n *Node) Reference() *Node {
	if !isReference(n) {
		return nil
	}
	return n.Children[0]
}
