//go:build !purego

package kernel

func hasFastLookup(set instructionSet) bool { return set == neon }

func spreadNibbles(set instructionSet, planes []byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64) {
	if set == portable {
		spreadNibblesPortable(planes, stride, codes, stamps, stamp)
		return
	}
	spreadNibblesNEON(&planes[0], stride, codes, stamps, stamp)
}

func lookup(set instructionSet, dst []byte, stride int, src []byte, at int, steps []Step, distances []int32, flips []uint8, runs int) {
	if set == portable {
		lookupPortable(dst, stride, src, at, steps, distances, flips, runs)
		return
	}
	lookupNEON(&dst[0], stride, &src[at], steps, &distances[0], &flips[0], &nibbleBits, runs)
}

//go:noescape
func spreadNibblesNEON(planes *byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64)

//go:noescape
func lookupNEON(dst *byte, stride int, src *byte, steps []Step, distances *int32, flips *uint8, tables *[16][2][16]byte, runs int)

// Lookup does the work of these two, which so have no NEON form.

func gather(_ instructionSet, dst, src []byte, at int, steps []Step, distances []int32, width int) {
	gatherPortable(dst, src, at, steps, distances, width)
}

func spread(_ instructionSet, planes []byte, stride int, codes *[32]uint16, stamps []int64, stamp int64) {
	spreadPortable(planes, stride, codes, stamps, stamp)
}
