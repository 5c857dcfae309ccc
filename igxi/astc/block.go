package astc

const (
	solidMask = 0x1FF // a block of one colour has solidMark in these bits
	solidMark = 0x1FC
	// solidHeader starts an LDR block of one colour that says nothing of its neighbours.
	solidHeader = 0xFFFFFFFFFFFFFDFC
)

// A block is 128 bits taken apart, with every number at full scale.
type block struct {
	mode    *mode
	subsets int
	seed    uint // of the partition pattern
	channel uint // which follows the second plane
	formats [maxSubsets]format
	values  [maxSubsets][8]uint8
	weights [2]texelBytes // by plane and grid point
}

// headerBits returns where the endpoint values start.
func headerBits(subsets int) uint {
	if subsets == 1 {
		return 17
	}
	return 29
}

// mixedFormatBits returns how many more bits a block needs, just below its
// weights, if its subsets differ in format.
func mixedFormatBits(subsets int) uint { return uint(3*subsets - 4) }

// unpack reads any block but a solid one, and reports whether it is legal.
func (f *footprint) unpack(b *block, src bits128) bool {
	m := &f.modes[src.lo&(1<<modeBits-1)]
	b.mode = m
	b.subsets = int(src.lo>>modeBits&3) + 1
	if m.grid == nil || m.planes == 2 && b.subsets == 4 {
		return false
	}
	start, end := headerBits(b.subsets), 128-uint(m.bits)
	if b.subsets == 1 {
		b.formats[0] = format(src.lo >> 13 & 15)
	} else {
		b.seed = src.field(13, seedBits)
		class, field := src.field(23, 2), src.field(25, 4)
		if class != 0 {
			end -= mixedFormatBits(b.subsets)
			field |= src.field(end, mixedFormatBits(b.subsets)) << 4
		}
		for s := range b.subsets {
			b.formats[s] = format(field)
			if class != 0 {
				b.formats[s] = format((class-1+field>>s&1)<<2 | field>>(b.subsets+2*s)&3)
			}
		}
	}
	if m.planes == 2 {
		end -= 2
		b.channel = src.field(end, 2)
	}
	pairs := 0
	for _, format := range b.formats[:b.subsets] {
		pairs += format.pairs()
	}
	if pairs > maxPairs || end < start || f.colorLevel[pairs][end-start] < minColorLevel {
		return false
	}

	sequence := &b.weights[1] // free until the planes are parted
	f.colors[f.colorLevel[pairs][end-start]].read(sequence, 2*pairs, src.from(start))
	at := 0
	for s, format := range b.formats[:b.subsets] {
		b.values[s] = [8]uint8(sequence[at:])
		at += 2 * format.pairs()
	}

	points := m.grid.width * m.grid.height
	if m.planes == 1 {
		f.weights[m.level].read(&b.weights[0], points, src.reversed())
		return true
	}
	f.weights[m.level].read(sequence, 2*points, src.reversed())
	for i := range points {
		b.weights[0][i] = sequence[2*i]
		b.weights[1][i] = sequence[2*i+1]
	}
	return true
}

// pack is the reverse of unpack.
func (f *footprint) pack(b *block) bits128 {
	m := b.mode
	var sequence [maxWeights]uint8
	weights := b.weights[0][:m.grid.width*m.grid.height]
	if m.planes == 2 {
		for i, w := range weights {
			sequence[2*i], sequence[2*i+1] = w, b.weights[1][i]
		}
		weights = sequence[:2*len(weights)]
	}
	dst := f.weights[m.level].write(bits128{}, 0, weights).reversed()
	dst.lo |= uint64(m.code) | uint64(b.subsets-1)<<modeBits

	count, lowest, mixed := 0, b.formats[0], false
	for s, format := range b.formats[:b.subsets] {
		*(*[8]uint8)(sequence[count:]) = b.values[s]
		count += 2 * format.pairs()
		lowest = min(lowest, format)
		mixed = mixed || format != b.formats[0]
	}
	start, end := headerBits(b.subsets), 128-uint(m.bits)
	switch {
	case b.subsets == 1:
		dst.lo |= uint64(lowest) << 13
	case !mixed:
		dst.lo |= uint64(b.seed)<<13 | uint64(lowest)<<25
	default:
		class, field := min(lowest.pairs(), 3), uint64(0)
		for s, format := range b.formats[:b.subsets] {
			field |= uint64(format.pairs()-class)<<s | uint64(format&3)<<(b.subsets+2*s)
		}
		dst.lo |= uint64(b.seed)<<13 | uint64(class)<<23 | field&15<<25
		end -= mixedFormatBits(b.subsets)
		dst = dst.with(end, field>>4)
	}
	if m.planes == 2 {
		end -= 2
		dst = dst.with(end, uint64(b.channel))
	}
	return f.colors[f.colorLevel[count/2][end-start]].write(dst, start, sequence[:count])
}

// isLegalSolid reports whether a solid block is LDR and has a valid extent.
func isLegalSolid(src bits128) bool {
	if src.lo == solidHeader {
		return true
	}
	return src.lo&0xFFF == solidHeader&0xFFF &&
		src.field(12, 13) < src.field(25, 13) && src.field(38, 13) < src.field(51, 13)
}
