package scene

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/deep"
)

// Version is the version of the file format that this package writes. It reads all earlier ones.
const Version = 2

// Limits on the entities that one file makes, with those of the prefabs in it.
const (
	maxEntities       = 1 << 22
	maxPrefabEntities = 1 << 16
)

// The words of the format. A prefab's root is both a file and an entity, so none can name a component.
const (
	keyVersion   = "version"
	keyVersions  = "versions"
	keyGame      = "game"
	keyResources = "resources"
	keyEntities  = "entities"
	keyID        = "id"
	keyPrefab    = "prefab"
	keyOverrides = "overrides"
	keyRemove    = "remove"
	keyChildren  = "children"
)

// keyParts lists, among the overrides, the fingerprints of the prefab's unnamed parts.
const keyParts = "#parts"

// The words inside a relation.
const (
	keyTarget = "target"
	keyRank   = "rank"
)

var (
	fileKeys   = []string{keyVersion, keyVersions, keyGame, keyResources, keyEntities}
	entityKeys = []string{keyID, keyPrefab, keyOverrides, keyRemove, keyChildren}
)

func isFileKey(name string) bool { return among(fileKeys, name) || sameName(name, objectio.SharedKey) }

func among(keys []string, name string) bool {
	for _, key := range keys {
		if len(key) == len(name) && sameName(key, name) {
			return true
		}
	}
	return false
}

// sameName ignores letter case. It rules most pairs out before folding them.
func sameName(a, b string) bool {
	return len(a) == len(b) && (a == "" || a[0]|0x20 == b[0]|0x20) && strings.EqualFold(a, b)
}

// Registry knows the components and world resources that files may hold.
// Register everything first; after that it is safe for concurrent use.
type Registry struct {
	types    *objectio.Registry
	manager  *assets.Manager
	owner    assets.Owner
	byName   map[string]*component // as registered and in lower case, and so for former names
	byType   map[reflect.Type]*component
	replaced map[string]func(old, entity *objectio.Node) error // by the former name in lower case
}

// component is a registered type, whether entities or the world hold it.
type component struct {
	*objectio.Type
	migrations []func(*objectio.Node) error
	index      int // among the registry's, from 0
	relation   bool
	ignored    bool
	empty      bool // it has no bytes
	flat       bool // it holds no pointer, slice, map, interface or entity
	checks     bool // it is a Checker
	yields     bool // it gives up its name to another type: see Registry.Yield
}

func (c *component) version() int { return 1 + len(c.migrations) }

// NewRegistry returns a registry that knows [geom.Transform] and [ecs.ChildOf],
// and makes it m's loader of [Prefab], so a manager has one registry.
// With a nil m, files can name no resources or prefabs.
func NewRegistry(m *assets.Manager) *Registry {
	if m == nil {
		m = assets.NewManager(nil)
	}
	r := &Registry{
		types: objectio.NewRegistry(), manager: m, owner: m,
		byName: map[string]*component{}, byType: map[reflect.Type]*component{},
		replaced: map[string]func(old, entity *objectio.Node) error{},
	}
	for _, err := range []error{
		Register[geom.Transform](r, "Transform"), Register[ecs.ChildOf](r, "ChildOf"),
		Register[Label](r, "scene.Label"), Register[Instance](r, "scene.Instance"),
	} {
		if err != nil {
			panic(err)
		}
	}
	Ignore[Unknown](r)
	assets.Register(m.Loaders(), r.loadPrefab)
	assets.Register(m.Loaders(), func(*assets.Context) (*registration, error) { return &registration{r}, nil })
	r.offerSavedGames()
	return r
}

// registration is the type under which a manager's loaders remember its registry.
type registration struct{ *Registry }

// RegistryOf returns the registry that was last made for m, or nil.
func RegistryOf(m *assets.Manager) *Registry {
	find, err := assets.LoaderFor[registration](m.Loaders())
	if err != nil {
		return nil
	}
	found, _ := find(nil)
	return found.Registry
}

// Types returns the registry of types, for enums, defaults and the types that interfaces hold.
func (r *Registry) Types() *objectio.Registry { return r.types }

