package stack_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

var black = runtime.RGB(0)

func screen(t *testing.T) *runtime.Runtime {
	t.Helper()
	rt, _, err := headless.New(runtime.Config{Width: 48, Height: 31})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	return rt
}

type diary []string

func (d *diary) scene(name string, overlay bool) *stack.Scene {
	note := func(what string) func() { return func() { *d = append(*d, what+" "+name) } }
	return &stack.Scene{
		Name: name, Overlay: overlay, Enter: note("enter"), Leave: note("leave"),
		Cover: note("cover"), Uncover: note("uncover"), Update: note("update"), Draw: note("draw"),
	}
}

func (d *diary) expect(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(*d, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	*d = nil
}

func TestScenesAreToldInOrder(t *testing.T) {
	var s stack.Stack
	var d diary
	rt := screen(t)
	s.Replace(d.scene("title", true), stack.Cut())
	s.Push(d.scene("play", false), stack.Cut())
	s.Push(d.scene("pause", true), stack.Cut())
	s.Push(d.scene("options", true), stack.Cut())
	d.expect(t, "")
	s.Update(1)
	d.expect(t, "enter title, cover title, enter play, cover play, enter pause, cover pause, enter options")
	s.Update(1)
	s.Draw(rt)
	d.expect(t, "update options, draw play, draw pause, draw options")
	s.Top().Update = func() { s.Pop(stack.Cut()) }
	s.Update(1)
	d.expect(t, "leave options, uncover pause")
	s.Replace(d.scene("map", false), stack.Cut())
	s.Reset(d.scene("ending", true), stack.Cut())
	s.Update(1)
	s.Draw(rt)
	d.expect(t, "leave pause, enter map, leave map, leave play, leave title, enter ending, draw ending")
}

func TestTransitionsHideTheChange(t *testing.T) {
	for name, transition := range map[string]stack.Transition{
		"fade": stack.Fade(8, black), "wipe": stack.Wipe(8, black), "blinds": stack.Blinds(8, black), "iris": stack.Iris(8, black),
	} {
		var s stack.Stack
		rt := screen(t)
		rt.SetCamera(runtime.Camera{Center: geom.V(900, 900), Rotation: 1})
		white := func() { rt.ClearWindow(color.White) }
		next := &stack.Scene{Draw: white}
		s.Push(&stack.Scene{Draw: white, Update: func() { s.Push(next, transition) }}, stack.Cut())
		var light []int
		for frame := range 9 {
			s.Update(1)
			s.Draw(rt)
			sum, picture := 0, rt.Screenshot().Pix
			for i := 0; i < len(picture); i += 4 {
				sum += int(picture[i])
			}
			light = append(light, sum)
			if (s.Top() == next) != (frame >= 4) || s.Changing() != (frame > 0 && frame < 8) {
				t.Errorf("%s: frame %d has the wrong scene, or Changing is wrong", name, frame)
			}
		}
		const full = 48 * 31 * 255
		if light[0] != full || light[4] != 0 || light[8] != full || light[2] == 0 || light[2] == full || light[6] == 0 || light[6] == full || s.Len() != 2 {
			t.Errorf("%s: the light goes %v, and there are %d scenes", name, light, s.Len())
		}
	}
}

func TestASecondTransitionCarriesOnFromTheFirst(t *testing.T) {
	var s stack.Stack
	var seen []string
	watched := stack.Transition{Ticks: 8, Hide: func(_ runtime.Graphics, c stack.Curtain) { seen = append(seen, fmt.Sprint(c.Amount, c.Opening)) }}
	rt := screen(t)
	s.Push(&stack.Scene{}, watched)
	for frame := range 6 {
		if frame == 3 {
			s.Replace(&stack.Scene{}, watched)
		}
		s.Update(1)
		s.Draw(rt)
	}
	if got := fmt.Sprint(seen); got != "[1 true 0.75 true 0.5 true 0.75 false 1 true 0.75 true]" {
		t.Error(got)
	}
}

func TestTheEngineStopsAfterTheLastScene(t *testing.T) {
	e := engine.New(screen(t), 1)
	s := stack.Install(e)
	s.Push(&stack.Scene{}, stack.Fade(600, black))
	e.Frame()
	if n := testing.AllocsPerRun(20, e.Frame); n != 0 || e.Stopped() {
		t.Errorf("%v allocations in a frame; stopped: %v", n, e.Stopped())
	}
	s.Pop(stack.Fade(10, black))
	for range 20 {
		e.Frame()
	}
	if !e.Stopped() {
		t.Error("it runs on with no scene")
	}
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "once for each Push") {
			t.Errorf("one Pop too many gives %s", message)
		}
	}()
	s.Pop(stack.Cut())
}

