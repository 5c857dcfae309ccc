package main

import (
	"testing"

	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

// A scene that has stopped working would be timed as a fast one.
func TestEveryScenePaints(t *testing.T) {
	for name, scene := range all {
		t.Run(name, func(t *testing.T) {
			config, files := newConfig()
			rt, _, err := headless.New(config)
			if err != nil {
				t.Fatal(err)
			}
			defer rt.Close()
			count := 40
			if name == "map" {
				count = 1
			}
			draw := scene(stage{rt, files, count})
			rt.PollEvents()
			rt.ClearWindow(workload.Background)
			blank := rt.Screenshot()
			draw(0)
			painted := runtimetest.Difference(rt.Screenshot(), blank, 0) > 0
			if painted == (name == "empty") {
				t.Errorf("painted is %v", painted)
			}
		})
	}
}
