// Package speaker plays a signal on the system's sound device.
//
//   - Play a runtime's sound, in a backend of your own: [Open].
package speaker
