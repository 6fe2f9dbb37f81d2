//go:build !purego

package kernel

// With AVX-512, Gather loads twice as much at a time and flips bits in one step.
func hasFastLookup(set instructionSet) bool { return set == avx2 }

func spreadNibbles(set instructionSet, planes []byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64) {
	if set == portable {
		spreadNibblesPortable(planes, stride, codes, stamps, stamp)
		return
	}
	spreadNibblesAVX2(&planes[0], stride, codes, stamps, stamp)
}

func lookup(set instructionSet, dst []byte, stride int, src []byte, at int, steps []Step, distances []int32, flips []uint8, runs int) {
	if set == portable {
		lookupPortable(dst, stride, src, at, steps, distances, flips, runs)
		return
	}
	lookupAVX2(&dst[0], stride, &src[at], steps, &distances[0], &flips[0], &nibbleBits, runs)
}

//go:noescape
func spreadNibblesAVX2(planes *byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64)

//go:noescape
func lookupAVX2(dst *byte, stride int, src *byte, steps []Step, distances *int32, flips *uint8, tables *[16][2][16]byte, runs int)
