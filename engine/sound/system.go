package sound

import (
	"cmp"
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime"
)

const installCall = "sound.Install"

// loopFade is the time in which a loop comes in and goes.
const loopFade = 50 * time.Millisecond

// Source is a component that loops a sound at its entity's position. To silence it, set Sound to zero.
type Source struct {
	Sound runtime.SoundID
	// Volume and Pitch are as for any sound, but zero means 1.
	Volume float32 `obj:",min=0"`
	Pitch  float32 `obj:",min=0"`
	// Reach is the distance beyond which it is silent. Zero means the view's diagonal.
	Reach float32 `obj:",min=0"`
	// Bus names the bus to play on, in place of the system's.
	Bus string
}

// Needs implements [engine.Dependent].
func (Source) Needs() string { return installCall }

// System plays the sounds that are placed in a world. Its fields may be changed at any time.
type System struct {
	// Bus names the bus that placed sounds play on. The default is "effects", or that of a sound's set.
	Bus string
	// Reach is that of the sounds of PlayAt and PlayOn. Zero means the view's diagonal.
	Reach float32

	engine  *engine.Engine
	sources *ecs.Query2[geom.Transform, Source]
	cues    *ecs.Query1[Cue]
	cued    *ecs.Map1[Cue]
	tracks  *ecs.Query1[Music]
	// track is what the world's Music asked for in the latest frame.
	track runtime.MusicID
	ears  ears
	// loops holds the voice of each Source in reach. They are matched by their entity's index, which outlasts a rollback.
	loops []loop
	// loopAt holds, by entity index, the place in loops plus one.
	loopAt []int32
	shots  []shot
}

type loop struct {
	index int
	sound runtime.SoundID
	bus   string
	voice runtime.Voice
	// kept means that its Source has been seen in this frame.
	kept bool
}

// shot is a sound that plays once. It follows its entity for as long as that is alive.
type shot struct {
	voice  runtime.Voice
	entity ecs.Entity
	at     geom.Vec
}

// Install adds a system called "sound" to e's Overlay phase, where it follows the views that have just been drawn,
// and another to the end of its Tick phase, for each [Cue].
func Install(e *engine.Engine) *System {
	engine.Provide(e.World, installCall)
	w := e.World
	s := &System{
		engine: e, sources: ecs.NewQuery2[geom.Transform, Source](w),
		cues: ecs.NewQuery1[Cue](w), cued: ecs.NewMap1[Cue](w), tracks: ecs.NewQuery1[Music](w),
	}
	e.AddAt(engine.Tick, engine.EffectOrder, "sound", s.playCues)
	e.Add(engine.Overlay, "sound", s.update)
	return s
}

// PlayAt plays a sound once at a position. A tick may call it.
func (s *System) PlayAt(id runtime.SoundID, position geom.Vec) runtime.Voice {
	return s.play(id, shot{at: position})
}

// PlayOn plays a sound once at an entity, and follows it. If the entity is despawned, the sound finishes
// where it was. It plays nothing for an entity with no transform. A tick may call it.
func (s *System) PlayOn(id runtime.SoundID, entity ecs.Entity) runtime.Voice {
	transform := ecs.Get[geom.Transform](s.engine.World, entity)
	if transform == nil {
		return 0
	}
	return s.play(id, shot{entity: entity, at: transform.Position})
}

func (s *System) play(id runtime.SoundID, placed shot) runtime.Voice {
	s.ears.find(s.engine)
	volume, pan := s.ears.hear(placed.at, s.Reach)
	// One that is out of reach may come into it, and so still plays, but is the first to give way.
	options := runtime.SoundOptions{Pan: pan, Bus: s.Bus}
	if volume == 0 {
		options.Priority = -1
	}
	placed.voice = s.engine.Runtime.PlaySoundWith(id, volume, options)
	// A tick that runs again gets the same voice, perhaps for an entity with a new handle.
	s.shots = slices.DeleteFunc(s.shots, func(old shot) bool { return old.voice == placed.voice })
	if len(s.shots) >= 2*runtime.MaxVoices {
		s.forgetEnded()
	}
	s.shots = append(s.shots, placed)
	return placed.voice
}

func (s *System) forgetEnded() {
	s.shots = slices.DeleteFunc(s.shots, func(old shot) bool { return s.engine.Runtime.HasVoiceEnded(old.voice) })
}

func (s *System) update() {
	rt := s.engine.Runtime
	s.ears.find(s.engine)
	s.forgetEnded()
	for i := range s.shots {
		placed := &s.shots[i]
		if transform := ecs.Get[geom.Transform](s.engine.World, placed.entity); transform != nil {
			placed.at = transform.Position
		}
		volume, pan := s.ears.hear(placed.at, s.Reach)
		rt.SetVoiceVolume(placed.voice, volume)
		rt.SetVoicePan(placed.voice, pan)
	}
	for entity, row := range s.sources.All() {
		transform, source := row.Get()
		if volume, pan := s.ears.hear(transform.Position, source.Reach); volume > 0 && source.Sound != 0 {
			s.keepLooping(entity.Index(), source, volume*cmp.Or(source.Volume, 1), pan)
		}
	}
	s.endOtherLoops()
	s.followMusic()
}

// keepLooping starts a source's voice, or brings it up to date.
func (s *System) keepLooping(index int, source *Source, volume, pan float32) {
	rt := s.engine.Runtime
	s.loopAt = resize.AtLeast(s.loopAt, index+1)
	if s.loopAt[index] == 0 {
		s.loops = append(s.loops, loop{index: index})
		s.loopAt[index] = int32(len(s.loops))
	}
	l := &s.loops[s.loopAt[index]-1]
	l.kept = true
	bus := cmp.Or(source.Bus, s.Bus)
	if l.sound != source.Sound || l.bus != bus || rt.HasVoiceEnded(l.voice) && s.hasRoomFor(l.sound) {
		rt.FadeOutVoice(l.voice, loopFade)
		l.sound = source.Sound
		l.bus = bus
		l.voice = rt.PlaySoundWith(l.sound, volume, runtime.SoundOptions{Pan: pan, Pitch: source.Pitch, Loop: true, FadeIn: loopFade, Bus: bus})
		return
	}
	rt.SetVoiceVolume(l.voice, volume)
	rt.SetVoicePan(l.voice, pan)
	rt.SetVoicePitch(l.voice, cmp.Or(source.Pitch, 1))
}

// hasRoomFor reports whether a loop that has ended can start again without displacing another, which would then do the same.
func (s *System) hasRoomFor(id runtime.SoundID) bool {
	rt := s.engine.Runtime
	if len(s.loops) > runtime.MaxVoices {
		return false
	}
	sound, ok := assets.Get(rt.Assets(), id)
	if !ok || sound.Set() == nil || sound.Set().Limit == 0 {
		return true
	}
	playing := 0
	for _, l := range s.loops {
		if l.sound == id && !rt.HasVoiceEnded(l.voice) {
			playing++
		}
	}
	return playing < sound.Set().Limit
}

// endOtherLoops fades out the loops whose sources have gone, or gone out of reach.
func (s *System) endOtherLoops() {
	kept := s.loops[:0]
	for _, l := range s.loops {
		s.loopAt[l.index] = 0
		if !l.kept {
			s.engine.Runtime.FadeOutVoice(l.voice, loopFade)
			continue
		}
		l.kept = false
		kept = append(kept, l)
		s.loopAt[l.index] = int32(len(kept))
	}
	s.loops = kept
}
