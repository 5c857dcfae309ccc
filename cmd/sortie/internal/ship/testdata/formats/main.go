// Formats loads what its arguments name from the current folder, and prints a checksum of how each looks or sounds.
// An argument is "sprite:NAME", "font:NAME", "sound:NAME" or "music:NAME". It never asks for the
// runtime's manager, so it links only what the runtime's own calls bring.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

func main() {
	for _, arg := range os.Args[1:] {
		sum, err := use(arg)
		if err != nil {
			log.Fatalf("%s: %v", arg, err)
		}
		fmt.Println(arg, sum)
	}
}

func use(arg string) (string, error) {
	rt, device, err := headless.New(runtime.Config{Width: 64, Height: 64, Files: os.DirFS(".")})
	if err != nil {
		return "", err
	}
	defer rt.Close()
	device.RecordSound()
	rt.PollEvents()
	rt.ClearWindow(runtime.Color{A: 255})
	switch kind, name, _ := strings.Cut(arg, ":"); kind {
	case "sprite":
		sprite, err := rt.LoadSprite(name)
		if err != nil {
			return "", err
		}
		rt.DrawSprite(sprite, geom.V(8, 8))
		return look(rt)
	case "font":
		font, err := rt.LoadFont(name)
		if err != nil {
			return "", err
		}
		rt.DrawText("Ag", geom.V(8, 8), runtime.TextStyle{Font: font, Size: 24})
		return look(rt)
	case "sound":
		sound, err := rt.LoadSound(name)
		if err != nil {
			return "", err
		}
		rt.PlaySound(sound)
		return listen(rt, device)
	default:
		music, err := rt.LoadMusic(name)
		if err != nil {
			return "", err
		}
		rt.PlayMusic(music, false)
		return listen(rt, device)
	}
}

func look(rt *runtime.Runtime) (string, error) {
	pixels := rt.Screenshot().Pix
	if bytes.Count(pixels, []byte{0, 0, 0, 255}) == len(pixels)/4 {
		return "", errors.New("nothing was drawn")
	}
	return fmt.Sprint(crc32.ChecksumIEEE(pixels)), nil
}

func listen(rt *runtime.Runtime, device *headless.Device) (string, error) {
	for range 10 {
		rt.UpdateWindow()
		rt.PollEvents()
	}
	samples := device.TakeSound()
	if slices.Max(samples) < 0.01 {
		return "", errors.New("nothing was heard")
	}
	sum := crc32.NewIEEE()
	err := binary.Write(sum, binary.LittleEndian, samples)
	return fmt.Sprint(sum.Sum32()), err
}
