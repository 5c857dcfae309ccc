// Package sound places sounds in the world: each is quieter with its distance from
// the camera, and is panned to where it is in the picture.
//
//   - Start: [Install].
//   - Loop a sound on an entity, such as a fire's: [Source].
//   - Play one once, at a place or following an entity: [System.PlayAt], [System.PlayOn]; from a prefab, [Cue].
//   - Give a level its music: [Music].
//
// What is heard follows the world and never affects it, so it is right after a loaded game or a rollback.
package sound
