package igxi

import (
	"bytes"
	"io"
	"io/fs"
	"math"
	"slices"
)

// Parse returns the chosen part of a file in memory. The result points into data
// and copies nothing, unless Options.Layers lists layers out of sequence, which
// are gathered into one slice for each level.
func Parse(data []byte, opts Options) (*Image, error) {
	return load(bytes.NewReader(data), int64(len(data)), data, opts)
}

// Read returns the chosen part of a file of the given size. It reads the header,
// the list of formats and the bytes that it returns, and nothing else.
func Read(r io.ReaderAt, size int64, opts Options) (*Image, error) {
	return load(r, size, nil, opts)
}

// ReadFile is [Read] for a named file, whose name its errors carry. A file that
// is not an [io.ReaderAt] is read whole.
func ReadFile(files fs.FS, name string, opts Options) (*Image, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, failf(ErrRead, "%w", err)
	}
	defer file.Close()
	img, err := readOpenFile(file, opts)
	if err != nil {
		return nil, &fs.PathError{Op: "load", Path: name, Err: err}
	}
	return img, nil
}

func readOpenFile(file fs.File, opts Options) (*Image, error) {
	stat, err := file.Stat()
	if err != nil {
		return nil, failf(ErrRead, "%w", err)
	}
	if r, ok := file.(io.ReaderAt); ok {
		return Read(r, stat.Size(), opts)
	}
	return readStream(file, opts)
}

// readStream loads from a reader of unknown size. Its memory grows with the
// bytes that arrive, whatever the header claims.
func readStream(r io.Reader, opts Options) (*Image, error) {
	var data bytes.Buffer
	info, err := readInfo(io.TeeReader(r, &data))
	if err != nil {
		return nil, err
	}
	// One byte more shows a file that is too long.
	if _, err := data.ReadFrom(io.LimitReader(r, info.FileBytes()-int64(data.Len())+1)); err != nil {
		return nil, readError(err, "the data")
	}
	return Parse(data.Bytes(), opts)
}

// load reads through r, or points into memory if that holds the same file.
func load(r io.ReaderAt, size int64, memory []byte, opts Options) (*Image, error) {
	info, err := Stat(r, size)
	if err != nil {
		return nil, err
	}
	img := &Image{}
	if img.Formats, err = opts.formats(info.Formats); err != nil {
		return nil, err
	}
	var runs []run
	if img.Header, runs, err = opts.part(info.Header); err != nil {
		return nil, err
	}
	if opts.HeaderOnly || !info.HasData {
		return img, nil
	}
	for _, f := range img.Formats {
		if n := img.FormatBytes(f); n >= math.MaxInt {
			return nil, failf(ErrSize, "%d bytes of %v are more than this machine can address", n, f)
		}
		levels := make([][]byte, 0, img.Mips)
		at := info.offset(slices.Index(info.Formats, f))
		for mip := range opts.StartMip + img.Mips {
			layerBytes := info.LayerBytes(f, mip)
			switch {
			case mip < opts.StartMip:
			case memory != nil && len(runs) == 1:
				start := at + int64(runs[0].first)*layerBytes
				levels = append(levels, slices.Clip(memory[start:start+int64(img.Layers)*layerBytes]))
			default:
				level := make([]byte, int64(img.Layers)*layerBytes)
				if err := readRuns(level, r, at, layerBytes, runs); err != nil {
					return nil, err
				}
				levels = append(levels, level)
			}
			at += int64(info.Layers) * layerBytes
		}
		img.Data = append(img.Data, levels)
	}
	return img, nil
}

func readRuns(dst []byte, r io.ReaderAt, levelAt, layerBytes int64, runs []run) error {
	for _, run := range runs {
		size := int64(run.count) * layerBytes
		// A full read may come with io.EOF.
		if n, err := r.ReadAt(dst[:size], levelAt+int64(run.first)*layerBytes); int64(n) < size {
			return readError(err, "the data")
		}
		dst = dst[size:]
	}
	return nil
}
