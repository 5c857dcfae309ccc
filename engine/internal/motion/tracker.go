package motion

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// DefaultJumpDistance is where the JumpDistance of the sprites and of the camera starts.
const DefaultJumpDistance = 64

// A step is a jump when it is sudden: step² > allowance² + (speedUp × the step before)².
// To cut a real movement shows it a part of a tick early. To sweep over a jump shows a
// thing where it never was. So the allowances are small.
const (
	speedUp = 2
	// stepAllowance is a fraction of the jump distance, and turnAllowance is in radians.
	stepAllowance = 0.2
	turnAllowance = 0.5
	// A scale jumps when it grows or shrinks more than this many times in a tick.
	scaleAllowance = 1.5
	// longestGap is the most ticks over which a speed is measured.
	longestGap = 4 * engine.MaxCatchUp
)

// Visitor is given some of the things that a tracker follows.
type Visitor func(entities []ecs.Entity, transforms []geom.Transform)

// Tracker remembers where things were before the latest tick.
type Tracker struct {
	shared       *World
	jumpDistance *float32
	each         func(Visitor)
	// The visitors are made once, as a method value allocates.
	rememberAll, noteAll, correctAll Visitor

	trails []trail // by entity index
	// round counts the calls of Remember. The last was at tick, and ticksBetween after the one before.
	round        uint32
	tick         uint64
	ticksBetween int64

	corrections []correction // by entity index
	// corrected lists the indices whose correction still shows.
	corrected []int
	rollbacks uint32
	// repeating is true while Remember follows a tick that a rollback has run again.
	repeating bool
}

// trail is where a thing was, and the squares of the largest step and turn that would not be jumps.
type trail struct {
	entity               ecs.Entity
	at                   geom.Transform
	round                uint32
	stepLimit, turnLimit float32
}

// NewTracker returns a tracker of the things that each visits. A step beyond jumpDistance is always a jump.
func NewTracker(shared *World, jumpDistance *float32, each func(Visitor)) *Tracker {
	// No trail is of the round before the first.
	t := &Tracker{shared: shared, jumpDistance: jumpDistance, each: each, round: 1}
	t.rememberAll = t.remember
	t.noteAll = t.note
	t.correctAll = t.correct
	return t
}

// JumpDistance returns the step beyond which a move is always a jump.
func (t *Tracker) JumpDistance() float32 { return *t.jumpDistance }

// Remember notes where everything is, before a tick moves it.
func (t *Tracker) Remember() {
	if clock := t.shared.clock(); clock != nil {
		t.rememberAt(clock.Ticks)
	} else {
		t.rememberAt(t.tick + 1)
	}
	t.shared.forgetJumps()
}

// rememberAt is Remember for a world that is as the given tick left it.
func (t *Tracker) rememberAt(tick uint64) {
	t.ticksBetween = int64(tick - t.tick)
	t.tick = tick
	t.round++
	t.each(t.rememberAll)
}

func (t *Tracker) remember(entities []ecs.Entity, transforms []geom.Transform) {
	farthest := *t.jumpDistance * *t.jumpDistance
	allowance := geom.Mul(farthest, stepAllowance*stepAllowance)
	// After a rewind or a long gap the old places say nothing of speeds.
	measurable := 0 < t.ticksBetween && t.ticksBetween <= longestGap
	perTick := speedUp / float32(max(t.ticksBetween, 1))
	weight := perTick * perTick
	for i, e := range entities {
		if e.Index() >= len(t.trails) {
			t.trails = resize.AtLeast(t.trails, e.Index()+1)
		}
		was := &t.trails[e.Index()]
		at := &transforms[i]
		if was.entity != e || was.round != t.round-1 {
			was.stepLimit, was.turnLimit = farthest, math.MaxFloat32
		} else if measurable {
			step := at.Position.Sub(was.at.Position)
			turn := at.Rotation - was.at.Rotation
			if t.repeating && was.isJump(step, t.shared.jumpOf(e)) {
				t.noteJump(e)
			}
			was.stepLimit = allowance + geom.Mul(weight, step.Dot(step))
			if was.stepLimit > farthest {
				was.stepLimit = farthest
			}
			was.turnLimit = turnAllowance*turnAllowance + geom.Mul(weight, turn*turn)
		}
		was.entity = e
		was.at = *at
		was.round = t.round
	}
}

// trailOf returns what Remember last saw of e, or nil.
func (t *Tracker) trailOf(e ecs.Entity) *trail {
	if index := e.Index(); index < len(t.trails) && t.trails[index].entity == e && t.trails[index].round == t.round {
		return &t.trails[index]
	}
	return nil
}

// Cut makes any move of e in this tick a jump, for this tracker alone.
func (t *Tracker) Cut(e ecs.Entity) {
	if was := t.trailOf(e); was != nil {
		was.stepLimit = -1
	}
}

// Jumped reports whether e, which is now at a position, got there by a jump or is new.
func (t *Tracker) Jumped(e ecs.Entity, position geom.Vec) bool {
	was := t.trailOf(e)
	return was == nil || was.isJump(position.Sub(was.at.Position), t.shared.jumpOf(e))
}

func (was *trail) isJump(step geom.Vec, told Jump) bool {
	return told == Whole || step.Dot(step) > was.stepLimit
}

// Moves reports whether Place may change anything.
func (t *Tracker) Moves(alpha float32) bool { return alpha < 1 || t.showsCorrections() }

// Place changes transforms to where they are drawn, a fraction alpha of the way through the latest tick.
func (t *Tracker) Place(entities []ecs.Entity, transforms []geom.Transform, alpha float32) {
	// A world that was rewound or loaded since Remember has not come from there.
	if clock := t.shared.clock(); alpha < 1 && (clock == nil || clock.Ticks-t.tick <= 1) {
		t.interpolate(entities, transforms, alpha)
	}
	if t.showsCorrections() {
		t.offset(entities, transforms)
	}
}

func (t *Tracker) interpolate(entities []ecs.Entity, transforms []geom.Transform, alpha float32) {
	for i, e := range entities {
		was := t.trailOf(e)
		at := &transforms[i]
		if was == nil {
			continue
		}
		step := at.Position.Sub(was.at.Position)
		told := t.shared.jumpOf(e)
		if was.isJump(step, told) {
			t.dropCorrection(e)
			continue
		}
		at.Position = was.at.Position.Add(step.Scale(alpha))
		if turn := at.Rotation - was.at.Rotation; turn != 0 && told&Rotation == 0 {
			if turn > math.Pi || turn < -math.Pi {
				turn = geom.AngleBetween(0, turn)
			}
			if turn*turn <= was.turnLimit {
				at.Rotation = was.at.Rotation + geom.Mul(turn, alpha)
			}
		}
		if at.Scale != was.at.Scale && told&Scale == 0 && isGradual(was.at.Scale.X, at.Scale.X) && isGradual(was.at.Scale.Y, at.Scale.Y) {
			at.Scale = was.at.Scale.Lerp(at.Scale, alpha)
		}
	}
}

// isGradual reports whether a change of scale is to be interpolated. One of sign is a sprite that turns to face the other way.
func isGradual(from, to float32) bool {
	small, large := min(geom.Abs(from), geom.Abs(to)), max(geom.Abs(from), geom.Abs(to))
	return from*to >= 0 && large <= scaleAllowance*max(small, 1)
}
