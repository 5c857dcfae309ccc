package room

import (
	"errors"
	"strings"
	"testing"
)

var invitationSpellings = map[string]string{
	"https://example.com/K7M2P-XW4HD":                   "https://example.com/K7M2P-XW4HD",
	"HTTPS://example.com/k7m2pxw4hd/":                   "https://example.com/K7M2P-XW4HD",
	"\ufeff <https://example.com/K7M2P-XW4HD>.\r\n":     "https://example.com/K7M2P-XW4HD",
	"“https://example.com/K7M2P–XW4HD”":                 "https://example.com/K7M2P-XW4HD",
	"https://example.com/a/b/K7M2P-XW4HD?arg=-relay#up": "https://example.com/a/b/K7M2P-XW4HD",
	"example.com/K7M2P-XW4HD":                           "https://example.com/K7M2P-XW4HD",
	"example.com:8080/K7M2P-XW4HD":                      "http://example.com:8080/K7M2P-XW4HD",
	"192.168.1.5/K7M2P-XW4HD":                           "http://192.168.1.5/K7M2P-XW4HD",
	"[::1]:7777/K7M2P-XW4HD":                            "http://[::1]:7777/K7M2P-XW4HD",
	"localhost/K7M2P-XW4HD":                             "http://localhost/K7M2P-XW4HD",
	"k7m2p xw4hd":                                       "https://example.org/play/K7M2P-XW4HD",
	"K7MZP-XW4HD\n":                                     "https://example.org/play/K7M2P-XW4HD",
}

func TestInvitationsAreReadAsPeopleGiveThem(t *testing.T) {
	for text, want := range invitationSpellings {
		got, err := parseInvitation(text, "https://example.org/play")
		if err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v, want %s", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "K7M2P-XW4H", "K7M2P-XW4HDD", "K7M2P-XW4H0", "https://example.com/", "file:///K7M2P-XW4HD", "::/K7M2P-XW4HD", "::1:7777/K7M2P-XW4HD",
		"https://example.com@example.org/K7M2P-XW4HD", "https://example.com/" + strings.Repeat("a", maxInvitation) + "/K7M2P-XW4HD",
	} {
		if _, err := parseInvitation(text, "https://example.org/"); !errors.Is(err, ErrInvitation) {
			t.Errorf("%.60q: got %v", text, err)
		}
	}
}

func TestAPageKnowsItsServerAndInvitation(t *testing.T) {
	for address, want := range map[string][2]string{
		"":                                    {"", ""},
		"https://example.com/":                {"https://example.com/", ""},
		"https://example.com/game/index.html": {"https://example.com/game/", ""},
		"http://[::1]:80/game/k7m2pxw4hd":     {"http://[::1]:80/game/", "http://[::1]:80/game/K7M2P-XW4HD"},
	} {
		if server, invitation := splitPage(address); [2]string{server, invitation} != want {
			t.Errorf("%q: got %q and %q", address, server, invitation)
		}
	}
}

func FuzzInvitation(f *testing.F) {
	for text := range invitationSpellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parseInvitation(text, "https://example.org/")
		// Escaping can make a link longer than the limit.
		if err != nil || len(first.String()) > maxInvitation {
			return
		}
		second, err := parseInvitation(first.String(), "")
		if err != nil || second != first {
			t.Errorf("%q reads as %s, and that as %s, %v", text, first, second, err)
		}
	})
}
