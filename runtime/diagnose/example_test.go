package diagnose_test

import (
	"flag"
	"log"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/diagnose"
	"github.com/sortie/sortie/runtime/input"
)

func Example() {
	asked := flag.Bool("diagnose", false, "print a report on this machine, and exit")
	flag.Parse()
	err := auto.Run(runtime.Config{Title: "Comet"}, func(rt runtime.IRuntime) error {
		if *asked {
			return diagnose.Run(rt)
		}
		for rt.IsWindowOpen() {
			rt.PollEvents()
			if rt.KeyWentDown(input.KeyF9) {
				diagnose.Show(rt, diagnose.Measure(rt))
			}
			rt.UpdateWindow()
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
