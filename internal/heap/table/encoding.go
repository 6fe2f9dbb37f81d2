package table

import "encoding/binary"

// Encode appends to dst the width in bytes, and then in little-endian order the
// values, of count heaps from first on. They must lie in one page.
func (t *Table) Encode(dst []byte, first int64, count int) []byte {
	p, i := t.page(first), int(first&(PageSize-1))
	switch { // these types have a fixed size, so Append cannot fail
	case p.narrow != nil:
		dst = append(append(dst, 1), p.narrow[i:i+count]...)
	case p.middle != nil:
		dst, _ = binary.Append(append(dst, 2), binary.LittleEndian, p.middle[i:i+count])
	default:
		dst, _ = binary.Append(append(dst, 4), binary.LittleEndian, p.wide[i:i+count])
	}
	return dst
}

// Decode appends the values that Encode wrote, and reports whether they are well formed.
func (t *Table) Decode(encoded []byte) bool {
	if len(encoded) == 0 {
		return false
	}
	switch values := encoded[1:]; encoded[0] {
	case 1:
		Append(t, values...)
		return true
	case 2:
		return decode(t, make([]uint16, len(values)/2), values)
	case 4:
		return decode(t, make([]uint32, len(values)/4), values)
	}
	return false
}

func decode[V Value](t *Table, values []V, encoded []byte) bool {
	if n, err := binary.Decode(encoded, binary.LittleEndian, values); err != nil || n != len(encoded) {
		return false
	}
	Append(t, values...)
	return true
}
