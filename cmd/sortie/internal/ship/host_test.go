package ship_test

import (
	"bytes"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sortie/sortie/cmd/sortie/internal/ship"
	"github.com/sortie/sortie/testrig/browsertest"
)

// host is a static server that a test can update, break and switch off. It forbids caching, unless a rule allows it.
type host struct {
	address string

	mu      sync.Mutex
	folders map[string]string // by the start of their addresses
	rule    rule
	sent    map[string]int // bytes, by file name
}

// A rule may answer a request in place of the host, and reports whether it has.
type rule func(w http.ResponseWriter, r *http.Request, name string, data []byte) bool

func newHost(t *testing.T) *host {
	h := &host{folders: map[string]string{}, sent: map[string]int{}}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.address = server.URL
	return h
}

func (h *host) put(prefix, dir string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.folders[prefix] = dir
}

func (h *host) follow(r rule) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.rule = r
}

// bytesSent adds up the files whose names start with a prefix, as often as they were asked for.
func (h *host) bytesSent(prefix string) (total int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for name, size := range h.sent {
		if strings.HasPrefix(name, prefix) {
			total += size
		}
	}
	return total
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	prefix, name := path.Split(r.URL.Path)
	if name == "" {
		name = "index.html"
	}
	h.mu.Lock()
	data, err := os.ReadFile(filepath.Join(h.folders[prefix], name))
	h.sent[name] += len(data)
	special := h.rule
	h.mu.Unlock()
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	switch {
	case special != nil && special(w, r, name, data):
	case err != nil:
		http.NotFound(w, r)
	default:
		_, _ = w.Write(data)
	}
}

func switchedOff(http.ResponseWriter, *http.Request, string, []byte) bool {
	panic(http.ErrAbortHandler)
}

// forFiles applies an answer to the files whose names start with a prefix.
func forFiles(prefix string, answer func(w http.ResponseWriter, data []byte)) rule {
	return func(w http.ResponseWriter, _ *http.Request, name string, data []byte) bool {
		if strings.HasPrefix(name, prefix) {
			answer(w, data)
		}
		return strings.HasPrefix(name, prefix)
	}
}

func busy(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusServiceUnavailable) }

// withScript runs a script in the page before its own.
func withScript(script string) rule {
	return forFiles("index.html", func(w http.ResponseWriter, page []byte) {
		_, _ = w.Write(bytes.Replace(page, []byte("<script>"), []byte("<script>"+script+"</script><script>"), 1))
	})
}

// buildStages writes the pages of two versions of one game.
func buildStages(t *testing.T) (old, updated string) {
	browsertest.Require(t)
	old, updated = t.TempDir(), t.TempDir()
	for _, dir := range []string{old, updated} {
		if _, err := ship.Web(t.Context(), "./testdata/stages", "", dir); err != nil {
			t.Fatal(err)
		}
		t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -tags=updated")
	}
	return old, updated
}
