package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// musicLevel is the music's volume at 100%, which leaves room above it for the effects.
const musicLevel = 0.75

var tabNames = []string{"Sound", "Screen", "Assist", "1P keys", "2P keys"}

// firstControlsTab is the first player's.
const firstControlsTab = 3

func (m *Menus) optionsPage() *page {
	p := m.newPage(stack.Scene{
		Name: "options",
		Enter: func() {
			m.page.focus = 0
			m.rt.ResumeMusic() // so that its volume can be set by ear
		},
		Update: m.ageCapture,
		Leave: func() {
			if m.engine.Paused && !m.inMatch() {
				m.rt.PauseMusic()
			}
		},
		Draw: m.drawOptions,
	})
	p.ignoresInput = func() bool { return m.controls.capture != idle }
	return p
}

func (m *Menus) drawOptions() {
	m.shade(0.4)
	m.panel(geom.R(30, 34, 420, 194), "Options")
	m.tabs(geom.R(50, 58, 380, rowHeight), &m.tab, tabNames, "Left or right: another page")
	m.rule(44, 436, 78)
	if m.tab >= firstControlsTab {
		m.drawControls(m.tab - firstControlsTab)
	} else {
		before := m.profile.Settings
		m.u.Theme.Gap = 9
		m.drawPreview(geom.V(108, 150))
		m.column(geom.R(176, 98, 260, 120))
		m.drawSettings()
		m.u.EndScroll()
		m.u.Theme.Gap = 1
		if m.profile.Settings != before {
			m.applySettings()
		}
	}
	m.footer("", "Back")
	m.popOnBack(blinds)
	m.drawCapture()
}

func (m *Menus) drawSettings() {
	switch s := &m.profile.Settings; m.tab {
	case 0:
		m.percent("Volume", &s.Sound.Master, 0, "The loudness of everything")
		m.percent("Music", &s.Sound.Music, 0, "The loudness of the music")
		m.percent("Effects", &s.Sound.Effects, 0, "The loudness of shots, blasts and menus")
	case 1:
		on := m.rt.IsFullscreen()
		if m.toggle("Fullscreen", &on, "F11 does this at any time") {
			m.setFullscreen(on)
		}
		m.either("Scaling", &s.Screen.WholePixels, "Fill", "Whole", "Fill the window, or enlarge by whole numbers")
		if m.toggle("Vsync", &s.Screen.VSync, "Wait for the display, so that nothing tears") {
			m.rt.SetVSync(s.Screen.VSync)
		}
		m.toggle("CRT", &s.Screen.CRT, "The lines and glow of a picture tube")
	default:
		m.toggle("1P autofire", &s.Assist.Autofire[0], "Hold fire to shoot. Let go to charge the beam")
		m.toggle("2P autofire", &s.Assist.Autofire[1], "Hold fire to shoot. Let go to charge the beam")
		m.percent("Game speed", &s.Assist.Speed, 50, "Slows down everything in flight")
		m.toggle("Less flash", &s.Assist.LessFlash, "No hit flashes, and no blinking")
		m.percent("Screen shake", &s.Assist.Shake, 0, "How hard blasts shake the picture")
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
	// The ear hears even steps where the signal grows as a square.
	level := func(percent int) float32 { return float32(percent*percent) / (100 * 100) }
	m.rt.SetMasterVolume(level(s.Sound.Master))
	m.rt.SetMusicVolume(musicLevel * level(s.Sound.Music))
	m.rt.SetEffectsVolume(level(s.Sound.Effects))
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
			m.notify("Cannot use shaders/crt.kage")
		}
	}
	m.rt.SetScaling(scaling)
	m.rt.SetScreenShader(shader)
}
