package mixer

import (
	"cmp"
	"time"
)

const (
	// MaxVoices is how many clips play at once. Tracks do not count.
	MaxVoices = 128
	// maxStreams is how many tracks play at once, in overlapping cross-fades.
	maxStreams = 4
	// MaxLayers is the most layers of a track, the first included.
	MaxLayers = 8
)

// An ID names a voice. Zero is none, and no ID is used twice.
type ID uint64

// A Clip is interleaved samples at [Rate], in one or two channels. The mixer
// reads them for as long as the clip plays.
type Clip struct {
	Samples  []float32
	Channels int
}

func (c Clip) frames() int64 { return int64(len(c.Samples) / c.Channels) }

// A Track is a signal in one or two channels that is decoded as it plays. Open
// and its Reader are called on a goroutine of the track's own.
type Track struct {
	Channels int
	Open     func() (Reader, error)
}

// Options say how a voice starts.
type Options struct {
	Tag                uint32 // the caller's name for what is played
	Volume, Pan, Pitch float32
	FadeIn             time.Duration
	Loop               bool // for clips; a track's Reader does its own looping
	Priority           int  // for clips
	// Gain and Tuning, unless they are 0, multiply the volume and the pitch, whatever those are later set to.
	Gain, Tuning float32
	// Output is the bus to play on, if Routed is set. Otherwise that is the voice's own: Music or Effects.
	Output Bus
	Routed bool
	// Limit, unless it is 0, is the most clips with this Set that play at once.
	Limit int
	Set   uint32
}

// A Generator makes a signal as it is needed, on the goroutine that mixes.
type Generator interface {
	// Generate fills interleaved stereo at [Rate], which is silent at first, and reports whether there is more to come.
	Generate(stereo []float32) (more bool)
}

// Play starts a clip as an effect. If MaxVoices are playing it takes the
// place of the least important one. It returns zero if there is nothing to
// play, or if all of them have a higher priority.
func (m *Mixer) Play(clip Clip, o Options) ID { return m.play(voice{clip: clip, loop: o.Loop}, o) }

// Generate is Play for a signal that is made as it plays. Its pitch cannot be changed.
func (m *Mixer) Generate(g Generator, o Options) ID {
	return m.play(voice{clip: Clip{make([]float32, len(block{})), 2}, loop: true, generator: g}, o)
}

func (m *Mixer) play(v voice, o Options) ID {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(v.clip.Samples) == 0 {
		return 0
	}
	m.limit(o.Set, o.Limit)
	if !m.makeRoom(Effects, MaxVoices, o.Priority) {
		return 0
	}
	v.kind = Effects
	v.priority = o.Priority
	m.last++
	m.start(v, o)
	return m.last
}

// limit stops the oldest clips of a set, so that with one more there are at most so many.
func (m *Mixer) limit(set uint32, most int) {
	if most <= 0 {
		return
	}
	for i := len(m.voices) - 1; i >= 0; i-- {
		if v := &m.voices[i]; v.kind == Effects && v.set == set && !v.leaving() {
			most--
			if most <= 0 {
				v.stop(rampBlocks)
			}
		}
	}
	m.sweep()
}

// Stream starts a track as music, with any further layers in step with it and silent at first.
func (m *Mixer) Stream(track Track, o Options, layers ...Track) ID {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.makeRoom(Music, maxStreams, 0)
	m.last++
	for layer, t := range append([]Track{track}, layers...) {
		s := m.startStream(t, o.Tag)
		m.start(voice{kind: Music, layer: layer, clip: s.ring, loop: true, stream: s}, o)
	}
	return m.last
}

func (m *Mixer) startStream(track Track, tag uint32) *stream {
	s := newStream(track.Channels)
	m.decoders.Go(func() {
		s.decode(track.Open, func(err error) {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.failures = append(m.failures, Failure{tag, err})
		})
	})
	return s
}

// start adds a voice with the latest ID.
func (m *Mixer) start(v voice, o Options) {
	v.id = m.last
	v.set = o.Set
	v.output = m.buses[v.kind]
	if o.Routed {
		v.output = m.buses[o.Output]
	}
	if v.layer == 0 {
		v.level.set(clamp(cmp.Or(o.Gain, 1), 0, maxVolume, 1), 0)
	}
	v.tuning = cmp.Or(o.Tuning, 1)
	v.tag = o.Tag
	v.setPitch(o.Pitch)
	v.volume.set(clamp(o.Volume, 0, maxVolume, 0), 0)
	v.pan.set(clamp(o.Pan, -1, 1, 0), 0)
	if o.FadeIn > 0 {
		v.fade.set(1, fadeBlocks(o.FadeIn))
	} else {
		v.fade.set(1, 0)
	}
	m.voices = append(m.voices, v)
}

// makeRoom reports whether a voice of the given priority can start on a bus,
// and stops another if that is what it takes.
func (m *Mixer) makeRoom(bus Bus, limit, priority int) bool {
	if len(m.voices) < limit {
		return true
	}
	var victim *voice
	playing := 0
	for i := range m.voices {
		if v := &m.voices[i]; v.kind == bus && v.layer == 0 && !v.leaving() {
			playing++
			if victim == nil || v.yieldsBefore(victim) {
				victim = v
			}
		}
	}
	if playing < limit {
		return true
	}
	if !victim.stopping && victim.priority > priority {
		return false
	}
	for i := range m.voices {
		if v := &m.voices[i]; v.id == victim.id {
			v.stop(rampBlocks)
		}
	}
	m.sweep()
	return true
}

// yieldsBefore reports whether v is less important than an older voice.
func (v *voice) yieldsBefore(older *voice) bool {
	switch {
	case v.stopping != older.stopping:
		return v.stopping
	case v.priority != older.priority:
		return v.priority < older.priority
	default:
		return older.loop && !v.loop
	}
}

// ReplaceClip restarts the looping voices with a tag on a new clip, under the
// same IDs. The others end soon enough by themselves.
func (m *Mixer) ReplaceClip(tag uint32, clip Clip) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range len(m.voices) {
		if v := &m.voices[i]; v.kind == Effects && v.tag == tag && v.loop && !v.stopping {
			if len(clip.Samples) == 0 {
				v.stop(rampBlocks)
			} else {
				m.restart(i, clip, nil)
			}
		}
	}
	m.sweep()
}

// ReplaceTrack restarts a track's voice on new tracks, one for each of its layers, under the same ID.
func (m *Mixer) ReplaceTrack(id ID, layers ...Track) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range len(m.voices) {
		if v := &m.voices[i]; v.id == id && !v.stopping {
			s := m.startStream(layers[v.layer], v.tag)
			m.restart(i, s.ring, s)
		}
	}
	m.sweep()
}

// restart cross-fades voice i to new samples, while a copy of it, with no ID, fades the old ones out.
func (m *Mixer) restart(i int, clip Clip, s *stream) {
	v := &m.voices[i]
	old := *v
	old.id = 0
	old.stop(rampBlocks)
	v.clip = clip
	v.stream = s
	v.frame = 0
	v.fraction = 0
	v.heard = false
	v.fade.value = 0
	v.fade.set(1, max(v.fade.blocks, rampBlocks))
	m.voices = append(m.voices, old)
}
