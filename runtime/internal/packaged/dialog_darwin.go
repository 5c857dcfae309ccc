//go:build !ios

package packaged

import "os/exec"

// showDialog shows an alert until it is dismissed. Title and text are arguments of the script, never part of it.
func showDialog(title, text string) {
	script := "on run argv\nactivate\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run"
	_ = exec.Command("/usr/bin/osascript", "-e", script, "--", title, text).Run() // There is nowhere left to report a failure.
}
