// Package touch draws a gamepad on a touch screen.
//
// Its sticks and buttons are bindings of actions, so a tick cannot tell them from keys, and
// replays, rollback and online play need nothing more. Only those that are bound show, and
// only from when a finger is used until a key, the mouse or a real gamepad is.
//
//   - Bind: [engine.TouchButton] and [engine.TouchAxis]. [engine.Actions.DefineDirections] binds the left stick.
//   - Show: [Install], and [Controls.Hidden] for screens that are not play.
//   - Adjust: [Controls.Button] for labels, icons and places; [Stick.DragSpeed] to steer by dragging.
//   - Test: [Controls.Center].
//
// Sizes and offsets are in the desktop's units, of which a phone has about 160 to the inch.
package touch
