// Sound makes an instrument of one sample, by changing its pitch and pan.
// Click a bar, or press 1 to 8.
package main

import (
	"log"

	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "sound", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

// pitches are the speeds that give a major scale.
var pitches = [...]float32{1. / 2, 9. / 16, 5. / 8, 2. / 3, 3. / 4, 5. / 6, 15. / 16, 1}

func run(rt runtime.IRuntime) error {
	chime, err := rt.LoadSound("coin.wav")
	if err != nil {
		return err
	}
	background := runtime.RGB(0x141a38)
	var voices [len(pitches)]runtime.Voice
	for rt.IsWindowOpen() {
		rt.PollEvents()
		rt.ClearWindow(&background)
		for i, pitch := range pitches {
			along := float32(i) / float32(len(pitches)-1)
			bar := geom.Around(geom.V(75+490*along, 180), geom.V(58, 140/pitch))
			clicked := rt.MouseWentDown(input.MouseLeft) && bar.Contains(rt.MousePosition())
			if clicked || rt.KeyWentDown(input.KeyDigit1+input.Key(i)) {
				voices[i] = rt.PlaySoundWith(chime, 1, runtime.SoundOptions{Pitch: pitch, Pan: 1.6*along - 0.8})
			}

			paint := runtime.RGB(0xe03c70).Lerp(runtime.RGB(0x3cb4dc), along)
			rt.FillRectangle(bar, paint)
			if rt.IsVoicePlaying(voices[i]) {
				rt.DrawRectangle(bar.Grow(5), 3, runtime.RGB(0xfff3a0))
			}
			rt.DrawText("12345678"[i:i+1], bar.Center(), runtime.TextStyle{Size: 28, Align: runtime.AlignCenter, Middle: true})
		}
		rt.UpdateWindow()
	}
	return nil
}
