package tilemap

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/internal/spelling"
)

// overrider reads the properties of a map's objects into the components of their entities.
type overrider struct {
	world   *ecs.World
	manager *assets.Manager
	decoder objectio.Decoder
	file    string
	// components are those that a property may set, sorted by name.
	components []*objectio.Type
	// problems are those of the property that is being read.
	problems []error
}

// newOverrider returns one for the map in a file, whose objects have the entities in byID.
func newOverrider(w *ecs.World, manager *assets.Manager, file string, byID map[int]ecs.Entity) *overrider {
	registry := scene.RegistryOf(manager)
	r := &overrider{world: w, manager: manager, file: file}
	r.components = slices.DeleteFunc(slices.Clone(registry.Components()), func(t *objectio.Type) bool {
		return t.Go == reflect.TypeFor[scene.Instance]() || t.Go == reflect.TypeFor[Object]()
	})
	r.decoder = objectio.Decoder{
		Types:    registry.Types(),
		Resource: objectio.LoadFrom(manager),
		Warn:     func(_ *objectio.Node, cause error) { r.problems = append(r.problems, cause) },
		Entity: func(n *objectio.Node) (ecs.Entity, error) {
			id, err := strconv.Atoi(n.Value)
			if err != nil || id != 0 && byID[id].IsZero() {
				return ecs.Entity{}, fmt.Errorf("want an object of this map that spawns a prefab, not %q", n.Value)
			}
			if id == 0 {
				return ecs.Entity{}, nil
			}
			return byID[id], nil
		},
	}
	return r
}

// apply reads an object's properties in the order of their names, and warns of those that do not fit.
func (r *overrider) apply(o *spawned) {
	if len(o.Properties) == 0 {
		return
	}
	own := r.componentsOf(o.entity)
	for _, name := range slices.Sorted(maps.Keys(o.Properties)) {
		r.problems = r.problems[:0]
		if err := r.applyOne(o, own, name); err != nil {
			r.problems = append(r.problems, err)
		}
		for _, problem := range r.problems {
			r.manager.Warn(fmt.Errorf("%s: object %d (%s), property %q: %w", r.file, o.ID, o.Class, name, problem))
		}
	}
}

// componentsOf returns the registered components that an entity has from its prefab, sorted by name.
func (r *overrider) componentsOf(e ecs.Entity) []*objectio.Type {
	var own []*objectio.Type
	for _, id := range r.world.Components(e) {
		if t := r.decoder.Types.TypeOf(r.world.Type(id)); slices.Contains(r.components, t) {
			own = append(own, t)
		}
	}
	slices.SortFunc(own, func(a, b *objectio.Type) int { return strings.Compare(a.Name, b.Name) })
	return own
}

func (r *overrider) applyOne(o *spawned, own []*objectio.Type, name string) error {
	property := o.Properties[name]
	if property.Text == "" && (property.Type == "color" || property.Type == "file") {
		return nil // It is not set.
	}
	component, path, err := r.target(own, name, property.Type == "class")
	if component == nil {
		return err
	}
	root := &objectio.Node{Name: component.Name}
	leaf, leafType := root, component
	for _, step := range path {
		leaf = leaf.Add(step)
		leafType = fieldType(leafType, step)
	}
	if err := fillNode(leaf, o.Properties, name, leafType); err != nil {
		return err
	}
	return r.decoder.DecodeValue(root, component, o.component(r.world, component))
}

// target finds the component that a property is for, and the fields that lead from
// it to the value. There is none, and no error, for a property that is the game's to read.
func (r *overrider) target(own []*objectio.Type, name string, isClass bool) (*objectio.Type, []string, error) {
	if path := strings.Split(name, "."); len(path) > 1 {
		if component := typeNamed(r.components, path[0]); component != nil {
			return component, path[1:], nil
		}
		return nil, nil, fmt.Errorf("no component is called %q%s", path[0], spelling.Hint(path[0], typeNames(r.components)))
	}
	holders := slices.DeleteFunc(slices.Clone(own), func(t *objectio.Type) bool { return t.Field(name) == nil })
	switch {
	case isClass && typeNamed(own, name) != nil:
		return typeNamed(own, name), nil, nil
	case len(holders) == 1:
		return holders[0], []string{name}, nil
	case len(holders) > 1:
		return nil, nil, fmt.Errorf("it is a field of each of %q; name one, as in %s.%s or %[2]s_%[3]s", typeNames(holders), holders[0].Name, name)
	case typeNamed(own, name) != nil || isClass && typeNamed(r.components, name) != nil:
		return typeNamed(r.components, name), nil, nil
	}
	// LDtk allows no dots in a name.
	if path := strings.Split(name, "_"); len(path) > 1 && typeNamed(own, path[0]) != nil {
		return typeNamed(own, path[0]), path[1:], nil
	}
	return nil, nil, misspelling(own, name)
}

// misspelling returns an error if a name is all but that of a field.
func misspelling(components []*objectio.Type, name string) error {
	var fields []string
	for _, t := range components {
		for _, f := range t.Fields {
			fields = append(fields, f.Name)
		}
	}
	if hint := spelling.Hint(name, fields); hint != "" {
		return errors.New("the prefab has no such field" + hint)
	}
	return nil
}

func typeNamed(types []*objectio.Type, name string) *objectio.Type {
	if i := slices.IndexFunc(types, func(t *objectio.Type) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return types[i]
	}
	return nil
}

func typeNames(types []*objectio.Type) (names []string) {
	for _, t := range types {
		names = append(names, t.Name)
	}
	return names
}

// fieldType returns the type of a field of t, or nil if either is unknown.
func fieldType(t *objectio.Type, name string) *objectio.Type {
	if t == nil || t.Field(name) == nil {
		return nil
	}
	return t.Field(name).Type
}

// fillNode makes n the value of a property, for a field of type t, which is nil if it is not known.
func fillNode(n *objectio.Node, properties tiled.Properties, name string, t *objectio.Type) error {
	p := properties[name]
	switch p.Type {
	case "class":
		for _, member := range slices.Sorted(maps.Keys(p.Members)) {
			if err := fillNode(n.Add(member), p.Members, member, fieldType(t, member)); err != nil {
				return err
			}
		}
	case "list":
		n.Set(objectio.List, "")
		for _, item := range p.Items {
			if err := fillNode(n.Add(""), tiled.Properties{name: item}, name, nil); err != nil {
				return err
			}
		}
	case "":
		n.Set(objectio.Null, "")
	case "int", "float", "object":
		n.Set(objectio.Number, p.Text)
	case "bool":
		n.Set(objectio.Bool, p.Text)
	case "file":
		n.Set(objectio.String, properties.File(name))
	case "color":
		c := properties.Color(name, color.NRGBA{})
		n.Set(objectio.String, fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A))
	default:
		return fillFromText(n, p.Text, t)
	}
	return nil
}

// fillFromText reads a text such as "[2, 0]" as JSON, unless the field is a string: the editors have no vectors.
func fillFromText(n *objectio.Node, text string, t *objectio.Type) error {
	if t == nil || t.Kind == objectio.KindString || strings.IndexAny(text, "[{") != 0 {
		n.Set(objectio.String, text)
		return nil
	}
	value, err := objectio.JSON.Parse([]byte(text))
	if err != nil {
		return err
	}
	n.Set(value.Form, value.Value)
	for _, child := range value.Children {
		n.Append(child.Clone())
	}
	return nil
}
