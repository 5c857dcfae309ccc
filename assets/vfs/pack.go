package vfs

import (
	"archive/zip"
	"bufio"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
)

// packComment marks an archive with the version of the layout that [Pack] writes.
const packComment = "sortie pack 1"

// Pack writes files, as [Stack.Scan] returns them, to w as a zip archive that
// depends only on their names and contents. IGXI files are stored uncompressed,
// so that parts of them can be read, and so are formats that are compressed already.
//
// If progress is not nil, it is given each file's contents too; an error from it stops the work.
func Pack(w io.Writer, files []Info, progress io.Writer) error {
	deflater, err := flate.NewWriter(nil, flate.DefaultCompression)
	if err != nil {
		return err
	}
	p := packer{zip.NewWriter(w), bufio.NewReaderSize(nil, 256<<10), progress}
	p.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		packed := &counter{w: w}
		deflater.Reset(packed)
		return &paddedDeflater{counter{w: deflater}, deflater, packed}, nil
	})
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b Info) int { return strings.Compare(a.Path, b.Path) }) {
		if err := p.add(file); err != nil {
			return pathError("pack", file.Path, err)
		}
	}
	return errors.Join(p.archive.SetComment(packComment), p.archive.Close())
}

// counter counts the bytes that are written through it.
type counter struct {
	w     io.Writer
	bytes uint64
}

func (c *counter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	c.bytes += uint64(n)
	return n, err
}

// paddedDeflater compresses one entry, but never so well that [Zip] would take it
// for a decompression bomb, as it would an hour of silence.
type paddedDeflater struct {
	counter
	deflater *flate.Writer
	packed   *counter
}

// Close pads the entry with the empty blocks that Flush writes.
func (d *paddedDeflater) Close() error {
	for d.packed.bytes < minPackedSize(d.bytes) {
		if err := d.deflater.Flush(); err != nil {
			return err
		}
	}
	return d.deflater.Close()
}

type packer struct {
	archive  *zip.Writer
	reader   *bufio.Reader
	progress io.Writer
}

func (p packer) add(file Info) error {
	if clean, _ := Clean(file.Path); clean != file.Path {
		return errors.New("the name has a backslash or is not UTF-8; rename the file")
	}
	if isFinderData(file.Path) {
		return errors.New("a mounted archive hides this name as Finder's; leave the file out")
	}
	f, err := file.Open()
	if err != nil {
		return err
	}
	defer f.Close()
	p.reader.Reset(struct{ io.Reader }{f}) // Without WriteTo, which makes a buffer for each file.
	head, err := p.reader.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	const firstZipDate = 1<<5 | 1 // 1 January 1980

	header := &zip.FileHeader{Name: file.Path, Method: zip.Deflate}
	header.ModifiedDate = firstZipDate //nolint:staticcheck // Modified would add a time stamp to every entry
	header.SetMode(0o644)
	if string(head) == "IGXI" || isCompressed(file.Path) {
		header.Method = zip.Store
	}
	w, err := p.archive.CreateHeader(header)
	if err != nil {
		return err
	}
	if p.progress != nil {
		w = io.MultiWriter(w, p.progress)
	}
	_, err = p.reader.WriteTo(w)
	return err
}

func isCompressed(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".kra", ".ora", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".zip":
		return true
	}
	return false
}