func Example() {
	var scenes stack.Stack
	pause := &stack.Scene{Overlay: true, Update: func() { scenes.Pop(stack.Cut()) }}
	scenes.Push(&stack.Scene{
		Update:  func() { scenes.Push(pause, stack.Cut()) },
		Cover:   func() { fmt.Println("paused") },
		Uncover: func() { fmt.Println("resumed") },
	}, stack.Cut())
	for range 3 {
		scenes.Update(1)
	}
	// Output:
	// paused
	// resumed
}

func TestAStackInstalledFirstIsDrawnOverTheWorld(t *testing.T) {
	rt := screen(t)
	e := engine.New(rt, 1)
	menu := runtime.RGB(0xff0000)
	stack.Install(e).Push(&stack.Scene{Draw: func() { rt.ClearWindow(menu) }}, stack.Cut())
	e.Add(engine.Draw, "world", func() { rt.ClearWindow(black) })
	e.Frame()
	if got := rt.Screenshot().RGBAAt(0, 0); got != color.RGBA(menu) {
		t.Errorf("the picture is %v, want the menu's colour", got)
	}
}

func TestThePressThatChangesSceneReachesNoTick(t *testing.T) {
	for _, pauses := range []bool{false, true} {
		rt, device, err := headless.New(runtime.Config{Width: 8, Height: 8})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { rt.Close() })
		e := engine.New(rt, 1)
		fire := e.Actions.Define("fire", engine.Key(input.KeySpace))
		right := e.Actions.Define("right", engine.Key(input.KeyD))
		shots := 0
		e.Add(engine.Tick, "shoot", func() {
			if e.Input().Held(fire) || e.Input().Pressed(fire) {
				shots++
			}
		})
		frames := func(n int) {
			for range n {
				e.Frame()
			}
		}
		scenes := stack.Install(e)
		scenes.Push(&stack.Scene{}, stack.Cut())
		device.PressKey(input.KeyD)
		frames(3)
		scenes.Push(&stack.Scene{
			Enter: func() { e.Paused = pauses },
			Leave: func() { e.Paused = false },
			Update: func() {
				if e.FrameInput().Pressed(fire) {
					scenes.Pop(stack.Fade(6, black))
				}
			},
		}, stack.Cut())
		frames(3)
		device.PressKey(input.KeySpace)
		frames(30)
		if shots > 0 || !e.Input().Held(right) || scenes.Len() != 1 {
			t.Errorf("pausing %t: %d shots, in %d scenes; the direction held from before: %t", pauses, shots, scenes.Len(), e.Input().Held(right))
		}
		device.ReleaseKey(input.KeySpace)
		device.PressKey(input.KeySpace)
		frames(2)
		if shots == 0 {
			t.Errorf("pausing %t: the next press does not fire", pauses)
		}
	}
}

func TestAPressJustAfterAPauseMenuClosesIsTheGames(t *testing.T) {
	rt, device, err := headless.New(runtime.Config{Width: 8, Height: 8})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	e := engine.New(rt, 1)
	up := e.Actions.Define("up", engine.Key(input.KeyW))
	scenes := stack.Install(e)
	scenes.Push(&stack.Scene{}, stack.Cut())
	scenes.Push(&stack.Scene{
		Enter: func() { e.Paused = true },
		Leave: func() { e.Paused = false },
		Draw:  func() { scenes.Pop(stack.Cut()) },
	}, stack.Cut())
	e.Frame()
	device.PressKey(input.KeyW)
	e.Frame()
	e.Frame()
	if !e.Input().Held(up) {
		t.Error("the press was withheld")
	}
}
