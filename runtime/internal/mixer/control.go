package mixer

import "time"

// A Selection picks the voices that a call acts on. The zero value picks none.
type Selection struct {
	id  ID
	bus Bus
	tag uint32
}

// One selects a voice.
func One(id ID) Selection { return Selection{id: id} }

// All selects the voices of Music or Effects.
func All(bus Bus) Selection { return Selection{bus: bus} }

// Tagged selects the voices of Music or Effects that have a tag, other than zero.
func Tagged(bus Bus, tag uint32) Selection { return Selection{bus: bus, tag: tag} }

func (s Selection) has(v *voice) bool {
	if s.id != 0 {
		return v.id == s.id
	}
	return v.kind == s.bus && (s.tag == 0 || v.tag == s.tag || v.set == s.tag)
}

func (m *Mixer) each(s Selection, do func(*voice)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	finished := false
	for i := range m.voices {
		if v := &m.voices[i]; s.has(v) {
			do(v)
			finished = finished || v.finished
		}
	}
	if finished {
		m.sweep()
	}
}

// Stop fades voices out, over 10 ms at least, and ends them.
func (m *Mixer) Stop(s Selection, fade time.Duration) {
	blocks := fadeBlocks(fade)
	m.each(s, func(v *voice) { v.stop(blocks) })
}

// SetPaused holds voices where they are, or lets them go on.
func (m *Mixer) SetPaused(s Selection, paused bool) {
	m.each(s, func(v *voice) { v.paused = paused })
}

// SetVolume sets the volume of voices, from 0 to maxVolume.
func (m *Mixer) SetVolume(s Selection, volume float32) {
	m.each(s, func(v *voice) { v.change(&v.volume, clamp(volume, 0, maxVolume, 0)) })
}

// SetLayerVolume fades one layer of a track to a volume, over 10 ms at least.
func (m *Mixer) SetLayerVolume(id ID, layer int, volume float32, fade time.Duration) {
	m.each(One(id), func(v *voice) {
		blocks := fadeBlocks(fade)
		if !v.heard && fade <= 0 {
			blocks = 0
		}
		if v.layer == layer {
			v.level.set(clamp(volume, 0, maxVolume, 0), blocks)
		}
	})
}

// SetPan moves voices between left, -1, and right, 1.
func (m *Mixer) SetPan(s Selection, pan float32) {
	m.each(s, func(v *voice) { v.change(&v.pan, clamp(pan, -1, 1, 0)) })
}

// SetPitch sets the speed of voices, from minPitch to maxPitch.
func (m *Mixer) SetPitch(s Selection, pitch float32) {
	m.each(s, func(v *voice) { v.setPitch(pitch) })
}

// Status describes a voice. It is zero once the voice has ended or been stopped.
type Status struct {
	Active, Paused bool
	Frame          int64 // the next to be mixed, counted through every loop
}

// Playing reports whether the voice is active and not paused.
func (s Status) Playing() bool { return s.Active && !s.Paused }

// Status returns the state of a voice.
func (m *Mixer) Status(id ID) (status Status) {
	m.each(One(id), func(v *voice) {
		if !v.stopping && v.layer == 0 {
			status = Status{true, v.paused, v.frame}
		}
	})
	return status
}
