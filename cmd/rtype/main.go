// Command rtype is Ember Lance, a horizontal shooter. See docs/playing.md.
package main

//go:generate go run ./internal/generate data

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

const title = "Ember Lance"

//go:embed data
var builtIn embed.FS

func main() {
	opts, err := parseOptions(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	} else if err != nil {
		os.Exit(2)
	}
	err = auto.Run(config(opts), func(rt runtime.IRuntime) error { return play(rt, opts, os.Stdout) })
	if err != nil {
		fmt.Fprintln(os.Stderr, "rtype:", err)
		os.Exit(1)
	}
}

func data() fs.FS {
	files, _ := fs.Sub(builtIn, "data") // fails only for a name that is not valid
	return files
}

func config(opts options) runtime.Config {
	return runtime.Config{
		Title: title, Files: data(), NoVSync: opts.uncapped,
		Width: rules.ScreenWidth, Height: rules.ScreenHeight,
		WindowWidth: 2 * rules.ScreenWidth, WindowHeight: 2 * rules.ScreenHeight,
	}
}
