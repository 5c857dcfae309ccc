package wasm

import "encoding/binary"

// reader reads WebAssembly's binary encoding. After a failure it is empty, and returns zeros.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() {
	r.rest = nil
	r.failed = true
}

func (r *reader) bytes(count uint64) []byte {
	if count > uint64(len(r.rest)) {
		r.fail()
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.bytes(1); taken != nil {
		return taken[0]
	}
	return 0
}

// unsigned reads a number in LEB128.
func (r *reader) unsigned() uint64 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return value
}

// signed reads a number in signed LEB128.
func (r *reader) signed() int64 {
	var value int64
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if b < 0x80 {
			return value | int64(int8(b<<1)>>1)<<shift // Bit 6 of the last byte is the sign.
		}
		value |= int64(b&0x7f) << shift
	}
}

// sized reads a length and that many bytes.
func (r *reader) sized() []byte {
	return r.bytes(r.unsigned())
}

// skip reads the prefix if it is next, and reports whether it was.
func (r *reader) skip(prefix ...byte) bool {
	if len(r.rest) < len(prefix) || string(r.rest[:len(prefix)]) != string(prefix) {
		return false
	}
	r.rest = r.rest[len(prefix):]
	return true
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

// appendSigned appends a number that is not negative, in signed LEB128.
func appendSigned(out []byte, value int64) []byte {
	for ; value >= 0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value))
}
