package inspect

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// titles finds something to call each entity.
type titles struct {
	world    *ecs.World
	manager  *assets.Manager
	registry *objectio.Registry
	clues    *ecs.Map4[scene.Label, scene.Instance, anim.Player, sprite.Sprite]
	stems    map[runtime.SpriteID]string
	types    []*objectio.Type // by component ID
}

func (t *titles) init(w *ecs.World, manager *assets.Manager, registry *objectio.Registry) {
	*t = titles{
		world: w, manager: manager, registry: registry, stems: map[runtime.SpriteID]string{},
		clues: ecs.NewMap4[scene.Label, scene.Instance, anim.Player, sprite.Sprite](w),
	}
}

func (t *titles) typeOf(id ecs.ID) *objectio.Type {
	for int(id) >= len(t.types) {
		t.types = append(t.types, t.registry.TypeOf(t.world.Type(ecs.ID(len(t.types)))))
	}
	return t.types[id]
}

func nameOf(t *objectio.Type) string {
	if name := cmp.Or(t.Name, t.Go.Name()); name != "" {
		return strings.TrimPrefix(name, "scene.")
	}
	return t.Go.String()
}

// stem returns "ship" for "sprites/ship.sheet.json#idle0".
func stem(name string) string {
	if name == "" {
		return ""
	}
	name, _, _ = strings.Cut(name, "#")
	name, _, _ = strings.Cut(path.Base(name), ".")
	return name
}

// of returns an entity's label, prefab or picture, or else a component of the game's; and its animation, if any.
func (t *titles) of(e ecs.Entity) (name, detail string) {
	label, instance, player, look := t.clues.Get(e)
	switch {
	case label != nil && *label != "":
		return string(*label), ""
	case instance != nil:
		return stem(instance.Prefab), ""
	case look != nil:
		known, ok := t.stems[look.Sprite]
		if !ok {
			known = stem(assets.NameOf(t.manager, look.Sprite))
			t.stems[look.Sprite] = known
		}
		name = known
		if player != nil {
			detail = player.Tag
		}
	}
	if name != "" {
		return name, detail
	}
	name = "empty"
	best := 0
	for _, id := range t.world.Components(e) {
		c := t.typeOf(id)
		if rank := rankAsTitle(c); rank > best {
			name = nameOf(c)
			best = rank
		}
	}
	return name, detail
}

// rankAsTitle is higher the more that a component says about what its entity is.
func rankAsTitle(t *objectio.Type) int {
	switch {
	case !fromEngine(t):
		return 4
	case t.Go == reflect.TypeFor[tilemap.Map]():
		return 3
	case slices.Contains(placements, t.Go):
		return 1
	}
	return 2
}

// placements are the components that say only where an entity is.
var placements = []reflect.Type{reflect.TypeFor[geom.Transform](), reflect.TypeFor[ecs.ChildOf](), reflect.TypeFor[hierarchy.Local]()}

func fromEngine(t *objectio.Type) bool {
	module := strings.TrimSuffix(reflect.TypeFor[ecs.Entity]().PkgPath(), "ecs")
	rest, ok := strings.CutPrefix(t.Go.PkgPath(), module)
	return ok && (rest == "ecs" || rest == "geom" || strings.HasPrefix(rest, "engine"))
}

// title returns what to call an entity, until the next frame.
func (in *Inspector) title(e ecs.Entity) string {
	if !in.world.Alive(e) {
		return "(gone)"
	}
	name, detail := in.titles.of(e)
	if detail == "" {
		return name
	}
	return in.ui.Join(name, " · ", detail)
}

func (in *Inspector) number(e ecs.Entity) string { return in.ui.Join("#", in.ui.Int(e.Index())) }
