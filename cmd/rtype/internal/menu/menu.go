// Package menu is everything around the play: the title, options, online lobby, pause, continue, ending and high scores.
//
// Menus are outside the simulation. They reach it only through commands, so a replay
// holds their choices. Their time is the simulation's ticks, so a run with no input is
// the same on any machine. Only a pause and online play count frames.
package menu

import (
	"cmp"
	"log/slog"

	"github.com/sortie/sortie/cmd/rtype/internal/autopilot"
	"github.com/sortie/sortie/cmd/rtype/internal/online"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/cmd/rtype/internal/view"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/touch"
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
	// RelayOnly forbids direct play online, whatever the player's settings.
	RelayOnly bool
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
	match   *online.Match

	stack stack.Stack
	pages pages
	// page is the top of the stack.
	page *page
	// The page ignores the player in the frame in which it is arriving, and once it is leaving.
	arriving, leaving bool

	// live is set for one draw in each frame. Any further picture, such as a screenshot, must take no input.
	live bool
	// listening says that the draw in progress takes input.
	listening bool
	hint      string  // of the widget that has the focus
	footerEnd float32 // where the next prompt of the footer ends
	mouse     mouse
	touch     *touch.Controls
	// pauseClicked says that the flight's pause button has been clicked, and the menu is still to open.
	pauseClicked bool
	// menuKeys are the players' keys for flying and firing, which work the menus too.
	menuKeys engine.Actions
	// unattended says that the window has lost the focus or left fullscreen, or a gamepad
	// has been unplugged, and nothing has been pressed since.
	unattended bool
	// pending is a command that has been sent, and that no tick has carried out yet.
	pending engine.Command

	setup      rules.Setup // of the next game
	starting   bool        // the next game is to start when the flight page comes to the top
	flown      bool        // the player has been in the present game, and so is shown its end
	demosShown int
	titleFocus int // the widget that had the focus when the title was last drawn
	tab        int // of the options
	controls   controlsPage
	scores     scores
	connection connection
	notice     notice
}

type pages struct {
	title, attract, difficulty, briefing, howToPlay, options, scores, credits *page
	flight, pause, abandon, quit, continueOffer, gameOver                     *page
	ending, endCredits, initials, language                                    *page
	online, join, connecting, failure, lobby, invite                          *page
}

// Install adds the menus to a game, on the page that suits its session. Call [Menus.Close] at the end.
func Install(e *engine.Engine, game *rules.Game, v *view.View, p *profile.Profile, match *online.Match, options Options) (*Menus, error) {
	m := &Menus{
		options: options, engine: e, game: game, session: game.Session, view: v, profile: p, match: match,
		setup: rules.Setup{Stage: options.Stage}, scores: scores{table: tableOf(rules.Normal)},
	}
	if err := m.load(e.Runtime); err != nil {
		return nil, err
	}
	m.mouse = mouse{IRuntime: m.rt}
	m.rt.SetCursorVisible(false)
	m.u = ui.New(&m.mouse, m.theme)
	m.words = v.Words
	m.touch = touch.Install(e)
	m.controls.table = newBindingTable(e.Actions, &game.Controls)
	m.pages = pages{
		title: m.titlePage(), attract: m.attractPage(), difficulty: m.difficultyPage(), options: m.optionsPage(),
		briefing: m.briefingPage(), howToPlay: m.howToPlayPage(), scores: m.scoresPage(), initials: m.initialsPage(),
		flight: m.flightPage(), pause: m.pausePage(), abandon: m.abandonPage(), quit: m.quitPage(),
		continueOffer: m.continuePage(), gameOver: m.gameOverPage(),
		ending: m.endingPage(), endCredits: m.endCreditsPage(), credits: m.creditsPage(),
		online: m.onlinePage(), join: m.joinPage(), connecting: m.connectingPage(), failure: m.failurePage(),
		lobby: m.lobbyPage(), invite: m.invitePage(), language: m.languagePage(),
	}
	m.u.FocusOn(m.pages.difficulty.Name, tableOf(rules.Normal))
	m.applyLanguage()
	p.LoadControls(e.Actions)
	game.Controls.DropTakenDefaults(e.Actions)
	m.readBindings()
	m.applySettings()
	if !options.Watching {
		pilot := autopilot.New(e, game)
		e.AddController("attract mode", func(seat int, in engine.Input) engine.Input {
			if m.page == m.pages.attract {
				return pilot.Control(seat, in)
			}
			return in
		})
	}
	m.reset(m.pageOfSession(), cut)
	m.stack.Update(0)

	e.Add(engine.Frame, "menus", m.frame)
	e.Add(engine.Final, "menus", m.finalTick)
	e.Prepend(engine.Draw, "menus listen", func() { m.live = true })
	v.Over(m.draw)
	e.Add(engine.Overlay, "touch", m.arrangeTouch)
	m.rt.OnHidden(m.store)
	return m, nil
}

