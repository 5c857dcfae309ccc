package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// maxSteps is the longest that a [Routine] can be.
	maxSteps = 32
	// trackMargin is the nearest that following a ship takes an enemy to the top or the bottom.
	trackMargin = 28
)

// Routine makes an enemy go through steps, round and round, once it is on screen. A boss's
// routine has phases, each with steps of its own. A child is in the phase of its parent,
// and carries on with its earlier steps in a phase for which it has none.
type Routine struct {
	// Ends says when phases 0, 1 and 2 are over.
	Ends [3]End
	// Steps ends at the first that has no Ticks.
	Steps [maxSteps]Step

	Phase, At, Clock int
	FullHealth       int // zero until it begins
}

// End is the end of a phase: whichever of these comes first.
type End struct {
	Health float32 // the fraction of its health that is left
	Parts  bool    // every part that has health is destroyed
	Rounds int     // this many more times through the phase's steps
}

// Step is one thing that an enemy does. Upside down, its offsets and angles are mirrored.
type Step struct {
	Phase, Ticks int
	Once         bool    // only on the way into the phase
	Near         float32 // the step ends as soon as the ship is this near, from left to right
	Tag          string  // the animation, in place of "idle"
	Armored      bool
	Dies         bool // it blows up, for no score
	Sound        runtime.SoundID
	// Spawn appears at Offset as the step begins: a warning, a beam, a brood. If it has a Local with PositionOnly, it stays attached.
	Spawn  Prefab
	Offset geom.Vec
	// Gun fires after Wait ticks, and then every Period if that is not 0. Unless it is aimed it points Angle
	// clockwise from the left. Each fan is Sweep further round than the last.
	Gun          Gun
	Angle, Sweep float32
	// With a Speed it glides To a place on the screen, or if it is a part, to that offset. Track takes the
	// height from the ship, and a place whose Y is 0 leaves the height as it is.
	To    geom.Vec
	Speed float32
	Track bool
}

// actor is an entity with a routine. Velocity, local and look may be nil.
type actor struct {
	entity   ecs.Entity
	at       geom.Vec
	routine  *Routine
	velocity *Velocity
	local    *hierarchy.Local
	look     *sprite.Sprite
}

func (a *actor) mirrored(v geom.Vec) geom.Vec {
	if a.look != nil && a.look.FlipY {
		v.Y = -v.Y
	}
	return v
}

// index returns At, which a file may have set to anything, as a place in Steps.
func (r *Routine) index() int { return min(max(r.At, 0), maxSteps-1) }

func (r *Routine) step() *Step { return &r.Steps[r.index()] }

// enter goes to the first step of a phase, if it has any.
func (r *Routine) enter(phase int) {
	r.Phase = phase
	for i := range r.Steps {
		if r.Steps[i].Ticks > 0 && r.Steps[i].Phase == phase {
			r.At = i
			r.Clock = 0
			return
		}
	}
}

// advance goes to the next step of the same phase, and reports whether that began another round.
func (r *Routine) advance() (round bool) {
	phase, at := r.step().Phase, r.index()
	r.Clock = 0
	for i := at + 1; i <= at+maxSteps; i++ {
		if step := &r.Steps[i%maxSteps]; step.Ticks > 0 && step.Phase == phase && (i < maxSteps || !step.Once) {
			r.At = i % maxSteps
			return i >= maxSteps
		}
	}
	r.Clock = 1 // all the steps of the phase are marked Once, so the routine stays in the last
	return false
}

func (r *Routine) end() *End {
	if r.Phase < 0 || r.Phase >= len(r.Ends) {
		return nil
	}
	return &r.Ends[r.Phase]
}

func (g *Game) routineSystem() func() {
	actors := ecs.NewQuery6[geom.Transform, Routine, Enemy, Velocity, hierarchy.Local, sprite.Sprite](
		g.world, ecs.Optional[Velocity](), ecs.Optional[hierarchy.Local](), ecs.Optional[sprite.Sprite]())
	routines := ecs.NewMap1[Routine](g.world)
	enemies := ecs.NewMap1[Enemy](g.world)
	partsDestroyed := func(e ecs.Entity) bool {
		for child := range g.family.Sources(e) {
			if part := enemies.Get(child); part != nil && part.Health > 0 {
				return false
			}
		}
		return true
	}
	return func() {
		for e, row := range actors.All() {
			at, r, enemy, velocity, local, look := row.Get()
			parent := routines.Get(g.family.Target(e))
			if r.FullHealth == 0 {
				// A routine begins on screen, unless it glides in by itself. A child's begins with its parent's.
				if parent != nil && parent.FullHealth == 0 || parent == nil && r.step().Speed == 0 && !g.Field().Contains(at.Position) {
					enemy.Armored = r.step().Armored
					continue
				}
				r.FullHealth = max(enemy.Health, 1)
			}
			end := r.end()
			if parent != nil && parent.Phase != r.Phase {
				r.enter(parent.Phase)
			} else if end != nil && (float32(enemy.Health) <= end.Health*float32(r.FullHealth) && end.Health > 0 || end.Parts && partsDestroyed(e)) {
				r.enter(r.Phase + 1)
			}
			enemy.Armored = r.step().Armored
			dies := r.step().Dies
			g.perform(&actor{e, at.Position, r, velocity, local, look})
			if dies {
				g.spawn(enemy.Blast, at.Position)
				g.world.Despawn(e)
			}
		}
	}
}

