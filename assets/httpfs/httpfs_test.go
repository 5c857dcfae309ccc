package httpfs_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"image"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/httpfs"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/igxi"
)

func serve(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func mount(t *testing.T, address string, options httpfs.Options) *vfs.Mount {
	t.Helper()
	m, err := httpfs.Dir(t.Context(), address, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// named returns files that each hold their own name.
func named(names ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	return files
}

func wantFile(t *testing.T, s *vfs.Stack, name, want string) {
	t.Helper()
	if got, err := s.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("ReadFile(%q) = %q, %v; want %q", name, got, err, want)
	}
}

func wantError(t *testing.T, err, target error, part string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v; want %v, with %q", err, target, part)
	}
}

func TestDirInAStack(t *testing.T) {
	address := serve(t, http.FileServerFS(named("data/a.txt", "data/sub/b.txt", "outside.txt")))
	s := vfs.New(mount(t, address+"/data/", httpfs.Options{}), &vfs.Mount{FS: named("a.txt", "sub/Local.txt")})
	wantFile(t, s, "a.txt", "data/a.txt")
	wantFile(t, s, `.\sub\b.txt`, "data/sub/b.txt")
	wantFile(t, s, "sub/local.txt", "sub/Local.txt")
	if info, err := s.Locate("sub/b.txt"); err != nil || info.Size() != 14 || info.Name() != "b.txt" {
		t.Errorf("Locate = %v, %v", info, err)
	}
	if found, err := s.Scan("sub/*"); err != nil || len(found) != 1 {
		t.Errorf("the other mount's scan gave %v, %v", found, err)
	}
	for name, want := range map[string]string{"sub/B.txt": "letter case matters", "sub": "is a folder", "../outside.txt": "outside"} {
		_, err := s.ReadFile(name)
		wantError(t, err, nil, want)
	}
	_, err := s.Mounts()[0].FS.Open("../outside.txt")
	wantError(t, err, fs.ErrInvalid, "outside.txt")
}

func TestANameReachesTheServerAsItIs(t *testing.T) {
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.URL.Path+" "+r.URL.RawQuery)
	}))
	s := vfs.New(mount(t, address+"/my%20data?key=1", httpfs.Options{}))
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`x([a ?#&;@+é%]|%2e|%2F|/y){0,12}`).Draw(t, "name")
		if got, err := s.ReadFile(name); err != nil || string(got) != "/my data/"+name+" key=1" {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestFailures(t *testing.T) {
	const brief = 50 * time.Millisecond
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	// stream announces a size, if not 0, and sends a piece at each interval for ever.
	stream := func(size int, piece string, interval time.Duration) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if size > 0 {
				w.Header().Set("Content-Length", strconv.Itoa(size))
			}
			for r.Method == http.MethodGet && r.Context().Err() == nil {
				_, _ = io.WriteString(w, piece)
				w.(http.Flusher).Flush()
				time.Sleep(interval)
			}
		}
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		options httpfs.Options
		target  error
		message string
	}{
		"forbidden": {status(403), httpfs.Options{}, fs.ErrPermission, "403 Forbidden"},
		"broken":    {status(503), httpfs.Options{}, nil, "503 Service Unavailable"},
		"silent": {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
			httpfs.Options{IdleTimeout: brief}, os.ErrDeadlineExceeded, "sent nothing for 50ms"},
		"stalled":        {stream(100, "", brief), httpfs.Options{IdleTimeout: brief}, os.ErrDeadlineExceeded, "sent nothing for 50ms"},
		"dripping":       {stream(0, "x", time.Millisecond), httpfs.Options{Timeout: brief}, os.ErrDeadlineExceeded, "not finished after 50ms"},
		"announced huge": {stream(1<<30, "", brief), httpfs.Options{}, vfs.ErrTooLarge, "1073741824 bytes"},
		"endless":        {stream(0, "0123456789", 0), httpfs.Options{MaxSize: 1000}, vfs.ErrTooLarge, "1000"},
		"expanding":      {zipped(make([]byte, 1<<20)), httpfs.Options{MaxSize: 10_000}, vfs.ErrTooLarge, "10000"},
		"cut short": {func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") },
			httpfs.Options{}, io.ErrUnexpectedEOF, ""},
		"circular": {func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/a.txt", http.StatusFound) },
			httpfs.Options{}, nil, "redirects"},
	} {
		t.Run(name, func(t *testing.T) {
			address := strings.Replace(serve(t, c.handler), "//", "//me:secret@", 1) + "?key=secret"
			_, err := vfs.New(mount(t, address, c.options), &vfs.Mount{FS: named("a.txt")}).ReadFile("a.txt")
			wantError(t, err, c.target, c.message)
			if err != nil && (strings.Contains(err.Error(), "secret") || !strings.Contains(err.Error(), "a.txt")) {
				t.Errorf("%q should name the file, and keep the secret", err)
			}
		})
	}
}

// zipped compresses its answer, announces no true size, and refuses HEAD.
func zipped(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			w.WriteHeader(http.StatusMethodNotAllowed)
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		z := gzip.NewWriter(w)
		_, _ = z.Write(data)
		z.Close()
	}
}

func TestATextureLoadsWithoutAnAnnouncedSize(t *testing.T) {
	var texture bytes.Buffer
	if err := igxi.Encode(&texture, igxi.FromNRGBA(image.NewNRGBA(image.Rect(0, 0, 24, 8)))); err != nil {
		t.Fatal(err)
	}
	m := assets.NewManager(vfs.New(mount(t, serve(t, zipped(texture.Bytes())), httpfs.Options{})))
	defer m.Close()
	id, err := assets.Load[assets.Texture](m, "a.igxi")
	if got, ok := assets.Get(m, id); !ok || got.Width != 24 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestCancellingEndsARequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := httpfs.Zip(ctx, serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))+"/a.zip", httpfs.Options{})
	wantError(t, err, context.Canceled, "a.zip")
}

func TestZipListsAndIgnoresCase(t *testing.T) {
	var archive bytes.Buffer
	files, err := vfs.From(named("One.txt", "two.txt")).Scan("**")
	if err = errors.Join(err, vfs.Pack(&archive, files, nil)); err != nil {
		t.Fatal(err)
	}
	address := serve(t, http.FileServerFS(fstest.MapFS{"my mod.zip": {Data: archive.Bytes()}, "page.zip": {Data: []byte("<html>")}}))
	m, err := httpfs.Zip(t.Context(), address+"/my%20mod.zip?v=2", httpfs.Options{MaxSize: int64(archive.Len())})
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, vfs.New(m), "my mod/one.TXT", "One.txt")
	if err := fstest.TestFS(vfs.New(m).Strict(), "my mod/two.txt"); err != nil {
		t.Error(err)
	}
	for target, want := range map[string]string{address + "/page.zip": "not a valid zip", address + "/none.zip": "404", "data.zip": "http://", "http://%": "not a URL"} {
		_, err := httpfs.Zip(t.Context(), target, httpfs.Options{})
		wantError(t, err, nil, want)
	}
}
