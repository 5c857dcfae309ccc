package main

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/testrig/disktest"
	"github.com/sortie/sortie/testrig/xtest"
)

// startServe runs "sortie serve" until stop is called or the test ends, and returns the link that it prints.
func startServe(t *testing.T, args ...string) (url string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	cmd := newRootCommand()
	cmd.SetArgs(append([]string{"serve", "--listen", "127.0.0.1:0", "--drain", "0"}, args...))
	cmd.SetOut(stdout)
	cmd.SetErr(t.Output())
	var running sync.WaitGroup
	running.Go(func() { stdout.CloseWithError(cmd.ExecuteContext(ctx)) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	if _, err := fmt.Fscanf(bufio.NewReader(printed), "serving at %s\n", &url); err != nil {
		t.Fatal(err)
	}
	return url, stop
}

func hostRoom(t *testing.T, where string, options room.Options) *room.Link {
	t.Helper()
	link, err := room.Host(t.Context(), where, options)
	return closeAtEnd(t, link, err)
}

func joinRoom(t *testing.T, invitation string, options room.Options) *room.Link {
	t.Helper()
	link, err := room.Join(t.Context(), invitation, options)
	return closeAtEnd(t, link, err)
}

func closeAtEnd(t *testing.T, link *room.Link, err error) *room.Link {
	t.Helper()
	if err != nil {
		t.Fatalf("%v: %v", err, errors.Unwrap(err))
	}
	t.Cleanup(func() {
		link.Close()
		link.Wait()
	})
	return link
}

// skipTo receives the events that wait, up to the first of a kind, and reports whether there was one.
func skipTo(link *room.Link, kind netplay.EventKind) (netplay.Event, bool) {
	for {
		event, ok := link.Receive()
		if !ok || event.Kind == kind {
			return event, ok
		}
	}
}

func awaitEvent(t *testing.T, link *room.Link, kind netplay.EventKind) (event netplay.Event) {
	t.Helper()
	xtest.Eventually(t, fmt.Sprint("an event of kind ", kind, " comes"), func() (found bool) {
		event, found = skipTo(link, kind)
		return found
	})
	return event
}

// fetchPage returns the status and the body of a page.
func fetchPage(t *testing.T, address string, trust *tls.Config) (status int, body string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}}
	response, err := client.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

// serveCounter returns one of a server's counters, named without its prefix.
func serveCounter(t *testing.T, server, name string) (value int) {
	t.Helper()
	_, counters := fetchPage(t, server+"metrics", nil)
	_, rest, _ := strings.Cut(counters, "\nsortie_"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		t.Fatalf("counter %s: %v", name, err)
	}
	return value
}

// writeCertificate writes fullchain.pem and privkey.pem for 127.0.0.1, and returns settings that trust only them.
func writeCertificate(t *testing.T, dir string) *tls.Config {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err1 := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, err2 := x509.MarshalPKCS8PrivateKey(key)
	chain := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	err3 := os.WriteFile(filepath.Join(dir, "fullchain.pem"), chain, 0o600)
	err4 := os.WriteFile(filepath.Join(dir, "privkey.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600)
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		t.Fatal(err)
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(chain)
	return &tls.Config{RootCAs: trusted}
}

// pageFolder returns a folder with an index.html.
func pageFolder(t *testing.T) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte("the game"), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestServeKeepsRoomsAndThePageUntilItStops(t *testing.T) {
	web := pageFolder(t)
	disktest.Symlink(t, filepath.Join(pageFolder(t), "index.html"), filepath.Join(web, "outside"))
	server, stop := startServe(t, "--web", web, "--max-rooms", "1")
	maker := hostRoom(t, server, room.Options{})
	if _, page := fetchPage(t, maker.Invitation(), nil); page != "the game" {
		t.Errorf("the invitation opens %q", page)
	}
	if status, _ := fetchPage(t, server+"outside", nil); status != http.StatusNotFound {
		t.Errorf("a link out of the folder gives %d", status)
	}
	if _, err := room.Host(t.Context(), server); !errors.Is(err, room.ErrBusy) {
		t.Errorf("a second room: %v", err)
	}
	stop()
	if err := awaitEvent(t, maker, netplay.Closed).Err; !errors.Is(err, room.ErrRoomClosed) {
		t.Errorf("closed with %v", err)
	}
}

func TestServeTakesARenewedCertificate(t *testing.T) {
	dir := t.TempDir()
	certificate := filepath.Join(dir, "fullchain.pem")
	old := writeCertificate(t, dir)
	yesterday := time.Now().Add(-24 * time.Hour)
	if err := os.Chtimes(certificate, yesterday, yesterday); err != nil {
		t.Fatal(err)
	}
	server, _ := startServe(t, "--cert", certificate, "--key", filepath.Join(dir, "privkey.pem"))
	maker := hostRoom(t, server, room.Options{TLS: old})

	renewed := writeCertificate(t, dir)
	joinRoom(t, maker.Invitation(), room.Options{TLS: renewed})
	// A file that is half written leaves the last good certificate in use.
	if err := os.Truncate(certificate, 10); err != nil {
		t.Fatal(err)
	}
	joinRoom(t, maker.Invitation(), room.Options{TLS: renewed})
}

func TestServeRefusesWithTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, cause := range map[string]string{
		"":                              `"listen" not set`,
		"--listen=":                     "--listen needs an address",
		"--listen 8080":                 "missing port",
		"--listen :0 --web nowhere":     "--web: open nowhere",
		"--listen :0 --web .":           "has no index.html",
		"--listen :0 --cert a":          "key",
		"--listen :0 --cert a --key b":  "the certificate in a and b",
		"--listen :0 --trust-proxy all": `"all" is not an IP address`,
		"--listen :0 --max-rooms 0":     "at least 1",
		"--listen :0 --stun 3478":       "for STUN",
	} {
		args := strings.Fields("serve " + strings.ReplaceAll(flags, ":0", "127.0.0.1:0"))
		if _, err := execute(args...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q in it", flags, err, cause)
		}
	}
}
