package auto_test

import (
	"image/color"
	"log"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

func ExampleRun() {
	err := auto.Run(runtime.Config{Title: "circle"}, func(rt runtime.IRuntime) error {
		for rt.IsWindowOpen() {
			rt.PollEvents()
			rt.ClearWindow(color.Black)
			rt.FillCircle(rt.MousePosition(), 20, runtime.RGB(0xffcd3c))
			rt.UpdateWindow()
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
