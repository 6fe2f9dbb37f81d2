package kernel

// StretchWords is the number of words that the kernels on bitmaps handle at a time.
const StretchWords = 32

// A Stretch is a piece of a bitmap.
type Stretch [StretchWords]uint64

// Slices holds numbers bit by bit: bit b of number 64w+i is bit i of Words[b*Stride+w].
type Slices struct {
	Words  []uint64
	Stride int
	Bits   int // 1 to 16
}

// Put stores numbers, whose count is a multiple of 64, from word at on. They must fit.
func (s *Slices) Put(at int, numbers []uint16) {
	if len(numbers) > 0 {
		put(best, s.Words[at:at+(s.Bits-1)*s.Stride+len(numbers)/64], s.Stride, s.Bits, numbers)
	}
}

func putPortable(words []uint64, stride, bits int, numbers []uint16) {
	for w := range len(numbers) / 64 {
		var quads [16]uint64
		for i := range quads {
			n := (*[4]uint16)(numbers[64*w+4*i:])
			quads[i] = uint64(n[0]) | uint64(n[1])<<16 | uint64(n[2])<<32 | uint64(n[3])<<48
		}
		for b := range bits {
			var word uint64
			for _, quad := range quads {
				// The product brings four bits, 16 places apart, together at the top.
				word = word>>4 | quad>>(b&15)&0x0001000100010001*0x1000200040008000&(15<<60)
			}
			words[b*stride+w] = word
		}
	}
}

// Equal sets in dst the bits of the numbers, from word at on, that equal a number
// that would fit.
func (s *Slices) Equal(dst *Stretch, at int, number uint16) {
	equalTo(best, dst, s.Words[at:at+(s.Bits-1)*s.Stride+StretchWords], s.Stride, s.Bits, number)
}

func equalToPortable(dst *Stretch, words []uint64, stride, bits int, number uint16) {
	fill(dst[:], ^uint64(0))
	for b := range bits {
		flip := uint64(number>>b&1) - 1
		for i, word := range (*Stretch)(words[b*stride:]) {
			dst[i] &= word ^ flip
		}
	}
}

// Above sets in dst those bits of among whose numbers, from word at on, are above a
// number that would fit.
func (s *Slices) Above(dst, among *Stretch, at int, number uint16) {
	above(best, dst, among, s.Words[at:at+(s.Bits-1)*s.Stride+StretchWords], s.Stride, s.Bits, number)
}

func abovePortable(dst, among *Stretch, words []uint64, stride, bits int, number uint16) {
	*dst = Stretch{}
	for b := range bits {
		slice := (*Stretch)(words[b*stride:])
		if number>>b&1 != 0 {
			for i := range dst {
				dst[i] &= slice[i]
			}
			continue
		}
		for i := range dst {
			dst[i] |= slice[i] & among[i]
		}
	}
}

// Comb lays teeth from each bit of a bitmap: it sets bit i of dst if, for some bit t
// of teeth, the bit t places before bit i of src[1:] is set. teeth is not 0.
func Comb(dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64) { comb(best, dst, src, teeth) }

func combPortable(dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64) {
	*dst = Stretch{}
	for t := uint(0); teeth>>t != 0; t++ {
		if teeth>>t&1 == 0 {
			continue
		}
		for i := range dst {
			dst[i] |= src[i+1]<<(t&63) | src[i]>>1>>(^t&63)
		}
	}
}

// Sweep is Cover for views that begin at a whole byte, and much faster: a view is
// bitmaps[at:] seen from so many bytes, of 8 bits each, further on.
func Sweep(need *Stretch, bitmaps []uint64, at int, views []int32) bool {
	return sweep(best, need, bitmaps, at, views)
}

func sweepPortable(need *Stretch, bitmaps []uint64, at int, views []int32) bool {
	var left uint64
	for i := 0; i < StretchWords; i += 4 {
		n := (*[4]uint64)(need[i:])
		a, b, c, d := n[0], n[1], n[2], n[3]
		for _, view := range views {
			if a|b|c|d == 0 {
				break
			}
			w := (*[5]uint64)(bitmaps[at+i+int(view>>3):])
			down := uint(view&7) * 8
			up := ^down & 63
			a &^= w[0]>>down | w[1]<<1<<up
			b &^= w[1]>>down | w[2]<<1<<up
			c &^= w[2]>>down | w[3]<<1<<up
			d &^= w[3]>>down | w[4]<<1<<up
		}
		*n = [4]uint64{a, b, c, d}
		left |= a | b | c | d
	}
	return left == 0
}
