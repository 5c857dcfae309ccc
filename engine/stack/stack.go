package stack

import (
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Scene is one screen of a game. Every field can be left out.
type Scene struct {
	// Name is for the game's own reports and tests.
	Name string
	// Overlay has the scene below drawn first.
	Overlay bool
	// Enter is called when it is put on the stack, and Leave when it is taken off.
	Enter, Leave func()
	// Cover is called when another is pushed on it, and Uncover when that is popped.
	Cover, Uncover func()
	// Update is called while it is on top and no change is waiting.
	Update func()
	// Draw may change the camera and the other drawing settings: they are put back.
	Draw func()
}

// Stack holds scenes. The zero value is empty and ready.
//
// Changes wait for [Stack.Update], and happen in the order in which they were
// asked for. So any of a scene's functions may ask for one, and the press that
// closes one scene never reaches the next.
type Stack struct {
	scenes  []*Scene
	waiting []change
	planned int // the depth once no change is waiting
	asked   int // the changes asked for so far

	transition Transition
	hidden     float32 // the ticks that the transition has closed by
}

// A change takes some scenes off, and then puts one on unless that is nil.
type change struct {
	drop       int
	add        *Scene
	transition Transition
}

// Install adds systems called "stack" to e's Frame and Draw phases. Scenes are drawn just after
// [engine.MenuOrder], over the world and its other menus, whichever was installed first. The engine stops when no scene is left.
func Install(e *engine.Engine) *Stack {
	s := &Stack{}
	e.Add(engine.Frame, "stack", func() {
		// A scene that is slow to load must not use up its own transition.
		ticks := min(float32(e.Runtime.FrameTime().Seconds()*engine.TickRate), engine.MaxCatchUp)
		s.withholdOnChange(e.Runtime, func() { s.Update(ticks) })
		if s.Len() == 0 && !s.Changing() {
			e.Stop(nil)
		}
	})
	e.AddAt(engine.Draw, engine.MenuOrder+1, "stack", func() {
		s.withholdOnChange(e.Runtime, func() { s.Draw(e.Runtime) })
		// A pause menu that has just been closed must not take the presses of one more frame.
		if e.Paused && len(s.waiting) > 0 {
			s.Update(0)
		}
	})
	return s
}

// withholdOnChange runs scenes. If one asks for a change, this frame's presses are taken to be why, and are kept from the ticks.
func (s *Stack) withholdOnChange(in runtime.Input, runScenes func()) {
	before := s.asked
	runScenes()
	if s.asked != before {
		in.WithholdPresses(input.AllDevices)
	}
}

// Push puts a scene on top.
func (s *Stack) Push(scene *Scene, t Transition) { s.ask(change{0, needed(scene), t}) }

// Pop takes the top scene off. It panics if there will be none.
func (s *Stack) Pop(t Transition) {
	if s.planned == 0 {
		panic("stack: Pop has no scene to take off; call Pop once for each Push")
	}
	s.ask(change{1, nil, t})
}

// Replace puts a scene in place of the top one, if there is one.
func (s *Stack) Replace(scene *Scene, t Transition) {
	s.ask(change{min(s.planned, 1), needed(scene), t})
}

// Reset takes every scene off, from the top down, and puts one on unless that is nil.
func (s *Stack) Reset(scene *Scene, t Transition) { s.ask(change{s.planned, scene, t}) }

func needed(scene *Scene) *Scene {
	if scene == nil {
		panic("stack: the scene is nil; to take one off, call Pop")
	}
	return scene
}

func (s *Stack) ask(c change) {
	s.asked++
	s.planned -= c.drop
	if c.add != nil {
		s.planned++
	}
	s.waiting = append(s.waiting, c)
}

// Len returns the number of scenes.
func (s *Stack) Len() int { return len(s.scenes) }

// Top returns the top scene, or nil.
func (s *Stack) Top() *Scene {
	if len(s.scenes) == 0 {
		return nil
	}
	return s.scenes[len(s.scenes)-1]
}

// Changing reports whether a change is waiting or a transition is showing.
func (s *Stack) Changing() bool { return len(s.waiting) > 0 || s.hidden > 0 }

// Update updates the top scene, and moves the changes on by some ticks. Call it
// once a frame, or with 1 from a Tick system for menus that replay exactly.
func (s *Stack) Update(ticks float32) {
	if top := s.Top(); top != nil && len(s.waiting) == 0 {
		call(top.Update)
	}
	for len(s.waiting) > 0 {
		next := s.waiting[0]
		if next.transition.Ticks > 0 {
			// One that follows closely on another closes from where that had got to.
			s.hidden = float32(s.progress()*next.transition.half()) + ticks
			s.transition = next.transition
			ticks = 0
			if s.hidden < s.transition.half()-rounding && len(s.scenes) > 0 {
				return
			}
			s.hidden = s.transition.half()
		}
		s.waiting = slices.Delete(s.waiting, 0, 1)
		s.apply(next)
	}
	s.hidden -= ticks
	if s.hidden < rounding {
		s.hidden = 0
	}
}

// rounding is the part of a tick that is too small to spend another frame on.
const rounding = 1e-2

func (s *Stack) progress() float32 {
	if s.hidden == 0 {
		return 0
	}
	return s.hidden / s.transition.half()
}

func (s *Stack) apply(c change) {
	if top := s.Top(); top != nil && c.drop == 0 {
		call(top.Cover)
	}
	for range c.drop {
		top := s.Top()
		s.scenes = slices.Delete(s.scenes, len(s.scenes)-1, len(s.scenes))
		call(top.Leave)
	}
	if c.add != nil {
		s.scenes = append(s.scenes, c.add)
		call(c.add.Enter)
	} else if top := s.Top(); top != nil {
		call(top.Uncover)
	}
}

// Draw draws the top scene, over those that show beneath it, and then the transition.
func (s *Stack) Draw(g runtime.Graphics) {
	first := max(len(s.scenes)-1, 0)
	for first > 0 && s.scenes[first].Overlay {
		first--
	}
	for _, scene := range s.scenes[first:] {
		g.PushState()
		call(scene.Draw)
		g.PopState()
	}
	if t := &s.transition; s.hidden > 0 && t.Hide != nil {
		g.PushState()
		g.ResetCamera()
		g.SetBlend(runtime.BlendAlpha)
		if g.HasOverlay() {
			g.SetCrispTarget() // so that a crisp menu is hidden with the picture under it
		}
		t.Hide(g, Curtain{Area: g.VisibleArea(), Color: t.Color, Amount: t.Ease.At(s.progress()), Opening: !s.closing()})
		g.PopState()
	}
}

func (s *Stack) closing() bool { return len(s.waiting) > 0 && s.waiting[0].transition.Ticks > 0 }

func call(f func()) {
	if f != nil {
		f()
	}
}
