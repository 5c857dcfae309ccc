// Probe is a game for tests in a browser. It logs what the runtime tells it, and what its files do.
package main

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets/httpfs"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/ebiten"
	"github.com/sortie/sortie/runtime/input"
)

func main() {
	saves, err := vfs.UserDir("probe")
	if err != nil {
		log.Fatal(err)
	}
	stored := vfs.New(saves)
	useStorage(stored)
	data, err1 := httpfs.Dir(context.Background(), "data", httpfs.Options{})
	stalled, err2 := httpfs.Dir(context.Background(), "stalled", httpfs.Options{IdleTimeout: 300 * time.Millisecond})
	if err := errors.Join(err1, err2); err != nil {
		log.Fatal(err)
	}
	_, err = stalled.FS.Open("file")
	fmt.Println("timed out:", errors.Is(err, os.ErrDeadlineExceeded))
	config := runtime.Config{Title: "Probe's own", Width: 160, Height: 90, Files: vfs.New(data)}
	err = ebiten.Run(config, func(rt runtime.IRuntime) error {
		defer fmt.Println("returned")
		storeKeysWhenHidden(rt, stored)
		return play(rt)
	})
	if err != nil {
		log.Fatal(err)
	}
}

// storeKeysWhenHidden keeps, as the file "hidden", whether H is held when the page goes away.
func storeKeysWhenHidden(rt runtime.IRuntime, files *vfs.Stack) {
	rt.OnHidden(func() {
		err := files.WriteFile("hidden", func(w io.Writer) error {
			_, err := fmt.Fprint(w, rt.IsKeyHeld(input.KeyH))
			return err
		})
		fmt.Println("hidden:", err)
	})
}

// useSystem downloads a file on D, copies on C, asks about F5 and R on U, and logs the clipboard on V.
// It claims every key while K is held.
func useSystem(rt runtime.IRuntime) {
	if rt.IsKeyHeld(input.KeyK) {
		rt.ClaimKeys()
	}
	switch {
	case rt.KeyWentDown(input.KeyD):
		fmt.Println("download:", rt.Capabilities().Downloads, rt.Download("scenes/é.json", []byte("{}\xff")))
	case rt.KeyWentDown(input.KeyC):
		fmt.Println("copy:", rt.Capabilities().Clipboard, rt.SetClipboard(fmt.Sprint("<b>é</b> ", rt.IsKeyHeld(input.KeyH))))
	case rt.KeyWentDown(input.KeyU):
		fmt.Println("uses:", rt.IsKeyHeld(input.KeyF5), rt.IsKeyHeld(input.KeyR))
	case rt.KeyWentDown(input.KeyV):
		text, err := rt.ClipboardText()
		fmt.Println("paste:", text, err)
	}
}

func useStorage(files *vfs.Stack) {
	write := func(name string, data []byte) error {
		return files.WriteFile(name, vfs.Bytes(data))
	}
	visits, _ := files.ReadFile("visits") // none at first
	fmt.Println("visit", len(visits)+1, vfs.Update(files, "visits", func(old []byte) ([]byte, error) { return append(old, 0), nil }))
	fmt.Println("over quota:", write("visits", make([]byte, 8<<20)))
	fmt.Println("over a folder:", write("slots", nil))
	fmt.Println("under a file:", write("visits/a", nil))
	fmt.Println(files.ReadFile("SLOTS/É.bin"))
	_, err := files.ReadFile("damaged")
	fmt.Println(err)
	fmt.Println("replaced:", write("damaged", nil))
	fmt.Println("conforms:", fstest.TestFS(files.Strict(), "visits", "slots/é.bin"))
	fmt.Println(fs.Glob(files, "*"))
}

func play(rt runtime.IRuntime) error {
	sprite, err1 := rt.LoadSprite("red.png")
	tone, err2 := rt.LoadMusic("tone.wav")
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	rt.PlayMusic(tone, true)
	for fullscreen := false; rt.IsWindowOpen() && !rt.KeyWentDown(input.KeyQ); rt.UpdateWindow() {
		rt.PollEvents()
		for _, e := range rt.Events() {
			switch e.Kind {
			case input.KeyPressed:
				fmt.Println("pressed", e.Key)
			case input.KeyReleased:
				fmt.Println("released", e.Key)
			case input.TextTyped:
				fmt.Println("typed", string(e.Rune))
			case input.MousePressed:
				fmt.Println("clicked", e.Position.X, e.Position.Y)
			case input.WheelTurned:
				fmt.Println("wheel", e.Wheel.Y)
			case input.WindowResized:
				fmt.Println("pixels", rt.WindowPixels())
			case input.FocusLost:
				fmt.Println("focus lost")
			case input.FullscreenLeft:
				fmt.Println("left fullscreen")
			}
		}
		useSystem(rt)
		if rt.KeyWentDown(input.KeyF) {
			rt.SetFullscreen(!rt.IsFullscreen())
		}
		if fullscreen != rt.IsFullscreen() {
			fullscreen = !fullscreen
			fmt.Println("fullscreen", fullscreen)
		}
		rt.ClearWindow(color.RGBA{B: 255, A: 255})
		rt.DrawSprite(sprite, geom.V(10, 10))
	}
	return nil
}
