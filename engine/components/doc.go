// Package components gives the engine's own components and world resources the
// names by which scenes, prefabs and saved games know them.
//
//	registry := components.NewRegistry(rt.Assets())
//	err := scene.Register[Health](registry, "Health")
//
// By task:
//
//   - Load or save files that name the engine's components: [NewRegistry].
package components
