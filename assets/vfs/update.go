package vfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// maxLockWait is how long a writer waits for another to finish.
const maxLockWait = 5 * time.Second

// errLocked is the result of tryLock while another has the lock.
var errLocked = errors.New("another program is changing the files in its folder")

// Update reads a file, and replaces it with what change returns, all inside [WithLock].
// Use it to merge into a file that another copy of the game may have written, such as a table of scores.
//
// If there is no file, old is nil. If change returns nil or an error, the file stays as it is.
func Update(files WriteFS, name string, change func(old []byte) ([]byte, error)) error {
	return WithLock(files, name, func() error {
		old, err := readIfPresent(files, name)
		if err != nil {
			return err
		}
		data, err := change(old)
		if data == nil || err != nil {
			return err
		}
		return files.WriteFile(name, Bytes(data))
	})
}

func readIfPresent(files fs.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := ReadAll(f, 0)
	return data, pathError("read", name, err)
}

// WithLock calls work, which may read and write files, while no other call of
// WithLock or [Update] runs for a file in the same folder, in this process or any
// other. The system frees the lock if the process dies. A wait of more than five
// seconds is an error, so work must be short and must not take the lock again.
//
// In a browser there is no lock: work runs within one turn of the page's event
// loop, unless it blocks, and sees what other tabs have stored before that turn.
// Nor is there one for a [WriteFS] from outside this package.
func WithLock(files WriteFS, name string, work func() error) error {
	folder, err := lockedFolder(files, name)
	if err != nil {
		return err
	}
	if folder == "" {
		return work()
	}
	lock, err := waitForLock(folder)
	if err != nil {
		return pathError("lock", name, err)
	}
	defer lock.Close()
	return work()
}

// lockedFolder returns the folder on the disk that a write to name goes to, or "" if it goes elsewhere.
func lockedFolder(files WriteFS, name string) (string, error) {
	switch files := files.(type) {
	case Disk:
		return filepath.Dir(followLinks(name)), nil
	case *Mount:
		return lockedFolder(New(files), name)
	case *Stack:
		inner, rel, err := files.destination(name)
		if err != nil {
			return "", err
		}
		return lockedFolder(inner, rel)
	case diskFolder:
		folder := files.path(path.Dir(name))
		return folder, pathError("write", name, os.MkdirAll(folder, 0o777))
	}
	return "", nil
}

func waitForLock(folder string) (io.Closer, error) {
	deadline := time.Now().Add(maxLockWait)
	for {
		lock, err := tryLock(folder)
		if !errors.Is(err, errLocked) {
			return lock, err
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("%w, and has not finished after %v", err, maxLockWait)
		}
		time.Sleep(time.Millisecond)
	}
}
