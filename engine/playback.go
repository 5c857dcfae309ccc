package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/savedgame"
)

// Errors of playback.
var (
	// ErrOtherGame means that a replay was recorded with other game data, other actions or from another start.
	ErrOtherGame = errors.New("the replay is from another game")
	// ErrDiverged means that playback did not do what was recorded. The error names the tick.
	ErrDiverged = errors.New("the replay went differently")
	// ErrUnverified is the warning that [Engine.Play] logs for a replay that a migration has left with no checksums.
	ErrUnverified = errors.New("the replay is from an earlier version, whose checksums no longer apply, so it plays unchecked")
)

// Play takes each tick's inputs from the replay, in place of the players and their
// controllers, and stops the engine at its end or, with [ErrDiverged], at the first checksum that
// differs. Game must be what Record was given, and the world as it was when recording began,
// unless the replay holds that world. If not, Play changes nothing and returns [ErrOtherGame].
func (e *Engine) Play(r *Replay, game string) error {
	if e.session != nil {
		panic("engine: Play in a shared world; close the session first")
	}
	first := r.stretches[0]
	verified := len(first.checksums) > 0
	switch {
	case r.Game != game && !isFormerFingerprint(r.Game, game):
		return fmt.Errorf("%w: it was recorded with game data %q, and this is %q", ErrOtherGame, r.Game, game)
	case !slices.Equal(r.actions, e.Actions.Names()):
		return fmt.Errorf("%w: its actions are %q, and this game's are %q", ErrOtherGame, r.actions, e.Actions.Names())
	case first.world != nil:
		if err := e.loadStretch(first); err != nil {
			return fmt.Errorf("%w: %w", ErrOtherGame, err)
		}
	case first.start != e.Ticks():
		return fmt.Errorf("%w: it starts at tick %d, and this game is at tick %d", ErrOtherGame, first.start, e.Ticks())
	case verified && first.checksums[0] != e.shortChecksum():
		return fmt.Errorf("%w: the world differs before the first tick; start with seed %d and the same set-up", ErrOtherGame, r.Seed)
	}
	if !verified {
		e.warn(ErrUnverified)
	}
	e.playback = &playback{engine: e, every: r.every, stretches: r.stretches}
	if e.playback.ended() {
		e.Stop(nil)
	}
	return nil
}

// loadStretch loads the saved game that a stretch starts from.
func (e *Engine) loadStretch(s *stretch) error {
	codec, err := savedgame.CodecOf(e.Runtime.Assets())
	if err != nil {
		return fmt.Errorf("it holds a saved game, and %w", err)
	}
	if err := codec.Load(e.World, fmt.Sprintf("the world at tick %d", s.start), s.world); err != nil {
		return err
	}
	e.WorldReplaced()
	return nil
}

// playback feeds a replay to an engine.
type playback struct {
	engine *Engine
	every  uint64
	// stretches starts with the one that is playing.
	stretches []*stretch
}

// step runs the next tick.
func (p *playback) step() {
	e := p.engine
	for len(p.stretches) > 1 && e.Ticks() >= p.stretches[0].end {
		p.stretches = p.stretches[1:]
		if err := e.loadStretch(p.stretches[0]); err != nil {
			e.Stop(fmt.Errorf("%w: %w", ErrDiverged, err))
		}
	}
	if !e.stopped {
		p.stretches[0].inputsAt(e.Ticks()+1, &e.next)
		e.StepAll(&e.next)
	}
}

// verify checks the tick that has just run, and stops the engine if it is the last or differs.
func (p *playback) verify() {
	if err := p.divergence(); err != nil || p.ended() {
		p.engine.Stop(err)
	}
}

func (p *playback) ended() bool {
	moreTicks := slices.ContainsFunc(p.stretches[1:], func(s *stretch) bool { return s.start < s.end })
	return !moreTicks && p.engine.Ticks() >= p.stretches[0].end
}

func (p *playback) divergence() error {
	s, tick := p.stretches[0], p.engine.Ticks()
	played := tick - s.start
	hasChecksum := len(s.checksums) > 0 && tick >= s.start && tick <= s.end && played%p.every == 0
	switch {
	case !hasChecksum || s.checksums[played/p.every] == p.engine.shortChecksum():
		return nil
	case p.every == 1:
		return fmt.Errorf("%w: tick %d is the first that differs; a sync test can say why", ErrDiverged, tick)
	}
	return fmt.Errorf("%w: the first tick that differs is one of %d to %d", ErrDiverged, tick-p.every+1, tick)
}
