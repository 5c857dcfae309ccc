// Package diagnose reports what a game runs on, and how fast it draws there, as text that a player can send to its maker.
//
//   - Answer a flag such as -diagnose: [Run].
//   - Answer a key or a menu item: [Measure], and then [Show].
//
// The report names no user, host or file, and is sent nowhere. A program that does not import this package links none of it.
package diagnose
