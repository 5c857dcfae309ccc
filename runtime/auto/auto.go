package auto

import "github.com/sortie/sortie/runtime"

// Run opens a window, calls game with its runtime, and closes the window when
// game returns. Call it once, from main. If no window can be opened, the error
// is one line that says what to do, and wraps [runtime.ErrNoDisplay].
func Run(config runtime.Config, game func(runtime.IRuntime) error) error {
	return run(config, game)
}
