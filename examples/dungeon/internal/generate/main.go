// Command generate writes the dungeon's pictures and maps into its folder "data". Run it with go generate,
// or with go run from the root of the module. The running game links none of the packages below it:
//
//   - art draws everything, partly with the solids of sculpt.
//   - plan reads the text files in the folder "plans", and maps makes Tiled maps of them.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/art"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/maps"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	"github.com/sortie/sortie/internal/media/generated"
)

//go:generate go run . -game ../..

func main() {
	log.SetFlags(0)
	game := flag.String("game", "examples/dungeon", "the game's `folder`")
	onlyMaps := flag.Bool("maps", false, "write only the maps and their tilesets")
	flag.Parse()

	made := files{}
	err := made.addMaps(filepath.Join(*game, "plans"))
	if !*onlyMaps {
		err = errors.Join(err, made.addArt())
	}
	if err != nil {
		log.Fatal(err)
	}
	if err := generated.Files(made).Write(filepath.Join(*game, "data")); err != nil {
		log.Fatal(err)
	}
	if err := writeTemplate(*game); err != nil {
		log.Fatal(err)
	}
}

// files holds the contents of generated files, by their names in the folder "data".
type files generated.Files

func (f files) addArt() error {
	for name, sheet := range art.Sheets() {
		picture, description, err := sheet.Pack(name + ".png")
		if err != nil {
			return err
		}
		var compact bytes.Buffer
		if err := errors.Join(json.Compact(&compact, description), f.addLitPicture("sprites/"+name, picture)); err != nil {
			return err
		}
		f["sprites/"+name+".json"] = compact.Bytes()
	}
	skin, description, err := art.Skin("ui.png")
	if err != nil {
		return err
	}
	f["ui/ui.json"] = description
	return errors.Join(
		f.addPNG("ui/ui.png", skin.Image()),
		f.addPNG("ui/title.png", art.Title().Image()),
		f.addPNG("ui/logo.png", art.Logo().Image()),
		f.addPNG("../icon.png", art.Icon().Image()), // "sortie dist" looks beside main.go
	)
}

func (f files) addMaps(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	plans := map[string]*plan.Plan{}
	for _, entry := range entries {
		name, isPlan := strings.CutSuffix(entry.Name(), ".txt")
		if !isPlan {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if plans[name], err = plan.Parse(path, text); err != nil {
			return err
		}
	}
	built, err := maps.Build(plans)
	if err != nil {
		return err
	}
	for name, contents := range built.JSON {
		f["maps/"+name] = contents
	}
	for name, picture := range built.Pictures {
		if err := f.addLitPicture("maps/"+name, picture); err != nil {
			return err
		}
	}
	return nil
}
