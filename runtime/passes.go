package runtime

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/runtime/driver"
)

// minPasses is the fewest passes in a frame that are worth reordering. A pass is a stretch of runs on one target.
const minPasses = 8

// passLength returns how many of the first runs share a target.
func passLength(runs []driver.Run) int {
	n := 1
	for n < len(runs) && runs[n].Target == runs[0].Target {
		n++
	}
	return n
}

func countPasses(runs []driver.Run) (count int) {
	for ; len(runs) > 0; runs = runs[passLength(runs):] {
		count++
	}
	return count
}

// passJoiner saves the target switches of a frame that keeps going back to the same targets. It puts each pass
// in the earliest round that leaves every read of a texture between the same two writes. Within a round
// no pass reads what another writes, so those on one texture can follow each other.
type passJoiner struct {
	uses    map[driver.Texture]lastUse
	passes  []pass
	ordered []driver.Run
}

// lastUse holds the last rounds, from 1, in which a texture is written and read.
type lastUse struct{ written, read int32 }

type pass struct {
	round int32
	// texture is the one that really takes the drawing: the target, or the page that it shares.
	texture driver.Texture
	runs    driver.Span
}

// join reorders the runs of f, which have all ended.
func (j *passJoiner) join(f *driver.Frame, pool *targetPool) {
	if j.uses == nil {
		j.uses = map[driver.Texture]lastUse{}
	}
	clear(j.uses)
	j.passes = j.passes[:0]
	for start := 0; start < len(f.Runs); {
		runs := driver.Span{Start: start, End: start + passLength(f.Runs[start:])}
		texture, _ := pool.locate(f.Runs[start].Target)
		j.passes = append(j.passes, pass{j.schedule(f, driver.Of(f.Runs, runs)), texture, runs})
		start = runs.End
	}
	slices.SortFunc(j.passes, func(a, b pass) int {
		return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(a.texture, b.texture), a.runs.Start-b.runs.Start)
	})
	j.ordered = j.ordered[:0]
	for _, p := range j.passes {
		j.ordered = append(j.ordered, driver.Of(f.Runs, p.runs)...)
	}
	copy(f.Runs, j.ordered)
}

// schedule returns the round of the next pass, and notes what that writes and reads.
func (j *passJoiner) schedule(f *driver.Frame, runs []driver.Run) int32 {
	target := j.uses[runs[0].Target]
	round := max(target.written, target.read+1)
	eachRead(f, runs, func(source driver.Texture) {
		round = max(round, j.uses[source].written+1)
	})
	eachRead(f, runs, func(source driver.Texture) {
		use := j.uses[source]
		use.read = max(use.read, round)
		j.uses[source] = use
	})
	target.written = round
	j.uses[runs[0].Target] = target
	return round
}

// eachRead visits the textures that runs read, some of them more than once.
func eachRead(f *driver.Frame, runs []driver.Run, visit func(driver.Texture)) {
	var last driver.Texture
	for i := range runs {
		run := &runs[i]
		if run.Source != last {
			last = run.Source
			visit(last)
		}
		for _, input := range driver.Of(f.Inputs, run.Inputs) {
			visit(input)
		}
	}
}
