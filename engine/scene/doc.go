// Package scene keeps worlds in files: scenes, prefabs and saved games, as JSON or XML.
//
//   - Say what can be saved: [NewRegistry], [RegistryOf], [Register], [Ignore].
//   - Keep old files working: [Migrate], [Alias], [Replace].
//   - Add a scene to a world: [Registry.Load], [Registry.Parse], [Find].
//   - Save a world or a part of it: [Registry.Save], [Registry.SavePart], [Registry.Write].
//   - Spawn prefabs during play: [Prefab], [Spawner].
//   - Carry a prefab's reload into the world: [Spawner.Refresh].
//   - Stop and continue exactly: [Registry.SaveGame], [Registry.LoadGame].
//   - Build an editor: [Registry.Components], [Registry.Add], [Spawner.Place].
//   - Validate a file: [Registry.Check], [Checker].
//
// Package objectio decides how each component is written. An error about a file
// is an [*objectio.Error], and a load that fails leaves the world as it was.
package scene
