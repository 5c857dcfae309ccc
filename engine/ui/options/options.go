// Package options is the ready-made rows of a menu for sound and for the screen. The game keeps the
// settings, stores them as it likes, and calls Apply at its start. Package controls has the page for keys.
//
//	if settings.Sound.Show(u, rt) {
//		save(settings)
//	}
//
// Their words go through [ui.UI.Translate], under keys that start with "ui.".
package options

import (
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime"
)

// volumeStep is the per cent by which a press changes a volume.
const volumeStep = 10

// Sound holds the volumes, in per cent.
type Sound struct {
	Master  int `json:"master"`
	Music   int `json:"music"`
	Effects int `json:"effects"`
}

// DefaultSound returns full volumes.
func DefaultSound() Sound { return Sound{Master: 100, Music: 100, Effects: 100} }

// Level returns the volume for a setting in per cent. The ear hears even steps where the signal grows as a square.
func Level(percent int) float32 {
	percent = min(max(percent, 0), 100)
	return float32(percent*percent) / (100 * 100)
}

// Apply puts the volumes into effect.
func (s *Sound) Apply(audio runtime.Audio) {
	audio.SetMasterVolume(Level(s.Master))
	audio.SetMusicVolume(Level(s.Music))
	audio.SetEffectsVolume(Level(s.Effects))
}

// Show makes a row for each volume. It applies a change, and reports whether there was one.
func (s *Sound) Show(u *ui.UI, audio runtime.Audio) bool {
	before := *s
	u.Percent(u.Word("ui.volume", "Volume"), &s.Master, 0, volumeStep)
	u.Percent(u.Word("ui.music", "Music"), &s.Music, 0, volumeStep)
	u.Percent(u.Word("ui.effects", "Effects"), &s.Effects, 0, volumeStep)
	if *s == before {
		return false
	}
	s.Apply(audio)
	return true
}

// Window is the part of a runtime that [Screen.Show] needs.
type Window interface {
	runtime.Window
	Capabilities() runtime.Capabilities
}

// Screen says how the picture is shown.
type Screen struct {
	Fullscreen bool `json:"fullscreen"`
	// WholePixels enlarges the picture only by whole numbers.
	WholePixels bool `json:"wholePixels"`
	VSync       bool `json:"vsync"`
}

// DefaultScreen returns a window that the picture fills, with vsync.
func DefaultScreen() Screen { return Screen{VSync: true} }

// Apply puts the settings into effect.
func (s *Screen) Apply(window runtime.Window) {
	scaling := runtime.ScaleSmooth
	if s.WholePixels {
		scaling = runtime.ScaleWhole
	}
	window.SetScaling(scaling)
	window.SetVSync(s.VSync)
	window.SetFullscreen(s.Fullscreen)
}

// Show makes a row for each setting. It applies a change, and reports whether there was
// one. That includes the player's leaving fullscreen by the system's own key.
// Where there is no fullscreen, as on an iPhone, it has no row.
func (s *Screen) Show(u *ui.UI, window Window) bool {
	before := *s
	off, on := u.Word("ui.off", "Off"), u.Word("ui.on", "On")
	s.Fullscreen = window.IsFullscreen()
	if window.Capabilities().Fullscreen {
		u.Switch(u.Word("ui.fullscreen", "Fullscreen"), &s.Fullscreen, off, on)
	}
	u.Switch(u.Word("ui.wholePixels", "Whole pixels"), &s.WholePixels, off, on)
	u.Switch(u.Word("ui.vsync", "Vsync"), &s.VSync, off, on)
	if *s == before {
		return false
	}
	s.Apply(window)
	return true
}
