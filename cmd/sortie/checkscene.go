package main

import (
	"errors"
	"slices"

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
	for _, name := range []string{"transform", "sprite", "animation", "animator", "emitter", "collider"} {
		if slices.Contains(keys, name) {
			known++
		}
	}
	return known >= 2 || slices.Contains(keys, "prefab")
}

// checkScene checks a scene, prefab or saved game. The engine's components are
// checked in full, with the files that they name. A game's own are unknown here:
// they have to be well-formed, and are warned of.
func checkScene(s subject) (facts, error) {
	data, err := s.manager.Files().ReadFile(s.file.Path)
	if err != nil {
		return facts{}, err
	}
	// A manager has one registry, and files are checked side by side.
	manager := newQuietManager(s.manager.Files())
	defer manager.Close()
	r := components.NewRegistry(manager)
	// A game may give its layers names, which are not known here.
	objectio.SetText(r.Types(), func(collide.Layers) string { return "" }, func(string) (collide.Layers, error) { return 0, nil })
	loaded, err := r.Check(s.file.Path, data)
	var found facts
	found.unknown = map[string]*scene.UnknownComponentError{}
	for _, warning := range loaded.Warnings {
		manager.Warn(warning)
	}
	// The manager also has the warnings of the prefabs that the file uses.
	for _, warning := range manager.Warnings() {
		found.warn(warning.Error())
		if unknown, ok := errors.AsType[*scene.UnknownComponentError](warning); ok {
			found.unknown[warning.Error()] = unknown
		}
	}
	return found, err
}
