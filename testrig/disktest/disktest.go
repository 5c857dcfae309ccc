// Package disktest helps tests that use the disk: it makes the files that not every system can, and ties a result to a tree.
package disktest

import (
	"os"
	"runtime"
	"testing"
)

// NoLinks is the reason with which [Symlink] skips a test.
const NoLinks = "needs symbolic links, which Windows allows only in developer mode, and Wine 8 not at all"

// Symlink makes a symbolic link, or skips the test on a Windows that cannot.
func Symlink(t testing.TB, target, link string) {
	t.Helper()
	err := os.Symlink(target, link)
	if err == nil {
		// Wine reports success, and makes nothing.
		_, err = os.Lstat(link)
	}
	if err != nil && runtime.GOOS == "windows" {
		t.Skip(NoLinks)
	}
	if err != nil {
		t.Fatal(err)
	}
}
