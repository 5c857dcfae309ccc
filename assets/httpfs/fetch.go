package httpfs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/sortie/sortie/assets/vfs"
)

// Options bound each request. The zero value has the defaults.
type Options struct {
	// IdleTimeout is the longest that the server may send nothing. The default is 15 seconds.
	IdleTimeout time.Duration
	// Timeout is the longest that a whole request may take. The default is 10 minutes.
	// Passing either timeout is an error that wraps [os.ErrDeadlineExceeded].
	Timeout time.Duration
	// MaxSize is the most bytes in one file, after any decompression; a larger one is
	// [vfs.ErrTooLarge]. The default is 256 MiB, and the most is [vfs.MaxFileSize].
	MaxSize int64
	// Client makes the requests. The default is [http.DefaultClient].
	Client *http.Client
}

// remote is an address, and the rules for asking it.
type remote struct {
	Options
	ctx     context.Context
	address url.URL
}

func newRemote(ctx context.Context, address string, o Options) (*remote, error) {
	if o.IdleTimeout < 0 || o.Timeout < 0 || o.MaxSize < 0 || o.MaxSize > vfs.MaxFileSize {
		panic("httpfs: Options may not be negative, nor MaxSize above vfs.MaxFileSize; use 0 for a default")
	}
	u, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("httpfs: not a URL: %w", withoutURL(err))
	}
	u = resolve(u)
	if u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return nil, fmt.Errorf("httpfs: %q must start with http:// or https:// and a host", withoutSecrets(*u))
	}
	return &remote{ctx: ctx, address: *u, Options: Options{
		IdleTimeout: cmp.Or(o.IdleTimeout, 15*time.Second),
		Timeout:     cmp.Or(o.Timeout, 10*time.Minute),
		MaxSize:     cmp.Or(o.MaxSize, 256<<20),
		Client:      cmp.Or(o.Client, http.DefaultClient),
	}}, nil
}

// withoutSecrets returns u without the parts that may hold a secret.
func withoutSecrets(u url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}

// fetch makes one request, and reads the body if whole is set.
func (r *remote) fetch(method string, u url.URL, whole bool) (_ info, data []byte, err error) {
	ctx, cancel := context.WithCancelCause(r.ctx)
	defer cancel(nil)
	giveUp := func(after time.Duration, why string) *time.Timer {
		return time.AfterFunc(after, func() { cancel(fmt.Errorf("%s %v: %w", why, after, os.ErrDeadlineExceeded)) })
	}
	idle, total := giveUp(r.IdleTimeout, "the server sent nothing for"), giveUp(r.Timeout, "not finished after")
	defer func() {
		idle.Stop()
		total.Stop()
		if err != nil {
			err = cmp.Or(context.Cause(ctx), withoutURL(err))
		}
	}()
	request, err := http.NewRequestWithContext(ctx, method, u.String(), nil)
	if err != nil {
		return info{}, nil, err
	}
	response, err := r.Client.Do(request)
	if err != nil {
		return info{}, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return info{}, nil, statusError(response.StatusCode)
	}
	// Servers answer for a folder by sending the client on to its name with a slash.
	found := info{name: path.Base(u.Path), folder: strings.HasSuffix(response.Request.URL.Path, "/"), size: max(response.ContentLength, 0)}
	found.modified, _ = http.ParseTime(response.Header.Get("Last-Modified")) // zero if the server does not say
	if !whole || found.folder {
		return found, nil, nil
	}
	if found.size > r.MaxSize {
		return info{}, nil, fmt.Errorf("%w: %d bytes, and Options.MaxSize is %d", vfs.ErrTooLarge, found.size, r.MaxSize)
	}
	// A browser's body takes no notice of the context, but ends when it is closed.
	defer context.AfterFunc(ctx, func() { response.Body.Close() })()
	data, err = io.ReadAll(idleReader{io.LimitReader(response.Body, r.MaxSize+1), idle, r.IdleTimeout})
	found.size = int64(len(data))
	if found.size > r.MaxSize {
		return info{}, nil, fmt.Errorf("%w: Options.MaxSize is %d bytes", vfs.ErrTooLarge, r.MaxSize)
	}
	return found, data, cmp.Or(err, context.Cause(ctx))
}

// idleReader restarts the idle timeout before each read.
type idleReader struct {
	io.Reader
	timer *time.Timer
	wait  time.Duration
}

func (l idleReader) Read(p []byte) (int, error) {
	l.timer.Reset(l.wait)
	return l.Reader.Read(p)
}

type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(s), http.StatusText(int(s)))
}

func (s statusError) Unwrap() error {
	switch s {
	case http.StatusNotFound, http.StatusGone:
		return fs.ErrNotExist
	case http.StatusUnauthorized, http.StatusForbidden:
		return fs.ErrPermission
	case http.StatusMethodNotAllowed, http.StatusNotImplemented:
		return errors.ErrUnsupported
	}
	return nil
}
