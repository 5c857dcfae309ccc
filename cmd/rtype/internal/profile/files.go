package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

const (
	settingsFile = "settings.json"
	controlsFile = "controls.json"
	scoresFile   = "scores.json"

	// maxFileSize is hundreds of times what the game writes.
	maxFileSize = 1 << 20
)

// FileNames returns the names of the files that a profile keeps.
func FileNames() []string { return []string{settingsFile, controlsFile, scoresFile} }

// load passes the contents of a file, if it exists, to read. A file that read refuses is copied aside.
// The result says whether the file can now be replaced with nothing lost.
func (p *Profile) load(name string, read func([]byte) error) (replaceable bool) {
	if p.files == nil {
		return false
	}
	data, err := p.contents(name)
	if errors.Is(err, fs.ErrNotExist) {
		return true
	}
	if err == nil {
		err = read(data)
		if err != nil && !p.guest {
			err = p.setAside(name, data, err)
		}
	}
	if err != nil {
		p.report(Problem{Key: "storage.left", File: name, Err: err})
	}
	return err == nil
}

func (p *Profile) contents(name string) ([]byte, error) {
	file, err := p.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: larger than %d bytes", name, maxFileSize)
	}
	return data, err
}

// setAside copies a file to the first free name such as "scores.kept-1.json", unless one of those is a copy already.
func (p *Profile) setAside(name string, data []byte, cause error) error {
	for n := 1; ; n++ {
		aside := strings.Replace(name, ".", ".kept-"+strconv.Itoa(n)+".", 1)
		switch other, err := p.contents(aside); {
		case errors.Is(err, fs.ErrNotExist):
			if err := p.files.WriteFile(aside, vfs.Bytes(data)); err != nil {
				return errors.Join(cause, err)
			}
			p.report(Problem{Key: "storage.setAside", File: name, Aside: aside, Err: cause})
			return nil
		case err != nil:
			return errors.Join(cause, err)
		case bytes.Equal(other, data):
			return nil
		}
	}
}

// update passes what a file holds now to read, as load does, and then calls write to replace it.
// No other copy of the game writes in between. It reports whether the file was written.
func (p *Profile) update(name string, read func([]byte) error, write func() error) (written bool) {
	if p.unavailable != nil {
		p.report(Problem{Key: blockedKey, Err: p.unavailable})
	}
	if p.guest || p.files == nil {
		return false
	}
	err := vfs.WithLock(p.files, name, func() (err error) {
		if p.load(name, read) {
			err = write()
			written = err == nil
		}
		return err
	})
	switch {
	case errors.Is(err, vfs.ErrBlocked):
		p.report(Problem{Key: blockedKey, Err: err})
	case errors.Is(err, vfs.ErrFull):
		p.report(Problem{Key: "storage.full", File: name, Err: err})
	case err != nil:
		p.report(Problem{Key: "storage.unsaved", File: name, Err: err})
	}
	return written
}
