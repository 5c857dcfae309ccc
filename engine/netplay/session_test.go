package netplay_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

func pair(t *testing.T, conditions netplay.Conditions) (n *netplaytest.Network, host, guest *game) {
	n = netplaytest.New(t, 1, conditions)
	return n, joinBusy(n, netplay.Options{Name: "host"}), joinBusy(n, netplay.Options{Name: "guest"})
}

func TestOrdinaryLinkHardlyStalls(t *testing.T) {
	n, host, guest := pair(t, ordinary)
	guest.ClockRate = 1.005
	n.Run(2 * time.Minute)
	ticks := n.CheckAgreement()
	for _, g := range []*game{host, guest} {
		stats := g.Session.Stats()
		perTick := float64(stats.SentBytes) / float64(ticks)
		t.Logf("%v: %d ticks, %.1f bytes a tick; %+v", g.Machine, ticks, perTick, stats)
		if stats.StalledTicks > int(ticks)/1000 || stats.Rollbacks == 0 || stats.InputDelay != 3 || stats.Repairs != 0 || perTick > 24 {
			t.Errorf("%v: %.1f bytes a tick; %+v", g.Machine, perTick, stats)
		}
		if trip := stats.RoundTrip; trip < 150*time.Millisecond || trip > 185*time.Millisecond {
			t.Errorf("%v measures a round trip of %v", g.Machine, trip)
		}
	}
}

func TestAStickThatNeverRestsFitsTheTrafficBudget(t *testing.T) {
	n, host, _ := pair(t, ordinary)
	host.AddController("stick", func(_ int, in engine.Input) engine.Input {
		stick := geom.Polar(0.9, float32(host.Ticks())/10)
		in.Set(host.steer.Left, -stick.X)
		in.Set(host.steer.Right, stick.X)
		in.Set(host.steer.Up, -stick.Y)
		in.Set(host.steer.Down, stick.Y)
		return in
	})
	n.Run(30 * time.Second)
	ticks := n.CheckAgreement()
	perTick := float64(host.Session.Stats().SentBytes) / float64(ticks)
	t.Logf("%.1f bytes a tick", perTick)
	if perTick > 24 {
		t.Errorf("%.1f bytes a tick, want at most 24", perTick)
	}
}

func TestDreadfulLinkWithAnOutage(t *testing.T) {
	n, host, guest := pair(t, dreadful)
	n.Duplicates, n.Reordering = 0.1, 0.1
	guest.ClockRate = 1.005
	n.Run(30 * time.Second)
	guest.CutOff(5 * time.Second)
	before := host.Ticks()
	n.Run(5 * time.Second)
	if ran := host.Ticks() - before; ran < 200 || host.Players() != 0b01 {
		t.Errorf("during the outage the host ran %d ticks, and has players %b", ran, host.Players())
	}
	n.Run(30 * time.Second)
	n.CheckAgreement()
	t.Logf("%+v\n%+v", host.Session.Stats(), guest.Session.Stats())
	if host.Players() != 0b11 {
		t.Errorf("players are %b after the outage", host.Players())
	}
}

func TestClocksThatDifferStayInStep(t *testing.T) {
	n, host, guest := pair(t, ordinary)
	guest.ClockRate = 1.02
	guest.FrameRate = 144
	n.Run(5 * time.Second)
	for range 60 {
		n.Run(time.Second)
		if lead := int(guest.Ticks()) - int(host.Ticks()); lead < -4 || lead > 4 {
			t.Fatalf("after %v the guest is %d ticks ahead", n.Now(), lead)
		}
	}
	if stalls := host.Session.Stats().StalledTicks + guest.Session.Stats().StalledTicks; stalls > 3 {
		t.Errorf("%d ticks stalled", stalls)
	}
}

