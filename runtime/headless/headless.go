package headless

import (
	"github.com/sortie/sortie/runtime"
)

// Run calls game with a runtime that has no window. It runs in real time: with vsync it shows 60 frames a second.
func Run(config runtime.Config, game func(runtime.IRuntime) error) error {
	return runtime.Run(newBackend(false), config, game)
}

// New returns a runtime for tests and tools, which the caller must close, and
// the device behind it. It never sleeps: its clock moves only as frames are
// shown, by 1/60 s or as [Device.SetFrameTime] says.
func New(config runtime.Config) (*runtime.Runtime, *Device, error) {
	b := newBackend(true)
	rt, err := runtime.New(b, config)
	return rt, b.Device, err
}
