package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// These tests play on a simulated network, whose clock does not depend on the machine.

var poorLink = netplay.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}

// remote is one of the machines of a simulated match.
type remote struct {
	app
	*netplaytest.Machine
	t       *testing.T
	network *netplaytest.Network
	link    *closableLink
}

// closableLink is a simulated link whose room can be closed under it.
type closableLink struct {
	netplay.Link
	network *netplaytest.Network
	closed  bool
}

func (l *closableLink) Now() time.Time { return time.Time{}.Add(l.network.Now()) }

func (l *closableLink) Receive() (netplay.Event, bool) {
	if l.closed {
		l.closed = false
		return netplay.Event{Kind: netplay.Closed, Err: room.ErrRoomClosed}, true
	}
	return l.Link.Receive()
}

func enter(t *testing.T, n *netplaytest.Network, files *vfs.Stack, args string) *remote {
	t.Helper()
	return enterWith(t, n, prepareLogging(t, files, args, failOnWrite{t}))
}

func enterWith(t *testing.T, n *netplaytest.Network, l launch) *remote {
	t.Helper()
	r := &remote{t: t, network: n}
	r.Machine = n.Add(l.config(), func(rt runtime.IRuntime, link netplay.Link) (_ *engine.Engine, _ *netplay.Session, err error) {
		r.link = &closableLink{Link: link, network: n}
		l.link = r.link
		r.app, err = assemble(rt, l)
		if err != nil {
			return nil, nil, err
		}
		return r.engine, r.match.Session(), nil
	})
	return r
}

// keys presses each key for as long as a finger does.
func (r *remote) keys(keys ...input.Key) {
	for _, key := range keys {
		r.PressKey(key)
		r.network.Run(100 * time.Millisecond)
		r.ReleaseKey(key)
		r.network.Run(100 * time.Millisecond)
	}
}

func (r *remote) reach(page string) {
	r.t.Helper()
	r.network.Until(r.String()+" shows the page "+page, 15*time.Second, func() bool { return r.menus.Page() == page })
	r.network.Run(time.Second)
}

func (r *remote) hasShip(player int) bool {
	ship, _ := r.game.Ship(player)
	return ship != nil
}

func TestAllFourStagesArePlayedOverAPoorLink(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "match.replay")
	n := netplaytest.New(t, 1, poorLink)
	host := enter(t, n, nil, "-demo -seed 1")
	n.Run(time.Second)
	guest := enter(t, n, nil, "-demo -seed 2 -record "+path)
	s := host.game.Session
	longestDelay := 0
	n.Until("the game is over", 30*time.Minute, func() bool {
		longestDelay = max(longestDelay, host.match.Stats().InputDelay, guest.match.Stats().InputDelay)
		return host.engine.Stopped() && guest.engine.Stopped()
	})
	ticks := host.engine.Ticks()
	if difference := host.engine.World.Diff(guest.engine.World); difference != nil {
		t.Errorf("the worlds differ: %v", difference)
	}
	if s.Phase != rules.Won || s.Stage != 4 || s.Pilots[0].Score == 0 || s.Pilots[1].Score == 0 || longestDelay > 3 {
		t.Errorf("the session is %+v, and the input delay reached %d", s, longestDelay)
	}
	for _, r := range []*remote{host, guest} {
		net := r.report().Net
		t.Logf("%v: %d ticks, %+v, %.1f bytes a tick", r, ticks, net, float64(net.SentBytes)/float64(ticks))
		if uint64(net.StalledTicks) >= ticks/100 || net.Repairs != 0 || net.Rollbacks == 0 {
			t.Errorf("%v: in %d ticks, %+v", r, ticks, net)
		}
	}

	must(t, guest.recording.Save(vfs.Disk{}, path))
	want := host.report()
	want.Net = netReport{}
	if got := run(t, "-uncapped -replay "+path, time.Millisecond); got != want {
		t.Errorf("the guest's replay played back %+v, want %+v", got, want)
	}
}

func TestAGameStartsFromTheLobbyWhenBothAreReady(t *testing.T) {
	n := netplaytest.New(t, 2, poorLink)
	host := enter(t, n, nil, "")
	host.reach("lobby")
	guest := enter(t, n, veteran(t), "")
	guest.reach("lobby")
	s := host.game.Session

	host.keys(input.KeyEnter)
	guest.keys(input.KeyArrowDown, input.KeyArrowRight, input.KeyArrowUp)
	n.Run(time.Second)
	if s.Crew.Next.Difficulty != rules.Hard || s.Crew.Members[0].Ready {
		t.Fatalf("after the guest chose Hard, the crew is %+v", s.Crew)
	}
	guest.keys(input.KeyEnter)
	n.Run(time.Second)
	if s.InPlay() {
		t.Fatal("the game started with one player ready")
	}
	host.keys(input.KeyEnter)
	host.reach("flight")
	guest.reach("flight")

	// The guest's settings are those of the first seat, and either half of the keyboard flies its ship.
	_, before := host.game.Ship(1)
	guest.keys(input.KeyS, input.KeyArrowDown)
	n.CheckAgreement()
	_, after := host.game.Ship(1)
	if members := s.Crew.Members; s.Difficulty != rules.Hard || members[0].Autofire || !members[1].Autofire || after.Y < before.Y+20 {
		t.Errorf("the session is %+v, and the guest's ship went from %v to %v", s, before, after)
	}
}

