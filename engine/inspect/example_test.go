package inspect_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func Example() {
	rt, player, err := headless.New(runtime.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Close()
	e := engine.New(rt, 1)
	inspector := inspect.Install(e, inspect.Options{})

	player.TapKey(input.KeyF1)
	e.Frame()
	fmt.Println(inspector.IsOpen())
	// Output: true
}
