package rules_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

type bench struct {
	*rules.Game
	t      *testing.T
	engine *engine.Engine
}

func install(t *testing.T, files fs.FS) (bench, error) {
	rt, _, err := headless.New(runtime.Config{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	e := engine.New(rt, 1)
	engine.Provide(e.World, "sprite.Install") // nothing is drawn
	game, err := rules.Install(e)
	if err == nil {
		err = game.Check()
	}
	return bench{game, t, e}, err
}

// launch starts a game, and has no waves come.
func launch(t *testing.T) bench {
	b := title(t)
	b.engine.Remove(engine.Tick, "waves")
	b.Start(rules.Setup{})
	b.hold(1)
	b.Session.Fresh = false
	return b
}

func title(t *testing.T) bench {
	b, err := install(t, os.DirFS("../../data"))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func (b bench) hold(ticks int, actions ...engine.Action) {
	var in engine.Input
	for _, action := range actions {
		in.Set(action, 1)
	}
	for range ticks {
		b.engine.Step(in)
	}
}

func (b bench) spawn(name string) ecs.Entity {
	manager := b.engine.Runtime.Assets()
	id, err := assets.Load[scene.Prefab](manager, "prefabs/"+name+".json")
	if err != nil {
		b.t.Fatal(err)
	}
	return scene.NewSpawner(b.engine.World, manager).Spawn(id)
}

// place puts a prefab ahead of the ship, where it neither moves nor fires.
func (b bench) place(name string, ahead float32) ecs.Entity {
	w, e := b.engine.World, b.spawn(name)
	_, ship := b.Ship(0)
	w.Add(e, geom.At(ship.X+ahead, ship.Y), rules.Velocity{})
	ecs.Remove[rules.Weave](w, e)
	ecs.Remove[rules.Hover](w, e)
	ecs.NewMap1[rules.Gun](w).RemoveBatch(ecs.NewQuery(w))
	return e
}

func TestShotsKillAsManyAsTheirPowerAllows(t *testing.T) {
	for held, want := range map[int]int{1: 1, 20: 1, 24: 1 + 3, 48: 1 + 7, rules.FullCharge: 10} {
		b := launch(t)
		for i := range 10 {
			b.place("skimmer", float32(100+25*i))
		}
		b.hold(held, b.Controls.Fire)
		b.hold(60)
		if b.Session.Score() != 100*want {
			t.Errorf("fire held for %d ticks scored %d, want %d kills", held, b.Session.Score(), want)
		}
	}
}

func TestTheShipStaysOnScreenAndIsNoFasterDiagonally(t *testing.T) {
	b := launch(t)
	ship, from := b.Ship(0)
	b.hold(1, b.Controls.Right, b.Controls.Up)
	if _, to := b.Ship(0); geom.Abs(to.Sub(from).Sub(geom.V(b.Session.Pace, 0)).Len()-ship.Speed) > 0.01 {
		t.Errorf("moved from %v to %v", from, to)
	}
	b.hold(200, b.Controls.Left, b.Controls.Up)
	if _, at := b.Ship(0); at.Sub(b.Field().Min).Sub(geom.V(rules.ShipMargin, rules.ShipMargin)).Len() > 0.01 {
		t.Errorf("ended at %v in %v", at, b.Field())
	}
}

func TestANewShipIsShieldedForAWhile(t *testing.T) {
	b := launch(t)
	b.place("burr", 0)
	b.hold(140)
	if b.Session.Lives() != 3 {
		t.Fatal("the shield failed")
	}
	b.hold(20)
	if ship, _ := b.Ship(0); ship != nil || b.Session.Lives() != 2 {
		t.Fatalf("%d lives after being hit", b.Session.Lives())
	}
	b.hold(120)
	if ship, _ := b.Ship(0); ship == nil || ship.Shield == 0 {
		t.Errorf("the next ship is %+v", ship)
	}
}

func TestTerrainKills(t *testing.T) {
	b := fly(t, rules.Setup{}, plan{length: 400, solid: func(x, y int) bool { return x >= 30 && y == 15 }})
	b.hold(400, b.Controls.Down)
	if b.Session.Lives() != 3 {
		t.Fatal("a ship was lost in open space")
	}
	b.hold(20, b.Controls.Down)
	if b.Session.Lives() != 2 {
		t.Errorf("%d lives after flying into the deck", b.Session.Lives())
	}
}

func TestAnIdleShipLosesAndCanStartAgain(t *testing.T) {
	b := title(t)
	b.hold(500)
	if b.Session.Phase != rules.Title {
		t.Fatal("the title ended by itself")
	}
	b.engine.Send(0, rules.StartCommand(rules.Setup{}))
	b.engine.StepPlayer()
	b.hold(9000)
	if b.Session.Phase != rules.Lost || b.Session.Lives() != 0 {
		t.Fatalf("%+v", b.Session)
	}
}

func TestRandomPlayLeavesNothingBehind(t *testing.T) {
	b, random := title(t), engine.Random{State: 9}
	everything, games := ecs.NewQuery(b.engine.World), 0
	for range 3000 {
		var in engine.Input
		for action := range b.Controls.Quit {
			in.Set(action, random.Float32())
		}
		if b.Session.Phase != rules.Playing {
			b.Start(rules.Setup{})
		}
		for range 20 {
			b.engine.Step(in)
			if b.Session.Since == 1 && b.Session.Phase == rules.Playing {
				games++
			}
		}
		if everything.Count() > 200 {
			t.Fatalf("%d entities at tick %d", everything.Count(), b.engine.Ticks())
		}
	}
	if games < 5 {
		t.Errorf("only %d games were played", games)
	}
}
