package tween

// Timer counts ticks up to a length. The zero value is done, and never fires.
type Timer struct {
	// Ticks is the length.
	Ticks int32 `obj:",min=0"`
	// Elapsed is the number of ticks counted. Below zero, it delays the start.
	Elapsed int32
	// Repeat starts it again whenever it fires.
	Repeat bool
}

// After returns a timer that fires once, on the given call of Tick.
func After(ticks int) Timer { return Timer{Ticks: int32(max(ticks, 1))} }

// Every returns a timer that fires once in that many calls of Tick.
func Every(ticks int) Timer { return Timer{Ticks: int32(max(ticks, 1)), Repeat: true} }

// Tick counts a tick, and reports whether the timer fires on it.
func (t *Timer) Tick() bool {
	if t.Done() {
		return false
	}
	t.Elapsed++
	if t.Elapsed < t.Ticks {
		return false
	}
	if t.Repeat {
		t.Elapsed = 0
	}
	return true
}

// Done reports whether the timer will not fire again.
func (t *Timer) Done() bool { return t.Elapsed >= t.Ticks && (!t.Repeat || t.Ticks <= 0) }

// Progress returns how much of the length has passed, from 0 to 1.
func (t *Timer) Progress() float32 {
	if t.Elapsed >= t.Ticks {
		return 1
	}
	return float32(max(t.Elapsed, 0)) / float32(max(t.Ticks, 1))
}

// Restart counts from zero again.
func (t *Timer) Restart() { t.Elapsed = 0 }
