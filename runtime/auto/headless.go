//go:build headless

package auto

import (
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// Backend is the name of the backend that this program was built with.
const Backend = "headless"

func run(config runtime.Config, game func(runtime.IRuntime) error) error {
	return headless.Run(config, game)
}
