package kernel

// A nibble plane p has a byte for each code: the code's low four bits if the others
// make p, and otherwise a number of 128 or more. One load from it serves 16 codes,
// where one from a plane of bits serves 8.

// HasFastLookup reports whether Lookup is the faster way here to do the work of Gather.
func HasFastLookup() bool { return hasFastLookup(best) }

// SpreadNibbles writes Run codes to as many nibble planes as there are stamps, plane
// p from planes[p*stride] on. It sets stamps[p] to stamp if a code lies in plane p.
// A code is NoCode or below 8*MostPlanes.
func SpreadNibbles(planes []byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64) {
	spreadNibbles(best, planes[:(len(stamps)-1)*stride+Run], stride, codes, stamps, stamp)
}

func spreadNibblesPortable(planes []byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64) {
	for p := range stamps {
		for i, code := range codes {
			planes[p*stride+i] = 0xff
			if int(code>>4) == p {
				planes[p*stride+i], stamps[p] = byte(code&15), stamp
			}
		}
	}
}

// Lookup is Gather from nibble planes, for one or more runs of Run bytes. The term i of a step
// takes each nibble at its distance XOR flips[i], which is below 16, and sets that bit
// in two planes of bits: at the step's target, and stride bytes on. Flip is not used.
func Lookup(dst []byte, stride int, src []byte, at int, steps []Step, distances []int32, flips []uint8, runs int) {
	if len(steps) > 0 {
		lookup(best, dst, stride, src, at, steps, distances, flips, runs)
	}
}

func lookupPortable(dst []byte, stride int, src []byte, at int, steps []Step, distances []int32, flips []uint8, runs int) {
	for _, step := range steps {
		for term := step.First; term < step.End; term++ {
			for i, nibble := range src[at+int(step.Source)-int(distances[term]):][:runs*Run] {
				if bit := int(nibble ^ flips[term]); nibble < 128 {
					dst[int(step.Target)+bit/8*stride+i] |= 1 << (bit % 8)
				}
			}
		}
	}
}
