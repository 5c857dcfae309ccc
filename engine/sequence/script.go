package sequence

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/spelling"
	"github.com/sortie/sortie/internal/textfile"
)

// fileVersion is the newest version of the file format that this package reads.
const fileVersion = 1

// MaxFileSize is the most bytes of text in one script.
const MaxFileSize = 16 << 20

// Script is a loaded sequence file. It is a resource, and so never changes in play.
type Script struct {
	name string
	// text is the file, for turning the offset of a step into a line and column.
	text []byte
	// steps are in the file's order, with nested ones joined up by jumps. The last is an end.
	steps  []step
	labels map[string]int
}

// Text is words for players to read, as the file has them.
type Text struct {
	// Key names the words in a translation. It is the same as Source unless the file gives one.
	Key string
	// Source is the words in the author's language.
	Source string
	// Args names the flags whose values the words may show.
	Args []string
}

// Position is a place in a file. Lines and columns count from 1.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// op is what a step does. Saved games hold digests of these numbers, so new ones go last.
type op uint8

const (
	opEnd op = iota
	opJump
	opWait
	opUntil
	opMove
	opPlay
	opSound
	opMusic
	opSay
	opSet
	opCall
	opLabel
)

// step is one instruction. Which fields it uses follows from its op.
type step struct {
	op op
	// offset is where the step starts in the file.
	offset int
	place  Place
	// guard, unless it is empty, must hold for the step to run. Otherwise the runner goes to otherwise.
	guard     condition
	otherwise int
	// target is the step to which a jump leads.
	target int

	// name is that of the label, animation, flag, function, sound or track.
	name  string
	actor string
	ticks int32
	// waits says whether the runner stays until a move or an animation is over.
	waits bool
	until condition

	move   *movement
	line   *speech
	sound  assets.ID[assets.Sound]
	music  assets.ID[assets.Music]
	volume float32
	loop   bool
	// value is what a flag is set to or, if relative, changed by.
	value    int32
	relative bool
	args     []argument
}

// movement is where a move goes, and how.
type movement struct {
	// toActor, unless it is empty, is the actor whose position to is measured from.
	toActor string
	to      geom.Vec
	// relative measures to from the moving actor's position.
	relative bool
	// speed is in pixels a tick, or 0 if the step gives the ticks.
	speed float32
	ease  tween.Ease
}

// speech is a line, its choices, or both.
type speech struct {
	text    Text
	speaker string
	mood    string
	options []option
}

// option is one of a line's choices.
type option struct {
	text   Text
	offset int
	guard  condition
	target int
}

// argument is a value that a script gives to a function.
type argument struct {
	text   string
	number float64
}

// Labels returns the names at which a runner can start, in sorted order.
func (s *Script) Labels() []string { return slices.Sorted(maps.Keys(s.labels)) }

// Texts yields all that players may read, with where it is written: each line's
// speaker, the line, and its choices. The caller must not change a text's Args.
func (s *Script) Texts() iter.Seq2[Text, Position] {
	return func(yield func(Text, Position) bool) {
		lines := newLineIndex(s.text)
		emit := func(text Text, offset int) bool {
			return text.Key == "" || yield(text, lines.position(s.name, offset))
		}
		for i := range s.steps {
			line, offset := s.steps[i].line, s.steps[i].offset
			if line == nil {
				continue
			}
			if !emit(plainText(line.speaker), offset) || !emit(line.text, offset) {
				return
			}
			for _, choice := range line.options {
				if !emit(choice.text, choice.offset) {
					return
				}
			}
		}
	}
}

func plainText(source string) Text { return Text{Key: source, Source: source} }

// errorAt returns an error that names the file, line and column of an offset.
func (s *Script) errorAt(offset int, format string, args ...any) error {
	return textfile.At(s.name, s.text, offset, fmt.Errorf(format, args...))
}

// missingLabel returns the error for a label that the script lacks.
func (s *Script) missingLabel(label string) error {
	return fmt.Errorf("%s has no label %q%s", s.name, label, spelling.Hint(label, s.Labels()))
}
