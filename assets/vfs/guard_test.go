package vfs_test

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/testrig/disktest"
)

// enterGuardedFolder makes a folder with a file that has several names, and makes it the current one.
func enterGuardedFolder(t *testing.T) {
	t.Chdir(diskMount(t, "a", "b", "mod/deep/ship.json", "locked").Name)
	check(t, errors.Join(os.Link("a", "hard"), os.Chmod("locked", 0o444)))
}

func wantOverwritesInput(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		var guard vfs.Guard
		guard.Reads("-load", "", "missing", "a")
		guard.Writes("-record", name)
		wantError(t, guard.Check(), vfs.ErrOverwrite, "-record "+name+" would overwrite -load a")
	}
}

func wantOneOutput(t *testing.T, first, second string) {
	t.Helper()
	guard := vfs.Guard{MakesFolders: true}
	guard.Writes("-save", first)
	guard.Writes("-record", second)
	wantError(t, guard.Check(), vfs.ErrOverwrite, "-save "+first)
}

func TestGuardKnowsAFileByAllItsNames(t *testing.T) {
	enterGuardedFolder(t)
	wantOverwritesInput(t, "a", "./a", "mod/../a", "hard")
}

func TestGuardRefusesTwoOutputsOfOneFile(t *testing.T) {
	enterGuardedFolder(t)
	wantOneOutput(t, "a", "hard")
	wantOneOutput(t, "new", "./new")
	wantOneOutput(t, "x/y/new", "x/../x/y/new")
}

func TestGuardCoversTheFilesOfAFolder(t *testing.T) {
	enterGuardedFolder(t)
	var guard vfs.Guard
	guard.Reads("-mod", "mod")
	guard.Writes("-save", "mod/new")
	check(t, guard.Check())
	guard.Writes("-record", "mod/deep/ship.json")
	wantError(t, guard.Check(), vfs.ErrOverwrite, "a file of -mod mod")
}

func TestGuardFollowsLinks(t *testing.T) {
	enterGuardedFolder(t)
	for link, target := range map[string]string{"soft": "a", "dangling": "new", "deep": "mod/deep", "here": "."} {
		disktest.Symlink(t, target, link)
	}
	wantOverwritesInput(t, "soft", "here/a", "deep/../../a")
	wantOneOutput(t, "new", "here/new")
	wantOneOutput(t, "dangling", "new")
	wantOneOutput(t, "x/y/new", "here/x/y/new")

	var guard vfs.Guard
	guard.Reads("-load", "a")
	guard.Reads("-mod", "mod")
	guard.Writes("-save", "soft", "-load")
	check(t, guard.Check())
	guard.Writes("-record", "deep/ship.json")
	wantError(t, guard.Check(), vfs.ErrOverwrite, "a file of -mod mod")
}

func TestGuardAllowsWhatIsMeant(t *testing.T) {
	enterGuardedFolder(t)
	before, _ := os.ReadDir(".")
	var guard vfs.Guard
	guard.Reads("-load", "a")
	guard.Writes("-save", "./a", "-load")
	guard.Writes("-record", "b")
	guard.Writes("-report", "new")
	guard.Writes("-picture", "mod/new")
	guard.Writes("-trace", "")
	check(t, guard.Check())
	if after, _ := os.ReadDir("."); len(after) != len(before) {
		t.Errorf("the check left %v", after)
	}
	guard.Reads("-replay", "a")
	wantError(t, guard.Check(), vfs.ErrOverwrite, "-replay a")
}

func TestGuardRefusesWhatCannotBeWritten(t *testing.T) {
	enterGuardedFolder(t)
	for name, want := range map[string]error{"missing/new": fs.ErrNotExist, "mod": nil, "new/": nil, "a/new": nil, "locked": fs.ErrPermission} {
		var guard vfs.Guard
		guard.Writes("-save", name)
		wantError(t, guard.Check(), want, "cannot write -save "+name)
	}
}

func TestGuardFollowsTheDiskOnLetterCase(t *testing.T) {
	enterGuardedFolder(t)
	_, err := os.Stat("A")
	diskIgnoresCase := err == nil
	var guard vfs.Guard
	guard.Writes("-save", "new")
	guard.Writes("-record", "NEW")
	if err := guard.Check(); errors.Is(err, vfs.ErrOverwrite) != diskIgnoresCase {
		t.Errorf("got %v, and the disk ignores case: %v", err, diskIgnoresCase)
	}
}
