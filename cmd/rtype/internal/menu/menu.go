// Package menu is everything around the play: the title, options, pause, continue, ending and high scores.
//
// Menus are outside the simulation. They reach it only through [rules.Orders],
// so a replay holds their choices. Their time is the simulation's ticks, so a
// run with no input is the same on any machine; only a pause counts frames.
package menu

import (
	"log/slog"

	"github.com/sortie/sortie/cmd/rtype/internal/autopilot"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/cmd/rtype/internal/view"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime/input"
)

// Options say how the game was started.
type Options struct {
	// Watching means that a demo or a replay is in control. The menus only show what it does, and can pause it.
	Watching bool
	// Stage is where a new game begins.
	Stage int
	// Unranked keeps games out of the high scores.
	Unranked bool
	// Log gets the details of what the player is told in one line.
	Log *slog.Logger
}

// Menus shows one page at a time over the game.
type Menus struct {
	skin
	options Options
	engine  *engine.Engine
	game    *rules.Game
	session *rules.Session
	view    *view.View
	profile *profile.Profile

	stack stack.Stack
	pages pages
	// page is the top of the stack. It ignores the player in the frame of its arrival, and once it has asked to leave.
	page              *page
	arriving, leaving bool

	// u is the kit of the draw in progress: live once a frame, and still for any further picture, which must take no input.
	u, live, still *ui.UI
	listening      bool
	// refocus says that the page has moved its own focus. While steering, the kit's follows the page's.
	refocus, steering bool
	widgets           int    // drawn so far
	hint              string // of the widget that has the focus
	mouse             mouse
	// commands are the players' own keys, where the kit would not know them.
	commands engine.Actions
	// away says that the window has lost the focus, or a gamepad has gone, and nothing has been pressed since.
	away bool

	setup      rules.Setup // of the next game
	starting   bool        // that game, when the flight comes to the top
	attraction int         // how many have been shown
	tab        int
	controls   controls
	scores     scores
	notice     notice
}

type pages struct {
	title, attract, difficulty, briefing, howToPlay, options, scores, credits *page
	flight, pause, abandon, resume, gameOver, ending, roll, initials          *page
}

// Install adds the menus to a game, on the page that suits its session. Unless it is
// only watching, it becomes the engine's Controller. Call [Menus.Close] at the end.
func Install(e *engine.Engine, game *rules.Game, v *view.View, p *profile.Profile, options Options) (*Menus, error) {
	m := &Menus{options: options, engine: e, game: game, session: game.Session, view: v, profile: p, setup: rules.Setup{Stage: options.Stage}, scores: scores{table: 1}}
	if err := m.load(e.Runtime); err != nil {
		return nil, err
	}
	m.mouse = mouse{IRuntime: m.rt, shown: true}
	m.live = ui.New(&m.mouse, m.theme())
	m.still = ui.New(&m.mouse, m.theme())
	m.pages = pages{
		title: m.titlePage(), attract: m.attractPage(), difficulty: m.difficultyPage(), options: m.optionsPage(),
		briefing: m.briefingPage(), howToPlay: m.howToPlayPage(), scores: m.scoresPage(), initials: m.initialsPage(),
		flight: m.flightPage(), pause: m.pausePage(), abandon: m.abandonPage(), resume: m.continuePage(), gameOver: m.gameOverPage(),
		ending: m.endingPage(), roll: m.rollPage(), credits: m.creditsPage(),
	}
	p.LoadControls(e.Actions)
	m.readBindings()
	m.applySettings()
	if !options.Watching {
		pilot := autopilot.New(e.World, game)
		e.Controller = func(in engine.Input) engine.Input {
			game.Orders.Autofire = p.Settings.Assist.Autofire
			if m.page == m.pages.attract {
				in = pilot.Input()
				game.Orders.Autofire = [rules.MaxPlayers]bool{}
			}
			return game.Orders.Apply(in)
		}
	}
	m.reset(m.pageOfSession(), cut)
	m.stack.Update(0)

	e.Add(engine.Frame, "menus", m.frame)
	e.Add(engine.AfterTick, "menus", func() { m.advance(1) })
	m.u = m.still
	e.Prepend(engine.Draw, "menus listen", func() { m.u = m.live })
	v.Over(m.draw)
	return m, nil
}

// Page returns the name of the page that is showing.
func (m *Menus) Page() string { return m.page.Name }

// Close saves what has not been saved yet: options that are still open, and a score that is still without initials.
func (m *Menus) Close() {
	m.closeScores()
	m.profile.SaveSettings()
	m.reportProblems()
}

func (m *Menus) frame() {
	m.mouse.watch()
	for _, event := range m.rt.Events() {
		switch event.Kind {
		case input.FocusLost, input.PadDisconnected:
			m.away = !m.options.Watching
		case input.FocusGained, input.KeyPressed, input.PadButtonPressed:
			m.away = false
		}
	}
	if m.rt.KeyWentDown(input.KeyF11) {
		m.setFullscreen(!m.rt.IsFullscreen())
	}
	m.reportProblems()
	flying := m.page == m.pages.flight
	if !m.leaving && (m.away && (flying || m.page == m.pages.resume) || flying && m.pausePressed()) {
		m.away = false
		m.push(m.pages.pause, cut)
		m.stack.Update(0)
	}
	if m.engine.Paused {
		m.advance(min(float32(m.rt.FrameTime().Seconds()*engine.TickRate), engine.MaxCatchUp))
	}
	m.engine.Speed = 1
	if flying {
		m.engine.Speed = float64(m.profile.Settings.Assist.Speed) / 100
	}
}

func (m *Menus) pausePressed() bool { return m.engine.FrameInput().Pressed(m.game.Controls.Pause) }

// quitIfAsked closes the window if the player has pressed the key for that.
func (m *Menus) quitIfAsked() {
	if m.listening && m.engine.FrameInput().Pressed(m.game.Controls.Quit) {
		m.rt.CloseWindow()
	}
}

func (m *Menus) advance(ticks float32) {
	m.clock += float64(ticks)
	if !m.engine.Paused {
		m.clock = float64(m.engine.Ticks())
	}
	m.page.age += ticks
	m.notice.left = max(m.notice.left-ticks, 0)
	m.stack.Update(ticks)
}

func (m *Menus) draw() {
	u, live := m.u, m.u == m.live
	if live {
		u.Held = m.heldCommands()
	}
	if m.page == m.pages.initials && !m.mouse.padLast {
		u.Held = 0 // letters are for typing
	}
	m.rt.ResetCamera()
	u.Begin(screen)
	m.widgets = 0
	m.hint = ""
	m.listening = live && !m.arriving && !m.leaving && !m.page.deaf()
	if !m.listening {
		u.Reset()
	}
	m.steering = !m.listening || m.refocus
	m.refocus = m.refocus && !live
	m.stack.Draw(m.rt)
	u.End()
	m.drawNotice()
	m.u = m.still
	m.arriving = m.arriving && !live
}
