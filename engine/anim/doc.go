// Package anim plays the tags of sprite sheets on entities, tick by tick.
//
//   - Start: [Install], after the systems that choose animations.
//   - Animate an entity: give it a [Player] and a [sprite.Sprite].
//   - Change animation: [Player.Play], [Player.Restart].
//   - Act on a frame, or at the end: [Player.Frame], [Player.Done], [Player.Despawn].
//
// All its state is in the Player, so saved games and rewinding need nothing more.
package anim
