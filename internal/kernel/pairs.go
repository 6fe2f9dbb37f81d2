package kernel

// FindPair returns the least i with a[i] XOR b[len(b)-1-i] == target, or -1.
// The slices are equally long.
func FindPair(a, b []uint16, target uint16) int {
	skipped := skipPairs(best, a, b[:len(a)], target)
	for i := skipped; i < len(a); i++ {
		if a[i]^b[len(a)-1-i] == target {
			return i
		}
	}
	return -1
}

// A Page is a set of the numbers 1024*p to 1024*p+1023, for some p below 32.
type Page [16]uint64

// PageSize is how many numbers a Page is about.
const PageSize = 1024

// Keys holds numbers below 2^15 in the two bytes that Unseen looks them up by.
// The XOR of two keys is the key of the XOR.
type Keys struct{ Index, Select []byte }

// Set makes key i that of a number.
func (k Keys) Set(i int, number uint16) { k.Index[i], k.Select[i] = keyOf(number) }

func keyOf(number uint16) (index, selector byte) {
	return byte(number >> 3 & 127), byte(number&7 | number>>10<<3)
}

// A Sieve is the question that Unseen asks of each pair of keys.
type Sieve struct {
	Seen  *Page
	Page  int // which page Seen is
	Limit int // no number in that page is 1024*Page+Limit or more
}

// Unseen sets bit i of hits, and clears the others, if the XOR of key atA+i of a
// and key atB+i of b lies in the sieve's page and has not been seen.
func Unseen(hits []uint64, a Keys, atA int, b Keys, atB int, sieve Sieve) {
	if n := 64 * len(hits); n > 0 {
		unseen(best, hits, Keys{a.Index[atA : atA+n], a.Select[atA : atA+n]}, Keys{b.Index[atB : atB+n], b.Select[atB : atB+n]}, sieve)
	}
}

func unseenPortable(hits []uint64, a, b Keys, sieve Sieve) {
	clear(hits)
	for i := range a.Index {
		index, selector := a.Index[i]^b.Index[i], a.Select[i]^b.Select[i]
		if int(selector>>3) == sieve.Page && sieve.Seen[index>>3]>>(index&7<<3|selector&7)&1 == 0 {
			hits[i/64] |= 1 << (i % 64)
		}
	}
}

// PickSize is the number of pairs that Pick chooses from.
const PickSize = 64 * 64

// Pick writes to dst, in order, a[i] XOR b[i] for each bit i that is set in the
// first few words of hits, and returns how many those are. It may also change the
// 32 elements that follow them.
func Pick(dst *[PickSize + 32]uint16, a, b *[PickSize]uint16, hits *[64]uint64, words int) int {
	return pick(best, dst, a, b, hits, words)
}

func pickPortable(dst *[PickSize + 32]uint16, a, b *[PickSize]uint16, hits *[64]uint64, words int) (count int) {
	for i := range 64 * words {
		if hits[i/64]>>(i%64)&1 != 0 {
			dst[count] = a[i] ^ b[i]
			count++
		}
	}
	return count
}

// Pack adds to the page each i whose mark is 0xff. Every other mark must be 0.
func Pack(page *Page, marks *[PageSize]byte) { pack(best, page, marks) }

func packPortable(page *Page, marks *[PageSize]byte) {
	for i, mark := range marks {
		page[i/64] |= uint64(mark&1) << (i % 64)
	}
}
