package components

import (
	"errors"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/parallax"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/runtime"
)

// reserved holds the names that files of version 1 use for the engine's components, so no game can have taken them.
var reserved = []string{
	"Transform", "ChildOf", "scene.Label", "scene.Instance", "Clock", "Random", "Input", "Camera", "Sprite", "Animation", "Collider",
	"Local", "Parallax", "Particles", "Lifetime", "MoveTween", "TurnTween", "ScaleTween", "TintTween",
}

// NewRegistry is [scene.NewRegistry], which knows Transform and ChildOf, with these as well:
//
//	Clock, Random, Input     engine.Clock, engine.Random, engine.Input
//	OtherInputs              engine.OtherInputs
//	Camera, View             camera.Camera, camera.View
//	Sprite                   sprite.Sprite
//	Glow                     runtime.Glow
//	Animation                anim.Player
//	Animator                 anim.Animator
//	AnimationEvents          anim.Events
//	Collider                 collide.Collider
//	Body, Compound           physics.Body, physics.Compound
//	Joint, Mover             physics.Joint, physics.Mover
//	Physics, PhysicsState    physics.Settings, physics.State
//	Local                    hierarchy.Local
//	Light, Ambient, Occluder light.Light, light.Ambient, light.Occluder
//	Parallax                 parallax.Layer
//	Particles                particle.Pool
//	Emitter, ParticleClouds  particle.Emitter, particle.Clouds
//	TileMap, MapObject       tilemap.Map, tilemap.Object
//	SoundSource, SoundCue    sound.Source, sound.Cue
//	Music, Jolt              sound.Music, camera.Jolt
//	Lifetime                 tween.Lifetime
//	MoveTween, TurnTween     tween.Move, tween.Turn
//	ScaleTween, TintTween    tween.Scale, tween.Tint
//	Sequence, SequenceFlags  sequence.Runner, sequence.Flags
//	Trigger, Visitor         sequence.Trigger, sequence.Visitor
//	NavAgent, NavBeacon      nav.Agent, nav.Beacon
//	NavSearches              nav.Searches
//
// A game may register a type of its own under a name that version 1 of the files did not have, such
// as Body or Light. The engine's component then goes by its name in Go, such as "physics.Body".
func NewRegistry(m *assets.Manager) *scene.Registry {
	r := scene.NewRegistry(m)
	if m != nil {
		anim.Register(m)
		sequence.Register(m)
	}
	err := errors.Join(
		scene.Register[engine.Clock](r, "Clock"),
		scene.Register[engine.Random](r, "Random"),
		scene.Register[engine.Input](r, "Input"),
		scene.Register[engine.OtherInputs](r, "OtherInputs"),
		scene.Register[camera.Camera](r, "Camera"),
		scene.Register[camera.View](r, "View"),
		scene.Register[sprite.Sprite](r, "Sprite"),
		scene.Register[runtime.Glow](r, "Glow"),
		scene.Register[anim.Player](r, "Animation"),
		scene.Register[anim.Animator](r, "Animator"),
		scene.Register[anim.Events](r, "AnimationEvents"),
		scene.Register[collide.Collider](r, "Collider"),
		scene.Register[physics.Body](r, "Body"),
		scene.Register[physics.Compound](r, "Compound"),
		scene.Register[physics.Joint](r, "Joint"),
		scene.Register[physics.Mover](r, "Mover"),
		scene.Register[physics.Settings](r, "Physics"),
		scene.Register[physics.State](r, "PhysicsState"),
		scene.Register[hierarchy.Local](r, "Local"),
		scene.Register[light.Light](r, "Light"),
		scene.Register[light.Ambient](r, "Ambient"),
		scene.Register[light.Occluder](r, "Occluder"),
		scene.Register[parallax.Layer](r, "Parallax"),
		scene.Register[particle.Pool](r, "Particles"),
		scene.Register[particle.Emitter](r, "Emitter"),
		scene.Register[particle.Clouds](r, "ParticleClouds"),
		scene.Register[tilemap.Map](r, "TileMap"),
		scene.Register[tilemap.Object](r, "MapObject"),
		scene.Register[sound.Source](r, "SoundSource"),
		scene.Register[sound.Cue](r, "SoundCue"),
		scene.Register[sound.Music](r, "Music"),
		scene.Register[camera.Jolt](r, "Jolt"),
		scene.Register[tween.Lifetime](r, "Lifetime"),
		scene.Register[tween.Move](r, "MoveTween"),
		scene.Register[tween.Turn](r, "TurnTween"),
		scene.Register[tween.Scale](r, "ScaleTween"),
		scene.Register[tween.Tint](r, "TintTween"),
		scene.Register[sequence.Runner](r, "Sequence"),
		scene.Register[sequence.Flags](r, "SequenceFlags"),
		scene.Register[sequence.Trigger](r, "Trigger"),
		scene.Register[sequence.Visitor](r, "Visitor"),
		scene.Register[nav.Agent](r, "NavAgent"),
		scene.Register[nav.Beacon](r, "NavBeacon"),
		scene.Register[nav.Searches](r, "NavSearches"),
	)
	if err != nil {
		panic(err) // the registry is new, so only the list above can clash
	}
	for _, t := range r.Components() {
		if !slices.Contains(reserved, t.Name) {
			r.Yield(t)
		}
	}
	return r
}
