package ebiten

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

var errGraphicsLost = errors.New("the browser took the graphics away from the game: reload the page")

// framesToClose is how many frames a game has in which to return once nothing can be shown.
const framesToClose = 60

// Run opens a window, calls game with its runtime, and closes the window when
// game returns. Call it from main, once in a process. The game runs on a
// goroutine of its own.
//
// If a browser takes the graphics away, as when its driver is reset, the game's OnHidden
// functions run and its window closes. Run then returns an error that says so.
func Run(config runtime.Config, game func(runtime.IRuntime) error) error {
	b := &backend{scale: 1, resume: make(chan struct{}), yield: make(chan *driver.Frame)}
	b.play = func() error { return runtime.Run(b, config, game) }
	b.listen()
	b.watchWindow()
	defer b.stopListening()
	b.SetWindow(config.Window())
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetWindowClosingHandled(true)
	err := ebiten.RunGameWithOptions(loop{b}, usePackage())
	if err != nil && !b.started {
		return fmt.Errorf("%w (%s): %s", driver.ErrNoDisplay, strings.Join(strings.Fields(err.Error()), " "), displayRemedy)
	}
	return errors.Join(b.result, err)
}

// backend is the driver. Ebitengine's goroutine and the game's take turns with
// it: the game runs during Update, until it presents a frame.
type backend struct {
	renderer
	devices
	platform
	window driver.Window
	// size and pixels measure the window, in the desktop's units and in pixels.
	size, pixels       image.Point
	scale              float64
	focused, minimized bool
	asked              time.Time

	play    func() error
	started bool
	// ended is the error with which Update ends Ebitengine's loop.
	ended  error
	result error
	resume chan struct{}
	// yield carries each frame to present, and is closed when the game ends.
	yield chan *driver.Frame
	shown *driver.Frame
}

func (b *backend) Present(f *driver.Frame) {
	b.yield <- f
	<-b.resume
}

func (b *backend) PresentDirect(f *driver.Frame) { b.Present(f) }

func (b *backend) playToEnd() {
	defer func() {
		// Letting Run return would race with the report of a panic, and could hide it.
		if problem := recover(); problem != nil {
			panic(problem)
		}
		close(b.yield)
	}()
	b.result = b.play()
}

// loop is the backend as Ebitengine sees it.
type loop struct{ *backend }

func (l loop) Update() error {
	// Ebitengine runs a frame for each step of a resize, even after one has returned an error.
	if l.ended != nil {
		return l.ended
	}
	l.collect()
	switch {
	case l.graphicsLost():
		l.closeUnseen()
		l.ended = errGraphicsLost
	case !l.playFrame():
		awaitIdleDriver()
		l.ended = ebiten.Termination
	}
	return l.ended
}

// playFrame lets the game run until it presents a frame. It returns false if the game has ended instead.
func (b *backend) playFrame() bool {
	if b.started {
		b.resume <- struct{}{}
	} else {
		b.started = true
		go b.playToEnd()
	}
	b.shown = <-b.yield
	return b.shown != nil
}

// closeUnseen asks the game to close, so that it can store its state. A game that stays to ask the player is left waiting.
func (b *backend) closeUnseen() {
	b.events = append(b.events, input.Event{Kind: input.CloseRequested})
	for range framesToClose {
		if !b.playFrame() {
			break
		}
	}
	b.shown = nil
}

// Draw only marks the screen as changed, and readies the textures. The frame goes
// straight to the window in DrawFinalScreen, which saves a copy of every pixel.
func (l loop) Draw(screen *ebiten.Image) {
	corner := screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image)
	if l.shown != nil {
		l.settleSources(l.shown, corner)
	}
	corner.Clear()
}

func (l loop) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	if l.shown == nil {
		return
	}
	for i := range l.shown.Runs {
		l.draw(screen, l.shown, &l.shown.Runs[i], driver.WindowLift)
	}
}

func (l loop) Layout(int, int) (int, int) { panic("ebiten: Layout is unused while LayoutF exists") }

func (l loop) LayoutF(width, height float64) (float64, float64) {
	l.measure(width, height)
	return float64(l.pixels.X), float64(l.pixels.Y)
}
