package main

import (
	"errors"
	"path"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
)

// withTarget calls use with a file from the command line, in a stack of its
// folder. The file may refer to "../tiles.png", so while use fails for that
// reason it is called again with the folder above.
func withTarget(file string, use func(files *vfs.Stack, name string) error) error {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	}
	abs, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	folder, name := filepath.Dir(abs), filepath.Base(abs)
	for {
		err := use(vfs.New(vfs.Dir(folder)), name)
		if !errors.Is(err, vfs.ErrOutside) || folder == filepath.Dir(folder) {
			return err
		}
		folder, name = filepath.Dir(folder), path.Join(filepath.Base(folder), name)
	}
}

// gameFiles lists the files of a stack, but for hidden ones, such as ".git", and
// those that file managers leave. It also returns the names that it left out.
func gameFiles(files *vfs.Stack) (list []vfs.Info, hidden []string, err error) {
	all, err := files.Scan("**")
	for _, file := range all {
		if name, ok := hiddenPart(file.Path); !ok {
			list = append(list, file)
		} else if len(hidden) == 0 || hidden[len(hidden)-1] != name {
			hidden = append(hidden, name)
		}
	}
	return list, hidden, err
}

// hiddenPart returns the outermost hidden folder or file in name.
func hiddenPart(name string) (string, bool) {
	if name == "." {
		return "", false
	}
	if outer, ok := hiddenPart(path.Dir(name)); ok {
		return outer, true
	}
	base := vfs.Fold(path.Base(name))
	return name, base[0] == '.' || base == "thumbs.db" || base == "desktop.ini" || base == "__macosx"
}
