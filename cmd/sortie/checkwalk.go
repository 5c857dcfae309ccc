package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/sortie/internal/ship"
)

// maxArchiveDepth is how deep archives may be nested.
const maxArchiveDepth = 2

// newQuietManager returns a manager that keeps its warnings for the report, and does not log them.
func newQuietManager(files *vfs.Stack) *assets.Manager {
	m := assets.NewManager(files)
	m.SetLog(slog.New(slog.DiscardHandler))
	return m
}

// checkPath checks one path from the command line.
func checkPath(target, root string, emit func(report)) {
	shown := filepath.ToSlash(target)
	info, err := os.Stat(target)
	switch {
	case err == nil && !info.IsDir() && isArchive(target):
		mount, err := vfs.OpenZip(target)
		checkArchive(mount, err, shown, 1, emit)
	case root != "":
		checkUnderRoot(target, root, emit)
	case err == nil && info.IsDir():
		checkTree(vfs.New(vfs.Dir(target)), ".", shown, 0, emit)
	default:
		var r report
		err := withTarget(target, func(files *vfs.Stack, name string) (err error) {
			r, err = checkNamed(files, name)
			return err
		})
		emit(r.finished(shown, err))
	}
}

func checkUnderRoot(target, root string, emit func(report)) {
	absRoot, rootErr := filepath.Abs(root)
	absTarget, targetErr := filepath.Abs(target)
	name, err := filepath.Rel(absRoot, absTarget)
	shown, files := filepath.ToSlash(target), vfs.New(vfs.Dir(root))
	if errors.Join(rootErr, targetErr, err) != nil || !filepath.IsLocal(name) {
		emit(report{}.finished(shown, fmt.Errorf("%s: not under --root %s", shown, root)))
	} else if info, err := files.Locate(name); err == nil && info.IsDir() {
		checkTree(files, info.Path, filepath.ToSlash(root), 0, emit)
	} else {
		r, err := checkNamed(files, filepath.ToSlash(name))
		emit(r.finished(shown, err))
	}
}

// checkNamed checks a file that was asked for by name, and so must be of some kind.
func checkNamed(files *vfs.Stack, name string) (report, error) {
	m := newQuietManager(files)
	defer m.Close()
	scope := m.NewScope()
	file, err := files.Locate(name)
	if err != nil {
		return report{Kind: kindByName(name).name}, err
	}
	return checkFile(subject{m, scope, file}, true)
}

func (r report) finished(name string, err error) report {
	r.Name = name
	if r.Kind == "" {
		r.Kind = kindOther
	}
	if err != nil {
		r.Error = err.Error()
		r.facts = facts{}
	}
	return r
}

func isArchive(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func checkArchive(mount *vfs.Mount, err error, shown string, depth int, emit func(report)) {
	if err != nil {
		emit(report{Kind: "archive"}.finished(shown, err))
		return
	}
	defer mount.Close()
	mount.Prefix = ""
	checkTree(vfs.New(mount), ".", shown, depth, emit)
}

func checkInnerArchive(files *vfs.Stack, file vfs.Info, shown string, depth int, emit func(report)) {
	var mount *vfs.Mount
	f, err := file.Open()
	if err == nil {
		defer f.Close()
		r, ok := f.(io.ReaderAt)
		if depth > maxArchiveDepth {
			err = fmt.Errorf("%s: archives are nested more than %d deep", file.Path, maxArchiveDepth)
		} else if !ok {
			var data []byte
			data, err = files.ReadFile(file.Path)
			r = bytes.NewReader(data)
		}
		if err == nil {
			mount, err = vfs.Zip(file.Path, r, file.Size())
		}
	}
	checkArchive(mount, err, shown, depth, emit)
}

// outcome is a checked file, with what it loaded still in memory.
type outcome struct {
	report report
	scope  *assets.Scope
}

// checkTree checks the files under dir on all cores, and reports them in order.
func checkTree(files *vfs.Stack, dir, shown string, depth int, emit func(report)) {
	all, _, err := ship.GameFiles(files)
	if err != nil {
		emit(report{Kind: "folder"}.finished(shown, err))
		return
	}
	m := newQuietManager(files)
	defer m.Close()
	var archives []vfs.Info
	// The window of files in flight also keeps a texture loaded for the definitions that share it.
	window := make(chan chan outcome, 2*runtime.GOMAXPROCS(0))
	go func() {
		defer close(window)
		for _, file := range all {
			switch {
			case dir != "." && !strings.HasPrefix(file.Path, dir+"/"):
			case isArchive(file.Path):
				archives = append(archives, file)
			default:
				result := make(chan outcome, 1)
				window <- result
				go func() {
					scope := m.NewScope()
					r, err := checkFile(subject{m, scope, file}, false)
					result <- outcome{r.finished(path.Join(shown, file.Path), err), scope}
				}()
			}
		}
	}()
	previous := m.NewScope()
	for result := range window {
		o := <-result
		emit(o.report)
		previous.Close()
		previous = o.scope
	}
	for _, file := range archives {
		checkInnerArchive(files, file, path.Join(shown, file.Path), depth+1, emit)
	}
}
