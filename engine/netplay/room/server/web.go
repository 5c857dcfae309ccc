package server

import (
	"io"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

const indexFile = "index.html"

// hashedName matches the names of the files that never change.
var hashedName = regexp.MustCompile(`-[0-9a-f]{16}\.\w+$`)

// What a browser shows when the server has no page.
const (
	frontText      = "This is a server for games made with Sortie. Give its address to your game to make a room.\n"
	invitationText = "This is an invitation to a game. Start the game, choose to join, and give it the address of this page.\n"
)

// contentTypes are those that the page depends on, and that a system's own table may lack or have wrong.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".webmanifest": "application/manifest+json",
	".wasm":        "application/wasm",
	".bin":         "application/octet-stream", // The loader expands these itself, so they have no Content-Encoding.
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.serveHealth)
	mux.HandleFunc("GET /metrics", s.serveCounters)
	mux.HandleFunc("GET /", s.serveRoomOrFile)
	return mux
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	draining := s.draining
	s.mu.Unlock()
	if draining {
		http.Error(w, "stopping", http.StatusServiceUnavailable)
		return
	}
	writeText(w, "ok\n")
}

// serveRoomOrFile answers everything else. A room's address is its WebSocket to a game, and the
// game's page to a browser. The page is the same whether or not the room exists, so it helps nobody to guess.
func (s *Server) serveRoomOrFile(w http.ResponseWriter, request *http.Request) {
	name := strings.TrimPrefix(request.URL.Path, "/")
	code, isCode := wire.ParseCode(name)
	if isCode && request.Header.Get("Upgrade") != "" {
		s.serveSocket(w, request, code)
		return
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer") // The page's address can hold a code.
	if name == "" || strings.HasSuffix(name, "/") {
		name += indexFile
	}
	if s.serveFile(w, request, name) || (isCode && s.serveFile(w, request, indexFile)) {
		return
	}
	switch {
	case isCode:
		writeText(w, invitationText)
	case name == indexFile:
		writeText(w, frontText)
	default:
		http.NotFound(w, request)
	}
}

// serveFile sends a file of the page, and reports whether there is one. It lists no folder, and sends no hidden file.
func (s *Server) serveFile(w http.ResponseWriter, request *http.Request, name string) bool {
	hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
	if s.options.Web == nil || hidden || !fs.ValidPath(name) {
		return false
	}
	file, err := s.options.Web.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if contentType, known := contentTypes[path.Ext(name)]; known {
		w.Header().Set("Content-Type", contentType)
	}
	// The page names its files with a hash of their contents, so only it needs asking for again.
	if hashedName.MatchString(name) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		w.Header().Set("Cache-Control", "no-cache")
	}
	if content, seeks := file.(io.ReadSeeker); seeks {
		http.ServeContent(w, request, name, info.ModTime(), content)
	} else {
		_, _ = io.Copy(w, file) // The status has gone out already.
	}
	return true
}

func writeText(w http.ResponseWriter, text string) {
	w.Header().Set("Content-Type", contentTypes[".txt"])
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, text) // It fails only if the reader has gone.
}
