package vfs

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"time"

	"github.com/sortie/sortie/assets/internal/inflate"
)

// An entry of more than largeEntry bytes may expand only maxLargeRatio
// times, so that a small archive cannot fill the memory.
const largeEntry, maxLargeRatio = 128 << 20, 500

// minPackedSize returns the fewest bytes that an entry of this size may be packed in.
func minPackedSize(size uint64) uint64 {
	if size <= largeEntry {
		return 0
	}
	return size / maxLargeRatio
}

type zipInfo struct {
	file *zip.File
	name string
}

func (z *zipInfo) Name() string       { return z.name }
func (z *zipInfo) Size() int64        { return int64(min(z.file.UncompressedSize64, math.MaxInt64)) }
func (z *zipInfo) Mode() fs.FileMode  { return z.file.Mode() }
func (z *zipInfo) ModTime() time.Time { return z.file.Modified }
func (z *zipInfo) IsDir() bool        { return false }
func (z *zipInfo) Sys() any           { return &z.file.FileHeader }

func (a *archive) openEntry(info *zipInfo) (fs.File, error) {
	f := info.file
	packed, size := f.CompressedSize64, f.UncompressedSize64
	switch {
	case f.Flags&1 != 0:
		return nil, errors.New("the zip entry is encrypted")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		return nil, fmt.Errorf("the zip entry uses compression method %d; make the archive with deflate", f.Method)
	case packed > uint64(a.size) || size/inflate.MaxRatio > packed || f.Method == zip.Store && size != packed:
		return nil, fmt.Errorf("%w: the zip entry claims %d bytes, packed in %d, in an archive of %d", ErrTooLarge, size, packed, a.size)
	case packed < minPackedSize(size):
		return nil, fmt.Errorf("%w: the zip entry claims %d bytes, over %d times its packed size; store it uncompressed", ErrTooLarge, size, maxLargeRatio)
	}
	checked, err := f.Open()
	if err != nil {
		return nil, err
	}
	entry := zipEntry{checked, info}
	if f.Method == zip.Deflate {
		return &entry, nil
	}
	offset, err := f.DataOffset()
	if err != nil {
		return nil, err
	}
	return &storedEntry{zipEntry: entry, section: io.NewSectionReader(a.data, offset, int64(size))}, nil
}

// zipEntry reads an entry from start to end, and then verifies its checksum.
type zipEntry struct {
	io.ReadCloser
	info *zipInfo
}

func (e *zipEntry) Stat() (fs.FileInfo, error) { return e.info, nil }

// storedEntry adds random access, which bypasses the checksum.
type storedEntry struct {
	zipEntry
	section *io.SectionReader
	sought  bool
}

func (e *storedEntry) Read(p []byte) (int, error) {
	if e.sought {
		return e.section.Read(p)
	}
	n, err := e.zipEntry.Read(p)
	_, _ = e.section.Seek(int64(n), io.SeekCurrent) // A move forwards cannot fail.
	return n, err
}

func (e *storedEntry) ReadAt(p []byte, offset int64) (int, error) { return e.section.ReadAt(p, offset) }

func (e *storedEntry) Seek(offset int64, whence int) (int64, error) {
	e.sought = true
	return e.section.Seek(offset, whence)
}
