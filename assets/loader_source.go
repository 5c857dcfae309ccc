package assets

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/internal/textfile"
)

// Source is where a loader's bytes come from: [File], [Memory] or [Stream].
type Source struct {
	file    string
	located *vfs.Info // saves searching for file again
	data    []byte
	stream  io.Reader
}

// File is the file of this name. A resource loaded from it can be reloaded.
func File(name string) Source { return Source{file: name} }

// Memory is data itself. The resource may keep it, so do not change it afterwards.
func Memory(data []byte) Source { return Source{data: data} }

// Stream is what remains of r. It is not closed.
func Stream(r io.Reader) Source { return Source{stream: r} }

// input is a Source in use. A file is opened when it is first read.
type input struct {
	unopened *vfs.Info
	file     fs.File
	reader   io.Reader // nil once data has all the bytes
	size     int64
	head     *bufio.Reader // has read the start of reader, if that is not an io.ReaderAt
	data     []byte
	err      error
}

func (in *input) open() *input {
	if info := in.unopened; info != nil {
		in.unopened = nil
		in.size = info.Size()
		if file, err := info.Open(); err != nil {
			in.err = err
		} else {
			in.file = file
			in.reader = file
		}
	}
	return in
}

func (in *input) close() {
	if in.file != nil {
		in.file.Close()
	}
}

// run runs the loader on the source.
func (r recipe) run(ctx *Context) (any, error) {
	src := r.source
	ctx.input = input{data: src.data}
	if src.stream != nil {
		ctx.input.reader = struct{ io.Reader }{src.stream} // Its size and position are unknown, so ReadAt is of no use.
	}
	if src.file != "" {
		info, err := ctx.locate(src)
		if err != nil {
			return nil, err
		}
		ctx.name = info.Path
		ctx.input.unopened = &info
		ctx.fromFile = true
	}
	defer ctx.input.close()
	v, err := r.loader(ctx)
	return v, named(ctx.Name(), err)
}

func (ctx *Context) locate(src Source) (vfs.Info, error) {
	ctx.track(src.file)
	if src.located != nil {
		return *src.located, nil
	}
	info, err := ctx.files.Locate(src.file)
	if err == nil && info.Path != src.file {
		ctx.track(info.Path)
	}
	return info, err
}

// Bytes returns the whole source, of at most [vfs.MaxFileSize] bytes.
// The loader may keep the bytes, but must not change them.
func (ctx *Context) Bytes() ([]byte, error) {
	in := ctx.input.open()
	if in.reader != nil {
		if in.head != nil {
			in.reader = in.head
		}
		in.data, in.err = vfs.ReadAll(in.reader, in.size)
		in.reader = nil
	}
	return in.data, in.err
}

// Peek returns the first n bytes of the source, or all of a shorter one, so
// that a loader can refuse a wrong file without reading it.
func (ctx *Context) Peek(n int) (head []byte, err error) {
	in := ctx.input.open()
	switch r := in.reader.(type) {
	case nil:
		return in.data[:min(n, len(in.data))], in.err
	case io.ReaderAt:
		head = make([]byte, n)
		n, err = r.ReadAt(head, 0)
		head = head[:n]
	default:
		if in.head != nil {
			r = in.head
		}
		in.head = bufio.NewReaderSize(r, n)
		head, err = in.head.Peek(n)
		head = bytes.Clone(head)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// ReaderAt gives random access to the source until the loader returns. A stream
// or a compressed zip entry is read into memory for it; nothing else is.
func (ctx *Context) ReaderAt() (*io.SectionReader, error) {
	if r, ok := ctx.input.open().reader.(io.ReaderAt); ok {
		// A file may have another size once it is open, as when a server announced none.
		if sized, ok := r.(interface{ Size() int64 }); ok {
			ctx.input.size = sized.Size()
		}
		return io.NewSectionReader(r, 0, ctx.input.size), nil
	}
	data, err := ctx.Bytes()
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// Text returns the source as UTF-8. It reads UTF-8, with a byte-order mark or
// without, and UTF-16 with one.
func (ctx *Context) Text() ([]byte, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	return textfile.Decode(ctx.Name(), data)
}

// JSON unmarshals [Context.Text] into v, as package json does, and ignores unknown keys.
// The text may have comments and trailing commas. A whole number may be written 5.0,
// and null where v has a number is an error. An error gives the line and column.
func (ctx *Context) JSON(v any) error {
	text, err := ctx.Text()
	if err != nil {
		return err
	}
	return textfile.JSON(ctx.Name(), text, v)
}

// StrictJSON is [Context.JSON] for a file that people write by hand: a key that is repeated,
// or that names no field of its struct, is an error that suggests the nearest name.
func (ctx *Context) StrictJSON(v any) error {
	text, err := ctx.Text()
	if err != nil {
		return err
	}
	return textfile.StrictJSON(ctx.Name(), text, v)
}

// VersionedJSON is [Context.StrictJSON] for a format whose versions run from 1 to newest. Any other number
// under the key "version" is the error, whatever else is in the file. A file may leave that key out.
func (ctx *Context) VersionedJSON(v any, newest int) error {
	text, err := ctx.Text()
	if err != nil {
		return err
	}
	return textfile.VersionedJSON(ctx.Name(), text, v, newest)
}

// Name returns the name of the file being loaded, or else of the resource.
func (ctx *Context) Name() string { return cmp.Or(ctx.name, unnamed) }
