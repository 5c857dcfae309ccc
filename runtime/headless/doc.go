// Package headless is the backend that needs no display, GPU or sound device.
// It draws true pictures in Go, and links no window or sound library.
//
//   - Run a game as the windowed backends do, in real time: [Run].
//   - Test a game frame by frame: [New], which also gives the [Device] on which
//     to press keys, and from which to take the sound.
//
// Shaders load but have no effect.
package headless
