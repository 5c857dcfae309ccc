package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets/vfs"
)

func TestNoFlagOverwritesAFileThatTheGameReadsOrWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	text := &fstest.MapFile{Data: []byte("{}")}
	must(t, os.CopyFS(".", fstest.MapFS{"f": text, "mod/prefabs/a.json": text, "mod.zip": text, "home/scores.json": text}))
	must(t, os.Link("f", "twin"))
	user := vfs.New(vfs.Dir("home"))
	check := func(args string) error {
		opts, err := parseOptions(strings.Fields(args), io.Discard)
		must(t, err)
		_, err = prepare(opts, user, nil)
		return err
	}
	outputs := []string{"-save", "-record", "-screenshot", "-gif"}
	for i, output := range outputs {
		clashes := []string{
			"-replay f " + output + " ./f", "-replay f " + output + " twin", "-assets mod.zip " + output + " mod.zip",
			"-assets mod " + output + " mod/prefabs/a.json", output + " home/scores.json",
		}
		if output != "-save" {
			clashes = append(clashes, "-load f "+output+" f")
		}
		for _, other := range outputs[:i] {
			clashes = append(clashes, other+" new "+output+" new")
		}
		for _, args := range clashes {
			if err := check(args); !errors.Is(err, vfs.ErrOverwrite) || !strings.Contains(err.Error(), output) {
				t.Errorf("%s: got %v", args, err)
			}
		}
		for _, path := range []string{filepath.Join("absent", "out"), "mod"} {
			if err := check(output + " " + path); err == nil || !strings.Contains(err.Error(), path) {
				t.Errorf("%s %s, which cannot be written: got %v", output, path, err)
			}
		}
	}
	must(t, check("-load f -save f"))
	must(t, check("-assets mod -save home/game.json -record new"))
}
