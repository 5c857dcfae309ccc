// Command rtype is Ember Lance, a horizontal shooter. See docs/game/playing.md.
package main

//go:generate go run ./internal/generate data
//go:generate go run ../sortie shader data/shaders

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/mods"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/diagnose"
)

// `sortie dist` and `sortie web` read these too.
const title, version = "Ember Lance", "0.2.0"

func main() {
	opts, err := parseOptions(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		os.Exit(2)
	}
	if err := execute(opts); err != nil {
		fmt.Fprintln(os.Stderr, "rtype:", err)
		os.Exit(1)
	}
}

func execute(opts options) error {
	if opts.version {
		_, err := fmt.Println(title, version)
		return err
	}
	if opts.dumpAssets != "" {
		return mods.Dump(data(), opts.dumpAssets)
	}
	user, userErr := userFiles()
	l, err := prepare(opts, user, userErr)
	if err != nil {
		return err
	}
	if opts.diagnose {
		return auto.Run(l.config(), diagnose.Run)
	}
	return auto.Run(l.config(), func(rt runtime.IRuntime) error { return play(rt, l, os.Stdout) })
}

// userFiles returns where settings and scores are kept. It fails if the
// user has no folder for them, or the browser blocks storage.
func userFiles() (*vfs.Stack, error) {
	mount, err := vfs.UserDir("ember-lance")
	if err != nil {
		return nil, err
	}
	return vfs.New(mount), nil
}
