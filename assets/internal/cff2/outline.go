package cff2

import (
	"errors"
	"fmt"
	"slices"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
	"github.com/go-text/typesetting/font/opentype"
)

// maxWork is the most bytes that one glyph may run, its subroutines' included. The format allows a glyph 65,535 of its own.
const maxWork = 1 << 18

// The operators that do not draw. CFF2 has no return or endchar: this package adds them.
const (
	opCallSubr       = 10
	opReturn         = 11
	opEndChar        = 14
	opVSIndex        = 15
	opBlend          = 16
	opHintMask       = 19
	opCounterMask    = 20
	opCallGlobalSubr = 29
)

type pen = ps.CharstringReader

// drawing gives the library's function for each of the other operators.
var drawing = map[int]func(*pen, *ps.Machine) error{
	1: always((*pen).Hstem), 18: always((*pen).Hstem), 3: always((*pen).Vstem), 23: always((*pen).Vstem),
	4: (*pen).Vmoveto, 21: (*pen).Rmoveto, 22: (*pen).Hmoveto,
	5: always((*pen).Rlineto), 6: always((*pen).Hlineto), 7: always((*pen).Vlineto),
	8: always((*pen).Rrcurveto), 24: (*pen).Rcurveline, 25: (*pen).Rlinecurve,
	26: always((*pen).Vvcurveto), 27: always((*pen).Hhcurveto), 30: always((*pen).Vhcurveto), 31: always((*pen).Hvcurveto),
	12<<8 | 34: (*pen).Hflex, 12<<8 | 35: (*pen).Flex, 12<<8 | 36: (*pen).Hflex1, 12<<8 | 37: (*pen).Flex1,
}

// always adapts an operator that cannot fail.
func always(f func(*pen, *ps.Machine)) func(*pen, *ps.Machine) error {
	return func(p *pen, machine *ps.Machine) error {
		f(p, machine)
		return nil
	}
}

// Outline returns a glyph's contours in font units, with y upwards.
func (t *Table) Outline(glyph int) ([]opentype.Segment, error) {
	charString, err := t.charStrings.item(glyph)
	if err != nil {
		return nil, err
	}
	r := &glyphReader{table: t}
	r.localSubrs, r.vsindex, err = t.private(glyph)
	if err != nil {
		return nil, err
	}
	err = new(ps.Machine).Run(slices.Concat(charString, []byte{opEndChar}), r.callee[:], nil, r)
	if err != nil {
		return nil, err
	}
	return r.pen.Segments, nil
}

// glyphReader carries out the operators of one glyph.
type glyphReader struct {
	table      *Table
	localSubrs index
	vsindex    int
	pen        pen
	// callee is the only subroutine that the interpreter knows of. Each call puts the real one there, with a return.
	callee [1][]byte
	work   int
}

func (*glyphReader) Context() ps.Context { return ps.Type2Charstring }

func (r *glyphReader) Apply(machine *ps.Machine, op ps.Operator) error {
	stack := &machine.ArgStack
	switch code(op) {
	case opCallSubr:
		return r.call(machine, r.localSubrs)
	case opCallGlobalSubr:
		return r.call(machine, r.table.globalSubrs)
	case opReturn:
		return machine.Return()
	case opEndChar:
		return ps.ErrInterrupt
	case opHintMask, opCounterMask:
		r.pen.Hintmask(machine)
		return nil
	case opVSIndex:
		vsindex, err := pop(stack)
		r.vsindex = int(vsindex)
		return err
	case opBlend:
		return r.dropDeltas(stack)
	}
	draw := drawing[code(op)]
	if draw == nil {
		return fmt.Errorf("unknown %v", op)
	}
	defer stack.Clear()
	return draw(&r.pen, machine)
}

func pop(stack *ps.ArgStack) (int32, error) {
	if stack.Top < 1 {
		return 0, errors.New("an operand is missing")
	}
	return int32(stack.Pop()), nil
}

func (r *glyphReader) call(machine *ps.Machine, subrs index) error {
	operand, err := pop(&machine.ArgStack)
	if err != nil {
		return err
	}
	subr, err := subrs.item(int(operand) + bias(subrs.count))
	if err != nil {
		return err
	}
	r.work += len(subr) + 1
	if r.work > maxWork {
		return fmt.Errorf("its subroutines run more than %d bytes", maxWork)
	}
	r.callee[0] = slices.Concat(subr, []byte{opReturn})
	return machine.CallSubroutine(-int32(bias(len(r.callee))), true)
}

// bias is what to add to an operand to get a subroutine's place in a list of so many.
func bias(count int) int {
	switch {
	case count < 1240:
		return 107
	case count < 33900:
		return 1131
	}
	return 32768
}

// dropDeltas carries out a blend for the default instance, in which every delta has the weight 0.
func (r *glyphReader) dropDeltas(stack *ps.ArgStack) error {
	values, err := pop(stack)
	if err != nil {
		return err
	}
	if r.vsindex < 0 || r.vsindex >= len(r.table.regions) {
		return fmt.Errorf("there is no vsindex %d", r.vsindex)
	}
	regions := r.table.regions[r.vsindex]
	if values < 0 || values > stack.Top/(regions+1) {
		return errors.New("a blend lacks operands")
	}
	stack.Top -= values * regions
	return nil
}
