package soundtest

import (
	"net"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/samples"
)

// StartServer starts PulseAudio on a socket, with one sink, "out", that plays to nothing.
// It keeps its files in the socket's folder, and ends with the test if not before.
func StartServer(t testing.TB, socket string) *exec.Cmd {
	t.Helper()
	return StartServerWith(t, socket, "module-null-sink sink_name=out rate=48000 format=float32le norewinds=1")
}

// StartServerWith is StartServer with another sink, given as a module and its arguments.
func StartServerWith(t testing.TB, socket, sink string) *exec.Cmd {
	t.Helper()
	server := exec.Command(samples.Program(t, "pulseaudio"), "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes",
		"-L", sink,
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	server.Env = []string{"HOME=" + filepath.Dir(socket), "XDG_RUNTIME_DIR=" + filepath.Dir(socket)}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// It may have ended already, and a signal makes Wait report an error.
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		conn, err := net.Dial("unix", socket)
		if err == nil {
			conn.Close()
			return server
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
