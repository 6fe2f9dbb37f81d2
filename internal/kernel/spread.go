package kernel

// NoCode is a code that stands for no member of any set.
const NoCode = 1 << 15

// MostPlanes bounds the planes of Spread.
const MostPlanes = 256

// Spread writes 32 codes to as many planes as there are stamps: planes[p*stride+i]
// gets bit b if codes[i] is 8p+b, and is 0 if there is no such b. It sets stamps[p]
// to stamp if plane p got a bit. A code is NoCode or below 8*MostPlanes.
func Spread(planes []byte, stride int, codes *[32]uint16, stamps []int64, stamp int64) {
	spread(best, planes[:(len(stamps)-1)*stride+32], stride, codes, stamps, stamp)
}

func spreadPortable(planes []byte, stride int, codes *[32]uint16, stamps []int64, stamp int64) {
	for p := range stamps {
		*(*[32]byte)(planes[p*stride:]) = [32]byte{}
	}
	for i, code := range codes {
		if p := int(code >> 3); p < len(stamps) {
			planes[p*stride+i], stamps[p] = 1<<(code&7), stamp
		}
	}
}
