// Package light lights a scene, with no limit on how many lights reach one thing.
//
//   - Start: [Install]. Make it dark, and let what glows bloom: [Ambient].
//   - Give an entity a light: [Point], [Cone] or [Sun], and then the fields of [Light].
//   - Cast shadows: [Light.Shadows], from [Sight.Terrain] and from entities with an [Occluder].
//   - Keep a sprite bright in the dark: [runtime.Glow].
//   - Give an image relief: put its normal map beside it, as "wall_n.png" for "wall.png".
//   - Ask, in a tick, whether one point is in another's shadow: [Sight.CanSee].
//
// Lights change only the picture. The headless backend draws all of it but the relief.
package light
