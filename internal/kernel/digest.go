package kernel

import "sync"

// DigestPrime is the multiplier of the 64-bit FNV hash.
const DigestPrime = 0x100000001b3

// Digest takes bytes below 2^bits into an FNV-1a hash.
//
// Each step waits for the one before, but the vector kernels get round that. XOR with
// a byte adds a small amount, which depends on the low bits of the hash alone, and
// those depend on no higher ones. They are found a bit at a time, each as a running
// XOR. The hash is then the sum of those amounts times powers of the prime.
func Digest(hash uint64, bytes []byte, bits int) uint64 { return digest(best, hash, bytes, bits) }

func digestPortable(hash uint64, bytes []byte) uint64 {
	for _, b := range bytes {
		hash = (hash ^ uint64(b)) * DigestPrime
	}
	return hash
}

// The vector kernels take a block as 32 segments side by side, one in each lane.
const (
	digestSegments, digestSegment = 32, 64
	digestBlock                   = digestSegments * digestSegment
)

// digestPowers holds what the bytes of a block, and the hash before it, are multiplied by.
type digestPowers struct {
	// limbs[i][h][l] is the l-th signed 16 bits of the powers for byte i of the segments
	// 8h to 8h+7, and of those 16 further on.
	limbs [digestSegment][2][4][16]int16
	block uint64
}

var powersOfPrime = sync.OnceValue(func() *digestPowers {
	p := &digestPowers{block: 1}
	for n := digestBlock - 1; n >= 0; n-- {
		p.block *= DigestPrime
		segment, rest := n/digestSegment, p.block
		for l := range 4 {
			limb := int16(rest)
			p.limbs[n%digestSegment][segment/8%2][l][segment/16*8+segment%8] = limb
			rest = (rest - uint64(limb)) >> 16
		}
	}
	return p
})

// digestScratch is the memory of a vector kernel.
type digestScratch struct {
	//lint:ignore U1000 only assembly uses them
	bytes, mixed [digestSegment][digestSegments]byte // the block, and its XOR with the hash
	sums         [4][8]int32                         // of the amounts times each limb
}

// after returns the hash that follows from the one before a block, and the block's sums.
func (s *digestScratch) after(hash uint64, powers *digestPowers) uint64 {
	hash *= powers.block
	for l := range s.sums {
		var total int64
		for _, part := range &s.sums[l] {
			total += int64(part)
		}
		hash += uint64(total) << (16 * l)
	}
	return hash
}