func TestJoiningInProgress(t *testing.T) {
	n := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 100 * time.Millisecond})
	host := joinBusy(n, netplay.Options{})
	n.Run(10 * time.Second)
	guest := join(n, config, netplay.Options{}, nil)
	took := n.Until("the guest to have a ship", 5*time.Second, func() bool { return guest.shipOf(1) != nil })
	t.Logf("playing after %v", took)
	if took > 1500*time.Millisecond || guest.PlayerAt(0) != 1 || host.Session.Stats().StalledTicks > 0 {
		t.Errorf("took %v to be player %d; the host: %+v", took, guest.PlayerAt(0), host.Session.Stats())
	}
	n.CheckAgreement()
}

func TestALargeWorldIsSentInParts(t *testing.T) {
	type noise struct{ Values []uint64 }
	register := func(g *game) {
		if err := scene.Register[noise](g.registry, "Noise"); err != nil {
			t.Fatal(err)
		}
	}
	n := netplaytest.New(t, 1, ordinary)
	host := join(n, config, netplay.Options{}, func(g *game) {
		register(g)
		values := make([]uint64, 70_000)
		for i := range values {
			values[i] = g.Random().Uint64()
		}
		ecs.SetResource(g.World, noise{values})
	})
	n.Run(time.Second)
	guest := join(n, config, netplay.Options{}, register)
	n.CheckAgreement()
	if sent := host.Session.Stats().SentBytes; sent < 500_000 || guest.shipOf(1) == nil {
		t.Errorf("the host sent %d bytes, and the guest's ship is %v", sent, guest.shipOf(1))
	}
}

func TestWaitHoldsTheFirstTick(t *testing.T) {
	n := netplaytest.New(t, 1, ordinary)
	var first engine.PlayerSet
	host := join(n, config, netplay.Options{Wait: 2}, func(g *game) {
		g.Add(engine.Final, "first", func() {
			if g.Ticks() == 1 {
				first = g.Players()
			}
		})
	})
	n.Run(3 * time.Second)
	if host.Session.State() != netplay.Waiting || host.Ticks() != 0 {
		t.Fatalf("alone, the host is %v at tick %d", host.Session.State(), host.Ticks())
	}
	joinBusy(n, netplay.Options{})
	n.CheckAgreement()
	if first != 0b11 {
		t.Errorf("the first tick had players %b", first)
	}
}

func TestEveryPressAndCommandArrivesOnce(t *testing.T) {
	n := netplaytest.New(t, 1, dreadful)
	host := joinBusy(n, netplay.Options{})
	guest := join(n, config, netplay.Options{}, func(g *game) { g.Actions.Rebind(g.fire, engine.Key(input.KeySpace)) })
	n.Until("the guest to have a ship", 10*time.Second, func() bool { return guest.shipOf(1) != nil })
	for i := range 100 {
		if i == 50 {
			// The input delay shrinks, which leaves some ticks with no input of their own to give.
			n.Conditions = lan
		}
		guest.TapKey(input.KeySpace)
		guest.Send(0, engine.Command{Kind: 1, Values: [3]int32{-3}})
		n.Run(200 * time.Millisecond)
	}
	delay := guest.Session.Stats().InputDelay
	n.CheckAgreement()
	if got := host.shipOf(1); got.Shots != 100 || got.Orders != -300 || delay != 1 {
		t.Errorf("the host has %+v; the guest's delay is %d", got, delay)
	}
}

