package engine

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/savedgame"
)

// Record starts a replay of the ticks from now on, which grows as they become final. If
// the world is rewound, so is the replay. Game identifies the game's data. The
// world's checksum is kept every so many ticks: with 1, playback can name the
// very tick that differs; a larger number saves time in a very large world.
func (e *Engine) Record(game string, every int) *Replay {
	if every < 1 {
		panic("engine: Record needs a checksum every 1 or more ticks")
	}
	replay := &Replay{Seed: e.seed, Game: game, version: replayVersion, actions: e.Actions.Names(), every: uint64(every)}
	e.recording = &recorder{engine: e, replay: replay}
	if e.rollback == nil || e.running != nil {
		// In a predicted tick the world cannot be set aside. The next final tick starts the stretch again.
		replay.stretches = []*stretch{e.recording.newStretch()}
	} else {
		// No set-up leads to the middle of an online game.
		e.rollback.WithFinalWorld(e.recording.cut)
	}
	return replay
}

// WorldReplaced tells the engine that the world is not the one that its last tick
// left, as after loading a saved game. A recording then holds the new world, and goes on from it.
func (e *Engine) WorldReplaced() {
	e.interpolating = false
	e.replacements++
	e.turn++
	if e.recording != nil {
		e.recording.cut()
	}
}

// Replacements counts the calls of [Engine.WorldReplaced], which joining an online match also makes.
// It tells code outside the ticks that this is no longer the game that it last saw.
func (e *Engine) Replacements() int { return e.replacements }

// recorder adds each final tick to a replay.
type recorder struct {
	engine *Engine
	replay *Replay
	inputs Inputs
}

func (r *recorder) newStretch() *stretch {
	now := r.engine.Ticks()
	return &stretch{start: now, end: now, checksums: []uint32{r.engine.shortChecksum()}}
}

// cut begins a stretch from the world as it is. If that cannot be saved, the replay starts again from here.
func (r *recorder) cut() {
	e, stretches := r.engine, r.replay.stretches
	next := r.newStretch()
	codec, err := savedgame.CodecOf(e.Runtime.Assets())
	if err != nil {
		r.replay.stretches = []*stretch{next}
		return
	}
	if next.world, err = codec.Write(e.World); err != nil {
		e.warn(fmt.Errorf("the recording starts again, as it cannot hold the world that replaced the last: %w", err))
		stretches = nil
	}
	if n := len(stretches); n > 0 && stretches[n-1].start == stretches[n-1].end {
		stretches = stretches[:n-1]
	}
	stretches = append(stretches, next)
	r.replay.stretches = stretches
}

// record adds the tick that the world is at.
func (r *recorder) record() {
	e := r.engine
	s := r.replay.stretches[len(r.replay.stretches)-1]
	tick := e.Ticks()
	if tick <= s.start || tick > s.end+1 {
		// The world has jumped to where these inputs do not lead.
		r.cut()
		return
	}
	if tick <= s.end {
		s.truncate(tick-1, r.replay.every)
	}
	r.inputs.Players = e.Players()
	for n := range r.inputs.Players.All() {
		r.inputs.Of[n] = *e.InputOf(n)
	}
	s.append(&r.inputs)
	if (tick-s.start)%r.replay.every == 0 {
		s.checksums = append(s.checksums, e.shortChecksum())
	}
}

// shortChecksum returns the part of the world's checksum that a replay keeps.
func (e *Engine) shortChecksum() uint32 { return uint32(e.World.Checksum()) }
