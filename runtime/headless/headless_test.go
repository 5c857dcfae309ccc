package headless_test

import (
	"errors"
	"testing"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

func TestConformance(t *testing.T) {
	var player runtimetest.Player
	runtimetest.Test(t, runtimetest.Backend{
		Run: func(config runtime.Config, game func(runtime.IRuntime) error) error {
			rt, device, err := headless.New(config)
			if err != nil {
				return err
			}
			player = device
			return errors.Join(game(rt), rt.Close())
		},
		Player: func() runtimetest.Player { return player },
	})
}
