package tilemap_test

import (
	"bytes"
	"errors"
	"image/color"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

type bat struct {
	Points, Speed int
	Mate          ecs.Entity
	Home          assets.ID[assets.TileMap]
	Glow          color.NRGBA
	Wind          geom.Vec
	Says          string
	Route         []int
}

type wings struct{ Speed, Span int }

type armour struct{ Plates int }

func batGame(t *testing.T, objects string) game {
	g := newGame(t, fstest.MapFS{
		"maps/a.tmx":              mapFile(`<objectgroup name="Things" offsetx="1">` + objects + `</objectgroup>`),
		"maps/b.tmx":              mapFile(`<objectgroup name="Things"><object id="1" type="moth" x="5" y="6"/></objectgroup>`),
		"maps/rgb.png":            rgbFile(t),
		"prefabs/bat.json":        text(`{"Bat": {"Points": 1, "Speed": 2}, "Wings": {"Span": 3}, "children": [{"Wings": {}}]}`),
		"maps/moth.prefab.json":   text(`{"Wings": {}}`),
		"prefabs/bad.prefab.json": text(`{"Bat": 1`),
	})
	if err := errors.Join(scene.Register[bat](g.registry, "Bat"), scene.Register[wings](g.registry, "Wings"), scene.Register[armour](g.registry, "Armour")); err != nil {
		t.Fatal(err)
	}
	g.World.Spawn(tilemap.Map{Source: g.load("maps/a.tmx"), Terrain: "Things"}, geom.At(2, 0))
	return g
}

func (g game) spawnedFor(id int) ecs.Entity {
	for e, row := range ecs.NewQuery1[tilemap.Object](g.World).All() {
		if row.Get().ID == id {
			return e
		}
	}
	return ecs.Entity{}
}

func TestObjectsSpawnTheirPrefabsWithOverrides(t *testing.T) {
	g := batGame(t, `<object id="1" type="Bat" x="10" y="20" width="4" height="6"><properties>
		 <property name="points" type="int" value="7"/><property name="Wings.Speed" type="int" value="8"/><property name="Bat_Speed" type="int" value="9"/>
		 <property name="Mate" type="object" value="2"/><property name="Home" type="file" value="b.tmx"/><property name="Glow" type="color" value="#80102030"/>
		 <property name="Wind" value="[1, 2]"/><property name="Says" value="[squeak]"/><property name="note to self" value="the game's own"/>
		 <property name="Route" type="list"><item type="int" value="4"/><item type="int" value="5"/></property>
		 <property name="Armour" type="class"><properties><property name="Plates" type="int" value="6"/></properties></property></properties></object>
		<object id="2" type="bat" gid="2147483649" x="0" y="8" width="16" height="8"/>
		<object id="3" type="marker" name="start" x="30" y="0" width="2" height="2"/>`)
	var seen []int
	ecs.OnAdd(g.World, func(_ ecs.Entity, b *bat) { seen = append(seen, b.Points) })
	g.Step(engine.Input{})
	g.Step(engine.Input{})
	first, second := g.spawnedFor(1), g.spawnedFor(2)
	want := bat{7, 9, second, g.load("maps/b.tmx"), color.NRGBA{0x10, 0x20, 0x30, 0x80}, geom.V(1, 2), "[squeak]", []int{4, 5}}
	if got := *ecs.Get[bat](g.World, first); !reflect.DeepEqual(got, want) || g.log.Len() > 0 || !reflect.DeepEqual(seen, []int{7, 1}) {
		t.Errorf("got %+v, want %+v; observers saw %v; %s", got, want, seen, g.log)
	}
	if *ecs.Get[wings](g.World, first) != (wings{8, 3}) || *ecs.Get[armour](g.World, first) != (armour{6}) || ecs.Get[tilemap.Object](g.World, first).Size != geom.V(4, 6) {
		t.Error("the other components are wrong")
	}
	if a, b := *ecs.Get[geom.Transform](g.World, first), *ecs.Get[geom.Transform](g.World, second); a != geom.At(15, 23) || b.Position != geom.V(11, 4) || b.Scale != geom.V(-2, 1) {
		t.Errorf("they are at %+v and %+v", a, b)
	}
	if _, at, ok := g.Find("start"); !ok || at != geom.V(34, 1) || !g.Terrain().Contains(at) {
		t.Errorf("the marker is at %v", at)
	}
	if g.shot().RGBAAt(11, 4) == red || g.Terrain().Contains(geom.V(11, 4)) {
		t.Error("an object that became an entity is still drawn, or solid")
	}
	count := g.World.Len()
	if !g.resume(g.save()) {
		t.Error("the save is not exact")
	}
	g.Step(engine.Input{})
	var asScene bytes.Buffer
	if err := g.registry.Write(g.World, &asScene, objectio.JSON); err != nil || g.World.Len() != count {
		t.Fatalf("%v; %d entities after a load, and %d before", err, g.World.Len(), count)
	}
	g.World.Reset()
	must(g.registry.Parse(g.World, "a.scene.json", asScene.Bytes()))(t)
	g.Step(engine.Input{})
	if g.World.Len() != count {
		t.Errorf("%d entities from a scene, want %d", g.World.Len(), count)
	}
}

func TestPropertiesThatDoNotFitAreReported(t *testing.T) {
	for property, want := range map[string]string{
		`name="Pionts" value="1"`:             `did you mean \"Points\"`,
		`name="Bat.Pionts" value="1"`:         `unknown field \"Pionts\"`,
		`name="Bta.Points" value="1"`:         `no component is called \"Bta\"`,
		`name="Speed" value="1"`:              "as in Bat.Speed or Bat_Speed",
		`name="Points" value="many"`:          "want a whole number",
		`name="Mate" type="object" value="9"`: "want an object of this map that spawns a prefab",
		`name="Home" type="file" value="x"`:   "maps/x",
	} {
		g := batGame(t, `<object id="4" type="bat"><properties><property `+property+`/></properties></object>`)
		g.Step(engine.Input{})
		if log := g.log.String(); !strings.Contains(log, want) || !strings.Contains(log, "maps/a.tmx: object 4 (bat), property") || g.spawnedFor(4).IsZero() {
			t.Errorf("%s: the log is %q, want %q", property, log, want)
		}
	}
	g := batGame(t, `<object id="1" type="bad"/><object id="2" type="bat"/>`)
	g.Step(engine.Input{})
	if !strings.Contains(g.log.String(), "prefabs/bad.prefab.json:1") || g.spawnedFor(2).IsZero() {
		t.Errorf("with a broken prefab, the log is %q", g.log)
	}
}

func TestChangingLevelDespawnsOnlyWhatBelongsToIt(t *testing.T) {
	for name, change := range map[string]func(game){
		"at once":   func(g game) { g.Change(g.load("maps/b.tmx")) },
		"by Source": func(g game) { g.component().Source = g.load("maps/b.tmx") },
	} {
		g := batGame(t, `<object id="1" type="bat"/><object id="2" type="bat"/>`)
		hero, coin := g.World.Spawn(armour{}), g.World.Spawn(armour{})
		g.Step(engine.Input{})
		pet, wild := g.spawnedFor(1), g.spawnedFor(2)
		bats := ecs.NewQuery1[bat](g.World)
		g.Add(engine.Tick, "leave", func() {
			for range bats.All() {
				if g.Ticks() == 12 {
					g.Keep(pet)
					g.Adopt(coin)
					change(g)
				}
			}
		})
		g.SyncTest = true
		for range 30 {
			g.Step(engine.Input{})
		}
		// What is left is the map, the hero, the pet and its child, and a moth.
		if w := g.World; !w.Alive(hero) || !w.Alive(pet) || w.Alive(coin) || w.Alive(wild) || w.Len() != 5 || g.Err() != nil {
			t.Errorf("%s: %d entities; %v", name, w.Len(), g.Err())
		}
		g.World.Despawn(g.Entity())
		if g.World.Len() != 3 {
			t.Errorf("%s: the moth should go with the map", name)
		}
	}
}

func TestWhatALevelSpawnsGoesWithIt(t *testing.T) {
	g := batGame(t, "")
	g.Step(engine.Input{})
	prefab := must(assets.Load[scene.Prefab](g.rt.Assets(), "prefabs/bat.json"))(t)
	e := g.Spawn(prefab, geom.V(7, 8))
	if at := ecs.Get[geom.Transform](g.World, e); at == nil || *at != geom.At(7, 8) {
		t.Errorf("it is at %v", at)
	}
	if none := g.Spawn(0, geom.Vec{}); !none.IsZero() {
		t.Errorf("no prefab gave %v", none)
	}
	g.Change(g.load("maps/b.tmx"))
	if g.World.Alive(e) {
		t.Error("it outlasted the level")
	}
}
