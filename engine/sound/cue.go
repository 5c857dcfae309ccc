package sound

import (
	"time"

	"github.com/sortie/sortie/runtime"
)

// musicFade is the time in which one [Music] gives way to another.
const musicFade = time.Second

// Cue is the component that plays a sound once on its entity, at the end of the tick, and is then
// removed. It gives a prefab, such as an explosion's, its sound with no code. The entity needs a Transform.
type Cue struct {
	Sound runtime.SoundID
}

// Needs implements [engine.Dependent].
func (Cue) Needs() string { return installCall }

// Music is the component that loops a track for as long as its entity lives. Since it is in
// the world, the right track also plays after a load, a rewind, or joining a match.
type Music struct {
	// Track may be zero, for silence.
	Track runtime.MusicID
	// Priority chooses among several: the highest plays, and of equals that with the lowest entity index.
	Priority int
}

// Needs implements [engine.Dependent].
func (Music) Needs() string { return installCall }

func (s *System) playCues() {
	for e, row := range s.cues.All() {
		if cue := row.Get(); cue.Sound != 0 {
			s.PlayOn(cue.Sound, e)
		}
		s.cued.Remove(e)
	}
}

// followMusic changes to the track that the world asks for. A world that has no Music leaves the game's own alone.
func (s *System) followMusic() {
	var chosen *Music
	var chosenIndex int
	for e, row := range s.tracks.All() {
		m := row.Get()
		if chosen == nil || m.Priority > chosen.Priority || m.Priority == chosen.Priority && e.Index() < chosenIndex {
			chosen = m
			chosenIndex = e.Index()
		}
	}
	var wanted runtime.MusicID
	if chosen != nil {
		wanted = chosen.Track
	}
	rt := s.engine.Runtime
	playing := rt.CurrentMusic()
	switch {
	case wanted == playing:
	case wanted != 0:
		rt.CrossFadeMusic(wanted, true, musicFade)
	case chosen != nil || playing == s.track:
		rt.FadeOutMusic(musicFade)
	}
	s.track = wanted
}
