package main

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/assets/vfs"
)

const engineModule = "github.com/sortie/sortie"

// Each template is a program of this module, so that it is built, linted and tested like any other.
//
//go:embed internal/starter internal/templates
var templateFiles embed.FS

// templates gives the folder of each template.
var templates = map[string]string{
	"starter":    "internal/starter",
	"topdown":    "internal/templates/topdown",
	"platformer": "internal/templates/platformer",
	"online":     "internal/templates/online",
}

// commands ends the README of every new game.
//
//go:embed internal/templates/commands.md
var commands string

func newNewCommand() *cobra.Command {
	var checkout, template string
	cmd := &cobra.Command{
		Use:   "new DIR [--template NAME] [--engine CHECKOUT]",
		Short: "Write a small working game, with a test",
		Long: `Writes a Go module with a game, its art and its test into DIR, which must be new or
hold only hidden files, such as .git. It uses the Sortie that this tool was built
from, be that a download or a checkout, and has the tool as "go tool sortie".

The templates are:

  starter     a ship that catches stars, with nothing to unlearn
  topdown     a hero, a sword and a horde in a torch-lit Tiled map
  platformer  running and jumping on a Tiled map with slopes
  online      air hockey for two, with a menu that hosts and joins`,
		Example: "  sortie new mygame\n  sortie new mygame --template topdown\n  sortie new mygame --engine ~/src/sortie",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := writeProject(args[0], template, checkout); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote a game in %s. In that folder, run:\n\n\tgo mod tidy\n\tgo run .\n\tgo test\n", args[0])
			return err
		},
	}
	cmd.Flags().StringVar(&template, "template", "starter", "the `name` of the game to start from")
	cmd.Flags().StringVar(&checkout, "engine", "", "use the copy of Sortie in this `folder`, by a replace directive")
	return cmd
}

func writeProject(dir, template, checkout string) error {
	whole, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files, err := projectFiles(filepath.Base(whole), template, checkout)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if !vfs.IsHidden(entry.Name()) {
			return fmt.Errorf("%s already holds %s; give a new or empty folder", dir, entry.Name())
		}
		delete(files, strings.ToLower(entry.Name()))
	}
	guard := vfs.Guard{MakesFolders: true}
	for name := range files {
		guard.Writes("the new file", filepath.Join(dir, name))
	}
	if err := guard.Check(); err != nil {
		return err
	}
	for name, contents := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := vfs.WriteFile(file, vfs.Bytes(contents)); err != nil {
			return err
		}
	}
	return nil
}

// projectFiles returns the contents of each file of a new game, by its path.
func projectFiles(title, template, checkout string) (map[string][]byte, error) {
	folder, ok := templates[strings.ToLower(template)]
	if !ok {
		return nil, fmt.Errorf("--template %s: there is none of that name; choose from %s", template, strings.Join(slices.Sorted(maps.Keys(templates)), ", "))
	}
	requirement, err := engineRequirement(checkout)
	if err != nil {
		return nil, err
	}
	name := programName(title)
	files := map[string][]byte{
		"go.mod":     fmt.Appendf(nil, "module example.com/%s\n\ngo 1.26.0\n\ntool %s/cmd/sortie\n%s", name, engineModule, requirement),
		".gitignore": fmt.Appendf(nil, "/%s\n/%[1]s.exe\n/dist\n*.failed.png\n", name),
	}
	err = fs.WalkDir(templateFiles, folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, folder+"/")], err = templateFiles.ReadFile(path)
		}
		return err
	})
	files["main.go"] = bytes.Replace(files["main.go"], []byte(`"Starter"`), []byte(strconv.Quote(title)), 1)
	files["README.md"] = append(files["README.md"], commands...)
	return files, err
}

// engineRequirement returns the lines of go.mod that say which Sortie to use. With none, go mod tidy takes the latest.
func engineRequirement(checkout string) (string, error) {
	if checkout != "" {
		lines, err := requireCheckout(checkout)
		if err != nil {
			return "", fmt.Errorf("--engine %s: %w", checkout, err)
		}
		return lines, nil
	}
	// Only a download has a sum. A checkout's version may be one that no host has.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return fmt.Sprintf("\nrequire %s %s\n", engineModule, info.Main.Version), nil
	}
	// A tool from an archive does not know its source, and one built here may have outlived it.
	if _, source, _, _ := runtime.Caller(0); filepath.IsAbs(source) {
		if lines, err := requireCheckout(filepath.Join(source, "../../..")); err == nil {
			return lines, nil
		}
	}
	return "", nil
}

func requireCheckout(checkout string) (string, error) {
	whole, err := filepath.Abs(checkout)
	if err != nil {
		return "", err
	}
	module, err := os.ReadFile(filepath.Join(whole, "go.mod"))
	if err != nil {
		return "", err
	}
	if !regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(engineModule) + `\s`).Match(module) {
		return "", fmt.Errorf("its go.mod is not that of %s", engineModule)
	}
	return fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", engineModule, whole), nil
}

var (
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
	// A module's path cannot end in a version or in one of Windows's devices, nor a program be named as a folder beside it.
	reservedName = regexp.MustCompile(`^(v\d+|con|prn|aux|nul|com\d|lpt\d|vendor|data|dist|testdata)$`)
)

// programName returns the last element of the module's path, which names the executable.
func programName(title string) string {
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(title), "-"), "-")
	if reservedName.MatchString(name) {
		name += "-game"
	}
	return cmp.Or(name, "game")
}
