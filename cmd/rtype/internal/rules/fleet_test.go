package rules_test

import (
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/geom"
)

// showing counts the entities that show a sheet.
func (b bench) showing(sheet string) (n int) {
	for _, row := range ecs.NewQuery1[anim.Player](b.engine.World).All() {
		if assets.NameOf(b.engine.Runtime.Assets(), row.Get().Sheet) == "sprites/"+sheet+".json" {
			n++
		}
	}
	return n
}

// watchFor plays with a ship that nothing harms until a sheet shows, and reports whether it did in time.
func (b bench) watchFor(sheet string, ticks int) bool {
	for ; ticks > 0 && b.showing(sheet) == 0; ticks-- {
		ship, _ := b.Ship(0)
		ship.Shield = 2
		b.hold(1)
	}
	return ticks > 0
}

func TestTheLateEnemiesSendWhatTheyCarry(t *testing.T) {
	for name, sheet := range map[string]string{
		"silo": "rocket", "tender": "kestrel", "battery": "ordnance", "lens": "thin-ray", "hound-alert": "hound", "kestrel-vee": "kestrel",
		"thruster-wreck": "smoke",
	} {
		b := launch(t)
		b.place(name, 300)
		if !b.watchFor(sheet, 200) {
			t.Errorf("%s: nothing of the sheet %s came", name, sheet)
		}
	}
}

func TestAnAerostatBurstsIntoShrapnel(t *testing.T) {
	b := launch(t)
	ecs.Get[rules.Enemy](b.engine.World, b.place("aerostat", 200)).Health = 1
	b.hold(1, b.Controls.Fire)
	b.hold(40)
	if shots := ecs.NewQuery1[rules.Shot](b.engine.World).Count(); b.showing("aerostat") != 0 || shots != 6 {
		t.Errorf("%d balloons and %d shots are left, want 0 and 6", b.showing("aerostat"), shots)
	}
}

func TestTheLateBossesOpenUpPhaseByPhase(t *testing.T) {
	for name, lastSign := range map[string]string{"bridge": "smoke", "sovereign": "satellite"} {
		b := launch(t)
		w := b.engine.World
		e := b.place(name, 300)
		expect := func(phase int, armored bool) {
			t.Helper()
			b.watchFor("nothing", 120)
			if got, enemy := ecs.Get[rules.Routine](w, e).Phase, ecs.Get[rules.Enemy](w, e); got != phase || enemy.Armored != armored {
				t.Fatalf("%s: phase %d, armoured %v; want %d, %v", name, got, enemy.Armored, phase, armored)
			}
		}
		expect(0, true)
		limbs := 0
		for part, row := range ecs.NewQuery2[rules.Enemy, hierarchy.Local](w).All() {
			if enemy, _ := row.Get(); enemy.Health > 0 {
				w.Despawn(part)
				limbs++
			}
		}
		expect(1, false)
		if limbs != 2 || !b.watchFor("great-ray", 600) {
			t.Errorf("%s: it had %d limbs, want 2 and then a ray", name, limbs)
		}
		ecs.Get[rules.Enemy](w, e).Health /= 3
		expect(2, false)
		if b.showing(lastSign) == 0 {
			t.Errorf("%s: no %s in the last phase", name, lastSign)
		}
		ecs.Get[rules.Enemy](w, e).Health = 1
		for tick := 0; tick < 900 && w.Alive(e); tick += 8 {
			ship, at := b.Ship(0)
			ship.Shield = 20
			ecs.Get[geom.Transform](w, e).Position.Y = at.Y
			b.hold(1, b.Controls.Fire)
			b.hold(7)
		}
		if b.Session.Phase != rules.Cleared {
			t.Errorf("%s: a bare ship did not finish it from the left", name)
		}
	}
}
