// Text aligns, wraps and measures text in the built-in font. Type to add to the last line.
package main

import (
	"log"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "text", Width: 640, Height: 360}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

const story = "Text wraps between words at the width that you give it. Accents such as déjà vu, Ελληνικά and кириллица need nothing more."

func run(rt runtime.IRuntime) error {
	background, gold, dim := runtime.RGB(0x141a38), runtime.RGB(0xffcd3c), runtime.RGB(0x2c3868)
	line := []rune("Type here: ")
	typed := string(line)
	for rt.IsWindowOpen() {
		rt.PollEvents()
		if rt.KeyWentDown(input.KeyBackspace) && len(line) > 0 {
			line = line[:len(line)-1]
			typed = string(line)
		}
		if more := rt.TypedText(); len(more) > 0 {
			line = append(line, more...)
			typed = string(line)
		}

		rt.ClearWindow(&background)
		rt.DrawText("Sortie", geom.V(320, 12), runtime.TextStyle{Size: 64, Align: runtime.AlignCenter, Tint: gold.Tint()})
		rt.DrawText("Left", geom.V(40, 105), runtime.TextStyle{})
		rt.DrawText("Centre", geom.V(320, 105), runtime.TextStyle{Align: runtime.AlignCenter})
		rt.DrawText("Right", geom.V(600, 105), runtime.TextStyle{Align: runtime.AlignRight})

		paragraph := runtime.TextStyle{Size: 20, Wrap: 530, LineSpacing: 1.2}
		at := geom.V(55, 160)
		rt.FillRectangle(geom.R(at.X, at.Y, paragraph.Wrap, rt.MeasureText(story, paragraph).Y).Grow(15), dim)
		rt.DrawText(story, at, paragraph)

		entry := runtime.TextStyle{Size: 24}
		size := rt.MeasureText(typed, entry)
		rt.DrawText(typed, geom.V(40, 295), entry)
		rt.FillRectangle(geom.R(42+size.X, 295, 2, size.Y), gold)
		rt.UpdateWindow()
	}
	return nil
}