// In returns a view of r whose loads put their resources in scope, to be freed with it.
func (r *Registry) In(scope *assets.Scope) *Registry {
	view := *r
	view.owner = scope
	return &view
}

// Register gives a component or world resource the name that files use.
// A clash of names, in any letter case, is an error.
func Register[T any](r *Registry, name string) error {
	t := objectio.TypeFor[T](r.types)
	probe := ecs.NewWorld()
	relation := probe.Relation(probe.Register(t.Go)) != nil
	if relation && (t.Field(keyTarget) != nil || t.Field(keyRank) != nil) {
		return fmt.Errorf("scene: files use %q and %q for the relation %v itself; rename its field in a tag", keyTarget, keyRank, t.Go)
	}
	if err := r.available(name, t.Go); err != nil {
		return err
	}
	if err := objectio.Register[T](r.types, name); err != nil {
		return err
	}
	r.include(t).relation = relation
	r.name(name, t.Go)
	return nil
}

func (r *Registry) include(t *objectio.Type) *component {
	if r.byType[t.Go] == nil {
		r.byType[t.Go] = &component{
			Type: t, index: len(r.byType), empty: t.Go.Size() == 0, flat: deep.Of(t.Go).Flat(),
			checks: reflect.PointerTo(t.Go).Implements(reflect.TypeFor[Checker]()),
		}
	}
	return r.byType[t.Go]
}

// Yield lets a later call take the name of a registered type. That type then goes by its name in Go,
// such as "physics.Body". A library does this for the names that it adds, which its users may have chosen already.
func (r *Registry) Yield(t *objectio.Type) { r.byType[t.Go].yields = true }

func (r *Registry) moveAside(c *component) {
	delete(r.byName, c.Name)
	delete(r.byName, strings.ToLower(c.Name))
	c.yields = false
	r.types.Rename(c.Type, c.Go.String())
	r.name(c.Name, c.Go)
}

func (r *Registry) available(name string, t reflect.Type) error {
	if isFileKey(name) || among(entityKeys, name) {
		return fmt.Errorf("scene: %q is a word of the file format; give %v another name", name, t)
	}
	if c := r.lookup(name); c != nil && c.Go != t && c.yields {
		r.moveAside(c)
	}
	if c := r.lookup(name); c != nil && c.Go != t {
		return fmt.Errorf("scene: cannot register %v: the name %q is %w, for %v", t, name, objectio.ErrClash, c.Go)
	}
	if r.replaced[strings.ToLower(name)] != nil {
		return fmt.Errorf("scene: the name %q is %w, as that of a replaced component", name, objectio.ErrClash)
	}
	return nil
}

func (r *Registry) name(name string, t reflect.Type) {
	r.byName[name] = r.byType[t]
	r.byName[strings.ToLower(name)] = r.byType[t]
}

func (r *Registry) lookup(name string) *component {
	if c := r.byName[name]; c != nil {
		return c
	}
	return r.byName[strings.ToLower(name)]
}

func componentOf[T any](r *Registry) *component {
	c := r.byType[reflect.TypeFor[T]()]
	if c == nil {
		panic(fmt.Sprintf("scene: %v is not registered; call scene.Register first", reflect.TypeFor[T]()))
	}
	return c
}

// Ignore leaves T out of what is saved. Saving a type that is neither registered nor ignored is an error.
func Ignore[T any](r *Registry) { r.include(objectio.TypeFor[T](r.types)).ignored = true }

// Components returns the registered types, sorted by name.
func (r *Registry) Components() []*objectio.Type {
	var types []*objectio.Type
	for _, c := range r.byType {
		if c.Name != "" {
			types = append(types, c.Type)
		}
	}
	slices.SortFunc(types, func(a, b *objectio.Type) int { return cmp.Compare(a.Name, b.Name) })
	return types
}

// Add gives e the named component with its defaults, in place of any that it has.
func (r *Registry) Add(w *ecs.World, e ecs.Entity, name string) error {
	c := r.lookup(name)
	if c == nil {
		return fmt.Errorf("scene: %w", r.unknownComponent(name))
	}
	w.Add(e, c.New().Interface())
	return nil
}
