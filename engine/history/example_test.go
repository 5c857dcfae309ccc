package history_test

import (
	"fmt"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/history"
)

func Example() {
	e := engine.New(nil, 1)
	h := history.Install(e)
	for range 100 {
		e.Step(engine.Input{})
	}
	h.Seek(h.Len() - 1 - engine.TickRate)
	fmt.Println("one second back is tick", e.Ticks())
	// Output: one second back is tick 40
}