func TestSeatsSpectatorsAndAFullMatch(t *testing.T) {
	n := netplaytest.New(t, 1, ordinary)
	host := joinBusy(n, netplay.Options{Name: "host", MaxPlayers: 3})
	watcher := joinBusy(n, netplay.Options{Name: " <b>watch\x1b\u202eer\n", Spectator: true})
	sofa := joinBusy(n, netplay.Options{Name: strings.Repeat("é", 100)})
	sofa.Actions.Seat(1, engine.RightKeys)
	n.Run(2 * time.Second)
	late := join(n, config, netplay.Options{}, nil)
	n.Run(3 * time.Second)
	if sofa.LocalPlayers() != 0b110 || late.Session.State() != netplay.Watching || watcher.LocalPlayers() != 0 {
		t.Fatalf("the sofa has players %b, the watcher %b, and the latecomer is %v", sofa.LocalPlayers(), watcher.LocalPlayers(), late.Session.State())
	}
	members := host.Session.Members(nil)
	if len(members) != 4 || !members[0].Local || members[1].Name != "<b>watcher" || members[2].Name != strings.Repeat("é", 32) || members[2].Players != 0b110 {
		t.Errorf("members are %+v", members)
	}
	sofa.Actions.Unseat(1)
	n.Run(3 * time.Second)
	if late.PlayerAt(0) != 2 {
		t.Errorf("the latecomer is player %d, and should have the place that was given up", late.PlayerAt(0))
	}
	rollbacks := watcher.Session.Stats().Rollbacks
	n.Run(10 * time.Second)
	if more := watcher.Session.Stats().Rollbacks - rollbacks; more > 5 {
		t.Errorf("the watcher rolled back %d times in ten seconds", more)
	}
	n.CheckAgreement()
}

func TestTheOthersGoOnWithoutTheRoomsMaker(t *testing.T) {
	for name, c := range map[string]struct {
		leave     func(*game)
		maxStalls int
		returns   bool
	}{
		"closes":     {func(g *game) { g.Session.Close(); g.Crash(0) }, 0, false},
		"hides":      {func(g *game) { g.Hide(); g.Freeze(8 * time.Second) }, 0, true},
		"reconnects": {func(g *game) { g.Reconnect(8 * time.Second) }, 5, true},
		"freezes":    {func(g *game) { g.Freeze(8 * time.Second) }, 70, true},
		"is cut off": {func(g *game) { g.CutOff(8 * time.Second) }, 70, true},
		"crashes":    {func(g *game) { g.Crash(time.Minute) }, 70, false},
	} {
		t.Run(name, func(t *testing.T) {
			n, maker, second := pair(t, netplay.Conditions{RoundTrip: 100 * time.Millisecond})
			joinBusy(n, netplay.Options{})
			n.Run(time.Second)
			c.leave(maker)
			n.Run(5 * time.Second)
			if stalls := second.Session.Stats().StalledTicks; second.Players() != 0b110 || stalls > c.maxStalls {
				t.Errorf("players are %b, after %d stalled ticks", second.Players(), stalls)
			}
			joinBusy(n, netplay.Options{})
			n.Run(6 * time.Second)
			if c.returns && maker.PlayerAt(0) != 0 {
				t.Errorf("the maker came back as player %d", maker.PlayerAt(0))
			}
			n.CheckAgreement()
		})
	}
}

func TestAShortOutagePutsNobodyElseOut(t *testing.T) {
	for outage := 800 * time.Millisecond; outage < 1600*time.Millisecond; outage += 100 * time.Millisecond {
		n, host, guest := pair(t, ordinary)
		flaky := joinBusy(n, netplay.Options{})
		n.Run(time.Second)
		host.Add(engine.Final, "watch", func() {
			if left := host.Left().Without(2); left != 0 {
				t.Errorf("an outage of %v at the third machine put out players %b", outage, left)
			}
		})
		flaky.CutOff(outage)
		n.Run(4 * time.Second)
		if guest.Players() != 0b111 {
			t.Errorf("after an outage of %v the players are %b", outage, guest.Players())
		}
	}
}

func TestAMatchOutlivesItsServer(t *testing.T) {
	n, host, guest := pair(t, ordinary)
	n.Run(5 * time.Second)
	before := host.Ticks()
	host.Reconnect(3 * time.Second)
	guest.Reconnect(2 * time.Second)
	n.Run(time.Second)
	if host.Session.State() != netplay.Rejoining {
		t.Errorf("the host is %v", host.Session.State())
	}
	n.Run(5 * time.Second)
	if n.CheckAgreement() < before+200 || host.Players() != 0b11 {
		t.Errorf("at tick %d before, and %d with players %b after", before, host.Ticks(), host.Players())
	}
}

