package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// release puts a prefab at a place on the screen, to do as it will.
func (b bench) release(name string, x, y float32) ecs.Entity {
	e := b.spawn(name)
	ecs.Get[geom.Transform](b.engine.World, e).Position = b.Field().Min.Add(geom.V(x, y))
	return e
}

// watch plays with a ship that nothing harms.
func (b bench) watch(ticks int) {
	for range ticks {
		if ship, _ := b.Ship(0); ship != nil {
			ship.Shield = 2
		}
		b.hold(1)
	}
}

// skipTo starts a stage part of the way through.
func (b bench) skipTo(stage int, scroll float32) {
	b.Start(rules.Setup{Stage: stage})
	b.hold(1)
	_, at, _ := ecs.NewQuery2[geom.Transform, rules.Ship](b.engine.World).First()
	at.Position.X += scroll
	b.Session.Scroll = scroll
	b.Session.Served = scroll
	b.Session.Sent = scroll + rules.ScreenWidth + 40
	b.Session.Fresh = false
}

func (b bench) onScreen(e ecs.Entity) geom.Vec {
	return ecs.Get[geom.Transform](b.engine.World, e).Position.Sub(b.Field().Min)
}

func (b bench) onLayer(layer collide.Layers) (n int) {
	for _, row := range ecs.NewQuery1[collide.Collider](b.engine.World).All() {
		if row.Get().Layer == layer {
			n++
		}
	}
	return n
}

func TestAPathPassesThroughItsPointsAtAnEvenSpeed(t *testing.T) {
	b := openSpace(t)
	for _, side := range []float32{1, -1} {
		e := b.release("swift", 470, 128)
		ecs.Get[sprite.Sprite](b.engine.World, e).FlipY = side < 0
		path := *ecs.Get[rules.Path](b.engine.World, e)
		left := path.Points[:5]
		for b.engine.World.Alive(e) && len(left) > 0 {
			from := b.onScreen(e)
			b.watch(1)
			move := b.onScreen(e).Sub(from)
			if geom.Abs(move.Len()-path.Speed) > 0.3 {
				t.Fatalf("moved %v at %v", move.Len(), from)
			}
			if nose := geom.Polar(-1, ecs.Get[geom.Transform](b.engine.World, e).Rotation); nose.Dot(move.Unit()) < 0.99 {
				t.Fatalf("faces %v and flies %v", nose, move)
			}
			if from.Sub(geom.V(470+left[0].X, 128+side*left[0].Y)).Len() < path.Speed {
				left = left[1:]
			}
		}
		b.watch(400)
		if len(left) > 0 || b.engine.World.Alive(e) {
			t.Errorf("side %v: missed %v, or never left", side, left)
		}
	}
}

func TestASeekerBlowsUpOnAWallForNoScore(t *testing.T) {
	b := fly(t, rules.Setup{}, plan{length: 400, solid: func(x, _ int) bool { return x == 20 }})
	e := b.release("rocket", 400, 128)
	ecs.Get[rules.Velocity](b.engine.World, e).X = -2
	for b.engine.World.Alive(e) && b.onScreen(e).X+b.Session.Scroll > 21*16 {
		b.watch(1)
	}
	if b.engine.World.Alive(e) || count[rules.Effect](b) == 0 || b.Session.Score() != 0 {
		t.Errorf("want it gone in a blast, unscored: alive %t, with %d effects and %d points", b.engine.World.Alive(e), count[rules.Effect](b), b.Session.Score())
	}
}

func TestAFanHasALimit(t *testing.T) {
	b := openSpace(t)
	gun := ecs.Get[rules.Gun](b.engine.World, b.release("turret", 400, 128))
	gun.Count = 1 << 30
	gun.Wait = 0
	b.watch(1)
	if b.onLayer(rules.EnemyShots) != 256 {
		t.Errorf("%d shots", b.onLayer(rules.EnemyShots))
	}
}

func TestAFormationKeepsItsShape(t *testing.T) {
	b := openSpace(t)
	b.release("wedge", 400, 128)
	b.watch(100)
	var shape geom.Rect
	members := ecs.NewQuery2[geom.Transform, rules.Path](b.engine.World)
	for e := range members.All() {
		at := b.onScreen(e)
		if shape == (geom.Rect{}) {
			shape = geom.Rect{Min: at, Max: at}
		} else {
			shape = shape.Union(geom.Rect{Min: at, Max: at})
		}
	}
	if members.Count() != 7 || shape.Size().Round() != geom.V(66, 96) || shape.Min.X > 220 {
		t.Errorf("%d members in %v", members.Count(), shape)
	}
}

