package ebiten

import "github.com/hajimehoshi/ebiten/v2"

// usePackage has nothing to do in a browser, where the page has the icon.
func usePackage() *ebiten.RunGameOptions { return nil }
