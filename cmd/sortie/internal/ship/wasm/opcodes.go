package wasm

// These are from section 5.4 of the WebAssembly Core Specification 2.0.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstAccess  = 0x28 // i32.load
	opLastAccess   = 0x3e // i64.store32
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45 // i32.eqz
	opLastNumeric  = 0xc4 // i64.extend32_s
	opExtended     = 0xfc

	// These follow opExtended.
	opLastTruncSat = 7
	opMemoryCopy   = 10
	opMemoryFill   = 11

	// noResult is the type of a block that takes and leaves no value.
	noResult = 0x40
)

// instruction reads one instruction with its operands. It fails at one that Go's assembler does not write.
func (r *reader) instruction() []byte {
	start := r.rest
	switch op := r.byte(); {
	case op >= opFirstNumeric && op <= opLastNumeric:
	case op >= opLocalGet && op <= opGlobalSet:
		r.unsigned()
	case op >= opFirstAccess && op <= opLastAccess:
		r.unsigned()
		r.unsigned()
	default:
		r.operandsOf(op)
	}
	return start[:len(start)-len(r.rest)]
}

func (r *reader) operandsOf(op byte) {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect:
	case opBlock, opLoop, opIf, opI32Const, opI64Const:
		r.signed()
	case opBr, opBrIf, opCall, opMemorySize, opMemoryGrow:
		r.unsigned()
	case opCallIndirect:
		r.unsigned()
		r.unsigned()
	case opBrTable:
		r.branchTable()
	case opF32Const:
		r.bytes(4)
	case opF64Const:
		r.bytes(8)
	case opExtended:
		r.extendedOperands()
	default:
		r.fail()
	}
}

func (r *reader) extendedOperands() {
	switch op := r.unsigned(); {
	case op <= opLastTruncSat:
	case op == opMemoryCopy:
		r.unsigned()
		r.unsigned()
	case op == opMemoryFill:
		r.unsigned()
	default:
		r.fail()
	}
}

// branchTable reads the labels of a br_table. The last is the default.
func (r *reader) branchTable() []uint64 {
	var labels []uint64
	for count := r.unsigned(); uint64(len(labels)) <= count && !r.failed; {
		labels = append(labels, r.unsigned())
	}
	return labels
}