func TestWalkersKeepToTheSurface(t *testing.T) {
	for _, c := range []struct {
		name           string
		stage          int
		scroll, x, y   float32
		hanging, leaps bool
	}{
		{name: "strider", stage: 1, scroll: 1300, x: 300, y: 221},
		{name: "strider", stage: 1, scroll: 2400, x: 330, y: 35, hanging: true},
		{name: "hopper", stage: 2, scroll: 600, x: 400, y: 200, leaps: true},
	} {
		b := launch(t)
		b.skipTo(c.stage, c.scroll)
		e, down := b.release(c.name, c.x, c.y), float32(1)
		if c.hanging {
			ecs.Get[sprite.Sprite](b.engine.World, e).FlipY = true
			down = -1
		}
		turned, aloft := false, 0
		for range 280 {
			b.watch(1)
			walker := ecs.Get[rules.Walker](b.engine.World, e)
			at := b.onScreen(e).Add(b.Field().Min)
			if b.Stage().Terrain.SolidAt(at) {
				t.Fatalf("%+v: buried at %v", c, at)
			}
			turned = turned || walker.Speed > 0
			if !b.Stage().Terrain.SolidAt(at.Add(geom.V(0, down*(walker.Feet+9)))) {
				aloft++
			}
		}
		if c.leaps != (aloft > 0) || aloft > 160 || !c.leaps && !turned {
			t.Errorf("%+v: %d ticks in the air; turned at a wall: %v", c, aloft, turned)
		}
	}
}

func TestASerpentHoldsTogetherAndDiesFromTheHeadDown(t *testing.T) {
	b := openSpace(t)
	head := b.release("serpent", 520, 128)
	chain := *ecs.Get[rules.Chain](b.engine.World, head)
	links := ecs.NewQuery1[rules.Link](b.engine.World)
	b.watch(250)
	for range 20 {
		b.watch(50)
		body := make([]geom.Vec, chain.Count+1)
		body[0] = b.onScreen(head)
		for e, row := range links.All() {
			body[row.Get().Place] = b.onScreen(e)
		}
		for i := range chain.Count {
			if gap := body[i+1].Sub(body[i]).Len(); gap > chain.Spacing+1 || gap < chain.Spacing*2/3 {
				t.Fatalf("link %d is %v behind the last", i+1, gap)
			}
		}
	}
	b.engine.World.Despawn(head)
	b.watch(30)
	half := links.Count()
	b.watch(60)
	if half == 0 || half >= chain.Count || links.Count() != 0 {
		t.Errorf("%d links, then %d, then %d", chain.Count, half, links.Count())
	}
}

func TestASerpentThatLeavesTakesItsBody(t *testing.T) {
	b := openSpace(t)
	b.engine.World.Add(b.release("wyrm", 400, 128), rules.Path{Points: rules.Route{{X: -100}}, Speed: 2})
	b.watch(240)
	trailing := b.showing("coil")
	b.watch(120)
	if trailing != 7 || b.showing("coil")+b.showing("serpent") != 0 {
		t.Errorf("%d coils as the head left, and %d later", trailing, b.showing("coil"))
	}
}

func TestAMiteFliesAtTheShip(t *testing.T) {
	b := openSpace(t)
	mite := b.release("mite", 300, 40)
	ecs.Get[rules.Velocity](b.engine.World, mite).Vec = geom.V(0, 1)
	b.watch(110)
	_, ship := b.Ship(0)
	way := ship.Sub(b.Field().Min).Sub(b.onScreen(mite)).Unit()
	if heading := ecs.Get[rules.Velocity](b.engine.World, mite).Unit(); heading.Dot(way) < 0.99 {
		t.Errorf("heads %v, and the ship is %v", heading, way)
	}
}

func TestTheEarlyEnemiesSendWhatTheyCarry(t *testing.T) {
	for name, sheet := range map[string]string{"nest": "mite", "ambush": "lamprey", "polyp": "menace", "welder": "menace", "stack": "cargo"} {
		b := openSpace(t)
		b.release(name, 300, 128)
		if !b.watchFor(sheet, 200) {
			t.Errorf("%s: nothing of the sheet %s came", name, sheet)
		}
	}
}

func TestALobbedSporeComesDown(t *testing.T) {
	b := openSpace(t)
	spore := b.release("lobbed-spore", 300, 200)
	ecs.Get[rules.Velocity](b.engine.World, spore).Vec = geom.V(0, -1.1)
	b.watch(50)
	top := b.onScreen(spore).Y
	b.watch(60)
	if top > 180 || b.onScreen(spore).Y < 200 {
		t.Errorf("rose to %v, and fell to %v", top, b.onScreen(spore).Y)
	}
}

func TestAFangWarnsAndDropsOnlyWhenTheShipIsNear(t *testing.T) {
	b := openSpace(t)
	fang := b.release("fang", 400, 30)
	b.watch(150)
	if b.onLayer(rules.Warnings) != 0 {
		t.Fatal("it shook while the ship was far off")
	}
	b.watch(80)
	if b.onLayer(rules.Warnings) != 1 || !b.engine.World.Alive(fang) {
		t.Fatal("it gave no warning")
	}
	b.watch(60)
	if e, _ := ecs.NewQuery1[rules.Path](b.engine.World).First(); b.engine.World.Alive(fang) || b.onScreen(e).Y < 100 {
		t.Error("it did not drop")
	}
}

