package runtime

import (
	"sync"

	"github.com/sortie/sortie/assets"
)

// lateLoaders adds the loaders of fonts and audio to the runtime's manager in the first call that needs
// them. A program that has no such call then links none of their decoders, which matters on the web.
type lateLoaders struct {
	fonts, audio sync.Once
}

// withFonts returns m, ready to load fonts.
func (l *lateLoaders) withFonts(m *assets.Manager) *assets.Manager {
	l.fonts.Do(func() { assets.RegisterFonts(m.Loaders()) })
	return m
}

// withAudio returns m, ready to load sounds and music.
func (l *lateLoaders) withAudio(m *assets.Manager) *assets.Manager {
	l.audio.Do(func() { assets.RegisterAudio(m.Loaders()) })
	return m
}
