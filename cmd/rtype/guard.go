package main

import (
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
)

// checkFiles refuses a command line that would write over a file that the game reads,
// write one file twice, or fail to write an output after the game has been played.
// User is the folder of the player's settings and scores, or nil.
func (o options) checkFiles(user *vfs.Stack) error {
	var guard vfs.Guard
	guard.Reads("-load", o.load)
	guard.Reads("-replay", o.replay)
	guard.Reads("-assets", o.assets)
	guard.Reads("-web", o.web)
	if user != nil {
		for _, name := range profile.FileNames() {
			guard.Reads("the player's", user.DiskNames(name)...)
		}
	}
	guard.Writes("-save", o.save, "-load")
	guard.Writes("-record", o.record)
	guard.Writes("-screenshot", o.screenshot)
	guard.Writes("-gif", o.gif)
	guard.Writes("-benchmark", o.benchmark)
	return guard.Check()
}
