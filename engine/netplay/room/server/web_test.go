package server

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"
)

func TestThePageIsServedWithItsHeaders(t *testing.T) {
	s := start(t, Options{Web: fstest.MapFS{
		"index.html":                 {Data: []byte("page")},
		"part1-0123456789abcdef.bin": {Data: []byte("part")},
		"loader.js":                  {Data: []byte("loader")},
		"game.bin":                   {Data: []byte("\x1f\x8bgame")},
		"characters":                 {Data: []byte("a file")},
		"data/level.txt":             {Data: []byte("level")},
		".git/config":                {Data: []byte("secret")},
		"data/.env":                  {Data: []byte("secret")},
	}})
	for path, want := range map[string]struct{ body, contentType, caching string }{
		"":                           {"page", "text/html", "no-cache"},
		"k7m2p-xw4hd":                {"page", "text/html", "no-cache"},
		"part1-0123456789abcdef.bin": {"part", "application/octet-stream", "immutable"},
		"loader.js":                  {"loader", "text/javascript", "no-cache"},
		"game.bin":                   {"\x1f\x8bgame", "application/octet-stream", "no-cache"},
		"data/level.txt":             {"level", "text/plain", "no-cache"},
		"characters":                 {"a file", "text/plain", "no-cache"}, // Its name also reads as a code.
	} {
		response, body := get(t, s.URL()+path)
		header := response.Header
		if body != want.body || !strings.HasPrefix(header.Get("Content-Type"), want.contentType) || !strings.HasSuffix(header.Get("Cache-Control"), want.caching) {
			t.Errorf("/%s: got %q with %v", path, body, header)
		}
		if header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Referrer-Policy") != "no-referrer" {
			t.Errorf("/%s: got %v", path, header)
		}
	}
	for _, path := range []string{"data", "data/", ".git/config", "data/.env", "data/%2e%2e/.git/config", "%3Cscript%3E"} {
		if response, body := get(t, s.URL()+path); response.StatusCode != http.StatusNotFound || strings.Contains(body, "script") {
			t.Errorf("/%s: got %s, %q", path, response.Status, body)
		}
	}
}

func TestWithNoPageABrowserIsToldWhatToDo(t *testing.T) {
	s := start(t, Options{})
	for path, want := range map[string]string{"": frontText, "K7M2P-XW4HD": invitationText, "healthz": "ok\n"} {
		if response, body := get(t, s.URL()+path); response.StatusCode != http.StatusOK || body != want {
			t.Errorf("/%s: got %s, %q", path, response.Status, body)
		}
	}
}

func TestTheBestAddressIsOnARealNetwork(t *testing.T) {
	candidates := []localAddress{
		{address: netip.MustParseAddr("127.0.0.1")},
		{address: netip.MustParseAddr("172.17.0.1"), virtual: true},
		{address: netip.MustParseAddr("2001:db8::1")},
		{address: netip.MustParseAddr("192.168.1.5")},
	}
	for i, want := range candidates {
		linkLocal := localAddress{address: netip.MustParseAddr("169.254.0.7")}
		if got := bestAddress(append([]localAddress{linkLocal}, candidates[:i+1]...)); got != want.address {
			t.Errorf("got %s, want %s", got, want.address)
		}
	}
}