// perform does one tick of the current step.
func (g *Game) perform(a *actor) {
	r, step := a.routine, a.routine.step()
	ship, target := g.Target(a.at)
	flying := ship != nil
	if r.Clock == 0 {
		g.play(step.Sound, a.at)
		g.spawnForStep(a, step)
	}
	since, period := r.Clock-step.Gun.Wait, g.reload(step.Gun.Period)
	if step.Gun.Shot != 0 && flying && (since == 0 || since > 0 && period > 0 && since%period == 0) {
		g.volley(a, step, since/max(period, 1), target)
	}
	a.glide(step, g.Field().Min, target, flying)
	r.Clock++
	if r.Clock < step.Ticks && (!flying || geom.Abs(target.X-a.at.X) >= step.Near) {
		return
	}
	if end := r.end(); r.advance() && end != nil && end.Rounds > 0 {
		end.Rounds--
		if end.Rounds == 0 {
			r.enter(r.Phase + 1)
		}
	}
}

func (g *Game) spawnForStep(a *actor, step *Step) {
	e := g.spawn(step.Spawn, a.at.Add(a.mirrored(step.Offset)))
	if local := ecs.Get[hierarchy.Local](g.world, e); isPart(local) {
		local.Position = a.mirrored(local.Position.Add(step.Offset))
		g.family.Set(e, a.entity)
	}
	if look := ecs.Get[sprite.Sprite](g.world, e); look != nil && a.look != nil && a.look.FlipY {
		look.FlipY = !look.FlipY
	}
}

func (g *Game) volley(a *actor, step *Step, fan int, target geom.Vec) {
	muzzle := a.at.Add(a.mirrored(step.Gun.Muzzle))
	way := target.Sub(muzzle)
	if !g.Field().Contains(muzzle) || step.Gun.Aimed && way.Len() < fairRange {
		return
	}
	turn := step.Angle + geom.Mul(step.Sweep, float32(fan))
	if step.Gun.Aimed {
		way = way.Rotate(turn)
	} else {
		way = a.mirrored(geom.Polar(-ScreenWidth, turn))
	}
	gun := step.Gun
	gun.Aimed = true
	g.fire(&gun, muzzle, muzzle.Add(way))
}

// glide eases the actor towards the step's place, or else to a halt. Those that never glide move as they otherwise would.
func (a *actor) glide(step *Step, corner, target geom.Vec, flying bool) {
	toward := func(way geom.Vec) geom.Vec { return way.Unit().Scale(min(way.Len()/14, step.Speed)) }
	switch {
	case isPart(a.local):
		way := a.mirrored(step.To).Sub(a.local.Position)
		if step.Track && flying {
			way.Y = target.Y - a.at.Y
		}
		a.local.Position = a.local.Position.Add(toward(way))
	case a.velocity != nil && a.routine.Steps[0].Speed > 0:
		way := corner.Add(step.To).Sub(a.at)
		if step.Track && flying {
			way.Y = geom.Clamp(target.Y, trackMargin, FieldHeight-trackMargin) - a.at.Y
		} else if step.To.Y == 0 {
			way.Y = 0
		}
		a.velocity.Vec = a.velocity.Lerp(toward(way), 0.2)
	}
}

// routinePoseSystem shows each step's animation, except while the enemy flashes from a hit.
func (g *Game) routinePoseSystem() func() {
	actors := ecs.NewQuery3[Routine, Enemy, anim.Player](g.world)
	return func() {
		for _, row := range actors.All() {
			r, enemy, animation := row.Get()
			tag := r.step().Tag
			if tag == "" || enemy.flashing() {
				continue
			}
			animation.Tag = tag
			if r.Clock == 0 {
				animation.Restart()
			}
		}
	}
}