func TestAGuestWaitsForAMakerWhoseTabIsHidden(t *testing.T) {
	n := netplaytest.New(t, 1, ordinary)
	host := joinBusy(n, netplay.Options{})
	n.Run(20 * time.Second)
	host.Hide()
	host.Freeze(30 * time.Second)
	guest := join(n, config, netplay.Options{}, nil)
	n.Run(29 * time.Second)
	if guest.Session.State() != netplay.Joining {
		t.Errorf("the guest is %v", guest.Session.State())
	}
	if tick := n.CheckAgreement(); tick < 1200 {
		t.Errorf("the match is at tick %d, so the host's world was lost", tick)
	}
}

func TestADesyncIsRepairedAndNamed(t *testing.T) {
	n := netplaytest.New(t, 1, ordinary)
	var faultAt uint64
	meddler := func(faulty bool) func(*game) {
		return func(g *game) {
			g.mash(3)
			g.Add(engine.Tick, "meddle", func() {
				if faulty && g.Ticks() == faultAt {
					g.shipOf(0).Orders = 77
				}
			})
		}
	}
	host := join(n, config, netplay.Options{}, meddler(false))
	n.Run(time.Second)
	guest := join(n, quiet, netplay.Options{}, meddler(true))
	n.Run(3 * time.Second)
	faultAt = guest.Ticks() + 10
	n.Run(3 * time.Second)
	reports := guest.Session.Desyncs()
	n.CheckAgreement()
	if len(reports) != 1 || guest.Session.Stats().Repairs != 1 || host.Session.Stats().Repairs != 0 {
		t.Fatalf("reports: %v", reports)
	}
	r := reports[0]
	if !strings.Contains(r.Error(), "ship.Orders: 0 and 77") || r.Agreed >= faultAt || r.Noticed < faultAt || r.Noticed > faultAt+15 {
		t.Errorf("the fault was at tick %d, and the report is: %v", faultAt, r)
	}
	if !bytes.Contains(r.Ours, []byte("77")) || bytes.Equal(r.Ours, r.Theirs) || host.Session.Stats().StalledTicks > 0 {
		t.Errorf("the report's worlds are alike, or the host stalled: %+v", host.Session.Stats())
	}
	if warnings := guest.Runtime.Assets().Warnings(); len(warnings) != 1 {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestAnotherGameIsRefusedWithTheReason(t *testing.T) {
	modded := config
	modded.Files = fstest.MapFS{"rules.json": {Data: []byte("{}")}}
	repainted := config
	repainted.Files = fstest.MapFS{"ship.png": {}, ".DS_Store": {}}
	for want, c := range map[string]struct {
		config  runtime.Config
		build   string
		prepare func(*game)
	}{
		"other game data":                  {config: modded},
		"they have build 1, and this is 2": {config: config, build: "2"},
		"other actions":                    {config: config, prepare: func(g *game) { g.Actions.Define("jump") }},
		"other rules":                      {config: config, prepare: func(g *game) { g.Add(engine.Tick, "wind", func() {}) }},
		"":                                 {config: repainted},
	} {
		n := netplaytest.New(t, 1, lan)
		host := joinBusy(n, netplay.Options{Build: "1"})
		var got error
		guest := join(n, c.config, netplay.Options{Build: c.build, OnEnd: func(err error) { got = err }}, c.prepare)
		n.Run(2 * time.Second)
		if want == "" && (got != nil || host.Players() != 0b11) {
			t.Errorf("with other art: %v", got)
		}
		if want != "" && (!errors.Is(got, netplay.ErrRefused) || !strings.Contains(got.Error(), want) || guest.Shared() || len(host.Session.Members(nil)) != 1) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestAWorldThatCannotBeSharedIsTold(t *testing.T) {
	type secret struct{ Value int }
	n := netplaytest.New(t, 1, lan)
	var got error
	options := netplay.Options{OnEnd: func(err error) { got = err }}
	join(n, config, options, func(g *game) { g.World.Spawn(secret{}) })
	n.Run(time.Second)
	if !errors.Is(got, netplay.ErrWorld) || !strings.Contains(got.Error(), "secret") {
		t.Errorf("with a component that is not registered: %v", got)
	}

	n = netplaytest.New(t, 1, lan)
	joinBusy(n, netplay.Options{})
	n.Run(time.Second)
	var guest *game
	options.Check = func() error { return errors.New("no such stage") }
	options.OnEnd = func(err error) {
		got = err
		guest.Stop(nil)
	}
	guest = join(n, config, options, nil)
	n.Run(time.Second)
	if !errors.Is(got, netplay.ErrWorld) || guest.Ticks() != 0 || guest.World.Len() != 0 {
		t.Errorf("after %v, the guest is at tick %d with %d entities", got, guest.Ticks(), guest.World.Len())
	}
}

func TestEveryMachineRecordsAnOrdinaryReplay(t *testing.T) {
	n := netplaytest.New(t, 1, ordinary)
	var games []*game
	var replays []*engine.Replay
	for range 3 {
		games = append(games, join(n, config, netplay.Options{}, func(g *game) {
			g.mash(uint64(len(games)))
			replays = append(replays, g.Record("game", 1))
		}))
		n.Run(3 * time.Second)
	}
	games[1].CutOff(3 * time.Second)
	n.Run(6 * time.Second)
	n.CheckAgreement()
	for i, recorded := range replays {
		var file bytes.Buffer
		if err := recorded.Write(&file); err != nil {
			t.Fatal(err)
		}
		replay, err := engine.ParseReplay("match.replay", file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		g := offline(t)
		g.TicksPerFrame = 100
		if err := errors.Join(g.Play(replay, "game"), g.Run()); err != nil || g.World.Checksum() != games[i].World.Checksum() {
			t.Errorf("the replay of machine %d ended at tick %d, and the match at %d: %v", i, g.Ticks(), games[i].Ticks(), err)
		}
	}
}

func offline(t testing.TB) *game {
	rt, _, err := headless.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	g, err := newGame(rt)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAPauseOnlyIdlesThisMachinesPlayers(t *testing.T) {
	n := netplaytest.New(t, 1, lan)
	host := join(n, config, netplay.Options{}, nil)
	n.Run(time.Second)
	host.PressKey(input.KeyD)
	n.Run(time.Second)
	moving := host.Input().Held(host.steer.Right)
	host.Paused = true
	before := host.Ticks()
	n.Run(time.Second)
	if !moving || host.Input().Held(host.steer.Right) || host.Ticks() < before+59 {
		t.Errorf("moving before: %v; during the pause %d ticks ran with %v", moving, host.Ticks()-before, host.Input().Strengths[:4])
	}
}

func TestAStopInATickEndsEveryMachineThere(t *testing.T) {
	n := netplaytest.New(t, 1, dreadful)
	var games []*game
	for seed := range uint64(2) {
		games = append(games, join(n, config, netplay.Options{Wait: 2}, func(g *game) {
			g.mash(seed)
			g.Add(engine.Tick, "game over", func() {
				if g.shipOf(0).Shots+g.shipOf(1).Shots >= 20 {
					g.Stop(nil)
				}
			})
		}))
	}
	n.Until("the end", time.Minute, func() bool { return !slices.ContainsFunc(games, func(g *game) bool { return !g.Stopped() }) })
	if difference := games[0].World.Diff(games[1].World); difference != nil {
		t.Errorf("stopped at ticks %d and %d: %v", games[0].Ticks(), games[1].Ticks(), difference)
	}
}