func TestAPlayerDropsInAndOutWithoutStoppingTheOther(t *testing.T) {
	shielded := "-assets " + editedShip(t, `"Shield": 150`, `"Shield": 99999`)
	n := netplaytest.New(t, 3, poorLink)
	host := enter(t, n, nil, shielded)
	host.reach("lobby")
	host.keys(input.KeyEnter)
	host.reach("flight")
	if !host.hasShip(0) || host.hasShip(1) || host.game.Session.Lives() != 3 {
		t.Fatalf("alone, the session is %+v", host.game.Session)
	}
	for range 2 {
		guest := enter(t, n, nil, shielded)
		guest.reach("flight")
		if !host.hasShip(1) || !strings.Contains(host.menus.Notice(), "joined") {
			t.Fatalf("the session is %+v, and the notice %q", host.game.Session, host.menus.Notice())
		}
		guest.keys(input.KeyEscape)
		paused := host.engine.Ticks()
		guest.keys(input.KeyArrowUp, input.KeyEnter, input.KeyArrowDown)
		if host.engine.Ticks() < paused+30 {
			t.Error("the guest's menu stopped the host")
		}
		guest.keys(input.KeyEnter)
		guest.reach("title")
		if s := host.game.Session; host.hasShip(1) || s.Pilots[1].Lives != 3 || !strings.Contains(host.menus.Notice(), "left") {
			t.Fatalf("the session is %+v, and the notice %q", s, host.menus.Notice())
		}
		if s := guest.game.Session; guest.engine.Shared() || s.Crew.Online || s.Phase != rules.Title || guest.engine.Actions.Seats().Len() != 2 {
			t.Fatalf("after leaving, the guest's session is %+v", s)
		}
	}
}

func TestAGuestJoinsASavedBossFightWithinASecondAndAHalf(t *testing.T) {
	n := netplaytest.New(t, 6, netplay.Conditions{RoundTrip: 100 * time.Millisecond})
	host := enter(t, n, nil, "-load testdata/v1/boss.json")
	host.reach("flight")
	guest := enter(t, n, nil, "")
	took := n.Until("the guest flies", 1500*time.Millisecond, func() bool { return guest.menus.Page() == "flight" && guest.hasShip(1) })
	t.Log("flying after", took)
	n.CheckAgreement()
}

// addTick gives both machines a further rule, as the tests of a match cannot reach into its world.
func addTick(machines []*remote, run func(e *engine.Engine, s *rules.Session)) {
	for _, r := range machines {
		r.engine.Add(engine.Tick, "test", func() { run(r.engine, r.game.Session) })
	}
}

func startMatch(t *testing.T, hostFiles, guestFiles *vfs.Stack) (host, guest *remote) {
	n := netplaytest.New(t, 4, netplay.Conditions{RoundTrip: 300 * time.Millisecond})
	host = enter(t, n, hostFiles, "")
	host.reach("lobby")
	guest = enter(t, n, guestFiles, "")
	guest.reach("lobby")
	host.keys(input.KeyEnter)
	guest.keys(input.KeyEnter)
	guest.reach("flight")
	return host, guest
}

func TestOnlyAPlayersOwnFinalScoreIsStoredAndBothComeBackToTheLobby(t *testing.T) {
	hostFiles, guestFiles := home(t), home(t)
	host, guest := startMatch(t, hostFiles, guestFiles)
	// The game ends at a set tick, with a large score only if the guest is not holding a key. The host predicts that wrongly.
	end := host.engine.Ticks() + 60
	addTick([]*remote{host, guest}, func(e *engine.Engine, s *rules.Session) {
		if e.Ticks() != end {
			return
		}
		s.Phase = rules.Lost
		s.Since = 0
		s.Pilots[0].Score = 9000
		s.Pilots[1].Score = 200
		if e.InputOf(1).Held(host.game.Controls.Pod) {
			s.Pilots[0].Score = 100
		}
	})
	predicted := false
	host.network.Until("the end is near", time.Minute, func() bool { return guest.engine.Ticks() >= end-6 })
	guest.PressKey(input.KeyX)
	host.network.Until("the game is over", time.Minute, func() bool {
		predicted = predicted || host.game.Session.Pilots[0].Score == 9000
		host.menus.Close() // which stores the score, as closing the window would
		if stored := profile.Open(hostFiles).Scores.Normal; len(stored) > 0 && stored[0].Score == 9000 {
			t.Fatal("a predicted score was stored")
		}
		return host.game.Session.Since > 0 && host.game.Session.Pilots[0].Score == 100
	})
	guest.ReleaseKey(input.KeyX)
	if !predicted {
		t.Error("the host never saw the wrong score")
	}
	host.network.Run(5 * time.Second)
	wantScores(t, hostFiles, profile.Entry{Initials: "1P", Score: 100, Stage: 1})
	wantScores(t, guestFiles, profile.Entry{Initials: "2P", Score: 200, Stage: 1})

	for _, r := range []*remote{host, guest} {
		r.keys(input.KeyEnter)
		r.reach("initials")
		r.Type("a")
		r.keys(input.KeyK, input.KeyEnter)
		r.reach("scores")
		r.keys(input.KeyEscape)
		r.reach("lobby")
		r.keys(input.KeyEnter)
	}
	host.reach("flight")
	host.network.CheckAgreement()
	wantScores(t, guestFiles, profile.Entry{Initials: "A", Score: 200, Stage: 1})
}

