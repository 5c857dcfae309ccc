//go:build !js

package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime/driver"
)

const (
	wheelNotch    = 1
	displayRemedy = "run on a desktop with OpenGL drivers (on Linux, set DISPLAY), or build with -tags headless"
)

// platform is a desktop, where Ebitengine needs no help.
type platform struct{}

func (*platform) listen()                   {}
func (*platform) poll(*driver.State, *bool) {}
func (*platform) setTitle(title string)     { ebiten.SetWindowTitle(title) }
func (*platform) setFullscreen(on bool)     { ebiten.SetFullscreen(on) }
