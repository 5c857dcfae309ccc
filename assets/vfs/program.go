package vfs

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// ProgramDir returns a [Dir] mount of a folder beside the running program, whatever
// the current folder is and through whatever link the program was started. In a macOS app
// it looks first in Contents/Resources, where "sortie dist" puts the data.
//
// Under "go run" and "go test" the program is in a temporary place. There the folder is
// looked for beside the calling source file, then in each folder above that up to
// the module's, and last in the current folder.
//
// If there is no such folder, the error wraps [fs.ErrNotExist] and says where it was looked for.
func ProgramDir(folder string) (*Mount, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("vfs: no folder beside the program; embed the files, or mount them with httpfs: %w", err)
	}
	places := []string{filepath.Dir(followLinks(program))}
	if strings.HasSuffix(filepath.ToSlash(places[0]), ".app/Contents/MacOS") {
		places = []string{filepath.Join(places[0], "..", "Resources"), places[0]}
	}
	if builtByGoRun(program) {
		_, source, _, _ := runtime.Caller(1)
		places = append(foldersUpToModule(source), ".")
	}
	for _, place := range places {
		candidate := filepath.Join(place, folder)
		if info, err := os.Stat(candidate); err == nil && info.IsDir() {
			return Dir(candidate), nil
		}
	}
	return nil, fmt.Errorf("vfs: no folder %q in %s: %w", folder, strings.Join(places, ", "), fs.ErrNotExist)
}

// builtByGoRun reports whether a program is in the go command's work folder or in its build cache.
func builtByGoRun(program string) bool {
	return regexp.MustCompile(`/go-build\d+/b\d+/|/[0-9a-f]{64}-d/`).MatchString(filepath.ToSlash(program))
}

// foldersUpToModule returns the folders above a source file, as far as the one with a go.mod.
// It returns none for a program built with -trimpath, which does not know where its source is.
func foldersUpToModule(source string) []string {
	var folders []string
	for folder := filepath.Dir(source); filepath.IsAbs(folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folders
		}
	}
	return folders[:min(len(folders), 1)]
}