func TestAGuestWhoseRoomClosesIsToldAndKeepsItsOwnScore(t *testing.T) {
	files := home(t)
	host, guest := startMatch(t, nil, files)
	from := host.engine.Ticks() + 30
	addTick([]*remote{host, guest}, func(e *engine.Engine, s *rules.Session) {
		if e.Ticks() >= from {
			s.Pilots[0].Score = 7000
			s.Pilots[1].Score = 500
		}
	})
	host.network.Run(2 * time.Second)
	guest.link.closed = true
	guest.reach("failure")
	if text := guest.menus.Explanation(); !strings.Contains(text, "has closed") || !strings.Contains(text, "host has left") {
		t.Errorf("the guest was told %q", text)
	}
	wantScores(t, files, profile.Entry{Initials: "2P", Score: 500, Stage: 1})
	guest.keys(input.KeyEnter)
	guest.reach("initials")
}

func TestAShotIsHeardOnceHoweverOftenItsTickIsRepeated(t *testing.T) {
	// The energy of one shot of the host's, while the guest causes rollbacks or not.
	energy := func(guestMoves bool) (sum float64, rollbacks int) {
		host, guest := startMatch(t, nil, nil)
		host.engine.Runtime.SetMusicVolume(0)
		host.network.Run(200 * time.Millisecond)
		host.RecordSound()
		rollbacks = -host.match.Stats().Rollbacks
		for frame := range 40 {
			if guestMoves {
				guest.TapKey([]input.Key{input.KeyA, input.KeyD}[frame%2])
			}
			if frame == 15 {
				host.TapKey(input.KeySpace)
			}
			host.network.Run(time.Second / engine.TickRate)
		}
		for _, sample := range host.TakeSound() {
			sum += float64(sample * sample)
		}
		return sum, rollbacks + host.match.Stats().Rollbacks
	}
	calm, _ := energy(false)
	if got, rollbacks := energy(true); calm < 1 || got < calm*0.9 || got > calm*1.1 || rollbacks < 10 {
		t.Errorf("the energy is %v with %d rollbacks, and %v with none", got, rollbacks, calm)
	}
}

func TestAnotherModIsRefusedInPlainWords(t *testing.T) {
	mod := editedShip(t, `"Speed": 2.3`, `"Speed": 9`)
	n := netplaytest.New(t, 5, poorLink)
	host := enter(t, n, nil, "")
	host.reach("lobby")
	guest := enterWith(t, n, prepareLogging(t, nil, "-assets "+mod, io.Discard))
	guest.reach("failure")
	if text := guest.menus.Explanation(); !strings.Contains(text, "another mod") || !strings.Contains(text, "same version") {
		t.Errorf("the guest was told %q", text)
	}
	guest.keys(input.KeyEnter)
	guest.reach("title")
	if host.menus.Page() != "lobby" || host.game.Session.Crew.Present() != 1 {
		t.Errorf("the host is on the page %s, with the crew %+v", host.menus.Page(), host.game.Session.Crew)
	}
}

func TestAnOutageIsToldAndThePlayerComesBack(t *testing.T) {
	host, guest := startMatch(t, nil, nil)
	guest.Reconnect(3 * time.Second)
	host.network.Run(2 * time.Second)
	if !strings.Contains(guest.menus.Notice(), "Trying again") || host.hasShip(1) {
		t.Errorf("the guest is told %q, and the host's session is %+v", guest.menus.Notice(), host.game.Session)
	}
	host.network.Until("the guest flies again", 10*time.Second, func() bool { return host.hasShip(1) })
	host.network.CheckAgreement()
	if guest.menus.Page() != "flight" {
		t.Errorf("the guest is on the page %s", guest.menus.Page())
	}
}
