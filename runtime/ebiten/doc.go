// Package ebiten is the default backend, on Ebitengine. It needs no C compiler, and runs on
// Linux, Windows, macOS and in browsers.
//
//   - Start a game: [Run].
//   - Put one inside an Ebitengine game of your own: [NewHost], [Host.Update], [Host.Draw].
package ebiten
