package vfs_test

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
)

// enterGuardedFolder makes a folder with a file that has several names, and makes it the current one.
func enterGuardedFolder(t *testing.T) {
	t.Chdir(diskMount(t, "a", "b", "mod/deep/ship.json", "locked").Name)
	check(t, errors.Join(
		os.Symlink("a", "soft"), os.Link("a", "hard"), os.Symlink("new", "dangling"),
		os.Symlink("mod/deep", "deep"), os.Symlink(".", "here"), os.Chmod("locked", 0o444)))
}

func TestGuardKnowsAFileByAllItsNames(t *testing.T) {
	enterGuardedFolder(t)
	for _, name := range []string{"a", "./a", "mod/../a", "soft", "hard", "here/a", "deep/../../a"} {
		var guard vfs.Guard
		guard.Reads("-load", "", "missing", "a")
		guard.Writes("-record", name)
		wantError(t, guard.Check(), vfs.ErrOverwrite, "-record "+name+" would overwrite -load a")
	}
}

func TestGuardRefusesTwoOutputsOfOneFile(t *testing.T) {
	enterGuardedFolder(t)
	for _, pair := range [][2]string{{"a", "hard"}, {"new", "./new"}, {"new", "here/new"}, {"dangling", "new"}, {"x/y/new", "here/x/y/new"}} {
		guard := vfs.Guard{MakesFolders: true}
		guard.Writes("-save", pair[0])
		guard.Writes("-record", pair[1])
		wantError(t, guard.Check(), vfs.ErrOverwrite, "-save "+pair[0])
	}
}

func TestGuardCoversTheFilesOfAFolder(t *testing.T) {
	enterGuardedFolder(t)
	var guard vfs.Guard
	guard.Reads("-mod", "mod")
	guard.Writes("-save", "mod/new")
	check(t, guard.Check())
	guard.Writes("-record", "deep/ship.json")
	wantError(t, guard.Check(), vfs.ErrOverwrite, "a file of -mod mod")
}

func TestGuardAllowsWhatIsMeant(t *testing.T) {
	enterGuardedFolder(t)
	before, _ := os.ReadDir(".")
	var guard vfs.Guard
	guard.Reads("-load", "a")
	guard.Writes("-save", "soft", "-load")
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
