package rules

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// Enemy is something to shoot. Its sheet has the tags "idle" and "hit".
type Enemy struct {
	Health  int
	Score   int
	Armored bool // shots glance off
	Blast   Prefab
	Drop    Prefab   // what it leaves behind
	Moved   geom.Vec // in the last tick
	Flash   int      // ticks for which it still shows a hit
	Rest    int      // ticks until it can show another
}

// flashing reports whether it shows a hit, in place of any other pose.
func (e *Enemy) flashing() bool { return e.Flash > 1 }

// Boss marks the enemy whose death wins the stage.
type Boss struct {
	Name  string
	Minor bool // its death does not end the stage
	// FullHealth is taken from the enemy as it appears.
	FullHealth int
	Age        int
}

// WarningTicks is how long a boss's coming is announced.
const WarningTicks = 200

// Swivel turns a turret towards the ship. Its sheet has the tags "aimA", facing
// left, to "aimI", facing right, and "hitA" to "hitI".
type Swivel struct{}

var (
	aimTags = [...]string{"aimA", "aimB", "aimC", "aimD", "aimE", "aimF", "aimG", "aimH", "aimI"}
	hitTags = [...]string{"hitA", "hitB", "hitC", "hitD", "hitE", "hitF", "hitG", "hitH", "hitI"}
)

// poseSystem runs the enemies' own clocks, and picks the animation that shows their state.
func (g *Game) poseSystem() func() {
	enemies := ecs.NewQuery5[geom.Transform, Enemy, anim.Player, sprite.Sprite, Swivel](g.world, ecs.Optional[Swivel]())
	bosses := ecs.NewQuery2[Enemy, Boss](g.world)
	return func() {
		for _, row := range enemies.All() {
			at, enemy, animation, look, swivel := row.Get()
			calm, hit := "idle", "hit"
			if swivel != nil {
				aim := len(aimTags) / 4
				if ship, target := g.Target(at.Position); ship != nil {
					aim = swivelStep(target.Sub(at.Position), look.FlipY)
				}
				calm, hit = aimTags[aim], hitTags[aim]
			}
			enemy.Flash = max(enemy.Flash-1, 0)
			animation.Tag = calm
			if enemy.flashing() {
				animation.Tag = hit
			}
		}
		for _, row := range bosses.All() {
			enemy, boss := row.Get()
			if boss.Age%50 == 0 && boss.Age < WarningTicks {
				g.playNamed(alarmSound, g.Field().Center())
			}
			boss.FullHealth = max(boss.FullHealth, enemy.Health)
			boss.Age++
		}
	}
}

// swivelStep returns the barrel position that is nearest to a direction.
func swivelStep(direction geom.Vec, hanging bool) int {
	rise := -direction.Y
	if hanging {
		rise = -rise
	}
	return int(geom.Round(geom.Atan2(max(rise, 0), -direction.X) * float32(len(aimTags)-1) / math.Pi))
}
