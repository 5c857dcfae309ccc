package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/options"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// musicLevel is the music's volume at 100%, which leaves room above it for the effects.
const musicLevel = 0.75

var tabNames = []string{"options.sound", "options.screen", "options.assist", "options.firstKeys", "options.secondKeys"}

// firstControlsTab is the first player's.
const firstControlsTab = 3

func (m *Menus) optionsPage() *page {
	p := m.newPage(stack.Scene{
		Name: "options",
		Enter: func() {
			m.focusOn(0)
			m.rt.ResumeMusic() // so that its volume can be set by ear
		},
		Update: m.ageCapture,
		Leave: func() {
			m.controls.capture.Cancel()
			if m.engine.Paused && !m.inMatch() {
				m.rt.PauseMusic()
			}
		},
		Draw: m.drawOptions,
	})
	p.ignoresInput = func() bool { return m.controls.capture.Active() }
	return p
}

func (m *Menus) drawOptions() {
	m.shade(0.4)
	m.panel(geom.R(30, 34, 420, 194), "options.heading")
	m.tabs(geom.R(50, 58, 380, rowHeight), &m.tab, tabNames, "options.tabsHint")
	m.rule(44, 436, 78)
	m.controls.onSlot = false
	if m.tab >= firstControlsTab {
		m.drawControls(m.tab - firstControlsTab)
	} else {
		before := m.profile.Settings
		gap := m.u.Theme.Gap
		m.u.Theme.Gap = 9
		m.drawPreview(geom.V(108, 150))
		m.u.BeginColumn(geom.R(176, 98, 260, 120))
		m.drawSettings()
		m.u.EndColumn()
		m.u.Theme.Gap = gap
		if m.profile.Settings != before {
			m.applySettings()
		}
	}
	m.footer("", "common.back")
	if m.controls.onSlot {
		m.prompt(ui.Alternate, "controls.clear")
		m.prompt(ui.Accept, "controls.change")
	}
	m.popOnBack(blinds)
	m.drawCapture()
}

func (m *Menus) drawSettings() {
	switch s := &m.profile.Settings; m.tab {
	case 0:
		m.percent("options.volume", &s.Sound.Master, 0, "options.volumeHint")
		m.percent("options.music", &s.Sound.Music, 0, "options.musicHint")
		m.percent("options.effects", &s.Sound.Effects, 0, "options.effectsHint")
	case 1:
		on := m.rt.IsFullscreen()
		if m.rt.Capabilities().Fullscreen && m.toggle("options.fullscreen", &on, "options.fullscreenHint") {
			m.setFullscreen(on)
		}
		m.either("options.scaling", &s.Screen.WholePixels, "options.fill", "options.whole", "options.scalingHint")
		if m.toggle("options.vsync", &s.Screen.VSync, "options.vsyncHint") {
			m.rt.SetVSync(s.Screen.VSync)
		}
		m.toggle("options.crt", &s.Screen.CRT, "options.crtHint")
		m.languageItem(true)
	default:
		m.toggle("options.firstAutofire", &s.Assist.Autofire[0], "options.autofireHint")
		m.toggle("options.secondAutofire", &s.Assist.Autofire[1], "options.autofireHint")
		m.percent("options.speed", &s.Assist.Speed, 50, "options.speedHint")
		m.toggle("options.lessFlash", &s.Assist.LessFlash, "options.lessFlashHint")
		m.percent("options.shake", &s.Assist.Shake, 0, "options.shakeHint")
	}
}

func (m *Menus) setFullscreen(on bool) {
	m.profile.Settings.Screen.Fullscreen = on
	m.rt.SetFullscreen(on)
}

func (m *Menus) applyAssists() {
	assist := &m.profile.Settings.Assist
	for seat := range m.game.Assists {
		m.game.Assists[seat] = rules.Assists{Autofire: assist.Autofire[seat], LessFlash: assist.LessFlash}
	}
}

// applySettings puts the settings into effect, except fullscreen and vsync, which the window opens with.
func (m *Menus) applySettings() {
	s := &m.profile.Settings
	m.rt.SetMasterVolume(options.Level(s.Sound.Master))
	m.rt.SetMusicVolume(musicLevel * options.Level(s.Sound.Music))
	m.rt.SetEffectsVolume(options.Level(s.Sound.Effects))
	m.applyAssists()
	m.view.Options.Shake = float32(s.Assist.Shake) / 100
	m.noBlinking = s.Assist.LessFlash

	scaling, shader := runtime.ScaleSmooth, runtime.ShaderID(0)
	if s.Screen.WholePixels {
		scaling = runtime.ScaleWhole
	}
	if s.Screen.CRT {
		var err error
		shader, err = m.rt.LoadShader("shaders/crt.kage")
		if err != nil {
			m.options.Log.Warn("playing without the CRT effect", "cause", err)
			m.notify(m.say("options.crtUnusable"))
		}
	}
	m.rt.SetScaling(scaling)
	m.rt.SetScreenShader(shader)
}
