package server

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// serverVariable makes the test program a server, so that a benchmark can measure it apart from its load.
const serverVariable = "SORTIE_BENCHMARK_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(serverVariable) == "" {
		os.Exit(m.Run())
	}
	s, err := Listen("127.0.0.1:0", Options{Limits: Limits{ConnectionsPerAddress: 20_000, Tries: 20_000}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.URL())
	_, _ = io.Copy(io.Discard, os.Stdin) // It ends when the benchmark does.
}

// serverProcess is a server that has one core's worth of threads.
type serverProcess struct {
	cmd   *exec.Cmd
	stdin io.Closer
	url   string
}

func startProcess(b *testing.B) *serverProcess {
	cmd := exec.CommandContext(b.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), serverVariable+"=1", "GOMAXPROCS=1")
	stdin, err := cmd.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		b.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		b.Fatal(err)
	}
	return &serverProcess{cmd: cmd, stdin: stdin, url: strings.TrimSpace(url)}
}

// stop ends the server, and returns the processor time that it used and its peak resident memory in bytes.
func (p *serverProcess) stop(b *testing.B) (used time.Duration, peak int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	_, kibibytes, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(kibibytes, &peak); err != nil {
		b.Fatal(err)
	}
	p.stdin.Close()
	if err := p.cmd.Wait(); err != nil {
		b.Fatal(err)
	}
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime(), peak << 10
}

// BenchmarkRelay has 250 rooms of two send 60 datagrams a second each way, for ten seconds.
// A delay runs from a sender's write to its recipient's read, so it includes the load's own.
func BenchmarkRelay(b *testing.B) {
	const rooms, ticks, tick = 250, 600, time.Second / 60
	for b.Loop() {
		server := startProcess(b)
		var players []*client
		for range rooms {
			_, pair := fill(b, server.url, 2)
			players = append(players, pair...)
		}
		began := time.Now()
		delays := make([][]time.Duration, len(players))
		var receiving sync.WaitGroup
		for i, player := range players {
			receiving.Go(func() { delays[i] = receiveDelays(player, began, ticks) })
		}
		// The players' ticks are spread evenly, as those of separate machines would be.
		message := make([]byte, 32)
		for sent := range ticks * len(players) {
			time.Sleep(time.Duration(sent)*tick/time.Duration(len(players)) - time.Since(began))
			player := players[sent%len(players)]
			binary.BigEndian.PutUint64(message, uint64(time.Since(began)))
			player.send(wire.Frame{Kind: wire.KindDatagram, Peer: 3 - player.Self, Data: message})
		}
		giveUp := time.AfterFunc(patience, func() { server.stdin.Close() })
		receiving.Wait()
		giveUp.Stop()
		elapsed := time.Since(began)
		used, _ := server.stop(b)

		all := slices.Concat(delays...)
		if len(all) != ticks*len(players) {
			b.Fatalf("only %d datagrams arrived", len(all))
		}
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2].Seconds()*1e3, "p50-ms")
		b.ReportMetric(all[len(all)*99/100].Seconds()*1e3, "p99-ms")
		b.ReportMetric(float64(len(all))/elapsed.Seconds(), "datagrams/s")
		b.ReportMetric(100*used.Seconds()/elapsed.Seconds(), "server-%core")
	}
}

func receiveDelays(player *client, began time.Time, count int) []time.Duration {
	delays := make([]time.Duration, 0, count)
	for len(delays) < count {
		frame, err := player.reader.Next(context.Background())
		if err != nil {
			break
		}
		if frame.Kind == wire.KindDatagram {
			delays = append(delays, time.Since(began)-time.Duration(binary.BigEndian.Uint64(frame.Data)))
		}
	}
	return delays
}

// BenchmarkWaitingRooms holds 5,000 rooms, each with its maker in it, through three heartbeats.
func BenchmarkWaitingRooms(b *testing.B) {
	const rooms = 5000
	for b.Loop() {
		server := startProcess(b)
		var makers []*client
		lastBeat := time.Now()
		beat := func() {
			for _, maker := range makers {
				maker.send(wire.Frame{Kind: wire.KindHeartbeat})
			}
			lastBeat = time.Now()
		}
		for range rooms {
			_, members := fill(b, server.url, 1)
			makers = append(makers, members[0])
			if time.Since(lastBeat) > wire.Heartbeat {
				beat()
			}
		}
		for range 3 {
			beat()
			time.Sleep(wire.Heartbeat)
		}
		if _, counters := get(b, server.url+"metrics"); !strings.Contains(counters, fmt.Sprintf("sortie_members %d\n", rooms)) {
			b.Fatalf("not all are waiting:\n%s", counters)
		}
		_, peak := server.stop(b)
		b.ReportMetric(float64(peak)/1e6, "server-MB")
	}
}
