// Package nettest gives a test a network of its own: a Linux network namespace
// that has only loopback, so that nothing the test starts can reach another machine.
package nettest

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

// insideVariable is set, to the test's name, in the process that runs in the namespace.
const insideVariable = "SORTIE_NETWORK_NAMESPACE"

// Inside runs the calling test again in a new process, in a namespace. It returns true
// in that process, and false in the first one, once the other has ended. Start a test with:
//
//	if !nettest.Inside(t) {
//		return
//	}
//
// Outside `make test` it skips the test, saying why. There it fails if no namespace can be made.
func Inside(t *testing.T) bool {
	t.Helper()
	if os.Getenv(insideVariable) == t.Name() {
		IP(t, "link set lo up")
		// The rule that delivers to this machine comes first by default, where no rule could block it.
		for _, family := range families() {
			IP(t, family+" rule add pref 100 lookup local")
			IP(t, family+" rule del pref 0")
		}
		return true
	}
	if os.Getenv("SORTIE_FULL") == "" {
		t.Skip("needs a network namespace: run `make test`")
	}
	unshare := samples.Program(t, "unshare")
	namespace := []string{"--net"}
	if exec.Command(unshare, "--net", "true").Run() != nil {
		namespace = []string{"--net", "--map-root-user"}
	}
	if out, err := exec.Command(unshare, append(namespace, "true")...).CombinedOutput(); err != nil {
		t.Fatalf("cannot make a network namespace: run as root, or allow unprivileged user namespaces: %v\n%s", err, out)
	}

	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	timeout := flag.Lookup("test.timeout").Value.String()
	cmd := exec.CommandContext(t.Context(), unshare, append(namespace, os.Args[0], "-test.v", "-test.run", pattern, "-test.timeout", timeout)...)
	cmd.Env = append(os.Environ(), insideVariable+"="+t.Name())
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()+" ") {
		t.Fatalf("in the namespace: %v\n%s", err, out)
	}
	t.Logf("in the namespace:\n%s", out)
	return false
}

// BlockUDP makes every UDP packet in the namespace fail, until the result is called.
func BlockUDP(t *testing.T) (unblock func()) {
	t.Helper()
	return block(t, "10", "ipproto udp")
}

// BlockAll makes every packet in the namespace fail, until the result is called.
// TCP connections stay open, and resend as in a real outage.
func BlockAll(t *testing.T) (unblock func()) {
	t.Helper()
	return block(t, "20", "from all")
}

func block(t *testing.T, preference, packets string) (unblock func()) {
	t.Helper()
	for _, family := range families() {
		IP(t, family+" rule add pref "+preference+" "+packets+" blackhole")
	}
	return func() {
		t.Helper()
		for _, family := range families() {
			IP(t, family+" rule del pref "+preference)
		}
	}
}

// families returns the flags of "ip" for the versions of IP that the kernel has.
func families() []string {
	if _, err := os.Stat("/proc/net/if_inet6"); err != nil {
		return []string{"-4"}
	}
	return []string{"-4", "-6"}
}

// IP runs the program "ip" with the arguments, which are separated by spaces.
// It panics outside the namespace, where it would change the machine's own network.
func IP(t *testing.T, arguments string) {
	t.Helper()
	if os.Getenv(insideVariable) == "" {
		panic("nettest: call this only after Inside has returned true")
	}
	if out, err := exec.Command(samples.Program(t, "ip"), strings.Fields(arguments)...).CombinedOutput(); err != nil {
		t.Fatalf("ip %s: %v\n%s", arguments, err, out)
	}
}
