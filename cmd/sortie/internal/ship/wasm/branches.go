package wasm

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Go compiles a function to this shape, so that a goroutine can resume it in the middle.
// Local 0 says where, and each end of a block is such a place.
//
//	block                     the exit, if the function calls any
//	  loop                    if the function has jumps
//	    block block ... block
//	      local.get 0
//	      br_table
//	    end ... end ... end   with the function's statements between them
//	  end
//	end
//	i32.const 1               which tells the caller to unwind too
//
// Each jump sets local 0 and branches to the loop, and each call is followed by a branch to the exit.
// A label counts the blocks that are open, so all of these have different bytes, which do not compress.
// But a jump forward can go straight to its block, which is near, and a branch to the exit can return.

// function is the state of a walk through a function's instructions.
// A level is a block's depth of nesting, where the outermost is 1.
type function struct {
	reader
	out   []byte
	level int // of the innermost open block

	exit, loop int   // their levels, or 0
	targets    []int // the level of the block that each value of local 0 leads to
	unclosed   int   // how many of the blocks that the function starts with are still open
	localIsSet bool  // whether local 0 has been set since the last place that a branch can lead to
}

// shortenBranches returns a function's body with its forward jumps and its exits made direct.
func shortenBranches(body []byte) []byte {
	f := function{reader: reader{rest: body}}
	if !f.readPrologue() {
		return body
	}
	f.out = append(make([]byte, 0, len(body)), body[:len(body)-len(f.rest)]...)
	for len(f.rest) > 0 {
		if !f.rewriteJump() && !f.rewriteExit() {
			f.copyInstruction()
		}
	}
	if f.failed {
		return body
	}
	return f.out
}

// readPrologue reads up to the end of the br_table, and reports whether the function has Go's shape.
func (f *function) readPrologue() bool {
	for count := f.unsigned(); count > 0 && !f.failed; count-- {
		f.unsigned() // how many locals
		f.byte()     // their type
	}
	if !f.skip(opGlobalGet, 0, opLocalSet, 1) { // the stack pointer
		return false
	}
	if bytes.HasSuffix(f.rest, []byte{opEnd, opI32Const, 1, opEnd}) && f.skip(opBlock, noResult) {
		f.level++
		f.exit = f.level
	}
	if f.skip(opLoop, noResult) {
		f.level++
		f.loop = f.level
	}
	outside := f.level
	for f.skip(opBlock, noResult) {
		f.level++
	}
	if !f.skip(opLocalGet, 0, opBrTable) {
		return false
	}
	for _, label := range f.branchTable() {
		if label >= uint64(f.level-outside) {
			return false
		}
		f.targets = append(f.targets, f.level-int(label))
	}
	f.unclosed = f.level
	return !f.failed
}

// rewriteJump reports whether a forward jump is next. If so, it writes a direct branch in its place.
// Local 0 then keeps an old value, which is harmless: whatever reads it has just set it.
func (f *function) rewriteJump() bool {
	ahead := f.reader
	if f.loop == 0 || !ahead.skip(opI32Const) {
		return false
	}
	place := uint64(ahead.signed())
	if !ahead.skip(opLocalSet, 0, opBr) || !f.leadsTo(ahead.unsigned(), f.loop) || place >= uint64(len(f.targets)) {
		return false
	}
	target := f.targets[place]
	if target > f.unclosed {
		return false // It is behind.
	}
	f.reader = ahead
	f.out = binary.AppendUvarint(append(f.out, opBr), uint64(f.level-target))
	return true
}

// rewriteExit reports whether a conditional branch to the exit is next. If so, it writes a return in its place.
func (f *function) rewriteExit() bool {
	ahead := f.reader
	if f.exit == 0 || !ahead.skip(opBrIf) || !f.leadsTo(ahead.unsigned(), f.exit) {
		return false
	}
	f.reader = ahead
	f.out = append(f.out, opIf, noResult, opI32Const, 1, opReturn, opEnd)
	return true
}

// leadsTo reports whether a label, at this point, names the block that the function started with at that level.
func (f *function) leadsTo(label uint64, level int) bool {
	return level <= f.unclosed && label == uint64(f.level-level)
}

func (f *function) copyInstruction() {
	if !f.nextIsSafe() {
		f.fail()
		return
	}
	instruction := f.instruction()
	switch {
	case bytes.Equal(instruction, []byte{opLocalSet, 0}):
		f.localIsSet = true
	case instruction[0] == opEnd, instruction[0] == opElse, instruction[0] == opLoop:
		f.localIsSet = false
	}
	switch instruction[0] {
	case opBlock, opLoop, opIf:
		f.level++
	case opEnd:
		f.level--
		f.unclosed = min(f.unclosed, f.level)
	}
	f.out = append(f.out, instruction...)
}

// nextIsSafe reports whether the next instruction fits what the rewriting assumes. Another release of Go might write one that does not.
func (f *function) nextIsSafe() bool {
	ahead := f.reader
	toLoop := func(label uint64) bool { return f.loop != 0 && f.leadsTo(label, f.loop) }
	switch ahead.byte() {
	case opLocalGet:
		return ahead.unsigned() != 0 || f.localIsSet
	case opBr, opBrIf:
		return !toLoop(ahead.unsigned()) || f.localIsSet
	case opBrTable:
		return !slices.ContainsFunc(ahead.branchTable(), toLoop)
	case opEnd:
		endsExit := f.exit != 0 && f.leadsTo(0, f.exit)
		return !endsExit || bytes.Equal(ahead.rest, []byte{opI32Const, 1, opEnd})
	}
	return true
}
