package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

const (
	// minSpeed is the slowest scroll, in pixels a tick. A screen then takes eight minutes to pass.
	minSpeed = 1.0 / 64
	// maxWaitTicks is the longest that a stop mark or a wave may last.
	maxWaitTicks = 60 * 60 * engine.TickRate
)

// Check loads all that the rules can come to need, and returns what is wrong with it: a file
// that does not load, or data with which a game could not be played or could never end.
// It also takes up the stages that have been added to the files.
func (g *Game) Check() error {
	l := &Loader{Manager: g.manager}
	for _, name := range [...]string{impactPrefab, glancePrefab, splashPrefab} {
		Load[scene.Prefab](l, name)
	}
	for _, name := range [...]string{extraLifeSound, chargedSound, alarmSound} {
		Load[assets.Sound](l, name)
	}
	c := newChecker(g)
	for _, name := range shipPrefabs {
		if ship := Load[scene.Prefab](l, name); ship != 0 {
			c.checkShip(ship)
		}
	}
	c.add(l.Err)
	c.add(g.Stages.loadNew())
	for n := range g.Stages.Count() {
		stage, err := g.Stages.Get(n + 1)
		c.add(err)
		if err == nil {
			c.checkStage(stage)
		}
	}
	return errors.Join(c.errs...)
}

// checker collects the faults of a game's data. It spawns prefabs in a world of its own to see what they have.
type checker struct {
	game    *Game
	world   *ecs.World
	spawner *scene.Spawner
	checked map[Prefab]bool
	errs    []error
}

func newChecker(g *Game) *checker {
	w := ecs.NewWorld()
	return &checker{game: g, world: w, spawner: scene.NewSpawner(w, g.manager), checked: map[Prefab]bool{}}
}

func (c *checker) add(err error) {
	if err != nil {
		c.errs = append(c.errs, err)
	}
}

func (c *checker) refuse(file, format string, args ...any) {
	c.add(fmt.Errorf("%s: %s", file, fmt.Sprintf(format, args...)))
}

// requirement is a component by its name in files, and whether an entity has it.
type requirement struct {
	name string
	met  bool
}

// require refuses a prefab that lacks any of some components, and reports whether it has them all.
func (c *checker) require(prefab Prefab, role string, requirements ...requirement) bool {
	var missing []string
	for _, r := range requirements {
		if !r.met {
			missing = append(missing, r.name)
		}
	}
	if len(missing) > 0 {
		c.refuse(assets.NameOf(c.game.manager, prefab), "%s needs these components: %s", role, strings.Join(missing, ", "))
	}
	return len(missing) == 0
}

func (c *checker) checkShip(prefab Prefab) {
	w := c.world
	e := c.spawner.Spawn(prefab)
	complete := c.require(prefab, "a player's ship",
		requirement{"Ship", ecs.Has[Ship](w, e)},
		requirement{"Transform", ecs.Has[geom.Transform](w, e)},
		requirement{"Velocity", ecs.Has[Velocity](w, e)},
		requirement{"Sprite", ecs.Has[sprite.Sprite](w, e)},
		requirement{"Animation", ecs.Has[anim.Player](w, e)},
	)
	if !complete {
		return
	}
	speed := ecs.Get[Ship](w, e).Speed
	if moves := speed > 0 && speed < reach; !moves {
		c.refuse(assets.NameOf(c.game.manager, prefab), "Ship.Speed is %v; want more than 0 and less than %d", speed, reach)
	}
}

// checkEnemy refuses what a wave would bring on and a stage would then wait for, if nothing can ever destroy it.
func (c *checker) checkEnemy(prefab Prefab) {
	if prefab == 0 || c.checked[prefab] {
		return
	}
	c.checked[prefab] = true
	w := c.world
	e := c.spawner.Spawn(prefab)
	if formation := ecs.Get[Formation](w, e); formation != nil {
		c.checkEnemy(formation.Member)
		return
	}
	enemy := ecs.Get[Enemy](w, e)
	transform := requirement{"Transform", ecs.Has[geom.Transform](w, e)}
	collider := requirement{"Collider", ecs.Has[collide.Collider](w, e)}
	switch {
	case ecs.Has[Routine](w, e) && enemy != nil && transform.met:
		// Its steps may end it, or take it off the screen.
	case ecs.Has[Boss](w, e):
		c.require(prefab, "a boss", transform, requirement{"Enemy", enemy != nil}, collider)
	case enemy != nil && enemy.Health > 0 && !ecs.Has[Velocity](w, e):
		c.require(prefab, "an enemy that has health and stays in place", collider)
	}
}

func (c *checker) checkStage(stage *Stage) {
	if speed := stage.Map().Properties.Float("speed", 1); tooSlow(speed) {
		c.refuse(stage.file(), "the speed is %v, and the least is %v", speed, minSpeed)
	}
	marks := stage.objects("marks")
	for i := range marks {
		c.checkMark(stage, &marks[i])
	}
	waves := stage.objects("waves")
	for i := range waves {
		c.checkWave(stage, &waves[i])
	}
}

// tooSlow reports whether a stage would in effect never end at a speed. The rules take 0 or less as 1.
func tooSlow(speed float32) bool { return speed > 0 && speed < minSpeed }

func (c *checker) checkMark(stage *Stage, mark *tiled.Object) {
	switch {
	case isMark(mark, "checkpoint"):
	case isMark(mark, "speed"):
		if speed := mark.Properties.Float("speed", 1); tooSlow(speed) {
			c.refuse(stage.file(), "mark %d has the speed %v, and the least is %v", mark.ID, speed, minSpeed)
		}
	case isMark(mark, "stop"):
		if ticks := mark.Properties.Int("ticks", 0); ticks > maxWaitTicks {
			c.refuse(stage.file(), "mark %d stops for %d ticks, and the limit is %d", mark.ID, ticks, maxWaitTicks)
		}
	default:
		c.refuse(stage.file(), "mark %d is called %q; want checkpoint, speed or stop", mark.ID, mark.Name)
	}
}

func (c *checker) checkWave(stage *Stage, object *tiled.Object) {
	prefab, err := c.game.Stages.wavePrefab(stage, object)
	c.add(err)
	c.checkEnemy(prefab)
	if len(object.Points) > MaxPathPoints+1 {
		c.refuse(stage.file(), "wave %d has %d points, and the limit is %d", object.ID, len(object.Points), MaxPathPoints+1)
	}
	wave := waveOf(object)
	ticks := float64(max(wave.Left-1, 0))*float64(max(wave.Gap, 1)) + float64(wave.Wait)
	if ticks > maxWaitTicks {
		c.refuse(stage.file(), "wave %d lasts %.0f ticks by its delay, count and gap, and the limit is %d", object.ID, ticks, maxWaitTicks)
	}
}

// CheckSession returns an error if a world that has been loaded has a session that this game cannot run.
func (g *Game) CheckSession() error {
	s := g.Session
	switch last := g.Stages.Count(); {
	case s.Phase > Lost:
		return fmt.Errorf("Session.Phase is %d; want one of %q", s.Phase, s.Phase.EnumNames())
	case s.Players < 0 || s.Players > MaxPlayers:
		return fmt.Errorf("Session.Players is %d; want at most %d", s.Players, MaxPlayers)
	case s.Stage > last:
		return fmt.Errorf("it was saved in stage %d, and the game has %d: give -assets with the mod that it was played with", s.Stage, last)
	}
	return nil
}
