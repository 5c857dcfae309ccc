package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/testrig/nettest"
	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/xtest"
)

// nginxFrame is what a site's configuration needs around it to run from a folder of its own.
const nginxFrame = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    uwsgi_temp_path .;
    scgi_temp_path .;
    access_log off;
%s
}
`

func startNginx(t *testing.T, dir, site string) {
	config := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, nginxFrame, site), 0o600); err != nil {
		t.Fatal(err)
	}
	nginx := exec.Command(samples.Program(t, "/usr/sbin/nginx"), "-p", dir, "-c", config, "-e", "stderr")
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// It may have ended already, and the test has its verdict.
		_ = nginx.Process.Signal(syscall.SIGTERM)
		_ = nginx.Wait()
	})
	xtest.Eventually(t, "nginx listens", func() bool {
		socket, err := net.Dial("tcp", "127.0.0.1:443")
		return err == nil && socket.Close() == nil
	})
}

// The commands and the configuration come from the manual, and run at their own ports in a namespace.
func TestServeScalesBehindNginx(t *testing.T) {
	if !nettest.Inside(t) {
		return
	}
	manual, err := os.ReadFile("../../docs/server.md")
	if err != nil {
		t.Fatal(err)
	}
	var servers []string
	var stops []func()
	for _, command := range regexp.MustCompile(`(?m)^sortie serve (.*--trust-proxy.*)$`).FindAllSubmatch(manual, -1) {
		flags := strings.Fields(strings.ReplaceAll(string(command[1]), "dist/web", pageFolder(t)))
		server, stop := startServe(t, append(flags, "--max-tries", "1000")...)
		servers = append(servers, server)
		stops = append(stops, stop)
	}
	site := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)
	if len(servers) != 2 || site == nil {
		t.Fatal("the manual no longer has two servers and their configuration")
	}
	dir := t.TempDir()
	trust := writeCertificate(t, dir)
	startNginx(t, dir, strings.ReplaceAll(string(site[1]), "/etc/sortie", dir))

	const front = "https://127.0.0.1/"
	options := room.Options{Server: front, TLS: trust}
	var makers []*room.Link
	for len(makers) < 10 || serveCounter(t, servers[0], "rooms") == 0 || serveCounter(t, servers[1], "rooms") == 0 {
		if len(makers) == 50 {
			t.Fatal("all rooms went to one server")
		}
		maker := hostRoom(t, front, options)
		guest := joinRoom(t, strings.ToLower(maker.Code()), options)
		guest.Announce([]byte("hello"))
		awaitEvent(t, maker, netplay.Announcement)
		makers = append(makers, maker)
	}
	xtest.Eventually(t, "a pair plays directly", func() bool { return makers[0].Route(2) == netplay.Direct })
	for _, server := range servers {
		xtest.Eventually(t, "each server answers STUN", func() bool { return serveCounter(t, server, "stun_answers_total") > 0 })
	}
	if _, page := fetchPage(t, makers[0].Invitation(), trust); page != "the game" {
		t.Errorf("the invitation opens %q", page)
	}
	if status, _ := fetchPage(t, front+"metrics", trust); status != http.StatusNotFound {
		t.Errorf("the counters are public: %d", status)
	}

	// With one server down, the other keeps its rooms, and takes the new ones and the page.
	surviving := serveCounter(t, servers[1], "rooms")
	stops[0]()
	for _, maker := range makers {
		guest, err := room.Join(t.Context(), maker.Invitation(), options)
		if !errors.Is(err, room.ErrUnreachable) {
			closeAtEnd(t, guest, err)
			surviving--
		}
	}
	if surviving != 0 {
		t.Errorf("%d rooms of the running server could not be joined", surviving)
	}
	failures := 0
	for range 24 {
		// All of Host's tries go to the stopped server about once in 4,000 times.
		maker, err := room.Host(t.Context(), front, options)
		if err != nil {
			failures++
			continue
		}
		closeAtEnd(t, maker, err)
	}
	if _, page := fetchPage(t, front, trust); failures > 2 || page != "the game" {
		t.Errorf("%d rooms could not be made, and the page is %q", failures, page)
	}
}
