package ship

import (
	"path"

	"github.com/sortie/sortie/assets/vfs"
)

// GameFiles lists the files of a stack, but for hidden ones, such as ".git", and
// those that file managers leave. It also returns the names that it left out.
func GameFiles(files *vfs.Stack) (list []vfs.Info, hidden []string, err error) {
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
	return name, vfs.IsHidden(path.Base(name))
}
