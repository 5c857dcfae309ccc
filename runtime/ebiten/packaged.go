//go:build !js

package ebiten

import (
	"bytes"
	"image"
	"image/png"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime/internal/packaged"
)

// usePackage gives the window of a game that "sortie dist" built its icon. It returns
// the options with which a Linux desktop matches the window to the game's entry.
func usePackage() *ebiten.RunGameOptions {
	stamp, ok := packaged.Read()
	if !ok {
		return nil
	}
	if icon, err := png.Decode(bytes.NewReader(stamp.Icon)); err == nil {
		ebiten.SetWindowIcon([]image.Image{icon})
	}
	return &ebiten.RunGameOptions{X11ClassName: stamp.ID, X11InstanceName: stamp.ID}
}
