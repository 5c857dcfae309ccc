package text

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// The bidirectional algorithm gives each rune a level, but the library tells only its
// direction: neighbours of one direction make one run, even if their levels differ, as
// when Latin follows a number that follows Hebrew. This file finds the level again, from
// that direction and the depth of embedding. Rules are those of Unicode's annex 9.

// maxDepth is the deepest level of embedding.
const maxDepth = 125

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// embedding is a paragraph, or a span of one that control characters have marked.
type embedding struct {
	level             int8
	isolate, override bool
	// strong is the class of its latest letter: L, R or AL.
	strong classes.Class
}

func newEmbedding(level int8) embedding {
	if level%2 == 0 {
		return embedding{level: level, strong: classes.L}
	}
	return embedding{level: level, strong: classes.R}
}

// embeddings is the stack of rules X1 to X8.
type embeddings struct {
	stack []embedding
	// The counts of spans that were opened past maxDepth.
	extraIsolates, extraEmbeddings int
}

func (e *embeddings) top() *embedding { return &e.stack[len(e.stack)-1] }

// startsRightToLeft applies rule P2: it looks for the first letter outside any isolate.
// For the text of an isolate, it stops at that isolate's end.
func startsRightToLeft(text []rune, isolated bool) bool {
	depth := 0
	for _, r := range text {
		switch class := classOf(r); class {
		case classes.LRI, classes.RLI, classes.FSI:
			depth++
		case classes.PDI:
			if depth == 0 && isolated {
				return false
			}
			depth = max(depth-1, 0)
		case classes.L, classes.R, classes.AL:
			if depth == 0 {
				return class != classes.L
			}
		}
	}
	return false
}

// open starts the span of a control character, which rest follows.
func (e *embeddings) open(class classes.Class, rest []rune) {
	isolate := class == classes.LRI || class == classes.RLI || class == classes.FSI
	if e.extraIsolates == 0 && e.extraEmbeddings == 0 && e.top().level < maxDepth {
		rightToLeft := class == classes.RLI || class == classes.RLE || class == classes.RLO ||
			class == classes.FSI && startsRightToLeft(rest, true)
		level := e.top().level + 1
		if rightToLeft != (level%2 == 1) {
			level++
		}
		if level <= maxDepth {
			span := newEmbedding(level)
			span.isolate = isolate
			span.override = class == classes.LRO || class == classes.RLO
			e.stack = append(e.stack, span)
			return
		}
	}
	if isolate {
		e.extraIsolates++
	} else if e.extraIsolates == 0 {
		e.extraEmbeddings++
	}
}

func (e *embeddings) closeIsolate() {
	if e.extraIsolates > 0 {
		e.extraIsolates--
		return
	}
	for i := len(e.stack) - 1; i > 0; i-- {
		if e.stack[i].isolate {
			e.stack = e.stack[:i]
			e.extraEmbeddings = 0
			return
		}
	}
}

func (e *embeddings) closeEmbedding() {
	switch {
	case e.extraIsolates > 0:
	case e.extraEmbeddings > 0:
		e.extraEmbeddings--
	case len(e.stack) > 1 && !e.top().isolate:
		// What follows starts in the direction of the span that has ended.
		after := newEmbedding(e.top().level).strong
		e.stack = e.stack[:len(e.stack)-1]
		e.top().strong = after
	}
}

// appendLevels appends the level of each rune of a paragraph, which the library has cut into runs.
func (e *embeddings) appendLevels(levels []shaped, text []rune, runs *bidi.Runs, base bidi.Direction) []shaped {
	paragraph := newEmbedding(0)
	if base == bidi.RightToLeft {
		paragraph = newEmbedding(1)
	}
	*e = embeddings{stack: append(e.stack[:0], paragraph)}
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for at := run.Start; at < run.End; {
			class := classOf(text[at])
			if class == classes.PDI {
				e.closeIsolate()
			}
			level, length := e.top().levelOf(text[at:run.End], run.IsLeftToRight())
			switch class {
			case classes.L, classes.R, classes.AL:
				e.top().strong = class
			case classes.LRI, classes.RLI, classes.FSI:
				e.open(class, text[at+1:])
			case classes.LRE, classes.RLE, classes.LRO, classes.RLO, classes.PDF, classes.BN:
				// Rule X9 leaves these out, so they go with the rune before.
				level = int8(run.Level)
				if at > run.Start {
					level = levels[len(levels)-1].level
				}
				e.openOrClose(class)
			}
			for range length {
				levels = append(levels, shaped{level: level})
			}
			at += length
		}
	}
	resetTrailingSpace(levels[len(levels)-len(text):], text, paragraph.level)
	return levels
}

// resetTrailingSpace applies rule L1: tabs, and the space before a tab or the end, have the paragraph's level.
func resetTrailingSpace(levels []shaped, text []rune, paragraph int8) {
	trailing := true
	for i, r := range slices.Backward(text) {
		class := classOf(r)
		blank := class == classes.WS || class == classes.BN || class >= classes.LRO
		trailing = class == classes.S || trailing && blank
		if trailing {
			levels[i].level = paragraph
		}
	}
}

func (e *embeddings) openOrClose(class classes.Class) {
	if class == classes.PDF {
		e.closeEmbedding()
	} else if class != classes.BN {
		e.open(class, nil)
	}
}

// levelOf applies rules I1 and I2 to the start of the rest of a run. It returns a level, and how many runes have it.
func (e *embedding) levelOf(run []rune, leftToRight bool) (level int8, length int) {
	switch {
	case leftToRight != (e.level%2 == 0):
		return e.level + 1, 1
	case !leftToRight || e.override:
		return e.level, 1
	}
	length, raised := e.measureNumber(run)
	if raised {
		return e.level + 2, length
	}
	return e.level, max(length, 1)
}

// measureNumber returns the length of the number, with its signs and separators, that a run starts
// with. raised is false unless it is a number that goes with right-to-left text: rule W7 makes the others Latin.
func (e *embedding) measureNumber(run []rune) (length int, raised bool) {
	// signs says that a sign such as % or $ here is part of the number. That is so only beside European digits that follow Hebrew.
	signs := e.strong == classes.R
	for i, r := range run {
		switch class := classOf(r); {
		case class == classes.AN && (raised || i == 0), class == classes.EN && e.strong != classes.L:
			length = i + 1
			raised = true
			signs = e.strong == classes.R && class == classes.EN
		case length == i && (class == classes.ET && signs || i > 0 && (class == classes.NSM || class == classes.BN)):
			length++
		case raised && (class == classes.CS || class == classes.ES || class == classes.ET || class == classes.NSM || class == classes.BN):
			// It is part of the number if digits follow.
		default:
			return length, raised
		}
	}
	return length, raised
}
