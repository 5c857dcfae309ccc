package room

import (
	"net/netip"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// maxInvitation is the most bytes in an invitation or a server's link.
const maxInvitation = 2048

// invitation says where a room is.
type invitation struct {
	server url.URL // with a path that ends in a slash
	code   wire.Code
}

// String returns the room's link, which is also the address of its WebSocket.
func (i invitation) String() string {
	return i.server.String() + string(i.code)
}

// parseInvitation reads a link, or a bare code for the given server.
func parseInvitation(text, server string) (invitation, error) {
	if len(text) > maxInvitation {
		return invitation{}, ErrInvitation
	}
	text = trimPasted(text)
	if code, ok := wire.ParseCode(text); ok {
		address, err := parseServer(server)
		return invitation{server: address, code: code}, err
	}
	link, ok := parseLink(text)
	if !ok {
		return invitation{}, ErrInvitation
	}
	folder, name := path.Split(strings.TrimSuffix(link.Path, "/"))
	code, ok := wire.ParseCode(name)
	if !ok {
		return invitation{}, ErrInvitation
	}
	link.Path = folder
	return invitation{server: link, code: code}, nil
}

// parseServer reads a server's link.
func parseServer(text string) (url.URL, error) {
	text = trimPasted(text)
	if text == "" {
		return url.URL{}, ErrNoServer
	}
	link, ok := parseLink(text)
	if !ok {
		return url.URL{}, ErrAddress
	}
	link.Path = strings.TrimSuffix(link.Path, "/") + "/"
	return link, nil
}

// parseLink returns the scheme, host and path of a link. Where the scheme is left out, a
// host name alone means HTTPS, and an IP address, a port or localhost means HTTP.
func parseLink(text string) (link url.URL, ok bool) {
	hasScheme := strings.Contains(text, "://")
	if !hasScheme {
		// url.Parse checks a host strictly only under HTTP and HTTPS.
		text = "https://" + text
	}
	parsed, err := url.Parse(text)
	// A link with a user's name can pass for one to another host.
	if err != nil || len(text) > maxInvitation || parsed.Hostname() == "" || parsed.User != nil {
		return url.URL{}, false
	}
	link = url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path}
	if !hasScheme {
		_, notNumeric := netip.ParseAddr(link.Hostname())
		if notNumeric == nil || link.Port() != "" || isLoopback(link) {
			link.Scheme = "http"
		}
	}
	return link, link.Scheme == "http" || link.Scheme == "https"
}

// isLoopback reports whether a link names this machine in a way that no other machine could use.
func isLoopback(link url.URL) bool {
	address, _ := netip.ParseAddr(link.Hostname()) // A name gives the zero value.
	return address.IsLoopback() || strings.EqualFold(link.Hostname(), "localhost")
}

// trimPasted removes what comes along when text is copied out of a message or a file.
func trimPasted(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Quotation_Mark) || strings.ContainsRune("<>()`.,!", r)
	})
}

// Page returns, in a browser, the server that the game's page came from, and the
// invitation if the page was opened by one. On a desktop both are empty.
func Page() (server, invitation string) {
	return splitPage(pageAddress())
}

func splitPage(address string) (server, invitation string) {
	link, ok := parseLink(address)
	if !ok {
		return "", ""
	}
	folder, name := path.Split(link.Path)
	link.Path = folder
	if code, ok := wire.ParseCode(name); ok {
		return link.String(), link.String() + string(code)
	}
	return link.String(), ""
}