func TestTheBreakersSawsGoRoundIt(t *testing.T) {
	b := openSpace(t)
	hub := b.release("breaker", 350, 128)
	saws := ecs.NewQuery2[rules.Enemy, collide.Collider](b.engine.World, ecs.Without[rules.Boss]())
	saw, _, _ := saws.First()
	b.watch(1)
	from := b.onScreen(saw).Sub(b.onScreen(hub))
	b.watch(112)
	if to := b.onScreen(saw).Sub(b.onScreen(hub)); saws.Count() != 3 || to.Sub(from.Perp()).Len() > 2 {
		t.Errorf("a quarter turn took a saw from %v to %v", from, to)
	}
}

func TestTheWardenWarnsOfItsRayAndIsSafeBehindItsLids(t *testing.T) {
	b := openSpace(t)
	eye := b.release("warden", 384, 128)
	enemy := func() *rules.Enemy { return ecs.Get[rules.Enemy](b.engine.World, eye) }
	full := enemy().Health
	b.hold(rules.FullCharge, b.Controls.Fire)
	b.watch(60)
	if enemy().Health != full {
		t.Error("hurt through its lids")
	}
	enemy().Health = full / 2
	warned := 0
	for ; b.onLayer(rules.Hazards) == 0 && b.Session.Since < 1000; b.watch(1) {
		warned += b.onLayer(rules.Warnings)
	}
	b.hold(5)
	if warned < 50 || b.Session.Lives() != 2 {
		t.Errorf("%d ticks of warning; %d lives after ignoring it", warned, b.Session.Lives())
	}
}

func TestTheMotherOpensWhenHerEyesAreOutAndThenShedsHerBody(t *testing.T) {
	b := openSpace(t)
	w, heart := b.engine.World, b.release("mother", 356, 128)
	opens := func() (open bool) {
		for range 500 {
			b.watch(1)
			open = open || !ecs.Get[rules.Enemy](w, heart).Armored
		}
		return open
	}
	if opens() {
		t.Fatal("she opened with both eyes whole")
	}
	for _, part := range slices.Collect(ecs.NewRelation[ecs.ChildOf](w).Sources(heart)) {
		if ecs.Has[rules.Chain](w, part) {
			w.Despawn(part)
		}
	}
	if !opens() || b.showing("sinew") != 0 || b.showing("tusk") != 2 {
		t.Fatal("she stayed shut, or her stalks outlived their eyes")
	}
	ecs.Get[rules.Enemy](w, heart).Health = 50
	b.watch(200)
	if b.showing("mother")+b.showing("tusk") != 0 || b.showing("sinew") == 0 {
		t.Error("the heart did not tear free")
	}
}

func TestAWelderLeavesAfterTwoBursts(t *testing.T) {
	b := openSpace(t)
	welder := b.release("welder", 500, 40)
	b.watch(400)
	if _, ship := b.Ship(0); geom.Abs(b.onScreen(welder).Y-ship.Y) > 4 {
		t.Errorf("it is at %v, and the ship at %v", b.onScreen(welder), ship)
	}
	b.watch(400)
	if b.engine.World.Alive(welder) {
		t.Error("it stayed")
	}
}

func TestWavesComeFromBehindAndAlongTheirLines(t *testing.T) {
	b := title(t)
	b.skipTo(2, 193*16)
	if !b.watchFor("lamprey", 200) {
		t.Fatal("no lamprey came")
	}
	if e, _ := ecs.NewQuery1[rules.Seek](b.engine.World).First(); b.onScreen(e).X > 0 {
		t.Errorf("a lamprey came on at %v", b.onScreen(e))
	}
	b.watchFor("serpent", 400)
	if _, path, _ := ecs.NewQuery2[rules.Path, rules.Chain](b.engine.World).First(); path == nil || path.Loop != 0 || path.Points[0] != geom.V(-64, -144) {
		t.Errorf("the wyrm's path is %+v", path)
	}
}

func TestAWaveWithTooManyPointsIsRefused(t *testing.T) {
	line := `{"id": 9, "name": "swift", "x": 600, "y": 90, "polyline": [{"x": 0, "y": 0}` + strings.Repeat(`, {"x": -9, "y": 9}`, rules.MaxPathPoints+1) + `]}`
	files, _ := withStages(t, plan{length: 60, waves: []string{line}})
	if _, err := install(t, files); err == nil || !strings.Contains(err.Error(), "stages/1.tmj: wave 9 has 18 points, and the limit is 17") {
		t.Errorf("got %v", err)
	}
}
