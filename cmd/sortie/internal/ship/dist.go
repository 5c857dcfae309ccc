package ship

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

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
}

// Write builds an archive for each platform into dir, then their SHA256SUMS, and names each on progress.
func (d Dist) Write(ctx context.Context, dir string, progress io.Writer) error {
	if clean, _ := vfs.Clean(d.Name); clean != d.Name || d.Name == "" || strings.Contains(d.Name, "/") {
		return fmt.Errorf("%q cannot start the name of a file", d.Name)
	}
	for _, name := range d.Platforms {
		if !slices.Contains(Desktops(), name) {
			return fmt.Errorf("unknown platform %q; want one of %s", name, strings.Join(Desktops(), ", "))
		}
	}
	included, err := d.readIncluded()
	if err != nil {
		return err
	}
	sums := file{name: "SHA256SUMS"}
	for _, name := range d.Platforms {
		programs, licenses, err := platform(name).build(ctx, d.Packages)
		if err != nil {
			return err
		}
		folder := d.Name + "-" + strings.NewReplacer("darwin", "macos", "/", "-").Replace(name)
		archive, err := pack(folder, slices.Concat(programs, included, []file{licenses}), strings.HasPrefix(name, "windows/"))
		if err != nil {
			return err
		}
		if err := archive.save(dir); err != nil {
			return err
		}
		sums.data = fmt.Appendf(sums.data, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
		fmt.Fprintf(progress, "%s: %.1f MB\n", filepath.Join(dir, archive.name), float64(len(archive.data))/1e6)
	}
	return sums.save(dir)
}

func (d Dist) readIncluded() (all []file, err error) {
	for _, source := range d.Include {
		absolute, err := filepath.Abs(source)
		if err != nil {
			return nil, err
		}
		files, err := readTree(source, filepath.Base(absolute))
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	return all, nil
}

// pack puts the files in one folder of a zip or a tar.gz of the same name.
func pack(folder string, files []file, asZip bool) (file, error) {
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(vfs.Fold(a.name), vfs.Fold(b.name)) })
	for i := 1; i < len(files); i++ {
		if vfs.Fold(files[i].name) == vfs.Fold(files[i-1].name) {
			return file{}, fmt.Errorf("%s would hold two files called %s", folder, files[i].name)
		}
	}
	write, extension := writeTarGz, ".tar.gz"
	if asZip {
		write, extension = writeZip, ".zip"
	}
	var out bytes.Buffer
	err := write(&out, folder+"/", files)
	return file{name: folder + extension, data: out.Bytes()}, err
}

// stamp is every file's time: one that a zip can hold in any time zone.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func writeTarGz(w io.Writer, prefix string, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := tar.Header{Name: prefix + f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: stamp()}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, prefix string, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := zip.FileHeader{Name: prefix + f.name, Method: zip.Deflate, Modified: stamp()}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
