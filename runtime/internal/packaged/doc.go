// Package packaged is the part of a game that only "sortie dist" turns on. In any other build it does nothing.
//
// A packaged game is started by a click, so nobody sees what it prints. When it has no
// terminal, a second copy of the program watches it: that copy reads the game's standard
// error and waits for its exit status. If the game fails, the watcher writes a log and shows
// a dialog. Only another process can see every failure, as log.Fatal, a panic on any
// goroutine and a fault in a graphics driver each end the game with no call back.
//
// On Windows and macOS the watcher is the game's child, so the process that the desktop
// started owns the window. Linux tells an exit status only to a parent, so there it is the parent.
package packaged
