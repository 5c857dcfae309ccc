package ship

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

// stamp is every file's time: one that a zip can hold in any time zone.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

func (f file) mode() fs.FileMode {
	if f.executable || f.link != "" {
		return 0o755
	}
	return 0o644
}

func writeTarGz(w io.Writer, prefix string, files []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := tar.Header{Name: prefix + f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: stamp()}
		if f.link != "" {
			header.Typeflag = tar.TypeSymlink
			header.Linkname = f.link
		}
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
