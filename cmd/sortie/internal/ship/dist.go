package ship

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

// Desktops returns the platforms that the default backend builds for with no C compiler.
func Desktops() []string {
	return []string{"linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64"}
}

// Dist describes a set of archives.
type Dist struct {
	// Name starts the name of each archive, and of the one folder in it.
	Name string
	// Packages are the main packages, as the go command takes them.
	Packages []string
	// Include lists files and folders to put beside the programs.
	Include   []string
	Platforms []string
	// Title and Version, if set, replace those in the source of each game.
	Title, Version string
}

// Write builds an archive for each platform into dir, adds it to SHA256SUMS, and names each on progress.
func (d Dist) Write(ctx context.Context, dir string, progress io.Writer) error {
	if clean, _ := vfs.Clean(d.Name); clean != d.Name || d.Name == "" || strings.Contains(d.Name, "/") {
		return fmt.Errorf("%q cannot start the name of a file", d.Name)
	}
	for _, name := range d.Platforms {
		if !slices.Contains(Desktops(), name) {
			return fmt.Errorf("unknown platform %q; want one of %s", name, strings.Join(Desktops(), ", "))
		}
	}
	sources, err := listIncluded(d.Include, dir)
	if err != nil {
		return err
	}
	if err := d.checkOutputs(dir, sources); err != nil {
		return err
	}
	included, err := readSources(sources)
	if err != nil {
		return err
	}
	for _, p := range d.platforms() {
		files, err := d.contents(ctx, p, included)
		if err != nil {
			return err
		}
		archive, err := d.pack(p, files)
		if err != nil {
			return err
		}
		if err := archive.save(dir); err != nil {
			return err
		}
		if err := recordSum(dir, archive); err != nil {
			return err
		}
		fmt.Fprintf(progress, "%s: %.1f MB\n", filepath.Join(dir, archive.name), float64(len(archive.data))/1e6)
	}
	return nil
}

// platforms returns each of d.Platforms once.
func (d Dist) platforms() []platform {
	var list []platform
	for _, name := range d.Platforms {
		if !slices.Contains(list, platform(name)) {
			list = append(list, platform(name))
		}
	}
	return list
}

func (d Dist) checkOutputs(dir string, included []source) error {
	guard := vfs.Guard{MakesFolders: true}
	for _, s := range included {
		guard.Reads("the included file", s.path)
	}
	for _, p := range d.platforms() {
		guard.Writes("the archive", filepath.Join(dir, d.archiveName(p)))
	}
	guard.Writes("the list of checksums", filepath.Join(dir, sumsName))
	return guard.Check()
}

func (d Dist) folderName(p platform) string {
	return d.Name + "-" + strings.NewReplacer("darwin", "macos", "/", "-").Replace(string(p))
}

func (d Dist) archiveName(p platform) string {
	if p.isWindows() {
		return d.folderName(p) + ".zip"
	}
	return d.folderName(p) + ".tar.gz"
}

// pack puts the files in one folder of a zip or a tar.gz of the same name.
func (d Dist) pack(p platform, files []file) (file, error) {
	folder := d.folderName(p)
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(vfs.Fold(a.name), vfs.Fold(b.name)) })
	if name, found := clash(files); found {
		return file{}, fmt.Errorf("%s would hold two files called %s", folder, name)
	}
	write := writeTarGz
	if p.isWindows() {
		write = writeZip
	}
	var out bytes.Buffer
	err := write(&out, folder+"/", files)
	return file{name: d.archiveName(p), data: out.Bytes()}, err
}

// clash returns a name that two files have, or a file and a folder, in any letter case.
func clash(files []file) (name string, found bool) {
	taken := map[string]bool{}
	for _, f := range files {
		if taken[vfs.Fold(f.name)] {
			return f.name, true
		}
		taken[vfs.Fold(f.name)] = true
	}
	for _, f := range files {
		for folder := path.Dir(f.name); folder != path.Dir(folder); folder = path.Dir(folder) {
			if taken[vfs.Fold(folder)] {
				return folder, true
			}
		}
	}
	return "", false
}