// Page returns the name of the page that is showing.
func (m *Menus) Page() string { return m.page.Name }

// Close stores the score of a game that is still going on, and tries again to store what could not be stored before.
func (m *Menus) Close() {
	m.store()
	m.reportProblems()
}

func (m *Menus) store() {
	m.storeScores()
	m.profile.Flush()
}

// send has the simulation carry out a command in one of the next ticks.
func (m *Menus) send(command engine.Command) {
	m.engine.Send(0, command)
	if !m.engine.Shared() {
		m.pending = command
	}
}

// countsFrames reports whether the menus keep time by frames, as the ticks are paused or may stall or jump.
func (m *Menus) countsFrames() bool { return m.engine.Paused || m.engine.Shared() }

func (m *Menus) finalTick() {
	if m.engine.Input().Command == m.pending {
		m.pending = engine.Command{}
	}
	m.trackScores()
	m.announceCrew()
	if !m.engine.Shared() {
		m.advance(1)
	}
}

func (m *Menus) frame() {
	m.mouse.watch()
	m.readEvents()
	m.reportProblems()
	m.watchMatch()
	m.announceReconnection()
	flying := m.page == m.pages.flight
	if m.wantsPause() {
		m.unattended = false
		m.push(m.pages.pause, cut)
		m.stack.Update(0)
	}
	m.pauseClicked = false
	if m.countsFrames() {
		m.advance(min(float32(m.rt.FrameTime().Seconds()*engine.TickRate), engine.MaxCatchUp))
	}
	m.engine.Speed = 1
	if flying {
		m.engine.Speed = float64(m.profile.Settings.Assist.Speed) / 100
	}
}

func (m *Menus) readEvents() {
	for _, event := range m.rt.Events() {
		switch event.Kind {
		case input.FullscreenLeft:
			m.profile.Settings.Screen.Fullscreen = false
			m.unattended = true
		case input.FocusLost, input.PadDisconnected:
			m.unattended = true
		case input.FocusGained, input.KeyPressed, input.PadButtonPressed, input.MousePressed, input.TouchBegan:
			m.unattended = false
		}
	}
	if m.rt.KeyWentDown(input.KeyF11) {
		m.setFullscreen(!m.rt.IsFullscreen())
	}
}

// wantsPause reports whether to open the pause menu now. Online, where that stops nothing, only the player opens it.
func (m *Menus) wantsPause() bool {
	flying := m.page == m.pages.flight
	automatic := m.unattended && !m.options.Watching && !m.engine.Shared()
	switch {
	case m.leaving:
		return false
	case automatic:
		return flying || m.page == m.pages.continueOffer
	}
	return flying && (m.pausePressed() || m.pauseClicked)
}

func (m *Menus) pausePressed() bool { return m.engine.FrameInput().Pressed(m.game.Controls.Pause) }

func (m *Menus) advance(ticks float32) {
	if m.countsFrames() {
		m.clock += float64(ticks)
	} else {
		m.clock = float64(m.engine.Ticks())
	}
	m.page.age += ticks
	m.notice.left = max(m.notice.left-ticks, 0)
	m.stack.Update(ticks)
}

func (m *Menus) draw() {
	u, live := m.u, m.live
	m.live = false
	u.Font = m.words.Font()
	m.pen.Font = cmp.Or(u.Font, u.Theme.Font)
	m.rt.ResetCamera()
	if live {
		u.Held = m.heldCommands()
		u.Begin(screen)
	} else {
		u.BeginStill(screen)
	}
	u.Page(m.page.Name)
	m.hint = ""
	m.listening = live && !m.arriving && !m.leaving && !m.page.ignoresInput()
	if live && !m.listening {
		u.IgnoreInput()
	}
	if live {
		m.stepCapture()
	}
	m.stack.Draw(m.rt)
	m.drawNotice()
	u.End()
	m.arriving = m.arriving && !live
	m.profile.SaveSettings()
}
