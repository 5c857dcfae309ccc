package rules_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// plan is a stage for a test. Marks and waves are Tiled's objects, from [object].
type plan struct {
	length       int // in cells of 16 pixels
	solid        func(x, y int) bool
	marks, waves []string
}

// object returns a point in Tiled's JSON. Its properties are names and numbers, in turn.
func object(name string, x, y int, properties ...string) string {
	var list []string
	for i := 0; i < len(properties); i += 2 {
		list = append(list, fmt.Sprintf(`{"name": %q, "type": "string", "value": %q}`, properties[i], properties[i+1]))
	}
	return fmt.Sprintf(`{"id": %d, "name": %q, "point": true, "visible": true, "x": %d, "y": %d, "properties": [%s]}`, x+y+1, name, x, y, strings.Join(list, ","))
}

func (p plan) file() *fstest.MapFile {
	cells := make([]string, 16*p.length)
	for i := range cells {
		cells[i] = "0"
		if p.solid != nil && p.solid(i%p.length, i/p.length) {
			cells[i] = "1"
		}
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `{"type": "map", "version": "1.10", "orientation": "orthogonal",
		"width": %[1]d, "height": 16, "tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 1, "name": "hull", "image": "../pictures/hull.png", "imagewidth": 16, "imageheight": 16, "tilewidth": 16, "tileheight": 16, "columns": 1, "tilecount": 1}],
		"layers": [{"name": "terrain", "type": "tilelayer", "visible": true, "width": %[1]d, "height": 16, "data": [%s]},
			{"name": "marks", "type": "objectgroup", "objects": [%s]}, {"name": "waves", "type": "objectgroup", "objects": [%s]}]}`,
		p.length, strings.Join(cells, ","), strings.Join(p.marks, ","), strings.Join(p.waves, ","))}
}

// withStages returns the game's data with other stages, and the files that lie over it.
func withStages(t *testing.T, plans ...plan) (fs.FS, fstest.MapFS) {
	own := fstest.MapFS{"prefabs/dummy.json": {Data: []byte(`{"version": 1, "Transform": {}, "Velocity": {},
		"Collider": {"Shape": {"Radius": 8}, "Layer": "enemies"}, "Enemy": {"Health": 1, "Score": 100}}`)},
		"prefabs/chief.json": {Data: []byte(`{"version": 1, "prefab": "prefabs/dummy.json", "Boss": {"Name": "Chief"}}`)}}
	for i, p := range plans {
		own[fmt.Sprintf("stages/%d.tmj", i+1)] = p.file()
	}
	files := vfs.New(&vfs.Mount{FS: own})
	for _, folder := range []string{"prefabs", "sprites", "sounds", "pictures"} {
		files.Mount(&vfs.Mount{FS: os.DirFS("../../data/" + folder), Prefix: folder})
	}
	return files, own
}

// fly starts a game on stages of the test's own.
func fly(t *testing.T, setup rules.Setup, plans ...plan) bench {
	files, _ := withStages(t, plans...)
	b, err := install(t, files)
	if err != nil {
		t.Fatal(err)
	}
	b.engine.Send(0, rules.StartCommand(setup))
	b.engine.StepPlayer()
	return b
}

// openSpace starts a game for one in a long, empty stage.
func openSpace(t *testing.T) bench { return fly(t, rules.Setup{}, plan{length: 400}) }

// put places a prefab at an offset from the first ship, moving across the screen.
func (b bench) put(name string, offset, velocity geom.Vec) ecs.Entity {
	w, e := b.engine.World, b.spawn(name)
	_, ship := b.Ship(0)
	w.Add(e, geom.Transform{Position: ship.Add(offset)}, rules.Velocity{Vec: velocity})
	return e
}

// collect has the first ship pick up some power-ups.
func (b bench) collect(names ...string) {
	for _, name := range names {
		b.put("pickup-"+name, geom.Vec{}, geom.Vec{})
		b.hold(2)
	}
}

// wreck destroys a player's ship.
func (b bench) wreck(player int) {
	_, first := b.Ship(0)
	ship, at := b.Ship(player)
	ship.Shield = 0
	e := b.put("dummy", at.Sub(first), geom.Vec{})
	ecs.Get[collide.Collider](b.engine.World, e).Layer = rules.Hazards
	b.hold(1)
	b.engine.World.Despawn(e)
}

func count[T any](b bench) int { return ecs.NewQuery1[T](b.engine.World).Count() }
