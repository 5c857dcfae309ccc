package tween

// Mode says what a tween does at its end.
type Mode uint8

// The modes.
const (
	Once     Mode = iota // stay there
	Loop                 // jump back to the start, for ever
	PingPong             // run backwards and forwards, for ever
)

// EnumNames returns the names that files use.
func (Mode) EnumNames() []string { return []string{"Once", "Loop", "PingPong"} }

// Tween is a fraction that goes from 0 to 1. Give its Value to a Lerp:
//
//	door.Opening.Tick()
//	at.Position = shut.Lerp(open, door.Opening.Value())
type Tween struct {
	// Ticks is how long one run takes. With 0, it jumps to the end after the delay.
	Ticks int32 `obj:",min=0"`
	// Delay is the number of ticks still to wait before it starts.
	Delay int32 `obj:",min=0"`
	// Elapsed is how far it is into the run, or into a PingPong's two runs.
	Elapsed uint32
	Ease    Ease
	Mode    Mode
}

// Over returns a tween that runs once.
func Over(ticks int, ease Ease) Tween { return Tween{Ticks: int32(ticks), Ease: ease} }

// Tick moves on by a tick, and reports whether that ends a run.
func (t *Tween) Tick() bool {
	switch {
	case t.Delay > 0:
		t.Delay--
		return t.Done()
	case t.Done():
		return false
	}
	t.Elapsed++
	length := uint32(t.Ticks)
	switch t.Mode {
	case Loop:
		t.Elapsed %= length
	case PingPong:
		t.Elapsed %= 2 * length
	}
	return t.Elapsed == 0 || t.Elapsed == length
}

// Done reports whether the value is 1 and will stay so.
func (t *Tween) Done() bool {
	return t.Delay <= 0 && (t.Ticks <= 0 || t.Mode == Once && t.Elapsed >= uint32(t.Ticks))
}

// Value returns the eased fraction. Back and Elastic curves pass beyond 0 and 1.
func (t *Tween) Value() float32 {
	if t.Done() {
		return 1
	}
	length := uint32(max(t.Ticks, 1))
	elapsed := t.Elapsed
	if elapsed > length {
		elapsed = 2*length - min(elapsed, 2*length)
	}
	return t.Ease.At(float32(elapsed) / float32(length))
}

// Restart goes back to the start.
func (t *Tween) Restart() { t.Elapsed = 0 }
