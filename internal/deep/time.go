package deep

import "time"

// Zone returns what a time's offset from UTC leaves unsaid of its zone: the name, and whether
// the zone has rules that change the offset. The name is empty for UTC and the local zone.
func Zone(at time.Time) (name string, hasRules bool) {
	name = at.Location().String()
	if name == "" || name == "UTC" || name == "Local" {
		return "", false
	}
	if start, end := at.ZoneBounds(); start.IsZero() && end.IsZero() {
		name, _ = at.Zone()
		return name, false
	}
	return name, true
}

// timeWord hashes what a file keeps of a time, which is all but the monotonic clock.
func timeWord(at time.Time) uint64 {
	_, offset := at.Zone()
	word := mix(0, uint64(at.Unix()))
	word = mix(word, uint64(at.Nanosecond()))
	word = mix(word, uint64(offset))
	name, hasRules := Zone(at)
	if hasRules {
		word = mix(word, 1)
	}
	if name != "" {
		word = mixText(word, name)
	}
	return word
}
