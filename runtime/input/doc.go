// Package input names the things that a player presses and moves. The runtime
// reports their state, and backends report changes to it.
//
//   - Keyboard: [Key].
//   - Mouse: [MouseButton].
//   - Gamepads: [PadButton] and [PadAxis], in one standard layout.
//   - Touch screens: [Touch].
//   - What happened, in order: [Event].
//
// Keys, buttons and axes convert to and from text, for settings files.
package input
