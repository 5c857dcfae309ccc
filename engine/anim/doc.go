// Package anim plays the tags of sprite sheets on entities, tick by tick.
//
//   - Start: [Install], after the systems that choose animations.
//   - Animate an entity: give it a [Player] and a [sprite.Sprite].
//   - Change animation: [Player.Play], [Player.Restart].
//   - Act on a frame, or at the end: [Player.Frame], [Player.Done], [Player.Despawn].
//   - Act on the events of frames, such as footsteps: [Events], [System.Fired], [System.Events].
//   - Let a file choose the animation: [Machine], [Animator].
//
// All its state is in those components, so saved games and rewinding need nothing more.
package anim
