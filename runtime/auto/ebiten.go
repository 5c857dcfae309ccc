//go:build !glfw && !headless

package auto

import (
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/ebiten"
)

// Backend is the name of the backend that this program was built with.
const Backend = "ebiten"

func run(config runtime.Config, game func(runtime.IRuntime) error) error {
	return ebiten.Run(config, game)
}
