package runtime_test

import (
	"bytes"
	"fmt"
	"log"
	"slices"
	"testing/fstest"

	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// Headless runs mix exactly what a player would hear, so a test can check it.
func ExampleAudio() {
	var file bytes.Buffer
	if err := wav.Encode(&file, slices.Repeat([]float32{0.5, 0.5, -0.5, -0.5}, 100), 48000, 1); err != nil {
		log.Fatal(err)
	}
	rt, device, err := headless.New(runtime.Config{Files: fstest.MapFS{"beep.wav": {Data: file.Bytes()}}})
	if err != nil {
		log.Fatal(err)
	}
	beep, err := rt.LoadSound("beep.wav")
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Close()

	device.RecordSound()
	voice := rt.PlaySoundWith(beep, 0.5, runtime.SoundOptions{Pan: -1})
	for rt.IsVoicePlaying(voice) {
		rt.PollEvents()
		rt.UpdateWindow()
	}
	fmt.Println("peak:", slices.Max(device.TakeSound()))
	// Output: peak: 0.25
}
