package sequence

import (
	"fmt"
	"hash/fnv"
)

// Place is a step of a script, with enough about it to find it again after the file has been edited.
type Place struct {
	// Step counts the script's steps from 0.
	Step int32
	// Label is the last one before the step in the file.
	Label string
	// This, Before and After are digests of the step and of its neighbours in the file.
	This, Before, After uint32
}

// opBits is how many of the low bits of a digest hold the step's op.
const opBits = 4

func sameOp(a, b uint32) bool { return (a^b)&(1<<opBits-1) == 0 }

// digest identifies a step by what it does, and leaves out its timing. Saved games hold
// the result, so it must stay the same for the same step.
func (s *step) digest() uint32 {
	h := fnv.New32a()
	fmt.Fprintf(h, "%s\x00%s", s.name, s.actor)
	if s.line != nil {
		fmt.Fprintf(h, "\x00%s", s.line.text.Key)
	}
	if s.line != nil && s.line.text.Key == "" {
		fmt.Fprintf(h, "\x00%s", s.line.options[0].text.Key)
	}
	if s.move != nil {
		fmt.Fprintf(h, "\x00%s %v %v", s.move.toActor, s.move.to.X, s.move.to.Y)
	}
	for _, arg := range s.args {
		fmt.Fprintf(h, "\x00%s", arg.text)
	}
	return h.Sum32()<<opBits | uint32(s.op)
}

func (s *Script) markPlaces() {
	label := ""
	for i := range s.steps {
		current := &s.steps[i]
		if current.op == opLabel {
			label = current.name
		}
		current.place = Place{Step: int32(i), Label: label, This: current.digest()}
		if i > 0 {
			previous := &s.steps[i-1].place
			previous.After = current.place.This
			current.place.Before = previous.This
		}
	}
}

// stepAt returns the step at a place, or nil if the file has changed there.
func (s *Script) stepAt(place *Place) *step {
	if i := int(place.Step); i >= 0 && i < len(s.steps) && s.steps[i].place == *place {
		return &s.steps[i]
	}
	return nil
}

// How much each likeness counts when a place is looked for in an edited file. A step that
// has been reworded between the same neighbours beats a twin of its old self elsewhere, and
// the step after a deleted one beats the step before it.
const (
	scoreOnlyTwin = 6
	scoreTwin     = 3
	scoreBefore   = 4
	scoreAfter    = 3
	scoreLabel    = 2
	scoreEnough   = 5
)

// find returns the step that is most like a place in an earlier edition of the file: the same step
// wherever it has moved, else what stands between its old neighbours, else its label. It returns nil if all are gone.
func (s *Script) find(old *Place) *step {
	twins := 0
	for i := range s.steps {
		if s.steps[i].place.This == old.This {
			twins++
		}
	}
	var best *step
	bestScore := scoreEnough - 1
	for i := range s.steps {
		candidate := &s.steps[i]
		score := likeness(&candidate.place, old, twins)
		if score > bestScore || score == bestScore && best != nil && distance(&candidate.place, old) < distance(&best.place, old) {
			best, bestScore = candidate, score
		}
	}
	if i, ok := s.start(old.Label); best == nil && ok {
		return &s.steps[i]
	}
	return best
}

func likeness(now, old *Place, twins int) (score int) {
	switch {
	case now.This == old.This && twins == 1:
		score += scoreOnlyTwin
	case now.This == old.This:
		score += scoreTwin
	}
	if now.Before == old.Before {
		score += scoreBefore
	}
	if now.After == old.After && sameOp(now.This, old.This) {
		score += scoreAfter
	}
	// The next label follows where the rest of the old one's steps have been deleted.
	if now.Label == old.Label || now.Before == old.Before && sameOp(now.This, uint32(opLabel)) {
		score += scoreLabel
	}
	return score
}

func distance(a, b *Place) int64 {
	apart := int64(a.Step) - int64(b.Step)
	return max(apart, -apart)
}

// start returns the index of a label. The empty one is the top of the file.
func (s *Script) start(label string) (index int, ok bool) {
	index, ok = s.labels[label]
	return index, ok || label == ""
}
