package mixer

import "slices"

// MaxForecast is the most frames that [Mixer.Forecast] can give at the usual pitch.
const MaxForecast = ringFrames

// Forecast fills p with what reading would give next if only the music went on and nothing were changed, and
// returns how many bytes that is. It stops where the decoders have got to, and gives nothing if no music plays.
// Fades, volumes and filters apply; reverb and a game's own effects do not. It changes nothing that is read later.
//
// A device that may not be fed in time, as in a browser, plays the forecast meanwhile.
func (m *Mixer) Forecast(p []byte) int {
	m.reading.Lock()
	defer m.reading.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	shadow, blocks := m.copyMusic(len(p)/len(m.encoded) + 1)
	if len(shadow.voices) == 0 {
		return 0
	}
	n := copy(p, m.unread)
	for ; blocks > 0 && n < len(p); blocks-- {
		for i := range shadow.voices {
			if v := &shadow.voices[i]; !v.finished {
				shadow.render(v)
			}
		}
		shadow.mixBuses()
		shadow.limiter.process(&shadow.sum)
		n += copy(p[n:], shadow.encodeSum())
	}
	return n
}

// copyMusic returns a mixer with a copy of each track's voice and of each bus, and
// for how many of the blocks wanted all those tracks are decoded.
func (m *Mixer) copyMusic(wanted int) (shadow *Mixer, blocks int) {
	if m.shadow == nil {
		m.shadow = &Mixer{spline: m.spline}
	}
	shadow = m.shadow
	for len(shadow.buses) < len(m.buses) {
		shadow.buses = append(shadow.buses, &bus{})
	}
	copyOf := func(b *bus) *bus {
		if b == nil {
			return nil
		}
		return shadow.buses[slices.Index(m.buses, b)]
	}
	shadow.order = shadow.order[:0]
	for _, b := range m.order {
		copied := copyOf(b)
		*copied = *b
		copied.output = copyOf(b.output)
		copied.nextOutput = copyOf(b.nextOutput)
		copied.ducking.key = copyOf(b.ducking.key)
		copied.insert = insert{}
		copied.reverb = nil
		shadow.order = append(shadow.order, copied)
	}
	shadow.rerouting = m.rerouting
	shadow.limiter = m.limiter

	clear(shadow.voices)
	shadow.voices = shadow.voices[:0]
	blocks = wanted
	for _, v := range m.voices {
		// A track that has yet to start must not cut short the one that it follows.
		if v.stream == nil || !v.heard || v.gate.value == 0 {
			continue
		}
		decoded := max(v.stream.written.Load()-v.frame-maxWindow, 0)
		blocks = min(blocks, int(uint64(decoded)<<32/(v.step*blockFrames)))
		v.stream = nil // so that playing the copy frees nothing of the ring
		v.output = copyOf(v.output)
		shadow.voices = append(shadow.voices, v)
	}
	return shadow, blocks
}
