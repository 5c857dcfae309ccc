package ship

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/sortie/sortie/assets/vfs"
)

// source is a file on the disk, and its name in an archive.
type source struct{ path, name string }

// archiveName matches the archives that dist writes, under any name.
var archiveName = regexp.MustCompile(`-(linux|windows|macos)-(amd64|arm64)\.(tar\.gz|zip)$`)

// listIncluded returns the files to put beside the programs. From a folder that
// holds the output folder dir, it leaves out what dist and web have written there.
func listIncluded(include []string, dir string) ([]source, error) {
	var all []source
	for _, root := range include {
		absolute, err := filepath.Abs(root)
		if err != nil {
			return nil, err
		}
		sources, err := listTree(root, filepath.Base(absolute))
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(sources, func(s source) bool {
			return s.path != root && isOutput(s.path, dir, root)
		})...)
	}
	return all, nil
}

// isOutput reports whether a file that was found under root is one that dist wrote into dir,
// or part of a web page in a folder of dir. A page that is root itself was asked for, and is not output.
func isOutput(file, dir, root string) bool {
	folder, name := filepath.Dir(file), filepath.Base(file)
	if name == sumsName || archiveName.MatchString(name) {
		return sameFile(folder, dir)
	}
	return sameFile(filepath.Dir(folder), dir) && !sameFile(folder, root) && isPageFile(folder, name)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// listTree lists a file, or the files under a folder that are not hidden, and puts them under name.
func listTree(root, name string) ([]source, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []source{{root, name}}, nil
	}
	found, _, err := GameFiles(vfs.New(vfs.Dir(root)))
	if err != nil {
		return nil, err
	}
	var sources []source
	for _, f := range found {
		// Opening it through the mount refuses a pipe, and a link that leaves the folder.
		opened, err := f.Open()
		if err != nil {
			return nil, err
		}
		opened.Close()
		sources = append(sources, source{f.DiskName(), path.Join(name, f.Path)})
	}
	return sources, nil
}

// readSources reads files, and keeps of their permissions only whether they may be run.
func readSources(sources []source) ([]file, error) {
	var files []file
	for _, s := range sources {
		info, err := os.Stat(s.path)
		if err != nil {
			return nil, err
		}
		data, err := os.ReadFile(s.path)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: s.name, data: data, executable: info.Mode()&0o111 != 0})
	}
	return files, nil
}
