package main

import (
	"errors"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/collide"
	scenes "github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
)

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
	r := scenes.NewRegistry(manager)
	if err := errors.Join(scenes.Register[sprite.Sprite](r, "Sprite"), scenes.Register[collide.Collider](r, "Collider")); err != nil {
		return facts{}, err
	}
	loaded, err := r.Check(s.file.Path, data)
	var found facts
	for _, warning := range loaded.Warnings {
		if !errors.Is(warning, scenes.ErrUnknownComponent) {
			found.Warnings = append(found.Warnings, warning.Error())
		}
	}
	return found, err
}
