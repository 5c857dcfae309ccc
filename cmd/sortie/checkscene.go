package main

import (
	"errors"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

func isSavedGame(keys jsonKeys) bool {
	return slices.Contains(keys, "game") && slices.Contains(keys, "entities")
}

// isPrefab claims a file that builds on a prefab, or has two of the engine's components.
func isPrefab(keys jsonKeys) bool {
	known := 0
	for _, name := range []string{"transform", "sprite", "animation", "collider"} {
		if slices.Contains(keys, name) {
			known++
		}
	}
	return known >= 2 || slices.Contains(keys, "prefab")
}

// checkScene checks a scene, prefab or saved game. The engine's components are
// checked in full, with the files that they name. A game's own are unknown here,
// and only have to be well-formed.
func checkScene(s subject) (facts, error) {
	data, err := s.manager.Files().ReadFile(s.file.Path)
	if err != nil {
		return facts{}, err
	}
	// A manager has one registry, and files are checked side by side.
	manager := assets.NewManager(s.manager.Files())
	defer manager.Close()
	r := components.NewRegistry(manager)
	// A game may give its layers names, which are not known here.
	objectio.SetText(r.Types(), func(collide.Layers) string { return "" }, func(string) (collide.Layers, error) { return 0, nil })
	loaded, err := r.Check(s.file.Path, data)
	var found facts
	for _, warning := range loaded.Warnings {
		if !errors.Is(warning, scene.ErrUnknownComponent) {
			found.Warnings = append(found.Warnings, warning.Error())
		}
	}
	return found, err
}
